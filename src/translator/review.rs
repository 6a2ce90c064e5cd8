//! Finds the faults of a translation: what is missing, what is invented, and what may be misplaced.

use std::ops::Range;

use super::confidence::{confidence, evidence};
use super::plan::{Plan, Sentence};
use super::rendered::{Fault, Rendered, overlap};
use super::sentence_term::Handling;
use super::task::Prepared;
use super::word_alignment::{SourceWord, TargetWord, WordAlignment};
use super::{copies, evasions};
use crate::WarningCode;
use crate::search::{Output, Repeats};
use crate::subwords::UNKNOWN_TEXT;
use crate::text::words::find_whole;

/// A source word with less attention in all has not been translated. One that has gets about 1 for each token.
const LEAST_COVERAGE: f32 = 0.25;
/// A free translation may do without so many content words in a row.
const LONGEST_TOLERATED: usize = 2;
const CLAUSE_ENDS: [char; 8] = ['.', '!', '?', ',', ';', ':', '(', ')'];
/// A target word with less attention than this on any one source word translates none.
const LEAST_ATTENTION: f32 = 0.25;
/// Fewer such words in a row are articles and auxiliaries.
const SHORTEST_INVENTION: usize = 5;
/// The shorter words of the examples are articles and prepositions.
const SHORTEST_BORROWED: usize = 4;
/// A term is in doubt if no alignment gives its source this much.
const LEAST_TIE: f32 = 0.1;
/// From this many source words on, the model may have stopped for the length alone.
const LONG_SENTENCE: usize = 35;

pub fn review(
    plan: &Plan,
    sentence: &Sentence,
    prepared: &Prepared,
    output: &Output,
    alignment: &WordAlignment,
    rendered: &mut Rendered,
) {
    let (source, text) = (plan.source(sentence), &rendered.text);
    let evidence = evidence(source, text, &prepared.encoded.tokens, output, alignment);
    let mut faults = rendered.faults.clone();
    if output.cut_off {
        let message = "the translation reached the length limit and may repeat itself or be incomplete";
        faults.push(Fault::new(WarningCode::LengthLimit, message));
    }
    faults.extend(unknown_character(sentence, rendered));
    let stray = stray_stand_in(sentence, source, text, prepared, alignment);
    let mut invented = Vec::from_iter(stray.clone());
    // What a prefix says is the user's own business.
    if sentence.prefix.is_empty() {
        for span in omissions(plan, source, text, alignment) {
            let message = format!("`{:.80}` seems to have no translation", &source[span.clone()]);
            faults.push(Fault::new(WarningCode::Omitted, message).in_source(span));
        }
        invented.extend(inventions(alignment));
        invented.extend(borrowed_from_examples(plan, sentence, text, alignment));
        faults.extend(copies::find(plan, source, text, prepared, alignment));
    }
    faults.extend(evasions::find(plan, sentence, text, alignment));
    for span in invented {
        let message = format!("`{:.80}` seems to translate nothing", &text[span.clone()]);
        faults.push(Fault::new(WarningCode::Invented, message).in_target(span));
    }
    faults.extend(doubtful_placements(sentence, prepared, output, rendered));
    // Retries leave too few faults for the regression to learn from.
    let intact = faults.iter().map(|fault| match (fault.code, &fault.source) {
        (WarningCode::Omitted, Some(span)) => 1.0 - span.len() as f32 / source.len() as f32,
        _ => 0.5,
    });
    let confidence = confidence(&evidence) * intact.product::<f32>();
    let stray = stray.map(|span| Repeats { text: text[span].to_owned(), owed: 0 });
    rendered.surplus = stray.or_else(|| spread_term(plan, sentence, alignment, rendered));
    (rendered.faults, rendered.confidence, rendered.evidence) = (faults, confidence, evidence.into());
}

