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
    /// Terms that both the translation and the reference have, and those of them that share a neighbour there.
    comparable: usize,
    well_placed: usize,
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
        let [found, wanted] = [hypothesis, reference].map(|text| neighbours(text, targets));
        self.comparable += usize::from(!found.is_empty() && !wanted.is_empty());
        self.well_placed += usize::from(found.iter().any(|neighbour| wanted.contains(neighbour)));
    }

    /// The percentage of terms that are present.
    pub fn term_rate(&self) -> f64 {
        percent(self.present, self.terms)
    }

    /// The percentage of terms that have a neighbour of the reference's on the same side. It needs no alignment, so
    /// it can judge ours. Other wording counts against it too, so compare methods and not levels.
    pub fn placement_rate(&self) -> f64 {
        percent(self.well_placed, self.comparable)
    }

    /// The paper's copying success rate: the same, with each term weighted by its words.
    pub fn copying_success_rate(&self) -> f64 {
        percent(self.words_present, self.words)
    }
}

/// The two words of some length on either side of each target in a text, with their side. An end of the text
/// counts as a word.
fn neighbours(text: &str, targets: &[String]) -> Vec<(bool, String)> {
    fn window<'a>(
        is_after: bool,
        words: impl Iterator<Item = &'a str>,
    ) -> impl Iterator<Item = (bool, String)> {
        // Articles and prepositions stand beside every noun, and endings differ with the case.
        let stems = words
            .filter(|word| word.chars().count() > 3)
            .map(|word| word.to_lowercase().chars().take(5).collect());
        stems.chain([String::new()]).take(2).map(move |stem| (is_after, stem))
    }
    let is_gap = |c: char| !c.is_alphanumeric();
    let spans = targets.iter().flat_map(|target| find_whole(text, target));
    spans
        .flat_map(|span| {
            window(false, text[..span.start].rsplit(is_gap))
                .chain(window(true, text[span.end..].split(is_gap)))
        })
        .collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn terms_that_have_traded_places_are_misplaced() {
        let rate = |hypothesis| {
            let texts = ["The buyer pays the supplier.", "Der Käufer bezahlt den Lieferer.", hypothesis];
            let mut counts = super::Counts::default();
            counts.add(texts, "buyer", &["Käufer".to_owned()]);
            counts.add(texts, "supplier", &["Lieferer".to_owned()]);
            counts.placement_rate()
        };
        assert_eq!(rate("Ein Käufer entlohnt den Lieferer."), 100.0);
        assert_eq!(rate("Der Lieferer bezahlt den Käufer."), 0.0);
    }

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
