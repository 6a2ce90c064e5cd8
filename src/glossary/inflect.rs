//! The forms that a target may take. Spelling rules propose them without knowing gender or word class,
//! so some are no words; the model's scores choose among them.

use rustc_hash::FxHashSet;

use super::units::is_acronym;
use crate::text::language;

/// An ending, and what may stand in its place (`-` is nothing). The first rule that fits a word applies.
type Rules = &'static [(&'static str, &'static str)];

const GERMAN: Rules = &[
    ("ung", "ungen"),
    ("heit", "heiten"),
    ("keit", "keiten"),
    ("schaft", "schaften"),
    ("tion", "tionen"),
    ("tät", "täten"),
    ("nis", "nisse nissen nisses"),
    ("erin", "erinnen"),
    ("tin", "tinnen tins"),
    ("ium", "ien iums"),
    ("aum", "aums aumes"),
    ("um", "en ums a"),
    ("us", "en usse ussen uses use usen"),
    ("e", "en es er em"),
    ("el", "eln els"),
    ("er", "ern ers ere eren"),
    ("en", "ens ene enen"),
    ("a", "as en"),
    ("o", "os en"),
    ("i", "is"),
    ("y", "ys"),
    ("s", "se sen ses ser"),
    ("", "e en s es er ern n"),
];
const ENGLISH: Rules = &[
    ("sis", "ses"),
    ("s", "ses"),
    ("x", "xes"),
    ("z", "zes"),
    ("ch", "ches chs"),
    ("sh", "shes"),
    ("ay", "ays"),
    ("ey", "eys"),
    ("oy", "oys"),
    ("y", "ies ys"),
    ("fe", "ves fes"),
    ("f", "ves fs"),
    ("o", "os oes"),
    ("", "s"),
];
const FRENCH: Rules = &[
    ("al", "aux als ale ales"),
    ("ail", "aux ails"),
    ("au", "aux"),
    ("eux", "euse euses"),
    ("eu", "eux eus"),
    ("ou", "ous oux"),
    ("el", "els elle elles"),
    ("if", "ifs ive ives"),
    ("ien", "iens ienne iennes"),
    ("er", "ers ère ères"),
    ("e", "es"),
    ("s", "se ses"),
    ("x", "x"),
    ("z", "z"),
    ("", "s e es"),
];
const SPANISH: Rules =
    &[("ón", "ones"), ("z", "ces"), ("o", "os a as"), ("a", "as"), ("e", "es"), ("", "es s a as")];
const PORTUGUESE: Rules = &[
    ("ão", "ões ães ãos"),
    ("m", "ns"),
    ("el", "eis éis"),
    ("l", "is"),
    ("o", "os a as"),
    ("r", "res"),
    ("z", "zes"),
    ("", "s"),
];
const ITALIAN: Rules = &[
    ("co", "chi ci ca che"),
    ("go", "ghi gi"),
    ("ca", "che"),
    ("ga", "ghe"),
    ("io", "i ia ie"),
    ("o", "i a e"),
    ("a", "e i"),
    ("e", "i"),
];
const ROMANIAN: Rules = &[
    ("ie", "ia ii iei iile iilor"),
    ("ă", "a e ei ele elor i ii ile ilor"),
    ("re", "rea ri rii rile rilor"),
    ("e", "ea ele i ii ile ilor"),
    ("u", "ul ului e ele i ii uri urile"),
    ("or", "orul orului oare oarele ori orii orilor"),
    ("t", "tul tului te tele telor ți ții ților turi tă"),
    ("", "ul ului e ele elor i ii ilor uri urile ă"),
];
const DUTCH: Rules = &[("heid", "heden"), ("e", "es en"), ("", "en s e 's")];
const RUSSIAN: Rules = &[
    ("ия", "ии ию ией ий иям иями иях"),
    ("ие", "ия ию ием ии ий иям иями иях"),
    ("ый", "ого ому ым ом ые ых ыми ая ое"),
    ("ая", "ой ую ые ых ым ыми"),
    ("а", "ы и е у ой - ам ами ах"),
    ("я", "и е ю ей ям ями ях"),
    ("о", "а у ом е - ам ами ах"),
    ("ь", "я и ю ем ью е ей ям ями ях"),
    ("", "а у ом е ы и ов ам ами ах"),
];

/// Prepositions: the noun before one is the head of its phrase, as in `Ventil zur Druckentlastung`.
const LINKING_WORDS: &str = "of for zur zum für der des von vom mit im in de du à au aux en pour sur par \
    del para con por di da per do dos das van voor pentru cu din la для";

