//! Decides what is to be done with each text of a file.

use std::borrow::Cow;

use super::merge::{Earlier, History, Judge, Row, Verdict};
use super::options::FileOptions;
use super::record::Author;
use super::says::says;
use super::unit::{Document, Message, Unit};

#[derive(PartialEq)]
pub enum Action {
    Keep,
    /// The text stays, and is marked for review.
    Review,
    /// This text takes its place without a search.
    Write(String),
    Translate,
}

/// One message of the source, and its place in the output.
pub struct Step<'a> {
    pub message: Cow<'a, Message>,
    /// What stands in its place now.
    pub standing: Option<&'a str>,
    pub earlier: Option<Earlier<'a>>,
    /// If its source has changed: the old one, and the translation of that.
    pub outdated: Option<(&'a str, Earlier<'a>)>,
    pub action: Action,
}

/// One unit.
pub struct Plan<'a> {
    pub row: Row,
    pub source: Option<&'a Unit<'a>>,
    pub earlier: Option<&'a Unit<'a>>,
    pub steps: Vec<Step<'a>>,
    /// Its earlier texts that no step has: the source has lost them, or the output their place.
    pub leftovers: Vec<(usize, Earlier<'a>)>,
}

pub struct Planner<'a> {
    source: &'a Document<'a>,
    earlier: &'a Document<'a>,
    target: &'a Document<'a>,
    history: &'a History<'a>,
    judge: &'a Judge<'a>,
    overwrite: bool,
    /// Whether the file has one language and is its own output, so that only the record has its sources.
    is_in_place: bool,
    /// Whether it is then mostly in the source language again.
    is_restored: bool,
}

impl<'a> Planner<'a> {
    pub fn new(
        [source, earlier, target]: [&'a Document<'a>; 3],
        history: &'a History<'a>,
        judge: &'a Judge<'a>,
        options: &FileOptions,
    ) -> Self {
        let is_in_place = options.in_place && !judge.is_bilingual;
        let is_translated = |text: &Earlier| !text.is_edited && text.source() != Some(text.text);
        let is_restored = is_in_place
            && history.all().filter(is_source_again).count() > history.all().filter(is_translated).count();
        Self {
            source,
            earlier,
            target,
            history,
            judge,
            overwrite: options.overwrite,
            is_in_place,
            is_restored,
        }
    }

    pub fn plan(&self, row: &Row) -> Plan<'a> {
        let (source, earlier) =
            (row.source.map(|nth| &self.source.units[nth]), row.earlier.map(|nth| &self.earlier.units[nth]));
        let mut plan = Plan { row: *row, source, earlier, steps: Vec::new(), leftovers: Vec::new() };
        let text = |nth: usize| self.history.get(row.earlier?, nth);
        let (Some(source), Some(place)) = (source, row.merged.map(|nth| &self.target.units[nth])) else {
            let count = earlier.map_or(0, |unit| unit.messages.len());
            plan.leftovers.extend((0..count).filter_map(|nth| Some((nth, text(nth)?))));
            return plan;
        };
        plan.steps = match self.judge.is_bilingual {
            true => {
                // The output has only the key, and so the source has the text.
                let keyed = |nth: usize| source.messages.get(nth).filter(|_| self.source.has_keys);
                place
                    .messages
                    .iter()
                    .enumerate()
                    .map(|(nth, own)| self.bilingual(row, nth, keyed(nth).unwrap_or(own), own))
                    .collect()
            }
            false => vec![self.monolingual(&source.messages[0], &place.messages[0], text(0))],
        };
        plan
    }

    fn monolingual(
        &self,
        message: &'a Message,
        place: &'a Message,
        mut earlier: Option<Earlier<'a>>,
    ) -> Step<'a> {
        let mut message = Cow::Borrowed(message);
        if self.is_in_place {
            earlier = earlier
                .filter(|own| !self.is_restored && own.source().is_some() && own.author() != Author::Nobody);
            earlier
                .and_then(Earlier::source)
                .into_iter()
                .for_each(|source| message.to_mut().source = source.to_owned());
        }
        let (standing, verdict) = (place.target.as_deref(), self.judge.verdict(&message, earlier));
        let outdated = match verdict {
            Verdict::Stale => earlier.and_then(Earlier::source).zip(earlier),
            Verdict::Doubtful(old) => Some(old).zip(earlier),
            _ => None,
        };
        let has = |text: &str| {
            if standing.unwrap_or_default() == text { Action::Keep } else { Action::Write(text.to_owned()) }
        };
        let action = match verdict {
            Verdict::Missing if place.is_spare && standing.is_none() => Action::Keep,
            Verdict::Missing if message.source.trim().is_empty() && earlier.is_none() => Action::Keep,
            Verdict::Missing | Verdict::Stale if !message.has_words() => has(&message.source),
            Verdict::Missing | Verdict::Stale => Action::Translate,
            _ if self.overwrite && message.has_words() => Action::Translate,
            Verdict::Doubtful(_) => Action::Review,
            Verdict::Recoded(text) => has(&text),
            // Within a block that is written again, an image's description stands in the source language.
            Verdict::Current => earlier.map_or(Action::Keep, |own| has(own.text)),
        };
        Step { message, standing, earlier, outdated, action }
    }

    /// The entry has its own source, which the merge has brought up to date.
    fn bilingual(&self, row: &Row, nth: usize, message: &'a Message, place: &'a Message) -> Step<'a> {
        let standing = place.target.as_deref();
        let is_copy =
            self.source.has_keys || self.source.is_in_source_language && standing == Some(&message.source);
        let earlier = match row.earlier {
            Some(unit) => {
                self.history.get(unit, nth).zip(standing).map(|(own, text)| Earlier { text, ..own })
            }
            None => Earlier::unrecorded(place).filter(|_| !is_copy),
        };
        let verdict = self.judge.verdict(message, earlier);
        let is_stale = matches!(verdict, Verdict::Stale);
        let outdated = match row.precedent {
            Some(unit) => self.precedent(unit, nth, message),
            None => earlier.filter(|_| is_stale).and_then(|own| Some((own.source()?, own))),
        };
        let action = match verdict {
            _ if message.source.trim().is_empty() => Action::Keep,
            _ if place.is_approved => {
                if is_stale {
                    Action::Review
                } else {
                    Action::Keep
                }
            }
            // The record calls such a text nobody's.
            Verdict::Missing if !message.has_words() && standing == Some(&message.source) => Action::Keep,
            Verdict::Missing | Verdict::Stale => Action::Translate,
            _ if self.overwrite => Action::Translate,
            _ => Action::Keep,
        };
        Step { message: Cow::Borrowed(message), standing, earlier, outdated, action }
    }

    /// The same form or segment of the entry that a new one has replaced, unless its source says the same.
    fn precedent(&self, unit: usize, nth: usize, message: &Message) -> Option<(&'a str, Earlier<'a>)> {
        let earlier = self.history.get(unit, nth)?;
        let [old, new] = [earlier.message, message].map(|own| says(&own.source, own.dialect.markup));
        (old != new).then_some((&*earlier.message.source, earlier))
    }
}

fn is_source_again(text: &Earlier) -> bool {
    text.is_edited && text.source() == Some(text.text)
}
