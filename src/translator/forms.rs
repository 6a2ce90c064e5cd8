//! The forms in which a term may be written, and the words that may not be.

use std::ops::Range;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::rendered::overlap;
use super::request::{Inflect, Request};
use crate::Result;
use crate::error::{ensure, error};
use crate::glossary::Occurrence;
use crate::language;
use crate::language::letters::capitalised;
use crate::search::{Bans, Candidate, MAX_CANDIDATES};
use crate::subwords::{Spelling, Subwords};
use crate::text::words::{SOFT_HYPHEN, find_whole};

/// One way to write a term.
#[derive(Clone, Debug)]
pub struct Form {
    /// Which of the term's targets this is a form of.
    pub target: usize,
    pub text: String,
    /// For the start of a sentence, where that differs.
    pub capitalised: Option<String>,
}

impl Form {
    /// A request's term takes a capital only if it is `inflected`, and `pH` never does.
    pub fn new(occurrence: &Occurrence, target: usize, text: String, inflected: bool) -> Self {
        let has_capital = text.chars().take_while(|&c| c != ' ').any(char::is_uppercase);
        let may_capitalise =
            (inflected || occurrence.origin.is_some()) && !occurrence.verbatim && !has_capital;
        let capitalised =
            Some(capitalised(&text)).filter(|capitalised| may_capitalise && *capitalised != text);
        Self { target, text, capitalised }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        [Some(&self.text), self.capitalised.as_ref()].into_iter().flatten().map(String::as_str)
    }

    pub fn verbatim(text: &str) -> Self {
        Self { target: 0, text: text.to_owned(), capitalised: None }
    }

    /// The model reads the tokens of the `stand_in`, if there is one.
    pub fn candidate(
        &self,
        subwords: &Subwords,
        stand_in: Option<&str>,
        compounds: bool,
    ) -> Result<Candidate> {
        let spelling = |text: String, tokens: &str| {
            Ok::<_, crate::Error>(Spelling { text, ..subwords.spelling(tokens)? })
        };
        // Only an ordinary word, with no capital but its first letter, merges with others.
        let compounds = compounds
            && self.text.chars().all(char::is_alphabetic)
            && !self.text.chars().skip(1).any(char::is_uppercase);
        let read = stand_in.unwrap_or(&self.text);
        let at_start = self.capitalised.clone().or_else(|| stand_in.map(|_| self.text.clone()));
        Ok(Candidate {
            plain: spelling(self.text.clone(), read)?,
            capitalised: at_start.map(|text| spelling(text, &capitalised(read))).transpose()?,
            in_compound: compounds
                .then(|| spelling(self.text.to_lowercase(), &read.to_lowercase()))
                .transpose()?,
        })
    }
}

/// The forms among some texts, each with the number of its target, as far as the search has room for them.
pub fn forms(
    occurrence: &Occurrence,
    mut texts: Vec<(usize, String)>,
    inflected: bool,
    bans: &Bans,
) -> Result<Vec<Form>> {
    let Occurrence { source, targets, .. } = occurrence;
    ensure!(
        targets.len() <= MAX_CANDIDATES,
        LimitExceeded,
        "the term `{source}` has more than {MAX_CANDIDATES} targets"
    );
    // Each target has one place before any has two.
    let mut served = FxHashSet::default();
    let later = Vec::from_iter(texts.extract_if(.., |(target, _)| !served.insert(*target)));
    let mut seen = FxHashSet::default();
    let all =
        texts.into_iter().chain(later).filter(|(_, text)| bans.allows(text) && seen.insert(text.clone()));
    Ok(all
        .take(MAX_CANDIDATES)
        .map(|(target, text)| Form::new(occurrence, target, text, inflected))
        .collect())
}

