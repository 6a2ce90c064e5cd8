//! Constraints sampled from a reference, as Chen et al. do: up to three phrase pairs a sentence, of one
//! to three source words, that agree with the word links and that the model does not find by itself.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::align::links::{Links, bare_words};
use crate::text::words::find_whole;

const JOINERS: [char; 3] = ['-', '\'', '’'];
const COMMON_WORDS: usize = 100;
const MOST_CONSTRAINTS: usize = 3;
const MOST_SOURCE_WORDS: usize = 3;
/// A longer target for so short a source comes from a wrong link.
const MOST_TARGET_WORDS: usize = 5;

pub struct Sampler {
    common: [FxHashSet<String>; 2],
    random: fastrand::Rng,
}

impl Sampler {
    /// `corpus` is the sources and the references, whose commonest words make no constraints.
    pub fn new(corpus: [&[&str]; 2], seed: u64) -> Self {
        let commonest = |lines: &[&str]| {
            let mut counts = FxHashMap::<String, usize>::default();
            for word in lines.iter().flat_map(|line| bare_words(line).into_iter().map(|word| &line[word])) {
                *counts.entry(word.to_lowercase()).or_default() += usize::from(is_wordy(word));
            }
            let mut ranked = Vec::from_iter(counts);
            ranked.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
            ranked.into_iter().take(COMMON_WORDS).map(|(word, _)| word).collect()
        };
        Self { common: corpus.map(commonest), random: fastrand::Rng::with_seed(seed) }
    }

    /// Byte ranges in `texts`, a source and its reference, in random order. `links` count [`bare_words`].
    pub fn sample(&mut self, texts: [&str; 2], links: &Links, greedy: &str) -> Vec<[Range<usize>; 2]> {
        let words = texts.map(bare_words);
        let is_fit = |side: usize, phrase: &Range<usize>| {
            // Half of `doesn't` or `well-known` is no word.
            let (before, after) = (
                &texts[side][..words[side][phrase.start].start],
                &texts[side][words[side][phrase.end - 1].end..],
            );
            let is_whole = !before.ends_with(JOINERS) && !after.starts_with(JOINERS);
            let mut own = words[side][phrase.clone()].iter().map(|word| &texts[side][word.clone()]);
            is_whole
                && own.clone().all(is_wordy)
                && own.any(|word| !self.common[side].contains(&word.to_lowercase()))
        };
        let mut by_length: [Vec<[Range<usize>; 2]>; MOST_SOURCE_WORDS] = Default::default();
        for (length, found) in (1..).zip(&mut by_length) {
            for source in (length..=words[0].len()).map(|end| end - length..end) {
                let Some(target) = consistent_target(links, &source) else { continue };
                if target.len() <= MOST_TARGET_WORDS && is_fit(0, &source) && is_fit(1, &target) {
                    let bytes = [(0, source), (1, target)].map(|(side, phrase)| {
                        words[side][phrase.start].start..words[side][phrase.end - 1].end
                    });
                    found.extend(
                        find_whole(greedy, &texts[1][bytes[1].clone()]).next().is_none().then_some(bytes),
                    );
                }
            }
        }
        let mut chosen = Vec::new();
        for _ in 0..self.random.usize(1..=MOST_CONSTRAINTS) {
            let left = Vec::from_iter(by_length.iter().filter(|found| !found.is_empty()));
            let Some(pair) = self.random.choice(left).and_then(|found| self.random.choice(found)).cloned()
            else {
                break;
            };
            let is_clear = |other: &[Range<usize>; 2]| {
                pair.iter().zip(other).all(|(a, b)| a.end <= b.start || b.end <= a.start)
            };
            by_length.iter_mut().for_each(|found| found.retain(is_clear));
            chosen.push(pair);
        }
        chosen
    }
}

fn is_wordy(word: &str) -> bool {
    word.chars().any(char::is_alphabetic) && !word.chars().any(char::is_numeric)
}

/// The target words of a source phrase whose ends are linked, unless one of them is linked outside it.
fn consistent_target(links: &Links, source: &Range<usize>) -> Option<Range<usize>> {
    let own = || links.range((source.start, 0)..(source.end, 0));
    let target = own().map(|link| link.1).min()?..own().map(|link| link.1).max()? + 1;
    let has_linked_ends = own().next()?.0 == source.start && own().next_back()?.0 == source.end - 1;
    (has_linked_ends && links.iter().all(|(i, j)| source.contains(i) || !target.contains(j)))
        .then_some(target)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_are_consistent_hard_and_repeatable() {
        let texts = ["pumps need 3 relief valves.", "Pumpen brauchen 3 Überdruckventile."];
        let links = crate::align::links::parse("0-0 1-1 2-2 3-3 4-3 5-4").unwrap().0;
        let sample =
            |seed| Sampler::new([&["need"], &["brauchen"]], seed).sample(texts, &links, "Pumpen benötigen");
        let all = FxHashSet::from_iter(
            (0..50).flat_map(sample).map(|[source, target]| (&texts[0][source], &texts[1][target])),
        );
        assert_eq!(
            all,
            FxHashSet::from_iter([("pumps need", "Pumpen brauchen"), ("relief valves", "Überdruckventile")])
        );
        assert_eq!(sample(4), sample(4));
    }
}
