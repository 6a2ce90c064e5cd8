//! What the model reads before a text, on both sides: other interface strings, or the request's context.
//!
//! Since it has already "written" the target side, it goes on with the text alone, and nothing has to be cut out.

use super::direction::Direction;
use super::request::{Request, TextKind};
use crate::Result;
use crate::language::{self, Language};
use crate::subwords::Token;
use crate::text::sentences::{self, is_terminator};

const MOST_WORDS_OF_LABEL: usize = 3;
const MOST_WORDS_OF_CONTEXT: usize = 30;
/// Parts the strings of a list, so the model may not write it unless the text has it.
pub const SEPARATOR: char = ';';

#[derive(Default)]
pub struct LeadIn {
    pub source: Vec<Token>,
    pub target: Vec<Token>,
}

impl LeadIn {
    /// `context` has the request's context and the model's translation of it.
    pub fn new(
        direction: Direction,
        languages: [&dyn Language; 2],
        is_interface: bool,
        context: Option<[&str; 2]>,
    ) -> Result<Self> {
        let has_examples = is_interface && languages.iter().all(|own| !own.interface_strings().is_empty());
        let [source, target] = [0, 1].map(|side| {
            let marked =
                |text: &str, mark: char| format!("{text}{}{mark}", languages[side].space_before(mark));
            let examples = languages[side].interface_strings().iter().filter(|_| has_examples);
            let context = context.map(|context| match context[side].trim_end_matches([':', ' ', '\u{a0}']) {
                _ if is_sentence(context[0]) => context[side].to_owned(),
                heading => marked(heading, ':'),
            });
            Vec::from_iter(examples.map(|example| marked(example, SEPARATOR)).chain(context)).join(" ")
        });
        Ok(Self {
            source: direction.reader.encode(&source)?.tokens,
            target: direction.writer.encode_target(&target)?,
        })
    }
}

fn is_sentence(text: &str) -> bool {
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || "\"')]”“’»«".contains(c));
    text.ends_with(is_terminator) && !text.ends_with("...") && !text.ends_with('…')
}

/// Whether the request's `plain` text is to be read as an interface string.
pub fn is_interface(request: &Request, plain: &str) -> bool {
    match request.kind {
        TextKind::Auto => {
            !request.is_raw
                && plain.split_whitespace().nth(MOST_WORDS_OF_LABEL).is_none()
                && !is_sentence(plain)
        }
        kind => kind == TextKind::Interface,
    }
}

/// The request that translates as much of another's context as the model is to read.
pub fn context_request(request: &Request) -> Option<Request> {
    let last = sentences::split(&request.context, language::of(&request.from)).pop()?;
    let words = Vec::from_iter(request.context[last].split_whitespace());
    let text = words[words.len().saturating_sub(MOST_WORDS_OF_CONTEXT)..].join(" ");
    let mut own = Request::new(&request.from, &request.to, text).kind(TextKind::Prose);
    (own.glossaries, own.control) = (request.glossaries.clone(), request.control.clone());
    own.control.progress = None;
    Some(own)
}
