//! One of the languages of `--to`.

use std::rc::Rc;

use anyhow::Result;
use termweave::{Request, Translator};

use crate::model;
use crate::translators::Translators;

pub struct Direction {
    pub model: model::Args,
    /// The request that every text starts from.
    pub pattern: Request,
}

impl Direction {
    pub fn translator(&self, loaded: &mut Translators) -> Result<Rc<Translator>> {
        loaded.get(&self.model, &self.model.route()?)
    }
}
