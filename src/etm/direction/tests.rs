use std::collections::BTreeMap;

use super::*;
use crate::storage::write_atomically;

const SOURCES: usize = 12;
const TARGETS: usize = 10;

fn random_corpus(pairs: usize) -> Vec<Walk> {
    let mut random = fastrand::Rng::with_seed(pairs as u64);
    let mut pair = || {
        let mut side = |size| Vec::from_iter((0..random.usize(1..7)).map(|_| random.u32(4..size as u32)));
        let (source, target) = (side(SOURCES), side(TARGETS));
        let cells = (0..source.len() as u32).flat_map(|j| (0..target.len() as u32).map(move |i| (j, i)));
        let links = Vec::from_iter(cells.filter(|_| random.u8(..4) == 0));
        Walk::new(&source, &target, links.into_iter())
    };
    (0..pairs).map(|_| pair()).collect()
}

fn trained(corpus: &[Walk]) -> Direction {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("direction");
    write_atomically(&path, |output| Direction::train(corpus, SOURCES, TARGETS, &mut Writer::new(output)?))
        .unwrap();
    let mut reader = Reader::map(&path).unwrap();
    reader.header().unwrap();
    Direction::read(&mut reader).unwrap()
}

fn events_of(corpus: &[Walk], distribution: Distribution) -> Vec<Event> {
    let mut batch = Batch::default();
    corpus.iter().for_each(|walk| walk.sentence(&mut batch));
    std::mem::take(&mut batch.events[distribution as usize])
}

fn outcomes_of(distribution: Distribution) -> Vec<u32> {
    let words = |size| (0..size as u32).filter(|word| !NEVER_PREDICTED.contains(word)).collect();
    match distribution {
        Distribution::InverseLexicon => words(SOURCES),
        Distribution::DirectLexicon => words(TARGETS),
        _ => (0..Jump::CLASSES as u32).collect(),
    }
}

fn look_up(direction: &Direction, distribution: Distribution, events: &[Event]) -> Vec<f64> {
    Lookup::default().probabilities(&direction.tables[distribution as usize], events).to_vec()
}

#[test]
fn each_smoothed_distribution_sums_to_one() {
    for corpus in [1, 20, 400].map(random_corpus) {
        let direction = trained(&corpus);
        for distribution in Distribution::ALL {
            // Seen contexts, and contexts that are unknown from each field on.
            for (index, seen) in events_of(&corpus, distribution).iter().enumerate() {
                let mut context = seen.context;
                context[index % 5..].fill(if index % 2 == 0 { 0 } else { 99 });
                let events = outcomes_of(distribution).into_iter().map(|outcome| Event { outcome, context });
                let sum: f64 = look_up(&direction, distribution, &Vec::from_iter(events)).iter().sum();
                assert!((sum - 1.0).abs() < 1e-6, "{distribution:?} sums to {sum} after {context:?}");
            }
        }
        let deletion: f32 = direction.deletions.iter().map(|[inverse, _]| inverse).sum();
        assert!((deletion - 1.0).abs() < 1e-6);
    }
}

/// Kneser-Ney straight from its definition: for each length of context, the counts of each outcome.
struct Definition(Vec<BTreeMap<(Vec<u32>, u32), f64>>);

impl Definition {
    fn new(events: &[Event], depth: usize) -> Self {
        let mut levels = vec![BTreeMap::<(Vec<u32>, u32), f64>::new(); depth + 1];
        for event in events {
            *levels[depth].entry((event.context[..depth].to_vec(), event.outcome)).or_default() += 1.0;
        }
        for level in (0..depth).rev() {
            for (context, outcome) in levels[level + 1].clone().into_keys() {
                *levels[level].entry((context[..level].to_vec(), outcome)).or_default() += 1.0;
            }
        }
        Self(levels)
    }

    fn probability(&self, event: &Event, outcomes: usize) -> f64 {
        self.0.iter().enumerate().fold(1.0 / outcomes as f64, |shorter, (length, counts)| {
            let with = |count: f64| counts.values().filter(|&&other| other == count).count() as f64;
            let (once, twice) = (with(1.0), with(2.0));
            let discount = if once * twice == 0.0 { 0.5 } else { once / (once + 2.0 * twice) };
            let key = |outcome| (event.context[..length].to_vec(), outcome);
            let after = Vec::from_iter(counts.range(key(0)..key(u32::MAX)).map(|(_, &count)| count));
            if after.is_empty() {
                return shorter;
            }
            let own = counts.get(&key(event.outcome)).map_or(0.0, |count| count - discount);
            (own + discount * after.len() as f64 * shorter) / after.iter().sum::<f64>()
        })
    }
}

#[test]
fn stored_probabilities_equal_the_definition() {
    let corpus = random_corpus(100);
    let direction = trained(&corpus);
    for distribution in Distribution::ALL {
        let definition = Definition::new(&events_of(&corpus, distribution), distribution.depth());
        let events =
            [events_of(&corpus[..10], distribution), events_of(&random_corpus(11), distribution)].concat();
        for (event, found) in events.iter().zip(look_up(&direction, distribution, &events)) {
            let expected = definition.probability(event, outcomes_of(distribution).len());
            assert!(
                (found / expected - 1.0).abs() < 1e-6,
                "{distribution:?} {event:?}: {found} != {expected}"
            );
        }
    }
}

#[test]
fn deletion_follows_how_often_a_word_is_unlinked() {
    let corpus = [Walk::new(&[4, 5, 5], &[4], [(0, 0), (1, 0)].into_iter())];
    let (scores, ()) = trained(&corpus).score(&[5], |_| ());
    // One unlinked token of three, so r = 2/5; the discount is 0.5, and ten words can be predicted.
    let expected = [0.5 + 0.5 / 10.0, (1.0 + 0.4) / 3.0].map(f64::ln);
    assert!((scores[0] - expected[0]).abs() < 1e-6 && (scores[1] - expected[1]).abs() < 1e-6, "{scores:?}");
}

#[test]
fn a_long_product_does_not_underflow() {
    let direction = trained(&random_corpus(20));
    let ([once, _], ()) = direction.score(&[5], |_| ());
    let ([many, _], ()) = direction.score(&[5; 5000], |_| ());
    assert!((many / once - 5000.0).abs() < 1e-6);
}
