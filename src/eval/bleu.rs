//! Corpus BLEU as sacreBLEU computes it by default: one reference, mixed case, `13a` tokens,
//! exponential smoothing.

use std::iter::Sum;
use std::ops::{AddAssign, SubAssign};

use rustc_hash::FxHashMap;

const ORDER: usize = 4;

/// The counts that BLEU is computed from. Those of a corpus are the sum of its sentences'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    matched: [i64; ORDER],
    total: [i64; ORDER],
    reference_length: i64,
}

impl Counts {
    /// Counts one untokenised sentence against its reference.
    pub fn of(hypothesis: &str, reference: &str) -> Self {
        Reference::new(reference).counts(hypothesis)
    }

    /// BLEU, from 0 to 100.
    pub fn bleu(&self) -> f64 {
        if self.matched[0] == 0 || self.total.contains(&0) {
            return 0.0;
        }
        let mut smoothed = 1.0;
        let mut log_precision = 0.0;
        for (&matched, &total) in self.matched.iter().zip(&self.total) {
            if matched == 0 {
                smoothed /= 2.0;
            }
            log_precision += ((matched as f64).max(smoothed) / total as f64).ln();
        }
        let log_brevity = (1.0 - self.reference_length as f64 / self.total[0] as f64).min(0.0);
        100.0 * (log_brevity + log_precision / ORDER as f64).exp()
    }

    fn add_times(&mut self, other: Self, times: i64) {
        for n in 0..ORDER {
            self.matched[n] += times * other.matched[n];
            self.total[n] += times * other.total[n];
        }
        self.reference_length += times * other.reference_length;
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.add_times(other, 1);
    }
}

impl SubAssign for Counts {
    fn sub_assign(&mut self, other: Self) {
        self.add_times(other, -1);
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(sentences: I) -> Self {
        let mut sum = Self::default();
        sentences.for_each(|counts| sum += counts);
        sum
    }
}

/// A reference whose n-grams are counted once, for any number of hypotheses.
pub struct Reference {
    length: usize,
    words: FxHashMap<String, usize>,
    /// Numbers each n-gram, given the number of all but its last word, and that word. The empty one is 0.
    grams: FxHashMap<(usize, usize), usize>,
    occurrences: Vec<u32>,
}

impl Reference {
    /// `text` is untokenised.
    pub fn new(text: &str) -> Self {
        let (mut words, mut grams, mut occurrences) = (FxHashMap::default(), FxHashMap::default(), vec![0]);
        let number = |token| {
            let next = words.len();
            *words.entry(token).or_insert(next)
        };
        let tokens = Vec::from_iter(tokenize(text).into_iter().map(number));
        for start in 0..tokens.len() {
            let mut gram = 0;
            for &word in tokens[start..].iter().take(ORDER) {
                gram = *grams.entry((gram, word)).or_insert(occurrences.len());
                occurrences.resize(grams.len() + 1, 0);
                occurrences[gram] += 1;
            }
        }
        Self { length: tokens.len(), words, grams, occurrences }
    }

    /// Counts one untokenised sentence against it.
    pub fn counts(&self, hypothesis: &str) -> Counts {
        let tokens = Vec::from_iter(spaced(hypothesis).split_whitespace().map(|token| self.words.get(token)));
        let mut counts = Counts {
            matched: [0; ORDER],
            total: std::array::from_fn(|n| tokens.len().saturating_sub(n) as i64),
            reference_length: self.length as i64,
        };
        let mut unclaimed = self.occurrences.clone();
        for start in 0..tokens.len() {
            let mut gram = 0;
            for (word, matched) in tokens[start..].iter().zip(&mut counts.matched) {
                let Some(&longer) = word.and_then(|&word| self.grams.get(&(gram, word))) else { break };
                gram = longer;
                *matched += i64::from(unclaimed[gram] > 0);
                unclaimed[gram] = unclaimed[gram].saturating_sub(1);
            }
        }
        counts
    }
}

/// The tokens of WMT's `mteval-v13a`.
pub fn tokenize(line: &str) -> Vec<String> {
    spaced(line).split_whitespace().map(str::to_owned).collect()
}

/// The line with white space between its tokens.
fn spaced(line: &str) -> String {
    let mut line = line.replace("<skipped>", "").replace("-\n", "");
    for (entity, plain) in [("&quot;", "\""), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">")] {
        line = line.replace(entity, plain);
    }
    let mut spaced = String::with_capacity(2 * line.len());
    for word in line.split_whitespace() {
        if word.len() > 1 && word.bytes().any(|byte| byte.is_ascii_punctuation()) {
            spaced.extend(split_at_punctuation(word));
        } else {
            spaced.push_str(word);
        }
        spaced.push(' ');
    }
    spaced
}

