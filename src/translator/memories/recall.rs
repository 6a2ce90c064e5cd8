//! Looks a plan's text up in the request's memories: first as a whole, and then sentence by sentence.

use std::ops::Range;

use super::examples::{Examples, Pair};
use super::stored::{reuse_whole, with_terms};
use crate::language::plurals::Plurals;
use crate::memory::{
    Found, GUIDING_UNITS, Nearest, Snapshot, Unit, Whereabouts, recounted, reuse, reuse_plain,
};
use crate::text::interrupt::Interrupt;
use crate::text::markup::{are_paired, parts};
use crate::text::sentences::trimmed;
use crate::text::span::Span;
use crate::translator::plan::{Plan, Recalled, Sentence, kept};
use crate::{Markup, Match, Result};

/// How many matches of a whole text are examples for its sentences too.
const EXAMPLES_OF_WHOLE: usize = 2;
/// So many of the best matches are tried as they are stored.
const MOST_TRIED: usize = 16;
/// A longer unit is a paragraph, which costs more to read than it brings.
const LONGEST_EXAMPLE: usize = 4096;

/// The plan with what the memories have for it.
pub fn recall<'a>(mut plan: Plan<'a>, snapshot: &Snapshot) -> Result<Plan<'a>> {
    let request = plan.request;
    request.memories.iter().try_for_each(|memory| memory.check_languages(&request.from, &request.to))?;
    if request.memories.is_empty() || plan.sentences.is_empty() {
        return Ok(plan);
    }
    let (plurals, mut place) = (&Plurals::cardinal(&request.to), request.whereabouts.clone());
    place.count = place.count.or(request.counts.last().map(|count| count.value));
    let whole = snapshot.nearest([&request.text, plan.lifted.plain()], &place, plurals);
    let whole_span = trimmed(&request.text, 0..request.text.len());
    let mut best = whole.ranked().next();
    if let Some((found, text)) = first_reusable(&whole, |unit| {
        reuse(&request.text, request.markup, [unit.source, unit.target], plurals)
    }) {
        best = Some(found);
        match reuse_whole(&plan, text) {
            Ok(Some((sentence, text))) => {
                let recalled = Recalled {
                    matches: vec![report(found, whole_span, true)],
                    whole: Some(text),
                    ..Recalled::default()
                };
                return Ok(Plan { sentences: vec![sentence], recalled, ..plan });
            }
            Ok(None) => {}
            Err(fault) => plan.recalled.refused.push((Span::new(0, plan.lifted.plain().len()), fault)),
        }
    }

    (plan.recalled.snapshot, plan.recalled.syntax) = (snapshot.clone(), request.syntax());
    let (mut matches, mut weighted_score) = (Vec::new(), 0);
    for nth in 0..plan.sentences.len() {
        plan.monitor.check()?;
        let (span, source) = (plan.sentences[nth].span, plan.source(&plan.sentences[nth]));
        let own = (plan.sentences.len() > 1)
            .then(|| snapshot.nearest([source; 2], &of_sentence(&plan, nth, &place), plurals));
        let nearest = own.as_ref().unwrap_or(&whole);
        let found = reuse_sentence(&mut plan, nth, nearest, plurals).or_else(|| nearest.ranked().next());
        let is_reused = plan.sentences[nth].stored.is_some();
        if !is_reused {
            plan.sentences[nth].examples =
                examples(&plan, &plan.sentences[nth], nearest, own.as_ref().map(|_| &whole), plurals);
        }
        weighted_score += found.map_or(0, |found| usize::from(found.score) * span.len());
        matches.extend(
            found.map(|found| report(found, plan.lifted.offsets().to_marked(span.range()), is_reused)),
        );
    }
    let length = plan.sentences.iter().map(|sentence| sentence.span.len()).sum::<usize>();
    let best = best.filter(|best| {
        usize::from(best.score) * length >= weighted_score && matches.iter().all(|own| !own.is_reused)
    });
    plan.recalled.matches = best.map_or(matches, |best| vec![report(best, whole_span, false)]);
    plan.recalled.matches.retain(|found| found.score > 0);
    Ok(plan)
}

/// Where the `nth` sentence stands, in a text that stands at `place`.
fn of_sentence(plan: &Plan, nth: usize, place: &Whereabouts) -> Whereabouts {
    let mut own = place.clone();
    for (neighbour, nth) in own.neighbours.iter_mut().zip([nth.wrapping_sub(1), nth + 1]) {
        plan.sentences.get(nth).into_iter().for_each(|sentence| plan.source(sentence).clone_into(neighbour));
    }
    own
}