fn unknown_character(sentence: &Sentence, rendered: &Rendered) -> Option<Fault> {
    let found = rendered.text.match_indices(UNKNOWN_TEXT).map(|(at, _)| at..at + UNKNOWN_TEXT.len());
    let is_given = |span: &Range<usize>| {
        span.end <= sentence.prefix.trim_start().len()
            || rendered.written.iter().flatten().any(|(_, term)| overlap(term, span))
    };
    let message = "the model wrote a character that its vocabulary lacks; U+FFFD stands in its place";
    Some(
        Fault::new(WarningCode::UnknownCharacter, message)
            .in_target(found.into_iter().find(|span| !is_given(span))?),
    )
}

/// The stretches of the source that have had no attention, and are more than a translator would leave out.
fn omissions(plan: &Plan, source: &str, text: &str, alignment: &WordAlignment) -> Vec<Range<usize>> {
    let own = |word: &SourceWord| &source[word.span.clone()];
    let digits = String::from_iter(text.chars().filter(char::is_ascii_digit));
    let is_lost_number = |word: &SourceWord| {
        let figures = own(word).trim_matches('0');
        let owed = || alignment.source.iter().filter(|other| own(other) == own(word)).count();
        own(word).bytes().all(|byte| byte.is_ascii_digit()) && digits.matches(figures).count() < owed()
    };
    let is_lost_name = |word: &SourceWord| {
        let is_inside = source[..word.span.start].trim_end().ends_with(char::is_lowercase);
        let is_capitalised = own(word).starts_with(char::is_uppercase) && own(word).chars().count() > 2;
        is_inside
            && is_capitalised
            && word.coverage < LEAST_COVERAGE / 2.0
            && !plan.source_language.looks_like_noun(own(word))
            && !text.contains(own(word))
    };
    let is_content = |word: &&SourceWord| !word.is_term && plan.source_language.is_content_word(own(word));
    let is_covered = |word: &SourceWord| word.is_term || word.coverage >= LEAST_COVERAGE;
    let count = |words: &[SourceWord]| words.iter().filter(is_content).count();
    let lost =
        |words: &[SourceWord]| words.iter().filter(is_content).filter(|word| !is_covered(word)).count();
    let has_lost_much = (lost(&alignment.source) * 4).saturating_sub(2) >= count(&alignment.source);
    let is_one_clause =
        |a: &SourceWord, b: &SourceWord| !source[a.span.end..b.span.start].contains(CLAUSE_ENDS);
    let mut omitted: Vec<Range<usize>> = Vec::new();
    for clause in alignment.source.chunk_by(is_one_clause) {
        let is_lost = has_lost_much || clause.len() > 1 && 2 * lost(clause) > count(clause);
        for stretch in clause.split(is_covered) {
            let is_at_end =
                stretch.last().map(|word| &word.span) == alignment.source.last().map(|word| &word.span);
            let is_cut_off = is_at_end && (stretch.len() > 1 || alignment.source.len() >= LONG_SENTENCE);
            if count(stretch) >= if is_lost || is_cut_off { 1 } else { LONGEST_TOLERATED + 1 }
                || stretch.iter().any(|word| is_lost_number(word) || is_lost_name(word))
            {
                // Articles and auxiliaries draw some attention even in a clause that is lost.
                let stretch = if lost(clause) == count(clause)
                    && lost(clause) > 0
                    && clause.iter().all(|word| !word.is_term)
                {
                    clause
                } else {
                    stretch
                };
                let span = stretch[0].span.start..stretch[stretch.len() - 1].span.end;
                match omitted.last_mut().filter(|last| {
                    !source[last.end.min(span.start)..span.start].contains(char::is_alphanumeric)
                }) {
                    Some(last) => last.end = span.end,
                    None => omitted.push(span),
                }
            }
        }
    }
    omitted
}

/// The stretches of the translation whose words attend to no source word in particular.
fn inventions(alignment: &WordAlignment) -> Vec<Range<usize>> {
    let is_grounded = |word: &TargetWord| word.is_term || word.attention >= LEAST_ATTENTION;
    let stretches = alignment.target.split(is_grounded).filter(|stretch| stretch.len() >= SHORTEST_INVENTION);
    stretches.map(|stretch| stretch[0].span.start..stretch[stretch.len() - 1].span.end).collect()
}

