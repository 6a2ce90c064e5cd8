//! One side's tokenizer.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;
use tokenizers::{
    Normalizer, NormalizerWrapper, OffsetType, PreTokenizedString, PreTokenizer, PreTokenizerWrapper,
};
use unicode_normalization::UnicodeNormalization;

use super::definition::Definition;
use super::splitter::Splitter;
use super::vocabulary::{Token, UNKNOWN_TEXT, Vocabulary};
use crate::Result;
use crate::error::error;
use crate::text::numbers::plain_digit;

/// A private-use character, which no vocabulary merges with what follows it.
pub const SEPARATOR: char = '\u{F8FE}';

pub struct Subwords {
    normalizer: Option<NormalizerWrapper>,
    plain_marks: BTreeMap<char, String>,
    pre_tokenizer: Option<PreTokenizerWrapper>,
    splitter: Splitter,
    vocabulary: Vocabulary,
    pub(super) unknown: Token,
    /// Whether a text's first word has no space before it.
    byte_level: bool,
    /// The characters that are tokens.
    characters: FxHashSet<char>,
    /// Whether other characters can be spelled in bytes.
    has_bytes: bool,
    /// The capitals that the model cannot write although it can write their small letters.
    pub(super) missing_capitals: Vec<char>,
}

/// Tokens that stand for a text. They need not spell it, since the vocabulary may lack its characters.
#[derive(Clone, Debug, PartialEq)]
pub struct Spelling {
    pub text: String,
    /// With a space before it.
    pub spaced: Vec<Token>,
    /// Without, as after an opening bracket.
    pub glued: Vec<Token>,
}

/// Tokens, and the bytes of the text that each came from.
#[derive(Clone, Debug, Default)]
pub struct Encoded {
    pub tokens: Vec<Token>,
    pub spans: Vec<Range<usize>>,
}

impl Encoded {
    /// The tokens that share a byte with `span`; if the tokenizer dropped it all, the nearest one.
    pub fn covering(&self, span: &Range<usize>) -> Range<usize> {
        let start = self
            .spans
            .partition_point(|token| token.end <= span.start)
            .min(self.spans.len().saturating_sub(1));
        let end = self.spans.partition_point(|token| token.start < span.end);
        start..end.max(start + 1).min(self.spans.len())
    }
}

