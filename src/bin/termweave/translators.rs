//! The models of a run with several languages. Each is loaded once.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;
use termweave::model::catalogue::Route;
use termweave::{Quality, Translator};

use crate::model;

#[derive(Default)]
pub struct Translators(Vec<(Key, Rc<Translator>)>);

/// Languages with the same key share a translator.
pub type Key = (Vec<PathBuf>, Quality);

pub fn key(model: &model::Args, route: &Route) -> Key {
    (route.folders().cloned().collect(), model.running.quality)
}

impl Translators {
    pub fn get(&mut self, model: &model::Args, route: &Route) -> Result<Rc<Translator>> {
        let key = key(model, route);
        if let Some((_, translator)) = self.0.iter().find(|(own, _)| *own == key) {
            translator.check_languages(&model.from, &model.to)?;
            return Ok(translator.clone());
        }
        let translator = Rc::new(model.load_route(route)?);
        self.0.push((key, translator.clone()));
        Ok(translator)
    }
}
