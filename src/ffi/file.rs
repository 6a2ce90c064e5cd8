//! `tw_file_options`, and the calls that translate and check a localization file.

use std::mem::MaybeUninit;

use super::boundary::{array, chosen, give, give_new, given, number_of, tw_text};
use super::file_result::tw_file_result;
use super::memory::tw_memory;
use super::model::tw_model;
use super::request::tw_request;
use super::status::{guard, tw_status};
use crate::error::error;
use crate::{FileFormat, FileOptions, Result, add_file_to_memory, check_file, translate_file};

/// How a localization file is translated or checked.
/// One thread may change it at a time; any number may read it while none changes it.
pub struct tw_file_options(FileOptions);

/// The format of a localization file.
pub type tw_file_format = u32;
/// gettext's PO and POT.
pub const TW_FILE_FORMAT_PO: tw_file_format = 0;
/// XLIFF 1.2 and 2.x.
pub const TW_FILE_FORMAT_XLIFF: tw_file_format = 1;
/// Android's string resources.
pub const TW_FILE_FORMAT_ANDROID: tw_file_format = 2;
/// Message bundles in JSON: nested ones, i18next's, and those of browser extensions.
pub const TW_FILE_FORMAT_JSON: tw_file_format = 3;
/// Flutter's ARB.
pub const TW_FILE_FORMAT_ARB: tw_file_format = 4;
/// Java's properties.
pub const TW_FILE_FORMAT_PROPERTIES: tw_file_format = 5;
/// CommonMark with GitHub's extensions.
pub const TW_FILE_FORMAT_MARKDOWN: tw_file_format = 6;
/// An HTML page.
pub const TW_FILE_FORMAT_HTML: tw_file_format = 7;
/// Plain text, in which each line is a unit.
pub const TW_FILE_FORMAT_TEXT: tw_file_format = 8;
/// Apple's `.strings`.
pub const TW_FILE_FORMAT_STRINGS: tw_file_format = 9;
/// Apple's `.stringsdict`, which has plurals.
pub const TW_FILE_FORMAT_STRINGSDICT: tw_file_format = 10;
/// Xcode's string catalog, which has all languages in one file.
pub const TW_FILE_FORMAT_XCSTRINGS: tw_file_format = 11;
/// .NET's resources.
pub const TW_FILE_FORMAT_RESX: tw_file_format = 12;
/// Qt Linguist's `.ts`.
pub const TW_FILE_FORMAT_QT: tw_file_format = 13;
/// A locale of Ruby on Rails, in YAML.
pub const TW_FILE_FORMAT_RAILS: tw_file_format = 14;
/// Project Fluent's `.ftl`.
pub const TW_FILE_FORMAT_FLUENT: tw_file_format = 15;
/// SubRip's subtitles.
pub const TW_FILE_FORMAT_SRT: tw_file_format = 16;
/// WebVTT's subtitles.
pub const TW_FILE_FORMAT_VTT: tw_file_format = 17;
/// A Word document.
pub const TW_FILE_FORMAT_DOCX: tw_file_format = 18;
/// A translation memory in TMX, which is checked and not translated.
pub const TW_FILE_FORMAT_TMX: tw_file_format = 19;

fn change(
    options: Option<&mut tw_file_options>,
    edit: impl FnOnce(FileOptions) -> FileOptions,
) -> Result<()> {
    let tw_file_options(options) = given(options, "options")?;
    *options = edit(options.clone());
    Ok(())
}

/// The format that the extension of `path` stands for, or `TW_UNSUPPORTED`. The file is not opened.
#[unsafe(no_mangle)]
pub extern "C" fn tw_file_format_of(
    path: tw_text,
    out: Option<&mut MaybeUninit<tw_file_format>>,
) -> tw_status {
    guard(|| {
        give(out, || {
            let path = path.read("path")?;
            let format = FileFormat::from_path(path)
                .ok_or_else(|| error!(Unsupported, "the extension of {path} names no format"))?;
            Ok(number_of(FileFormat::ALL, format))
        })
    })
}

