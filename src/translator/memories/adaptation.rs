//! Fits an example to a sentence: which of its words are the same, and what the model reads and writes for it.
//!
//! Where the translator has copied a word that is another in the sentence, such as a placeholder, a number or a
//! name, the example gets the sentence's word on both sides.

use std::ops::Range;

use super::edits::{Edits, Target};
use super::examples::Pair;
use crate::Result;
use crate::align::links::bare_words;
use crate::language::Language;
use crate::search::pieces::Change;
use crate::subwords::Encoded;
use crate::text::numbers;
use crate::text::span::overlap;
use crate::translator::attempt::Attempt;
use crate::translator::searching::reading::Reading;

/// A longer stretch that the translator has copied is left as it is.
const MOST_COPIED_WORDS: usize = 4;

/// A word, a mark or a stretch of kept text.
pub struct Word {
    pub span: Range<usize>,
    folded: String,
    is_kept: bool,
    /// What the model reads and writes for it, if that is not the word itself.
    mask: Option<String>,
    /// A term that the search imposes. The example's translation of it is of use only if it is the term.
    pub imposed: Option<usize>,
}

fn words(text: &str, kept: &[Range<usize>]) -> Vec<Word> {
    let is_outside =
        |spans: &[Range<usize>], word: &Range<usize>| spans.iter().all(|span| !overlap(span, word));
    let numbers = Vec::from_iter(numbers::find(text).filter(|number| is_outside(kept, number)));
    let own =
        bare_words(text).into_iter().filter(|word| is_outside(kept, word) && is_outside(&numbers, word));
    let spans = own
        .chain(numbers.iter().cloned())
        .map(|span| (span, false))
        .chain(kept.iter().map(|span| (span.clone(), true)));
    let mut words = Vec::from_iter(spans.map(|(span, is_kept)| Word {
        folded: text[span.clone()].to_lowercase(),
        span,
        is_kept,
        mask: None,
        imposed: None,
    }));
    words.sort_by_key(|word| word.span.start);
    words
}

pub fn words_of_sentence(attempt: &Attempt, reading: &Reading) -> Vec<Word> {
    let kept = attempt.terms.iter().filter(|term| term.is_kept());
    let mut words = words(attempt.source(), &Vec::from_iter(kept.map(|term| term.span.range())));
    for (nth, (term, mask)) in attempt.terms.iter().zip(&reading.masks).enumerate() {
        for word in words.iter_mut().filter(|word| overlap(&word.span, &term.span.range())) {
            word.mask.clone_from(mask);
            word.imposed = Some(nth).filter(|_| term.is_imposed_term());
        }
    }
    words
}

/// A place where an example says something else than the sentence.
pub struct Difference {
    /// The example's words there, and the sentence's.
    pub words: [Range<usize>; 2],
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Content words.
    Words,
    /// A word such as `not`, on either side.
    Polarity,
    Quantity,
    /// The same words in another order.
    Order,
}

/// An example as the model reads it.
pub struct Adapted {
    pub source: Encoded,
    /// The bytes of each source word, and what has become of it.
    pub words: Vec<(Range<usize>, Change)>,
    pub differences: Vec<Difference>,
    pub target: Target,
}

impl Adapted {
    /// Whether it has this word of the sentence.
    pub fn keeps(&self, at: usize) -> bool {
        self.words.iter().any(|(_, change)| *change == Change::Kept(at))
    }
}

