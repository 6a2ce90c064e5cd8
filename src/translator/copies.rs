//! Finds text that has stayed in the source language.

use std::ops::Range;

use super::plan::{Plan, Sentence};
use super::rendered::{Fault, Rendered, overlap, shifted};
use super::task::Prepared;
use super::word_alignment::WordAlignment;
use crate::WarningCode;
use crate::align::links::bare_words;
use crate::text::identifiers::is_shortcut;
use crate::text::placeholders::is_placeholder;

/// A copy that is so unlikely to be right that it is worth another search.
pub fn find(
    plan: &Plan,
    source: &str,
    text: &str,
    prepared: &Prepared,
    alignment: &WordAlignment,
) -> Option<Fault> {
    (is_copy(source, text, prepared, alignment) || is_copied_label(plan, source, text, alignment))
        .then(|| Fault::new(WarningCode::Untranslated, "the model has copied the source"))
}

/// Warns of any other interface string that has the letters of its source. `Video` is right in German and
/// `Uniform` may not be, and only a person can tell which.
pub fn warn_of_unchanged_label(plan: &Plan, sentence: &Sentence, rendered: &mut Rendered) {
    let is_users_own = sentence.stored.is_some() || !sentence.prefix.is_empty();
    if !plan.is_interface || plan.request.is_raw || is_users_own || rendered.has(WarningCode::Untranslated) {
        return;
    }
    let source = plan.source(sentence);
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let is_translatable =
        |word: Range<usize>| is_translatable(plan, sentence, shifted(&word, sentence.span.start));
    if letters(source) == letters(&rendered.text) && bare_words(source).into_iter().any(is_translatable) {
        let message =
            "the translation is the same as the source, which is right only for a name or a shared word";
        rendered.faults.push(Fault::new(WarningCode::Untranslated, message));
    }
}

/// Whether a word is neither an acronym nor meant to stay. In what was kept as a path or an identifier, such as
/// `/File/Open`, a capital shows a word that people read.
fn is_translatable(plan: &Plan, sentence: &Sentence, word: Range<usize>) -> bool {
    let plain = plan.lifted.plain();
    let (own, kept) = (&plain[word.clone()], plan.lifted.kept().iter().find(|kept| overlap(kept, &word)));
    let is_term = sentence.terms.iter().any(|term| term.occurrence.is_some() && overlap(&term.span, &word));
    let is_read = |kept: &Range<usize>| {
        let whole = &plain[kept.clone()];
        own.contains(char::is_uppercase)
            && !plan.lifted.is_protected(kept)
            && !is_placeholder(whole)
            && !is_shortcut(whole)
    };
    own.chars().filter(|c| c.is_lowercase()).count() > 1 && !is_term && kept.is_none_or(is_read)
}

/// Whether the translation has the source's words in their order, and they are no name.
fn is_copy(source: &str, text: &str, prepared: &Prepared, alignment: &WordAlignment) -> bool {
    let recased = &prepared.capitals.in_normal_case;
    let read = alignment.source.iter().filter(|word| !word.is_term).map(|word| {
        recased
            .iter()
            .find(|(span, _)| *span == word.span)
            .map_or(&source[word.span.clone()], |(_, read)| read)
    });
    let written = alignment.target.iter().filter(|word| !word.is_term).map(|word| &text[word.span.clone()]);
    let (read, written) = (Vec::from_iter(read), Vec::from_iter(written));
    let common =
        Vec::from_iter(read.iter().filter(|word| word.len() > 1 && word.chars().all(char::is_lowercase)));
    let copied = common.iter().filter(|word| written.contains(word)).count();
    copied > 0 && read == written || copied >= 3 && 4 * copied >= 3 * common.len()
}

/// Whether an interface string has come out as it went in, and is more than acronyms and one word that the target
/// language has too. A capital says nothing here, so a name counts.
fn is_copied_label(plan: &Plan, source: &str, text: &str, alignment: &WordAlignment) -> bool {
    let read = alignment.source.iter().filter(|word| !word.is_term).map(|word| &source[word.span.clone()]);
    let written = alignment.target.iter().filter(|word| !word.is_term).map(|word| &text[word.span.clone()]);
    if !plan.is_interface || !read.clone().map(str::to_lowercase).eq(written.map(str::to_lowercase)) {
        return false;
    }
    let is_ordinary = |word: &&str| word.chars().count() > 1 && word.chars().skip(1).all(char::is_lowercase);
    match Vec::from_iter(read.filter(is_ordinary))[..] {
        [] => false,
        [word] => !plan.analyser().is_some_and(|analyser| analyser.knows(word)),
        _ => true,
    }
}
