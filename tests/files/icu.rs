//! Taking ICU messages apart, and writing them again.

use termweave::Markup;
use termweave::text::branches::{Message, write};
use termweave::text::wrapping::{soft_breaks, wrap_like};

fn rewritten(text: &str, language: &str) -> termweave::Result<String> {
    let message = Message::parse(text, Markup::None, "en")?;
    let choices = message.choices_in(language)?;
    let variants = Vec::from_iter(choices.iter().map(|cases| message.variant(cases).text));
    Ok(write(&choices, &Vec::from_iter(variants.iter().map(String::as_str)), Markup::None)?.0)
}

#[test]
fn each_branch_becomes_a_whole_text_for_each_category_of_the_target() {
    for (text, language, expected) in [
        (
            "A {n, plural, one {# b} other {# c}}.",
            "ro",
            "{n, plural, one {A # b.} few {A # c.} other {A # c.}}",
        ),
        ("{n, plural, =0 {a} one {b} other {c}}", "ja", "{n, plural, =0 {a} other {c}}"),
        ("{n, plural, =1 {a} other {# b}}", "fr", "{n, plural, =1 {a} many {# b} other {# b}}"),
        (
            "{n, plural, =1 {a} other {# b}}",
            "uk",
            "{n, plural, =1 {a} one {# b} few {# b} many {# b} other {# b}}",
        ),
        ("{n, selectordinal, one {#st} two {#nd} other {#th}}", "de", "{n, selectordinal, other {#th}}"),
        ("No. #1: {n, plural, other {# '#'}}", "ja", "{n, plural, other {No. '#'1: # '#'}}"),
        (
            "{n, plural, one {is} other {are}} {n, plural, one {#} other {#s}}",
            "de",
            "{n, plural, one {is #} other {are #s}}",
        ),
        (
            "{n, plural, other {#}} {g, select, f {a} other {b}}",
            "ja",
            "{n, plural, other {{g, select, f {{n, number} a} other {{n, number} b}}}}",
        ),
        (
            "{n, plural, offset:1 other {#}} {g, select, other {b}}",
            "ja",
            "{g, select, other {{n, plural, offset:1 other {# b}}}}",
        ),
        ("It''s <b>{0,choice,0#a|1<{0} b}", "de", "{0,choice,0#It’s '<'b>a|1<It’s '<'b>{0} b}"),
        (
            "{0,choice,0#a|1#b}{1,choice,0#c|1#d}",
            "de",
            "{0,choice,0#{1,choice,0'#'ac'|'1'#'ad}|1#{1,choice,0'#'bc'|'1'#'bd}}",
        ),
    ] {
        assert_eq!(rewritten(text, language).unwrap(), expected);
    }
}

#[test]
fn a_malformed_or_endless_message_is_an_error() {
    let many = String::from_iter((0..12).map(|nth| format!("{{n{nth}, plural, one {{a}} other {{b}}}}")));
    for (text, cause) in [
        ("{n, plural, one {a} other {b}", "expected a branch"),
        ("{n, plural, eins {a} other {b}}", "`eins` is not a plural category"),
        ("{n, select, other {b}}}", "closes nothing"),
        (&"{n, select, other {".repeat(10_000), "nests"),
        (&many, "combinations"),
    ] {
        assert!(rewritten(text, "de").unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn only_a_break_inside_a_sentence_is_soft() {
    for (text, count) in [
        ("The pump stops when the\nvalve opens.\nIt is heavy.", 1),
        (
            "  -q, --quiet   do not print the names\n                of the files\n  -v, --verbose  print them",
            1,
        ),
        ("Usage: pump start the engine\nor: pump stop", 0),
        ("Name of the user\nAge of the user", 0),
        ("Run one of these commands\n  pump start", 0),
    ] {
        assert_eq!(soft_breaks(text).len(), count, "{text}");
    }
    let source = "  -q  do not print the names\n      of the files\nEnd";
    let wrapped = wrap_like(source, &format!("  -q  {}\nEnde", ["nichts %(a b)s"; 12].join(" ")));
    assert!(
        wrapped.lines().all(|line| line.len() <= 60 && (line == "Ende" || line.starts_with("  "))),
        "{wrapped}"
    );
    assert_eq!(wrapped.matches("%(a b)s").count(), 12);
}
