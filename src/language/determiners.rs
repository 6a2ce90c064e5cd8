//! The articles and other determiners of a target language, which show the gender and the case of their noun.

use super::letters::unified;
use super::morphology::{Morphology, Paradigm};

/// Whether a noun in this `form` cannot follow the determiner that the text `before` it has.
pub fn contradicts(morphology: &dyn Morphology, paradigm: &Paradigm, form: &str, before: &str) -> bool {
    let folded = |text: &str| String::from_iter(text.chars().map(unified)).to_lowercase();
    let gender = paradigm.gender.as_ref().filter(|gender| !gender.is_guessed);
    let governed =
        morphology.place_of_determiner(before).and_then(|span| morphology.governed(&folded(&before[span])));
    let (Some(gender), Some(governed)) = (gender, governed) else { return false };
    let mut cells = paradigm.cells.iter().filter(|cell| folded(&cell.text.value) == folded(form)).peekable();
    cells.peek().is_some()
        && !cells.any(|cell| {
            governed.iter().any(|(genders, name)| *name == cell.name && genders.contains(&gender.value))
        })
}
