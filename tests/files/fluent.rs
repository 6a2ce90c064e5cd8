//! Fluent, whose patterns the translator sees as ICU messages.

use termweave::{ErrorKind, FileFormat, FileOptions, check_file};

use crate::pseudo::translate_with;
use crate::support::{assert_has, into, marked, marked_sample, text};

fn options() -> FileOptions {
    FileOptions::new(FileFormat::Fluent)
}

#[test]
fn placeables_and_settings_come_back_as_they_were() {
    assert_has(
        &marked_sample("shop.ftl", "de"),
        &[
            "-brand-name = Acme Shop\n    .gender = masculine\n",
            "welcome = Welcome to { -brand-name }, '{ $user-name }'! NEW\n",
            "pay =\n    .label = Pay now NEW\n    .accesskey = P\n",
            "terms</a>.\n    { \"[\" }1] Then pay. NEW\n",
        ],
    );
}

#[test]
fn a_selector_gets_the_branches_of_the_translation() {
    let source = "a = { $n ->\n [1] A page\n *[other] { NUMBER($n) } pages, #{ PLATFORM() ->\n [macos] Mac\n *[pc] PC\n }\n }\n";
    let translate = |text: &str, _| {
        assert_eq!(
            text,
            "{n, plural, =1 {A page} other {{n} pages, '#'{platform, select, macos {Mac} pc {PC}}}}"
        );
        Some(
            "{n, plural, =1 {O} few {{n} F} other {{platform, select, macos {{n} '#'M} pc {{n} P}}}}"
                .to_owned(),
        )
    };
    let expected = "a =
    { $n ->
        [1] O
        [few] { NUMBER($n) } F
       *[other]
            { PLATFORM() ->
                [macos] { NUMBER($n) } #M
               *[pc] { NUMBER($n) } P
            }
    }
";
    assert_eq!(text(translate_with(source.as_bytes(), &into("ro"), &options(), translate)), expected);
}

#[test]
fn a_translations_own_grammar_is_no_finding_and_stays() {
    let source = "-app = Shop\nopen = Open { -app }\n    .title = Open it\npages = { $n } pages\n";
    let output = "-app = { $case ->\n *[nom] Sklep\n [gen] Sklepu\n }\n\
                  open = Otwórz { -app(case: \"gen\") }\n\
                  pages = { $n ->\n [one] { $n } strona\n [few] { $n } strony\n *[many] { $n } stron\n }\n";
    let merged = text(marked(source, "pl", &options().translated(output)));
    assert_eq!(merged, output.replace("\") }\n", "\") }\n    .title = Open it NEW\n"));
    let merged = merged.replace("Open it NEW", "Otwórz to");
    let checked = check_file(None, source.as_bytes(), &into("pl"), &options().translated(merged)).unwrap();
    assert_eq!(Vec::from_iter(checked.units.iter().flat_map(|unit| &unit.translation.warnings)), [""; 0]);
}

#[test]
fn a_template_of_freemarker_and_endless_nesting_are_refused() {
    let template = "<#if user??>\nHello = ${user}\n</#if>\n";
    assert!(!FileFormat::Fluent.recognizes(template.as_bytes()));
    assert!(marked(template, "de", &options()).unwrap_err().to_string().starts_with("line 1: "));
    let nested = format!("a = {}", "{".repeat(100_000));
    assert_eq!(marked(nested, "de", &options()).unwrap_err().kind(), ErrorKind::LimitExceeded);
}
