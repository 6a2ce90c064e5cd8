//! Finds an article that does not fit the noun after it, as in `im Warteschlange`.

use crate::WarningCode::DoubtfulWord;
use crate::check::rule::Rule;
use crate::check::{Finding, SHORTEST_PART, Searched, TargetWord};
use crate::language::determiners::contradicts;
use crate::language::letters::capitalised;

pub struct Articles;

impl Rule for Articles {
    fn review(&self, sentence: &Searched) -> Vec<Finding> {
        let pairs = sentence.alignment.target.array_windows().filter(|pair| is_misfit(sentence, pair));
        let finding = |[article, noun]: &[TargetWord; 2]| {
            let span = article.span.through(noun.span);
            let message = format!("the article of `{:.80}` does not fit", &sentence.target[span]);
            Finding::new(DoubtfulWord, message).in_target(span).harming(span.len())
        };
        pairs.map(finding).collect()
    }
}

fn is_misfit(sentence: &Searched, [article, noun]: &[TargetWord; 2]) -> bool {
    let (text, language) = (sentence.target, sentence.target_language);
    let (before, word, after) = (&text[..noun.span.start], &text[noun.span], &text[noun.span.end..]);
    let next = after.strip_prefix(' ').and_then(|rest| rest.split(' ').next()).unwrap_or_default();
    // The model is seldom sure and wrong, unless an example has made it sure.
    let is_sure =
        article.score + noun.score > -sentence.thresholds.least_guess_cost && sentence.examples.is_empty();
    // After a comma it may be a pronoun, and a noun before a hyphen or another noun is not its own.
    if noun.is_term
        || is_sure
        || word.len() < SHORTEST_PART
        || article.span.start < sentence.prefix.len()
        || &text[article.span.end..noun.span.start] != " "
        || !language.is_determiner(&text[article.span].to_lowercase())
        || text[..article.span.start].trim_end().ends_with(',')
        || after.starts_with('-')
        || language.looks_like_noun(next)
        || language.closes_compounds() != language.looks_like_noun(word)
    {
        return false;
    }
    let Some(analyser) = (sentence.analyser)() else { return false };
    let is_surely_noun = language.looks_like_noun(word);
    // The last part of a compound has its gender.
    let parts = word.char_indices().skip(SHORTEST_PART).map(|(at, _)| &word[at..]);
    let parts =
        parts.filter(|part| language.closes_compounds() && part.len() > SHORTEST_PART).map(capitalised);
    let is_misfit = [word.to_owned()].into_iter().chain(parts).find_map(|noun| {
        let readings = [false, true].into_iter().flat_map(|is_plural| {
            let own = analyser.noun_readings(&noun, is_plural, is_surely_noun).into_iter();
            own.map(move |(paradigm, _)| (is_plural, paradigm))
        });
        let misfits =
            readings.map(|(is_plural, own)| contradicts(analyser.morphology, &own, &noun, is_plural, before));
        misfits.reduce(|all, own| all && own)
    });
    // A verb or an adjective may stand as a noun of another gender, as in `beim Suchen`.
    let may_be_other_class =
        || is_surely_noun && (sentence.speller)().is_some_and(|own| own.has(&word.to_lowercase()));
    is_misfit == Some(true) && !may_be_other_class()
}
