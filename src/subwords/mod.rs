//! Between text and tokens, with byte offsets.

mod repair;
mod unigram;

use std::ops::Range;

use serde::Deserialize;
use tokenizers::{
    Normalizer, NormalizerWrapper, OffsetType, PreTokenizedString, PreTokenizer, PreTokenizerWrapper,
};
use unicode_normalization::UnicodeNormalization;

pub use self::repair::Repair;
use self::unigram::Unigram;
use crate::Result;
use crate::error::{ensure, error};
use crate::model::SpecialTokens;
use crate::search::{Spelling, Token, UNKNOWN_TEXT, Vocabulary};

/// Begins the pieces that are no text, such as EOS. Text is split at spaces first, so it never matches one.
pub const CONTROL_MARK: char = ' ';
const WORD_MARK: char = '▁';
/// A private-use character, which no vocabulary merges with what follows it.
const SEPARATOR: char = '\u{F8FE}';

pub struct Subwords {
    normalizer: Option<NormalizerWrapper>,
    pre_tokenizer: Option<PreTokenizerWrapper>,
    unigram: Unigram,
    vocabulary: Vocabulary,
    unknown: Token,
    /// The capitals that the model cannot write although it can write their small letters.
    missing_capitals: Vec<char>,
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
    /// `size` is the model's number of tokens, which may be more than the tokenizer's.
    pub fn new(json: &[u8], special: &SpecialTokens, size: usize) -> Result<Self> {
        #[derive(Deserialize)]
        struct File {
            normalizer: Option<NormalizerWrapper>,
            pre_tokenizer: Option<PreTokenizerWrapper>,
            model: Pieces,
        }
        #[derive(Deserialize)]
        struct Pieces {
            vocab: Vec<(Box<str>, f64)>,
        }
        let File { normalizer, pre_tokenizer, model: Pieces { vocab } } = serde_json::from_slice(json)
            .map_err(|cause| error!(InvalidData, "tokenizer.json is corrupt: {cause}"))?;
        let known = vocab.len();
        ensure!(known <= size, InvalidData, "the tokenizer has {known} tokens, but the model only {size}");
        let pieces = (0..size).map(|token| match vocab.get(token) {
            _ if token == special.unknown as usize => UNKNOWN_TEXT.to_owned(),
            Some((piece, _)) if !piece.starts_with(CONTROL_MARK) => piece.replace(WORD_MARK, " "),
            _ => String::new(),
        });
        let vocabulary = Vocabulary::new(pieces, special.end);
        let unigram = Unigram::new(vocab, special.unknown);
        let has = |c: char| unigram.has(c.encode_utf8(&mut [0; 4]));
        let missing_capitals =
            ('À'..='ӿ').filter(|&c| c.is_uppercase() && !has(c) && c.to_lowercase().all(has)).collect();
        Ok(Self {
            normalizer,
            pre_tokenizer,
            unigram,
            vocabulary,
            unknown: special.unknown,
            missing_capitals,
        })
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    pub fn can_write(&self, c: char) -> bool {
        c.is_ascii_whitespace() || self.unigram.has(c.encode_utf8(&mut [0; 4]))
    }

    pub fn encode(&self, text: &str) -> Result<Encoded> {
        let mut words = PreTokenizedString::from(text);
        let split = || {
            words.normalize(|text| {
                self.normalizer.iter().try_for_each(|normalizer| normalizer.normalize(text))
            })?;
            self.pre_tokenizer.iter().try_for_each(|splitter| splitter.pre_tokenize(&mut words))?;
            words.tokenize(|word| Ok(self.unigram.split(word.get())))?;
            words.into_encoding(None, 0, OffsetType::Byte)
        };
        let encoding =
            split().map_err(|cause| error!(InvalidData, "cannot split the text into subwords: {cause}"))?;
        let spans = encoding
            .get_offsets()
            .iter()
            .map(|&(start, end)| text.floor_char_boundary(start)..text.ceil_char_boundary(end));
        Ok(Encoded { tokens: encoding.get_ids().to_vec(), spans: spans.collect() })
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
        let [spaced, glued] = [self.encode(&readable)?.tokens, after_separator.tokens[own..].to_vec()]
            .map(|tokens| if tokens.is_empty() { vec![self.unknown] } else { tokens });
        Ok(Spelling { text: text.to_owned(), spaced, glued })
    }

    /// `text` with each letter that the model lacks replaced by a like one, which tells it more than
    /// the unknown token does.
    fn readable(&self, text: &str) -> Result<String> {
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
