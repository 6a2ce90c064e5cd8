//! A term at one place in a sentence: its forms, and how it is brought into the translation.

use std::ops::Range;
use std::sync::Arc;

use super::forms::{self, Form};
use super::inflection::{Inflection, analyse, inflects};
use crate::check::Place;
use crate::glossary::Occurrence;
use crate::language::Language;
use crate::language::analysis::Analyser;
use crate::language::determiners::contradicts;
use crate::language::grammar::PartOfSpeech;
use crate::language::lexicon::Lexicon;
use crate::language::morphology::{Paradigm, StandIn};
use crate::search::Bans;
use crate::text::span::{Source, Span};
use crate::{Inflect, Method, Request, Result, language};

#[derive(Clone)]
pub struct SentenceTerm {
    pub kind: Kind,
    pub span: Span<Source>,
    pub forms: Vec<Form>,
    /// What is known of its grammar, if the translation may be fitted to that.
    pub inflection: Option<Arc<Inflection>>,
    pub handling: Handling,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// The plan's occurrence with this number.
    Term(usize),
    /// Text that comes through as it is, such as a placeholder.
    Kept,
}

/// A part of a source, widened to hold its terms, which may begin or end in white space. They then have it as their source.
pub fn narrowed(part: Span<Source>, mut terms: Vec<SentenceTerm>) -> (Span<Source>, Vec<SentenceTerm>) {
    let part = terms
        .iter()
        .fold(part, |part, term| Span::new(part.start.min(term.span.start), part.end.max(term.span.end)));
    terms.iter_mut().for_each(|term| term.span = term.span.within(part));
    (part, terms)
}

/// How a term comes into the next translation of its sentence.
#[derive(Clone)]
pub enum Handling {
    /// The search writes one of its forms.
    Imposed,
    /// The search is free, and the model may write it by itself.
    Drafted,
    /// The search writes a stand-in, whose place the term takes.
    StoodIn(Substitution),
}

impl SentenceTerm {
    /// The `nth` occurrence as a term of its sentence. It stands at `span` of the plain `text`.
    pub fn new(
        request: &Request,
        analyser: Option<Analyser>,
        lexicon: Option<&Lexicon>,
        bans: &Bans,
        text: &str,
        (nth, occurrence): (usize, &Occurrence),
        span: Range<usize>,
    ) -> Result<Self> {
        let inflects = inflects(occurrence, request);
        let inflection = analyser.map(|analyser| analyse(analyser, text, occurrence, &span, !inflects));
        let inflection = inflection.filter(|inflection| !inflection.paradigms.is_empty());
        let given = || occurrence.targets.iter().cloned().enumerate();
        let mut texts = Vec::from_iter(inflection.iter().filter(|_| inflects).flat_map(Inflection::forms));
        texts.retain(|(_, text)| bans.allows(text));
        let lacking =
            Vec::from_iter(given().filter(|(target, _)| texts.iter().all(|(own, _)| own != target)));
        texts.extend(lacking.iter().cloned());
        // Spelling rules make words that do not exist, so the model chooses among their forms only where it must.
        if inflects && (occurrence.inflected || request.inflect == Inflect::Always) {
            let by_rule = lacking.iter().filter(|(target, _)| {
                let grammar = &occurrence.grammars[*target];
                !grammar.is_invariable && grammar.part_of_speech != Some(PartOfSpeech::Verb)
            });
            texts.extend(by_rule.flat_map(|(target, text)| {
                language::candidates::forms(&request.to, lexicon, text)
                    .into_iter()
                    .map(move |form| (*target, form))
            }));
        }
        let forms = forms::forms(occurrence, texts, inflects, bans)?;

        // The model chooses among fixed targets, which one stand-in cannot serve.
        let has_choice = !inflects && occurrence.targets.len() > 1;
        let may_draft = request.method == Method::Guided
            && request.prefix.is_empty()
            && !request.is_raw
            && occurrence.required
            && !forms.is_empty()
            && !has_choice;
        let inflection = inflection.filter(|inflection| {
            may_draft && (inflects || inflection.governs_agreement(&occurrence.targets[0]))
        });
        // Where no space parts a term from its neighbours, one token may hold both. Only the text then shows the term.
        let target_language = language::of(&request.to);
        let may_share_token = !target_language.has_spaces() || target_language.clitics().is_some();
        let is_drafted = inflection.is_some() || may_draft && may_share_token;
        let handling = if is_drafted { Handling::Drafted } else { Handling::Imposed };
        Ok(Self {
            kind: Kind::Term(nth),
            span: span.into(),
            forms,
            inflection: inflection.map(Arc::new),
            handling,
        })
    }

    /// Some bytes of a source, for which `text` is written.
    pub fn kept(text: &str, span: Span<Source>) -> Self {
        Self {
            kind: Kind::Kept,
            forms: vec![Form::verbatim(text)],
            span,
            inflection: None,
            handling: Handling::Imposed,
        }
    }

    pub fn is_kept(&self) -> bool {
        self.kind == Kind::Kept
    }

    /// Whether it is a term that the search writes, itself or by a stand-in.
    pub fn is_imposed_term(&self) -> bool {
        !self.is_kept() && !self.is_drafted()
    }

    pub fn substitution(&self) -> Option<&Substitution> {
        if let Handling::StoodIn(substitution) = &self.handling { Some(substitution) } else { None }
    }

    pub fn is_drafted(&self) -> bool {
        matches!(self.handling, Handling::Drafted)
    }

    /// Its grammar, while it is left to the model.
    pub fn drafted(&self) -> Option<&Inflection> {
        self.inflection.as_deref().filter(|_| self.is_drafted())
    }

    /// The likeliest paradigm of a target.
    pub fn paradigm(&self, target: usize) -> Option<&Paradigm> {
        let own = self.inflection.as_ref()?.paradigms.iter().find(|(own, _)| *own == target);
        own.map(|(_, paradigm)| paradigm)
    }

    /// Whether a target in a translation cannot follow the word before it. Before a hyphen it is not
    /// that word's noun.
    pub fn contradicts_article(
        &self,
        language: &dyn Language,
        text: &str,
        Place { target, span }: Place,
    ) -> bool {
        let (Some(morphology), Some(inflection), Some(paradigm)) =
            (language.morphology(), &self.inflection, self.paradigm(target))
        else {
            return false;
        };
        !text[span.end..].starts_with('-')
            && contradicts(morphology, paradigm, &text[span], inflection.is_plural, &text[..span.start])
    }
}

/// A term's stand-in in one sentence.
#[derive(Clone)]
pub struct Substitution {
    /// What the model reads in place of the term's source, if the source language has a word that fits there.
    pub read: Option<String>,
    /// What it writes for each of the term's forms.
    pub written: Vec<String>,
    pub stand_in: &'static StandIn,
    pub was_in_draft: bool,
}

impl Substitution {
    /// Whether a word that is no term has the stand-in in it, although the draft had no use for that.
    pub fn is_stray(&self, word: &str) -> bool {
        !self.was_in_draft && self.stand_in.is_in(word)
    }
}
