//! Whether an earlier text still translates its source.

use rustc_hash::FxHashSet;

use super::earlier::Earlier;
use crate::check::first_break;
use crate::formats::record::Author;
use crate::formats::says::{Recoding, prose, says};
use crate::formats::unit::Message;
use crate::{Markup, Request, Result, SentencePair, Warning};

/// A text is taken for a translation of one source if that makes it so many times as likely as the other does.
const ODDS: f32 = 10.0;
/// The most pairs that the model reads to place some texts. Beyond it their looks decide.
const MOST_SCORED: usize = 2000;

/// The log-probability of each token of each pair's target.
pub type Score<'a> = &'a dyn Fn(&[SentencePair]) -> Vec<Result<Vec<f32>>>;

pub enum Verdict<'a> {
    /// There is no translation.
    Missing,
    Current,
    /// The source says the same with other codes, and this is the text with those.
    Recoded(String),
    /// It translates what the source no longer says.
    Stale,
    /// A person has written it, and may have had this older source before them.
    Doubtful(&'a str),
}

#[derive(PartialEq)]
enum Origin {
    Old,
    New,
}

pub struct Judge<'a> {
    pub request: &'a Request,
    pub score: Option<Score<'a>>,
    pub is_bilingual: bool,
}

impl Judge<'_> {
    pub fn verdict<'e>(&self, message: &Message, earlier: Option<Earlier<'e>>) -> Verdict<'e> {
        let Some(earlier) = earlier.filter(|own| own.author() != Author::Nobody) else {
            return Verdict::Missing;
        };
        let Some(old) = earlier.source().filter(|old| *old != message.source) else {
            // A translator may return a file that was handed out before the source changed.
            let old = earlier.changed_from().filter(|_| earlier.is_edited && !self.is_bilingual);
            return old
                .filter(|old| self.origin(message, old, earlier.text) == Some(Origin::Old))
                .map_or(Verdict::Current, Verdict::Doubtful);
        };
        let markup = message.dialect.markup;
        let says_the_same = says(old, markup) == says(&message.source, markup);
        // Whoever finishes a bilingual entry sees its source, and its codes are merged with it. A draft may be older.
        if self.is_bilingual {
            let is_of_new =
                || !message.is_draft || self.origin(message, old, earlier.text) == Some(Origin::New);
            return if says_the_same || earlier.is_edited && is_of_new() {
                Verdict::Current
            } else {
                Verdict::Stale
            };
        }
        if says_the_same {
            let recoding = Recoding::between(old, &message.source, markup);
            match recoding.apply(earlier.text) {
                _ if recoding.is_empty() => return Verdict::Current,
                (text, true)
                    if self.misfit(message, &text).is_none()
                        || self.misfits_source(message, old, earlier.text) =>
                {
                    return Verdict::Recoded(text);
                }
                _ => {}
            }
        }
        if earlier.is_edited && self.origin(message, old, earlier.text) == Some(Origin::New) {
            Verdict::Doubtful(old)
        } else {
            Verdict::Stale
        }
    }

    /// What an earlier text is known to translate.
    pub fn source_of<'t>(&self, text: Earlier<'t>) -> Option<&'t str> {
        if self.is_bilingual { Some(&text.message.source) } else { text.source() }
    }

    /// The first finding with which a text could break its program.
    pub fn misfit(&self, message: &Message, text: &str) -> Option<Warning> {
        if message.is_value || text.trim().is_empty() {
            return None;
        }
        let finding =
            |source: &str| first_break(&message.request_to_check(self.request, text).text(source), text);
        // A singular may have the plural's placeholders.
        finding(&message.source)
            .filter(|_| message.other_source.as_deref().is_none_or(|other| finding(other).is_some()))
    }

    /// The same for another `source` of the message.
    fn misfits_source(&self, message: &Message, source: &str, text: &str) -> bool {
        self.misfit(&Message { source: source.to_owned(), other_source: None, ..message.clone() }, text)
            .is_some()
    }

    /// Which of two sources a text translates, if its placeholders or the model can tell.
    fn origin(&self, message: &Message, old: &str, text: &str) -> Option<Origin> {
        match [self.misfits_source(message, old, text), self.misfit(message, text).is_some()] {
            [true, false] => return Some(Origin::New),
            [false, true] => return Some(Origin::Old),
            _ => {}
        }
        let markup = message.dialect.markup;
        let scores = self.scores([&*message.source, old].into_iter().map(|source| ([source, text], markup)));
        let [Some(new), Some(old)] = &scores[..] else { return None };
        let lead = new.iter().sum::<f32>() - old.iter().sum::<f32>();
        (lead.abs() > ODDS.ln()).then_some(if lead > 0.0 { Origin::New } else { Origin::Old })
    }

    /// How much each text looks like a translation of the source before it, from 0 to 1.
    pub fn resemblance<'t>(
        &self,
        pairs: impl ExactSizeIterator<Item = ([&'t str; 2], Markup)> + Clone,
    ) -> Vec<f32> {
        let scores = if pairs.len() <= MOST_SCORED { self.scores(pairs.clone()) } else { Vec::new() };
        let of_pair = |(([source, text], _), tokens): (([&str; 2], Markup), Option<Vec<f32>>)| match tokens {
            Some(tokens) => (tokens.iter().sum::<f32>() / tokens.len() as f32).exp(),
            None => outward_resemblance(source, text),
        };
        pairs.zip(scores.into_iter().chain(std::iter::repeat(None))).map(of_pair).collect()
    }

    fn scores<'t>(&self, pairs: impl Iterator<Item = ([&'t str; 2], Markup)>) -> Vec<Option<Vec<f32>>> {
        let Some(score) = self.score else { return Vec::new() };
        let Request { from, to, .. } = self.request;
        let pair = |([source, text], markup): ([&str; 2], Markup)| {
            SentencePair::new(from, to, prose(source, markup), prose(text, markup))
        };
        score(&Vec::from_iter(pairs.map(pair))).into_iter().map(Result::ok).collect()
    }
}

/// A translation is about as long as its source, and has its names and numbers.
fn outward_resemblance(source: &str, text: &str) -> f32 {
    let share = |part: usize, whole: usize| part as f32 / whole.max(1) as f32;
    let [source_words, words] = [source, text].map(|own| FxHashSet::from_iter(own.split_whitespace()));
    let shared = share(source_words.intersection(&words).count(), source_words.len());
    shared.midpoint(share(source.len().min(text.len()), source.len().max(text.len())))
}
