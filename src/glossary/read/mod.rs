//! Reads glossary files: TBX, MultiTerm's XML, and tables separated by commas, semicolons or tabs.

mod columns;
mod entry;
mod features;
mod loader;
mod table;
mod tbx;

pub(super) use self::loader::Loader;
pub(crate) use self::table::{pair_columns, rows_of};
use super::index::MAX_BYTES;
use crate::Result;
use crate::error::ensure;
use crate::text::encoding::{Decoded, decode};

/// Reads a file's bytes, whatever their format and encoding, into the loader.
pub(super) fn read(bytes: &[u8], loader: &mut Loader) -> Result<()> {
    check_size(bytes.len() as u64)?;
    ensure!(
        !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"\xD0\xCF\x11\xE0"),
        InvalidData,
        "this is a workbook or an archive; save the sheet as CSV"
    );
    let options = loader.options;
    let Decoded { text, warning, .. } = decode(bytes, options.encoding.as_deref(), &options.languages())?;
    loader.report.warnings.extend(warning);
    if tbx::is_xml(&text) { tbx::read(&text, loader) } else { table::read(&text, loader) }
}

pub(super) fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= MAX_BYTES as u64, LimitExceeded, "the glossary is larger than the limit of 1 GiB");
    Ok(())
}
