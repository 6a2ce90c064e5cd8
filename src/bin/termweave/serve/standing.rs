//! The glossaries, memories and settings of a project, which hold for each request in its languages.

use std::sync::Arc;

use anyhow::Result;
use termweave::language::tags::{closeness, may_be};
use termweave::model::catalogue::Route;
use termweave::{Glossary, Memory, Quality, Request};

use super::engine::Pair;
use crate::model;
use crate::project::{Config, Language};

pub struct Standing {
    config: Config,
    /// For each of its targets.
    loaded: Vec<Loaded>,
}

struct Loaded {
    glossaries: Vec<Arc<Glossary>>,
    memories: Vec<Arc<Memory>>,
}

impl Standing {
    pub fn load(config: Config) -> Result<Self> {
        let load = |target| {
            Ok(Loaded { glossaries: config.glossaries(target)?, memories: config.memories(target)? })
        };
        let loaded = config.targets.iter().map(load).collect::<Result<_>>()?;
        Ok(Self { config, loaded })
    }

    /// Those of the targets that name a model or a quality. They are fetched if need be.
    pub fn models(&self, quality: Quality) -> Result<Vec<(Pair, Route)>> {
        let source = &self.config.source;
        let route = |Language { tag, model, quality: own, .. }: &Language| {
            Ok((
                [source.clone(), tag.clone()],
                model::route(model.as_deref(), source, tag, own.unwrap_or(quality))?,
            ))
        };
        self.config
            .targets
            .iter()
            .filter(|target| target.model.is_some() || target.quality.is_some())
            .map(route)
            .collect()
    }

    /// Adds those of the target that is closest to `to`.
    pub fn add_to(&self, request: Request, from: &str, to: &str) -> Request {
        let targets =
            self.config.targets.iter().zip(&self.loaded).rev().filter(|_| may_be(&self.config.source, from));
        let fitting =
            targets.filter_map(|(target, loaded)| Some((closeness(&target.tag, to)?, target, loaded)));
        let Some((_, target, loaded)) = fitting.max_by_key(|(fit, ..)| *fit) else { return request };
        let request = loaded.glossaries.iter().cloned().fold(request, Request::glossary);
        self.config.settings(target, loaded.memories.iter().cloned().fold(request, Request::memory))
    }
}
