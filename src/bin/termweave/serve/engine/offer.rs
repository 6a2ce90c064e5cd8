//! Which models serve which languages. It is settled at the start, from what is on the disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use termweave::language::tags::{closeness, is_code};
use termweave::model::catalogue::{self, PIVOT};
use termweave::model::{ANY_LANGUAGE, Folder};
use termweave::{Precision, Quality};

use super::route::{Model, Route};
use crate::fetch;
use crate::messages::tell;
use crate::serve::failure::{Failure, Outcome};
use crate::serve::languages::code;

pub type Pair = [String; 2];

/// What the server is started with. An earlier model beats a later one.
pub struct Sources {
    /// Those that a project names, by its own tags, which may have regions.
    pub chosen: Vec<(Pair, catalogue::Route)>,
    /// Without any, those in the cache are taken.
    pub named: Vec<PathBuf>,
    pub quality: Quality,
    pub precision: Precision,
}

pub struct Offer {
    /// By the codes of their languages.
    routes: BTreeMap<Pair, Route>,
    chosen: Vec<(Pair, Route)>,
    first: Route,
}

impl Offer {
    pub fn new(sources: &Sources, budget: u64) -> Result<Self> {
        let chosen = sources.chosen_routes()?;
        let mut listed =
            Vec::from_iter(chosen.iter().map(|([from, to], route)| ([code(from), code(to)], route.clone())));
        for path in &sources.named {
            listed.extend(sources.routes_of(&Folder::open(path)?));
        }
        if sources.named.is_empty() {
            listed.extend(sources.in_cache(&fetch::home()?));
        }
        let first = listed.first().map(|(_, route)| route.clone());
        let first =
            first.context("the cache has no model; run `termweave setup`, or name one with --model")?;
        for ([from, to], route) in &listed {
            let needed = route.bytes().div_ceil(1 << 20);
            ensure!(
                route.bytes() <= budget,
                "`{from}` to `{to}` needs a --model-memory of at least {needed}"
            );
        }
        let mut routes = BTreeMap::new();
        for (pair, route) in listed {
            routes.entry(pair).or_insert(route);
        }
        for (pair, route) in through_english(&routes).into_iter().filter(|(_, route)| route.bytes() <= budget)
        {
            routes.entry(pair).or_insert(route);
        }
        Ok(Self { routes, chosen, first })
    }

    pub fn first(&self) -> &Route {
        &self.first
    }

    pub fn route(&self, from: &str, to: &str) -> Outcome<Route> {
        let (source, target) = (code(from), code(to));
        let chosen = self.chosen.iter().rev().filter(|([own, _], _)| code(own) == source);
        let chosen = chosen.filter_map(|([_, own], route)| Some((closeness(own, to)?, route)));
        let pairs =
            [[&*source, &*target], [ANY_LANGUAGE, &*target], [&*source, ANY_LANGUAGE], [ANY_LANGUAGE; 2]];
        let listed = || pairs.into_iter().find_map(|pair| self.routes.get(&pair.map(str::to_owned)));
        let route = chosen.max_by_key(|(fit, _)| *fit).map(|(_, route)| route).or_else(listed);
        route
            .cloned()
            .ok_or_else(|| Failure::bad_request(format!("this server has no model from `{from}` to `{to}`")))
    }

    /// The codes of each pair.
    pub fn pairs(&self) -> impl Iterator<Item = [&str; 2]> {
        let pairs = self.routes.keys().map(|[from, to]| [&**from, &**to]);
        pairs.filter(|pair| !pair.contains(&ANY_LANGUAGE))
    }

    pub fn languages(&self) -> BTreeSet<&str> {
        self.pairs().flatten().collect()
    }

    pub fn sources(&self) -> BTreeSet<&str> {
        self.pairs().map(|[from, _]| from).collect()
    }

    pub fn targets(&self) -> BTreeSet<&str> {
        self.pairs().map(|[_, to]| to).collect()
    }

    /// The languages from which it translates into this one.
    pub fn sources_for(&self, to: &str) -> Vec<&str> {
        let target = code(to);
        self.pairs().filter(|[_, own]| *own == target).map(|[from, _]| from).collect()
    }
}

impl Sources {
    fn chosen_routes(&self) -> Result<Vec<(Pair, Route)>> {
        let mut routes = Vec::new();
        for (pair @ [from, to], route) in &self.chosen {
            let folders = route.folders().map(|path| Folder::open(path)).collect::<Result<Vec<_>, _>>()?;
            let stops = if folders.len() == 1 { vec![&**from, to] } else { vec![&**from, PIVOT, to] };
            for (folder, step) in folders.iter().zip(stops.windows(2)) {
                folder
                    .manifest
                    .find_pair(step[0], step[1])
                    .with_context(|| folder.path.display().to_string())?;
            }
            routes.push((
                pair.clone(),
                folders.iter().map(|folder| Model::new(folder, self.precision)).collect(),
            ));
        }
        Ok(routes)
    }

    fn routes_of(&self, folder: &Folder) -> Vec<(Pair, Route)> {
        let route = Route::from_iter([Model::new(folder, self.precision)]);
        // A model may also name groups of languages, which no client asks for.
        let listed = |tag: &str| {
            if tag == ANY_LANGUAGE { Some(tag.to_owned()) } else { is_code(tag).then(|| code(tag)) }
        };
        let pairs =
            folder.manifest.pairs.iter().filter_map(|pair| Some([listed(&pair.from)?, listed(&pair.to)?]));
        pairs
            .filter(|[from, to]| from != to || from == ANY_LANGUAGE)
            .map(|pair| (pair, route.clone()))
            .collect()
    }

    /// For each pair the model that the command takes at this quality, or else at another.
    fn in_cache(&self, home: &Path) -> Vec<(Pair, Route)> {
        let entries = catalogue::cache_folder(home).read_dir().into_iter().flatten().flatten();
        let entries = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
        let mut routes = Vec::new();
        for path in BTreeSet::from_iter(entries.map(|entry| entry.path())) {
            let is_chosen = |[from, to]: &Pair| {
                let mut qualities = [self.quality].into_iter().chain(Quality::ALL.iter().copied());
                qualities.find_map(|quality| catalogue::find_cached(home, from, to, quality)).as_ref()
                    == Some(&path)
            };
            match Folder::open(&path) {
                Ok(folder) => {
                    routes.extend(self.routes_of(&folder).into_iter().filter(|(pair, _)| is_chosen(pair)))
                }
                Err(cause) => tell!("termweave: a model is left out: {cause}"),
            }
        }
        routes
    }
}

fn through_english(routes: &BTreeMap<Pair, Route>) -> Vec<(Pair, Route)> {
    let mut joined = Vec::new();
    for ([from, _], first) in routes.iter().filter(|([_, to], _)| to == PIVOT) {
        for ([_, to], second) in routes.iter().filter(|([own, to], _)| own == PIVOT && to != from) {
            joined.push(([from.clone(), to.clone()], first.then(second)));
        }
    }
    joined
}
