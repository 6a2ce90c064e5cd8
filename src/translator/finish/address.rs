//! Gives a finished translation the form of address that is wanted, and finds what is left of the other.

use std::ops::Range;

use crate::WarningCode;
use crate::check::{Finding, WordAlignment, other_form, wrong_address};
use crate::language::address::{Address, Changes, Cue, Cues, Form, Given, Sentence, can_read};
use crate::language::dictionary::Dictionary;
use crate::language::grammar::PartOfSpeech;
use crate::text::offsets::OffsetMap;
use crate::text::span::{Span, overlap};
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Rendered;
use crate::translator::terms::inflection::inflects;
use crate::translator::terms::term::SentenceTerm;

pub struct Addressing<'a> {
    attempt: &'a Attempt<'a>,
    address: &'static dyn Address,
    wanted: Form,
    cues: Cues,
    /// The model's words, each with the cue of the source word that it attends to.
    links: Vec<(String, Option<Cue>)>,
}

impl<'a> Addressing<'a> {
    /// There is none if any form will do. `alignment` is that of the `text`.
    pub fn new(attempt: &'a Attempt<'a>, alignment: &WordAlignment, text: &str) -> Option<Self> {
        let plan = attempt.plan;
        let wanted = plan.address.filter(|_| can_read([attempt.source(), text]))?;
        let address = plan.target_language.address()?;
        let cues = plan.source_language.cues(attempt.source()).unwrap_or_else(Cues::unknown);
        let links = alignment
            .target
            .iter()
            .map(|word| (text[word.span].to_owned(), word.source.and_then(|source| cues.at(source.start))));
        Some(Self { attempt, address, wanted, links: links.collect(), cues })
    }

    pub fn apply(&self, rendered: &mut Rendered) {
        if !self.cues.has(Cue::Several) {
            self.rewrite(rendered);
        }
        let sentence = self.sentence(rendered);
        let left = other_form(self.address, &sentence, self.attempt.source(), self.wanted);
        let left = left.filter(|span| span.end > self.attempt.prefix().len());
        let findings = left.map(|span| wrong_address(self.address, self.wanted, &rendered.text, span));
        let findings = Vec::from_iter(findings.take(1));
        rendered.findings.extend(findings);
    }

    /// Makes all changes or none, since some of them would leave verbs that do not agree.
    fn rewrite(&self, rendered: &mut Rendered) {
        let (sentence, mut changes) = (self.sentence(rendered), Changes::default());
        match self.wanted {
            Form::Formal => self.address.make_formal(&sentence, &mut changes),
            Form::Informal => self.address.make_informal(&sentence, &mut changes),
        }
        let edits = changes.edits(&sentence);
        if edits.is_empty() || edits.iter().any(|(span, _)| self.is_fixed(rendered, span)) {
            return;
        }
        let (text, map) = OffsetMap::replacing(&rendered.text, &edits);
        if !self.attempt.plan.bans.allows(&text) {
            return;
        }
        let doubt = changes.doubts.first().map(|&nth| {
            let message = format!("the verb may not agree with `{}`", self.address.pronoun(self.wanted));
            Finding::new(WarningCode::WrongAddress, message).in_target(Span::from(sentence.span(nth)))
        });
        rendered.findings.extend(doubt);
        rendered.rewrite(text, &map);
    }

    fn sentence<'s>(&'s self, rendered: &'s Rendered) -> Sentence<'s> {
        let plan = self.attempt.plan;
        let rules = plan.target_language.morphology().map_or(&[][..], |morphology| morphology.rules());
        let dictionary = Dictionary { lexicon: plan.lexicon.as_deref(), rules };
        let given = self.placed(rendered).filter_map(|(term, span)| Some((span, self.given(term)?)));
        let mut sentence = Sentence::new(&rendered.text, &Vec::from_iter(given), &self.cues, dictionary);
        sentence.link(&self.links);
        sentence
    }

    fn placed<'s>(
        &'s self,
        rendered: &'s Rendered,
    ) -> impl Iterator<Item = (&'s SentenceTerm, Range<usize>)> {
        let places = self.attempt.terms.iter().zip(&rendered.written);
        places.filter_map(|(term, place)| Some((term, place.as_ref()?.span.range())))
    }

    /// What a term is, unless it may be a verb.
    fn given(&self, term: &SentenceTerm) -> Option<Given> {
        let Some(occurrence) = self.attempt.plan.occurrence(term) else { return Some(Given::Kept) };
        let paradigms = term.inflection.iter().flat_map(|inflection| &inflection.paradigms);
        let is_verb = paradigms.clone().any(|(_, paradigm)| paradigm.part_of_speech == PartOfSpeech::Verb);
        let gender = paradigms.clone().find_map(|(_, paradigm)| Some(paradigm.gender.as_ref()?.value));
        (occurrence.verbatim || gender.is_some() && !is_verb).then_some(Given::Noun(gender))
    }

    /// Whether some bytes belong to the prefix, or to a term that is written as it was given.
    fn is_fixed(&self, rendered: &Rendered, span: &Range<usize>) -> bool {
        let plan = self.attempt.plan;
        let may_change = |term| {
            self.given(term).is_none() && plan.occurrence(term).is_some_and(|own| inflects(own, plan.request))
        };
        span.start < self.attempt.prefix().len()
            || self.placed(rendered).any(|(term, own)| overlap(&own, span) && !may_change(term))
    }
}
