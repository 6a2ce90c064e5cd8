//! The verb of `du`, from that of `Sie`.

use crate::language::WordList;
use crate::language::address::paired;
use crate::language::german::verbs::third_person;

/// A model that follows an example with `du` may also write the third person.
const IRREGULAR: &str = "sind bist, seien seist, haben hast, werden wirst, können kannst, müssen musst, \
    dürfen darfst, sollen sollst, wollen willst, mögen magst, wissen weißt, tun tust, wären wärst, ist bist, \
    hat hast, wird wirst, kann kannst, muss musst, darf darfst, soll sollst, will willst, möchte möchtest, \
    sollte solltest, könnte könntest, würde würdest, solltet solltest";
const IRREGULAR_COMMANDS: &str = "seien sei, sind sei, werden werde, wissen wisse, tun tu, lassen lass";
/// These end like a verb in the plural.
const NO_VERBS: WordList = WordList(
    "allen anderen beiden denen deren dessen diesen eben einen einigen entgegen gegen gestern hingegen ihnen ihren \
     indessen innen intern extern inwiefern inzwischen jeden keinen meinen mitten morgen neben daneben dagegen oben \
     offen seinen deinen selten sofern sondern insofern stattdessen unseren unten vielen wegen deswegen welchen \
     währenddessen zufrieden zusammen zwischen ansonsten einverstanden vorhanden gern außen besten meisten \
     gleichermaßen folgendermaßen",
);
/// These end like a verb of `du`.
const NO_SINGULARS: WordList =
    WordList("bewusst erst fast fest ist meist möglichst selbst sonst zuerst zumindest zunächst angepasst");

pub fn is_plural(word: &str) -> bool {
    let has_ending = ["en", "eln", "ern"].iter().any(|ending| word.ends_with(ending));
    (has_ending && word.chars().count() > 4 || word == "sind" || word == "tun")
        && word.chars().all(char::is_alphabetic)
        && !NO_VERBS.contains(word)
}

/// Whether it is the verb of `du` already.
pub fn is_singular(word: &str) -> bool {
    (word.ends_with("st") || word.ends_with("ßt") || word.ends_with("tzt") && !word.ends_with("etzt"))
        && !NO_SINGULARS.contains(word)
}

pub fn is_third_person(word: &str) -> bool {
    !is_plural(word) && paired(IRREGULAR, word).is_some()
}

pub fn singular(plural: &str) -> String {
    if let Some(listed) = paired(IRREGULAR, plural) {
        return listed.to_owned();
    }
    let Some(third) = third_person(plural).filter(|_| is_plural(plural)) else { return plural.to_owned() };
    match third.strip_suffix('t') {
        Some(stem) if stem.ends_with(['s', 'ß', 'z', 'x']) => third,
        // The `t` of `hält` and `tritt` is the stem's own.
        Some(stem) if plural.ends_with("ten") && !stem.ends_with('e') => format!("{third}st"),
        stem => format!("{}st", stem.unwrap_or(&third)),
    }
}

pub fn imperative(plural: &str) -> String {
    if let Some(listed) = paired(IRREGULAR_COMMANDS, plural) {
        return listed.to_owned();
    }
    let Some(third) = third_person(plural).filter(|_| is_plural(plural)) else { return plural.to_owned() };
    // Only the change from `e` to `i` reaches the imperative.
    if third.matches('i').count() > plural.matches('i').count() {
        let stem = third.strip_suffix('t').filter(|_| !plural.ends_with("ten"));
        return stem.unwrap_or(&third).to_owned();
    }
    match plural.strip_suffix("eln") {
        Some(stem) => format!("{stem}le"),
        None => format!("{}e", plural.strip_suffix("en").or(plural.strip_suffix('n')).unwrap_or(plural)),
    }
}
