//! Loads models when they are needed, and unloads those that have been idle longest when the budget is spent.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use termweave::{Options, Translator};

use super::route::{Model, Route};
use crate::serve::failure::{Failure, Outcome};
use crate::serve::metrics::Metrics;

/// How often a model that must go is asked whether its last batch has ended.
const POLL: Duration = Duration::from_millis(10);

/// Keeps the models of a route loaded.
pub struct Lease(Vec<Arc<Translator>>);

impl Lease {
    pub fn with<T>(&self, work: impl FnOnce(&Translator) -> T) -> T {
        match &self.0[..] {
            [first, second] => work(&Translator::through(first, second)),
            direct => work(&direct[0]),
        }
    }
}

pub struct Models {
    /// The one that was used last comes last.
    loaded: Mutex<Vec<(Model, Arc<Translator>)>>,
    /// Held while one is loaded, during which the others go on serving.
    loading: Mutex<()>,
    options: Options,
    budget: u64,
    metrics: Arc<Metrics>,
}

impl Models {
    pub fn new(options: Options, budget: u64, metrics: Arc<Metrics>) -> Self {
        Self { loaded: Mutex::default(), loading: Mutex::default(), options, budget, metrics }
    }

    /// Whoever waits for the turn to load holds no model, since the one who has the turn may be waiting for that.
    pub fn get(&self, route: &Route) -> Outcome<Lease> {
        let found = route.models().iter().map(|model| self.find(model)).collect::<Option<_>>();
        let load = || self.load(route).map_err(|cause| Failure::logged("the model cannot be loaded", cause));
        found.map(Lease).map_or_else(load, Ok)
    }

    pub fn load(&self, route: &Route) -> Result<Lease> {
        let _turn = self.loading.lock();
        let translator = |model| self.find(model).map_or_else(|| self.add(model, route), Ok);
        route.models().iter().map(translator).collect::<Result<_>>().map(Lease)
    }

    fn add(&self, model: &Model, route: &Route) -> Result<Arc<Translator>> {
        while let Some((unloaded, translator)) = self.take_out_for(model, route) {
            while Arc::strong_count(&translator) > 1 {
                std::thread::sleep(POLL);
            }
            self.metrics.model_bytes.dec_by(unloaded.bytes as i64);
        }
        let translator = Arc::new(Translator::load(&model.folder, &self.options)?);
        self.loaded.lock().push((model.clone(), translator.clone()));
        self.metrics.model_loads.inc();
        self.metrics.model_bytes.inc_by(model.bytes as i64);
        Ok(translator)
    }

    fn find(&self, model: &Model) -> Option<Arc<Translator>> {
        let mut loaded = self.loaded.lock();
        let place = loaded.iter().position(|(own, _)| own == model)?;
        loaded[place..].rotate_left(1);
        loaded.last().map(|(_, translator)| translator.clone())
    }

    /// The next that must go to make room for one of a route's models: an idle one if there is any.
    fn take_out_for(&self, model: &Model, route: &Route) -> Option<(Model, Arc<Translator>)> {
        let mut loaded = self.loaded.lock();
        if loaded.iter().map(|(own, _)| own.bytes).sum::<u64>() + model.bytes <= self.budget {
            return None;
        }
        let others = loaded.iter().enumerate().filter(|(_, (own, _))| !route.models().contains(own));
        let (place, _) = others.min_by_key(|(_, (_, translator))| Arc::strong_count(translator) > 1)?;
        Some(loaded.remove(place))
    }
}
