//! How many terms a translation has, and how many it has too often.

use super::aer::percent;
use crate::text::words::find_whole;

/// Term counts over a corpus. A target counts where it stands as whole words, in the same case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub terms: usize,
    /// Terms whose source is not in the source sentence. No other figure counts them.
    pub not_in_source: usize,
    /// Terms whose target stands more often than their source in the source, and than in the reference.
    pub surplus_repeats: usize,
    present: usize,
    words: usize,
    words_present: usize,
}

impl Counts {
    /// Adds one term, which any of `targets` satisfies.
    pub fn add(&mut self, [source, reference, hypothesis]: [&str; 3], term: &str, targets: &[String]) {
        let owed = find_whole(&source.to_lowercase(), &term.to_lowercase()).count();
        if owed == 0 {
            self.not_in_source += 1;
            return;
        }
        let count = |text| targets.iter().map(|target| find_whole(text, target).count()).max().unwrap_or(0);
        let (written, words) =
            (count(hypothesis), targets.first().map_or(0, |target| target.split_whitespace().count()));
        self.terms += 1;
        self.words += words;
        self.present += usize::from(written > 0);
        self.words_present += if written > 0 { words } else { 0 };
        self.surplus_repeats += usize::from(written > owed.max(count(reference)));
    }

    /// The percentage of terms that are present.
    pub fn term_rate(&self) -> f64 {
        percent(self.present, self.terms)
    }

    /// The paper's copying success rate: the same, with each term weighted by its words.
    pub fn copying_success_rate(&self) -> f64 {
        percent(self.words_present, self.words)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn parts_of_words_do_not_count_and_repeats_do() {
        let texts = [
            "The red valve of the pump",
            "Das rote Ventil der Pumpe",
            "Das rote Ventil, das rote Ventil der Pumpen",
        ];
        let mut counts = super::Counts::default();
        for (term, target) in [("red valve", "rote Ventil"), ("pump", "Pumpe"), ("tank", "Tank")] {
            counts.add(texts, term, &[target.to_owned()]);
        }
        assert_eq!((counts.terms, counts.not_in_source, counts.surplus_repeats), (2, 1, 1));
        assert_eq!((counts.term_rate(), counts.copying_success_rate().round()), (50.0, 67.0));
    }
}
