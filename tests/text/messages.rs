//! Lifting and restoring a program's messages: accelerators, formats and placeholders that enclose words.

use termweave::text::markup::{Correspondence, Lifting, Restored, lift};
use termweave::text::syntax::Syntax;
use termweave::{Markup, MessageFormat};

fn in_format(format: MessageFormat) -> Lifting<'static> {
    Lifting { syntax: Some(Box::leak(Box::new(Syntax::guessed(format)))), ..Markup::None.into() }
}

fn kept<'s>(text: &str, syntax: impl Into<Lifting<'s>>) -> Vec<String> {
    let lifted = lift(text, syntax).unwrap();
    lifted.kept().iter().map(|range| lifted.plain()[range.clone()].to_owned()).collect()
}

/// Restores a translation that has each kept text of the source once.
fn restore(source: &str, translation: &str, format: MessageFormat) -> Restored {
    let lifted = lift(source, in_format(format)).unwrap();
    let terms = Vec::from_iter(lifted.kept().iter().map(|range| {
        let start = translation.find(&lifted.plain()[range.clone()]).unwrap();
        (range.clone(), start..start + range.len())
    }));
    let sentences = [(0..lifted.plain().len(), 0..translation.len())];
    lifted.restore(translation, &Correspondence { sentences: &sentences, words: &[], terms: &terms }).unwrap()
}

#[test]
fn placeholders_that_have_changed_places_are_numbered_where_the_format_allows() {
    let numbered = restore("%s's %5d files, 1%%", "%5d Dateien von %s, 1%%", MessageFormat::Printf);
    assert_eq!((&*numbered.text, numbered.has_moved_placeholders), ("%2$5d Dateien von %1$s, 1%%", false));
    assert_eq!(restore("%s has %d", "%s hat %d", MessageFormat::Printf).text, "%s hat %d");
}

#[test]
fn elsewhere_they_are_put_back_in_order_and_that_is_said() {
    for (source, format) in [("%s's %d", MessageFormat::None), ("%s's %*d", MessageFormat::Printf)] {
        let restored = restore(source, &format!("{} von %s", &source[5..]), format);
        assert!(restored.text.starts_with("%s von %") && restored.has_moved_placeholders, "{restored:?}");
    }
}

#[test]
fn an_apostrophe_is_doubled_for_java_but_not_in_an_argument() {
    assert_eq!(lift("It''s {0}", in_format(MessageFormat::Java)).unwrap().plain(), "It's {0}");
    let text = restore("At {0,time,H'h'}", "L'heure d'{0,time,H'h'}", MessageFormat::Java).text;
    assert_eq!(text, "L''heure d''{0,time,H'h'}");
}

#[test]
fn placeholders_around_words_are_lifted_like_tags() {
    for text in ["{0}Save it{1}", "%sSave it%s", "{% if a %}Save it{% endif %}", "\x1b[1mSave it\x1b[0m"] {
        assert_eq!(lift(text, Markup::None).unwrap().plain(), "Save it");
        assert_eq!(restore(text, "Sichern", MessageFormat::None).text, text.replace("Save it", "Sichern"));
    }
    assert_eq!(kept("%d file%s", Markup::None), ["%d", "%s"]);
}

#[test]
fn an_underscore_inside_a_word_marks_a_key_and_one_between_words_does_not() {
    let is_word = |word: &str| {
        "pre view preview hi hidden user name username max size".split(' ').any(|known| known == word)
    };
    let plain =
        |text| lift(text, Lifting { is_word: &is_word, ..Markup::None.into() }).unwrap().plain().to_owned();
    for label in ["Print Pre_view", "Show hi_dden files", "Save the file _As"] {
        assert_eq!(plain(label), label.replace('_', ""));
    }
    for text in ["Set user_name", "Max_size", "Set MAX_SIZE"] {
        assert_eq!(plain(text), text);
    }
}

#[test]
fn a_hosts_pattern_comes_before_our_own() {
    let patterns = [regex::Regex::new(r"\[\[.*?\]\]|x*").unwrap()];
    assert_eq!(
        kept("See [[a %s b]] and %d", Lifting { patterns: &patterns, ..Markup::None.into() }),
        ["[[a %s b]]", "%d"]
    );
}

#[test]
fn android_and_xliff_2_protect_text() {
    for text in [
        r#"Get <xliff:g id="p">Water Pump</xliff:g> now"#,
        r#"Get <sm id="1" translate="no"/>Water <b>Pump</b><em startRef="1"/> now"#,
    ] {
        assert_eq!(kept(text, Markup::Xml), ["Water Pump"]);
    }
}

#[test]
fn white_space_inside_an_html_block_is_one_space() {
    let html = "<ul>\n  <li>\n    Open the\n\t<b>red\r\n valve</b>\n  </li>\n</ul>";
    let lifted = lift(html, Markup::Html).unwrap();
    assert_eq!(lifted.plain().trim(), "Open the red valve");
    assert!(lifted.plain().contains("valve\n  "));
}

#[test]
fn what_is_protected_has_no_accelerator() {
    assert_eq!(kept("Use <code>_blank</code> here", Markup::Html), ["_blank"]);
    let patterns = [regex::Regex::new("_Open").unwrap()];
    assert_eq!(kept("_Open it", Lifting { patterns: &patterns, ..Markup::None.into() }), ["_Open"]);
}

#[test]
fn a_placeholder_inside_other_kept_text_makes_all_keep_their_order() {
    for hidden in ["id=%d", "`%d`", "<xliff:g>%d</xliff:g>"] {
        let text = format!("%s has {hidden}");
        let lifted =
            lift(&text, Lifting { markup: Markup::Xml, ..in_format(MessageFormat::Printf) }).unwrap();
        assert!(
            lifted.kept().len() == 2 && lifted.kept().iter().all(|kept| lifted.keeps_order(kept)),
            "{text}"
        );
    }
}

#[test]
fn pairs_that_switch_something_on_keep_their_order_whatever_the_links_say() {
    let lifted = lift("A {% if a %}red{% endif %} {% if b %}car{% else %} is here", Markup::None).unwrap();
    let (sentences, words) =
        ([(0..17, 0..21)], [(0..1, 0..3), (2..5, 12..17), (6..9, 4..11), (13..17, 18..21)]);
    let given = Correspondence { sentences: &sentences, words: &words, terms: &[] };
    let text = lifted.restore("Une voiture rouge ici", &given).unwrap().text;
    assert!(["if a", "endif", "if b", "else"].map(|tag| text.find(tag).unwrap()).is_sorted(), "{text}");
}

#[test]
fn javas_quoted_text_is_kept_whole() {
    for quoted in ["'{'name'}'", "'{it''s}'"] {
        assert_eq!(
            restore(&format!("Use {quoted}"), &format!("Prends {quoted}"), MessageFormat::Java).text,
            format!("Prends {quoted}")
        );
    }
}
