//! Finds a file's encoding and turns its bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Loader, count_line_ends};
use crate::error::{ensure, error};
use crate::glossary::GlossaryOptions;
use crate::text::language;
use crate::{Error, Result};

/// Enough to tell a code page; the detector is too slow for a whole large file.
const DETECTION_BYTES: usize = 1 << 18;

pub(super) fn decode<'b>(bytes: &'b [u8], loader: &mut Loader) -> Result<Cow<'b, str>> {
    ensure!(
        !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xD0\xCF\x11\xE0"),
        InvalidData,
        "this is a workbook or an archive; save the sheet as CSV"
    );
    let (encoding, bom_length) = match (Encoding::for_bom(bytes), &loader.options.encoding) {
        (Some(marked), _) => marked,
        (None, Some(label)) => {
            let named = Encoding::for_label_no_replacement(label.as_bytes());
            (named.ok_or_else(|| error!(InvalidArgument, "{label:?} is not a known encoding"))?, 0)
        }
        (None, None) => (detect(bytes, loader), 0),
    };
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[bom_length..]);
    let failure = |at: usize, cause: &str| -> Error {
        error!(InvalidData, "line {}: {cause}", 1 + count_line_ends(&text.as_bytes()[..at]))
    };
    if let Some(at) = text.find('\0') {
        return Err(failure(at, "a NUL character; this is not text in UTF-8, UTF-16 or a code page"));
    }
    if damaged {
        let cause =
            format!("bytes that are not {}; save the file as UTF-8 or name its encoding", encoding.name());
        return Err(failure(text.find('\u{FFFD}').unwrap_or(0), &cause));
    }
    Ok(text)
}

fn detect(bytes: &[u8], loader: &mut Loader) -> &'static Encoding {
    if let Some(utf16) = unmarked_utf16(bytes) {
        return utf16;
    }
    let Err(invalid) = str::from_utf8(bytes) else { return UTF_8 };
    if let Some(declared) = declared_in_xml(bytes) {
        return declared;
    }
    if is_mostly_utf8(bytes) {
        return UTF_8;
    }
    let sample = &bytes[invalid.valid_up_to().saturating_sub(1024)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[..sample.len().min(DETECTION_BYTES)], sample.len() <= DETECTION_BYTES);
    let guess = detector.guess(country_hint(loader.options).map(str::as_bytes), Utf8Detection::Deny);
    loader
        .report
        .warnings
        .push(format!("not UTF-8, so read as {}; name the encoding if that is wrong", guess.name()));
    guess
}

/// Every separator and line end has a zero byte in UTF-16, and other text has none.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(4096)];
    let zeros = |parity| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    (even.abs_diff(odd) > sample.len() / 32).then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

fn declared_in_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, value) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    // The declaration was legible as ASCII, so a claim of UTF-16 is false.
    Encoding::for_label(value.split(['"', '\'']).nth(1)?.as_bytes())
        .filter(|declared| declared.is_ascii_compatible())
}

/// Damaged UTF-8 has to be reported: as a code page it would load with every accent garbled.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        invalid += usize::from(!chunk.invalid().is_empty());
    }
    valid >= 2 * invalid
}

/// The detector takes its hint as the top-level domain of a country that writes the language.
fn country_hint(options: &GlossaryOptions) -> Option<&'static str> {
    let languages = [&options.target_language, &options.source_language].map(|tag| language::known(tag));
    let is_western =
        |code: &&str| "ca da de en es fi fr ga id it nl no pt sv".split(' ').any(|other| other == *code);
    let telling = languages.into_iter().flatten().min_by_key(is_western)?;
    Some(match telling {
        western if is_western(&western) => "de",
        "ar" | "fa" => "sa",
        "cs" => "cz",
        "el" => "gr",
        "et" => "ee",
        "he" => "il",
        "ja" => "jp",
        "ko" => "kr",
        "sl" => "si",
        "sr" => "rs",
        "uk" => "ua",
        "vi" => "vn",
        "zh" => "cn",
        same_as_country => same_as_country,
    })
}