/// The first word that comes from the list before an interface string, and not from the string.
fn borrowed_from_examples(
    plan: &Plan,
    sentence: &Sentence,
    text: &str,
    alignment: &WordAlignment,
) -> Option<Range<usize>> {
    plan.lead_in_of(sentence).filter(|_| plan.is_interface)?;
    let examples = plan.target_language.interface_strings().join(" ").to_lowercase();
    let is_borrowed = |word: &&TargetWord| {
        let own = text[word.span.clone()].to_lowercase();
        !word.is_term
            && word.attention < LEAST_ATTENTION
            && own.chars().count() >= SHORTEST_BORROWED
            && find_whole(&examples, &own).next().is_some()
    };
    alignment.target.iter().find(is_borrowed).map(|word| word.span.clone())
}

/// A stand-in that the model has written a second time, where no kept text or term takes its place.
fn stray_stand_in(
    sentence: &Sentence,
    source: &str,
    text: &str,
    prepared: &Prepared,
    alignment: &WordAlignment,
) -> Option<Range<usize>> {
    let is_stand_in = |word: &str| {
        prepared.stand_ins.iter().any(|own| own == word)
            && !source.contains(word)
            && !word.contains(char::is_lowercase)
            || sentence
                .terms
                .iter()
                .any(|term| matches!(&term.handling, Handling::StoodIn(own) if own.is_stray(word)))
    };
    alignment
        .target
        .iter()
        .find(|word| !word.is_term && is_stand_in(&text[word.span.clone()]))
        .map(|word| word.span.clone())
}

/// The terms that neither alignment ties to their source.
fn doubtful_placements(
    sentence: &Sentence,
    prepared: &Prepared,
    output: &Output,
    rendered: &Rendered,
) -> Vec<Fault> {
    let doubtful = output.placements.iter().filter_map(|placement| {
        let nth = prepared.terms[placement.constraint];
        let (source, traces) =
            (sentence.local(&sentence.terms[nth]), &output.traces[placement.tokens.clone()]);
        let rows = traces.iter().map(|trace| &trace.attention).chain([&traces[0].foreseen]);
        let tie = rows.map(|row| row[prepared.positions(&source)].iter().sum()).fold(0.0, f32::max);
        let (_, target) = rendered.written[nth].clone().filter(|_| tie < LEAST_TIE)?;
        let message = format!("`{:.80}` may stand in the wrong place", placement.text);
        Some(Fault::new(WarningCode::DoubtfulPlacement, message).in_source(source).in_target(target))
    });
    doubtful.collect()
}

/// A term that the model has written again, later, for a source word that is none of the term's.
fn spread_term(
    plan: &Plan,
    sentence: &Sentence,
    alignment: &WordAlignment,
    rendered: &Rendered,
) -> Option<Repeats> {
    let source = plan.source(sentence);
    let (spread, _) = rendered.written.iter().zip(&sentence.terms).find(|(written, term)| {
        let Some((_, span)) = written.as_ref().filter(|_| term.occurrence.is_some() && !term.is_drafted())
        else {
            return false;
        };
        let stem = plan.source_language.stem(&source[sentence.local(term)].to_lowercase()).into_owned();
        alignment.target.iter().any(|word| {
            !word.is_term
                && word.span.start > span.start
                && rendered.text[word.span.clone()] == rendered.text[span.clone()]
                && alignment.source_of(word).is_some_and(|other| {
                    let other = &source[other.clone()];
                    plan.source_language.is_content_word(other) && !other.to_lowercase().contains(&stem)
                })
        })
    })?;
    let text = &rendered.text[spread.clone()?.1];
    let owed =
        rendered.written.iter().flatten().map(|(_, span)| rendered.text[span.clone()].matches(text).count());
    Some(Repeats { text: text.to_owned(), owed: owed.sum::<usize>() as u32 })
}
