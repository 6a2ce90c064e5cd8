//! Reads a source, its translation so far and the record, and plans what becomes of each text.

use crate::error::{ensure, error};
use crate::formats::file::{File, Version};
use crate::formats::merge::{self, History, Judge, Merged, Row, Score};
use crate::formats::options::FileOptions;
use crate::formats::record::{Author, Record};
use crate::formats::steps::{Action, Plan, Planner, Step};
use crate::formats::unit::Document;
use crate::{Error, ErrorKind, Request, Result};

pub struct Planned<'a> {
    pub source: Version<'a>,
    /// The translation so far, if there is one.
    pub earlier: Option<Version<'a>>,
    /// That, with a place for each unit of the source.
    pub target: Version<'a>,
    pub history: &'a History<'a>,
    pub judge: &'a Judge<'a>,
    pub plans: &'a [Plan<'a>],
    options: &'a FileOptions,
}

impl Planned<'_> {
    pub fn steps(&self) -> impl Iterator<Item = &Step<'_>> {
        self.plans.iter().flat_map(|plan| &plan.steps)
    }

    /// Whether the translation so far has the source's structure already.
    pub fn is_merged(&self) -> bool {
        self.earlier.is_some_and(|earlier| earlier.file.text == self.target.file.text)
    }

    /// Whether it is merged by its lines, which the record then has.
    pub fn is_page(&self) -> bool {
        self.source.document.outline.is_none() && !self.options.in_place
    }
}

pub fn with_plans<T>(
    bytes: &[u8],
    request: &Request,
    options: &FileOptions,
    score: Option<Score>,
    work: impl FnOnce(&Planned, Merged) -> Result<T>,
) -> Result<T> {
    request.check_as_pattern()?;
    ensure!(request.prefix.is_empty(), Unsupported, "a prefix cannot be combined with a file");
    ensure!(
        options.format != crate::FileFormat::Tmx,
        Unsupported,
        "TMX is only checked; to use its translations, name it as a memory"
    );
    let judge = Judge { request, score, is_bilingual: options.format.is_bilingual() };
    let record = Record::parse(&options.record, request)?;
    let file = File::decode(bytes, options.format, request)?;
    let document = if options.in_place { file.read_translation() } else { file.read() }?;
    let source = Version { file: &file, document: &document };
    let plan = |earlier: Option<Version>, target: Version, history: &History, rows: &[Row], merged| {
        let documents = [source, earlier.unwrap_or(source), target].map(|version| version.document);
        let planner = Planner::new(documents, history, &judge, options);
        let plans = &mut Vec::from_iter(rows.iter().map(|row| planner.plan(row)));
        let steps = plans.iter_mut().flat_map(|plan| &mut plan.steps);
        for step in steps.filter(|step| options.retranslate && is_machines(step, &judge)) {
            step.action = Action::Translate;
        }
        work(&Planned { source, earlier, target, history, judge: &judge, plans, options }, merged)
    };

    let Some(file) = earlier_file(request, options).map_err(in_earlier)? else {
        let history = if options.in_place {
            History::new(&document, &record, &judge)
        } else {
            History::forgetting(&record)
        };
        let rows = (0..document.units.len()).map(Some).map(|nth| Row {
            source: nth,
            earlier: nth.filter(|_| options.in_place),
            merged: nth,
            ..Row::default()
        });
        let earlier = options.in_place.then_some(source);
        return plan(earlier, source, &history, &Vec::from_iter(rows), Merged::default());
    };
    let conflict = conflict_mark(&file.text).filter(|_| conflict_mark(&source.file.text).is_none());
    if let Some(line) = conflict {
        return Err(in_earlier(error!(
            InvalidData,
            "line {line}: a conflict from git has not been resolved"
        )));
    }
    let document = file.read_translation().map_err(in_earlier)?;
    let earlier = Version { file: &file, document: &document };
    let is_copy =
        record.entries.is_empty() && !judge.is_bilingual && has_same_texts(source.document, &document);
    let history =
        if is_copy { History::forgetting(&record) } else { History::new(&document, &record, &judge) };
    let mut merged = merge::merge(source, earlier, &history, &judge).map_err(in_earlier)?;

    let file = merged.take_file(earlier.file);
    let reread =
        (file.text != earlier.file.text).then(|| file.read_translation()).transpose().map_err(in_earlier)?;
    let target = Version { file: &file, document: reread.as_ref().unwrap_or(earlier.document) };
    if let Some(nth) =
        merge::overrun(target.document, &merged.scopes).filter(|_| source.document.outline.is_none())
    {
        let text = &target.document.units[nth].messages[0].source;
        return Err(in_earlier(error!(
            InvalidData,
            "two blocks would become one, `{text:.120}`; put a blank line around each"
        )));
    }
    let rows = merge::rows([source, earlier, target].map(|version| version.document), &merged.scopes);
    // Otherwise the wrong template would make all of a catalogue obsolete.
    let is_unrelated = document.units.len() > 1
        && rows.iter().all(|row| row.source.and(row.earlier.or(row.precedent)).is_none());
    if options.is_whole && judge.is_bilingual && is_unrelated {
        return Err(in_earlier(error!(
            InvalidArgument,
            "it has none of the source's entries, so it seems to be of another source"
        )));
    }
    plan(Some(earlier), target, &history, &rows, merged)
}

/// In a bilingual file a person may have accepted it without the record's knowing.
fn is_machines(step: &Step, judge: &Judge) -> bool {
    let is_accepted = judge.is_bilingual && !step.message.is_draft || step.message.is_approved;
    step.earlier.is_some_and(|text| text.author() == Author::Termweave)
        && step.message.has_words()
        && !is_accepted
}

fn in_earlier(cause: Error) -> Error {
    cause.at("the existing translation")
}

/// The line of the first.
fn conflict_mark(text: &str) -> Option<usize> {
    text.lines().position(|line| line.starts_with("<<<<<<< ")).map(|nth| nth + 1)
}

fn has_same_texts(source: &Document, earlier: &Document) -> bool {
    let texts = |document: &Document| {
        let units = document.units.iter().map(|unit| (unit.key.clone(), unit.messages[0].target.clone()));
        Vec::from_iter(units.filter_map(|(key, text)| Some((key, text?.replace("\r\n", "\n")))))
    };
    texts(source) == texts(earlier)
}

/// The translation so far, if it counts. Overwriting spares XLIFF's approved units, and any file of another language.
fn earlier_file<'a>(request: &'a Request, options: &'a FileOptions) -> Result<Option<File<'a>>> {
    let bytes = options.translated.as_deref().filter(|_| !options.in_place);
    let file = bytes.map(|bytes| File::decode(bytes, options.format, request));
    let file = file.filter(|file| !file.as_ref().is_ok_and(|file| file.text.trim().is_empty()));
    if !options.overwrite {
        return file.transpose();
    }
    let Some(Ok(file)) = file else { return Ok(None) };
    let has_approved = match file.read_translation() {
        Ok(read) => read.units.iter().flat_map(|unit| &unit.messages).any(|own| own.is_approved),
        Err(cause) if cause.kind() == ErrorKind::InvalidArgument => return Err(cause),
        Err(_) => false,
    };
    Ok(has_approved.then_some(file))
}
