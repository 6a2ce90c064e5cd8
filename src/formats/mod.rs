//! Localization files to units and back. Translations are spliced into the file's own bytes, so all else stays.
//!
//! A format is a file that implements [`unit::Format`], and a line in [`file_format`].

mod android;
mod apple;
mod batches;
mod check;
mod coding;
mod declarations;
mod dialect;
mod digest;
mod effect;
mod examples;
mod file;
mod file_format;
mod fixes;
mod fluent;
mod forms;
mod html;
mod json;
mod key_path;
mod markdown;
mod merge;
mod notes;
mod options;
mod outcome;
mod outline;
mod package;
mod pairs;
mod plural;
mod po;
mod properties;
mod qt;
mod rails;
mod record;
mod recorder;
mod report;
mod resx;
mod says;
mod splice;
mod steps;
mod subtitles;
pub mod survey;
mod text;
mod tmx;
mod translate;
mod unit;
mod word;
mod xliff;
mod xml_tree;

pub use self::check::check_file;
pub use self::file_format::FileFormat;
pub use self::options::FileOptions;
pub use self::pairs::add_file_to_memory;
pub use self::record::{interim_record, is_fixed_copy};
pub use self::report::{FileResult, UnitReport, UnitStatus};
pub use self::translate::{translate_file, translate_file_with};
