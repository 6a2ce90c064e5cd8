//! A Word file is a ZIP archive. Its parts that have text are read and edited as one text, and the others are copied.

use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use zip::{ZipArchive, ZipWriter};

use super::xml_tree;
use crate::error::{ensure, error};
use crate::{Error, Result};

/// For all that is unpacked. Its tree takes some ten times as much.
const MAX_UNPACKED_BYTES: u64 = 128 << 20;
const TYPES: &str = "[Content_Types].xml";
/// How the types of those parts end, in the order in which they are read.
const PARTS: [&str; 5] = [".main+xml", ".footnotes+xml", ".endnotes+xml", ".header+xml", ".footer+xml"];
/// Stands around each part. XML cannot have it.
const BORDER: char = '\0';

#[derive(Clone)]
pub struct Package {
    bytes: Arc<[u8]>,
    text: Arc<str>,
    /// The number of each part in the archive.
    parts: Vec<usize>,
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    error!(InvalidData, "this is no Word file, or a damaged one: {cause}")
}

impl Package {
    /// The text is an element around the parts. It has a checksum of all files, so that it changes whenever any does.
    pub fn open(bytes: &[u8]) -> Result<(String, Self)> {
        ensure!(
            !bytes.starts_with(b"\xD0\xCF\x11\xE0"),
            Unsupported,
            "this Word file has a password or the older format; save it as .docx without a password"
        );
        let mut archive = Archive {
            zip: ZipArchive::new(Cursor::new(bytes)).map_err(malformed)?,
            room: MAX_UNPACKED_BYTES,
        };
        let (parts, mut sum) = (archive.parts()?, crc32fast::Hasher::new());
        for nth in 0..archive.zip.len() {
            sum.update(&archive.zip.by_index_raw(nth).map_err(malformed)?.crc32().to_le_bytes());
        }
        let mut text = format!("<package sum=\"{}\">{BORDER}", sum.finalize());
        for &nth in &parts {
            text += &archive.text(nth)?;
            text.push(BORDER);
        }
        text += "</package>";
        let package = Self { bytes: bytes.into(), text: text.as_str().into(), parts };
        Ok((text, package))
    }

    /// The archive with the parts of an edited text.
    pub fn pack(&self, text: &str) -> Result<Vec<u8>> {
        if *text == *self.text {
            return Ok(self.bytes.to_vec());
        }
        let parts = Vec::from_iter(text.split(BORDER).zip(self.text.split(BORDER)).skip(1));
        let mut archive = ZipArchive::new(Cursor::new(&*self.bytes)).map_err(malformed)?;
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for nth in 0..archive.len() {
            let file = archive.by_index_raw(nth).map_err(malformed)?;
            let part = self.parts.iter().position(|own| *own == nth).and_then(|place| parts.get(place));
            match part.filter(|(new, old)| new != old) {
                None => writer.raw_copy_file(file).map_err(malformed)?,
                Some((new, _)) => {
                    writer.start_file(file.name().map_err(malformed)?, file.options()).map_err(malformed)?;
                    writer.write_all(new.as_bytes()).map_err(malformed)?;
                }
            }
        }
        Ok(writer.finish().map_err(malformed)?.into_inner())
    }
}

struct Archive<'b> {
    zip: ZipArchive<Cursor<&'b [u8]>>,
    /// The bytes that may still be unpacked.
    room: u64,
}

impl Archive<'_> {
    fn parts(&mut self) -> Result<Vec<usize>> {
        let types =
            self.zip.index_for_name(TYPES).ok_or_else(|| malformed(format_args!("it lacks {TYPES}")))?;
        let types = self.text(types)?;
        let types = xml_tree::parse(&types).map_err(|cause| malformed(cause.at(TYPES)))?;
        let ranked = types.children.iter().filter_map(|part| {
            let kind = part.attribute("ContentType").filter(|kind| kind.contains("word"))?;
            let rank = PARTS.iter().position(|end| kind.ends_with(end))?;
            let name = part.attribute("PartName")?.trim_start_matches('/');
            Some((rank, name, self.zip.index_for_name(name)?))
        });
        let mut ranked = Vec::from_iter(ranked);
        ranked.sort_unstable();
        ranked.dedup();
        ranked.first().filter(|(rank, ..)| *rank == 0).ok_or_else(|| malformed("it has no document"))?;
        Ok(ranked.into_iter().map(|(.., nth)| nth).collect())
    }

    fn text(&mut self, nth: usize) -> Result<String> {
        let (file, mut bytes) = (self.zip.by_index(nth).map_err(malformed)?, Vec::new());
        let name = file.name().map_err(malformed)?.into_owned();
        let too_large = || {
            error!(
                LimitExceeded,
                "its text unpacks to more than the limit of {} MiB",
                MAX_UNPACKED_BYTES >> 20
            )
        };
        // The size that an archive states need not be true.
        if file.size() > self.room
            || file.take(self.room + 1).read_to_end(&mut bytes).map_err(malformed)? as u64 > self.room
        {
            return Err(too_large());
        }
        self.room -= bytes.len() as u64;
        let text = String::from_utf8(bytes).ok().filter(|text| !text.contains(BORDER));
        text.ok_or_else(|| malformed(format_args!("{name:.80} is not XML in UTF-8")))
    }
}