fn split_at_punctuation(word: &str) -> Vec<char> {
    let mut text = vec![' '];
    for c in word.chars() {
        if c.is_ascii_punctuation() && !matches!(c, '.' | ',' | '-' | '\'') {
            text.extend([' ', c, ' ']);
        } else {
            text.push(c);
        }
    }
    text.push(' ');
    let is_point = |c| matches!(c, '.' | ',');
    let text = rewrite_pairs(&text, |a, b| (!a.is_ascii_digit() && is_point(b)).then_some([a, ' ', b, ' ']));
    let text = rewrite_pairs(&text, |a, b| (is_point(a) && !b.is_ascii_digit()).then_some([' ', a, ' ', b]));
    rewrite_pairs(&text, |a, b| (a.is_ascii_digit() && b == '-').then_some([a, ' ', b, ' ']))
}

/// Pairs do not overlap, as with a regular expression; that decides how `...` before a digit is split.
fn rewrite_pairs(mut text: &[char], rule: impl Fn(char, char) -> Option<[char; 4]>) -> Vec<char> {
    let mut rewritten = Vec::with_capacity(text.len());
    while let [first, rest @ ..] = text {
        if let Some(spaced) = rest.first().and_then(|&second| rule(*first, second)) {
            rewritten.extend(spaced);
            text = &rest[1..];
        } else {
            rewritten.push(*first);
            text = rest;
        }
    }
    rewritten
}

/// The outcome of a paired bootstrap test (Koehn 2004).
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    /// The system's BLEU less the baseline's.
    pub gain: f64,
    /// The middle 95% of the resampled gains.
    pub interval: (f64, f64),
    /// The share of resamples in which the system is no better than the baseline.
    pub p_value: f64,
}

/// Compares two systems, given sentence by sentence, on 1,000 resamples.
pub fn paired_bootstrap(system: &[Counts], baseline: &[Counts], seed: u64) -> Comparison {
    const RESAMPLES: usize = 1000;
    let gain_on = |sample: &[usize]| {
        let bleu = |counts: &[Counts]| sample.iter().map(|&line| counts[line]).sum::<Counts>().bleu();
        bleu(system) - bleu(baseline)
    };
    let lines: Vec<usize> = (0..system.len().min(baseline.len())).collect();
    let mut random = fastrand::Rng::with_seed(seed);
    let mut gains: Vec<f64> = (0..RESAMPLES)
        .map(|_| gain_on(&Vec::from_iter(lines.iter().map(|_| random.usize(..lines.len())))))
        .collect();
    gains.sort_by(f64::total_cmp);
    Comparison {
        gain: gain_on(&lines),
        interval: (gains[RESAMPLES / 40], gains[RESAMPLES - 1 - RESAMPLES / 40]),
        p_value: gains.partition_point(|&gain| gain <= 0.0) as f64 / RESAMPLES as f64,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // The expected values are sacreBLEU's.
    #[test]
    fn tokens_are_those_of_mteval() {
        let line = "Es kostet 1,50 $ (ca. 3-4 Std.)...5 &amp; O'Neill's \"E-Mail\", z.B. „so“.";
        let expected =
            "Es kostet 1,50 $ ( ca . 3 - 4 Std . ) . . . 5 & O'Neill's \" E-Mail \" , z . B . „so“ .";
        assert_eq!(tokenize(line).join(" "), expected);
    }

    #[test]
    fn brevity_and_smoothing_equal_sacrebleu() {
        let mut short = Counts::of(
            "Die Pumpe stoppt, wenn das Ventil öffnet.",
            "Die Pumpe stoppt, wenn sich das Ventil öffnet.",
        );
        short += Counts::of("Er kam spät.", "Er ist zu spät gekommen.");
        assert!((short.bleu() - 48.551_392).abs() < 1e-5);
        let smoothed = Counts::of("das Ventil ist heute offen", "das Ventil war gestern offen");
        assert!((smoothed.bleu() - 23.643_540).abs() < 1e-5);
    }

    #[test]
    fn the_bootstrap_tells_a_gain_from_none() {
        let good = [Counts::of("a b c d e", "a b c d e"); 20];
        let bad = [Counts::of("a b c x e", "a b c d e"); 20];
        assert_eq!(paired_bootstrap(&good, &bad, 1).p_value, 0.0);
        assert_eq!(paired_bootstrap(&good, &good, 1).p_value, 1.0);
    }
}
