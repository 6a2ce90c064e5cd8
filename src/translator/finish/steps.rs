//! The steps from a hypothesis to a reviewed translation, in their order.

use std::cell::LazyCell;
use std::sync::Arc;

use super::address::Addressing;
use super::render::{render, unsearched};
use super::{attention, confidence, doubt, repeats, surface};
use crate::check::{self, Searched};
use crate::language::analysis::Analyser;
use crate::model::Lexicons;
use crate::search::Output;
use crate::translator::attempt::Attempt;
use crate::translator::memories::contrast::Unadapted;
use crate::translator::outcome::{Clues, Outcome, Rendered};
use crate::translator::runner::Runner;
use crate::translator::searching::decode::Hypotheses;
use crate::translator::searching::task::Prepared;
use crate::translator::terms::{draft, own_words, swap};

pub fn finish(runner: &impl Runner, attempt: &Attempt, hypotheses: Option<Hypotheses>) -> Outcome {
    if let Some(revision) = &attempt.revision {
        let searched = hypotheses
            .as_ref()
            .and_then(|own| Some((own.prepared.lattice.as_deref()?, &own.outputs[0].0.tokens[..])));
        let mut revised = revision.along(attempt, searched);
        let addressing = revision
            .clues
            .unaddressed
            .as_deref()
            .and_then(|(links, text)| Addressing::new(attempt, links, text));
        addressing.inspect(|addressing| addressing.apply(&mut revised));
        return Outcome {
            ranked: vec![revised],
            clues: Clues { unaddressed: None, ..revision.clues.clone() },
        };
    }
    let Some(Hypotheses { prepared, outputs }) = hypotheses else {
        return Outcome { ranked: vec![unsearched(attempt)], ..Outcome::default() };
    };
    let finished = outputs.into_iter().map(|(output, unadapted)| {
        let mut rendered = render(attempt, &prepared, &output, |texts| likeliest(runner, attempt, texts));
        let is_raw = attempt.plan.request.is_raw;
        let clues = (!is_raw)
            .then(|| review(runner.lexicons(), attempt, &prepared, &output, unadapted, &mut rendered));
        (rendered, clues)
    });
    let (ranked, mut clues): (Vec<_>, Vec<_>) = finished.unzip();
    Outcome { ranked, clues: clues.swap_remove(0).unwrap_or_default() }
}

/// Which of some beginnings of the translation the model finds likeliest.
fn likeliest(runner: &impl Runner, attempt: &Attempt, beginnings: &[String]) -> Option<usize> {
    // One at a time: together they would grow the caches far beyond what the search needs.
    let scores = beginnings.iter().map(|text| runner.score(attempt.plan.pair(attempt.source(), text)));
    let without_end = scores
        .enumerate()
        .filter_map(|(nth, scores)| Some((nth, scores.ok()?.split_last()?.1.iter().sum::<f32>())));
    without_end.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(nth, _)| nth)
}

/// Gives a translation its drafted terms, its findings, its confidence and its final shape.
fn review(
    lexicons: &Lexicons,
    attempt: &Attempt,
    prepared: &Prepared,
    output: &Output,
    unadapted: Unadapted,
    rendered: &mut Rendered,
) -> Clues {
    let mut clues = Clues { followed: unadapted.example, ..Clues::default() };
    let mut alignment = attention::align(attempt, prepared, output, rendered);
    let mut swaps = Vec::new();
    if attempt.is_draft() {
        draft::credit(attempt, &alignment, rendered);
        swaps = swap::find(attempt, &alignment, rendered);
        clues.swapped = swaps.iter().map(|swap| swap.term).collect();
        attention::mark_terms(&mut alignment, attempt, rendered);
    }
    if (0..attempt.terms.len()).any(|nth| draft::lacks(attempt, rendered, nth)) {
        clues.adjectives = draft::adjectives(attempt, &alignment, &rendered.text);
        if prepared.capitals.stretches.is_empty() {
            clues.own_nouns = own_words::of_lacking_terms(attempt, &alignment, rendered);
        }
    }
    let plan = attempt.plan;
    // The review does without a lexicon that cannot be read.
    let lexicon = LazyCell::new(|| {
        plan.target_language.morphology().and_then(|_| lexicons.get(&plan.request.to).ok()?)
    });
    let speller = LazyCell::new(|| lexicons.speller(&plan.request.to).ok()?);
    let searched = Searched {
        source: attempt.source(),
        target: &rendered.text,
        alignment: &alignment,
        thresholds: &attempt.profile().review,
        source_language: plan.source_language,
        target_language: plan.target_language,
        reader: plan.direction.reader,
        speller: &|| speller.as_deref(),
        examples: attempt.examples().iter().flat_map(|own| &own.pairs).map(|pair| &*pair.target).collect(),
        analyser: &|| Analyser::new(plan.source_language, plan.target_language, lexicon.as_deref()),
        bans: &plan.bans,
        prefix: attempt.prefix(),
        is_interface: plan.is_interface,
        listed: attempt.lead_in().map_or(&[], |lead_in| &lead_in.listed),
        recased: &prepared.capitals.in_normal_case,
        is_cut_off: output.cut_off,
        terms: rendered.term_spans().collect(),
        ties: attention::ties(attempt, prepared, output, rendered),
        stray: repeats::stray(attempt, prepared, &alignment, &rendered.text),
    };
    clues.repeated = repeats::find(attempt, &searched, rendered);
    let findings = [unadapted.findings, check::review(&searched)].concat();
    let evidence = confidence::evidence(&searched, &prepared.encoded.tokens, output);
    rendered.confidence = confidence::of(attempt, output, &evidence, &findings);
    rendered.doubt = doubt::of(attempt, &searched, rendered);
    (rendered.findings, rendered.evidence) = (findings, evidence.into());
    let addressing = Addressing::new(attempt, &alignment, &rendered.text);
    // The model would undo a form of address while it revises a draft, so that waits.
    let unaddressed = (addressing.is_some() && !clues.own_nouns.is_empty()).then(|| rendered.text.clone());
    own_words::carry(&mut clues.own_nouns, rendered, |rendered| {
        surface::restore(attempt, &prepared.capitals, &alignment, rendered);
        swap::apply(attempt, &swaps, rendered);
    });
    match unaddressed.filter(|_| !clues.own_nouns.is_empty()) {
        Some(text) => clues.unaddressed = Some(Arc::new((alignment, text))),
        None => addressing.iter().for_each(|addressing| addressing.apply(rendered)),
    }
    clues
}
