//! One search of a sentence, or of a part of it, with all that differs from other searches.

use std::sync::Arc;

use super::memories::examples::Examples;
use super::plan::lead_in::LeadIn;
use super::plan::{Plan, Sentence};
use super::terms::revision::Revision;
use super::terms::term::{SentenceTerm, narrowed};
use crate::model::profile::Profile;
use crate::search::Repeats;
use crate::text::sentences::trimmed;
use crate::text::span::{Plain, Source, Span};
use crate::text::words::joins_latin;

#[derive(Clone)]
pub struct Attempt<'a> {
    pub plan: &'a Plan<'a>,
    pub sentence: &'a Sentence<'a>,
    /// Its source: the sentence, or a part that has been cut from it.
    pub span: Span<Plain>,
    pub tokens: usize,
    pub terms: Vec<SentenceTerm>,
    /// Whether a draft of it has lacked a term.
    pub follows_draft: bool,
    /// That draft, if only some of its words are to be chosen again.
    pub revision: Option<Arc<Revision>>,
    /// The number of an example, for each time that a translation has followed it too far.
    pub doubts: Vec<usize>,
    pub drops_examples: bool,
    pub adjustments: Adjustments,
}

/// What some remedies change for one search that they share.
#[derive(Clone, Default, PartialEq)]
pub struct Adjustments {
    /// What must be translated before the sentence ends.
    pub must_cover: Vec<Span<Source>>,
    /// Numbers and names that are imposed, each as it is to be written.
    pub kept: Vec<(Span<Source>, String)>,
    pub adds_full_stop: bool,
    pub bans_unknown_token: bool,
    /// The beginnings of words that have led the model to a forbidden one.
    pub avoided: Vec<String>,
    /// Terms for which the model reads the target.
    pub shown_as_targets: Vec<Span<Source>>,
    pub repeats: Option<Repeats>,
    pub most_characters: Option<usize>,
    /// Whether what is wrong shows so late that the better hypothesis would have been pruned by then.
    pub is_unpruned: bool,
}

impl Adjustments {
    pub fn are_none(&self) -> bool {
        *self == Self::default()
    }
}

impl<'a> Attempt<'a> {
    pub fn first(plan: &'a Plan<'a>, sentence: &'a Sentence<'a>) -> Self {
        let (follows_draft, revision, doubts, drops_examples, adjustments) = Default::default();
        let Sentence { span, tokens, .. } = *sentence;
        let terms = sentence.terms.clone();
        Self {
            plan,
            sentence,
            span,
            tokens,
            terms,
            follows_draft,
            revision,
            doubts,
            drops_examples,
            adjustments,
        }
    }

    /// The same, searched from its beginning.
    pub fn again(&self) -> Self {
        let terms = self.revision.as_ref().map_or(&self.terms, |revision| &revision.terms).clone();
        Self { revision: None, terms, ..self.clone() }
    }

    pub fn adjusted(&self, adjustments: Adjustments) -> Self {
        let mut next = self.again();
        next.terms.extend(adjustments.kept.iter().map(|(span, text)| SentenceTerm::kept(text, *span)));
        next.terms.sort_by_key(|term| term.span.start);
        Self { adjustments, ..next }
    }

    /// A new start, without the memory's examples and what has been adjusted for their sake.
    pub fn without_examples(&self) -> Self {
        let mut next = Self { drops_examples: true, adjustments: Adjustments::default(), ..self.again() };
        next.terms.retain(|term| self.adjustments.kept.iter().all(|(span, _)| *span != term.span));
        next
    }

    pub fn examples(&self) -> Option<&'a Examples> {
        self.sentence.examples.as_ref().filter(|_| !self.drops_examples)
    }

    /// A first attempt at some of its source. Its terms are brought in as they are here.
    pub fn part(&self, span: Span<Source>) -> Self {
        let terms = self.again().terms.into_iter().filter(|term| span.range().contains(&term.span.start));
        let (span, terms) = narrowed(trimmed(self.source(), span.range()).into(), terms.collect());
        let tokens = self.tokens * span.len() / self.span.len();
        Self {
            span: span.placed_at(self.span.start),
            tokens,
            terms,
            drops_examples: self.drops_examples,
            ..Self::first(self.plan, self.sentence)
        }
    }

    pub fn source(&self) -> &'a str {
        &self.plan.lifted.plain()[self.span]
    }

    pub fn profile(&self) -> &'a Profile {
        self.plan.direction.profile
    }

    /// The start of its translation, as far as the request gives that.
    pub fn prefix(&self) -> &'a str {
        self.sentence.prefix.trim_start()
    }

    /// Whether its search leaves a term to the model.
    pub fn is_draft(&self) -> bool {
        self.terms.iter().any(SentenceTerm::is_drafted)
    }

    /// Its own search, and those that it may take to bring its terms in. Of drafts there are two at most.
    pub fn most_searches(&self) -> usize {
        match (self.is_draft() && self.revision.is_none(), self.follows_draft) {
            (false, _) => 1,
            (true, true) => 2,
            (true, false) => 3,
        }
    }

    /// Whether a term is kept text that hangs on a word, as the `™` of `Java™` does.
    pub fn is_attached(&self, term: &SentenceTerm) -> bool {
        term.is_kept() && self.source()[..term.span.start].ends_with(joins_latin)
    }

    /// A prefix says more than a lead-in, and a search that reads a full stop is to be rid of it.
    pub fn lead_in(&self) -> Option<&'a LeadIn> {
        let Plan { lead_in, sentences, direction, .. } = self.plan;
        let is_wanted = !lead_in.source.is_empty()
            && self.span.start == sentences[0].span.start
            && self.prefix().is_empty()
            && !self.adjustments.adds_full_stop;
        (is_wanted && self.tokens + lead_in.source.len() <= direction.longest_source).then_some(lead_in)
    }
}
