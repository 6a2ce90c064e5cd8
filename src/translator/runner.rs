//! What the loop needs of a model that runs, so that its tests can do with a scripted one.

use super::direction::Direction;
use super::loaded::{LoadedModel, Pace};
use super::pairs;
use crate::model::Lexicons;
use crate::runtime::{Focus, Room};
use crate::search::{Model, Needs};
use crate::{Device, Result, SentencePair};

pub trait Runner: Sync {
    /// One thread's use of the model, with these alignments.
    fn decoder(&self, direction: Direction, needs: Needs) -> Result<impl Model>;

    /// The log-probability of each target token, and last that of its end.
    fn score(&self, pair: SentencePair) -> Result<Vec<f32>>;

    fn lexicons(&self) -> &Lexicons;

    fn pace(&self) -> Pace;

    /// It changes when a GPU has failed and the CPU has taken over.
    fn device(&self) -> Device;

    /// Hears that sentences with so many tokens are to be translated, and may choose another device for them.
    fn expect(&self, _tokens: usize) {}

    /// What takes the place of the pace's workers and batches on a GPU.
    fn room(&self) -> Option<Room> {
        None
    }
}

impl Runner for LoadedModel {
    fn decoder(&self, direction: Direction, needs: Needs) -> Result<impl Model> {
        let aligners = needs.aligners.into_iter().map(|(kind, side)| self.aligner(direction, kind, side));
        self.engine.decoder(Focus::on(aligners.collect::<Result<Vec<_>>>()?))
    }

    fn score(&self, pair: SentencePair) -> Result<Vec<f32>> {
        pairs::score(self, &[pair]).remove(0)
    }

    fn lexicons(&self) -> &Lexicons {
        &self.lexicons
    }

    fn pace(&self) -> Pace {
        Pace { workers: self.workers(), ..self.pace }
    }

    fn device(&self) -> Device {
        self.engine.device()
    }

    fn expect(&self, tokens: usize) {
        self.engine.expect(tokens, &self.tokenizers);
    }

    fn room(&self) -> Option<Room> {
        self.engine.room()
    }
}
