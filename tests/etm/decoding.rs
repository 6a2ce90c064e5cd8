//! The extended translation models as a decoder's feature function.

use std::collections::HashMap;

use fastrand::Rng;
use termweave::ErrorKind;
use termweave::etm::tools::{CorpusScorer, Links, Tokenization, Trainer};
use termweave::etm::{Etm, Phrase, Scores, Sentence, State};

/// A few of the words hold punctuation, so that a model of raw text splits them.
fn words(random: &mut Rng, letter: char, count: usize) -> Vec<String> {
    (0..count)
        .map(|_| format!("{letter}{}{}", random.u8(..8), ["", "", "", ",", "-X"][random.usize(..5)]))
        .collect()
}

/// Any word may have no link or several.
fn links(random: &mut Rng, sources: usize, targets: usize) -> Vec<(usize, usize)> {
    let cells = (0..sources).flat_map(|j| (0..targets).map(move |i| (j, i)));
    cells.filter(|_| random.usize(..=sources) == 0).collect()
}

fn random_pair(random: &mut Rng) -> (String, String, Vec<(usize, usize)>) {
    let (sources, targets) = (random.usize(1..9), random.usize(1..9));
    (
        words(random, 'f', sources).join(" "),
        words(random, 'e', targets).join(" "),
        links(random, sources, targets),
    )
}

