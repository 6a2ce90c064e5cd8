//! Divides a translation into the parts that a revision may change, and those that stay.

use std::ops::Range;

use super::{Part, Revision, nouns};
use crate::check::Place;
use crate::language::concord::{Change, Tie};
use crate::language::grammar::PartOfSpeech;
use crate::language::links::{self, Stretch};
use crate::model::profile::Weights;
use crate::text::offsets::OffsetMap;
use crate::text::span::{Span, overlap};
use crate::translator::attempt::Attempt;
use crate::translator::outcome::{Clues, Outcome, Rendered};
use crate::translator::terms::own_noun::{OwnNoun, Role};

impl Revision {
    /// There is none unless the draft has a noun for each term that it lacks.
    pub fn of_agreement(attempt: &Attempt, outcome: &Outcome) -> Option<Self> {
        let Clues { own_nouns, followed, unaddressed, swapped, .. } = &outcome.clues;
        let mut draft = own_nouns.first().map(|_| outcome.best().clone())?;
        for &OwnNoun { term, span, .. } in own_nouns {
            draft.written[term] = Some(Place { target: 0, span });
            draft.findings.retain(|finding| finding.target != Some(span));
        }
        own_nouns.iter().try_for_each(|own| drop_complement(&mut draft, own))?;
        let mut parts = written(&draft);
        let is_kept = |part: &&Part| matches!(part, Part::Written(nth, _) if attempt.terms[*nth].is_kept());
        let kept = Vec::from_iter(parts.iter().filter(is_kept).map(|part| part.span().clone()));
        let mut changes = Vec::new();
        for part in &mut parts {
            let Part::Written(nth, span) = part else { continue };
            let Some(own) = own_nouns.iter().find(|own| own.term == *nth) else { continue };
            let own = OwnNoun { span: span.clone().into(), ..*own };
            let (wordings, needed) = nouns::replace(attempt, &draft.text, &kept, own)?;
            changes.extend(needed);
            *part = Part::Lacking(*nth, span.clone(), wordings);
        }
        changes.sort_by_key(|change| change.tie);
        for change in changes {
            add(attempt, &draft.text, change, &mut parts)?;
        }
        let clues = Clues {
            followed: *followed,
            unaddressed: unaddressed.clone(),
            swapped: swapped.iter().copied().chain(own_nouns.iter().map(|own| own.term)).collect(),
            ..Clues::default()
        };
        let revision = Self::new(attempt, draft, clues, parts);
        attempt.plan.bans.allows(&revision.with(attempt, &[]).text).then_some(revision)
    }

    /// There is none unless a preposition follows a noun that the model has not read in its place.
    pub fn of_links(attempt: &Attempt, draft: &Rendered, is_unread: impl Fn(usize) -> bool) -> Option<Self> {
        let is_noun = |nth: usize| {
            attempt.terms[nth].paradigm(0).is_some_and(|own| own.part_of_speech == PartOfSpeech::Noun)
        };
        let (mut parts, mut linking) = (written(draft), Vec::new());
        for (at, part) in parts.iter().enumerate() {
            let Part::Written(nth, span) = part else { continue };
            let end = parts.get(at + 1).map_or(draft.text.len(), |next| next.span().start);
            if is_unread(*nth) && is_noun(*nth) {
                linking.extend(links::after_noun(attempt.plan.target_language, &draft.text, span.end..end));
            }
        }
        linking.first()?;
        parts.extend(linking.into_iter().map(|Stretch { span, others, is_governed }| {
            let others = others.into_iter().map(|other| (other, attempt.profile().guided.link_cost));
            let options = [(draft.text[span.clone()].to_owned(), 0.0)].into_iter().chain(others).collect();
            Part::Words { span, options, is_governed }
        }));
        Some(Self::new(attempt, draft.clone(), Clues::default(), parts))
    }

    /// The text between the `given` parts stays as it is.
    fn new(attempt: &Attempt, draft: Rendered, clues: Clues, mut given: Vec<Part>) -> Self {
        let unchanged = |span: Range<usize>| {
            let options =
                vec![(draft.text.get(span.clone()).filter(|text| !text.is_empty())?.to_owned(), 0.0)];
            Some(Part::Words { span, options, is_governed: false })
        };
        given.sort_by_key(|part| (part.span().start, part.span().end));
        let (mut parts, mut end) = (Vec::new(), 0);
        for part in given {
            parts.extend(unchanged(end..part.span().start));
            end = part.span().end;
            parts.push(part);
        }
        parts.extend(unchanged(end..draft.text.len()));
        Self { draft, clues, terms: attempt.again().terms, parts }
    }
}

/// The terms of a translation, in its order.
fn written(draft: &Rendered) -> Vec<Part> {
    let places = draft.written.iter().enumerate();
    let mut parts =
        Vec::from_iter(places.filter_map(|(nth, place)| Some(Part::Written(nth, (*place)?.span.range()))));
    parts.sort_by_key(|part| part.span().start);
    parts
}

/// Leaves only the head of a divided noun as the term's place, with its adjectives after it.
fn drop_complement(draft: &mut Rendered, own: &OwnNoun) -> Option<()> {
    let Role::Divided { adjectives } = own.role else { return Some(()) };
    let span = draft.written[own.term]?.span;
    let spaces = Vec::from_iter(draft.text[span].match_indices(' ').map(|(at, _)| span.start + at));
    draft.written[own.term] = Some(Place { target: 0, span: Span::new(span.start, *spaces.first()?) });
    let (text, map) =
        OffsetMap::replacing(&draft.text, &[(*spaces.get(adjectives)?..span.end, String::new())]);
    draft.rewrite(text, &map);
    Some(())
}

/// Makes a part of a change, unless a surer one has its place. It fails if an adjective that is a term would have to change.
fn add(
    attempt: &Attempt,
    text: &str,
    Change { span, forms, tie }: Change,
    parts: &mut Vec<Part>,
) -> Option<()> {
    let own = &text[span.clone()];
    let is_in_the_way = |part: &&mut Part| overlap(part.span(), &span) || *part.span() == span;
    let mut options = costs(own, forms, tie, &attempt.profile().guided);
    match parts.iter_mut().find(is_in_the_way) {
        None => parts.push(Part::Words { span, options, is_governed: false }),
        Some(Part::Words { span: same, options: known, .. }) if *same == span && known.len() > 1 => {
            options.retain(|(form, _)| known.iter().all(|(other, _)| other != form));
            known.extend(options);
        }
        Some(Part::Written(nth, _)) if tie == Tie::Certain && options[0].0 != own => {
            attempt.terms[*nth]
                .paradigm(0)
                .is_none_or(|own| own.part_of_speech != PartOfSpeech::Adjective)
                .then_some(())?;
        }
        Some(_) => {}
    }
    Some(())
}

/// What may stand in the place of the draft's `own` words, each with its cost.
fn costs(own: &str, forms: Vec<String>, tie: Tie, weights: &Weights) -> Vec<(String, f32)> {
    if tie == Tie::Certain {
        return forms.into_iter().map(|form| (form, 0.0)).collect();
    }
    let others = forms.into_iter().filter(|form| form != own).map(|form| (form, weights.revision_cost));
    [(own.to_owned(), 0.0)].into_iter().chain(others).collect()
}
