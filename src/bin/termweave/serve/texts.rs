//! What DeepL's and LibreTranslate's API have in common: texts whose language may be unknown, or the target itself.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use termweave::{Glossary, Request};

use super::app::App;
use super::detect::{Guess, languages_of};
use super::failure::{Outcome, require};
use super::languages::code;

pub struct Texts {
    pub texts: Vec<String>,
    pub from: Option<String>,
    pub to: String,
    pub glossaries: Vec<Arc<Glossary>>,
}

pub struct Translated {
    pub source: Guess,
    pub text: String,
    pub alternatives: Vec<String>,
}

impl Texts {
    /// `settings` adds what the client asks for to each request.
    pub async fn translate(
        self,
        app: &Arc<App>,
        settings: impl Fn(Request) -> Request,
    ) -> Outcome<Vec<Translated>> {
        let Self { texts, from, to, glossaries } = self;
        app.engine.check_count(texts.len())?;
        let sources = match from {
            Some(language) => vec![Guess { language, confidence: 1.0 }; texts.len()],
            None => {
                let (texts, to) = (texts.clone(), to.clone());
                app.aside(move |app| Ok(languages_of(&texts, &expected_sources(app, &to)?))).await?
            }
        };
        let target = code(&to);
        let mut patterns = BTreeMap::new();
        for from in BTreeSet::from_iter(sources.iter().map(|source| &source.language)) {
            if code(from) != target {
                patterns.insert(from.clone(), app.pattern(from, &to, &glossaries)?.with(&settings));
            }
        }
        let (mut results, mut jobs, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for (text, source) in texts.into_iter().zip(sources) {
            if let Some(pattern) = patterns.get(&source.language) {
                jobs.push(pattern.clone().with(|request| request.text(&text)));
                places.push(results.len());
            }
            results.push(Translated { source, text, alternatives: Vec::new() });
        }
        for (place, translation) in places.into_iter().zip(app.engine.translate(jobs).await?) {
            results[place].text = translation.text;
            results[place].alternatives =
                translation.n_best.into_iter().skip(1).map(|other| other.text).collect();
        }
        Ok(results)
    }
}

/// The languages that a text for this target is likely to be in.
pub fn expected_sources<'a>(app: &'a App, to: &str) -> Outcome<Vec<&'a str>> {
    let sources = app.engine.offer.sources_for(to);
    require!(!sources.is_empty(), "this server has no model into `{to}`");
    Ok(sources)
}
