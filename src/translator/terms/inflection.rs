//! What is known of a term's grammar at one place in the text.

use std::ops::Range;

use crate::glossary::Occurrence;
use crate::language::analysis::Analyser;
use crate::language::features::values::{Attributive, Compound, Plural};
use crate::language::grammar::{Grammar, PartOfSpeech};
use crate::language::morphology::{Cell, Paradigm};
use crate::language::syntax::Usage;
use crate::text::sentences::is_terminator;
use crate::{Inflect, Request};

/// A term with the paradigms of its targets.
pub struct Inflection {
    /// Each with the number of its target. A target's likeliest class comes first.
    pub paradigms: Vec<(usize, Paradigm)>,
    pub usage: Usage,
    /// Whether the source is a plural here.
    pub is_plural: bool,
    /// Whether a noun may yet stand in either number.
    pub has_free_number: bool,
    /// Whether the target is written byte for byte.
    pub is_fixed: bool,
    /// Whether it is a name, for which no common word can stand in.
    pub is_name: bool,
}

impl Inflection {
    /// Whether a noun is written in the plural: as its source is, if it has that number.
    pub fn takes_plural(&self, paradigm: &Paradigm) -> bool {
        let has = |plural: bool| paradigm.cells.iter().any(|cell| cell.is_plural() == plural);
        paradigm.part_of_speech == PartOfSpeech::Noun && (!has(false) || self.is_plural && has(true))
    }

    /// Whether the sentence may use this cell.
    pub fn allows(&self, paradigm: &Paradigm, cell: &Cell) -> bool {
        match cell.features.position {
            Some(Compound) => self.usage.may_modify,
            _ if cell.features.degree.is_some() => self.usage.is_compared,
            Some(Attributive) => self.usage.may_modify || self.usage.has_determiner,
            _ => {
                paradigm.part_of_speech != PartOfSpeech::Noun
                    || self.has_free_number
                    || cell.is_plural() == self.takes_plural(paradigm)
            }
        }
    }

    /// Whether a fixed target is surely a noun that others agree with. It may as well be any piece of a finished sentence.
    pub fn governs_agreement(&self, target: &str) -> bool {
        let Usage { has_determiner, may_modify, is_modifier, .. } = self.usage;
        let is_head =
            if target.contains(' ') { has_determiner && !may_modify } else { has_determiner || !may_modify };
        !self.is_name && !is_modifier && is_head
    }

    /// The forms of each target in its likeliest class.
    pub fn forms(&self) -> impl Iterator<Item = (usize, String)> {
        self.paradigms.chunk_by(|a, b| a.0 == b.0).flat_map(|classes| {
            let (target, paradigm) = &classes[0];
            let cells =
                paradigm.cells.iter().filter(|cell| !cell.begins_compound() && self.allows(paradigm, cell));
            cells.map(|cell| (*target, cell.text.value.clone()))
        })
    }
}

/// Whether a term's targets may take other forms than the given ones.
pub fn inflects(occurrence: &Occurrence, request: &Request) -> bool {
    let is_meant_to = occurrence.origin.is_some()
        || occurrence.stemmed
        || occurrence.inflected
        || occurrence.grammars.iter().any(Grammar::asks_for_inflection);
    let is_invariable =
        |grammar: &Grammar| grammar.is_invariable || grammar.part_of_speech == Some(PartOfSpeech::Other);
    !occurrence.verbatim
        && !occurrence.grammars.iter().all(is_invariable)
        && (request.inflect == Inflect::Always || request.inflect == Inflect::Auto && is_meant_to)
}

/// The `occurrence` at `span` of the plain `text`.
pub fn analyse(
    analyser: Analyser,
    text: &str,
    occurrence: &Occurrence,
    span: &Range<usize>,
    is_fixed: bool,
) -> Inflection {
    let (source, found) = (occurrence.source.as_str(), &text[span.clone()]);
    let usage = analyser.syntax.map(|syntax| syntax.usage(text, span.clone())).unwrap_or_default();
    let mut paradigms = Vec::new();
    for (target, (text, grammar)) in occurrence.targets.iter().zip(&occurrence.grammars).enumerate() {
        let mut classes = analyser.classes(source, text, grammar, usage);
        // A fixed verb, adjective or declined noun may be in any form, which the model must read to follow it.
        if is_fixed {
            classes.truncate(1);
            classes.retain(|class| matches!(class, PartOfSpeech::Noun | PartOfSpeech::ProperNoun));
            classes.retain(|_| !analyser.is_declined(text));
        }
        let is_gerund = occurrence.inflected && analyser.syntax.is_some_and(|syntax| syntax.is_gerund(found));
        paradigms.extend(
            analyser.verbal_noun(text, grammar, usage).filter(|_| is_gerund).map(|own| (target, own)),
        );
        paradigms.extend(
            classes
                .into_iter()
                .filter_map(|class| Some((target, analyser.paradigm(source, text, grammar, class)?))),
        );
    }
    paradigms.retain(|(target, paradigm)| {
        !is_fixed || paradigm.has_as_dictionary_form(&occurrence.targets[*target])
    });
    let is_plural = analyser
        .syntax
        .map_or(occurrence.inflected, |syntax| syntax.is_plural(found) || occurrence.inflected);
    // A fixed target keeps its own number.
    let is_also_plural =
        |(target, paradigm): &(usize, Paradigm)| paradigm.text(Plural) == Some(&occurrence.targets[*target]);
    let is_plural = is_plural && (!is_fixed || paradigms.iter().any(is_also_plural));

    let begins_sentence =
        text[..span.start].trim_end().chars().next_back().is_none_or(|c| is_terminator(c) || c == ':');
    let grammar = &occurrence.grammars[0];
    let looks_like_name = grammar.part_of_speech == Some(PartOfSpeech::ProperNoun)
        || grammar.is_invariable
        || occurrence.verbatim
        || [source, found].iter().all(|words| words.starts_with(char::is_uppercase))
            && (!begins_sentence || source == occurrence.targets[0])
            && !occurrence.inflected
            && grammar.part_of_speech.is_none();
    let is_label = text.trim_matches(|c: char| !c.is_alphanumeric()) == found;
    let has_free_number = !is_fixed && !is_label && analyser.morphology.sentence_chooses_number();
    Inflection {
        paradigms,
        usage,
        is_plural,
        has_free_number,
        is_fixed,
        is_name: looks_like_name && !usage.has_determiner,
    }
}