/// The match that is the same as the `nth` sentence, if any. Its translation becomes the sentence's, or is refused.
fn reuse_sentence<'m>(
    plan: &mut Plan,
    nth: usize,
    nearest: &Nearest<'m>,
    plurals: &Plurals,
) -> Option<Found<'m>> {
    let (sentence, source) = (&plan.sentences[nth], plan.source(&plan.sentences[nth]));
    let is_refused =
        plan.recalled.refused.iter().any(|(span, _)| span.range().contains(&sentence.span.start));
    if is_refused || !sentence.prefix.is_empty() {
        return None;
    }
    let (found, text) = first_reusable(nearest, |unit| {
        let Pair { source: own, target, .. } = without_markup(plan, unit)?;
        Some((reuse_plain(source, [&own, &target], plurals)?, false))
    })?;
    match with_terms(plan, sentence, text) {
        // Markup and accelerators go back by way of the kept text.
        Ok(stored)
            if sentence
                .terms
                .iter()
                .zip(&stored.written)
                .any(|(term, place)| term.is_kept() && place.is_none()) => {}
        Ok(stored) => plan.sentences[nth].stored = Some(Box::new(stored)),
        Err(fault) => plan.recalled.refused.push((sentence.span, fault)),
    }
    Some(found)
}

/// Whether CAT tools would show it.
fn is_near(found: &Found) -> bool {
    found.score >= 50
}

fn report(Found { unit, score, .. }: Found, source_span: Range<usize>, is_reused: bool) -> Match {
    let [source, target] = [unit.source, unit.target].map(|segment| segment.native().into_owned());
    let id = Some(unit.id.to_owned()).filter(|id| !id.is_empty());
    Match { score, source, target, origin: unit.origin.to_owned(), id, source_span, is_reused }
}

/// The best match that `reuse` takes, with the score that this shows it to have.
fn first_reusable<'m>(
    nearest: &Nearest<'m>,
    reuse: impl Fn(Unit) -> Option<(String, bool)>,
) -> Option<(Found<'m>, String)> {
    let reusable = nearest.ranked().take(MOST_TRIED).take_while(is_near).filter_map(|found| {
        let (text, is_same) = reuse(found.unit).filter(|_| !found.is_other_form())?;
        Some((found.with_score(if is_same { 100 } else { found.score.max(99) }), text))
    });
    reusable.min_by_key(|(found, _)| found.score < 100)
}

/// A unit with its markup lifted out as the request's is.
fn without_markup(plan: &Plan, unit: Unit) -> Option<Pair> {
    let [source, target] = [unit.source, unit.target].map(|segment| segment.plain());
    lifted_pair(plan, &source, &target).filter(|_| !unit.target.has_gap())
}

pub fn lifted_pair(plan: &Plan, source: &str, target: &str) -> Option<Pair> {
    if source.len().max(target.len()) > LONGEST_EXAMPLE {
        return None;
    }
    let (request, reader) = (plan.request, plan.direction.reader);
    let lift = |text| {
        // `<No name>` only looks like a tag.
        let is_marked = parts(text, request.markup)
            .is_ok_and(|parts| are_paired(parts.into_iter().map(|(_, part)| part)));
        let markup = if is_marked { request.markup } else { Markup::None };
        request.lift_as(text, markup, &plan.recalled.syntax, &|word| reader.is_word(word), None).ok()
    };
    let (source, target) = (lift(source)?, lift(target)?);
    Some(Pair {
        target: source.plain_of_translation(&target).0,
        kept: kept::settle(request, reader, &source, &mut [], &Interrupt::default()),
        source: source.plain().to_owned(),
    })
}

/// The examples of a sentence. `whole` has the matches of a text of several.
fn examples(
    plan: &Plan,
    sentence: &Sentence,
    nearest: &Nearest,
    whole: Option<&Nearest>,
    plurals: &Plurals,
) -> Option<Examples> {
    let (units, familiarity) = nearest.covering(GUIDING_UNITS);
    let source = plan.source(sentence);
    let is_related =
        familiarity >= plan.direction.profile.memory.least_familiarity || units.first().is_some_and(is_near);
    let of_whole = whole.iter().flat_map(|whole| whole.ranked().take(EXAMPLES_OF_WHOLE)).filter(is_near);
    let keeps_order = plan.lifted.keeps_order(&sentence.span.range());
    let mut pairs: Vec<(f32, Pair)> = Vec::new();
    // The search would copy the same words in another plural form.
    let misleads = |found: &Found| found.is_other_form() && found.score >= 99;
    for Found { unit, .. } in
        of_whole.chain(units.into_iter().filter(|_| is_related)).filter(|own| !misleads(own))
    {
        let [own, target] = [unit.source, unit.target].map(|segment| segment.plain());
        if unit.target.has_gap() || own.len().max(target.len()) > LONGEST_EXAMPLE {
            continue;
        }
        let Some([own, target]) = recounted(source, [&own, &target], &plan.request.to, plurals) else {
            continue;
        };
        let parts = lifted_pair(plan, &own, &target)
            .map(|pair| pair.sentences([plan.source_language, plan.target_language]));
        let parts = parts.into_iter().flatten().map(|part| (part.similarity(source), part));
        if let Some((similarity, best)) = parts.max_by(|a, b| a.0.total_cmp(&b.0))
            && pairs.iter().all(|(_, known)| known.source != best.source)
            && !(keeps_order && best.reorders_arguments())
        {
            pairs.push((similarity, best));
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    (plan.request.uses_pieces && !pairs.is_empty())
        .then(|| Examples { pairs: pairs.into_iter().map(|(_, pair)| pair).collect(), familiarity })
}