/// Makes options for a file of this format.
#[unsafe(no_mangle)]
pub extern "C" fn tw_file_options_new(
    format: tw_file_format,
    out: Option<&mut MaybeUninit<*mut tw_file_options>>,
) -> tw_status {
    guard(|| {
        give_new(out, || {
            chosen(FileFormat::ALL, format, "tw_file_format").map(FileOptions::new).map(tw_file_options)
        })
    })
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_file_options_free(options: Option<Box<tw_file_options>>) {
    drop(options);
}

/// Copies the bytes of the file's translation so far. Translating brings that up to date, and checking compares
/// the two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_file_options_set_translated(
    options: Option<&mut tw_file_options>,
    bytes: *const u8,
    length: usize,
) -> tw_status {
    guard(|| {
        // SAFETY: the header asks for `length` bytes.
        let bytes = unsafe { array(bytes, length, "bytes") }?;
        change(options, |options| options.translated(bytes))
    })
}

/// Copies the record that came with that translation. Without it, a changed source is noticed only in a bilingual
/// file, and every translation counts as a person's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_file_options_set_record(
    options: Option<&mut tw_file_options>,
    bytes: *const u8,
    length: usize,
) -> tw_status {
    guard(|| {
        // SAFETY: the header asks for `length` bytes.
        let bytes = unsafe { array(bytes, length, "bytes") }?;
        change(options, |options| options.record(bytes))
    })
}

/// Whether translating replaces the translations that exist. XLIFF's approved ones stay.
#[unsafe(no_mangle)]
pub extern "C" fn tw_file_options_set_overwrite(
    options: Option<&mut tw_file_options>,
    overwrite: bool,
) -> tw_status {
    guard(|| change(options, |options| options.overwrite(overwrite)))
}

/// Names a folder with lexicons and dictionaries, which give the forms of terms to a check without a model.
#[unsafe(no_mangle)]
pub extern "C" fn tw_file_options_set_lexicons(
    options: Option<&mut tw_file_options>,
    folder: tw_text,
) -> tw_status {
    guard(|| folder.read("folder").and_then(|folder| change(options, |options| options.lexicons(folder))))
}

/// Whether checking rewrites the units whose terms are wrong, which takes a model.
#[unsafe(no_mangle)]
pub extern "C" fn tw_file_options_set_fix(options: Option<&mut tw_file_options>, fix: bool) -> tw_status {
    guard(|| change(options, |options| options.fix(fix)))
}

/// Translates the units of a file that have no translation or a stale one, and leaves all its other bytes as they are.
/// `request` gives the languages, the terms and the settings; its text and its markup are not used, and its progress
/// counts units. A unit that fails stays as it was, and the call still succeeds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_translate_file(
    model: Option<&tw_model>,
    bytes: *const u8,
    length: usize,
    request: Option<&tw_request>,
    options: Option<&tw_file_options>,
    out: Option<&mut MaybeUninit<*mut tw_file_result>>,
) -> tw_status {
    guard(|| {
        give_new(out, || {
            // SAFETY: the header asks for `length` bytes.
            let bytes = unsafe { array(bytes, length, "bytes") }?;
            let (request, options) = (&given(request, "request")?.0, &given(options, "options")?.0);
            translate_file(&given(model, "model")?.0, bytes, request, options).map(tw_file_result::new)
        })
    })
}

/// Checks a bilingual file, or a source file against the translation in `options`. The findings are the warnings of
/// each unit's translation. `model` may be NULL. With one, its lexicon gives the forms of terms, and a finding of a
/// missing term says what stands in its place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_check_file(
    model: Option<&tw_model>,
    bytes: *const u8,
    length: usize,
    request: Option<&tw_request>,
    options: Option<&tw_file_options>,
    out: Option<&mut MaybeUninit<*mut tw_file_result>>,
) -> tw_status {
    guard(|| {
        give_new(out, || {
            // SAFETY: the header asks for `length` bytes.
            let bytes = unsafe { array(bytes, length, "bytes") }?;
            let (request, options) = (&given(request, "request")?.0, &given(options, "options")?.0);
            check_file(model.map(|model| &model.0), bytes, request, options).map(tw_file_result::new)
        })
    })
}

/// Adds the translations of a bilingual file to a memory, or those of the translation in `options`, and gives their
/// number. Drafts and plural forms are left out. With the record, so is what termweave has written, and what
/// translates an earlier source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_memory_add_file(
    memory: Option<&tw_memory>,
    bytes: *const u8,
    length: usize,
    options: Option<&tw_file_options>,
    out: Option<&mut MaybeUninit<usize>>,
) -> tw_status {
    guard(|| {
        give(out, || {
            // SAFETY: the header asks for `length` bytes.
            let bytes = unsafe { array(bytes, length, "bytes") }?;
            add_file_to_memory(&given(memory, "memory")?.shared, bytes, &given(options, "options")?.0)
        })
    })
}
