//! Collects linked sentence pairs and writes their model.

use std::path::Path;

use super::direction::Direction;
use super::file::Writer;
use super::tokens::{Links, Pair, TokenPair, Tokenization};
use super::vocabulary::VocabularyBuilder;
use crate::Result;
use crate::error::ensure;
use crate::storage::write_atomically;

/// The corpus of a model to be.
pub struct Trainer {
    tokenization: Tokenization,
    source: VocabularyBuilder,
    target: VocabularyBuilder,
    pairs: Vec<Pair>,
}

impl Trainer {
    pub fn new(tokenization: Tokenization) -> Self {
        Self { tokenization, source: Default::default(), target: Default::default(), pairs: Vec::new() }
    }

    pub fn add(&mut self, source: &str, target: &str, links: Links) -> Result<()> {
        let TokenPair { source, target, links } = TokenPair::new(source, target, links, self.tokenization)?;
        // A blank line is layout, and no evidence that sentences are empty.
        if source.words() + target.words() > 0 {
            self.pairs.push(Pair {
                source: source.hashes.iter().map(|&word| self.source.add(word)).collect(),
                target: target.hashes.iter().map(|&word| self.target.add(word)).collect(),
                links,
            });
        }
        Ok(())
    }

    /// Estimates the model and writes it to `path`, all of it or nothing.
    pub fn write(&self, path: &Path) -> Result<()> {
        ensure!(
            self.source.has_words() && self.target.has_words(),
            InvalidData,
            "there is no text to train on"
        );
        ensure!(
            self.pairs.iter().any(|pair| !pair.links.is_empty()),
            InvalidData,
            "there are no links to train on"
        );
        let (sources, targets) = (self.source.size(), self.target.size());
        write_atomically(path, |output| {
            let mut writer = Writer::new(output)?;
            writer.section(&[self.tokenization as u32])?;
            self.source.write(&mut writer)?;
            self.target.write(&mut writer)?;
            Direction::train(
                &Vec::from_iter(self.pairs.iter().map(Pair::forward)),
                sources,
                targets,
                &mut writer,
            )?;
            Direction::train(
                &Vec::from_iter(self.pairs.iter().map(Pair::reverse)),
                targets,
                sources,
                &mut writer,
            )?;
            writer.finish()
        })
    }
}
