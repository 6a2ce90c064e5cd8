//! Templates and a site's Markdown through the model.

use termweave::{FileFormat, FileOptions, Request, UnitStatus, translate_file};

use crate::support::TRANSLATOR;

/// The translation has each part that is `kept`, and none of the English that is `gone`.
#[track_caller]
fn assert_translates(format: FileFormat, page: &str, kept: &[&str], gone: &[&str]) {
    let request = Request::new("en", "de", "");
    let result = translate_file(&TRANSLATOR, page.as_bytes(), &request, &FileOptions::new(format)).unwrap();
    assert!(result.units.iter().all(|unit| unit.status == UnitStatus::Translated), "{:?}", result.units);
    let text = String::from_utf8(result.bytes).unwrap();
    assert!(
        kept.iter().all(|part| text.contains(part)) && !gone.iter().any(|part| text.contains(part)),
        "{text}"
    );
}

#[test]
fn a_templates_code_comes_back_and_what_was_escaped_stays_so() {
    let codes = [
        "<%= link_to \"a > b\", c %>",
        "<?= $a->b ?>",
        "<c:out value=\"${a}\"/>",
        "&#123;&#123; name &#125;&#125;",
    ];
    let page = codes
        .map(|code| format!("<p title='Open {code} now'>Please open {code} with the key.</p>\n"))
        .concat();
    assert_translates(FileFormat::Html, &page, &codes, &["Open", "open", "{{"]);
}

#[test]
fn a_sites_marks_come_back_around_translated_words() {
    let page = "!!! tip \"Data loss\"\n\n    Save your work :rocket: and read [[house rules|these rules]].\n\n    \
                Write \\{\\{ name \\}\\} or {{< term id=\"a\" >}} in the field.\n";
    let kept = ["!!! tip \"", ":rocket:", "[[house rules|", "\\{\\{ name \\}\\}", "{{< term id=\"a\" >}}"];
    assert_translates(FileFormat::Markdown, page, &kept, &["Data loss", "Save", "these", "the field"]);
}
