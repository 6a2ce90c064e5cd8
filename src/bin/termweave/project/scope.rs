//! The options that say which project a command works on, and which of its languages and strings.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use termweave::UnitReport;
use termweave::storage::resolved;

use super::config::Config;
use super::outputs::Output;

#[derive(clap::Args)]
#[group(skip)]
pub struct Scope {
    /// The project's configuration [default: termweave.toml, here or above]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Only these of its languages
    #[arg(long, value_name = "LANGUAGES", value_delimiter = ',')]
    pub to: Vec<String>,
}

impl Scope {
    pub fn config(&self) -> Result<Config> {
        Config::find(self.config.as_deref())
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Strings {
    /// A translation, and the line of a string in it
    #[arg(value_name = "FILE[:LINE]", required = true)]
    places: Vec<String>,
    /// The id of a string in each file that is named without a line
    #[arg(long)]
    id: Vec<String>,
    /// All strings in each file that is named without a line
    #[arg(long, conflicts_with = "id")]
    all: bool,
}

/// What names some strings of an output.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pick<'a> {
    Line(usize),
    Id(&'a str),
    All,
}

impl Pick<'_> {
    pub fn has(self, unit: &UnitReport) -> bool {
        match self {
            Self::Line(line) => unit.line == line,
            Self::Id(id) => unit.id == id,
            Self::All => true,
        }
    }

    pub fn within(self, file: &Path) -> String {
        match self {
            Self::Line(line) => format!("{}:{line}", file.display()),
            Self::Id(id) => format!("{}: {id}", file.display()),
            Self::All => file.display().to_string(),
        }
    }
}

impl Strings {
    /// Each output that is named, with what is picked in it.
    pub fn among<'o>(&self, outputs: &'o [Output<'o>]) -> Result<Vec<(&'o Output<'o>, Vec<Pick<'_>>)>> {
        let files = Vec::from_iter(outputs.iter().map(|output| resolved(&output.location.file)));
        let mut picked = vec![Vec::new(); outputs.len()];
        for place in &self.places {
            let with_line = place
                .trim_end_matches(':')
                .rsplit_once(':')
                .and_then(|(file, line)| Some((file, line.parse().ok()?)));
            let (file, picks) = match with_line {
                Some((file, line)) => (file, vec![Pick::Line(line)]),
                None if self.all => (&**place, vec![Pick::All]),
                None => (&**place, self.id.iter().map(|id| Pick::Id(id)).collect()),
            };
            ensure!(
                !picks.is_empty(),
                "name the strings of {file} with {file}:LINE, with --id or with --all"
            );
            let real = resolved(Path::new(file));
            ensure!(files.contains(&real), "{file} is none of the project's translations");
            files
                .iter()
                .zip(&mut picked)
                .filter(|(own, _)| **own == real)
                .for_each(|(_, own)| own.extend(&picks));
        }
        Ok(outputs.iter().zip(picked).filter(|(_, picks)| !picks.is_empty()).collect())
    }
}
