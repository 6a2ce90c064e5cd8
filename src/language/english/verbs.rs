//! The tenses of English verbs.

use super::endings::ENDINGS;
use crate::language::WordList;
use crate::language::endings::word_forms;

/// The infinitive, the past and the participle.
const IRREGULAR: &str = "begin began begun, bind bound bound, break broke broken, bring brought brought, \
    build built built, buy bought bought, choose chose chosen, cut cut cut, draw drew drawn, drive drove driven, \
    feed fed fed, find found found, freeze froze frozen, get got got, give gave given, grow grew grown, \
    hide hid hidden, hold held held, keep kept kept, lead led led, leave left left, lose lost lost, make made made, \
    meet met met, pay paid paid, put put put, read read read, reset reset reset, run ran run, say said said, \
    see saw seen, sell sold sold, send sent sent, set set set, show showed shown, shut shut shut, spend spent spent, \
    split split split, take took taken, tell told told, throw threw thrown, win won won, write wrote written";

/// The infinitive, the third person, the past and the participle, the form in `-ing`, and the last two again with
/// the final consonant doubled, since spelling does not show the stress. In a phrase the first word changes.
pub fn forms(phrase: &str) -> Vec<String> {
    let phrase = phrase.strip_prefix("to ").unwrap_or(phrase);
    let (verb, rest) = phrase.split_at(phrase.find(' ').unwrap_or(phrase.len()));
    let is_vowel = |c: char| "aeiou".contains(c);
    let stem = verb.strip_suffix('e').filter(|stem| !stem.ends_with('e')).unwrap_or(verb);
    let regular = match verb.strip_suffix('y').filter(|stem| !stem.ends_with(is_vowel)) {
        Some(stem) => format!("{stem}ied"),
        None => format!("{}ed", verb.strip_suffix('e').unwrap_or(verb)),
    };
    let listed = IRREGULAR
        .split(", ")
        .map(|row| Vec::from_iter(row.split(' ')))
        .find(|row| row[0].eq_ignore_ascii_case(verb));
    let [past, participle] = listed.map_or([regular.as_str(); 2], |row| [row[1], row[2]]).map(str::to_owned);
    let third_person = match verb.ends_with('f') || verb.ends_with("fe") {
        true => format!("{verb}s"),
        false => word_forms(verb, ENDINGS).into_iter().next().unwrap_or_else(|| verb.to_owned()),
    };
    let mut forms = vec![verb.to_owned(), third_person, past, participle, format!("{stem}ing")];
    let doubled = verb
        .chars()
        .last()
        .filter(|&last| "bdglmnprt".contains(last) && verb[..verb.len() - 1].ends_with(is_vowel));
    forms.extend(
        doubled.into_iter().flat_map(|last| ["ed", "ing"].map(|ending| format!("{verb}{last}{ending}"))),
    );
    forms.into_iter().map(|form| form + rest).collect()
}

pub fn may_be_past(word: &str) -> bool {
    word.ends_with("ed") || IRREGULAR.split(", ").any(|row| row.split(' ').nth(1) == Some(word))
}

pub fn in_tense_of(verb: &str, other: &str, found: &str) -> String {
    const TENSES: usize = 5;
    let found = found.to_lowercase();
    // A verb without a part of speech is found only as it is stated, which may be any tense.
    let by_ending = || {
        [("ing", 4), ("ed", 3)]
            .iter()
            .find(|(ending, _)| {
                found.len() > ending.len() + 2 && found.ends_with(ending) && !found.ends_with("eed")
            })
            .map(|(_, tense)| *tense)
    };
    let place = forms(&other.to_lowercase()).iter().position(|form| *form == found);
    let tense = place.filter(|place| (1..TENSES).contains(place)).or_else(by_ending);
    forms(verb).swap_remove(tense.unwrap_or(0))
}

/// The first five forms as a target has them. A final consonant is doubled in the verbs that stress their last syllable.
pub fn spelled_forms(phrase: &str) -> Vec<String> {
    const STRESSED_ENDS: WordList =
        WordList("mit cur pel trol quip refer prefer defer infer transfer format bug wrap zip map pin");
    let mut all = forms(phrase);
    let verb = all[0].split(' ').next().unwrap_or_default();
    let has_one_vowel = verb.chars().filter(|&c| "aeiou".contains(c)).count() == 1;
    let doubles = has_one_vowel || STRESSED_ENDS.words().any(|end| verb.ends_with(end));
    if let ([_, _, past, participle, gerund, doubled_past, doubled_gerund], true) = (&mut all[..], doubles) {
        gerund.clone_from(doubled_gerund);
        for regular in [past, participle]
            .into_iter()
            .filter(|form| form.split(' ').next().is_some_and(|own| own.ends_with("ed") && own.len() > 3))
        {
            regular.clone_from(doubled_past);
        }
    }
    all.truncate(5);
    all
}
