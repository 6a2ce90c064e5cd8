//! Finds the words that a draft has in the place of a term.

use super::draft::{is_adjective, lacks};
use super::inflection::Inflection;
use super::term::SentenceTerm;
use crate::check::{Place, WordAlignment};
use crate::language::grammar::PartOfSpeech;
use crate::text::span::{Source, Span, Target};
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Rendered;
use crate::translator::plan::Plan;

/// The noun for each term that a draft lacks, or else none.
pub fn of_lacking_terms(
    attempt: &Attempt,
    alignment: &WordAlignment,
    draft: &Rendered,
) -> Vec<(usize, Span<Target>)> {
    if !attempt.plan.target_language.morphology().is_some_and(|own| own.lists_counterparts()) {
        return Vec::new();
    }
    let lacking = (0..attempt.terms.len()).filter(|&nth| lacks(attempt, draft, nth));
    let found = lacking.map(|nth| {
        let (term, text) = (&attempt.terms[nth], &draft.text);
        let span = own_noun(attempt, alignment, term, draft)?;
        let fits =
            is_like_term(attempt.plan, term, text, span) && !is_adjective(attempt, alignment, term, text);
        fits.then_some((nth, span))
    });
    let found = found.collect::<Option<Vec<_>>>().unwrap_or_default();
    let is_shared = |(nth, span): &(usize, Span<Target>)| {
        found.iter().any(|(other, own)| other != nth && own.overlaps(*span))
    };
    if found.iter().any(is_shared) { Vec::new() } else { found }
}

/// Moves the nouns' spans along while a draft is edited.
pub fn carry(nouns: &mut [(usize, Span<Target>)], draft: &mut Rendered, edit: impl FnOnce(&mut Rendered)) {
    nouns.iter().for_each(|&(nth, span)| draft.written[nth] = Some(Place { target: 0, span }));
    edit(draft);
    nouns.iter_mut().for_each(|(nth, span)| *span = draft.written[*nth].take().map_or(*span, |own| own.span));
}

/// The noun that translates a term's source, all of it and nothing else, with the words that belong to it.
pub fn own_noun(
    attempt: &Attempt,
    alignment: &WordAlignment,
    term: &SentenceTerm,
    draft: &Rendered,
) -> Option<Span<Target>> {
    term.drafted()?.paradigms.first().filter(|(_, own)| own.part_of_speech == PartOfSpeech::Noun)?;
    own_phrase(attempt, alignment, term, &draft.text).filter(|&span| !draft.is_in_term(span))
}

/// Whether the words at `span` are built into the sentence as the term would be.
fn is_like_term(plan: &Plan, term: &SentenceTerm, text: &str, span: Span<Target>) -> bool {
    let (language, Some(inflection)) = (plan.target_language, term.drafted()) else { return false };
    let previous = text[..span.start].split_inclusive([' ', '\'', '’']).next_back().unwrap_or_default();
    // A noun that modifies another may have become an adjective, or the first part of a compound.
    let is_free = !inflection.usage.is_modifier || language.is_preposition(previous.trim_end());
    let has_noun = |phrase: &str| phrase.split(' ').any(|word| language.looks_like_noun(word));
    is_free
        && term.forms.first().is_some_and(|form| has_noun(&form.text) == has_noun(&text[span]))
        && (inflection.has_free_number || !has_other_number(plan, inflection, &text[span]))
}

/// Whether a `noun` is surely not in the number that the term needs.
pub fn has_other_number(plan: &Plan, inflection: &Inflection, noun: &str) -> bool {
    let is_plural = inflection.takes_plural(&inflection.paradigms[0].1);
    plan.analyser().is_some_and(|analyser| {
        let has_reading =
            |is_plural| !analyser.noun_readings(analyser.morphology.head(noun), is_plural, true).is_empty();
        !has_reading(is_plural) && has_reading(!is_plural)
    })
}

fn own_phrase(
    attempt: &Attempt,
    alignment: &WordAlignment,
    term: &SentenceTerm,
    text: &str,
) -> Option<Span<Target>> {
    let (plan, source, least) = (attempt.plan, attempt.source(), &attempt.profile().review);
    let is_content = |word: &Span<Target>| {
        let (language, own) = (plan.target_language, text[*word].to_lowercase());
        language.is_content_word(&own) && !language.is_determiner(&own) && !language.is_preposition(&own)
    };
    let words = Vec::from_iter(alignment.target.iter().map(|word| word.span).filter(is_content));
    let share = |word: Span<Target>, of: Span<Source>| alignment.share(word, |own| own.overlaps(of));
    let best_for = |of: Span<Source>, least: f32| {
        let best = (0..words.len()).max_by(|&a, &b| share(words[a], of).total_cmp(&share(words[b], of)));
        best.filter(|&best| share(words[best], of) >= least)
    };
    // No word has more to do with another part of the source than these.
    let others = alignment.source.iter().map(|word| word.span).filter(|word| !word.overlaps(term.span));
    let others = others.filter(|&word| plan.source_language.is_content_word(&source[word]));
    let taken = Vec::from_iter(others.filter_map(|other| best_for(other, least.partial_share)));
    let belongs = |nth: &usize| !taken.contains(nth) && share(words[*nth], term.span) >= least.partial_share;
    let best = best_for(term.span, least.own_word_share)?;
    let first = (0..=best).rev().take_while(belongs).last()?;
    let span = words[first].through(words[(best..words.len()).take_while(belongs).last()?]);
    let is_joined = text[..span.start].ends_with('-') || text[span.end..].starts_with('-');
    let is_one_phrase = text[span].chars().all(|c| c.is_alphabetic() || " -'’".contains(c));
    (is_one_phrase && !is_joined).then_some(span)
}