fn model(seed: u64, tokenization: Tokenization) -> Etm {
    let (mut random, mut trainer) = (Rng::with_seed(seed), Trainer::new(tokenization));
    for (source, target, links) in (0..500).map(|_| random_pair(&mut random)) {
        trainer.add(&source, &target, Links::Words(&links)).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    trainer.write(&folder.path().join("model")).unwrap();
    Etm::open(folder.path().join("model")).unwrap()
}

fn assert_close(found: f64, expected: f64) {
    assert!(expected < 0.0 && (found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn phrases_sum_to_the_sentence_in_any_segmentation_and_order() {
    let mut random = Rng::with_seed(2);
    for etm in [Tokenization::WhiteSpace, Tokenization::Raw].map(|tokenization| model(1, tokenization)) {
        for _ in 0..300 {
            let length = random.usize(1..100);
            let source = words(&mut random, 'f', length);
            let cuts =
                Vec::from_iter((0..=length).filter(|&at| at % 8 == 0 || at == length || random.u8(..3) == 0));
            let mut spans = Vec::from_iter(cuts.windows(2).map(|cut| cut[0]..cut[1]));
            random.shuffle(&mut spans);

            let sentence = etm.sentence(&source.join(" ")).unwrap();
            let (mut sum, mut state) = (Scores::default(), State::default());
            let (mut target, mut all_links) = (Vec::new(), Vec::new());
            for span in spans {
                // The model has seen no word that starts with `u`.
                let (letter, count) = (['e', 'e', 'e', 'u'][random.usize(..4)], random.usize(..4));
                let (written, links) =
                    (words(&mut random, letter, count), links(&mut random, span.len(), count));
                let phrase = etm.phrase(&source[span.clone()].join(" "), &written.join(" "), &links).unwrap();
                let (scores, next) = sentence.extend(state, &phrase, span.start).unwrap();
                assert_eq!(scores.to_array()[2..], phrase.estimate().to_array()[2..]);
                assert!(!links.is_empty() || next == state);
                (sum, state) = (sum + scores, next);
                all_links.extend(links.iter().map(|(j, i)| (span.start + j, target.len() + i)));
                target.extend(written);
            }
            sum += sentence.finish(state).unwrap();
            let whole = etm.score(&source.join(" "), &target.join(" "), &all_links).unwrap();
            assert_close(sum.eitm, whole.eitm);
            assert_close(sum.edtm, whole.edtm);
        }
    }
}

/// The phrases that may translate parts of a sentence, each with its start and the words that it covers.
struct Lattice {
    sentence: Sentence,
    options: Vec<(Phrase, usize, u32)>,
}

impl Lattice {
    const WORDS: usize = 4;
    const COVERED: u32 = (1 << Self::WORDS) - 1;

    fn random(etm: &Etm, random: &mut Rng) -> Self {
        let source = words(random, 'f', Self::WORDS);
        let mut options = Vec::new();
        for (start, length) in
            (0..Self::WORDS).flat_map(|start| [1, 1, 2, 2, 3].map(|length| (start, length)))
        {
            if let Some(covered) = source.get(start..start + length) {
                let count = random.usize(1..3);
                let target = Vec::from_iter((0..count).map(|_| ["e0", "e1"][random.usize(..2)]));
                let phrase = etm.phrase(&covered.join(" "), &target.join(" "), &links(random, length, count));
                options.push((phrase.unwrap(), start, ((1 << length) - 1) << start));
            }
        }
        Self { sentence: etm.sentence(&source.join(" ")).unwrap(), options }
    }

    /// The best score and the number of hypotheses, when those with an equal `key` are recombined.
    fn search<K: Eq + std::hash::Hash>(&self, mut key: impl FnMut(State) -> K) -> (f64, usize) {
        let total = |scores: Scores| scores.to_array().iter().sum::<f64>();
        let mut stacks = Vec::from_iter((0..=Self::COVERED).map(|_| HashMap::new()));
        stacks[0].insert(key(State::default()), (0.0, State::default()));
        for covered in 0..Self::COVERED {
            for (score, state) in Vec::from_iter(stacks[covered as usize].values().copied()) {
                for (phrase, start, span) in self.options.iter().filter(|option| option.2 & covered == 0) {
                    let (scores, state) = self.sentence.extend(state, phrase, *start).unwrap();
                    let new = (score + total(scores), state);
                    let kept = stacks[(covered | span) as usize].entry(key(state)).or_insert(new);
                    *kept = if new.0 > kept.0 { new } else { *kept };
                }
            }
        }
        let complete = stacks[Self::COVERED as usize].values();
        let scores = complete.map(|&(score, state)| score + total(self.sentence.finish(state).unwrap()));
        (scores.fold(f64::MIN, f64::max), stacks.iter().map(HashMap::len).sum())
    }
}

#[test]
fn recombining_equal_states_never_changes_the_best_score() {
    let (etm, mut random) = (model(1, Tokenization::WhiteSpace), Rng::with_seed(3));
    let mut lost_without_state = 0;
    for _ in 0..30 {
        let lattice = Lattice::random(&etm, &mut random);
        let mut serial = 0..;
        let (exhaustive, all) = lattice.search(|_| serial.next());
        let (recombined, kept) = lattice.search(|state| state);
        assert_close(recombined, exhaustive);
        assert!(kept * 4 < all, "{kept} of {all} hypotheses were kept");
        lost_without_state += usize::from(lattice.search(|_| ()).0 < exhaustive - 1e-6);
    }
    assert!(lost_without_state > 0, "these lattices do not need a state");
}

#[test]
fn the_reverse_scores_are_those_of_a_model_with_the_languages_swapped() {
    let mut random = Rng::with_seed(1);
    let corpus = Vec::from_iter((0..500).map(|_| random_pair(&mut random)));
    let transposed = |links: &[(usize, usize)]| Vec::from_iter(links.iter().map(|&(j, i)| (i, j)));
    let mut trainer = Trainer::new(Tokenization::WhiteSpace);
    for (source, target, links) in &corpus {
        trainer.add(target, source, Links::Words(&transposed(links))).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    trainer.write(&folder.path().join("swapped")).unwrap();
    let (etm, swapped) =
        (model(1, Tokenization::WhiteSpace), Etm::open(folder.path().join("swapped")).unwrap());
    for (source, target, links) in (0..50).map(|_| random_pair(&mut random)) {
        let (found, expected) = (
            etm.score(&source, &target, &links).unwrap(),
            swapped.score(&target, &source, &transposed(&links)).unwrap(),
        );
        assert_close(found.eitm_reverse, expected.eitm);
        assert_close(found.edtm_reverse, expected.edtm);
    }
}

#[test]
fn a_corpus_scores_the_same_in_batches() {
    let (etm, mut random) = (model(1, Tokenization::WhiteSpace), Rng::with_seed(4));
    let (mut scorer, mut one_by_one) = (CorpusScorer::new(&etm), Vec::new());
    // More than one batch.
    for (source, target, links) in (0..16_000).map(|_| random_pair(&mut random)) {
        scorer.add(&source, &target, &links).unwrap();
        one_by_one.push(etm.score(&source, &target, &links).unwrap());
    }
    assert_eq!(scorer.finish(), one_by_one);
}

#[test]
fn misplaced_phrases_and_foreign_states_are_refused() {
    let etm = model(1, Tokenization::WhiteSpace);
    let (sentence, phrase) = (etm.sentence("f1 f2 f3").unwrap(), etm.phrase("f3", "e1", &[(0, 0)]).unwrap());
    for start in [0, 3, 4, usize::MAX] {
        assert!(
            sentence
                .extend(State::default(), &phrase, start)
                .unwrap_err()
                .to_string()
                .contains("does not stand")
        );
    }
    let (_, state) = sentence.extend(State::default(), &phrase, 2).unwrap();
    assert!(etm.sentence("f1").unwrap().finish(state).unwrap_err().to_string().contains("another sentence"));
    let other = model(2, Tokenization::WhiteSpace).sentence("f3").unwrap();
    assert!(other.extend(State::default(), &phrase, 0).unwrap_err().to_string().contains("another ETM"));
}

#[test]
fn limits_are_errors() {
    let (etm, source) = (model(1, Tokenization::WhiteSpace), "f1 ".repeat(200));
    assert!(etm.phrase(&source, "e1", &[(0, 0), (63, 0)]).is_ok());
    assert_eq!(etm.phrase(&source, "e1", &[(0, 0), (64, 0)]).unwrap_err().kind(), ErrorKind::LimitExceeded);
    let links = Vec::from_iter((0..129).map(|j| (j, 0)));
    assert!(etm.score(&source, "e1", &links[..128]).is_ok());
    assert_eq!(etm.score(&source, "e1", &links).unwrap_err().kind(), ErrorKind::LimitExceeded);
}