pub fn adapt(attempt: &Attempt, own: &[Word], pair: &Pair) -> Result<Adapted> {
    let (text, other) = (attempt.source(), words(&pair.source, &pair.kept));
    let has_term = |nth: usize| {
        let term = &attempt.terms[nth];
        term.substitution().is_none() && term.forms.iter().any(|form| pair.target.contains(&form.text))
    };
    let likeness = |a: &Word, b: &Word| match () {
        () if b.imposed.is_some_and(|nth| !has_term(nth)) => 0,
        () if a.folded == b.folded && a.folded.contains(char::is_alphanumeric) => 4,
        () if a.folded == b.folded || a.is_kept && b.is_kept => 2,
        () => 0,
    };
    let anchors = common_subsequence(&other, own, likeness);

    let mut edits = Edits::new(pair);
    let mut changes = vec![Change::Deleted; other.len()];
    // The model gives `0.5` the separator of its language.
    let is_as_written = |word: &Word| {
        word.mask.is_none()
            && word.imposed.is_none()
            && !(word.folded.len() > 1 && word.folded.contains(['.', ',']))
    };
    // A common word needs its translation, even where the example has a name.
    let is_common = |word: &Word| {
        word.folded.chars().all(char::is_alphabetic) && attempt.plan.direction.reader.is_word(&word.folded)
    };
    let shown = |words: &[Word]| match words {
        [Word { mask: Some(mask), .. }] => Some(mask.clone()),
        [first, ..] if words.iter().all(is_as_written) && !words.iter().all(is_common) => {
            Some(text[first.span.start..words[words.len() - 1].span.end].to_owned())
        }
        _ => None,
    };
    let (mut from, mut own_from, mut gaps) = (0, 0, Vec::new());
    for (at, own_at) in anchors.iter().copied().chain([(other.len(), own.len())]) {
        let (lost, new) = (from..at, own_from..own_at);
        gaps.push([lost.clone(), new.clone()]);
        if !lost.is_empty() && !new.is_empty() {
            let place = |nth: usize| new.start + (nth - from) * new.len() / lost.len();
            lost.clone().for_each(|nth| changes[nth] = Change::Replaced(place(nth)));
            let span = other[from].span.start..other[at - 1].span.end;
            if lost.len().max(new.len()) <= MOST_COPIED_WORDS
                && shown(&own[new.clone()]).is_some_and(|shown| edits.copy(span, shown))
            {
                lost.clone().for_each(|nth| changes[nth] = Change::Kept(place(nth)));
            } else if lost.len() == new.len() {
                for nth in lost.clone() {
                    if shown(&own[place(nth)..=place(nth)])
                        .is_some_and(|shown| edits.copy(other[nth].span.clone(), shown))
                    {
                        changes[nth] = Change::Kept(place(nth));
                    }
                }
            }
        }
        if let Some((word, own_word)) = other.get(at).zip(own.get(own_at)) {
            let is_copied = own_word.mask.clone().is_none_or(|mask| edits.copy(word.span.clone(), mask));
            changes[at] = if is_copied || word.folded == own_word.folded {
                Change::Kept(own_at)
            } else {
                Change::Replaced(own_at)
            };
        }
        (from, own_from) = (at + 1, own_at + 1);
    }
    let in_place = changes.clone();
    // A word that has moved is the same word.
    for nth in 0..other.len() {
        let is_free = |at: &usize| !changes.contains(&Change::Kept(*at)) && own[*at].mask.is_none();
        let moved = (0..own.len()).filter(is_free).find(|&at| likeness(&other[nth], &own[at]) == 4);
        if let Some(at) = moved.filter(|_| !matches!(changes[nth], Change::Kept(_))) {
            changes[nth] = Change::Kept(at);
        }
    }
    let differences = differences(attempt.plan.source_language, [&other, own], &changes, &in_place, gaps);
    let source = edits.encode_source(attempt.plan)?;
    let target = edits.encode_target(attempt.plan)?;
    Ok(Adapted {
        source,
        words: other.into_iter().map(|word| word.span).zip(changes).collect(),
        differences,
        target,
    })
}

/// The `gaps` between the common words that matter to a translation. `in_place` has the changes without moves.
fn differences(
    language: &dyn Language,
    [other, own]: [&[Word]; 2],
    changes: &[Change],
    in_place: &[Change],
    mut gaps: Vec<[Range<usize>; 2]>,
) -> Vec<Difference> {
    // The Editor sees to a term, whatever the example has.
    gaps.retain(|[_, new]| own[new.clone()].iter().all(|word| word.imposed.is_none()));
    // Many a translation is the same for `key` and `keys`.
    let stem = |word: &Word| language.stem(&word.folded).into_owned();
    gaps.retain(|[lost, new]| !other[lost.clone()].iter().map(stem).eq(own[new.clone()].iter().map(stem)));
    let kind = |[lost, new]: &[Range<usize>; 2], changes: &[Change]| {
        let lost =
            lost.clone().filter(|&nth| !matches!(changes[nth], Change::Kept(_))).map(|nth| &other[nth]);
        let new = new.clone().filter(|&at| !changes.contains(&Change::Kept(at))).map(|at| &own[at]);
        let changed = Vec::from_iter(lost.chain(new).filter(|word| !word.is_kept).map(|word| &*word.folded));
        match () {
            () if changed.iter().any(|word| numbers::is_quantity(word)) => Some(Kind::Quantity),
            () if changed.iter().any(|word| language.polar_words().contains(word)) => Some(Kind::Polarity),
            () => changed.iter().any(|word| language.is_content_word(word)).then_some(Kind::Words),
        }
    };
    let found =
        gaps.iter().filter_map(|gap| Some(Difference { words: gap.clone(), kind: kind(gap, changes)? }));
    let moves =
        gaps.iter().filter(|gap| kind(gap, changes).is_none() && kind(gap, in_place).is_some()).cloned();
    let moved = moves.reduce(|first, last| [0, 1].map(|side| first[side].start..last[side].end));
    found.chain(moved.map(|words| Difference { words, kind: Kind::Order })).collect()
}

/// The pairs of like words, in order, with the most likeness in all. Neighbours that stay neighbours count more.
fn common_subsequence(a: &[Word], b: &[Word], likeness: impl Fn(&Word, &Word) -> u32) -> Vec<(usize, usize)> {
    let gain = |i: usize, j: usize| {
        let follows = if i == 0 || j == 0 { i == j } else { a[i - 1].folded == b[j - 1].folded };
        Some(likeness(&a[i], &b[j])).filter(|&own| own > 0).map(|own| own + u32::from(follows))
    };
    let mut best = vec![vec![0; b.len() + 1]; a.len() + 1];
    for (i, j) in (0..a.len()).rev().flat_map(|i| (0..b.len()).rev().map(move |j| (i, j))) {
        best[i][j] =
            gain(i, j).map_or(0, |gain| gain + best[i + 1][j + 1]).max(best[i + 1][j]).max(best[i][j + 1]);
    }
    let (mut pairs, mut i, mut j) = (Vec::new(), 0, 0);
    while i < a.len() && j < b.len() {
        if gain(i, j).is_some_and(|gain| best[i][j] == gain + best[i + 1][j + 1]) {
            pairs.push((i, j));
            (i, j) = (i + 1, j + 1);
        } else if best[i][j] == best[i + 1][j] {
            i += 1;
        } else {
            j += 1;
        }
    }
    pairs
}
