//! Where a given translation has the terms of its source, in any form, and the words that are forbidden.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::forms::Place;
use super::presence::{Presence, folded};
use crate::glossary::{Occurrence, find_deprecated};
use crate::language::analysis::Analyser;
use crate::language::lexicon::Lexicon;
use crate::request::find_occurrences;
use crate::text::interrupt::Interrupt;
use crate::text::markup::Lifted;
use crate::text::span::{Source, Span, Target, overlap};
use crate::{Inflect, Request, Result, TermReport, TermStatus, language};

#[derive(Default)]
pub struct Wording {
    pub reports: Vec<TermReport>,
    /// The required terms that it lacks, each once.
    pub missing: Vec<(Span<Source>, Occurrence)>,
    pub forbidden: Vec<Forbidden>,
}

/// A word that the translation should not have.
pub struct Forbidden {
    pub word: String,
    pub span: Span<Target>,
    /// For a deprecated target: the words of the source that it must not translate, and where they are.
    pub source: Option<(String, Span<Source>)>,
}

impl Wording {
    pub fn find(
        request: &Request,
        [source, target]: [&Lifted; 2],
        translation: &str,
        [source_lexicon, lexicon]: [Option<&Lexicon>; 2],
    ) -> Result<Self> {
        let mut occurrences = find_occurrences(request, source, source_lexicon, &Interrupt::default())?;
        occurrences
            .retain(|own| !own.overlapped && own.span.as_ref().is_some_and(|span| is_prose(source, span)));
        let mut unwanted = unwanted(request, source_lexicon, source)?;
        let mut wording = Self::default();
        if occurrences.is_empty() && unwanted.is_empty() {
            return Ok(wording);
        }
        let (language, inflects) = (language::of(&request.to), request.inflect != Inflect::Never);
        let analyser = Analyser::new(language::of(&request.from), language, lexicon);
        let presence = Presence::new(target.plain(), language, analyser).with_lexicon(lexicon);
        let mut copies = FxHashMap::default();
        occurrences.retain(|own| {
            let name = possible_name(own, source);
            !name.is_some_and(|name| *copies.entry(name).or_insert_with(|| presence.has_copy_of(name)))
        });
        let terms = Ranges::new(occurrences.iter().filter_map(|own| own.span.clone()));
        unwanted.retain(|(own, _)| own.as_ref().is_none_or(|span| !terms.has_other_across(span)));

        let in_translation = |span: Span<Target>| target.offsets().to_marked(span.range());
        let (mut places, mut taken, mut named) =
            (FxHashMap::default(), Taken::default(), FxHashSet::default());
        for term in &occurrences {
            let mut report = TermReport::unapplied(term, source.offsets());
            let is_first = named.insert(report.source.clone());
            let own =
                places.entry((&term.source, &term.targets, &term.grammars, term.verbatim)).or_insert_with(
                    || Places::new(presence.of_term(term, inflects).into_iter().map(|own| own.place)),
                );
            // A translator may write a pronoun for a repeated term, so one place serves for all.
            if let Some(place) = own.take_next(&mut taken).or(own.all.first().copied()) {
                let span = in_translation(place.span);
                (report.target, report.status) = (term.targets[place.target].clone(), TermStatus::Applied);
                (report.written, report.target_span) =
                    (Some(translation[span.clone()].to_owned()), Some(span));
            } else if term.required && is_first {
                wording.missing.push((report.source_span.clone().unwrap_or_default().into(), term.clone()));
            }
            wording.reports.push(report);
        }

        let wanted = Ranges::new(places.values().flat_map(|own| &own.all).map(|place| place.span.range()));
        let (mut places, mut taken) = (FxHashMap::default(), Taken::default());
        for (own, word) in &unwanted {
            let find = || {
                let spans = presence.of_word(word, inflects).filter(|span| !wanted.has_around(&span.range()));
                Places::new(spans.map(|span| Place { target: 0, span }))
            };
            let Some(place) = places.entry(word).or_insert_with(find).take_next(&mut taken) else { continue };
            let source = own
                .clone()
                .map(|own| (source.plain()[own.clone()].to_owned(), source.offsets().to_marked(own).into()));
            wording.forbidden.push(Forbidden {
                word: word.clone(),
                span: in_translation(place.span).into(),
                source,
            });
        }
        Ok(wording)
    }
}

type Taken = FxHashSet<Range<usize>>;

/// Where the translation has one term. Its occurrences in the source take them in turn.
struct Places {
    all: Vec<Place>,
    next: usize,
}

impl Places {
    fn new(all: impl Iterator<Item = Place>) -> Self {
        Self { all: all.collect(), next: 0 }
    }

    fn take_next(&mut self, taken: &mut Taken) -> Option<Place> {
        let mut rest = self.all[self.next..].iter().inspect(|_| self.next += 1);
        rest.find(|place| taken.insert(place.span.range())).copied()
    }
}

/// Sorted by their starts. Each has the furthest end of those up to it.
struct Ranges(Vec<(Range<usize>, usize)>);

impl Ranges {
    fn new(ranges: impl Iterator<Item = Range<usize>>) -> Self {
        let (mut all, mut furthest) = (Vec::from_iter(ranges.map(|range| (range, 0))), 0);
        all.sort_unstable_by_key(|(range, _)| range.start);
        for (range, reach) in &mut all {
            furthest = furthest.max(range.end);
            *reach = furthest;
        }
        Self(all)
    }

    fn has_around(&self, span: &Range<usize>) -> bool {
        let earlier = &self.0[..self.0.partition_point(|(own, _)| own.start <= span.start)];
        earlier.last().is_some_and(|&(_, reach)| span.end <= reach)
    }

    fn has_other_across(&self, span: &Range<usize>) -> bool {
        let rest = &self.0[self.0.partition_point(|&(_, reach)| reach <= span.start)..];
        rest.iter()
            .take_while(|(own, _)| own.start < span.end)
            .any(|(own, _)| own != span && overlap(own, span))
    }
}

/// No term matches inside kept text, but one may hold it whole.
fn is_prose(source: &Lifted, span: &Range<usize>) -> bool {
    source.kept_across(span).iter().all(|kept| source.may_be_part_of(kept, span))
}

/// `Windows` is no plural of `window` to a translator who has copied it.
fn possible_name<'s>(found: &Occurrence, source: &'s Lifted) -> Option<&'s str> {
    let own = &source.plain()[found.span.clone()?];
    let is_name = found.inflected && own.starts_with(char::is_uppercase) && own.contains(char::is_lowercase);
    let is_own_target = || found.targets.iter().any(|own| folded(own) == folded(&found.source));
    (is_name && !is_own_target()).then_some(own)
}

/// A deprecated target with the bytes of its source, or else a word that the request forbids.
type Unwanted = (Option<Range<usize>>, String);

fn unwanted(request: &Request, lexicon: Option<&Lexicon>, source: &Lifted) -> Result<Vec<Unwanted>> {
    let mut deprecated =
        find_deprecated(source.plain(), &request.glossaries, lexicon.and_then(|own| own.inflector.as_ref()))?;
    deprecated.retain(|(span, _)| is_prose(source, span));
    let forbidden = request.forbidden.iter().map(|word| (None, word.trim().to_owned()));
    Ok(deprecated.into_iter().map(|(span, word)| (Some(span), word)).chain(forbidden).collect())
}
