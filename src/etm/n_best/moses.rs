//! Moses' n-best lists.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::lists::{Candidate, NBestLists};
use crate::Result;
use crate::error::{ensure, error};
use crate::etm::Etm;
use crate::etm::lines::TextFile;
use crate::etm::rerank::{feature_names, features};
use crate::etm::tokens::{Links, parse_links};

/// Each candidate holds a value for every feature.
const MOST_FEATURES: usize = 1000;

pub fn read(etm: Option<&Etm>, source: &TextFile, list: &TextFile) -> Result<NBestLists> {
    let sources: Vec<&str> = source.lines().collect();
    let mut lists = NBestLists::new(etm, vec![Vec::new(); sources.len()], false);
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

impl NBestLists {
    fn add<'a>(
        &mut self,
        etm: Option<&Etm>,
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
        let mut values = features(etm, sources[sentence], line.text, links, line.total)?;
        for (label, group) in line.features {
            ensure!(
                !feature_names(etm).contains(&label),
                InvalidData,
                "there is already a feature `{label}`; rename this one{}",
                if feature_names(None).contains(&label) {
                    ""
                } else {
                    ", or leave out --etm to use the list's"
                }
            );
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
        self.sentences[sentence].push(Candidate { text: line.text.into(), features: values, json: None });
        Ok(())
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
            let is_taken = groups.iter().any(|(other, _)| *other == label);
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

pub fn write(
    sentence: usize,
    ranked: &[(&Candidate, f64)],
    names: &[String],
    output: &mut dyn Write,
) -> io::Result<()> {
    for (candidate, score) in ranked {
        write!(output, "{sentence} ||| {} |||", candidate.text)?;
        for (name, value) in names.iter().zip(&candidate.features) {
            write!(output, " {name}= {value:.6}")?;
        }
        writeln!(output, " ||| {score:.6}")?;
    }
    Ok(())
}
