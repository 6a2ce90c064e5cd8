//! From a user's file to text, for every reader.

use std::borrow::Cow;
use std::ops::Range;

use chardet::DetectOptions;
use chardet::enums::Era;
use chardet::registry::{self, EncodingInfo};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::Result;
use crate::error::error;
use crate::language::tags::primary;

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    /// Says so if a code page was guessed.
    pub warning: Option<String>,
}

/// Decodes by the byte-order mark, or else by the encoding with the name `label`, or else by the one that
/// chardet finds among those of `languages`. Bytes that do not fit it are an error.
pub fn decode<'a>(bytes: &'a [u8], label: Option<&str>, languages: &[&str]) -> Result<Decoded<'a>> {
    let chosen = match label {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| error!(InvalidArgument, "{label:?} is not a known encoding"))?,
        None if is_evidently_utf8(bytes) || is_plain_ascii(bytes) => UTF_8,
        None => detect(bytes, languages)?,
    };
    let (text, used, is_damaged) = chosen.decode(bytes);
    let line = |at: usize| line_of(&text, at);
    if let Some(at) = text.find('\0') {
        let cause = "a NUL character; this is not text in UTF-8, UTF-16 or a code page";
        return Err(error!(InvalidData, "line {}: {cause}", line(at)));
    }
    let undecodable = |line: usize, encoding: &'static Encoding| {
        let name = encoding.name();
        error!(
            InvalidData,
            "line {line}: bytes that are not {name}; save the file as UTF-8 or name its encoding"
        )
    };
    if is_damaged {
        return Err(undecodable(line(text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)), used));
    }
    let is_named = label.is_some()
        || text.starts_with("<?xml")
            && text
                .split('>')
                .take(1)
                .any(|head| head.contains("encoding") && !head.to_uppercase().contains("UTF"));
    let is_guess = !is_named && ![UTF_8, UTF_16LE, UTF_16BE].contains(&used) && !bytes.is_ascii();
    if let Some(at) = is_guess.then(|| damage_in_utf8(bytes)).flatten() {
        return Err(undecodable(1 + count_line_ends(&bytes[..at]), UTF_8));
    }
    let warning = is_guess
        .then(|| format!("not UTF-8, so read as {}; name the encoding if that is wrong", used.name()));
    Ok(Decoded { text, encoding: used, warning })
}

/// Whether a file is UTF-8 whatever it declares. The accents of a code page hardly ever form its sequences.
pub fn is_evidently_utf8(bytes: &[u8]) -> bool {
    !bytes.is_ascii() && str::from_utf8(bytes).is_ok()
}

/// UTF-16 shows by its NULs, and ISO 2022 by its escapes. Without those, chardet need not load its models.
fn is_plain_ascii(bytes: &[u8]) -> bool {
    bytes.is_ascii() && memchr::memchr2(0, 0x1B, bytes).is_none()
}

fn detect(bytes: &[u8], languages: &[&str]) -> Result<&'static Encoding> {
    let options = DetectOptions {
        encoding_era: Era::MODERN_WEB | Era::LEGACY_ISO,
        include_encodings: Some(candidates(languages)),
        max_bytes: usize::MAX,
        compat_names: false,
        ..DetectOptions::default()
    };
    let found = chardet::detect_with(bytes, &options).map_err(|cause| error!(Internal, "{cause}"))?;
    // What is no text at all fails as UTF-8, with its line.
    Ok(found.encoding.as_deref().and_then(registry::lookup).and_then(decoder).unwrap_or(UTF_8))
}

/// Unicode and the code pages of these languages. A few lines are too little to choose among all there are.
fn candidates(languages: &[&str]) -> Vec<String> {
    let codes = Vec::from_iter(languages.iter().map(|tag| primary(tag)));
    let writes = |encoding: &EncodingInfo, code: &String| encoding.languages.contains(&&**code);
    let are_listed = codes.iter().all(|code| registry::all().iter().any(|encoding| writes(encoding, code)));
    let suits = |encoding: &&EncodingInfo| {
        !are_listed || encoding.languages.is_empty() || codes.iter().any(|code| writes(encoding, code))
    };
    let decodable = registry::all().iter().filter(suits).filter(|encoding| decoder(encoding).is_some());
    decodable.map(|encoding| encoding.name.to_owned()).collect()
}

fn decoder(encoding: &EncodingInfo) -> Option<&'static Encoding> {
    let mut names = [&encoding.name].into_iter().chain(encoding.aliases);
    names.find_map(|name| Encoding::for_label_no_replacement(name.as_bytes()))
}

/// The first bad byte of a file that is UTF-8 but for a few. As a code page it would load with every
/// accent garbled.
fn damage_in_utf8(bytes: &[u8]) -> Option<usize> {
    let first = str::from_utf8(bytes).err()?.valid_up_to();
    let (mut accents, mut faults) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        accents += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        faults += usize::from(!chunk.invalid().is_empty());
    }
    (accents >= 2 * faults).then_some(first)
}

/// The bytes of each line, without its end, which may be LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let line = start..start + memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        start = line.end + if text[line.end..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// The number of the line that has a byte, from 1.
pub fn line_of(text: &str, at: usize) -> usize {
    1 + count_line_ends(&text.as_bytes()[..at.min(text.len())])
}

/// The number of line ends in `text`, which may be LF, CRLF or CR.
pub fn count_line_ends(text: &[u8]) -> usize {
    let ends_line = |at: usize| text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
    (0..text.len()).filter(|&at| ends_line(at)).count()
}