impl Subwords {
    pub fn new(mut definition: Definition, end: Token) -> Result<Self> {
        let Definition { unknown, size, byte_level, .. } = definition;
        let texts = (0..size).map(|token| match token as Token {
            token if definition.banned.contains(&token) => Vec::new(),
            token if token == unknown => UNKNOWN_TEXT.into(),
            _ => definition.text(token),
        });
        let vocabulary = Vocabulary::new(texts, end);
        let texts =
            || vocabulary.tokens().filter(|&token| token != unknown).map(|token| vocabulary.text(token));
        let mut subwords = Self {
            normalizer: definition.normalizer.take(),
            plain_marks: std::mem::take(&mut definition.plain_marks),
            pre_tokenizer: definition.pre_tokenizer.take(),
            splitter: Splitter::new(definition)?,
            unknown,
            byte_level,
            characters: texts().filter_map(|text| str::from_utf8(text).ok()?.parse().ok()).collect(),
            has_bytes: texts().any(|text| text == [0xC3]),
            missing_capitals: Vec::new(),
            vocabulary,
        };
        let has = |c| subwords.can_write(c);
        subwords.missing_capitals =
            ('À'..='ӿ').filter(|&c| c.is_uppercase() && !has(c) && c.to_lowercase().all(has)).collect();
        Ok(subwords)
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// A typographic mark counts if the model has a plain one for it.
    pub fn can_write(&self, c: char) -> bool {
        c.is_ascii_whitespace()
            || self.characters.contains(&c)
            || self.plain_marks.contains_key(&c)
            || self.has_bytes && (c.is_alphabetic() || plain_digit(c) != c)
    }

    /// Whether it reads and writes a plain mark in the place of this one.
    pub fn makes_plain(&self, mark: char) -> bool {
        self.plain_marks.contains_key(&mark)
    }

    pub fn encode(&self, text: &str) -> Result<Encoded> {
        let mut words = PreTokenizedString::from(text);
        let split = || {
            words.normalize(|text| {
                for (&mark, plain) in &self.plain_marks {
                    if text.get().contains(mark) {
                        text.replace(mark, plain)?;
                    }
                }
                self.normalizer.iter().try_for_each(|normalizer| normalizer.normalize(text))
            })?;
            self.pre_tokenizer.iter().try_for_each(|splitter| splitter.pre_tokenize(&mut words))?;
            words.tokenize(|word| self.splitter.split(word.get()))?;
            words.into_encoding(None, 0, OffsetType::Byte)
        };
        let encoding =
            split().map_err(|cause| error!(InvalidData, "cannot split the text into subwords: {cause}"))?;
        let spans = encoding
            .get_offsets()
            .iter()
            .map(|&(start, end)| text.floor_char_boundary(start)..text.ceil_char_boundary(end));
        let known =
            |token: &Token| if self.vocabulary.tokens().contains(token) { *token } else { self.unknown };
        Ok(Encoded { tokens: encoding.get_ids().iter().map(known).collect(), spans: spans.collect() })
    }

    /// The same for a text in which each [`SEPARATOR`] only keeps its neighbours from being one token.
    pub fn encode_apart(&self, text: &str) -> Result<Encoded> {
        let Encoded { tokens, spans } = self.encode(text)?;
        let own =
            tokens.into_iter().zip(spans).filter(|(_, span)| text[span.clone()].parse() != Ok(SEPARATOR));
        let (tokens, spans) = own.unzip();
        Ok(Encoded { tokens, spans })
    }

    /// How rare a word is to the model: its number of tokens, and then its highest token, since vocabularies
    /// list the frequent ones first.
    pub fn rarity(&self, word: &str) -> (usize, Token) {
        let spaced = if self.byte_level { format!(" {word}") } else { word.to_owned() };
        let tokens = self.encode(&spaced).map(|encoded| encoded.tokens).unwrap_or_default();
        (tokens.len(), tokens.into_iter().max().unwrap_or(0))
    }

    /// Whether a word is common enough to be one token.
    pub fn is_word(&self, word: &str) -> bool {
        self.rarity(word).0 == 1
    }

    /// Whether `tokens` give `text` back byte for byte, white space at its ends aside.
    pub fn spell_exactly(&self, tokens: &[Token], text: &str) -> bool {
        let spelled = self.vocabulary.spell(tokens);
        !tokens.contains(&self.unknown) && spelled.trim_ascii() == text.trim_ascii().as_bytes()
    }

    /// The tokens that the decoder reads for a given piece of translation.
    pub fn encode_target(&self, text: &str) -> Result<Vec<Token>> {
        Ok(self.encode(&self.readable(text)?)?.tokens)
    }

    /// How the Editor writes `text`. Neither list of tokens is empty.
    pub fn spelling(&self, text: &str) -> Result<Spelling> {
        let readable = self.readable(text)?;
        let after_separator = self.encode(&format!("{SEPARATOR}{readable}"))?;
        let own = after_separator.spans.partition_point(|span| span.end <= SEPARATOR.len_utf8());
        let spaced = self.encode(&if self.byte_level { format!(" {readable}") } else { readable })?;
        let [spaced, glued] = [spaced.tokens, after_separator.tokens[own..].to_vec()]
            .map(|tokens| if tokens.is_empty() { vec![self.unknown] } else { tokens });
        Ok(Spelling { text: text.to_owned(), spaced, glued })
    }

    /// `text` with each letter that the model lacks replaced by a like one, which tells it more than
    /// the unknown token does.
    pub fn readable(&self, text: &str) -> Result<String> {
        let is_known = |text: &str| Ok::<_, crate::Error>(!self.encode(text)?.tokens.contains(&self.unknown));
        if is_known(text)? {
            return Ok(text.to_owned());
        }
        let mut readable = String::new();
        'letters: for c in text.chars() {
            for like in [c.to_string(), c.to_lowercase().collect(), c.to_string().nfd().take(1).collect()] {
                if is_known(&like)? {
                    readable += &like;
                    continue 'letters;
                }
            }
            readable.push(c);
        }
        Ok(readable)
    }
}
