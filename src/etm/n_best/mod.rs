//! N-best lists, in Moses' format or as `termweave translate --output jsonl` writes them.

mod json;
mod lists;
mod moses;

use std::io::{self, Write};
use std::path::Path;

pub use self::json::Align;
pub use self::lists::{Candidate, NBestLists};
use super::lines::TextFile;
use super::model::Etm;

impl NBestLists {
    /// Without `etm`, the candidates gain none of its features.
    pub fn read<A: Align>(
        etm: Option<&Etm>,
        source: &TextFile,
        list: &Path,
        aligner: &mut A,
    ) -> Result<Self, A::Error> {
        let list = TextFile::read(list)?;
        if list.text().trim_start().starts_with('{') {
            json::read(etm, source, &list, aligner)
        } else {
            Ok(moses::read(etm, source, &list)?)
        }
    }

    /// Writes the ranked lists with their new scores, in the format that they came in.
    pub fn write_ranked(&self, weights: &[f64], output: &mut dyn Write) -> io::Result<()> {
        self.ranked(weights).enumerate().try_for_each(|(sentence, ranked)| {
            if self.is_json {
                json::write(&ranked, output)
            } else {
                moses::write(sentence, &ranked, &self.features, output)
            }
        })
    }
}
