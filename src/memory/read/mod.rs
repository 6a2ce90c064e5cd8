//! Reads the files of translation memories, a file for each format.

mod inline;
mod loader;
mod mo;
mod own;
mod po;
mod table;
mod tmx;
mod xliff;

use std::io::{BufRead, Read};
use std::sync::LazyLock;

use regex::bytes::Regex;

use self::loader::Loader;
pub use self::loader::MemoryReport;
use super::options::MemoryOptions;
use super::saved::MAGIC;
use super::shard::Units;
use crate::Result;
use crate::error::{ensure, error};
use crate::text::encoding::{Decoded, decode, is_evidently_utf8};
use crate::text::po::{charset, is_po};
use crate::text::xml::{Document, declared_encoding};

/// XML is read as a stream, and most of it is markup. Other files are decoded whole.
const MAX_XML_BYTES: u64 = 4 << 30;
const MAX_OTHER_BYTES: u64 = 1 << 30;

/// Reads a file of `size` bytes, whatever its format and encoding. A pipe has size 0.
pub fn read(
    mut input: impl BufRead,
    size: u64,
    options: &MemoryOptions,
    origin: &str,
) -> Result<(Units, MemoryReport)> {
    static XML: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\A[\xEF\xBB\xBF\xFE\xFF\s]*<(\?xml|!--|!DOCTYPE|(\w+:)?(tmx|xliff|martif|tbx)\b)")
            .expect("it is valid")
    });
    let unreadable = |cause| error!(Io, "{cause}");
    let mut bytes = Vec::new();
    input.by_ref().take(1024).read_to_end(&mut bytes).map_err(unreadable)?;
    let refuse = |magic: &[u8], what: &str| {
        ensure!(!bytes.starts_with(magic), InvalidData, "this is {what}");
        Ok(())
    };
    refuse(b"PK\x03\x04", "a workbook or an archive; unpack it, or save the sheet as CSV")?;
    refuse(b"SQLite format 3", "a CAT tool's own database; export it as TMX")?;

    // Without its zeros, the markup of UTF-16 reads as ASCII.
    let is_xml = XML.is_match(&Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != 0)));
    let most = if is_xml { MAX_XML_BYTES } else { MAX_OTHER_BYTES };
    let check_size = |size: u64| {
        ensure!(size <= most, LimitExceeded, "the file is larger than the limit of {} GiB", most >> 30);
        Ok(())
    };
    check_size(size)?;
    let (mut loader, mut input) = (Loader::new(options, origin), input.take(most));
    if is_xml {
        let mut label = options.encoding.as_deref();
        // An editor may have saved it as UTF-8 and left the declaration alone, which only all of it shows.
        if label.is_none()
            && declared_encoding(&bytes).is_some_and(|name| !name.to_uppercase().starts_with("UTF"))
        {
            input.read_to_end(&mut bytes).map_err(unreadable)?;
            label = is_evidently_utf8(&bytes).then_some("UTF-8");
        }
        Document::new(&bytes, input, label)?.with_line(|document| {
            let root = document.root()?;
            match root.name() {
                "tmx" => tmx::read(document, &mut loader),
                "xliff" => xliff::read(document, &root, &mut loader),
                other => Err(error!(
                    InvalidData,
                    "the root element is <{other:.40}>, so this is neither TMX nor XLIFF"
                )),
            }?;
            document.end()
        })?;
        return loader.finish();
    }
    bytes.reserve(size as usize);
    input.read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len() as u64)?;
    if mo::is_mo(&bytes) {
        return mo::read(&bytes, &mut loader).and_then(|()| loader.finish());
    }
    // An editor may have saved the file as UTF-8 and left the header alone, or the other way round.
    let is_legacy = |name: &&str| !name.to_uppercase().starts_with("UTF") && str::from_utf8(&bytes).is_err();
    let label = options.encoding.as_deref().or_else(|| charset(&bytes).filter(is_legacy));
    let Decoded { text, warning, .. } = decode(&bytes, label, &options.languages())?;
    loader.report.warnings.extend(warning);
    match &*text {
        text if text.starts_with(MAGIC) => own::read(text, &mut loader),
        text if text
            .trim_start_matches(['[', ' ', '\r', '\n'])
            .strip_prefix('{')
            .is_some_and(|rest| rest.trim_start().starts_with('"')) =>
        {
            Err(error!(InvalidData, "line 1: this is JSON, but not a memory that termweave has saved"))
        }
        text if is_po(text) => po::read(text, &mut loader),
        text => table::read(text, &mut loader),
    }?;
    loader.finish()
}
