//! Where a given translation has the terms of its source, in any form, and the words that are forbidden.

use std::ops::Range;

use super::presence::{Presence, folded};
use crate::glossary::{Occurrence, find_deprecated};
use crate::language::analysis::Analyser;
use crate::language::lexicon::Lexicon;
use crate::request::find_occurrences;
use crate::text::interrupt::Interrupt;
use crate::text::markup::Lifted;
use crate::text::span::{Source, Span, Target, overlap};
use crate::text::words::find_whole;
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
        lexicon: Option<&Lexicon>,
    ) -> Result<Self> {
        let mut occurrences = find_occurrences(request, source, &Interrupt::default())?;
        occurrences.retain(|found| applies(found, source, target));
        let unwanted = unwanted(request, source, &occurrences)?;
        let mut wording = Self::default();
        if occurrences.is_empty() && unwanted.is_empty() {
            return Ok(wording);
        }
        let (language, inflects) = (language::of(&request.to), request.inflect != Inflect::Never);
        let analyser = Analyser::new(language::of(&request.from), language, lexicon);
        let presence = Presence::new(target.plain(), language, analyser).with_lexicon(lexicon);
        let in_translation = |span: Span<Target>| target.offsets().to_marked(span.range());
        let (mut taken, mut wanted) = (Vec::new(), Vec::new());
        for occurrence in occurrences {
            let places =
                Vec::from_iter(presence.of_term(&occurrence, inflects).into_iter().map(|own| own.place));
            let mut report = TermReport::unapplied(&occurrence, source.offsets());
            // A translator may write a pronoun for a repeated term, so one place serves for all.
            if let Some(place) = places.iter().find(|place| !taken.contains(&place.span)).or(places.first()) {
                taken.push(place.span);
                let span = in_translation(place.span);
                (report.target, report.status) =
                    (occurrence.targets[place.target].clone(), TermStatus::Applied);
                (report.written, report.target_span) =
                    (Some(translation[span.clone()].to_owned()), Some(span));
            } else if occurrence.required && wording.reports.iter().all(|known| known.source != report.source)
            {
                wording.missing.push((report.source_span.clone().unwrap_or_default().into(), occurrence));
            }
            wording.reports.push(report);
            wanted.extend(places.into_iter().map(|place| place.span));
        }
        let mut named = Vec::new();
        for (own, word) in unwanted {
            let is_wanted =
                |span: &Span<Target>| wanted.iter().any(|own| own.start <= span.start && span.end <= own.end);
            let Some(span) =
                presence.of_word(&word, inflects).find(|span| !is_wanted(span) && !named.contains(span))
            else {
                continue;
            };
            named.push(span);
            let source = own
                .map(|own| (source.plain()[own.clone()].to_owned(), source.offsets().to_marked(own).into()));
            wording.forbidden.push(Forbidden { word, span: in_translation(span).into(), source });
        }
        Ok(wording)
    }
}

/// No term matches inside kept text, but one may hold it whole.
fn is_prose(source: &Lifted, span: &Range<usize>) -> bool {
    source.kept().iter().filter(|kept| overlap(kept, span)).all(|kept| source.may_be_part_of(kept, span))
}

fn applies(found: &Occurrence, source: &Lifted, target: &Lifted) -> bool {
    let Some(span) = found.span.as_ref().filter(|span| !found.overlapped && is_prose(source, span)) else {
        return false;
    };
    // `Windows` is no plural of `window` to a translator who has copied it.
    let own = &source.plain()[span.clone()];
    let is_name = found.inflected && own.starts_with(char::is_uppercase) && own.contains(char::is_lowercase);
    let is_own_target = || found.targets.iter().any(|own| folded(own) == folded(&found.source));
    !is_name || is_own_target() || find_whole(target.plain(), own).next().is_none()
}

/// A deprecated target with the bytes of its source, or else a word that the request forbids.
type Unwanted = (Option<Range<usize>>, String);

fn unwanted(request: &Request, source: &Lifted, terms: &[Occurrence]) -> Result<Vec<Unwanted>> {
    let is_in_other_term = |span: &Range<usize>| {
        terms.iter().filter_map(|found| found.span.as_ref()).any(|own| own != span && overlap(own, span))
    };
    let mut deprecated = find_deprecated(source.plain(), &request.glossaries)?;
    deprecated.retain(|(span, _)| is_prose(source, span) && !is_in_other_term(span));
    let forbidden = request.forbidden.iter().map(|word| (None, word.trim().to_owned()));
    Ok(deprecated.into_iter().map(|(span, word)| (Some(span), word)).chain(forbidden).collect())
}
