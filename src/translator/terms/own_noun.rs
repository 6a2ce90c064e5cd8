//! What a draft has in the place of a term.

use crate::text::span::{Span, Target};

#[derive(Clone, Copy)]
pub struct OwnNoun {
    /// The number of the term.
    pub term: usize,
    pub span: Span<Target>,
    pub role: Role,
}

/// How those words stand to the term.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// They translate it and nothing else.
    Whole,
    /// The same, but so many `adjectives` follow the first word, and stay: `crise actuelle des réfugiés`.
    Divided {
        adjectives: usize,
    },
    /// They are a compound, of which it is one part.
    FirstPart,
    LastPart,
    /// They are an adjective or a bare noun that describes the noun before: `lois électorales`.
    Attribute,
}
