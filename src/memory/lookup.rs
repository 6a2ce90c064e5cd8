//! Finds the units nearest to a text: the index proposes, and the edit distance decides.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::index::{self, Key};
use super::shard::{Shard, Unit};
use super::whereabouts::{Fit, Whereabouts};
use super::words::{MOST_COMPARED, Word, percent, similarity, words};
use crate::language::plurals::Plurals;

/// So many units may guide the search of one sentence.
pub const GUIDING_UNITS: usize = 8;
/// How many of the index's entries one lookup reads in a shard, those of the rarest keys first.
const MOST_ENTRIES: usize = 12_000;
/// How many units are compared for sharing most with the text, and how many for each key that they have.
const BEST_OVERALL: usize = 48;
const BEST_OF_KEY: usize = 2;
/// How many units with the same words are compared. They differ in case, punctuation, numbers or tags.
const MOST_ALIKE: usize = 32;
/// What a key is still worth once a chosen unit has it.
const DISCOUNT: f32 = 0.25;
/// What a unit's similarity is worth beside the keys that it brings.
const SIMILARITY_WEIGHT: f32 = 0.3;

/// Some memories as they were at one moment. An earlier shard beats a later one.
#[derive(Clone, Default)]
pub struct Snapshot(pub(super) Vec<Arc<Shard>>);

/// A unit that is like a text.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub unit: Unit<'a>,
    /// From 0 to 100.
    pub score: u8,
    context: Fit,
    form: Fit,
}

impl Found<'_> {
    pub fn with_score(self, score: u8) -> Self {
        Self { score, ..self }
    }

    /// Whether its translation is, or may be, for another plural form.
    pub fn is_other_form(&self) -> bool {
        self.form == Fit::Other
    }

    /// Whether it displaces a unit with the same source that comes before it. An earlier memory's yields only if that is
    /// for another context or form.
    fn beats(&self, held: &Self) -> bool {
        match self.unit.origin == held.unit.origin {
            _ if self.is_other_form() != held.is_other_form() => held.is_other_form(),
            true => (self.context, self.form) > (held.context, held.form),
            false => (self.context, held.context) == (Fit::Same, Fit::Other),
        }
    }
}

/// The units that are like a text.
pub struct Nearest<'a> {
    /// Best first, with one unit for each source.
    candidates: Vec<Candidate<'a>>,
    /// For each key of the text: a rare one weighs more. They sum to 1.
    weights: Vec<f32>,
}

struct Candidate<'a> {
    found: Found<'a>,
    /// Which keys of the text it has.
    keys: Vec<usize>,
}

impl Snapshot {
    /// The units like `plain`, which is `marked` without its markup. `plurals` are the target language's.
    pub fn nearest(&self, [marked, plain]: [&str; 2], place: &Whereabouts, plurals: &Plurals) -> Nearest<'_> {
        let words = words(plain);
        let mut keys =
            Vec::from_iter(index::keys(&words).filter(|_| (1..=MOST_COMPARED).contains(&words.len())));
        keys.sort_unstable();
        keys.dedup();
        let units = self.0.iter().map(|shard| shard.units.len()).sum::<usize>() as f32;
        let rarity = |&key: &Key| {
            let count = self.0.iter().map(|shard| shard.index.units(key).len()).sum::<usize>();
            (1.0 + units / (1.0 + count as f32)).ln()
        };
        let mut weights = Vec::from_iter(keys.iter().map(rarity));
        let total = weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        weights.iter_mut().for_each(|weight| *weight /= total);

