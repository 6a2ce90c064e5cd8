//! Whether a body of translations clearly has one form of address.

use std::ops::Add;

use super::form::Form;

/// A form is clear if so many texts have it, and so many times as many as have the other.
const FEWEST_TEXTS: usize = 3;
const LEAST_RATIO: usize = 3;

/// How many texts have each form.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    formal: usize,
    informal: usize,
}

impl Tally {
    /// Counts a text by the forms of its words. One that has both counts for both.
    pub fn count(&mut self, forms: &[Form]) {
        self.formal += usize::from(forms.contains(&Form::Formal));
        self.informal += usize::from(forms.contains(&Form::Informal));
    }

    pub fn total(self) -> usize {
        self.formal + self.informal
    }

    pub fn clear_form(self) -> Option<Form> {
        let prevails = |own: usize, other: usize| own >= FEWEST_TEXTS && own >= LEAST_RATIO * other;
        match (prevails(self.formal, self.informal), prevails(self.informal, self.formal)) {
            (true, _) => Some(Form::Formal),
            (_, true) => Some(Form::Informal),
            _ => None,
        }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { formal: self.formal + other.formal, informal: self.informal + other.informal }
    }
}
