//! Finds the forms of a term's target in a translation, whoever has written it.

use std::ops::Range;

use crate::language::Language;
use crate::language::analysis::Analyser;
use crate::language::features::Position::Compound;
use crate::language::grammar::PartOfSpeech;
use crate::language::letters::{capitalised, unified};
use crate::language::morphology::Paradigm;
use crate::text::span::{Span, Target};
use crate::text::words::{find_whole, is_boundary, joins};

/// The other part of a compound has at least so many letters.
pub const SHORTEST_PART: usize = 3;

/// A shorter stem begins too many other words.
const SHORTEST_STEM: usize = 4;

/// In bytes. No lexicon has a longer one.
const LONGEST_NOUN: usize = 128;

/// Which of a term's targets stands where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub target: usize,
    pub span: Span<Target>,
}

/// A form of a term that stands in a text.
pub struct Found {
    pub place: Place,
    /// For the first part of a compound, or the last.
    pub is_part: bool,
}

/// Where `text` has a form of the paradigm, and whether that is only a part of a compound. That may
/// begin with a stem of the term, such as `Farb` for `Farbe`.
pub fn find_forms(
    language: &dyn Language,
    analyser: Analyser,
    paradigm: &Paradigm,
    text: &str,
) -> Vec<(Range<usize>, bool)> {
    let mut found = Vec::new();
    // Models write a cedilla for a comma below. Both take two bytes, so spans hold in the text itself.
    let standard =
        |text: &str| String::from_iter(text.chars().map(|c| if c == 'İ' { c } else { unified(c) }));
    let text = standard(text);
    let closes_compounds = language.closes_compounds();
    let mut forms = Vec::from_iter(
        paradigm.cells.iter().map(|cell| (standard(&cell.text.value), cell.begins_compound())),
    );
    if let Some(address) = language.address().filter(|_| paradigm.part_of_speech == PartOfSpeech::Verb) {
        let informal = paradigm
            .cells
            .iter()
            .flat_map(|cell| address.informal_verbs(&cell.text.value, analyser.dictionary()));
        forms.extend(informal.map(|verb| (standard(&verb), false)));
    }
    if let Some(particle) =
        paradigm.particle.as_ref().filter(|particle| find_whole(&text, particle.trim_end()).next().is_some())
    {
        let apart = forms.iter().filter_map(|(form, _)| form.strip_prefix(&standard(particle)));
        forms.extend(Vec::from_iter(apart.map(|verb| (verb.to_owned(), false))));
    }
    let first_parts =
        paradigm.text(Compound).into_iter().flat_map(|form| [form, &paradigm.cells[0].text.value]);
    let stems = first_parts.filter_map(|form| language.morphology()?.stem_in_compounds(form));
    forms.extend(
        stems.filter(|stem| stem.chars().count() >= SHORTEST_STEM).map(|stem| (standard(stem), true)),
    );
    forms.sort_unstable();
    forms.dedup();
    for (form, begins_compound) in &forms {
        let may_join = closes_compounds && paradigm.text(Compound).is_some();
        let spellings = [Some(form.clone()), Some(capitalised(form)), may_join.then(|| form.to_lowercase())];
        for (start, own) in spellings.iter().flatten().flat_map(|spelling| text.match_indices(spelling)) {
            let span = start..start + own.len();
            let before =
                text[..span.start].chars().rev().take(SHORTEST_PART).take_while(|&c| joins(c)).count();
            let after = text[span.end..].chars().take(SHORTEST_PART).take_while(|&c| joins(c)).count();
            let is_part = before + after > 0;
            let fits = match (before, after) {
                (0, 0) => {
                    (!begins_compound || text[span.end..].starts_with('-'))
                        && (own == form || own.starts_with(char::is_uppercase))
                }
                _ if !may_join || !is_boundary(&text, span.start) && before < SHORTEST_PART => false,
                (_, 0) => !begins_compound,
                // The model may link the parts otherwise than the lexicon does.
                _ => after >= SHORTEST_PART && !begins_other_word(analyser, &text, &span),
            };
            found.extend(fits.then_some((span, is_part)));
        }
    }
    found
}

/// Whether a form only begins a noun of the lexicon that is no compound, as `Ventil` begins `Ventilator`.
fn begins_other_word(analyser: Analyser, text: &str, span: &Range<usize>) -> bool {
    let ahead = &text[span.end..text.floor_char_boundary(span.end + LONGEST_NOUN)];
    let rest = ahead.split(|c| !joins(c)).next().unwrap_or_default();
    let is_noun = |word: &str| {
        [false, true]
            .iter()
            .any(|&plural| !analyser.noun_readings(&capitalised(word), plural, true).is_empty())
    };
    // One letter may link the parts.
    let mut heads = rest.char_indices().take(2).map(|(at, _)| &rest[at..]);
    analyser.lexicon.is_some() && is_noun(&text[span.start..span.end + rest.len()]) && !heads.any(is_noun)
}
