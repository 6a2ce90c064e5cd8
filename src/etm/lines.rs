//! Text files that are read line by line, side by side.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::tokens::parse_links;
use crate::error::error;
use crate::{Error, Result};

/// A file of UTF-8 text, or of UTF-16 with a byte order mark.
pub struct TextFile {
    path: PathBuf,
    text: String,
}

impl TextFile {
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = std::fs::read(path).map_err(|cause| Error::io("read", path, cause))?;
        let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
        bytes.drain(..mark);
        let mut file = Self { path: path.to_owned(), text: String::new() };
        let not_text = |before: &[u8]| {
            let line = before.iter().filter(|&&byte| byte == b'\n').count();
            error!(InvalidData, "not UTF-8 text; convert the file").at(file.place(line))
        };
        if encoding != UTF_8 {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
            bytes = text.ok_or_else(|| not_text(&[]))?.into_owned().into_bytes();
        }
        // UTF-16 without a mark would pass as UTF-8 but for its zero bytes.
        if bytes.contains(&0) {
            return Err(not_text(bytes.split(|&byte| byte == 0).next().unwrap_or_default()));
        }
        let text = String::from_utf8(bytes)
            .map_err(|failure| not_text(&failure.as_bytes()[..failure.utf8_error().valid_up_to()]))?;
        file.text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        Ok(file)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn lines(&self) -> std::str::Lines<'_> {
        self.text.lines()
    }

    pub fn name(&self) -> impl Display {
        self.path.display()
    }

    /// `file:line` for the line with this index.
    pub fn place(&self, index: usize) -> String {
        format!("{}:{}", self.name(), index + 1)
    }

    pub fn check_same_length(&self, other: &Self) -> Result<()> {
        let mut files = [self, other].map(|file| (file.lines().count(), file));
        files.sort_by_key(|&(lines, _)| lines);
        let [(few, shorter), (many, longer)] = files;
        if few == many {
            return Ok(());
        }
        let (name, other_name) = (longer.name(), shorter.name());
        let error = error!(
            InvalidData,
            "files of different lengths: {name} has {many} lines, {other_name} has {few}"
        );
        Err(error.at(longer.place(few)))
    }
}

/// Calls `visit` with each source line, target line and their Pharaoh links.
pub fn for_each_linked_pair(
    [source, target, links]: [&Path; 3],
    mut visit: impl FnMut(&str, &str, &[(usize, usize)]) -> Result<()>,
) -> Result<()> {
    let (source, target, links) = (TextFile::read(source)?, TextFile::read(target)?, TextFile::read(links)?);
    source.check_same_length(&target)?;
    source.check_same_length(&links)?;
    for (index, ((source, target), line)) in source.lines().zip(target.lines()).zip(links.lines()).enumerate()
    {
        let visited = parse_links(line).and_then(|links| visit(source, target, &links));
        visited.map_err(|error| error.at(links.place(index)))?;
    }
    Ok(())
}
