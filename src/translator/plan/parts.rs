//! What a plan is made of.

use std::sync::Arc;

use super::kept::is_break;
use super::lead_in::LeadIn;
use crate::glossary::Occurrence;
use crate::language::Language;
use crate::language::address::Form;
use crate::language::analysis::Analyser;
use crate::language::lexicon::Lexicon;
use crate::memory::Snapshot;
use crate::request::Monitor;
use crate::search::Bans;
use crate::text::markup::{Lifted, Restored};
use crate::text::span::{Plain, Span};
use crate::text::syntax::Syntax;
use crate::text::words::needs_no_space;
use crate::translator::direction::Direction;
use crate::translator::memories::examples::Examples;
use crate::translator::outcome::Rendered;
use crate::translator::terms::term::{Kind, SentenceTerm};
use crate::{Match, Request, SentencePair};

pub struct Plan<'a> {
    pub request: &'a Request,
    pub monitor: Monitor<'a>,
    pub direction: Direction<'a>,
    pub source_language: &'static dyn Language,
    pub target_language: &'static dyn Language,
    /// That of the target language, if the text has terms or bans, or is an interface string.
    pub lexicon: Option<Arc<Lexicon>>,
    pub lifted: Lifted<'a>,
    pub occurrences: Vec<Occurrence>,
    pub bans: Arc<Bans>,
    /// The characters that begin a placeholder or mark an accelerator, as far as the text has them.
    pub signs: Vec<char>,
    pub sentences: Vec<Sentence<'a>>,
    pub recalled: Recalled,
    pub is_interface: bool,
    /// The form of address that the request or its memories want.
    pub address: Option<Form>,
    /// For the first sentence.
    pub lead_in: LeadIn,
    /// What the request has before its text, and the model's translation of that.
    pub context: Option<[String; 2]>,
}

/// What the memories have for a request.
#[derive(Default)]
pub struct Recalled {
    /// The memories as the call has found them.
    pub snapshot: Snapshot,
    /// The request's, by which their units are read too.
    pub syntax: Syntax,
    pub matches: Vec<Match>,
    /// The stored translation of the whole text, with its markup. The plan then has one sentence.
    pub whole: Option<Restored>,
    /// For each stored translation that cannot stand: its source, and the promise that it breaks.
    pub refused: Vec<(Span<Plain>, String)>,
}

/// A part of the text that is translated on its own.
pub struct Sentence<'a> {
    pub span: Span<Plain>,
    pub tokens: usize,
    pub terms: Vec<SentenceTerm>,
    /// Its part of the request's prefix, with the white space before it.
    pub prefix: &'a str,
    /// Whether the prefix is its whole translation.
    pub is_given: bool,
    /// Its translation in a memory, which needs no search.
    pub stored: Option<Box<Rendered>>,
    pub examples: Option<Examples>,
}

impl Sentence<'_> {
    pub fn new(span: Span<Plain>, tokens: usize, terms: Vec<SentenceTerm>) -> Self {
        Self { span, tokens, terms, prefix: "", is_given: false, stored: None, examples: None }
    }
}

impl Plan<'_> {
    pub fn analyser(&self) -> Option<Analyser<'_>> {
        Analyser::new(self.source_language, self.target_language, self.lexicon.as_deref())
    }

    pub fn source(&self, sentence: &Sentence) -> &str {
        &self.lifted.plain()[sentence.span]
    }

    /// What stands between the translations of two parts of the text, of which the first has become `written`.
    pub fn gap(&self, [first, second]: [Span<Plain>; 2], written: &str) -> &str {
        let text = self.lifted.plain();
        let gap = &text[first.end..second.start];
        let is_beside_break = || [first, second].iter().any(|own| is_break(text, &own.range()));
        match (self.source_language.has_spaces(), self.target_language.has_spaces()) {
            (false, true) if gap.is_empty() && !is_beside_break() => " ",
            // Three spaces part columns.
            (true, false) if matches!(gap, " " | "  ") && written.ends_with(needs_no_space) => "",
            _ => gap,
        }
    }

    /// Kept text has none.
    pub fn occurrence(&self, term: &SentenceTerm) -> Option<&Occurrence> {
        match term.kind {
            Kind::Term(nth) => Some(&self.occurrences[nth]),
            Kind::Kept => None,
        }
    }

    pub fn pair(&self, source: &str, target: &str) -> SentencePair {
        SentencePair::new(&self.request.from, &self.request.to, source, target)
    }
}
