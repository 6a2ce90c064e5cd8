//! From the search's tokens to the text of one sentence.

use std::ops::Range;

use super::Translator;
use super::plan::{Plan, Prepared, Sentence};
use super::terms;
use crate::search::{Output, UNKNOWN_TEXT};
use crate::subwords::Repair;

/// One translation of one sentence.
#[derive(Clone, Debug, Default)]
pub struct Rendered {
    pub text: String,
    /// The mean of the tokens' scores, and how many they are.
    pub score: f32,
    pub tokens: usize,
    /// For each of the sentence's terms: which of its forms stands where.
    pub written: Vec<Option<(usize, Range<usize>)>>,
    pub warnings: Vec<&'static str>,
}

const CUT_OFF: &str = "the translation reached the length limit and may repeat itself or be incomplete";
const UNKNOWN: &str = "the model wrote a character that its vocabulary lacks; U+FFFD stands in its place";
const UNSPLITTABLE: &str =
    "the text is too long for the model and has no place to split it, so it was copied";

impl Translator {
    /// A sentence that the model has not seen: its prefix, or else the source itself.
    pub(super) fn render_unchanged(&self, plan: &Plan, sentence: &Sentence) -> Rendered {
        let text = if sentence.is_given {
            sentence.prefix.trim_start()
        } else {
            &plan.request.text[sentence.span.clone()]
        };
        let is_too_long = !sentence.is_given && text.chars().any(char::is_alphabetic);
        let rendered = Rendered {
            text: text.to_owned(),
            warnings: Vec::from_iter(is_too_long.then_some(UNSPLITTABLE)),
            ..Rendered::default()
        };
        with_all_terms(Rendered { written: vec![None; sentence.terms.len()], ..rendered }, sentence)
    }

    pub(super) fn render(
        &self,
        plan: &Plan,
        sentence: &Sentence,
        prepared: &Prepared,
        output: &Output,
    ) -> Rendered {
        let (vocabulary, prefix) = (self.subwords.vocabulary(), &prepared.prefix);
        let spell = |tokens: &[u32]| -> String {
            String::from_utf8_lossy(&Vec::from_iter(
                tokens.iter().flat_map(|&token| vocabulary.text(token)).copied(),
            ))
            .into_owned()
        };
        let mut repair =
            Repair::new(&self.subwords, &plan.request.text[sentence.span.clone()], &prepared.encoded);
        let mut rendered = Rendered {
            score: output.score,
            tokens: output.tokens.len() + 1,
            written: vec![None; sentence.terms.len()],
            warnings: Vec::from_iter(output.cut_off.then_some(CUT_OFF)),
            ..Rendered::default()
        };

        // The space before the prefix's rest is written as the prefix has it.
        let given = sentence.prefix.trim_start();
        let mut text = given[..given.len() - prefix.rest.trim_start().len()].to_owned();
        let mut skips_space = prefix.rest.starts_with(' ') || given.is_empty();
        let mut append = |text: &mut String, more: &str| {
            let trims = std::mem::take(&mut skips_space) || text.ends_with(' ');
            text.push_str(if trims { more.trim_start_matches(' ') } else { more });
        };
        let mut next = prefix.tokens.len();
        for placement in output.placements.iter().map(Some).chain([None]) {
            let own = spell(
                &output.tokens
                    [next..placement.map_or(output.tokens.len(), |placement| placement.tokens.start)],
            );
            let mut stretches = own.split(UNKNOWN_TEXT).peekable();
            while let Some(stretch) = stretches.next() {
                if !own.is_empty() {
                    append(&mut text, stretch);
                }
                let Some(after) = stretches.peek() else { break };
                // A guess must not make a forbidden word, nor grow on to a term.
                let touches_term = after.is_empty() && placement.is_some_and(|placement| !placement.spaced);
                let guess = repair
                    .guess(&text, after)
                    .filter(|guess| !touches_term && plan.forbidden.allows(&format!("{text}{guess}{after}")));
                if guess.is_none() && !rendered.warnings.contains(&UNKNOWN) {
                    rendered.warnings.push(UNKNOWN);
                }
                text += guess.as_deref().unwrap_or(UNKNOWN_TEXT);
            }
            let Some(placement) = placement else { break };
            append(&mut text, if placement.spaced { " " } else { "" });
            rendered.written[prepared.terms[placement.constraint]] =
                Some((placement.candidate, text.len()..text.len() + placement.text.len()));
            text += &placement.text;
            next = placement.tokens.end;
        }
        let last_kept =
            rendered.written.iter().flatten().map(|(_, span)| span.end).fold(given.len(), usize::max);
        text.truncate(text.trim_end().len().max(last_kept));
        with_all_terms(Rendered { text, ..rendered }, sentence)
    }
}

/// Adds the terms that the Editor did not write but the text has anyway.
fn with_all_terms(mut rendered: Rendered, sentence: &Sentence) -> Rendered {
    let forms = Vec::from_iter(sentence.terms.iter().map(|term| &term.forms[..]));
    terms::credit(&rendered.text, &forms, &mut rendered.written);
    rendered
}
