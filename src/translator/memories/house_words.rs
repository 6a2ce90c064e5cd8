//! The nouns that a project always translates in one way. They become terms, as if a glossary had them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::align::links::bare_words;
use crate::glossary::Occurrence;
use crate::language::Language;
use crate::language::analysis::Analyser;
use crate::language::grammar::{Grammar, PartOfSpeech};
use crate::language::syntax::{Syntax, Usage};
use crate::memory::Snapshot;
use crate::text::span::{Source, Span};
use crate::text::words::find_whole;
use crate::translator::plan::{Plan, Sentence};
use crate::translator::terms::term::SentenceTerm;
use crate::{Result, Translation};

/// So many of the newest units with a word are asked.
const MOST_UNITS: usize = 24;
/// There must be so many, and this share of them must agree.
const FEWEST_UNITS: usize = 3;
const LEAST_SHARE: f32 = 0.75;
/// With more, the sentence would be the memory's and not the model's.
const MOST_PER_SENTENCE: usize = 3;
const ORIGIN: &str = "\0the memory";

/// Adds them to the `nth` sentence, if the memory is about its subject.
pub fn add(plan: &mut Plan, nth: usize, snapshot: &Snapshot) -> Result<()> {
    // A near match says more, and a term would keep the search from following it.
    let best = plan.sentences[nth].examples.as_ref().and_then(|examples| examples.pairs.first());
    let similarity = best.map(|pair| pair.similarity(plan.source(&plan.sentences[nth])));
    if similarity.is_none_or(|own| own >= plan.direction.profile.memory.least_similarity) {
        return Ok(());
    }
    let found = plan.analyser().map(|analyser| find(plan, &plan.sentences[nth], analyser, snapshot));
    for occurrence in found.into_iter().flatten().take(MOST_PER_SENTENCE) {
        let (sentence, Some(span)) = (&plan.sentences[nth], occurrence.span.clone()) else { continue };
        let numbered = (plan.occurrences.len(), &occurrence);
        let term = SentenceTerm::new(
            plan.request,
            plan.analyser(),
            plan.lexicon.as_deref(),
            &plan.bans,
            plan.lifted.plain(),
            numbered,
            span,
        )?;
        // Only a term that can be fitted to its sentence is better than the model's word.
        if term.drafted().is_some() {
            let term = SentenceTerm { span: term.span.within(sentence.span.placed_at(0)), ..term };
            let terms = &mut plan.sentences[nth].terms;
            terms.insert(terms.partition_point(|own| own.span.start < term.span.start), term);
            plan.occurrences.push(occurrence);
        }
    }
    Ok(())
}

/// The host has not asked for them, so it gets no report of them.
pub fn unreported(mut translation: Translation) -> Translation {
    let lists = translation.n_best.iter_mut().map(|own| &mut own.terms).chain([&mut translation.terms]);
    lists.for_each(|terms| terms.retain(|term| term.origin != ORIGIN));
    translation
}

fn find(plan: &Plan, sentence: &Sentence, analyser: Analyser, snapshot: &Snapshot) -> Vec<Occurrence> {
    let (source, language) = (plan.source(sentence), plan.source_language);
    let Some(syntax) = analyser.syntax else { return Vec::new() };
    let words = Vec::from_iter(content_words(source, language));
    // A noun stands last among the content words of its phrase, alone or with the one before it.
    let found = words.chunk_by(|a, b| &source[a.end..b.start] == " ").filter_map(|run| {
        run.iter().rev().take(2).rev().find_map(|first| {
            let span = Span::<Source>::new(first.start, run[run.len() - 1].end);
            // A word before it may give it another sense, as `private` gives `key`. A label's first word is its verb.
            let modifier = run.iter().rfind(|word| word.end < span.start).filter(|word| word.start > 0);
            let is_known =
                |word: &Range<usize>| snapshot.units_with(&source[word.start..span.end]).next().is_some();
            modifier.is_none_or(is_known).then_some(())?;
            let is_free = sentence.terms.iter().all(|term| !term.span.overlaps(span));
            (is_free && is_head_with_determiner(syntax.usage(source, span.range()))).then_some(())?;
            let span_in_text = span.placed_at::<Source>(sentence.span.start).range();
            Some(Occurrence {
                span: Some(span_in_text),
                ..occurrence(plan, (analyser, syntax), snapshot, &source[span])?
            })
        })
    });
    found.collect()
}

fn content_words(text: &str, language: &dyn Language) -> impl Iterator<Item = Range<usize>> {
    bare_words(text).into_iter().filter(move |word| {
        let own = text[word.clone()].to_lowercase();
        own.chars().all(char::is_alphabetic)
            && language.is_content_word(&own)
            && !language.is_determiner(&own)
            && !language.is_preposition(&own)
            && !text[..word.start].ends_with('-')
            && !text[word.end..].starts_with(['-', '\'', '’'])
    })
}