/// `target`, and then its plausible inflected forms in `language`, without repeats.
///
/// In a phrase it is the head noun that changes, together with the adjectives that agree with it. A
/// language without rules here gets `target` alone.
pub fn forms(target: &str, language: &str) -> Vec<String> {
    let words: Vec<&str> = target.split(' ').collect();
    let is_link = |word: &&str| {
        LINKING_WORDS.split_whitespace().any(|link| link == *word)
            || word.starts_with("d'")
            || word.starts_with("d’")
    };
    let phrase_length = 1 + words[1..].iter().take_while(|word| !is_link(word)).count();
    let (phrase, rest) = words.split_at(phrase_length);
    let inflected = match language::known(language).unwrap_or_default() {
        "de" => german(phrase),
        "en" => head_last(phrase, ENGLISH),
        "nl" => head_last(phrase, DUTCH),
        "ru" => head_last(phrase, RUSSIAN),
        "fr" => head_first(phrase, FRENCH),
        "es" => head_first(phrase, SPANISH),
        "pt" => head_first(phrase, PORTUGUESE),
        "it" => head_first(phrase, ITALIAN),
        "ro" => head_first(phrase, ROMANIAN),
        _ => Vec::new(),
    };
    let whole = inflected.into_iter().map(|phrase| rest.iter().fold(phrase, |form, word| form + " " + word));
    let mut seen = FxHashSet::default();
    std::iter::once(target.to_owned()).chain(whole).filter(|form| seen.insert(form.clone())).collect()
}

fn word_forms(word: &str, rules: Rules) -> Vec<String> {
    if is_acronym(word) && word.ends_with(char::is_uppercase) {
        return vec![format!("{word}s")];
    }
    let rule =
        rules.iter().find_map(|(ending, replacements)| Some((word.strip_suffix(ending)?, replacements)));
    match rule {
        Some((stem, replacements)) if word.ends_with(char::is_lowercase) && !stem.is_empty() => {
            replacements.split(' ').map(|ending| format!("{stem}{}", ending.trim_matches('-'))).collect()
        }
        _ => Vec::new(),
    }
}

fn joined(before: &[impl AsRef<str>], last: &str) -> String {
    before.iter().map(AsRef::as_ref).chain([last]).collect::<Vec<_>>().join(" ")
}

fn head_last(phrase: &[&str], rules: Rules) -> Vec<String> {
    let Some((head, before)) = phrase.split_last() else { return Vec::new() };
    word_forms(head, rules).iter().map(|form| joined(before, form)).collect()
}

fn head_first(phrase: &[&str], rules: Rules) -> Vec<String> {
    let Some((head, adjectives)) = phrase.split_first() else { return Vec::new() };
    // Each adjective stays as it is, or takes its n-th form. The first is the plural.
    let agreeing = |choice: Option<usize>| -> Vec<String> {
        let form = |word: &&str| choice.and_then(|n| word_forms(word, rules).into_iter().nth(n));
        adjectives.iter().map(|word| form(word).unwrap_or_else(|| (*word).to_owned())).collect()
    };
    let mut forms = Vec::new();
    for (number, head) in word_forms(head, rules).into_iter().chain([(*head).to_owned()]).enumerate() {
        for choice in [Some(0), None, Some(number)] {
            forms.push(agreeing(choice).iter().fold(head.clone(), |form, word| form + " " + word));
        }
    }
    forms
}

fn german(phrase: &[&str]) -> Vec<String> {
    let Some((&head, before)) = phrase.split_last() else { return Vec::new() };
    let mut heads = word_forms(head, GERMAN);
    if head.starts_with(char::is_lowercase) && !head.ends_with('e') {
        heads = if head.ends_with(char::is_lowercase) {
            word_forms(head, &[("", "e en er es em")])
        } else {
            heads
        };
    } else if let Some(stem) = with_umlaut(head) {
        let endings: &[&str] =
            if head.ends_with("el") || head.ends_with("er") { &["", "n"] } else { &["e", "en", "er", "ern"] };
        heads.extend(endings.iter().map(|ending| format!("{stem}{ending}")));
    }
    let declined = |ending: &str| -> Vec<String> {
        let decline = |word: &&str| {
            let stem = ["e", "er", "es"].iter().find_map(|old| word.strip_suffix(old));
            stem.filter(|_| word.starts_with(char::is_lowercase))
                .map_or((*word).to_owned(), |stem| format!("{stem}{ending}"))
        };
        before.iter().map(decline).collect()
    };
    let mut forms: Vec<String> =
        ["e", "en", "er", "es", "em"].map(|ending| joined(&declined(ending), head)).into();
    for ending in ["e", "en"] {
        forms.extend(heads.iter().map(|head| joined(&declined(ending), head)));
    }
    forms
}

/// The noun with an umlaut on its last full vowel, where a plural can have one: `Vertrag`, `Haus`.
fn with_umlaut(noun: &str) -> Option<String> {
    let stem = ["el", "er"].iter().find_map(|ending| noun.strip_suffix(ending)).unwrap_or(noun);
    let is_vowel = |c: char| "aeiouäöüyAEIOUÄÖÜ".contains(c);
    let through_vowel = stem.trim_end_matches(|c: char| c.is_lowercase() && !is_vowel(c));
    let start = through_vowel.trim_end_matches(is_vowel).len();
    let umlaut = match &through_vowel[start..] {
        _ if through_vowel == stem
            || ["ung", "schaft", "ium"].iter().any(|ending| noun.ends_with(ending)) =>
        {
            return None;
        }
        "a" => "ä",
        "o" => "ö",
        "u" => "ü",
        "au" => "äu",
        "A" => "Ä",
        _ => return None,
    };
    Some(format!("{}{umlaut}{}", &noun[..start], &noun[through_vowel.len()..]))
}
