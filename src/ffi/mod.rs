//! The C ABI, one file for each handle. cbindgen copies the comments into `include/termweave.h`.
//!
//! Pointers arrive as `Option<&T>`, `Option<&mut T>` and `Option<Box<T>>`, which have the same layout, so
//! NULL is checked by the type system and only arrays need `unsafe`.

#![allow(non_camel_case_types, dead_code, reason = "the names and constants are for C")]

mod boundary;
mod editor;
mod etm;
mod file;
mod file_result;
mod glossary;
mod library;
mod links;
mod memory;
mod model;
mod options;
mod pairs;
mod request;
mod status;
mod term;
mod translation;

#[cfg(test)]
mod tests {
    use crate::{
        AlignMethod, Device, FileFormat, Formality, Gender, Inflect, LogLevel, Markup, MessageFormat, Method,
        PartOfSpeech, Precision, Split, TermStatus, UnitStatus,
    };

    /// Constants are positions in the enums, so reordering one would change their meaning unseen.
    #[test]
    fn each_constant_has_the_number_of_the_value_that_it_names() {
        macro_rules! check {
            ($($prefix:literal => $enum:ty),+) => {$(
                for (number, value) in <$enum>::ALL.iter().enumerate() {
                    let line = format!("#define {}_{} {number}\n", $prefix, value.name().to_uppercase().replace('-', "_"));
                    assert!(include_str!("../../include/termweave.h").contains(&line), "{line}");
                }
            )+};
        }
        check!("TW_ALIGN" => AlignMethod, "TW_DEVICE" => Device, "TW_INFLECT" => Inflect, "TW_LOG" => LogLevel);
        check!("TW_MARKUP" => Markup, "TW_METHOD" => Method, "TW_PRECISION" => Precision, "TW_SPLIT" => Split);
        check!("TW_FILE_FORMAT" => FileFormat, "TW_MESSAGE_FORMAT" => MessageFormat, "TW_UNIT" => UnitStatus);
        check!("TW_FORMALITY" => Formality);
        check!("TW_TERM" => TermStatus, "TW_GENDER" => Gender, "TW_PART_OF_SPEECH" => PartOfSpeech);
    }
}
