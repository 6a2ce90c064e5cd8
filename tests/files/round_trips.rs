//! Any text goes into each format and comes out as it was, and no file changes unasked.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use termweave::{ErrorKind, FileFormat, FileOptions, UnitStatus, check_file};

use crate::exercise::exercise;
use crate::pseudo::{translate_with, with_signs, with_suffix};
use crate::support::{SAMPLES, into, sample};

/// Where some bytes of a text give way to the syntax of any format, how many, and to what.
type Faults = Vec<(f64, usize, &'static str)>;

fn faults() -> impl Strategy<Value = Faults> {
    let signs = prop::sample::select(
        &["", "\n", "\r\n", "\"", "'", "\\", "<", ">", "&", "{", "}", "*", "[", "]", "#", "é", "</b>", "  "]
            [..],
    );
    prop::collection::vec((0.0..1.0, 0..4usize, signs), 0..4)
}

fn with_faults(mut text: String, faults: Faults) -> String {
    for (share, length, sign) in faults {
        let start = text.floor_char_boundary((text.len() as f64 * share) as usize);
        text.replace_range(start..text.floor_char_boundary(start + length), sign);
    }
    text
}

fn damaged() -> impl Strategy<Value = (String, FileFormat)> {
    (prop::sample::select(&SAMPLES[..]).prop_map(sample), faults())
        .prop_map(|((text, format), faults)| (with_faults(text, faults), format))
}

/// The formats whose bytes termweave finds itself, with damage that is often still well-formed.
fn mutated() -> impl Strategy<Value = (String, FileFormat)> {
    let names = ["shop.strings", "shop.yml", "shop.ftl", "shop.srt", "shop.vtt", "shop.docx.xml"];
    let signs = Vec::from_iter(
        "|\n|\r|\n\n|\n  |\n    |\t| |é|-|- |: |? |,|[|]|{|}|[]|{}|#| # |&a |*a|! |>|'|\"|\\|/*|//|;|=|.|<i>|</i>|♪|1".split('|'),
    );
    let faults = prop::collection::vec((0.0..1.0, 0..12usize, prop::sample::select(signs)), 1..4);
    (prop::sample::select(names.to_vec()), faults).prop_map(|(name, faults)| {
        let (text, format) = sample(name);
        (with_faults(text, faults), if name.contains("docx") { FileFormat::Docx } else { format })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_mutation_breaks_a_reader_of_our_own((text, format) in mutated()) {
        exercise(format, text.as_bytes());
    }

    #[test]
    fn without_translations_every_byte_stays((text, format) in damaged(), has_mark: bool) {
        let bytes = [if has_mark { "\u{FEFF}" } else { "" }, &text].concat().into_bytes();
        match translate_with(&bytes, &into("ro"), &FileOptions::new(format), |_, _| None) {
            Ok(result) => prop_assert_eq!(result.bytes, bytes),
            Err(cause) => prop_assert!(cause.kind() == ErrorKind::InvalidArgument || cause.to_string().contains("line "), "{}", cause),
        }
    }

    #[test]
    fn a_file_that_can_be_read_can_be_read_again_when_translated((text, format) in damaged()) {
        let result = translate_with(text.as_bytes(), &into("ro"), &FileOptions::new(format), with_signs);
        prop_assert!(result.as_ref().err().is_none_or(|cause| cause.kind() != ErrorKind::Internal), "{:?}", result);
    }

    #[test]
    fn a_translation_in_any_state_can_be_merged_again(name in prop::sample::select(&SAMPLES[..]), of_source in faults(), of_output in faults(), has_record: bool) {
        let (source, format) = sample(name);
        let first = translate_with(source.as_bytes(), &into("ro"), &FileOptions::new(format), with_signs).unwrap();
        let output = with_faults(String::from_utf8(first.bytes).unwrap(), of_output);
        let options = FileOptions::new(format).translated(output).record(if has_record { first.record } else { Vec::new() });
        let result = translate_with(with_faults(source, of_source).as_bytes(), &into("ro"), &options, with_signs);
        prop_assert!(result.as_ref().err().is_none_or(|cause| cause.kind() != ErrorKind::Internal), "{:?}", result);
    }

    #[test]
    fn what_is_written_is_read_back(name in prop::sample::select(&SAMPLES[..]), words in "[a-zü😀$\"\\\\|*_`#@?=:!~\\[\\]<>&. -]{0,12}") {
        let ((source, format), suffix) = (sample(name), format!("a {} z", Vec::from_iter(words.split_whitespace()).join(" ")).replace("  ", " "));
        let (request, options) = (into("ro"), FileOptions::new(format));
        let written = translate_with(source.as_bytes(), &request, &options, |text, markup| Some(with_suffix(text, markup, &suffix))).unwrap();
        let read = check_file(None, source.as_bytes(), &request, &options.translated(written.bytes)).unwrap();
        for unit in written.units.iter().filter(|unit| unit.status == UnitStatus::Translated) {
            let own = read.units.iter().find(|own| (&own.id, &own.source) == (&unit.id, &unit.source)).unwrap();
            let text = own.translation.text.replace("\n                 ", " ");
            let decoded = text.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
            // Within ICU's plurals, as which Fluent's are read, a `#` is quoted.
            let decoded = decoded.replace("'#", "#").replace("#'", "#");
            prop_assert!(decoded.trim_end().trim_end_matches('}').ends_with(&suffix), "{:?} in {:?}", suffix, text);
        }
    }
}
