//! The second try at a sentence whose translation has a fault, and the choice between the two.

use std::ops::Range;

use super::evasions;
use super::memories::examples::Trust;
use super::plan::{Plan, Remedies, Sentence, with_terms};
use super::reading::LABEL_ENDS;
use super::rendered::{Rendered, overlap, shifted};
use super::sentence_term::SentenceTerm;
use crate::WarningCode::{
    DoubtfulPlacement, DoubtfulSynonym, Invented, LengthLimit, MatchNotAdapted, Omitted, UnknownCharacter,
    Untranslated,
};
use crate::align::links::bare_words;
use crate::text::clauses::{best_cut, is_between_clauses};
use crate::text::sentences::trimmed;

/// A sentence of fewer tokens is searched again and not cut.
const SHORTEST_TO_CUT: usize = 20;
/// From this many tokens on, any space will do for a cut.
const SHORTEST_TO_CUT_ANYWHERE: usize = 48;
/// How much confidence a translation may give up for having fewer faults.
const TOLERANCE: f32 = 0.15;
/// The same where a term has only spread, since it may be the best word for the other source word too.
const TOLERANCE_FOR_REPEATS: f32 = 0.05;

/// What to translate instead: two parts, or the whole with remedies. It is empty if nothing promises help.
pub fn attempt<'a>(plan: &Plan, sentence: &Sentence<'a>, found: &Rendered) -> Vec<Sentence<'a>> {
    if let Some(example) =
        found.doubted.filter(|&example| Trust::after(&sentence.doubts, example) != Trust::None)
    {
        return vec![Sentence {
            doubts: [&sentence.doubts[..], &[example]].concat(),
            opening: Vec::new(),
            ..sentence.clone()
        }];
    }
    let source = plan.source(sentence);
    let spans = |code| {
        Vec::from_iter(
            found.faults.iter().filter(|fault| fault.code == code).filter_map(|fault| fault.source.clone()),
        )
    };
    let is_overtaxed = [Omitted, Invented, LengthLimit, Untranslated].iter().any(|&code| found.has(code));
    let remedies = Remedies {
        must_cover: spans(Omitted),
        adds_full_stop: is_overtaxed
            && sentence.prefix.is_empty()
            && source.trim_end_matches(LABEL_ENDS).ends_with(char::is_alphanumeric)
            && (!source.ends_with('.') || source.ends_with("...")),
        bans_unknown_token: found.has(UnknownCharacter),
        avoided: evasions::beginnings(found),
        shown_as_targets: spans(DoubtfulPlacement),
        repeats: found.surplus.clone(),
    };
    let may_search_again = remedies != Remedies::default() && sentence.remedies == Remedies::default();
    let terms = Vec::from_iter(sentence.terms.iter().map(|term| sentence.local(term)));
    // A cut in the middle may part a subject from its verb, so for a small fault it is the last resort.
    let is_small = may_search_again
        && 3 * harm(source, found) < source.len()
        && sentence.tokens < SHORTEST_TO_CUT_ANYWHERE;
    let in_middle = || {
        let at = is_overtaxed.then(|| best_cut(source, &terms, plan.source_language))??;
        let is_between = is_between_clauses(source, at, plan.source_language);
        let shortest = if is_between { SHORTEST_TO_CUT } else { SHORTEST_TO_CUT_ANYWHERE };
        let ends_sentence = is_between && source[..at].trim_end().ends_with(['.', '!', '?', ';', ':']);
        (ends_sentence || !is_small && sentence.tokens >= shortest).then_some(at)
    };
    let is_free = |at: &usize| {
        sentence.prefix.is_empty() && !terms.iter().any(|term| term.start < *at && *at < term.end)
    };
    let beside_omission =
        remedies.must_cover.iter().find_map(|omitted| beside_outer_clause(plan, source, omitted));
    if let Some(at) = beside_omission.or_else(in_middle).filter(is_free) {
        return [0..at, at..source.len()].map(|span| part(plan, sentence, span)).into();
    } else if !may_search_again {
        return Vec::new();
    }
    let mut terms = sentence.terms.clone();
    for stretch in remedies.must_cover.iter().filter(|_| plan.request.method.needs().places_terms) {
        let words = bare_words(&source[stretch.clone()])
            .into_iter()
            .map(|word| shifted(&word, sentence.span.start + stretch.start));
        let is_number =
            |word: &Range<usize>| plan.lifted.plain()[word.clone()].bytes().all(|byte| byte.is_ascii_digit());
        let is_free = |word: &Range<usize>| sentence.terms.iter().all(|term| !overlap(&term.span, word));
        terms.extend(
            words
                .filter(|word| is_number(word) && is_free(word))
                .map(|word| SentenceTerm::kept(plan.lifted.plain(), word)),
        );
    }
    terms.sort_by_key(|term| term.span.start);
    vec![Sentence { terms, remedies, opening: Vec::new(), ..sentence.clone() }]
}

