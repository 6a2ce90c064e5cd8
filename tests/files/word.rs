//! Word's documents, and TMX.

use termweave::{ErrorKind, FileFormat, FileOptions, UnitStatus, WarningCode, check_file};

use crate::archive::{DOCUMENT, IMAGE, document, packed, unpacked, with_image};
use crate::pseudo::translate_with;
use crate::support::{assert_has, into, marked};

fn options() -> FileOptions {
    FileOptions::new(FileFormat::Docx)
}

fn run(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t xml:space=\"preserve\">{text}</w:t></w:r>")
}

fn german(properties: &str, text: &str) -> String {
    run(&format!("{properties}<w:lang w:val=\"de\"/>"), text)
}

#[test]
fn formatting_links_and_notes_go_with_their_words() {
    let (size, bold) = ("<w:sz w:val=\"28\"/>", "<w:b/><w:sz w:val=\"28\"/>");
    let note = "<w:r><w:footnoteReference w:id=\"2\"/></w:r>";
    let link = |inner: String| format!("<w:hyperlink r:id=\"rId5\">{inner}</w:hyperlink>");
    let runs = [
        run(bold, "Op"),
        "<w:proofErr/>".to_owned(),
        run(&format!("{bold}<w:noProof/>"), "en"),
        run(size, " the "),
        link(run(size, "valve")),
        note.to_owned(),
        run(size, "."),
    ];
    let source = packed(&document(&format!("<w:p><w:pPr/>{}</w:p>", runs.concat())));
    let translate = |text: &str, _| {
        assert_eq!(text, "<g format=\"b\">Open</g> the <g link=\"rId5\">valve</g><x footnote=\"2\"/>.");
        Some(
            "Das <g link=\"rId5\">Ventil</g><x footnote=\"2\"/> <g format=\"b\">öffnen</g> &amp;.".to_owned(),
        )
    };
    let output = translate_with(&source, &into("de"), &options(), translate).unwrap().bytes;
    let runs = [
        german(size, "Das "),
        link(german(size, "Ventil")),
        note.to_owned(),
        german(size, " "),
        german(bold, "öffnen"),
        german(size, " &amp;."),
    ];
    assert_eq!(unpacked(&output, DOCUMENT), document(&format!("<w:p><w:pPr/>{}</w:p>", runs.concat())));
    assert_eq!(unpacked(&output, IMAGE), "a pump");
    assert_eq!(translate_with(&source, &into("de"), &options(), |_, _| None).unwrap().bytes, source);
}

#[test]
fn a_field_stays_whole_and_a_text_box_is_translated() {
    let sign = |kind: &str| format!("<w:r><w:fldChar w:fldCharType=\"{kind}\"/></w:r>");
    let code = "<w:r><w:instrText>PAGE</w:instrText></w:r>".to_owned();
    let field = [sign("begin"), code, sign("separate"), run("", "3"), sign("end")].concat();
    let boxed =
        format!("<w:r><w:pict><w:txbxContent><w:p>{}</w:p></w:txbxContent></w:pict></w:r>", run("", "Note"));
    let deleted = format!("<w:del>{}</w:del>", run("", "Old"));
    let paragraph = format!("<w:p>{}{field}{boxed}{deleted}{}</w:p>", run("", "Page "), run("", " of all"));
    let result = marked(packed(&document(&paragraph)), "de", &options()).unwrap();
    assert_eq!(result.units[0].source, "Page <g translate=\"no\">3</g><x/><x/> of all");
    assert_has(&unpacked(&result.bytes, DOCUMENT), &[&field, &deleted, "Note NEW", "of all NEW"]);
}

#[test]
fn a_changed_source_brings_its_images_and_an_unchanged_one_leaves_the_output_alone() {
    let source = document(&format!("<w:p>{}</w:p>", run("", "Open the valve.")));
    let first = marked(packed(&source), "de", &options()).unwrap();
    let edited = unpacked(&first.bytes, DOCUMENT).replace("Open the valve. NEW", "Ventil auf.");
    let edited = with_image(&edited, "eine Pumpe");
    let options = options().translated(&*edited).record(first.record);
    assert_eq!(marked(packed(&source), "de", &options).unwrap().bytes, edited);
    let second = marked(with_image(&source, "a valve"), "de", &options).unwrap();
    assert_eq!((second.units[0].status, &*unpacked(&second.bytes, IMAGE)), (UnitStatus::Kept, "a valve"));
    assert_has(&unpacked(&second.bytes, DOCUMENT), &["Ventil auf."]);
}

#[test]
fn what_unpacks_to_too_much_or_is_no_document_is_refused() {
    // The archive's directory states the size, 22 bytes before the name.
    let mut bytes = packed(&document(""));
    let name = bytes.windows(DOCUMENT.len()).rposition(|own| own == DOCUMENT.as_bytes()).unwrap();
    bytes[name - 22..name - 18].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert_eq!(marked(bytes, "de", &options()).unwrap_err().kind(), ErrorKind::LimitExceeded);
    for (bytes, cause) in [(&b"\xD0\xCF\x11\xE0"[..], "password"), (b"Hello", "no Word file")] {
        assert_has(&marked(bytes, "de", &options()).unwrap_err().to_string(), &[cause]);
    }
}

#[test]
fn a_memory_in_tmx_is_checked() {
    let unit = |english: &str, language: &str, other: &str| {
        format!(
            "<tu><tuv xml:lang=\"EN-US\"><seg>{english}</seg></tuv><tuv xml:lang=\"{language}\"><seg>{other}</seg></tuv></tu>\n"
        )
    };
    let units = [
        unit("Wait 5 days.", "de-DE", "Warten Sie 6 Tage."),
        unit("Wait.", "fr", "Attendez."),
        unit("Open <ph x=\"1\">&lt;br></ph>it.", "de", "Öffnen Sie es."),
    ];
    let memory = format!("<tmx version=\"1.4\"><header/><body>\n{}</body></tmx>", units.concat());
    let options = FileOptions::new(FileFormat::Tmx);
    let checked = check_file(None, memory.as_bytes(), &into("de"), &options).unwrap();
    let findings = checked.units.iter().map(|unit| (unit.line, unit.translation.warning_details[0].code));
    assert_eq!(Vec::from_iter(findings), [(2, WarningCode::NumberMismatch), (4, WarningCode::TagMismatch)]);
    assert_has(
        &check_file(None, memory.as_bytes(), &into("ro"), &options).unwrap_err().to_string(),
        &["no unit"],
    );
}