/// The request's forbidden words, and the deprecated targets of the terms that were found.
pub fn bans(request: &Request, occurrences: &[Occurrence], writer: &Subwords) -> Result<Bans> {
    let applying =
        || occurrences.iter().filter(|occurrence| occurrence.span.is_some() && !occurrence.overlapped);
    let own = Vec::from_iter(
        request.forbidden.iter().map(|word| word.trim().replace(SOFT_HYPHEN, "").nfc().collect::<String>()),
    );
    let mut wanted =
        FxHashSet::from_iter(applying().flat_map(|occurrence| &occurrence.targets).map(String::as_str));
    let explicit = Bans::new(&own)?;
    let culprit = |text: &str| {
        own.iter()
            .find(|word| Bans::new([word]).is_ok_and(|alone| !alone.allows(text)))
            .cloned()
            .unwrap_or_default()
    };
    for occurrence in applying() {
        let mut banned =
            occurrence.targets.iter().filter(|target| !explicit.allows(&target.nfc().collect::<String>()));
        // A glossary's other synonyms can still serve; the request's own terms must not contradict it.
        let spare = if occurrence.origin.is_some() { occurrence.targets.len() - 1 } else { 0 };
        if let Some(target) = banned.nth(spare).filter(|_| occurrence.required) {
            let source = &occurrence.source;
            return Err(error!(
                InvalidArgument,
                "the term `{source}` = `{target}` holds the forbidden word `{}`; drop one of them",
                culprit(target)
            ));
        }
    }
    ensure!(
        explicit.allows(&request.prefix),
        InvalidArgument,
        "the prefix holds the forbidden word `{}`",
        culprit(&request.prefix)
    );

    // What is forbidden only by implication gives way to what the user asked for.
    wanted.insert(&request.prefix);
    let wanted = Vec::from_iter(wanted).join("\n").to_lowercase();
    let deprecated = FxHashSet::from_iter(applying().flat_map(|occurrence| &occurrence.forbidden));
    let mut implied = Vec::from_iter(deprecated.iter().map(|&word| word.clone()));
    if request.inflect != Inflect::Never {
        let language = language::of(&request.to);
        // The rules tell nouns, adjectives and acronyms by their case, but a ban holds in any.
        let spellings = own
            .iter()
            .chain(deprecated)
            .flat_map(|word| [word.clone(), word.to_lowercase(), capitalised(&word.to_lowercase())]);
        implied.extend(spellings.flat_map(|word| language.forms(&word)));
    }
    if language::of(&request.to).closes_compounds() {
        let closed = FxHashSet::from_iter(own.iter().chain(&implied).map(|word| word.to_lowercase()));
        implied.extend(closed.iter().flat_map(|word| hyphenated(word)));
    }
    implied.retain(|word| find_whole(&wanted, &word.to_lowercase()).next().is_none());
    // The model spells a word with a letter that it lacks by the unknown token.
    let as_written = |word: String| {
        String::from_iter(
            word.chars().map(|c| if writer.can_write(c) { c } else { char::REPLACEMENT_CHARACTER }),
        )
    };
    let cased =
        own.iter().chain(&implied).flat_map(|word| [word.to_lowercase(), capitalised(&word.to_lowercase())]);
    let is_legible = |word: &String| {
        word.matches(char::REPLACEMENT_CHARACTER).count() == 1 && word.contains(char::is_alphabetic)
    };
    let damaged = Vec::from_iter(cased.map(as_written).filter(is_legible));
    Bans::new(own.iter().chain(&implied).chain(&damaged))
}

/// Each way to write a word as a compound with a hyphen, as `Luft-Filter` is for `Luftfilter`.
fn hyphenated(word: &str) -> impl Iterator<Item = String> {
    const SHORTEST_PART: usize = 2;
    const LONGEST_WORD: usize = 48;
    let letters = word.chars().count();
    let is_word = letters <= LONGEST_WORD && word.chars().all(char::is_alphabetic);
    let joints = word.char_indices().take(letters.saturating_sub(SHORTEST_PART)).skip(SHORTEST_PART);
    joints.filter(move |_| is_word).map(|(at, _)| format!("{}-{}", &word[..at], &word[at..]))
}

/// The first place in `text` where one of `forms` stands clear of `taken`, and of which target it is.
pub fn find_written(text: &str, forms: &[Form], taken: &[Range<usize>]) -> Option<(usize, Range<usize>)> {
    let is_clear = |span: &Range<usize>| taken.iter().all(|other| !overlap(other, span));
    let found = forms.iter().flat_map(|form| {
        form.texts().filter_map(move |own| Some((form.target, find_whole(text, own).find(is_clear)?)))
    });
    found.min_by_key(|(_, span)| (span.start, std::cmp::Reverse(span.end)))
}

/// Finds the terms that a text already holds. Longer ones choose first, so that none is robbed of a part.
pub fn credit(text: &str, terms: &[&[Form]], found: &mut [Option<(usize, Range<usize>)>]) {
    let mut taken = Vec::from_iter(found.iter().flatten().map(|(_, span)| span.clone()));
    let mut missing = Vec::from_iter((0..terms.len()).filter(|&nth| found[nth].is_none()));
    missing.sort_by_key(|&nth| std::cmp::Reverse(terms[nth].first().map_or(0, |form| form.text.len())));
    for nth in missing {
        found[nth] = find_written(text, terms[nth], &taken);
        taken.extend(found[nth].iter().map(|(_, span)| span.clone()));
    }
}
