//! Our own n-best lists, as JSON Lines.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value};

use super::lists::{Candidate, Entry, NBestLists};
use crate::error::error;
use crate::etm::Etm;
use crate::etm::lines::TextFile;
use crate::etm::rerank::features;
use crate::etm::tokens::Links;
use crate::{Error, Link};

/// Links a source line to each of its translations, for lists that come without links.
pub trait Align {
    type Error: From<Error>;

    fn align(&mut self, source: &str, targets: &[&str])
    -> Result<Vec<crate::Result<Vec<Link>>>, Self::Error>;
}

fn parse(line: &str) -> crate::Result<Vec<Entry>> {
    let attempt = || {
        let mut line: Map<String, Value> = serde_json::from_str(line)?;
        match line.remove("n_best") {
            _ if line.contains_key("error") => Ok(Vec::new()),
            Some(list) if list != Value::Array(Vec::new()) => serde_json::from_value(list),
            _ => Ok(vec![serde_json::from_value(line.into())?]),
        }
    };
    attempt().map_err(|cause: serde_json::Error| error!(InvalidData, "not a translation in JSON: {cause}"))
}

pub fn read<A: Align>(
    etm: Option<&Etm>,
    source: &TextFile,
    list: &TextFile,
    aligner: &mut A,
) -> Result<NBestLists, A::Error> {
    source.check_same_length(list)?;
    let here = |index| move |error: Error| error.at(list.place(index));
    // Aligning is slow, so every line is checked first.
    let lines = list.lines().enumerate().map(|(index, line)| parse(line).map_err(here(index)));
    let lines = lines.collect::<crate::Result<Vec<_>>>()?;
    let mut sentences = Vec::new();
    for (index, (source, mut entries)) in source.lines().zip(lines).enumerate() {
        let unlinked = Vec::from_iter(entries.iter_mut().filter(|entry| entry.alignment.is_none()));
        if etm.is_some() && !unlinked.is_empty() {
            let aligned =
                aligner.align(source, &Vec::from_iter(unlinked.iter().map(|entry| entry.text.as_str())))?;
            for (entry, links) in unlinked.into_iter().zip(aligned) {
                let ends = |Link { source, target }| [source.start, source.end, target.start, target.end];
                entry.alignment = Some(links.map_err(here(index))?.into_iter().map(ends).collect());
            }
        }
        let candidates = entries.into_iter().map(|entry| candidate(etm, source, entry));
        sentences.push(candidates.collect::<crate::Result<_>>().map_err(here(index))?);
    }
    Ok(NBestLists::new(etm, sentences, true))
}

fn candidate(etm: Option<&Etm>, source: &str, entry: Entry) -> crate::Result<Candidate> {
    let link = |&[from, to, start, end]: &[usize; 4]| Link { source: from..to, target: start..end };
    let links = Vec::from_iter(entry.alignment.iter().flatten().map(link));
    let features = features(etm, source, &entry.text, Links::Spans(&links), entry.score)?;
    Ok(Candidate { text: entry.text.clone(), features, json: Some(Box::new(entry)) })
}

pub fn write(ranked: &[(&Candidate, f64)], output: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        #[serde(flatten)]
        best: &'a Entry,
        n_best: &'a [Entry],
    }
    let rescored =
        |&(candidate, score): &(&Candidate, f64)| Some(Entry { score, ..*candidate.json.clone()? });
    let n_best = Vec::from_iter(ranked.iter().filter_map(rescored));
    match n_best.first() {
        Some(best) => serde_json::to_writer(&mut *output, &Line { best, n_best: &n_best })?,
        None => write!(output, r#"{{"error":"the line was not translated"}}"#)?,
    }
    writeln!(output)
}
