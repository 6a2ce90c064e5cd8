//! Puts the terms that a translation lacks in the places of their substitutes.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::wordings::{Place, Wanted, wordings};
use crate::check::{Checker, is_about_terms};
use crate::glossary::Occurrence;
use crate::language::analysis::Analyser;
use crate::request::find_occurrences;
use crate::text::interrupt::Interrupt;
use crate::{Inflect, Request, SentencePair, Translation, Translator, Warning, language};

/// So many places of one text are tried. Each takes a check of all of it.
const MOST_MENDED: usize = 20;

/// The `checked` translation with as many of its terms as can be put in, and its findings then. `sure` are the places
/// of the substitutes that stand for a term and for nothing else.
pub fn mended(
    translator: &Translator,
    checker: &Checker,
    request: &Request,
    checked: &Translation,
    sure: &[Range<usize>],
) -> Option<Translation> {
    let source = request.lift(&request.text, request.markup, &|_| false).ok()?;
    let occurrences =
        find_occurrences(request, &source, checker.source_lexicon.as_deref(), &Interrupt::default()).ok()?;
    let [from, to] = [&request.from, &request.to].map(|tag| language::of(tag));
    let analyser = Analyser::new(from, to, checker.lexicon.as_deref());
    let sure = FxHashSet::from_iter(sure);
    let mut wrong = Vec::from_iter(
        checked.warning_details.iter().filter(|own| is_about_terms(own) && sure.contains(&own.target_span)),
    );
    wrong.sort_by_key(|finding| finding.target_span.start);

    // From the end, so that the places before a change stay where they are.
    let (mut best, mut unchanged) = (None::<Translation>, checked.text.len());
    for finding in wrong.into_iter().take(MOST_MENDED).rev() {
        let (current, span) =
            (best.as_ref().unwrap_or(checked), source.offsets().to_plain(finding.source_span.clone()));
        let occurrence = occurrences.iter().find(|own| own.span.as_ref() == Some(&span));
        let place = (finding.target_span.end <= unchanged)
            .then(|| Place::new(&current.text, finding.target_span.clone()))
            .flatten();
        let (Some(occurrence), Some(place)) = (occurrence, place) else { continue };
        let wanted = wanted(occurrence, source.plain(), span, from);
        let mut starts = wordings(&place, &wanted, to, analyser);
        starts.retain(|start| {
            request.inflect != Inflect::Never || start.to_lowercase().ends_with(&wanted.target.to_lowercase())
        });
        let text = likeliest(
            translator,
            request,
            Vec::from_iter(starts.into_iter().map(|start| start + place.after)),
        );
        if let Some(new) = text
            .and_then(|text| checker.check(request, &text).ok())
            .filter(|new| is_better(new, current, finding))
        {
            unchanged = new.text.bytes().zip(current.text.bytes()).take_while(|(a, b)| a == b).count();
            best = Some(new);
        }
    }
    best
}

fn wanted<'a>(
    occurrence: &'a Occurrence,
    source: &str,
    span: Range<usize>,
    language: &dyn language::Language,
) -> Wanted<'a> {
    let (syntax, found) = (language.syntax(), &source[span.clone()]);
    Wanted {
        source: &occurrence.source,
        target: &occurrence.targets[0],
        grammar: &occurrence.grammars[0],
        is_plural: syntax.is_some_and(|syntax| syntax.is_plural(found)),
        stands_alone: !occurrence.inflected && source.trim_matches(|c: char| !c.is_alphanumeric()) == found,
        is_referred_to: syntax.is_none_or(|syntax| syntax.may_refer_back(&source[span.end..])),
        usage: syntax.map(|syntax| syntax.usage(source, span)).unwrap_or_default(),
    }
}

fn likeliest(translator: &Translator, request: &Request, mut texts: Vec<String>) -> Option<String> {
    if texts.len() <= 1 {
        return texts.pop();
    }
    let pairs = Vec::from_iter(
        texts.iter().map(|text| SentencePair::new(&request.from, &request.to, &request.text, text)),
    );
    let scores = translator.score(&pairs).into_iter().map(|tokens| Some(tokens.ok()?.iter().sum::<f32>()));
    let mut scored = Vec::from_iter(scores.collect::<Option<Vec<_>>>()?.into_iter().zip(texts));
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    (scored[0].0 - scored[1].0 > translator.profile().review.least_lead_of_fix)
        .then(|| scored.swap_remove(0).1)
}

/// Whether a translation is rid of a finding, and has no new one.
fn is_better(new: &Translation, old: &Translation, mended: &Warning) -> bool {
    let identity = |finding: &Warning| (finding.code.name(), finding.source_span.clone());
    let mut known = FxHashSet::from_iter(old.warning_details.iter().map(identity));
    known.remove(&identity(mended));
    new.warning_details.iter().all(|finding| known.contains(&identity(finding)))
}
