//! The articles and other determiners of a target language, which show the gender and the case of their noun.

use super::dictionary::folded;
use super::features::Features;
use super::features::values::Plural;
use super::morphology::{Morphology, Paradigm};

/// Whether a noun in this `form` cannot follow the determiner or the adjective `before` it. A form that both
/// numbers have is read in the one that is meant.
pub fn contradicts(
    morphology: &dyn Morphology,
    paradigm: &Paradigm,
    form: &str,
    is_plural: bool,
    before: &str,
) -> bool {
    let form = folded(form);
    let mut cells = Vec::from_iter(
        paradigm.cells.iter().filter(|cell| !cell.begins_compound() && folded(&cell.text.value) == form),
    );
    if cells.iter().any(|cell| cell.is_plural() == is_plural) {
        cells.retain(|cell| cell.is_plural() == is_plural);
    }
    !cells.is_empty() && !cells.iter().any(|cell| allows(morphology, paradigm, cell.features, before))
}

/// Whether a noun with these `features` can follow the determiner or the adjective `before` it, if there is one.
pub fn allows(morphology: &dyn Morphology, paradigm: &Paradigm, features: Features, before: &str) -> bool {
    let gender = paradigm.gender.as_ref().filter(|gender| !gender.is_guessed);
    let word = morphology.place_of_determiner(before).map(|span| folded(&before[span]));
    let governed =
        word.and_then(|word| morphology.governed(&word).or(morphology.governed_by_adjective(&word)));
    let (Some(gender), Some(governed)) = (gender, governed) else { return true };
    governed.iter().any(|(genders, own)| features.includes(*own) && genders.contains(&gender.value))
}

/// Whether the determiner in which a text ends is a plural, if it has only one number.
pub fn shown_number(morphology: &dyn Morphology, before: &str) -> Option<bool> {
    let governed = morphology.governed(&folded(&before[morphology.place_of_determiner(before)?]))?;
    let mut numbers =
        governed.iter().filter(|(genders, _)| !genders.is_empty()).map(|(_, own)| own.has(Plural));
    numbers.next().filter(|&first| numbers.all(|other| other == first))
}
