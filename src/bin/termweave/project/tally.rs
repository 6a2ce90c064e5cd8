//! How many strings are in each state, and the table of that for a project's languages.

use std::io::{self, Write};
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use termweave::survey::{State, Survey};

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
pub struct Tally {
    pub new: usize,
    pub changed: usize,
    pub kept: usize,
    /// Of all of these, once the others have been translated.
    pub to_review: usize,
    pub failed: usize,
}

impl Tally {
    /// What a run will come to if nothing fails.
    pub fn expected(survey: &Survey) -> Self {
        let [new, changed, unreviewed] =
            [State::Missing, State::Stale, State::Unreviewed].map(|own| survey.count(own));
        Self {
            new,
            changed,
            kept: survey.settled + unreviewed,
            to_review: new + changed + unreviewed,
            failed: 0,
        }
    }

    /// The same if nothing can be translated.
    pub fn undone(self) -> Self {
        let failed = self.new + self.changed;
        Self { new: 0, changed: 0, to_review: self.to_review - failed, failed, ..self }
    }

    pub fn cells(self) -> [usize; 5] {
        [self.new, self.changed, self.kept, self.to_review, self.failed]
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.new += other.new;
        self.changed += other.changed;
        self.kept += other.kept;
        self.to_review += other.to_review;
        self.failed += other.failed;
    }
}

pub struct Row<'a, const COLUMNS: usize> {
    pub language: &'a str,
    pub cells: [usize; COLUMNS],
    pub remark: String,
}

pub fn print_table<const COLUMNS: usize>(heads: [&str; COLUMNS], rows: &[Row<COLUMNS>]) -> io::Result<()> {
    const FIRST_HEAD: &str = "language";
    let first = rows.iter().map(|row| row.language.len()).fold(FIRST_HEAD.len(), usize::max);
    let line = |language: &str, cells: [String; COLUMNS], remark: &str| {
        let cells = cells.iter().zip(heads).map(|(cell, head)| format!("  {cell:>0$}", head.len().max(6)));
        format!("{language:first$}{}  {remark}", String::from_iter(cells)).trim_end().to_owned()
    };
    let mut out = io::stdout().lock();
    writeln!(out, "{}", line(FIRST_HEAD, heads.map(str::to_owned), ""))?;
    let of_row =
        |row: &Row<COLUMNS>| line(row.language, row.cells.map(|count| count.to_string()), &row.remark);
    rows.iter().try_for_each(|row| writeln!(out, "{}", of_row(row)))
}
