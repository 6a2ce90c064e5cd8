//! From the parts of a revision to the search's lattice, and from its path to the translation.

use super::{Part, Revision};
use crate::Result;
use crate::check::Place;
use crate::language::counterparts::{self, Stretch};
use crate::language::letters::capitalised;
use crate::search::{Choice, Lattice};
use crate::subwords::Token;
use crate::text::offsets::OffsetMap;
use crate::text::words::joins;
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Rendered;
use crate::translator::terms::fit::fit;
use crate::translator::terms::swap::{self, Swap};

/// In nats, for a determiner that the tables rule out. They may be mistaken about what it belongs to.
const CONTRADICTION_COST: f32 = 8.0;

impl Revision {
    /// What the model may write. It writes the `masks` for kept text, and stand-ins for the terms that have them.
    pub fn lattice(&self, attempt: &Attempt, masks: &[Option<String>]) -> Result<Lattice> {
        let text = &self.draft.text;
        let mut places = Vec::new();
        for (nth, part) in self.parts.iter().enumerate() {
            let choices = match part {
                Part::Words(Stretch { span, others, .. }) => {
                    let all = [&text[span.clone()]].into_iter().chain(others.iter().map(String::as_str));
                    Vec::from_iter(all.enumerate().map(|(at, words)| {
                        // After a comma it may be a relative pronoun.
                        let is_wrong =
                            !text[..span.start].ends_with(", ") && self.contradicts_next(attempt, nth, words);
                        let cost = if at > 0 { self.cost } else { 0.0 };
                        choice(attempt, words, if is_wrong { CONTRADICTION_COST } else { cost })
                    }))
                }
                Part::Written(nth, span) => {
                    vec![choice(attempt, masks[*nth].as_deref().unwrap_or(&text[span.clone()]), 0.0)]
                }
                Part::Lacking(nth, span, forms) => {
                    let (term, begins) = (&attempt.terms[*nth], !text[..span.start].contains(joins));
                    Vec::from_iter(forms.iter().map(|&(at, fits)| {
                        let read = term.substitution().map_or(&term.forms[at].text, |own| &own.written[at]);
                        let read = if begins { capitalised(read) } else { read.clone() };
                        choice(attempt, &read, if fits { 0.0 } else { self.cost })
                    }))
                }
            };
            places.push(choices.into_iter().collect::<Result<_>>()?);
        }
        Ok(Lattice::new(places, attempt.plan.direction.end))
    }

    /// Whether a new term comes after the `nth` part, or after an adjective, and none of its forms can follow the words `before` it.
    fn contradicts_next(&self, attempt: &Attempt, nth: usize, before: &str) -> bool {
        let may_be_adjective = |part: &&Part| matches!(part, Part::Words(own) if counterparts::may_be_adjective(attempt.plan.target_language, &self.draft.text[own.span.clone()]));
        let mut next = self.parts[nth + 1..].iter().peekable();
        next.next_if(may_be_adjective);
        let Some(Part::Lacking(term, _, forms)) = next.next() else { return false };
        let term = &attempt.terms[*term];
        forms.iter().map(|&(at, _)| &term.forms[at]).all(|form| {
            let place =
                Place { target: form.target, span: (before.len()..before.len() + form.text.len()).into() };
            term.contradicts_article(attempt.plan.target_language, &[before, &form.text].concat(), place)
        })
    }

    /// The translation for a path through the lattice. A ban may hold for a phrase that several choices make.
    pub fn along(&self, attempt: &Attempt, lattice: &Lattice, path: &[Token]) -> Rendered {
        let chosen = lattice.choices(path).map(|choices| self.with(attempt, &choices));
        chosen.filter(|own| attempt.plan.bans.allows(&own.text)).unwrap_or_else(|| self.with(attempt, &[]))
    }

    /// The draft with these choices for its first parts, and the first for all others.
    pub(super) fn with(&self, attempt: &Attempt, choices: &[usize]) -> Rendered {
        let (mut edits, mut swaps, mut has_changed) = (Vec::new(), Vec::new(), false);
        for (part, &chosen) in self.parts.iter().zip(choices.iter().chain(std::iter::repeat(&0))) {
            match part {
                Part::Words(Stretch { span, others, is_governed }) => {
                    has_changed = if *is_governed { has_changed } else { chosen > 0 };
                    let other = chosen.checked_sub(1).filter(|_| has_changed);
                    edits.extend(other.map(|other| (span.clone(), others[other].clone())));
                }
                Part::Lacking(nth, _, forms) => {
                    swaps.push(Swap::new(attempt, *nth, attempt.terms[*nth].forms[forms[chosen].0].clone()));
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
