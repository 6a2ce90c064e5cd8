//! German.

mod address;
mod adjectives;
mod articles;
mod compounds;
mod concord;
mod declension;
mod exchange;
mod facts;
mod morphology;
mod nouns;
mod verbs;

use super::address::Address;
use super::endings::{Endings, joined, word_forms};
use super::facts::FactWords;
use super::morphology::Morphology;
use super::rules::{Abbreviations, CaseEnding, Language, TableLabels};
use super::stems::{Algorithm, Snowball};
use super::word_list::WordList;

const ENDINGS: Endings = &[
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

pub struct German;

impl Language for German {
    fn address(&self) -> Option<&'static dyn Address> {
        Some(&address::GermanAddress)
    }

    fn fact_words(&self) -> Option<&'static FactWords> {
        Some(&facts::WORDS)
    }

    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new(
            "abb abs allg bzgl bspw bzw dipl dt ehem einschl engl evtl exkl fa fr geb gem ggf hr hrsg ing inkl \
             insb jew kath lt med mio mrd sog stellv tsd vgl zzgl zz",
            "nr art bd kap tab tel str max min mind ziff jan feb apr aug sep sept okt nov dez",
        )
    }

    fn has_dotted_ordinals(&self) -> bool {
        true
    }

    fn sentence_openers(&self) -> WordList {
        WordList("Der Die Das Ein Eine Er Es Sie Wir Ich In Dann Aber")
    }

    fn clause_openers(&self) -> WordList {
        WordList("aber als da damit dass denn obwohl oder sondern und weil wenn während")
    }

    fn capitalised_pronouns(&self) -> WordList {
        WordList("Sie Ihnen Ihr Ihre Ihrem Ihren Ihrer Ihres")
    }

    fn accented_capitals(&self) -> Option<&'static str> {
        Some("ÄÖÜ")
    }

    fn and(&self) -> &'static str {
        "und"
    }

    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::with_endings(Algorithm::German, "e en em er ern es ens n s se sen ses nen"))
    }

    fn morphology(&self) -> Option<&'static dyn Morphology> {
        Some(&Self)
    }

    fn function_words(&self) -> WordList {
        WordList(
            "aber alle als auf aus bei beim bis das dass dem den der des die diese dieser dieses durch ein eine \
             einem einen einer eines für gegen haben hat ist kann kein keine mit muss nach nicht oder ohne sein \
             sich sie sind soll über und unter vom von vor war wenn werden wie wird wurde zum zur zwischen",
        )
    }

    fn is_preposition(&self, word: &str) -> bool {
        WordList("zur zum für der des von vom mit im in per").contains(word)
    }

    fn inflect(&self, words: &[&str]) -> Vec<String> {
        let Some((&head, adjectives)) = words.split_last() else { return Vec::new() };
        let with = |ending: &str, head: &str| {
            joined(&Vec::from_iter(adjectives.iter().map(|word| declined(word, ending))), head)
        };
        let mut forms = Vec::from(["e", "en", "er", "es", "em"].map(|ending| with(ending, head)));
        let heads = head_forms(head);
        for ending in ["e", "en"] {
            forms.extend(heads.iter().map(|head| with(ending, head)));
        }
        forms
    }

    fn closes_compounds(&self) -> bool {
        true
    }

    /// A noun has a capital. An unknown letter is mostly one of the capitals that a model lacks.
    fn looks_like_noun(&self, word: &str) -> bool {
        word.starts_with(|c: char| c.is_uppercase() || c == char::REPLACEMENT_CHARACTER)
    }

    fn looks_like_verb(&self, word: &str) -> bool {
        verbs::is_infinitive(word) && !verbs::may_be_adjective(word)
    }

    fn case_endings(&self) -> &'static [CaseEnding] {
        &[
            CaseEnding { text: "s", may_be_plural: false },
            CaseEnding { text: "es", may_be_plural: false },
            CaseEnding { text: "n", may_be_plural: true },
            CaseEnding { text: "en", may_be_plural: true },
        ]
    }

    fn table_labels(&self) -> TableLabels {
        TableLabels {
            source: WordList("quelle quelltext ausgangstext begriff"),
            target: WordList("ziel zieltext übersetzung"),
            source_language: WordList("ausgangssprache quellsprache"),
            target_language: WordList("zielsprache"),
            yes: WordList("ja wahr"),
            no: WordList("nein falsch"),
            gender: WordList("genus geschlecht artikel"),
            part_of_speech: WordList("wortart wortklasse"),
            plural: WordList("mehrzahl"),
            masculine: WordList("der mask maskulin maskulinum männlich"),
            feminine: WordList("die w feminin femininum weiblich"),
            neuter: WordList("das neutr neutrum sächlich"),
            noun: WordList("substantiv subst nomen hauptwort"),
            verb: WordList("verbum zeitwort"),
            adjective: WordList("adjektiv"),
            proper_noun: WordList("eigenname"),
            other_class: WordList("sonstiges"),
        }
    }
}

/// The forms of a phrase's last word, which is a noun or else an adjective.
fn head_forms(head: &str) -> Vec<String> {
    let is_adjective = head.starts_with(char::is_lowercase) && !head.ends_with('e');
    if is_adjective {
        return word_forms(
            head,
            if head.ends_with(char::is_lowercase) { &[("", "e en er es em")] } else { ENDINGS },
        );
    }
    let mut forms = word_forms(head, ENDINGS);
    if let Some(stem) = with_umlaut(head) {
        let endings: &[&str] =
            if head.ends_with("el") || head.ends_with("er") { &["", "n"] } else { &["e", "en", "er", "ern"] };
        forms.extend(endings.iter().map(|ending| format!("{stem}{ending}")));
    }
    forms
}

/// The word with another ending, if it is a declined adjective.
fn declined(word: &str, ending: &str) -> String {
    let stem = ["e", "er", "es"].iter().find_map(|old| word.strip_suffix(old));
    stem.filter(|_| word.starts_with(char::is_lowercase))
        .map_or(word.to_owned(), |stem| format!("{stem}{ending}"))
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
