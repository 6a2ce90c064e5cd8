//! `termweave status` and `termweave accept`.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::json;
use termweave::survey::{self, State, Text};

use super::outputs::{Output, outputs};
use super::scope::{Pick, Scope, Strings};
use super::tally::{Row, print_table};
use crate::files::results::{Format, counted, on_one_line, place};
use crate::messages::tell;

#[derive(clap::Args)]
pub struct StatusArgs {
    #[command(flatten)]
    scope: Scope,
    /// Print only the table of languages
    #[arg(long, conflicts_with = "output")]
    summary: bool,
    /// The format of each string
    #[arg(long, value_enum, default_value_t = Format::Text)]
    output: Format,
}

#[derive(clap::Args)]
pub struct AcceptArgs {
    #[command(flatten)]
    strings: Strings,
    #[command(flatten)]
    scope: Scope,
}

const COLUMNS: [&str; 5] = ["missing", "stale", "to review", "lost", "done"];

fn column(state: State) -> usize {
    match state {
        State::Missing => 0,
        State::Stale => 1,
        State::Unreviewed => 2,
        State::Lost | State::Obsolete => 3,
        State::Settled => 4,
    }
}

pub fn status(args: &StatusArgs) -> Result<()> {
    let config = args.scope.config()?;
    let outputs = outputs(&config, &args.scope.to)?;
    let (mut out, mut rows, mut unread) = (io::BufWriter::new(io::stdout()), Vec::new(), 0);
    for outputs in outputs.chunk_by(|a, b| a.language.tag == b.language.tag) {
        let surveys: Vec<_> =
            outputs.par_iter().map(|output| output.survey(&config, &output.location.read()?)).collect();
        let mut cells = [0; COLUMNS.len()];
        for (output, survey) in outputs.iter().zip(surveys) {
            let Ok(survey) = survey.inspect_err(|cause| tell!("termweave: {cause:#}")) else {
                unread += 1;
                continue;
            };
            cells[column(State::Settled)] += survey.settled;
            survey.texts.iter().for_each(|text| cells[column(text.state)] += 1);
            for text in survey.texts.iter().filter(|_| !args.summary) {
                writeln!(out, "{}", listed(output, text, args.output))?;
            }
        }
        rows.push(Row { language: &outputs[0].language.tag, cells, remark: String::new() });
    }
    out.flush()?;
    if args.output == Format::Text {
        print_table(COLUMNS, &rows)?;
    }
    ensure!(unread == 0, "{unread} of {} could not be read", counted(outputs.len(), "file"));
    Ok(())
}

fn listed(output: &Output, Text { state, report: unit }: &Text, format: Format) -> String {
    let (file, name) = (&output.location.file, COLUMNS[column(*state)]);
    let source = Some(&unit.source).filter(|_| name != "lost" || output.files.format.is_bilingual());
    if format == Format::Jsonl {
        let line = json!({
            "state": name.replace(' ', "_"), "language": output.language.tag, "file": file.to_string_lossy(),
            "line": unit.line, "id": unit.id, "source": source, "target": unit.translation.text,
            "previous_source": unit.previous_source,
        });
        return line.to_string();
    }
    let change = unit.previous_source.as_ref().map(|old| format!("; the source was `{}`", on_one_line(old)));
    let texts = source.into_iter().chain([&unit.translation.text]);
    let texts = texts.filter(|own| !own.is_empty()).map(|own| format!("\n    {}", on_one_line(own)));
    format!("{}: {name}{}{}", place(file, unit), change.unwrap_or_default(), String::from_iter(texts))
}

pub fn accept(args: &AcceptArgs) -> Result<()> {
    let config = args.scope.config()?;
    let outputs = outputs(&config, &args.scope.to)?;
    for (output, picks) in args.strings.among(&outputs)? {
        let (file, request) = (&output.location.file, output.bare_request(&config));
        // What is stale or has failed is accepted only by its own name.
        let chooses = |pick: &Pick, text: &Text| {
            pick.has(&text.report) && (*pick != Pick::All || text.state == State::Unreviewed)
        };
        let is_chosen = |text: &Text| picks.iter().any(|pick| chooses(pick, text));
        let result = output.location.update(&request, |stored| {
            let texts = output.survey(&config, stored)?.texts;
            let waits = |text: &&Text| {
                column(text.state) != column(State::Lost) && !text.report.translation.text.is_empty()
            };
            for pick in picks.iter().filter(|pick| **pick != Pick::All) {
                let is_found = texts.iter().filter(waits).any(|text| chooses(pick, text));
                ensure!(
                    is_found,
                    "{}: no translation waits for review there; see `termweave status`",
                    pick.within(file)
                );
            }
            let (source, options) = output.job(stored)?;
            survey::accept(&source, &request, &options, &is_chosen)
                .with_context(|| file.display().to_string())
        })?;
        tell!("{}: {} accepted", file.display(), counted(result.units.len(), "string"));
    }
    Ok(())
}
