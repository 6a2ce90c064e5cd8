//! Placeholders, addresses and ICU messages.

use termweave::ErrorKind;
use termweave::text::placeholders::find;

fn found(text: &str) -> Vec<&str> {
    find(text).unwrap().into_iter().map(|range| &text[range]).collect()
}

#[test]
fn finds_placeholders() {
    assert_eq!(found("Hello {name}, you have %d items."), ["{name}", "%d"]);
    for placeholder in "{0}|{}|{0:N2}|{n, number}|{{x}}|{{ user.name }}|${x}|%{x}|%s|%1$d|%-5.2f|%lld|%(name)s|%@|%1|%PATH%|$HOME|\\n".split('|') {
        assert_eq!(found(&format!("Größe ({placeholder}).")), [placeholder]);
    }
    assert_eq!(found("%s%d%% {a}{b}"), ["%s", "%d", "%%", "{a}", "{b}"]);
}

#[test]
fn finds_addresses_without_the_punctuation_after_them() {
    assert_eq!(
        found("See https://example.com/a_(b)?c=%20&d. Or (www.example.org)!"),
        ["https://example.com/a_(b)?c=%20&d", "www.example.org"]
    );
    assert_eq!(found("Write to help.desk+x@example.co.uk."), ["help.desk+x@example.co.uk"]);
    assert_eq!(found("詳細はhttp://example.jp/を参照"), ["http://example.jp/"]);
}

#[test]
fn finds_the_placeholders_of_other_languages_and_libraries() {
    for placeholder in
        ["%,d", "%1$tY", "%#@x@", "%L1", "%I64d", "%(file name)s", "%<PRIu64>", "%.*s", "$1", "@(count)"]
    {
        assert_eq!(found(&format!("Take {placeholder} now.")), [placeholder]);
    }
    assert_eq!(found("Wait 5%s and read the %sterms%s"), ["%s"; 3]);
}

#[test]
fn finds_identifiers() {
    let all = "user_id|MAX_SIZE|settings.json|os.path.join|/etc/user/file.conf|~/.bashrc|src/main.rs|*.txt|--dry-run|-f|\
        --out=FILE|@user|#summer|`make clean`|print()|std::move|userName|key=value|<file>|\x1b[1;31m|\\033[0m|&nbsp;|&";
    for identifier in all.split('|') {
        assert_eq!(found(&format!("Use {identifier}, then stop.")), [identifier]);
    }
}

#[test]
fn leaves_prose_alone() {
    let prose = "100% sure, 50%off, $50 or $1.50, {some plain words}, a { brace, meet @ noon, and/or e-mail - the U.S. \
        at 5 p.m., i.e. No. #1 of 24/7 -- a 10%-share in 3.5 km/h";
    assert_eq!(found(prose), [""; 0]);
}

#[test]
fn refuses_icu_branches_by_name() {
    for kind in ["plural", "select", "selectordinal"] {
        let error = find(&format!("You have {{ n,{kind} , one {{# file}} other {{# files}}}}.")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.to_string().contains(&format!("ICU {kind} message")), "{error}");
    }
}