        let (mut ranked, mut sources) = (Vec::<(f32, Candidate)>::new(), FxHashMap::default());
        for shard in &self.0 {
            let alike = index::whole_keys(marked, &words, &place.name)
                .into_iter()
                .flat_map(|key| shard.index.units(key).iter().take(MOST_ALIKE));
            let mut numbers = propose(shard, &words, &keys, &weights);
            numbers.extend(alike);
            numbers.sort_unstable_by(|a, b| b.cmp(a));
            numbers.dedup();
            for number in numbers.into_iter().map(|number| number as usize) {
                let (unit, own) = (shard.units.get(number), shard.words(number));
                let is_same = unit.source.native().trim() == marked.trim();
                let shared =
                    index::keys(own).take(3 * MOST_COMPARED).filter_map(|key| keys.binary_search(&key).ok());
                let mut shared = Vec::from_iter(shared);
                shared.sort_unstable();
                shared.dedup();
                let context = place.fit_of_context(unit.scope);
                let is_like = is_same || own == words && !own.is_empty() || !shared.is_empty();
                if !is_like || unit.scope.is_exclusive && context != Fit::Same {
                    continue;
                }
                let score = if is_same { 100 } else { percent(similarity(&words, own)) };
                let found = Found { unit, score, context, form: place.fit_of_form(unit.scope, plurals) };
                let nth = *sources.entry(unit.source).or_insert(ranked.len());
                match ranked.get_mut(nth) {
                    Some((_, held)) if found.beats(&held.found) => held.found = found,
                    Some(_) => {}
                    None => {
                        let overlap = shared.iter().map(|&key| weights[key]).sum::<f32>();
                        ranked.push((overlap, Candidate { found, keys: shared }));
                    }
                }
            }
        }
        // Those with score 100 may differ in the white space at their ends.
        let rank = |Candidate { found, .. }: &Candidate| {
            (
                found.score,
                found.context == Fit::Same,
                found.score == 100 && found.unit.source.native() == marked,
            )
        };
        ranked.sort_by(|a, b| rank(&b.1).cmp(&rank(&a.1)).then(b.0.total_cmp(&a.0)));
        Nearest { candidates: ranked.into_iter().map(|(_, candidate)| candidate).collect(), weights }
    }
}

/// The units of a shard that are worth comparing with a text of these `words`.
fn propose(shard: &Shard, words: &[Word], keys: &[Key], weights: &[f32]) -> Vec<u32> {
    let mut lists =
        Vec::from_iter(keys.iter().zip(weights).map(|(&key, &weight)| (shard.index.units(key), weight)));
    lists.sort_by_key(|(units, _)| units.len());
    let mut left = MOST_ENTRIES;
    for (units, _) in &mut lists {
        *units = &units[..units.len().min(left)];
        left -= units.len();
    }
    let mut shares = FxHashMap::<u32, f32>::with_capacity_and_hasher(MOST_ENTRIES - left, Default::default());
    for &(units, weight) in &lists {
        // With a part for each key, since the edit distance counts a common word as much as a rare one.
        units.iter().for_each(|&unit| *shares.entry(unit).or_default() += weight + 1.0 / keys.len() as f32);
    }
    shares.iter_mut().for_each(|(&unit, share)| {
        *share /= (words.len() + shard.words(unit as usize).len().max(words.len())) as f32
    });
    let best = |mut units: Vec<(f32, u32)>, count: usize| {
        if units.len() > count {
            units.select_nth_unstable_by(count, |a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        }
        units.into_iter().take(count).map(|(_, unit)| unit)
    };
    let of_keys = lists
        .iter()
        .flat_map(|(units, _)| best(units.iter().map(|unit| (shares[unit], *unit)).collect(), BEST_OF_KEY));
    of_keys.chain(best(shares.iter().map(|(&unit, &share)| (share, unit)).collect(), BEST_OVERALL)).collect()
}

impl<'a> Nearest<'a> {
    /// Best first.
    pub fn ranked(&self) -> impl Iterator<Item = Found<'a>> + Clone {
        self.candidates.iter().map(|candidate| candidate.found)
    }

    /// The best unit, and those that add most to it: up to `count` in all. With them comes the share of the
    /// text's words and word pairs that they have.
    pub fn covering(&self, count: usize) -> (Vec<Found<'a>>, f32) {
        let (mut worth, mut chosen) = (self.weights.clone(), Vec::new());
        let mut left = Vec::from_iter(&self.candidates);
        while chosen.len() < count && !left.is_empty() {
            let gain = |nth: &usize| {
                let Candidate { found, keys } = left[*nth];
                keys.iter().map(|&key| worth[key]).sum::<f32>()
                    + SIMILARITY_WEIGHT * f32::from(found.score) / 100.0
            };
            let rivals = if chosen.is_empty() { 1 } else { left.len() };
            let next = left.remove((0..rivals).rev().max_by(|a, b| gain(a).total_cmp(&gain(b))).unwrap_or(0));
            next.keys.iter().for_each(|&key| worth[key] *= DISCOUNT);
            chosen.push(next.found);
        }
        (
            chosen,
            worth
                .iter()
                .zip(&self.weights)
                .filter(|(now, before)| now < before)
                .map(|(_, before)| before)
                .sum(),
        )
    }
}
