//! The merged text as it is put together, and where each part of it has come from.

use std::mem::take;
use std::ops::Range;

use crate::formats::file::File;
use crate::formats::package::Package;
use crate::formats::splice::{Edit, line_end, splice, with_line_ends};

/// Parts of the three texts that stand for each other. Within them, units are paired by their keys.
#[derive(Default)]
pub struct Scope {
    pub source: Option<Range<usize>>,
    pub earlier: Option<Range<usize>>,
    pub merged: Option<Range<usize>>,
    /// The earlier bilingual entry that this one replaces or follows.
    pub precedent: Option<Range<usize>>,
    /// Whether it is one bilingual entry, whose id may have changed.
    pub is_one_entry: bool,
}

#[derive(Default)]
pub struct Merged {
    pub text: String,
    pub scopes: Vec<Scope>,
    /// A person's lines that have had to give way to the source's, and are no units.
    pub displaced: Vec<String>,
    pub warnings: Vec<String>,
    /// The source's archive, if the text is to go into that.
    pub(super) package: Option<Package>,
    pub(super) line_end: &'static str,
}

impl Merged {
    pub(super) fn like(earlier: &str) -> Self {
        Self { text: String::with_capacity(earlier.len()), line_end: line_end(earlier), ..Self::default() }
    }

    /// Adds text that is not the earlier output's, with that one's line ends.
    pub(super) fn push_new(&mut self, text: &str) {
        self.text += &with_line_ends(text, self.line_end);
    }

    /// Ends a scope that began at the byte `start`.
    pub(super) fn close(&mut self, start: usize, scope: Scope) {
        self.scopes.push(Scope { merged: Some(start..self.text.len()), ..scope });
    }

    /// The text as a file like the `earlier` one. A source is never changed to fit that one's encoding.
    pub fn take_file<'a>(&mut self, earlier: &File<'a>) -> File<'a> {
        let Some(declaration) = earlier.widening(&self.text) else {
            return earlier.with_text(take(&mut self.text)).in_package(self.package.take());
        };
        self.edit_head(vec![declaration]);
        self.warnings
            .push("it is now in UTF-8, since its encoding lacks a character of a new entry".to_owned());
        earlier.with_text(take(&mut self.text)).in_utf8()
    }

    /// Changes something before all units, such as a declaration.
    pub(super) fn edit_head(&mut self, edits: Vec<Edit>) {
        let first = edits.iter().map(|edit| edit.span.start).min().unwrap_or_default();
        let edited = splice(&self.text, edits);
        let moved = |at: usize| if at <= first { at } else { at + edited.len() - self.text.len() };
        for span in self.scopes.iter_mut().flat_map(|scope| &mut scope.merged) {
            *span = moved(span.start)..moved(span.end);
        }
        self.text = edited;
    }
}