fn occurrence(
    plan: &Plan,
    (analyser, syntax): (Analyser, &dyn Syntax),
    snapshot: &Snapshot,
    found: &str,
) -> Option<Occurrence> {
    let found = found.to_lowercase();
    let singular = singular(&found, syntax);
    let forms = [singular.clone(), syntax.plural(&singular)];
    let units = Vec::from_iter(forms.iter().flat_map(|form| snapshot.units_with(form).take(MOST_UNITS)));
    if units.len() < FEWEST_UNITS {
        return None;
    }
    let units =
        Vec::from_iter(units.iter().map(|unit| unit.prose().map(|text| text.replace(['_', '&'], ""))));
    let has_article = |[source, _]: &&[String; 2]| {
        let source = source.to_lowercase();
        forms.iter().any(|form| {
            find_whole(&source, form).any(|span| is_head_with_determiner(syntax.usage(&source, span)))
        })
    };
    units.iter().find(has_article)?;
    let target = usual_noun(plan, analyser, &units, &singular)?;
    plan.bans.allows(&target).then(|| Occurrence {
        inflected: singular != found,
        source: singular,
        targets: vec![target],
        grammars: vec![Grammar { part_of_speech: Some(PartOfSpeech::Noun), ..Grammar::default() }],
        origin: Some(Arc::from(ORIGIN)),
        required: true,
        stemmed: true,
        ..Occurrence::default()
    })
}

fn is_head_with_determiner(usage: Usage) -> bool {
    usage.has_determiner && !usage.may_modify
}

fn singular(found: &str, syntax: &dyn Syntax) -> String {
    // The plural may have changed the last letter too, as that of `policy` has.
    let stems = found.char_indices().rev().take(3).map(|(at, _)| &found[..at]);
    let mut candidates = stems.flat_map(|stem| [stem.to_owned(), format!("{stem}y")]);
    let singular = candidates.find(|own| syntax.is_plural(found) && syntax.plural(own) == found);
    singular.unwrap_or_else(|| found.to_owned())
}

/// The one noun that nearly all `units` have in their target, as a dictionary lists it.
fn usual_noun(plan: &Plan, analyser: Analyser, units: &[[String; 2]], phrase: &str) -> Option<String> {
    let languages = [plan.source_language, plan.target_language];
    let [in_sources, in_targets] =
        [0, 1].map(|side| usual_words(units.iter().map(|unit| &*unit[side]), languages[side]));
    // The noun may belong to another word that is as usual, and several usual words are a phrase.
    let [(stem, spellings)] = &Vec::from_iter(in_targets)[..] else { return None };
    let words = phrase.split(' ').count();
    // Two words are one noun only as a compound, which is about as long as they are.
    let is_compound = || languages[1].closes_compounds() && stem.len() >= phrase.len() * 3 / 4;
    if in_sources.len() != words || words > 1 && !is_compound() {
        return None;
    }
    let has_capital = languages[1].closes_compounds();
    let word = spellings
        .iter()
        .filter(|word| !has_capital || languages[1].looks_like_noun(word))
        .max_by_key(|word| spellings.iter().filter(|other| other == word).count())?;
    let word = if has_capital { (*word).to_owned() } else { word.to_lowercase() };
    let readings =
        [false, true].into_iter().flat_map(|is_plural| analyser.noun_readings(&word, is_plural, has_capital));
    let listed = readings.map(|(paradigm, _)| paradigm.cells[0].text.value.clone()).min_by_key(String::len);
    // The lexicon cannot list every compound.
    listed.or_else(|| has_capital.then_some(word))
}

/// The stems that nearly all texts have, each with its spellings. The part of a usual compound is left out.
fn usual_words<'t>(
    texts: impl Iterator<Item = &'t str>,
    language: &dyn Language,
) -> BTreeMap<String, Vec<&'t str>> {
    let (mut spellings, mut stems_of_texts) = (BTreeMap::<String, Vec<&str>>::new(), Vec::new());
    for text in texts {
        let words = content_words(text, language).map(|word| &text[word]);
        let stems = words.map(|word| {
            let stem = language.stem(&word.to_lowercase()).into_owned();
            spellings.entry(stem.clone()).or_default().push(word);
            stem
        });
        stems_of_texts.push(Vec::from_iter(stems));
    }
    let is_in = |stem: &str, word: &str| word == stem || language.closes_compounds() && word.contains(stem);
    spellings.retain(|stem, _| {
        let votes = stems_of_texts.iter().filter(|own| own.iter().any(|word| is_in(stem, word))).count();
        let alone = stems_of_texts.iter().filter(|own| own.contains(stem)).count();
        votes as f32 >= LEAST_SHARE * stems_of_texts.len() as f32 && 2 * alone >= votes
    });
    let usual = Vec::from_iter(spellings.keys().cloned());
    spellings.retain(|stem, _| usual.iter().all(|other| other == stem || !is_in(stem, other)));
    spellings
}
