//! termweave's own format: JSON Lines, with a header and then one line for each unit.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::segment::Segment;
use super::shard::Unit;
use super::whereabouts::Scope;
use crate::Result;
use crate::error::{ensure, error};
use crate::storage::write_atomically;

const VERSION: u32 = 1;
/// What every version begins with.
pub const MAGIC: &str = "{\"termweave_memory\":";

#[derive(Deserialize, Serialize)]
pub struct Header {
    termweave_memory: u32,
    pub languages: [String; 2],
    /// It shows a file that has been cut between two lines.
    units: usize,
}

#[derive(Deserialize, Serialize)]
pub struct Line<'a> {
    #[serde(borrow)]
    source: Cow<'a, str>,
    #[serde(borrow)]
    target: Cow<'a, str>,
    #[serde(borrow, default, skip_serializing_if = "str::is_empty")]
    id: Cow<'a, str>,
    #[serde(borrow)]
    origin: Cow<'a, str>,
    #[serde(borrow, default, skip_serializing_if = "str::is_empty")]
    context: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    exclusive: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    count: Option<u32>,
    /// Whether it was added as a correction, and so is in no other file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub added: bool,
}

fn parse<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T> {
    serde_json::from_str(line).map_err(|cause| error!(InvalidData, "the saved memory is damaged: {cause}"))
}

impl Header {
    fn parse(line: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            termweave_memory: u32,
        }
        let Versioned { termweave_memory: version } = parse(line)?;
        ensure!(
            version <= VERSION,
            NewerFormat,
            "the memory has format version {version}, newer than the {VERSION} that this release reads; \
             upgrade termweave"
        );
        parse(line)
    }
}

impl<'a> Line<'a> {
    pub fn of(Unit { source, target, id, origin, scope }: Unit<'a>, added: bool) -> Self {
        Self {
            source: source.0.into(),
            target: target.0.into(),
            id: id.into(),
            origin: origin.into(),
            context: scope.context.into(),
            exclusive: scope.is_exclusive,
            count: scope.count,
            added,
        }
    }

    pub fn unit(&self) -> Unit<'_> {
        Unit {
            source: Segment(&self.source),
            target: Segment(&self.target),
            id: &self.id,
            origin: &self.origin,
            scope: Scope { context: &self.context, is_exclusive: self.exclusive, count: self.count },
        }
    }
}

pub fn header(text: &str) -> Result<Header> {
    Header::parse(text.trim_start().lines().next().unwrap_or_default()).map_err(|cause| cause.at("line 1"))
}

/// Visits the line of each unit.
pub fn read<'t>(text: &'t str, mut visit: impl FnMut(Line<'t>) -> Result<()>) -> Result<Header> {
    let (header, mut count) = (header(text)?, 0);
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()).skip(1) {
        visit(parse(line).map_err(|cause| cause.at(format_args!("line {number}")))?)?;
        count += 1;
    }
    let units = header.units;
    ensure!(
        count >= units,
        InvalidData,
        "line {}: the saved memory is cut off after {count} of its {units} units",
        count + 1
    );
    Ok(header)
}

pub fn write(path: &Path, languages: [String; 2], lines: &[Line]) -> Result<()> {
    fn write_line(output: &mut dyn io::Write, line: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut *output, line)?;
        output.write_all(b"\n")
    }
    write_atomically(path, |output| {
        write_line(output, &Header { termweave_memory: VERSION, languages, units: lines.len() })?;
        lines.iter().try_for_each(|line| write_line(output, line))
    })
}