/// The cut that sets an omitted first or last clause apart.
fn beside_outer_clause(plan: &Plan, source: &str, omitted: &Range<usize>) -> Option<usize> {
    let has_words = |text: &str| text.contains(char::is_alphanumeric);
    let at = match (has_words(&source[..omitted.start]), has_words(&source[omitted.end..])) {
        (false, true) => omitted.end + source[omitted.end..].find(' ')? + 1,
        (true, false) => source[..omitted.start].rfind(' ')? + 1,
        _ => return None,
    };
    let follows_mark = !source[..at].trim_end().ends_with(char::is_alphanumeric);
    (follows_mark
        && has_words(&source[..at])
        && has_words(&source[at..])
        && is_between_clauses(source, at, plan.source_language))
    .then_some(at)
}

fn part<'a>(plan: &Plan, whole: &Sentence<'a>, span: Range<usize>) -> Sentence<'a> {
    let span = shifted(&span, whole.span.start);
    let terms = Vec::from_iter(whole.terms.iter().filter(|term| span.contains(&term.span.start)).cloned());
    let span = with_terms(trimmed(plan.lifted.plain(), span), &terms);
    Sentence {
        tokens: whole.tokens * span.len() / whole.span.len(),
        span,
        terms,
        examples: whole.examples.clone(),
        ..Sentence::default()
    }
}

/// The better of a sentence's `first` translations and those of its `attempt`. Each list has the best first.
pub fn choose(
    plan: &Plan,
    sentence: &Sentence,
    first: Vec<Rendered>,
    attempt: &[Sentence],
    mut found: Vec<Vec<Rendered>>,
) -> Vec<Rendered> {
    let mut second = match (attempt, &found[..]) {
        ([left, right], [lefts, rights]) => {
            let gap = &plan.lifted.plain()[left.span.end..right.span.start];
            let parts = [left, right]
                .map(|part| part.span.start - sentence.span.start..part.span.end - sentence.span.start);
            let pairs = lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right)));
            let mut joined = Vec::from_iter(
                pairs.map(|(left, right)| Rendered::joined(left.clone(), gap, right.clone(), parts.clone())),
            );
            joined.sort_by(|a, b| b.score.total_cmp(&a.score));
            joined.truncate(lefts.len().max(rights.len()));
            joined
        }
        _ => {
            let is_original = Vec::from_iter(
                attempt[0].terms.iter().map(|term| sentence.terms.iter().any(|own| own.span == term.span)),
            );
            for rendered in &mut found[0] {
                let mut is_original = is_original.iter();
                rendered.written.retain(|_| is_original.next() == Some(&true));
            }
            found.swap_remove(0)
        }
    };
    let [before, after] = [&first[0], &second[0]].map(|best| harm(plan.source(sentence), best));
    let tolerance = match first[0].faults.is_empty() {
        _ if after == before => 0.0,
        // Any word is better than a damaged one.
        _ if first[0].has(UnknownCharacter) => 1.0,
        // A match gives confidence even to what it has made wrong.
        _ if first[0].has(MatchNotAdapted) => 1.0,
        true => TOLERANCE_FOR_REPEATS,
        false => TOLERANCE,
    };
    // Held back from its end, the model may just ramble on.
    let is_padded = !attempt[0].remedies.must_cover.is_empty()
        && second[0].text.len() > first[0].text.len() + before * 3 / 2 + 10;
    let is_better = after <= before && second[0].confidence + tolerance > first[0].confidence;
    if !is_better || is_padded {
        return first;
    }
    second.iter_mut().for_each(|rendered| evasions::keep_in_doubt(&first[0], rendered));
    second
}

/// How many bytes the faults concern.
fn harm(source: &str, rendered: &Rendered) -> usize {
    let faults = rendered.faults.iter().map(|fault| match fault.code {
        DoubtfulSynonym | Invented => fault.target.as_ref().map_or(0, Range::len),
        Omitted | LengthLimit | Untranslated | UnknownCharacter | DoubtfulPlacement => {
            fault.source.as_ref().map_or(source.len(), Range::len)
        }
        MatchNotAdapted => source.len(),
        _ => 0,
    });
    faults.sum::<usize>() + usize::from(rendered.surplus.is_some())
}
