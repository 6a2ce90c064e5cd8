//! Sentence splitting and the cutting of long sentences.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use termweave::language;
use termweave::text::clauses;
use termweave::text::sentences::{is_line_break, split};

fn best_cut(text: &str, keep_whole: &[std::ops::Range<usize>]) -> Option<usize> {
    clauses::best_cut(text, keep_whole, language::of("en"))
}

/// Checks that `marked` splits at each `|` and nowhere else.
fn assert_splits(tag: &str, marked: &str) {
    let text = marked.replace('|', "");
    let sentences: Vec<&str> =
        split(&text, language::of(tag)).into_iter().map(|range| &text[range]).collect();
    assert_eq!(sentences, marked.split('|').map(str::trim).collect::<Vec<_>>());
}

#[test]
fn splits_at_terminators_and_line_breaks() {
    assert_splits("en", "  It leaks.|  Why?| Stop!|\r\n\r\nA heading|\nand more ");
    assert_splits("en", "It costs 3.50 dollars.| Open example.com now.| iPhones ring.");
    assert_splits("en", "Deleted %s.| Try again.");
    assert_splits("ja", "設定を開く。|「はい。」と言った。|終わり");
    assert!(split(" \n\t", language::of("en")).is_empty());
}

#[test]
fn keeps_abbreviations_initials_and_ordinals() {
    assert_splits("en", "Dr. Watson read J. S. Mill, e.g. Monday.| See Fig. 3.| No.| It is shut.");
    assert_splits("en", "The U.S. Army left the U.S.| They came back at 5 p.m. on Friday.");
    assert_splits("en", "1. Open the valve.| 2. Wait... Friday is fine.");
    assert_splits("de", "Am 3. Mai kam z. B. Ware bzw. Geld.| Das war 2019.| Danach nichts.");
}

#[test]
fn keeps_closing_quotation_marks_with_their_sentence() {
    assert_splits("en", "He said \"Stop.\"| \"Why?\" she asked.| (It was late.)| Fine.");
    assert_splits("de", "Er rief: „Halt!“| Sie ging.");
    assert_splits("fr", "Il a dit : « Non. »| Elle part.");
}

#[test]
fn cuts_at_punctuation_then_spaces_then_anywhere() {
    let text = "When the pump stops, the relief valve opens at once";
    assert_eq!(best_cut(text, &[]), text.find("the relief"));
    assert_eq!(best_cut("aaa bbb ccc ddd eee f", &[4..11, 0..1]), Some(12));
    assert_eq!(best_cut("aaaaaaaa", &[]), Some(4));
    assert_eq!(best_cut("設定画面、開いて下さい", &[]), Some(15));
    assert_eq!(best_cut(" e\u{301} ", &[]), None);
    assert_eq!(best_cut("one term", &[0..8, 2..3]), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn only_white_space_is_left_out(text in "([aA1é設.!?。»“\" \n\u{A0}]|Dr|The){0,40}") {
        let mut end = 0;
        for range in split(&text, language::of("de")) {
            let sentence = &text[range.clone()];
            prop_assert!(text[end..range.start].trim().is_empty());
            prop_assert!(!sentence.is_empty() && sentence == sentence.trim() && !sentence.contains(is_line_break));
            end = range.end;
        }
        prop_assert!(text[end..].trim().is_empty());
    }

    #[test]
    fn a_cut_leaves_text_on_both_sides(text in " ?a[aé設,. ]{0,30}b ?") {
        let cut = best_cut(&text, &[]).unwrap();
        prop_assert!(!text[..cut].trim().is_empty() && !text[cut..].trim().is_empty());
    }
}

#[test]
fn a_gap_between_columns_ends_a_sentence() {
    assert_splits("en", "-l, --long|    use a long  format");
}

#[test]
fn a_cut_prefers_a_new_clause_to_an_abbreviation_or_a_bracket() {
    for marked in [
        "The largest leak in all of U.S. history was found, |and nobody cared",
        "We sell pumps (small, large and very large ones) |but we do not mend them",
    ] {
        assert_eq!(best_cut(&marked.replace('|', ""), &[]), marked.find('|'));
    }
}
