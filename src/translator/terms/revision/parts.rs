//! Divides a translation into the parts that a revision may change, and those that stay.

use std::ops::Range;

use super::{Part, Revision};
use crate::check::Place;
use crate::language::counterparts::{self, Stretch};
use crate::language::grammar::PartOfSpeech;
use crate::language::morphology::Paradigm;
use crate::translator::attempt::Attempt;
use crate::translator::outcome::{Clues, Outcome, Rendered};
use crate::translator::terms::term::SentenceTerm;

impl Revision {
    /// There is none unless the draft has a noun for each term that the `next` attempt is to bring in.
    pub fn of_agreement(next: &Attempt, outcome: &Outcome) -> Option<Self> {
        let Clues { own_nouns, followed, unaddressed, swapped, .. } = &outcome.clues;
        let mut draft = own_nouns.first().map(|_| outcome.best().clone())?;
        for &(nth, span) in own_nouns {
            draft.written[nth] = Some(Place { target: 0, span });
            draft.findings.retain(|finding| finding.target != Some(span));
        }
        let is_lacking = |nth: usize| own_nouns.iter().any(|&(own, _)| own == nth);
        let mut parts = parts(&draft, |span, previous| {
            counterparts::agreeing(
                next.plan.target_language,
                &draft.text,
                span,
                previous.is_some_and(is_lacking),
            )
        });
        for part in &mut parts {
            if let Part::Written(nth, span) = part
                && is_lacking(*nth)
            {
                let forms = fitting_forms(next, &next.terms[*nth], &draft.text[span.clone()])?;
                *part = Part::Lacking(*nth, span.clone(), forms);
            }
        }
        let clues = Clues {
            followed: *followed,
            unaddressed: unaddressed.clone(),
            swapped: swapped.clone(),
            ..Clues::default()
        };
        let revision = Self { draft, clues, parts, cost: next.profile().guided.revision_cost };
        next.plan.bans.allows(&revision.with(next, &[]).text).then_some(revision)
    }

    /// There is none unless a preposition follows a noun that the model has not read in its place.
    pub fn of_links(attempt: &Attempt, draft: &Rendered, is_unread: impl Fn(usize) -> bool) -> Option<Self> {
        let is_noun = |nth: usize| {
            attempt.terms[nth].paradigm(0).is_some_and(|own| own.part_of_speech == PartOfSpeech::Noun)
        };
        let parts = parts(draft, |span, previous| {
            let follows_noun = previous.is_some_and(|nth| is_unread(nth) && is_noun(nth));
            counterparts::linking(attempt.plan.target_language, &draft.text, span, follows_noun)
        });
        parts.iter().find(|part| matches!(part, Part::Words(own) if !own.others.is_empty()))?;
        Some(Self {
            draft: draft.clone(),
            clues: Clues::default(),
            parts,
            cost: attempt.profile().guided.link_cost,
        })
    }
}

/// The terms of a translation, and what `divide` makes of the text between them. That also gets the term before.
fn parts(draft: &Rendered, divide: impl Fn(Range<usize>, Option<usize>) -> Vec<Stretch>) -> Vec<Part> {
    let places = draft.written.iter().enumerate().filter_map(|(nth, place)| Some((nth, (*place)?.span)));
    let mut places = Vec::from_iter(places);
    places.sort_by_key(|(_, span)| span.start);
    let (mut parts, mut end, mut previous) = (Vec::new(), 0, None);
    for (nth, span) in places {
        parts.extend(divide(end..span.start, previous).into_iter().map(Part::Words));
        parts.push(Part::Written(nth, span.range()));
        (end, previous) = (span.end, Some(nth));
    }
    parts.extend(divide(end..draft.text.len(), previous).into_iter().map(Part::Words));
    parts
}

/// The forms of a term's first target. If that has the same cells as the model's `own` noun, only some may fit.
fn fitting_forms(attempt: &Attempt, term: &SentenceTerm, own: &str) -> Option<Vec<(usize, bool)>> {
    let (target, inflection) = (term.forms.first()?.target, term.inflection.as_ref()?);
    let paradigm = term.paradigm(target)?;
    let readings = attempt.plan.analyser()?.noun_readings(own, inflection.takes_plural(paradigm), true);
    let is_comparable = |(own, _): &(Paradigm, _)| {
        own.shape == paradigm.shape
            && own.cells.iter().map(|cell| cell.features).eq(paradigm.cells.iter().map(|cell| cell.features))
    };
    let fits = |at: usize| {
        let mut cells = paradigm.cells.iter().filter(|cell| cell.text.value == term.forms[at].text);
        cells.any(|cell| readings.iter().any(|(_, features)| features.contains(&cell.features)))
    };
    let all = (0..term.forms.len()).filter(|&at| term.forms[at].target == target);
    let is_known = !readings.is_empty() && readings.iter().all(is_comparable);
    Some(all.map(|at| (at, !is_known || fits(at))).collect())
}
