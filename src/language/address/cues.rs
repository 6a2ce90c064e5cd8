//! What a source says of its reader. It settles what a translation leaves open, as `Sie` and `seu` do.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The reader as the subject of a main clause.
    MainSubject,
    /// The same in a subordinate one.
    Subject,
    Object,
    /// `your`.
    Owner,
    /// A verb or an auxiliary whose subject is the reader.
    Verb,
    /// An imperative.
    Command,
    /// `please`.
    Plea,
    /// Words such as `both of you`, whose plural is no form of politeness.
    Several,
    /// A pronoun of the third person, as a subject.
    Other,
    /// One in the singular, as an object.
    OtherObject,
    /// `their`.
    OtherOwner,
}

#[derive(Clone, Debug, Default)]
pub struct Cues {
    /// In the order of the text.
    words: Vec<(Range<usize>, Cue)>,
    kinds: Vec<Cue>,
}

impl Cues {
    pub fn new(words: Vec<(Range<usize>, Cue)>) -> Self {
        let mut kinds = Vec::new();
        for (_, cue) in &words {
            if !kinds.contains(cue) {
                kinds.push(*cue);
            }
        }
        Self { words, kinds }
    }

    /// For a source that cannot be read: the reader may be meant, and so may others.
    pub fn unknown() -> Self {
        Self {
            words: Vec::new(),
            kinds: vec![Cue::Other, Cue::OtherObject, Cue::OtherOwner, Cue::Subject, Cue::Command],
        }
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.kinds.contains(&cue)
    }

    /// That of the word at this byte.
    pub fn at(&self, byte: usize) -> Option<Cue> {
        self.words.iter().find(|(span, _)| span.contains(&byte)).map(|(_, cue)| *cue)
    }

    /// Whether the first is there, and before any of the second.
    pub fn precedes(&self, first: &[Cue], second: Cue) -> bool {
        self.kinds.iter().take_while(|&&cue| cue != second).any(|cue| first.contains(cue))
    }

    pub fn begins_with_command(&self) -> bool {
        self.precedes(&[Cue::Command], Cue::Verb)
    }

    pub fn has_subject(&self) -> bool {
        self.has(Cue::MainSubject) || self.has(Cue::Subject)
    }

    /// Whether it speaks to the reader, as a label such as `Save` does not.
    pub fn is_personal(&self) -> bool {
        self.has_subject()
            || [Cue::Object, Cue::Owner, Cue::Plea].iter().any(|&cue| self.has(cue))
            || self.precedes(&[Cue::Verb], Cue::Command)
    }

    pub fn addresses_reader(&self) -> bool {
        self.is_personal() || self.has(Cue::Command)
    }

    /// Whether a verb of the reader's that begins a main clause is an imperative.
    pub fn suggests_command(&self) -> bool {
        self.has(Cue::Command) || !self.has(Cue::MainSubject)
    }
}
