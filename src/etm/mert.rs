//! Minimum error rate training (Och 2003): exact line searches for the weights with the best BLEU.

use super::envelope::upper_envelope;
use super::n_best::{Candidate, NBestLists};
use super::weights::Weights;
use crate::Result;
use crate::error::ensure;
use crate::eval::bleu::{Counts, Reference};

/// An interval of steps narrower than this is rounding noise.
const NARROWEST: f64 = 1e-9;

pub struct TuningOptions<'a> {
    /// The features to weigh; all of them if empty.
    pub features: &'a [String],
    /// Where the first search starts, in the order of the lists' features.
    pub start: &'a [f64],
    /// How many further searches start at random.
    pub restarts: usize,
    pub seed: u64,
}

pub struct Tuned {
    pub weights: Weights,
    pub bleu_before: f64,
    pub bleu_after: f64,
}

/// Finds the weights under which the best candidates have the highest BLEU against `references`.
pub fn tune(lists: &NBestLists, references: &[&str], options: &TuningOptions) -> Result<Tuned> {
    ensure!(lists.sentences.iter().any(|list| !list.is_empty()), InvalidData, "there is nothing to tune on");
    let chosen =
        Weights::new(options.features.iter().map(|name| (name.as_str(), 1.0))).in_order(&lists.features)?;
    let columns =
        Vec::from_iter((0..chosen.len()).filter(|&at| options.features.is_empty() || chosen[at] != 0.0));
    let mut problem = Problem::new(lists, references, &columns);
    let spreads = problem.standardize();

    let mut random = fastrand::Rng::with_seed(options.seed);
    let start = Vec::from_iter(columns.iter().zip(&spreads).map(|(&at, spread)| options.start[at] * spread));
    let bleu_before = problem.point(start.clone()).bleu;
    let mut best = problem.climb(start, &mut random);
    for _ in 0..options.restarts {
        let found = problem.climb(problem.random_point(&mut random), &mut random);
        if found.bleu > best.bleu {
            best = found;
        }
    }

    let weights = Vec::from_iter(best.weights.iter().zip(&spreads).map(|(weight, spread)| weight / spread));
    let names = columns.iter().map(|&at| lists.features[at].as_str());
    Ok(Tuned { weights: Weights::new(names.zip(unit(weights))), bleu_before, bleu_after: best.bleu })
}

/// Scales weights to absolute values that sum to 1, which changes no ranking.
fn unit(mut weights: Vec<f64>) -> Vec<f64> {
    let length: f64 = weights.iter().map(|weight| weight.abs()).sum();
    if length > 0.0 {
        weights.iter_mut().for_each(|weight| *weight /= length);
    }
    weights
}

/// One sentence's candidates.
struct List {
    /// For each feature, the value of each candidate.
    features: Vec<Vec<f64>>,
    counts: Vec<Counts>,
}

impl List {
    fn new(candidates: &[Candidate], reference: &str, columns: &[usize]) -> Self {
        let reference = Reference::new(reference);
        if candidates.is_empty() {
            return Self { features: vec![vec![0.0]; columns.len()], counts: vec![reference.counts("")] };
        }
        let column =
            |&at: &usize| candidates.iter().map(|each| *each.features.get(at).unwrap_or(&0.0)).collect();
        Self {
            features: columns.iter().map(column).collect(),
            counts: candidates.iter().map(|candidate| reference.counts(&candidate.text)).collect(),
        }
    }

    fn scores(&self, weights: &[f64]) -> Vec<f64> {
        let mut scores = vec![0.0; self.counts.len()];
        for (weight, values) in weights.iter().zip(&self.features).filter(|(weight, _)| **weight != 0.0) {
            scores.iter_mut().zip(values).for_each(|(score, value)| *score += weight * value);
        }
        scores
    }
}

/// Weights, with the scores that they give each list and the BLEU of its best candidates.
struct Point {
    weights: Vec<f64>,
    scores: Vec<Vec<f64>>,
    bleu: f64,
}

struct Problem {
    dimensions: usize,
    lists: Vec<List>,
}

impl Problem {
    fn new(lists: &NBestLists, references: &[&str], columns: &[usize]) -> Self {
        let sentences = lists.sentences.iter().zip(references);
        let lists = sentences.map(|(candidates, reference)| List::new(candidates, reference, columns));
        Self { dimensions: columns.len(), lists: lists.collect() }
    }

    /// Gives every feature the same spread within lists, so that random points and directions favour
    /// none. Returns what each was divided by; for a feature that never varies, 1.
    fn standardize(&mut self) -> Vec<f64> {
        let mut spreads = vec![0.0; self.dimensions];
        for list in &mut self.lists {
            for (values, spread) in list.features.iter_mut().zip(&mut spreads) {
                let (first, share) = (values[0], 1.0 / values.len() as f64);
                for value in values {
                    *value -= first;
                    *spread += value.abs() * share;
                }
            }
        }
        let lists = self.lists.len() as f64;
        spreads
            .iter_mut()
            .for_each(|spread| *spread = if *spread > NARROWEST { *spread / lists } else { 1.0 });
        for (values, spread) in self.lists.iter_mut().flat_map(|list| list.features.iter_mut().zip(&spreads))
        {
            values.iter_mut().for_each(|value| *value /= spread);
        }
        spreads
    }

