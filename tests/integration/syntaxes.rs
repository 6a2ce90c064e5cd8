//! Messages in the syntaxes of real programs, through the model.

use regex::Regex;
use termweave::{FileFormat, FileOptions, Markup, Request, translate_file};

use crate::support::{TRANSLATOR, request, request_to, translate};

#[track_caller]
fn assert_matches(text: &str, pattern: &str) {
    assert!(Regex::new(pattern).unwrap().is_match(text), "no {pattern} in {text}");
}

fn file(source: &str, format: FileFormat, language: &str) -> String {
    let result = translate_file(
        &TRANSLATOR,
        source.as_bytes(),
        &Request::new("en", language, ""),
        &FileOptions::new(format),
    );
    String::from_utf8(result.unwrap().bytes).unwrap()
}

#[test]
fn codes_come_back_whole_and_the_words_between_them_are_translated() {
    for (source, pattern) in [
        ("The offer ends in :month.", r" :month\b"),
        ("Write to me{'@'}example.org today.", r"me\{'@'\}example\.org"),
        ("Read [the red book](../a.md) first.", r"\[[^\]]*Buch\]\(\.\./a\.md\)"),
        ("Open the :ref:`red door <door>` with ``key``.", r":ref:`[^`]*Tür <door>`.* ``key``"),
        ("Press the [b]red button[/b].", r"\[b\]rote\w* \w+\[/b\]"),
        ("Open the {1>red door<1} now.", r"\{1>rote Tür<1\}"),
        ("Look at the file (/var/log) first.", r" \(/var/log\)"),
        ("Look at the list (../list.md) first.", r" \(\.\./list\.md\)"),
        ("Visit example.org/help/topics today.", r" example\.org/help/topics"),
        ("{n} page was found | {n} pages were found", r"^\{n\} Seite wurde.* \| \{n\} Seiten wurden"),
    ] {
        assert_matches(&translate(request(source, &[])).text, pattern);
    }
}

#[test]
fn an_element_that_stands_for_a_value_is_a_word() {
    let text = translate(request("Page <x id=\"1\"/> of <x id=\"2\"></x>", &[]).markup(Markup::Xml)).text;
    assert_matches(&text, r#"^Seite <x id="1"/> \w+ <x id="2"></x>$"#);
}

#[test]
fn what_was_escaped_stays_escaped() {
    let source = "Type &#123;&#123; name &#125;&#125; or &lt;%= x %&gt; and get {{ name }}.";
    let text = translate(request(source, &[]).markup(Markup::Html)).text;
    assert!(text.contains("&#123;&#123; name &#125;&#125;") && text.contains("&lt;%= x %&gt;"), "{text}");
    assert_eq!(text.matches("{{ name }}").count(), 1, "{text}");
}

#[test]
fn a_form_that_serves_for_0_too_has_the_number() {
    let entry =
        "#, c-format\nmsgid \"One page\"\nmsgid_plural \"%d pages\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n";
    assert_matches(&file(entry, FileFormat::Po, "fr"), r#"msgstr\[0\] "%d page""#);
    assert_matches(&file(entry, FileFormat::Po, "de"), r#"msgstr\[0\] "Eine Seite""#);
}

#[test]
fn xcodes_forms_get_their_counts() {
    let units = ["few", "other"].map(|form| {
        format!(
            "<trans-unit id=\"a|==|plural.{form}\"><source>We have found %lld pages.</source></trans-unit>"
        )
    });
    let written = file(
        &format!("<xliff><file><body>{}</body></file></xliff>", units.concat()),
        FileFormat::Xliff,
        "ro",
    );
    assert_matches(&written, "%lld pagini.*%lld de pagini");
}

#[test]
fn a_prefix_keeps_the_accelerator() {
    for prefix in ["Die ", "&Die "] {
        let text = translate(request_to("de", "The &file is open", &[]).prefix(prefix)).text;
        assert!(text.starts_with(prefix) && text.matches('&').count() == 1, "{text}");
    }
}
