//! The names under which users see the forms of a target, and give them.

use super::features::values::*;
use super::features::{Case, Features};

impl Features {
    /// It leaves out what a dictionary form has, so several cells may share a name.
    pub fn name(self) -> String {
        let of_position = self.position.map(|position| match position {
            Attributive => "declined",
            Predicative => "predicative",
            Compound => "compound",
        });
        if self.has(Paucal) {
            return "after two".to_owned();
        }
        let whole = self.degree.map(|_| "compared").or(of_position).or(self.name_in_verb());
        whole.map_or_else(|| self.name_in_declension(), str::to_owned)
    }

    fn name_in_verb(self) -> Option<&'static str> {
        Some(match (self.verb_form, self.tense) {
            (Some(Infinitive), _) => "infinitive",
            (Some(Participle), _) => "participle",
            (Some(Gerund), _) => "gerund",
            (Some(Imperative), _) => "imperative",
            (Some(Subjunctive), Some(Present)) => "present subjunctive",
            (Some(Subjunctive), _) => "subjunctive",
            (Some(Conditional), _) | (None, Some(Future)) => "future",
            (None, Some(Past)) => "past",
            (None, Some(Imperfect)) => "imperfect",
            (None, Some(Present)) => match (self.person, self.has(Plural)) {
                (Some(First), false) => "first person",
                (Some(First), true) => "first person plural",
                (Some(Second), _) => "second person",
                (_, false) => "present",
                (_, true) => "present plural",
            },
            (None, None) => return None,
        })
    }

    fn name_in_declension(self) -> String {
        let case = self.case.filter(|&case| case != Nominative).map(Case::name);
        let definiteness = match (self.definiteness, case) {
            (Some(Definite), None) => Some("definite"),
            (Some(Indefinite), Some(_)) => Some("indefinite"),
            _ => None,
        };
        let gender = self.gender.filter(|&gender| gender != Masculine).map(|gender| gender.name());
        let animacy = self.animacy.filter(|&animacy| animacy != Inanimate).map(|_| "animate");
        let words = [animacy, gender, definiteness, case, self.has(Plural).then_some("plural")];
        let name = Vec::from_iter(words.into_iter().flatten()).join(" ");
        if name.is_empty() { "singular".to_owned() } else { name }
    }
}

impl Case {
    fn name(self) -> &'static str {
        match self {
            Nominative => "nominative",
            Genitive => "genitive",
            Dative => "dative",
            Accusative => "accusative",
            Instrumental => "instrumental",
            Locative => "locative",
        }
    }
}
