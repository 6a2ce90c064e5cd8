use termweave::{FileFormat, FileOptions, FileResult, Request, translate_file};

use crate::support::*;

fn translated(source: &str, options: &FileOptions) -> FileResult {
    translate_file(&TRANSLATOR, source.as_bytes(), &Request::new("en", "de", ""), options).unwrap()
}

fn texts(result: &FileResult) -> Vec<&str> {
    result.units.iter().map(|unit| &*unit.translation.text).collect()
}

#[test]
fn a_new_text_follows_the_earlier_translation_of_its_twin() {
    let options = || FileOptions::new(FileFormat::Properties);
    let first = translated(
        "a=Click the button to save the layer.\n",
        &options().translated("a=Betätige den Knopf, um die Ebene zu sichern.\n"),
    );
    let source = "a=Click the button to save the image.\nb=Click the button to save the image.\n";
    let second = translated(source, &options().translated(first.bytes).record(first.record));
    assert!(
        texts(&second)[0].contains("Knopf") && texts(&second)[0] == texts(&second)[1],
        "{:?}",
        texts(&second)
    );
}

#[test]
fn a_new_text_gets_the_draft_that_its_twin_has() {
    let options = || FileOptions::new(FileFormat::Properties);
    let with_term = Request::new("en", "de", "").term(termweave::Term::new("button", "Drücker"));
    let first = translate_file(&TRANSLATOR, b"a=Click the button.\n", &with_term, &options()).unwrap();
    let source = "a=Click the button.\nb=Click the button.\nc=Click the button again.\n";
    let second = translated(source, &options().translated(first.bytes).record(first.record));
    // A draft is no example for other texts.
    let has_term = texts(&second).into_iter().map(|text| text.contains("Drücker"));
    assert_eq!(Vec::from_iter(has_term), [true, true, false]);
}
