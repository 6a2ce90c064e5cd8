//! What all handlers share.

use std::sync::Arc;

use termweave::{Glossary, Quality, Request};

use super::documents::Documents;
use super::engine::{Engine, Job};
use super::failure::{Failure, Outcome};
use super::glossaries::Store;
use super::metrics::Metrics;
use super::standing::Standing;

pub struct App {
    pub engine: Engine,
    pub standing: Option<Standing>,
    pub glossaries: Store,
    pub documents: Documents,
    pub metrics: Arc<Metrics>,
    pub quality: Quality,
}

/// The state that a handler takes.
pub type Shared = axum::extract::State<Arc<App>>;

impl App {
    /// A job without a text. The client's glossaries beat the project's.
    pub fn pattern(&self, from: &str, to: &str, glossaries: &[Arc<Glossary>]) -> Outcome<Job> {
        let route = self.engine.offer.route(from, to)?;
        let request = glossaries.iter().cloned().fold(Request::new(from, to, ""), Request::glossary);
        let request =
            self.standing.iter().fold(request, |request, standing| standing.add_to(request, from, to));
        Ok(Job { route, request })
    }

    /// Does work that reads a disk or takes long, away from the thread that speaks HTTP.
    pub async fn aside<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let app = self.clone();
        tokio::task::spawn_blocking(move || work(&app)).await.map_err(|_| Failure::fault())?
    }
}
