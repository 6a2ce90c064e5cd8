//! Neural translation that puts the user's terms in the right place.
//!
//! ```no_run
//! use termweave::{Options, Request, Term, Translator};
//!
//! let translator = Translator::load("models/t5-small", &Options::new())?;
//! let request = Request::new("en", "de", "The pump stops when the relief valve opens.")
//!     .term(Term::new("relief valve", "Überdruckventil"));
//! println!("{}", translator.translate(&request)?.text);
//! # Ok::<(), termweave::Error>(())
//! ```
//!
//! What this page lists is stable. The hidden modules serve the `termweave` command and may change.

mod check;
mod error;
mod ffi;
mod fix;
mod formats;
mod import;
mod log;
mod named;
mod options;
mod request;
mod runs;
mod runtime;
mod search;
mod subwords;
mod translator;

#[doc(hidden)]
pub mod align;
pub mod etm;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod glossary;
#[doc(hidden)]
pub mod language;
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod storage;
#[doc(hidden)]
pub mod text;

pub use align::AlignMethod;
pub use align::links::Link;
pub use error::{Error, ErrorKind, Result};
pub use formats::{
    FileFormat, FileOptions, FileResult, UnitReport, UnitStatus, add_file_to_memory, check_file,
    translate_file,
};
#[doc(hidden)]
pub use formats::{interim_record, is_fixed_copy, survey, translate_file_with};
pub use glossary::{Glossary, GlossaryOptions, LoadReport, Term};
pub use import::import;
#[doc(hidden)]
pub use import::{
    check_architecture,
    checkpoint::{WEIGHT_FILES, pickled_tensors, shards},
    tokenizer::TOKENIZER_FILES,
};
pub use language::grammar::{Gender, PartOfSpeech};
#[doc(hidden)]
pub use log::is_debugging;
pub use log::{LogLevel, Logger, set_logger};
pub use memory::{Memory, MemoryOptions, MemoryReport};
#[doc(hidden)]
pub use options::Kernels;
pub use options::{Device, Options, Precision, Quality};
pub use request::{
    Alternative, Cancel, Formality, Inflect, Match, Request, SentencePair, Split, TermReport, TermStatus,
    TextKind, Translation, Warning, WarningCode,
};
#[doc(hidden)]
pub use runtime::Activity;
#[doc(hidden)]
pub use runtime::library as runtime_library;
pub use search::{Method, hosted as editor};
pub use text::markup::Markup;
pub use text::syntax::MessageFormat;
pub use translator::Translator;
