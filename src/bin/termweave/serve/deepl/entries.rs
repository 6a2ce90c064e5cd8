//! A dictionary as clients send it and get it back.
//!
//! This is stricter than the library's reader of tables, which guesses at headings and separators: each line that a
//! program sends is an entry.

use std::collections::BTreeSet;

use termweave::language::tags::is_common;

use crate::serve::app::App;
use crate::serve::failure::{Failure, Outcome, require};
use crate::serve::glossaries::{Dictionary, Entry, Languages};
use crate::serve::http::fields::Fields;

pub fn languages(fields: &mut Fields) -> Outcome<Languages> {
    Ok(Languages::new(&fields.required_language("source_lang")?, &fields.required_language("target_lang")?))
}

/// All the fields that are left must be the dictionary's.
pub fn dictionary(app: &App, mut fields: Fields) -> Outcome<Dictionary> {
    let (languages, text) = (languages(&mut fields)?, fields.required("entries")?);
    let is_csv = fields.choice("entries_format", &[("tsv", false), ("csv", true)])?.unwrap_or(false);
    fields.finish()?;
    require!(languages.source_lang != languages.target_lang, "`source_lang` and `target_lang` are the same");
    for code in [&languages.source_lang, &languages.target_lang] {
        let is_known = is_common(code) || app.engine.offer.languages().contains(&**code);
        require!(is_known, "`{code}` is neither a common language nor one of this server's models");
    }
    let entries = parse(&text, is_csv, &languages)?;
    require!(!entries.is_empty(), "`entries` has none for these languages");
    let dictionary = Dictionary { languages, entries };
    dictionary.compile("")?;
    Ok(dictionary)
}

fn parse(text: &str, is_csv: bool, languages: &Languages) -> Outcome<Vec<Entry>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All);
    reader.delimiter(if is_csv { b',' } else { b'\t' }).quoting(is_csv);
    let (mut entries, mut sources) = (Vec::new(), BTreeSet::new());
    for (row, number) in reader.from_reader(text.as_bytes()).records().zip(1..) {
        let row = row.map_err(Failure::bad_request)?;
        let entry = match Vec::from_iter(&row)[..] {
            _ if row.iter().all(str::is_empty) => continue,
            [source, target] => [source, target],
            [source, target, from, to] if is_csv && Languages::new(from, to) == *languages => {
                [source, target]
            }
            [_, _, _, _] if is_csv => continue,
            _ => {
                let separator = if is_csv { "comma" } else { "tab" };
                return Err(Failure::bad_request(format!(
                    "entry {number} is not a source, a {separator} and a target"
                )));
            }
        };
        let [source, _] = entry;
        require!(!entry.contains(&""), "entry {number} has an empty source or target");
        require!(!entry.concat().contains(char::is_control), "entry {number} has a control character");
        require!(sources.insert(source.to_owned()), "entry {number} has the source `{source:.40}` again");
        entries.push(entry.map(str::to_owned));
    }
    Ok(entries)
}

pub fn as_tsv(entries: &[Entry]) -> String {
    Vec::from_iter(entries.iter().map(|entry| entry.join("\t"))).join("\n")
}
