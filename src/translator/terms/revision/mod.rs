//! Puts terms in the place of a draft's own nouns, and changes the words that agree with them.
//!
//! All else stays as the draft has it, which has read the true source. So no stand-in brings its own verbs and
//! prepositions along, no clause is lost, and the model's own noun cannot stand beside the term. The model is asked only
//! about the words that the language's rules leave open, and mostly there are none.

mod choices;
mod nouns;
mod parts;

use std::ops::Range;

use super::forms::Form;
use super::term::SentenceTerm;
use crate::translator::outcome::{Clues, Rendered};

pub struct Revision {
    /// It has the model's own nouns marked as the terms that are to replace them.
    draft: Rendered,
    /// Those of the draft that hold for its revision too.
    pub clues: Clues,
    /// As the draft had them, for a search from the beginning.
    pub terms: Vec<SentenceTerm>,
    parts: Vec<Part>,
}

enum Part {
    /// What may stand at some bytes, each with its cost in nats. The first does, unless the model chooses another.
    Words { span: Range<usize>, options: Vec<(String, f32)>, is_governed: bool },
    /// A term or kept text that the draft has, by its number.
    Written(usize, Range<usize>),
    /// The same for one that it lacks.
    Lacking(usize, Range<usize>, Vec<Wording>),
}

/// One way to write a term that the draft lacks.
struct Wording {
    form: Form,
    /// The number of its cell in the term's paradigm.
    cell: usize,
    /// The parts of the draft's compound that stay before it and after it.
    around: [String; 2],
}

impl Part {
    fn span(&self) -> &Range<usize> {
        let (Self::Words { span, .. } | Self::Written(_, span) | Self::Lacking(_, span, _)) = self;
        span
    }

    fn has_choice(&self) -> bool {
        match self {
            Self::Words { options, .. } => options.len() > 1,
            Self::Written(..) => false,
            Self::Lacking(.., wordings) => wordings.len() > 1,
        }
    }
}

impl Wording {
    /// Its compound, with this `noun` as the term's part.
    fn joined([before, after]: &[String; 2], noun: &str) -> String {
        [before, &if before.is_empty() { noun.to_owned() } else { noun.to_lowercase() }[..], after].concat()
    }
}

impl Revision {
    /// If not, it needs no search.
    pub fn has_choice(&self) -> bool {
        self.parts.iter().any(Part::has_choice)
    }
}
