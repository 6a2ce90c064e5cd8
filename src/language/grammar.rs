//! What a user says of a term's target: its part of speech, its gender and its forms.

use crate::named::named_enum;

named_enum! {
    /// The word class of a term.
    PartOfSpeech, "part of speech" {
        /// It does not match the verb that is spelled like it.
        Noun = "noun",
        /// It matches the tenses of its source, and is conjugated.
        Verb = "verb",
        /// It agrees with its noun.
        Adjective = "adjective",
        /// A name. It is treated as a noun only if it has an article.
        ProperNoun = "proper_noun",
        /// Any other word or phrase. It is written as given.
        Other = "other",
    }
}

named_enum! {
    /// The grammatical gender of a target.
    Gender, "gender" {
        /// As `der Schalter` and `le moteur`.
        Masculine = "masculine",
        /// As `die Pumpe` and `la pompe`.
        Feminine = "feminine",
        /// As `das Ventil` and `sistemul`.
        Neuter = "neuter",
    }
}

/// The form that every language with a morphology knows.
pub const PLURAL: &str = "plural";

/// The grammar of one target. What it leaves open comes from a lexicon, or is guessed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grammar {
    pub part_of_speech: Option<PartOfSpeech>,
    pub gender: Option<Gender>,
    /// The target itself is a plural.
    pub is_plural: bool,
    pub is_invariable: bool,
    /// Names of forms, each with its text.
    pub forms: Vec<(String, String)>,
}

impl Grammar {
    pub const NONE: &Self = &Self {
        part_of_speech: None,
        gender: None,
        is_plural: false,
        is_invariable: false,
        forms: Vec::new(),
    };

    pub fn form(&self, name: &str) -> Option<&str> {
        self.forms.iter().rfind(|(own, _)| own == name).map(|(_, text)| text.as_str())
    }

    /// Whether it says something that only inflection can use.
    pub fn asks_for_inflection(&self) -> bool {
        !self.is_invariable && self != Self::NONE
    }
}

/// Whether a text can be this form of a target, and is no ending or remark. A verb's may have its particle apart.
pub fn is_whole_form(name: &str, text: &str, target: &str) -> bool {
    let is_of_verb = ["present", "past", "participle"].contains(&name);
    let is_ending = text.trim().starts_with(['-', '~', '¨']) && !target.trim().starts_with(['-', '~']);
    !is_ending && (is_of_verb || text.split_whitespace().count() <= target.split_whitespace().count())
}

/// The letters and digits of a label in lower case, so that `Masc.` equals `masc`.
fn letters(label: &str) -> String {
    label.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

impl PartOfSpeech {
    /// Reads the spellings that termbases use, such as `n.`, `Adj` and `Substantiv`.
    #[doc(hidden)]
    pub fn from_label(label: &str) -> Option<Self> {
        let label = letters(label);
        super::all().map(|language| language.table_labels()).find_map(|labels| {
            let classes = [
                (Self::Noun, labels.noun),
                (Self::Verb, labels.verb),
                (Self::Adjective, labels.adjective),
                (Self::ProperNoun, labels.proper_noun),
                (Self::Other, labels.other_class),
            ];
            classes.into_iter().find(|(_, names)| names.contains(&label)).map(|(class, _)| class)
        })
    }
}

impl Gender {
    /// Reads the spellings that termbases use, such as `m`, `Masc.` and `der`. Of `m/n` the first counts.
    #[doc(hidden)]
    pub fn from_label(label: &str) -> Option<Self> {
        let label = letters(label.split(['/', ',', ';']).next()?);
        super::all().map(|language| language.table_labels()).find_map(|labels| {
            let genders = [
                (Self::Masculine, labels.masculine),
                (Self::Feminine, labels.feminine),
                (Self::Neuter, labels.neuter),
            ];
            genders.into_iter().find(|(_, names)| names.contains(&label)).map(|(gender, _)| gender)
        })
    }
}
