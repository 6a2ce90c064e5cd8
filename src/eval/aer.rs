//! Alignment error rate (Och and Ney 2003).

use crate::align::links::Links;

/// Link counts over a corpus.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    found: usize,
    sure: usize,
    found_sure: usize,
    found_possible: usize,
}

impl Counts {
    /// Adds a sentence. A sure link is also possible, whether or not `possible` repeats it.
    pub fn add(&mut self, found: &Links, sure: &Links, possible: &Links) {
        self.found += found.len();
        self.sure += sure.len();
        self.found_sure += found.intersection(sure).count();
        self.found_possible += found.intersection(&(sure | possible)).count();
    }

    pub fn precision(&self) -> f64 {
        percent(self.found_possible, self.found)
    }

    pub fn recall(&self) -> f64 {
        percent(self.found_sure, self.sure)
    }

    pub fn error_rate(&self) -> f64 {
        100.0 - percent(self.found_sure + self.found_possible, self.found + self.sure)
    }
}

/// All of nothing is 100%.
pub(super) fn percent(part: usize, whole: usize) -> f64 {
    if whole == 0 { 100.0 } else { 100.0 * part as f64 / whole as f64 }
}

#[cfg(test)]
mod tests {
    use crate::align::links::parse;

    #[test]
    fn possible_links_help_precision_but_are_not_owed() {
        let (sure, possible) = parse("0-0 1-1 2?2 3?3").unwrap();
        let mut counts = super::Counts::default();
        counts.add(&parse("0-0 2-2 4-4").unwrap().0, &sure, &possible);
        assert_eq!((counts.error_rate(), counts.recall()), (40.0, 50.0));
    }
}
