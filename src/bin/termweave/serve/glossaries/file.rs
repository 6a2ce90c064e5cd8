//! A stored glossary. Its file has JSON Lines: the head, and then the entries of each dictionary.
//!
//! So a list of glossaries reads only the first line of each.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use termweave::{Glossary, GlossaryOptions, Term};
use uuid::Uuid;

use crate::serve::failure::{Failure, Outcome};
use crate::serve::languages::code;

const FORMAT_VERSION: u64 = 1;

/// A source and its target.
pub type Entry = [String; 2];

/// Without regions or scripts.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Languages {
    pub source_lang: String,
    pub target_lang: String,
}

impl Languages {
    pub fn new(from: &str, to: &str) -> Self {
        let [source_lang, target_lang] = [from, to].map(|tag| code(tag).split('-').take(1).collect());
        Self { source_lang, target_lang }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    #[serde(flatten)]
    pub languages: Languages,
    pub entry_count: usize,
}

pub struct Dictionary {
    pub languages: Languages,
    pub entries: Vec<Entry>,
}

impl Dictionary {
    pub fn summary(&self) -> Summary {
        Summary { languages: self.languages.clone(), entry_count: self.entries.len() }
    }

    pub fn bytes(&self) -> usize {
        self.entries.iter().flatten().map(|text| text.len() + 1).sum()
    }

    pub fn compile(&self, name: &str) -> Outcome<Glossary> {
        let options =
            GlossaryOptions::new(&self.languages.source_lang, &self.languages.target_lang).name(name);
        Ok(Glossary::from_terms(
            self.entries.iter().map(|[source, target]| Term::new(source, target)),
            &options,
        )?)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Head {
    format_version: u64,
    pub id: String,
    pub name: String,
    pub creation_time: String,
    /// Counts its changes.
    pub revision: u64,
    pub dictionaries: Vec<Summary>,
}

impl Head {
    pub fn read(file: &mut impl BufRead) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format_version: u64,
        }
        let line = file.lines().next().context("it is empty")??;
        let Versioned { format_version } = parse(&line)?;
        ensure!(
            format_version <= FORMAT_VERSION,
            "it has format version {format_version}, newer than the {FORMAT_VERSION} that this release reads; \
             upgrade termweave"
        );
        parse(&line)
    }
}

/// serde's own message may quote a term, and this one goes to the log.
fn parse<T: serde::de::DeserializeOwned>(line: &str) -> Result<T> {
    serde_json::from_str(line).ok().context("it is damaged; restore it or remove it")
}

pub struct Stored {
    pub head: Head,
    pub dictionaries: Vec<Dictionary>,
}

impl Stored {
    pub fn new(name: String, dictionaries: Vec<Dictionary>) -> Self {
        // DeepL's Python client needs the fraction of a second.
        let (id, creation_time) = (Uuid::new_v4().to_string(), format!("{:.6}", jiff::Timestamp::now()));
        let head = Head {
            format_version: FORMAT_VERSION,
            id,
            name,
            creation_time,
            revision: 0,
            dictionaries: Vec::new(),
        };
        Self { head, dictionaries }
    }

    pub fn read(file: &mut impl BufRead) -> Result<Self> {
        let (head, mut dictionaries) = (Head::read(file)?, Vec::new());
        for Summary { languages, .. } in &head.dictionaries {
            let line = file.lines().next().transpose()?.unwrap_or_default();
            dictionaries.push(Dictionary { languages: languages.clone(), entries: parse(&line)? });
        }
        Ok(Self { head, dictionaries })
    }

    /// Writes its next revision.
    pub fn write(&mut self, file: &mut dyn Write) -> io::Result<()> {
        self.head.revision += 1;
        self.head.dictionaries = self.dictionaries.iter().map(Dictionary::summary).collect();
        writeln!(file, "{}", serde_json::to_string(&self.head)?)?;
        self.dictionaries
            .iter()
            .try_for_each(|own| writeln!(file, "{}", serde_json::to_string(&own.entries)?))
    }

    pub fn take(&mut self, languages: &Languages) -> Outcome<Dictionary> {
        let Languages { source_lang: from, target_lang: to } = languages;
        let none = || Failure::not_found(format!("the glossary has no dictionary from `{from}` to `{to}`"));
        let place = self.dictionaries.iter().position(|own| own.languages == *languages).ok_or_else(none)?;
        Ok(self.dictionaries.remove(place))
    }

    pub fn replace(&mut self, new: Dictionary) {
        let entries = self.entries_for(new.languages);
        *entries = new.entries;
    }

    /// A source that it has already keeps its place, and gets the new target.
    pub fn merge(&mut self, new: Dictionary) {
        let entries = self.entries_for(new.languages);
        let places = BTreeMap::from_iter(
            entries.iter().enumerate().map(|(place, [source, _])| (source.clone(), place)),
        );
        for entry in new.entries {
            match places.get(&entry[0]) {
                Some(&place) => entries[place] = entry,
                None => entries.push(entry),
            }
        }
    }

    fn entries_for(&mut self, languages: Languages) -> &mut Vec<Entry> {
        let place =
            self.dictionaries.iter().position(|own| own.languages == languages).unwrap_or_else(|| {
                self.dictionaries.push(Dictionary { languages, entries: Vec::new() });
                self.dictionaries.len() - 1
            });
        &mut self.dictionaries[place].entries
    }
}
