//! From the parts of a revision to the search's lattice, and from its path to the translation.

use super::{Part, Revision, Wording};
use crate::Result;
use crate::language::letters::capitalised;
use crate::search::{Choice, Lattice};
use crate::subwords::Token;
use crate::text::offsets::OffsetMap;
use crate::text::words::joins;
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Rendered;
use crate::translator::terms::fit::fit;
use crate::translator::terms::swap::{self, Swap};
use crate::translator::terms::term::SentenceTerm;

/// How many words the model reads after its last choice. Later ones say nothing about it.
const WORDS_AFTER_CHOICE: usize = 4;

impl Revision {
    /// The tokens before the first choice, and what the model may write from there. It writes the `masks` for kept text,
    /// and stand-ins for the terms that have them.
    pub fn lattice(&self, attempt: &Attempt, masks: &[Option<String>]) -> Result<(Vec<Token>, Lattice)> {
        let text = &self.draft.text;
        let last = self.parts.iter().rfind(|part| part.has_choice()).map_or(0, |part| part.span().end);
        let end =
            text[last..].match_indices(' ').nth(WORDS_AFTER_CHOICE).map_or(text.len(), |(at, _)| last + at);
        let mut places = Vec::new();
        for part in self.parts.iter().take_while(|part| part.span().start < end) {
            let options = match part {
                Part::Words { span, options, .. } if span.end > end && options[0].0 == text[span.clone()] => {
                    vec![(text[span.start..end].to_owned(), 0.0)]
                }
                Part::Words { options, .. } => options.clone(),
                Part::Written(nth, span) => {
                    vec![(masks[*nth].as_deref().unwrap_or(&text[span.clone()]).to_owned(), 0.0)]
                }
                Part::Lacking(nth, span, wordings) => {
                    let read = wordings.iter().map(|wording| read(&attempt.terms[*nth], wording));
                    let begins = !text[..span.start].contains(joins);
                    read.map(|read| (if begins { capitalised(&read) } else { read }, 0.0)).collect()
                }
            };
            places.push(
                options.iter().map(|(text, cost)| choice(attempt, text, *cost)).collect::<Result<_>>()?,
            );
        }
        Ok((take_given(&mut places), Lattice::new(places, attempt.plan.direction.end)))
    }

    /// The translation for a path through the lattice, if there was a search. A ban may hold for a phrase that several
    /// choices make.
    pub fn along(&self, attempt: &Attempt, searched: Option<(&Lattice, &[Token])>) -> Rendered {
        let choices = searched.and_then(|(lattice, path)| lattice.choices(path));
        let chosen = choices.map(|choices| self.with(attempt, &choices));
        chosen.filter(|own| attempt.plan.bans.allows(&own.text)).unwrap_or_else(|| self.with(attempt, &[]))
    }

    /// The draft with these choices for its first parts, and the first for all others.
    pub(super) fn with(&self, attempt: &Attempt, choices: &[usize]) -> Rendered {
        let (mut edits, mut swaps, mut has_changed) = (Vec::new(), Vec::new(), false);
        for (part, &chosen) in self.parts.iter().zip(choices.iter().chain(std::iter::repeat(&0))) {
            match part {
                Part::Words { span, options, is_governed } => {
                    has_changed = if *is_governed { has_changed } else { chosen > 0 };
                    let (words, _) = &options[if has_changed { chosen } else { 0 }];
                    edits.extend(
                        (*words != self.draft.text[span.clone()]).then(|| (span.clone(), words.clone())),
                    );
                }
                Part::Lacking(nth, _, wordings) => {
                    swaps.push(Swap::new(attempt, *nth, wordings[chosen].form.clone()))
                }
                Part::Written(..) => has_changed = false,
            }
        }
        let (mut revised, (text, map)) = (self.draft.clone(), OffsetMap::replacing(&self.draft.text, &edits));
        revised.rewrite(text, &map);
        swap::apply(attempt, &swaps, &mut revised);
        if !swaps.is_empty() {
            fit(attempt, &mut revised);
        }
        revised
    }
}

/// What the model writes for a term: the same cell of its stand-in, if it has one.
fn read(term: &SentenceTerm, wording: &Wording) -> String {
    let of_stand_in =
        term.substitution().zip(term.paradigm(wording.form.target)).and_then(|(own, paradigm)| {
            let mut cells = paradigm.beside(&own.stand_in.paradigm);
            cells.find(|(cell, _)| std::ptr::eq(*cell, &paradigm.cells[wording.cell]))
        });
    of_stand_in.map_or_else(
        || wording.form.text.clone(),
        |(_, cell)| Wording::joined(&wording.around, &cell.text.value),
    )
}

/// Empties the places before the first choice, up to a space, and gives their tokens. The model reads those in one step.
fn take_given(places: &mut [Vec<Choice>]) -> Vec<Token> {
    let single = places.iter().take_while(|choices| choices.len() == 1).count();
    let given = places[..single]
        .iter()
        .rposition(|only| only[0].ends_in_space == Some(true))
        .map_or(0, |last| last + 1);
    let (mut tokens, mut follows_space) = (Vec::new(), true);
    for Choice { spaced, glued, ends_in_space, .. } in
        places[..given].iter_mut().map(|only| std::mem::take(&mut only[0]))
    {
        tokens.extend(if follows_space { spaced } else { glued });
        follows_space = ends_in_space.unwrap_or(follows_space);
    }
    tokens
}

/// The model reads a text in the letters that it has.
fn choice(Attempt { plan, .. }: &Attempt, text: &str, cost: f32) -> Result<Choice> {
    let (writer, ends_in_space) = (plan.direction.writer, text.chars().next_back().map(char::is_whitespace));
    let readable = |c| plan.target_language.older_letter(c).filter(|_| !writer.can_write(c)).unwrap_or(c);
    let words = String::from_iter(text.trim().chars().map(readable));
    let spelling = (!words.is_empty()).then(|| writer.spelling(&words)).transpose()?;
    let (spaced, glued) = spelling.map(|own| (own.spaced, own.glued)).unwrap_or_default();
    let glued = if text.starts_with(char::is_whitespace) { spaced.clone() } else { glued };
    Ok(Choice { spaced, glued, ends_in_space, cost })
}
