//! The English words that stand for a term's source.

use std::ops::Range;

use crate::Link;
use crate::language::Language;
use crate::text::span::{Source, Span, Target};
use crate::text::words::joins;

pub enum Gloss {
    /// They stand together.
    At(Span<Target>),
    /// They are scattered, or there are none, so a search has to write these in one piece.
    Wanted(String),
}

/// `links` lead from the `source` to its `english`. No gloss touches what is `taken`.
pub fn find(
    [source, english]: [&str; 2],
    term: Span<Source>,
    links: &[Link],
    taken: &[Span<Target>],
    language: &dyn Language,
) -> Gloss {
    let is_content = |word: &str| language.is_content_word(word);
    let is_free = |span: &Range<usize>| taken.iter().all(|own| !own.overlaps(span.clone().into()));
    let linked = links.iter().filter(|link| term.overlaps(link.source.clone().into()));
    let mut words = Vec::from_iter(linked.map(|link| link.target.clone()).filter(is_free));
    words.retain(|word| is_content(&english[word.clone()]));
    words.sort_by_key(|word| word.start);
    words.dedup();
    // A preposition may be a part of the term, as in `bill of lading`.
    let are_neighbours = |first: &Range<usize>, next: &Range<usize>| {
        let between = &english[first.end..next.start];
        is_free(&(first.end..next.start))
            && between.chars().all(|c| joins(c) || " -'’".contains(c))
            && !between.split(' ').any(is_content)
    };
    let runs = words.chunk_by(are_neighbours).map(|run| Span::new(run[0].start, run[run.len() - 1].end));
    let runs = Vec::from_iter(runs);
    match runs[..] {
        [] => Gloss::Wanted(source[term].to_owned()),
        [run] => Gloss::At(run),
        // One word has not become two that stand apart, so the others are stray links.
        [first, ..] if !source[term].contains(' ') => Gloss::At(first),
        _ => Gloss::Wanted(Vec::from_iter(runs.iter().map(|&run| &english[run])).join(" ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gloss(english: &str, linked: &[&str]) -> (bool, String) {
        let source = "válvula de alívio";
        let link = |word: &&str| {
            let start = english.find(word).unwrap();
            Link { source: 0..source.len(), target: start..start + word.len() }
        };
        let links = Vec::from_iter(linked.iter().map(link));
        match find([source, english], Span::new(0, source.len()), &links, &[], crate::language::of("en")) {
            Gloss::At(span) => (true, english[span].to_owned()),
            Gloss::Wanted(words) => (false, words),
        }
    }

    #[test]
    fn a_gloss_has_its_inner_preposition_and_no_article() {
        assert_eq!(
            gloss("Shut the valve of relief.", &["the", "valve", "relief"]),
            (true, "valve of relief".into())
        );
    }

    #[test]
    fn scattered_or_missing_words_are_searched_again() {
        assert_eq!(gloss("a relief gas valve", &["relief", "valve"]), (false, "relief valve".into()));
        assert_eq!(gloss("Shut it.", &[]), (false, "válvula de alívio".into()));
    }
}
