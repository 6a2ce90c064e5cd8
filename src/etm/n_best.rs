//! N-best lists, in Moses' format or as `termweave translate --output jsonl` writes them.

use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::lines::TextFile;
use super::model::Etm;
use super::rerank::{FEATURES, features};
use super::tokens::{Links, parse_links};
use super::weights::dot;
use crate::Result;
use crate::error::{ensure, error};

/// Each candidate holds a value for every feature.
const MOST_FEATURES: usize = 1000;

/// One translation of a sentence.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub text: String,
    /// In the order of [`NBestLists::features`]; those missing at the end are 0.
    pub features: Vec<f64>,
}

/// The candidates of each source line, with the ETM's features added to their own.
#[derive(Debug)]
pub struct NBestLists {
    pub features: Vec<String>,
    /// A line that could not be translated has no candidates.
    pub sentences: Vec<Vec<Candidate>>,
}

impl NBestLists {
    pub fn read(etm: &Etm, source: &TextFile, list: &Path) -> Result<Self> {
        let list = TextFile::read(list)?;
        let sources: Vec<&str> = source.lines().collect();
        let mut lists =
            Self { features: FEATURES.map(String::from).into(), sentences: vec![vec![]; sources.len()] };
        if list.text().trim_start().starts_with('{') {
            source.check_same_length(&list)?;
            for (index, line) in list.lines().enumerate() {
                let candidates = json_candidates(etm, sources[index], line);
                lists.sentences[index] = candidates.map_err(|error| error.at(list.place(index)))?;
            }
            return Ok(lists);
        }
        let mut columns = FxHashMap::default();
        for (index, line) in list.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            let added = MosesLine::parse(line).and_then(|line| lists.add(etm, &sources, line, &mut columns));
            added.map_err(|error| error.at(list.place(index)))?;
        }
        if let Some(index) = lists.sentences.iter().position(Vec::is_empty) {
            let missing =
                error!(InvalidData, "{} has no translation of this line (sentence {index})", list.name());
            return Err(missing.at(source.place(index)));
        }
        Ok(lists)
    }

    fn add<'a>(
        &mut self,
        etm: &Etm,
        sources: &[&str],
        line: MosesLine<'a>,
        columns: &mut FxHashMap<(&'a str, usize), usize>,
    ) -> Result<()> {
        let (sentence, lines) = (line.sentence, sources.len());
        ensure!(
            sentence < lines,
            InvalidData,
            "there is no sentence {sentence}: the source has {lines} lines"
        );
        let links = Links::Words(&line.links);
        let mut values = features(etm, sources[sentence], line.text, links, line.total)?.to_vec();
        for (label, group) in line.features {
            for (index, &value) in group.iter().enumerate() {
                let column = *columns.entry((label, index)).or_insert_with(|| {
                    self.features.push(if index == 0 {
                        label.into()
                    } else {
                        format!("{label}.{}", index + 1)
                    });
                    self.features.len() - 1
                });
                ensure!(
                    column < MOST_FEATURES,
                    LimitExceeded,
                    "the list has more than {MOST_FEATURES} features"
                );
                values.resize(values.len().max(column + 1), 0.0);
                values[column] = value;
            }
        }
        self.sentences[sentence].push(Candidate { text: line.text.into(), features: values });
        Ok(())
    }

    /// Each sentence's candidates with their new scores, best first. Ties keep the list's order.
    pub fn ranked(&self, weights: &[f64]) -> impl Iterator<Item = Vec<(&Candidate, f64)>> {
        self.sentences.iter().map(|candidates| {
            let mut ranked: Vec<_> =
                candidates.iter().map(|each| (each, dot(weights, &each.features))).collect();
            ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
            ranked
        })
    }
}

/// `sentence ||| text ||| label= value... ||| total [||| segmentation] ||| links`
struct MosesLine<'a> {
    sentence: usize,
    text: &'a str,
    features: Vec<(&'a str, Vec<f64>)>,
    total: f64,
    links: Vec<(usize, usize)>,
}

impl<'a> MosesLine<'a> {
    fn parse(line: &'a str) -> Result<Self> {
        let fields: Vec<&str> = line.split("|||").map(str::trim).collect();
        let (&[sentence, text, features, total, links] | &[sentence, text, features, total, _, links]) =
            &fields[..]
        else {
            return Err(error!(
                InvalidData,
                "expected `sentence ||| text ||| features ||| score ||| links` but found {} fields \
                 (Moses adds the links with -print-alignment-info-in-n-best)",
                fields.len()
            ));
        };
        Ok(Self {
            sentence: sentence
                .parse()
                .map_err(|_| error!(InvalidData, "`{sentence:.40}` is no sentence number"))?,
            text,
            features: labelled_values(features)?,
            total: number(total)?,
            links: parse_links(links)?,
        })
    }
}

fn labelled_values(field: &str) -> Result<Vec<(&str, Vec<f64>)>> {
    let mut groups: Vec<(&str, Vec<f64>)> = Vec::new();
    for word in field.split_whitespace() {
        if let Some(label) = word.strip_suffix(['=', ':']) {
            let is_taken = FEATURES.contains(&label) || groups.iter().any(|(other, _)| *other == label);
            ensure!(!is_taken, InvalidData, "there is already a feature `{label:.40}`; rename this one");
            ensure!(
                groups.len() < MOST_FEATURES,
                LimitExceeded,
                "the line has more than {MOST_FEATURES} features"
            );
            groups.push((label, Vec::new()));
        } else {
            if groups.is_empty() {
                groups.push(("feature", Vec::new()));
            }
            let last = groups.len() - 1;
            groups[last].1.push(number(word)?);
        }
    }
    Ok(groups)
}

fn number(word: &str) -> Result<f64> {
    let value = word.parse().ok().filter(|value: &f64| value.is_finite());
    value.ok_or_else(|| error!(InvalidData, "`{word:.40}` is not a finite number"))
}

#[derive(Deserialize)]
struct JsonTranslation {
    text: Option<String>,
    score: Option<f64>,
    alignment: Option<Vec<[usize; 4]>>,
    #[serde(default)]
    n_best: Vec<JsonTranslation>,
    error: Option<serde::de::IgnoredAny>,
}

fn json_candidates(etm: &Etm, source: &str, line: &str) -> Result<Vec<Candidate>> {
    let mut best: JsonTranslation = serde_json::from_str(line)
        .map_err(|cause| error!(InvalidData, "not a translation in JSON: {cause}"))?;
    if best.error.is_some() {
        return Ok(Vec::new());
    }
    let translations = if best.n_best.is_empty() { vec![best] } else { std::mem::take(&mut best.n_best) };
    let candidate = |translation| {
        let JsonTranslation { text: Some(text), score: Some(score), alignment: Some(links), .. } =
            translation
        else {
            return Err(error!(InvalidData, "each translation needs a `text`, a `score` and an `alignment`"));
        };
        let links: Vec<(Range<usize>, Range<usize>)> =
            links.iter().map(|&[a, b, c, d]| (a..b, c..d)).collect();
        let features = features(etm, source, &text, Links::Spans(&links), score)?.to_vec();
        Ok(Candidate { text, features })
    };
    translations.into_iter().map(candidate).collect()
}
