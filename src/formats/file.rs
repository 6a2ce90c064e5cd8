//! What translating and checking share: reading a file, and writing it again.

use std::borrow::Cow;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::coding::Coding;
use super::file_format::FileFormat;
use super::package::Package;
use super::splice::{Edit, splice};
use super::unit::{Context, Document, Format, Unit, Written};
use crate::error::{ensure, error};
use crate::language::plurals::Plurals;
use crate::language::tags::{is_code, may_be};
use crate::text::encoding::lines;
use crate::{Request, Result};

pub struct File<'a> {
    pub text: Cow<'a, str>,
    pub kind: FileFormat,
    pub format: &'static dyn Format,
    /// The archive that its text has come from, if it is one.
    pub package: Option<Package>,
    coding: Coding,
    request: &'a Request,
}

/// A file with what has been read of it.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub file: &'a File<'a>,
    pub document: &'a Document<'a>,
}

/// A file with its edits.
pub struct Finished {
    pub bytes: Vec<u8>,
    /// For each unit of the document before them: its line now, and its translations as they are read back.
    pub units: Vec<(usize, Vec<Option<String>>)>,
    pub warnings: Vec<String>,
}

impl<'a> File<'a> {
    pub fn decode(bytes: &'a [u8], format: FileFormat, request: &'a Request) -> Result<Self> {
        let (kind, format) = (format, format.rules());
        if kind == FileFormat::Docx && !bytes.is_empty() {
            let (text, package) = Package::open(bytes)?;
            let (text, package) = (text.into(), Some(package));
            return Ok(Self { text, package, coding: Coding::utf8(), kind, format, request });
        }
        let (text, coding) = Coding::decode(bytes, format.encoding(bytes), &[&request.from, &request.to])?;
        Ok(Self { text, package: None, coding, kind, format, request })
    }

    pub fn with_text(&self, text: String) -> Self {
        Self { text: text.into(), package: self.package.clone(), coding: self.coding.clone(), ..*self }
    }

    /// If the format has no way to write a text in this file's encoding: what makes it UTF-8.
    pub fn widening(&self, text: &str) -> Option<Edit> {
        self.coding.escaped(text, |_| None).err().and_then(|_| self.format.declare_utf8(text))
    }

    pub fn in_package(self, package: Option<Package>) -> Self {
        Self { package: package.or(self.package), ..self }
    }

    pub fn in_utf8(self) -> Self {
        Self { coding: Coding::utf8(), ..self }
    }

    /// Reads a source, or a bilingual file. One without translations may name any language.
    pub fn read(&self) -> Result<Document<'_>> {
        self.read_as(false)
    }

    pub fn read_translation(&self) -> Result<Document<'_>> {
        self.read_as(true)
    }

    fn read_as(&self, is_translation: bool) -> Result<Document<'_>> {
        let (from, to, coding) = (&*self.request.from, &*self.request.to, &self.coding);
        let [source_plurals, target_plurals] = [from, to].map(Plurals::cardinal);
        let context =
            Context { from, to, source_plurals, target_plurals, coding, is_translation, has_keys: false };
        let mut document = self.format.read(&self.text, &context)?;
        let is_of_source =
            document.languages.iter().any(|own| is_code(own) && may_be(own, from) && !may_be(own, to));
        if is_of_source && self.format.is_bilingual() && document.sources_are_keys() {
            document = self.format.read(&self.text, &Context { has_keys: true, ..context })?;
        }
        document.units.sort_by_key(|unit| unit.span.start);
        if document.outline.is_some() {
            document.share_evidence();
        }
        if let Some(own) = document.source_language.as_ref().filter(|own| is_code(own)) {
            ensure!(
                may_be(own, from),
                InvalidArgument,
                "the file's source language is {own:.40}, not {from}"
            );
        }
        let foreign = document.languages.iter().find(|own| is_code(own) && !may_be(own, to));
        let mut messages = document.units.iter_mut().flat_map(|unit| &mut unit.messages);
        match foreign {
            Some(own) if !may_be(own, from) => {
                ensure!(!is_translation, InvalidArgument, "the file's language is {own:.40}, not {to}");
                let is_empty = messages.all(|message| message.target.is_none());
                ensure!(is_empty, InvalidArgument, "the file has translations into {own:.40}, not into {to}");
            }
            Some(_) if self.format.is_bilingual() => {
                messages.for_each(|message| drop(message.target.take_if(|target| *target == message.source)));
                document.is_in_source_language = true;
            }
            _ => {}
        }
        Ok(document)
    }

    /// The edits that put texts into a unit.
    pub fn write(&self, unit: &Unit, written: &Written) -> Result<Vec<Edit>> {
        for text in written.texts.iter().flatten() {
            self.coding.escaped(text, |c| self.format.escape(c))?;
        }
        let legible = |c| self.format.escape(c).or(Some("?".to_owned()));
        let notes = written.notes.iter().map(|note| Ok(self.coding.escaped(note, legible)?.into_owned()));
        (unit.write)(&Written { notes: &notes.collect::<Result<Vec<_>>>()?, ..*written })
    }

    /// Applies edits to its `document`.
    pub fn finish(&self, document: &Document, mut edits: Vec<Edit>) -> Result<Finished> {
        let (mut units, has_changed) = (self.read_back(document), !edits.is_empty());
        // A new header comes before what is inserted at the first entry.
        let written =
            FxHashSet::from_iter(edits.iter().map(|edit| edit.span.clone()).filter(|span| !span.is_empty()));
        let of_language =
            document.language_edits.iter().filter(|edit| has_changed && !written.contains(&edit.span));
        edits.splice(..0, of_language.cloned());
        let edited = self.with_text(splice(&self.text, edits));
        if has_changed {
            let read = edited.read_translation();
            let read =
                read.map_err(|cause| error!(Internal, "the translated file would be malformed: {cause}"))?;
            let mut by_key = FxHashMap::<&str, (VecDeque<_>, usize)>::default();
            for (unit, now) in read.units.iter().zip(edited.read_back(&read)) {
                by_key.entry(&unit.key).or_default().0.push_back(now);
            }
            document.units.iter().for_each(|unit| by_key.entry(&unit.key).or_default().1 += 1);
            // A translation without words is no unit of a page, and then the others cannot be told apart.
            by_key.retain(|_, (now, before)| now.len() == *before);
            for (unit, own) in document.units.iter().zip(&mut units) {
                let now = by_key.get_mut(&*unit.key).and_then(|(now, _)| now.pop_front());
                *own = now.unwrap_or((own.0, Vec::new()));
            }
        }
        let bytes = match &self.package {
            Some(package) => package.pack(&edited.text)?,
            None => self.coding.encode(&edited.text, |c| self.format.escape(c))?,
        };
        Ok(Finished { bytes, units, warnings: self.coding.warning.iter().cloned().collect() })
    }

    fn read_back(&self, document: &Document) -> Vec<(usize, Vec<Option<String>>)> {
        // A Word file has no lines, so its paragraphs are counted.
        let starts = match self.package {
            Some(_) => Vec::from_iter(document.units.iter().map(|unit| unit.span.start)),
            None => Vec::from_iter(lines(&self.text).map(|line| line.start)),
        };
        let of_unit = |unit: &Unit| {
            let line = starts.partition_point(|&start| start <= unit.span.start);
            (line, unit.messages.iter().map(|message| message.target.clone()).collect())
        };
        document.units.iter().map(of_unit).collect()
    }
}
