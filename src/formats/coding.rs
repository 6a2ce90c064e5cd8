//! A file's bytes to text, and text to the same kind of bytes.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::Result;
use crate::error::{ensure, error};
use crate::storage::MAX_FILE_BYTES;
use crate::text::encoding::decode;

pub const ASCII: &str = "US-ASCII";
pub const LATIN_1: &str = "ISO-8859-1";

#[derive(Clone)]
pub struct Coding {
    charset: Charset,
    byte_order_mark: Vec<u8>,
    /// Says so if the encoding was guessed.
    pub warning: Option<String>,
}

/// encoding_rs takes ASCII and Latin-1 for windows-1252, as browsers do and other programs do not.
#[derive(Clone, Copy, PartialEq)]
enum Charset {
    Ascii,
    Latin1,
    Other(&'static Encoding),
}

impl Coding {
    /// `label` is the encoding that the file declares.
    pub fn decode<'b>(
        bytes: &'b [u8],
        label: Option<&str>,
        languages: &[&str],
    ) -> Result<(Cow<'b, str>, Self)> {
        ensure!(bytes.len() <= MAX_FILE_BYTES, LimitExceeded, "the file is larger than the limit of 1 GiB");
        let mark = Encoding::for_bom(bytes).map_or(&[][..], |(_, length)| &bytes[..length]);
        let is_named = |names: &[&str]| {
            label.is_some_and(|label| names.iter().any(|name| name.eq_ignore_ascii_case(label)))
        };
        // An editor may have saved the file as UTF-8 and left the declaration alone.
        let is_utf8 = str::from_utf8(bytes).is_ok()
            && (!bytes.is_ascii() || label.is_none_or(|label| label.to_uppercase().starts_with("UTF")));
        let is_latin_1 =
            mark.is_empty() && !is_utf8 && is_named(&[LATIN_1, "latin1", "latin-1", "iso8859-1"]);
        let decoded = decode(
            bytes,
            if is_utf8 {
                Some("UTF-8")
            } else if is_latin_1 {
                Some(LATIN_1)
            } else {
                label
            },
            languages,
        )?;
        let (text, charset) = match decoded.text {
            _ if is_latin_1 => (encoding_rs::mem::decode_latin1(bytes), Charset::Latin1),
            text if bytes.is_ascii() && is_named(&[ASCII, "ASCII"]) => (text, Charset::Ascii),
            text => (text, Charset::Other(decoded.encoding)),
        };
        let coding = Self { charset, byte_order_mark: mark.to_vec(), warning: decoded.warning };
        ensure!(
            coding.is_unicode() || coding.encode(&text, |_| None)? == bytes,
            Unsupported,
            "the file has characters that {} spells in two ways; save it as UTF-8",
            coding.name()
        );
        Ok((text, coding))
    }

    pub fn utf8() -> Self {
        Self { charset: Charset::Other(UTF_8), byte_order_mark: Vec::new(), warning: None }
    }

    pub fn name(&self) -> &'static str {
        match self.charset {
            Charset::Ascii => ASCII,
            Charset::Latin1 => LATIN_1,
            Charset::Other(encoding) => encoding.name(),
        }
    }

    pub fn is_unicode(&self) -> bool {
        matches!(self.charset, Charset::Other(encoding) if encoding.output_encoding() == UTF_8)
    }

    fn has(&self, c: char) -> bool {
        match self.charset {
            _ if c.is_ascii() || self.is_unicode() => true,
            Charset::Ascii => false,
            Charset::Latin1 => c <= '\u{FF}',
            Charset::Other(encoding) => !encoding.encode(c.encode_utf8(&mut [0; 4])).2,
        }
    }

    /// The text with an escape for each character that the encoding lacks.
    pub fn escaped<'t>(
        &self,
        text: &'t str,
        escape: impl Fn(char) -> Option<String>,
    ) -> Result<Cow<'t, str>> {
        if self.is_unicode() {
            return Ok(text.into());
        }
        let mut escaped = String::with_capacity(text.len());
        for c in text.chars() {
            match self.has(c) {
                true => escaped.push(c),
                false => {
                    let name = self.name();
                    let lacks = || {
                        error!(Unsupported, "the file's encoding, {name}, has no `{c}`; convert it to UTF-8")
                    };
                    escaped += &escape(c).ok_or_else(lacks)?;
                }
            }
        }
        Ok(escaped.into())
    }

    pub fn encode(&self, text: &str, escape: impl Fn(char) -> Option<String>) -> Result<Vec<u8>> {
        let (text, mut bytes) = (self.escaped(text, escape)?, self.byte_order_mark.clone());
        match self.charset {
            Charset::Other(encoding) if encoding == UTF_16LE => {
                bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes))
            }
            Charset::Other(encoding) if encoding == UTF_16BE => {
                bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes))
            }
            Charset::Other(encoding) => bytes.extend_from_slice(&encoding.encode(&text).0),
            Charset::Ascii | Charset::Latin1 => {
                bytes.extend_from_slice(&encoding_rs::mem::encode_latin1_lossy(&text))
            }
        }
        Ok(bytes)
    }
}

/// XML's and HTML's way to write any character.
pub fn character_reference(c: char) -> String {
    format!("&#{};", u32::from(c))
}

/// Java's, JSON's and Android's.
pub fn unicode_escape(c: char) -> String {
    c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04X}")).collect()
}

/// Reads the backslash escapes that Java's and Android's strings share. Any other character stands for itself.
pub fn unescape(text: &str) -> Result<String> {
    let (mut units, mut rest) = (Vec::<u16>::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let Some(c) = after.chars().next() else { return Ok(String::from_utf16_lossy(&units)) };
        rest = &after[c.len_utf8()..];
        if c == 'u' {
            let digits = rest.get(..4).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
            let unit = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok());
            units.push(unit.ok_or_else(|| {
                error!(InvalidData, "`\\u{rest:.4}` is not a \\u with four hexadecimal digits")
            })?);
            rest = &rest[4..];
        } else {
            let c = "ntrf".find(c).map_or(c, |nth| ['\n', '\t', '\r', '\x0C'][nth]);
            units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
        }
    }
    units.extend(rest.encode_utf16());
    Ok(String::from_utf16_lossy(&units))
}

/// The reverse, for backslashes and control characters.
pub fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\\' => escaped += "\\\\",
            '\n' => escaped += "\\n",
            '\t' => escaped += "\\t",
            c if c.is_control() => escaped += &unicode_escape(c),
            c => escaped.push(c),
        }
    }
    escaped
}
