//! The grammatical features that tell the cells of a paradigm apart.

use super::grammar::Gender;

/// The features with these values, such as `features![Genitive Plural]`. It is a constant.
#[macro_export]
#[doc(hidden)]
macro_rules! features {
    ($($value:ident)*) => {
        const {
            let features = $crate::language::features::Features::NONE;
            $(let features = $crate::language::features::values::$value.added_to(features);)*
            features
        }
    };
}

macro_rules! categories {
    ($($field:ident: $category:ident,)+) => {
        /// What a form expresses. A category is `None` where the form does not show it, or serves for all its values.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct Features {
            $(pub $field: Option<$category>,)+
        }

        impl Features {
            pub const NONE: Self = Self { $($field: None,)+ };

            /// Whether it has every value that `wanted` has.
            pub fn includes(self, wanted: Self) -> bool {
                $((wanted.$field.is_none() || wanted.$field == self.$field))&&+
            }

            /// Whether no category has one value here and another there.
            pub fn agrees_with(self, other: Self) -> bool {
                $((self.$field.is_none() || other.$field.is_none() || self.$field == other.$field))&&+
            }

            /// These features, with the values of `other` where it has any.
            pub fn with(self, other: impl Into<Self>) -> Self {
                let other = other.into();
                Self { $($field: other.$field.or(self.$field),)+ }
            }
        }

        $(
            impl $category {
                pub const fn added_to(self, mut features: Features) -> Features {
                    features.$field = Some(self);
                    features
                }
            }

            impl From<$category> for Features {
                fn from(value: $category) -> Self {
                    value.added_to(Self::NONE)
                }
            }
        )+

        /// The values of all categories, for `features!`.
        pub mod values {
            $(pub use super::$category::*;)+
        }
    };
}

categories! {
    case: Case,
    number: Number,
    gender: Gender,
    animacy: Animacy,
    definiteness: Definiteness,
    degree: Degree,
    position: Position,
    verb_form: VerbForm,
    tense: Tense,
    person: Person,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Case {
    /// It stands for the accusative too where a language never tells the two apart.
    Nominative,
    Genitive,
    Dative,
    Accusative,
    Instrumental,
    /// Russian grammars call it the prepositional.
    Locative,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Singular,
    Plural,
    /// After two, three and four, where that is neither.
    Paucal,
}

/// It decides whether a Slavic accusative looks like the nominative or like the genitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Animacy {
    Inanimate,
    Animate,
    /// Of men, where a language tells them from animals.
    Personal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Definiteness {
    Indefinite,
    Definite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Degree {
    Comparative,
    Superlative,
}

/// The one place in which a form can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    /// Beside its noun.
    Attributive,
    Predicative,
    /// At the beginning of a compound: the `Seiten` of `Seitentyp`.
    Compound,
}

/// A form that is not finite, or a mood. The indicative has only its tense.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VerbForm {
    Infinitive,
    Participle,
    Gerund,
    Subjunctive,
    Conditional,
    Imperative,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tense {
    Present,
    Past,
    /// Where a language has it beside a simple past that is in use.
    Imperfect,
    Future,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Person {
    First,
    Second,
    Third,
}

impl Number {
    pub fn of(is_plural: bool) -> Self {
        if is_plural { Self::Plural } else { Self::Singular }
    }
}

impl Features {
    /// Whether it has a value, or all of several.
    pub fn has(self, wanted: impl Into<Self>) -> bool {
        self.includes(wanted.into())
    }
}
