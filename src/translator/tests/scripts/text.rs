//! Sentences, marks, tags, numbers and addresses.

use super::{assert_all, request, summary, translate};
use crate::check::Checker;
use crate::text::{placeholders, sentences};
use crate::{Markup, Term, TextKind, WarningCode, language};

const SCRIPT: [(&str, &str); 4] =
    [("Open", "打开门。"), ("Close", "关闭门。"), ("打开", "Open it."), ("关闭", "Close it.")];

#[test]
fn sentences_are_joined_as_the_target_joins_them() {
    let cases = [
        ("en-zh", "Open it. Close it.", "打开门。关闭门。"),
        ("en-zh", "Open it.\nClose it.", "打开门。\n关闭门。"),
        ("en-zh", "<b>Open it.</b> <i>Close it.</i>", "<b>打开门。</b><i>关闭门。</i>"),
        ("zh-en", "打开门。关闭门。", "Open it. Close it."),
        ("zh-en", "打开门。\\n关闭门。", "Open it.\\nClose it."),
        ("zh-en", "<b>打开门。</b><i>关闭门。</i>", "<b>Open it.</b> <i>Close it.</i>"),
    ];
    assert_all(cases.map(|(pair, source, expected)| {
        (summary(&translate(&request(pair, source).markup(Markup::Xml), &SCRIPT, &[])), expected)
    }));
}

#[test]
fn sentences_end_at_each_scripts_marks() {
    let cases = [
        ("zh", "开吗?开！【好。】走。", "开吗?|开！|【好。】|走。"),
        ("ko", "네. 여세요.", "네.|여세요."),
        ("ar", "هل فتح؟ نعم.\u{200F} افتح.", "هل فتح؟|نعم.\u{200F}|افتح."),
    ];
    assert_all(cases.map(|(tag, text, expected)| {
        (
            Vec::from_iter(sentences::split(text, language::of(tag)).into_iter().map(|own| &text[own]))
                .join("|"),
            expected,
        )
    }));
}

#[test]
fn a_translation_has_the_sources_final_mark_in_its_own_script() {
    let cases = [
        ("en-zh", "Open it.", "打开", "打开。"),
        ("en-zh", "Open it", "打开。", "打开"),
        ("en-zh", "Open it...", "打开", "打开..."),
        ("en-zh", "Now, open it?", "现在,打开?", "现在，打开？"),
        ("en-ar", "Open it?", "افتح", "افتح؟"),
        ("en-ar", "Open it,", "افتح،", "افتح،"),
        ("en-ar", "Open it.", "افتح.\u{200F}", "افتح.\u{200F}"),
        ("zh-en", "打开：", "Open:", "Open:"),
        ("zh-en", "打开", "Open.", "Open"),
        ("ja-en", "開きますか。", "Open it?", "Open it?"),
        ("ar-en", "افتح؟\u{200F}", "Open it", "Open it?"),
    ];
    assert_all(cases.map(|(pair, source, own, expected)| {
        (translate(&request(pair, source), &[("", own)], &[]).text, expected)
    }));
}

#[test]
fn tags_follow_a_term_and_bring_no_spaces_of_the_source() {
    let cases = [
        ("en-zh", "Open the <b>valve</b> now.", ["valve", "阀门"], "现在打开阀门。", "现在打开<b>阀门</b>。"),
        ("en-ko", "Open the <b>valve</b>.", ["valve", "API"], "API를 여세요.", "<b>API</b>를 여세요."),
        (
            "zh-en",
            "现在打开<b>阀门</b>。",
            ["阀门", "valve"],
            "Open the valve now.",
            "Open the <b>valve</b> now.",
        ),
        (
            "ar-en",
            "افتح بال<b>صمام</b>.",
            ["صمام", "valve"],
            "Open the valve now.",
            "Open the <b>valve</b> now.",
        ),
        ("en-zh", "Open <y/> valve.", ["valve", "阀门"], "打开阀门。", "打开<y/>阀门。"),
        ("zh-en", "打开<y/>阀门。", ["阀门", "valve"], "Open valve.", "Open <y/> valve."),
    ];
    assert_all(cases.map(|(pair, source, [term, target], own, expected)| {
        let request = request(pair, source).markup(Markup::Xml).term(Term::new(term, target));
        (translate(&request, &[("", own)], &[(term, target)]).text, expected)
    }));
}

#[test]
fn keywords_among_letters_without_case_are_no_text_in_capitals() {
    let found = translate(&request("zh-en", "打开 VALVE PUMP"), &[("", "Open the VALVE PUMP")], &[]);
    assert_eq!(found.text, "Open the VALVE PUMP");
}

#[test]
fn a_label_in_ideographs_gets_its_key_in_brackets() {
    let request = request("en-zh", "&Open...").kind(TextKind::Interface);
    assert_eq!(summary(&translate(&request, &[("", "打开...")], &[])), "打开(&O)...");
}

#[test]
fn kept_text_ends_where_the_prose_goes_on() {
    let cases = [
        ("使用--force选项", "--force"),
        ("打开C:\\temp\\a.txt中的文件。", "C:\\temp\\a.txt"),
        (
            "user_id를 https://example.org에서 help@example.org로",
            "user_id https://example.org help@example.org",
        ),
        ("وsettings.json https://example.org، \u{200E}--all", "settings.json https://example.org --all"),
    ];
    assert_all(cases.map(|(text, expected)| {
        (
            Vec::from_iter(placeholders::find(text).unwrap().into_iter().map(|own| &text[own])).join(" "),
            expected,
        )
    }));
}

#[test]
fn numbers_are_compared_by_value_in_any_digits() {
    let cases = [
        ("en-ar", "Open 250 of 31.5.", "افتح ٢٥٠ من ٣١٫٥.", true),
        ("ar-en", "افتح ٢٥٠.", "Open 260.", false),
        ("en-ja", "Open 250.", "２５０を開きます。", true),
        ("ja-en", "２５０を開きます。", "Open 25.", false),
        ("en-zh", "It is -20 for 35 million.", "3500万是-20。", true),
        ("en-zh", "Open 35,000.", "打开4.5万。", false),
    ];
    for (pair, source, target, is_right) in cases {
        let warnings = Checker::default().check(&request(pair, source), target).unwrap().warning_details;
        assert_eq!(warnings.iter().all(|own| own.code != WarningCode::NumberMismatch), is_right, "{target}");
    }
    let cases = [("ja-en", "２５０を開きます。"), ("ar-en", "افتح ٢٥٠.")];
    assert_all(cases.map(|(pair, source)| {
        (translate(&request(pair, source), &[("", "Open 250.")], &[]).text, "Open 250.")
    }));
}

#[test]
fn the_review_does_not_count_each_letter_as_a_word() {
    // The link to the full stop leaves the kana without a source.
    let links = [("Open", "開く"), (".", "ことができます")];
    let found = translate(&request("en-ja", "Open."), &[("", "開くことができます。")], &links);
    assert_eq!(summary(&found), "開くことができます。");
    let found = translate(&request("zh-en", "打开，现在关闭文件"), &[("", "Open")], &[("打开", "Open")]);
    assert_eq!(summary(&found), "Open !omitted");
}