    fn random_point(&self, random: &mut fastrand::Rng) -> Vec<f64> {
        unit((0..self.dimensions).map(|_| 2.0 * random.f64() - 1.0).collect())
    }

    fn point(&self, weights: Vec<f64>) -> Point {
        let scores = Vec::from_iter(self.lists.iter().map(|list| list.scores(&weights)));
        let best = |(list, scores): (&List, &Vec<f64>)| {
            // The first of equals, as in rescoring.
            scores.iter().zip(&list.counts).min_by(|a, b| b.0.total_cmp(a.0)).map(|(_, &counts)| counts)
        };
        let bleu = self.lists.iter().zip(&scores).filter_map(best).sum::<Counts>().bleu();
        Point { weights, scores, bleu }
    }

    /// Searches along each axis and as many random directions, until a round gains nothing.
    fn climb(&self, start: Vec<f64>, random: &mut fastrand::Rng) -> Point {
        let mut point = self.point(unit(start));
        loop {
            let before = point.bleu;
            for axis in 0..2 * self.dimensions {
                let direction = if axis < self.dimensions {
                    (0..self.dimensions).map(|other| f64::from(other == axis)).collect()
                } else {
                    self.random_point(random)
                };
                let (step, promised) = self.line_search(&point, &direction);
                if promised > point.bleu {
                    let moved = point.weights.iter().zip(&direction).map(|(from, along)| from + step * along);
                    let moved = self.point(unit(moved.collect()));
                    // Rounding can break a near tie the other way.
                    if moved.bleu > point.bleu {
                        point = moved;
                    }
                }
            }
            if point.bleu <= before {
                return point;
            }
        }
    }

    /// The step along `direction` with the highest BLEU, and that BLEU.
    fn line_search(&self, point: &Point, direction: &[f64]) -> (f64, f64) {
        let mut counts = Counts::default();
        let mut changes = Vec::new();
        for (list, scores) in self.lists.iter().zip(&point.scores) {
            let winners = upper_envelope(&list.scores(direction), scores);
            counts += list.counts[winners[0].1.candidate];
            for [(_, old), (step, new)] in winners.array_windows() {
                changes.push((*step, &list.counts[old.candidate], &list.counts[new.candidate]));
            }
        }
        changes.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));

        let mut best = (changes.first().map_or(0.0, |first| first.0 - 1.0), counts.bleu());
        for (index, &(from, &old, &new)) in changes.iter().enumerate() {
            counts -= old;
            counts += new;
            let to = changes.get(index + 1).map_or(from + 2.0, |next| next.0);
            let (step, bleu) = (from.midpoint(to), counts.bleu());
            let is_better = bleu > best.1 || (bleu == best.1 && step.abs() < best.0.abs());
            if to - from > NARROWEST && is_better {
                best = (step, bleu);
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Features are small whole numbers, so that parallel and equal lines are common.
    fn random_problem(random: &mut fastrand::Rng) -> Problem {
        let sentence = |random: &mut fastrand::Rng| {
            Vec::from_iter((0..random.usize(4..12)).map(|_| ["a", "b", "c"][random.usize(..3)])).join(" ")
        };
        let list = |_| {
            let (reference, candidates) = (sentence(random), random.usize(1..8));
            List {
                counts: (0..candidates).map(|_| Counts::of(&sentence(random), &reference)).collect(),
                features: (0..3)
                    .map(|_| (0..candidates).map(|_| random.i8(-3..4).into()).collect())
                    .collect(),
            }
        };
        Problem { dimensions: 3, lists: (0..5).map(list).collect() }
    }

    #[test]
    fn the_line_search_matches_brute_force() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let problem = random_problem(&mut random);
            let point = problem.point(problem.random_point(&mut random));
            let direction =
                if seed % 2 == 0 { vec![0.0, 1.0, 0.0] } else { problem.random_point(&mut random) };
            let bleu_at = |step: f64| {
                problem.point(point.weights.iter().zip(&direction).map(|(p, d)| p + step * d).collect()).bleu
            };

            // The ranking can change only where two candidates cross, so try both sides of every crossing.
            let mut highest = bleu_at(0.0);
            for (list, offsets) in problem.lists.iter().zip(&point.scores) {
                let slopes = list.scores(&direction);
                for (a, b) in (0..slopes.len()).flat_map(|a| (0..slopes.len()).map(move |b| (a, b))) {
                    let crossing = (offsets[a] - offsets[b]) / (slopes[b] - slopes[a]);
                    if crossing.is_finite() {
                        highest = highest.max(bleu_at(crossing - 1e-7)).max(bleu_at(crossing + 1e-7));
                    }
                }
            }
            let (step, bleu) = problem.line_search(&point, &direction);
            assert_eq!(bleu, highest, "seed {seed}");
            assert_eq!(bleu_at(step), bleu, "seed {seed}");
        }
    }
}
