//! From a request to its plan.

use std::ops::Range;
use std::sync::Arc;

use super::lead_in::{self, LeadIn};
use super::segments::segment;
use super::{Plan, Recalled, Sentence, bans, kept};
use crate::error::ensure;
use crate::glossary::Occurrence;
use crate::model::Lexicons;
use crate::request::{Monitor, find_occurrences, source_lexicon};
use crate::text::interrupt::Interrupt;
use crate::text::markup::Lifted;
use crate::text::sentences;
use crate::translator::direction::Direction;
use crate::translator::terms::term::{SentenceTerm, narrowed};
use crate::{Request, Result, Split, language};

/// `context` has the request's context and the model's translation of it.
pub fn plan<'a>(
    request: &'a Request,
    context: Option<[String; 2]>,
    direction: Direction<'a>,
    lexicons: &Lexicons,
    monitor: Monitor<'a>,
) -> Result<Plan<'a>> {
    let is_stopped = || monitor.check().is_err();
    let interrupt = &Interrupt::when(&is_stopped);
    let lifted = request.lift_until(
        &request.text,
        request.markup,
        &|word| direction.reader.is_word(word),
        Some(interrupt),
    );
    monitor.check()?;
    let lifted = lifted?;
    let lexicon = source_lexicon(request, |tag| lexicons.get(tag))?;
    let mut occurrences = find_occurrences(request, &lifted, lexicon.as_deref(), interrupt)?;
    let kept = kept::settle(request, direction.reader, &lifted, &mut occurrences, interrupt);
    monitor.check()?;
    plan_of(request, Contents { lifted, occurrences, kept }, context, direction, lexicons, monitor)
}

/// What a text consists of. The ranges are in its plain text.
pub struct Contents<'a> {
    pub lifted: Lifted<'a>,
    pub occurrences: Vec<Occurrence>,
    pub kept: Vec<Range<usize>>,
}

pub fn plan_of<'a>(
    request: &'a Request,
    Contents { lifted, occurrences, kept }: Contents<'a>,
    context: Option<[String; 2]>,
    direction: Direction<'a>,
    lexicons: &Lexicons,
    monitor: Monitor<'a>,
) -> Result<Plan<'a>> {
    let bans = bans::of(request, &occurrences, direction.writer)?;
    for own in kept.iter().map(|range| &lifted.plain()[range.clone()]) {
        ensure!(
            bans.allows(own),
            InvalidArgument,
            "`{own:.80}` must stay as it is, but holds a forbidden word"
        );
    }

    let [source_language, target_language] = [&request.from, &request.to].map(|tag| language::of(tag));
    let is_interface = lead_in::is_interface(request, lifted.plain());
    let has_terms = occurrences.iter().any(|found| found.span.is_some());
    let address = request.address();
    let needs_grammar =
        is_interface || address.is_some() || !request.forbidden.is_empty() || !request.memories.is_empty();
    let needs_lexicon = has_terms || target_language.morphology().is_some() && needs_grammar;
    let plan = Plan {
        request,
        monitor,
        direction,
        source_language,
        target_language,
        lexicon: if needs_lexicon { lexicons.get(&request.to)? } else { None },
        lifted,
        occurrences,
        bans: Arc::new(bans),
        signs: "%&_{}".chars().filter(|&sign| request.text.contains(sign)).collect(),
        sentences: Vec::new(),
        recalled: Recalled::default(),
        is_interface,
        address,
        lead_in: LeadIn::new(request, direction, is_interface, context.clone())?,
        context,
    };
    Ok(Plan { sentences: divide(&plan, &kept)?, ..plan })
}

/// The terms and the kept text in order, with the whole plain text as their source.
fn all_terms(plan: &Plan, kept: &[Range<usize>]) -> Result<Vec<SentenceTerm>> {
    let text = plan.lifted.plain();
    let mut terms =
        Vec::from_iter(kept.iter().map(|span| SentenceTerm::kept(&text[span.clone()], span.clone().into())));
    for (nth, occurrence) in plan.occurrences.iter().enumerate().filter(|(_, own)| !own.overlapped) {
        plan.monitor.check()?;
        if let Some(span) = occurrence.span.clone() {
            terms.push(SentenceTerm::new(
                plan.request,
                plan.analyser(),
                plan.lexicon.as_deref(),
                &plan.bans,
                text,
                (nth, occurrence),
                span,
            )?);
        }
    }
    terms.sort_by_key(|term| term.span.start);
    Ok(terms)
}

fn divide<'a>(plan: &Plan<'a>, kept: &[Range<usize>]) -> Result<Vec<Sentence<'a>>> {
    let Plan { request, lifted, .. } = plan;
    // A prefix is shared out by its own sentences, which know no such breaks.
    let may_break = request.split == Split::Sentences && request.prefix.is_empty();
    let is_break = |range: &&Range<usize>| {
        may_break && kept::is_break(lifted.plain(), range) && !lifted.is_protected(range)
    };
    let breaks = Vec::from_iter(kept.iter().filter(is_break).cloned());
    let terms = all_terms(plan, kept)?;
    let spans = Vec::from_iter(terms.iter().map(|term| term.span.range()));
    let (mut terms, mut sentences) = (terms.into_iter().peekable(), Vec::new());
    for (span, tokens) in segment(lifted.plain(), request, plan.direction, &spans, &breaks, &plan.monitor)? {
        let own = std::iter::from_fn(|| terms.next_if(|term| term.span.start < span.end)).collect();
        let (span, own) = narrowed(span.into(), own);
        sentences.push(Sentence::new(span.placed_at(0), tokens, own));
    }
    share_prefix(request, &mut sentences);
    Ok(sentences)
}

/// Gives the prefix's sentences to the source's, one each. The last that gets one takes all that is left.
fn share_prefix<'a>(request: &'a Request, sentences: &mut [Sentence<'a>]) {
    let parts = sentences::split(&request.prefix, language::of(&request.to));
    let count = parts.len().min(sentences.len());
    let mut start = 0;
    for (nth, (sentence, part)) in sentences.iter_mut().zip(parts).enumerate() {
        sentence.is_given = nth + 1 < count;
        let end = if sentence.is_given { part.end } else { request.prefix.len() };
        sentence.prefix = &request.prefix[std::mem::replace(&mut start, end)..end];
    }
}
