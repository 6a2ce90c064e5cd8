//! SubRip and WebVTT.

use regex::Regex;
use termweave::{FileFormat, FileOptions, FileResult, UnitStatus};

use crate::pseudo::translate_with;
use crate::support::{assert_has, into, marked, marked_sample, sample, text};

/// The first sentence of `shop.srt` becomes this, with the cut between its cues at its very end.
fn with_first_sentence(source: &str, options: &FileOptions, translation: &str) -> FileResult {
    let cut = Regex::new("<x cue[^>]*>").unwrap();
    let translate = |text: &str, _| {
        Some(cut.find(text).map_or(text.to_owned(), |cut| format!("{translation}{}", cut.as_str())))
    };
    translate_with(source.as_bytes(), &into("de"), options, translate).unwrap()
}

const GERMAN: &str =
    "Wenn Sie jetzt bezahlen möchten, öffnen Sie den Warenkorb und wählen Sie eine der Karten.";

#[test]
fn a_sentence_is_translated_whole_and_shared_out_among_its_cues() {
    let (source, format) = sample("shop.srt");
    let result = with_first_sentence(&source, &FileOptions::new(format), GERMAN);
    assert_eq!(result.units.len(), 3);
    let expected = source.replace("If you want to pay now,", "Wenn Sie jetzt bezahlen möchten,").replace(
        "open the cart and choose\none of the cards.",
        "öffnen Sie den Warenkorb\nund wählen Sie eine der Karten.",
    );
    assert_eq!(text(Ok(result)), expected);
}

#[test]
fn no_cue_is_left_empty() {
    let (source, format) = sample("shop.srt");
    for (translation, count) in [("Zahlen.", 2), ("请打开购物车，然后选择一张卡。", 0)] {
        let output = text(Ok(with_first_sentence(&source, &FileOptions::new(format), translation)));
        assert!(!output.contains("<i></i>") && output.matches(translation).count() == count, "{output}");
    }
}

#[test]
fn a_retimed_source_moves_a_persons_translation_with_its_cuts() {
    let (source, format) = sample("shop.srt");
    let first = with_first_sentence(&source, &FileOptions::new(format), GERMAN);
    let edited = String::from_utf8(first.bytes)
        .unwrap()
        .replace(" möchten,</i>", "</i>")
        .replace("öffnen", "wollen, öffnen");
    let options = FileOptions::new(format).translated(&*edited).record(first.record);
    let second = marked(source.replace(":03,", ":04,"), "de", &options).unwrap();
    assert!(second.units.iter().all(|unit| unit.status == UnitStatus::Kept));
    assert_eq!(text(Ok(second)), edited.replace(":03,", ":04,"));
}

#[test]
fn speakers_notes_and_settings_stay() {
    assert_has(&marked_sample("shop.srt", "de"), &["{\\an8}- Is it <b>free</b>? NEW\n- No. NEW\n"]);
    assert_has(
        &marked_sample("shop.vtt", "de"),
        &[
            "Language: de\n\nNOTE Not for viewers\n\nstart\n00:01.000 --> 00:03.000 align:start\n<v Clerk>Bread &amp; butter\n",
            "<v Clerk>are in the cart. NEW\n",
        ],
    );
}

#[test]
fn malformed_times_and_other_files_are_refused() {
    for (format, content, start) in [
        (FileFormat::Srt, "1\n00:00:01,000 --> soon\nHello\n", "line 2: expected times"),
        (FileFormat::Srt, "Hello\n", "line 1: this file has no cue"),
        (FileFormat::Vtt, "00:01.000 --> 00:02.000\nHello\n", "line 1: a WebVTT file"),
    ] {
        let message = marked(content, "de", &FileOptions::new(format)).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}
