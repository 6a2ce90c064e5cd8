//! A changed source is translated again, and a person's old text stays in sight.

use std::cell::RefCell;

use termweave::{
    FileFormat, FileOptions, FileResult, Translation, UnitStatus, WarningCode, translate_file_with,
};

use crate::pseudo::translate_with;
use crate::support::{assert_has, into, marked, text};

/// The options for a run after one that has found `translation` beside `source`.
fn after(format: FileFormat, source: &str, translation: &str) -> FileOptions {
    let first = marked(source, "de", &FileOptions::new(format).translated(translation)).unwrap();
    FileOptions::new(format).translated(first.bytes).record(first.record)
}

fn xliff(units: &str) -> String {
    format!(
        "<xliff version=\"1.2\"><file source-language=\"en\" target-language=\"de\"><body>{units}</body></file></xliff>"
    )
}

fn codes(result: &FileResult) -> Vec<WarningCode> {
    result.units.iter().flat_map(|unit| &unit.translation.warning_details).map(|own| own.code).collect()
}

#[test]
fn each_format_keeps_the_old_text_where_it_has_a_place() {
    for (format, file, kept) in [
        (FileFormat::Properties, "a=TEXT\n", "# termweave: previous translation: Sicherung\n"),
        (
            FileFormat::Android,
            "<resources><string name=\"a\">TEXT</string></resources>",
            "<!-- termweave: previous translation: Sicherung -->",
        ),
        (FileFormat::Json, "{\"a\": \"TEXT\"}", ""),
        (FileFormat::Markdown, "# TEXT\n", ""),
        (FileFormat::Html, "<p title=\"TEXT\">", ""),
        (FileFormat::Text, "TEXT", ""),
    ] {
        let with = |text: &str| file.replace("TEXT", text);
        let result =
            marked(with("Export"), "de", &after(format, &with("Backup"), &with("Sicherung"))).unwrap();
        let unit = &result.units[0];
        assert_eq!(
            (unit.previous_source.as_deref(), unit.previous_text.as_deref()),
            (Some("Backup"), Some("Sicherung"))
        );
        assert_eq!(codes(&result), [WarningCode::SourceChanged]);
        let record = String::from_utf8(result.record.clone()).unwrap();
        assert_eq!(record.contains(r#""source":"Backup","was":"Sicherung""#), kept.is_empty(), "{record}");
        assert!(record.contains(r#""changed_from":"Backup""#), "{record}");
        assert_has(&text(Ok(result)), &["Export NEW", kept]);
    }
}

#[test]
fn a_catalogue_names_the_previous_source() {
    let earlier = "msgid \"Open the red valve.\"\nmsgstr \"Rot auf.\"\n\n# Mine.\nmsgid \"File\"\nmsgid_plural \"Files\"\nmsgstr[0] \"Datei\"\nmsgstr[1] \"Dateien\"\n";
    let source = "msgid \"Open the blue valve.\"\nmsgstr \"\"\n\nmsgid \"File\"\nmsgid_plural \"Some files\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n";
    assert_has(
        &text(marked(source, "de", &FileOptions::new(FileFormat::Po).translated(earlier))),
        &[
            "#, fuzzy\n#| msgid \"Open the red valve.\"\nmsgid \"Open the blue valve.\"",
            "msgstr \"Rot auf.\"",
            "# Mine.\n# termweave: previous translation: Datei\n# termweave: previous translation: Dateien\n",
            "#| msgid_plural \"Files\"\nmsgid \"File\"\nmsgid_plural \"Some files\"",
        ],
    );
}

#[test]
fn an_approved_unit_outlasts_all_but_a_change_of_what_its_source_says() {
    let unit = |id: &str, source: &str, rest: &str| {
        format!("<trans-unit id=\"{id}\"><source>{source}</source>{rest}</trans-unit>")
    };
    let approved = "<target state=\"final\"><x id=\"2\"/> auf <x id=\"1\"/></target><note>Checked</note>";
    let options = FileOptions::new(FileFormat::Xliff).translated(xliff(&unit(
        "1",
        "It's <x id=\"1\"/> <x id=\"2\"/>",
        approved,
    )));
    let run = |units: &str| {
        let result = marked(xliff(units), "de", &options).unwrap();
        assert!(result.units.iter().all(|unit| unit.status != UnitStatus::Removed));
        text(Ok(result))
    };

    let segmented =
        "<seg-source><mrk mtype=\"seg\" mid=\"1\">It's <x id=\"1\"/> <x id=\"2\"/></mrk></seg-source>";
    assert_has(&run(&unit("1", "It&apos;s\n <x id='1' /> <x id=\"2\"></x>", segmented)), &[approved]);
    let found = run(&unit("1", "It's <x id=\"2\"/> <x id=\"3\" equiv-text=\"b\"/>", ""));
    assert_has(
        &found,
        &["<target state=\"final\"><x id=\"3\" equiv-text=\"b\"/> auf <x id=\"2\"/></target>"],
    );
    let found = run(&(unit("1", "First", "") + &unit("2", "It's <x id=\"1\"/> <x id=\"2\"/>", "")));
    assert_has(&found, &["First NEW", &unit("2", "It's <x id=\"1\"/> <x id=\"2\"/>", approved)]);
    assert_has(
        &run(&unit("1", "Other", "")),
        &[
            "needs-review-translation\">Other NEW",
            "<note>Checked</note>",
            "<target><x id=\"2\"/> auf <x id=\"1\"/></target></alt-trans>",
        ],
    );
}

#[test]
fn a_stale_text_that_cannot_be_replaced_is_marked_and_tried_again() {
    let options = after(FileFormat::Properties, "a=Backup", "a=Sicherung");
    let failed = translate_with(b"a=Export\nb=Two", &into("de"), &options, |_, _| None).unwrap();
    assert!(failed.units.iter().all(|unit| unit.status == UnitStatus::Failed));
    assert_eq!(failed.bytes, b"# termweave: the source has changed from `Backup`\na=Sicherung\nb=Two");
    let found =
        text(marked("a=Export\nb=Two", "de", &options.translated(failed.bytes).record(failed.record)));
    assert_has(&found, &["previous translation: Sicherung\na=Export NEW\nb=Two NEW"]);
    assert_eq!(found.matches("has changed").count(), 1);
}

#[test]
fn a_person_who_has_followed_the_source_is_not_overruled() {
    let options = after(FileFormat::Json, r#"{"a": "Hello"}"#, r#"{"a": "Hallo"}"#)
        .translated(r#"{"a": "Hallo {name}"}"#);
    let result = marked(r#"{"a": "Hello {name}"}"#, "de", &options).unwrap();
    assert_eq!(codes(&result), [WarningCode::SourceChanged]);
    assert_eq!(result.bytes, br#"{"a": "Hallo {name}"}"#);
}

#[test]
fn without_a_record_a_misfit_is_reported() {
    let options = FileOptions::new(FileFormat::Json).translated(r#"{"a": "Hallo"}"#);
    assert_eq!(
        codes(&marked(r#"{"a": "Hello {name}"}"#, "de", &options).unwrap()),
        [WarningCode::PlaceholderMismatch]
    );
}

#[test]
fn a_plural_form_that_a_person_has_added_follows_its_source() {
    let plurals = |items: &[(&str, &str)]| {
        let items =
            items.iter().map(|(quantity, text)| format!("<item quantity=\"{quantity}\">{text}</item>"));
        format!("<resources><plurals name=\"a\">{}</plurals></resources>", String::from_iter(items))
    };
    let source = plurals(&[("one", "%d file"), ("other", "%d files")]);
    let options = after(
        FileFormat::Android,
        &source,
        &plurals(&[("zero", "Nichts"), ("one", "%d Datei"), ("other", "%d Dateien")]),
    );
    assert!(text(marked(&source, "de", &options)).contains(">Nichts<"));
    let found = text(marked(source.replace("file", "page"), "de", &options));
    let unseen =
        after(FileFormat::Android, &source, "").translated(plurals(&[("few", "%d Dateien"), ("other", "x")]));
    assert_has(&text(marked(source.replace("file", "page"), "de", &unseen)), &["\"few\">%d pages NEW"]);
    assert_has(&found, &["previous translation: Nichts", "\"zero\">%d pages NEW"]);
}

#[test]
fn a_page_takes_the_sources_changes_and_keeps_the_translators() {
    let source =
        "---\nslug: Pump\n---\n\nOne ![A drop](a.png) [here](x).\n\nTwo\n\nThree\n\n```\nstart # now\n```\n";
    let own = "---\nslug: Pumpe\n---\n\nEins [hier](x) ![Tropfen](a.png).\n\nZwei\n\nDrei\n\n```\nstart # jetzt\n```\n";
    let options = after(FileFormat::Markdown, source, own).translated(own.replace("Drei\n\n", ""));
    let result = marked(
        source.replace("Pump", "Valve").replace("(x)", "(y)").replace("Two", "## Two"),
        "de",
        &options,
    )
    .unwrap();
    assert_has(&String::from_utf8_lossy(&result.record), &[r#""was":"slug: Pumpe""#]);
    assert_has(&result.warnings[0], &["1 of the source's blocks"]);
    assert_eq!(
        text(Ok(result)),
        "---\nslug: Valve\n---\n\nEins [hier](y) ![Tropfen](a.png).\n\n## Zwei\n\n```\nstart # jetzt\n```\n"
    );
}

#[test]
fn a_file_that_is_translated_in_place_is_not_translated_twice() {
    let options = FileOptions::new(FileFormat::Properties).in_place(true);
    let first = marked("a=One\nb=Two\n", "de", &options).unwrap();
    let options = options.record(first.record);
    assert_eq!(
        text(marked("a=One NEW\nb=Zwei\nc=Three\n", "de", &options)),
        "a=One NEW\nb=Zwei\nc=Three NEW\n"
    );
    assert_eq!(text(marked("a=One\nb=Two\n", "de", &options)), "a=One NEW\nb=Two NEW\n");
}

#[test]
fn the_old_pair_and_then_peoples_other_translations_are_the_examples() {
    let options =
        after(FileFormat::Properties, "a=Backup\nb=Disabled\nc=Machine", "a=Sicherung\nb=Deaktiviert");
    let seen = RefCell::new(Vec::new());
    let translate = |request: &termweave::Request| {
        let units = request.memories().iter().map(|memory| {
            let mut targets = Vec::new();
            memory.for_each_unit(|unit| targets.push(unit.target.plain().into_owned()));
            targets.join(" ")
        });
        seen.borrow_mut().push(Vec::from_iter(units).join(", "));
        Ok(Translation::default())
    };
    let source = b"a=Backups\nb=Disabled\nc=Machine\nd=Disabled";
    translate_file_with(source, &into("de"), &options, &|requests| requests.iter().map(translate).collect())
        .unwrap();
    assert_eq!(seen.into_inner(), ["Sicherung, Sicherung Deaktiviert", "Sicherung Deaktiviert"]);
}

#[test]
fn a_persons_own_links_and_marks_outlast_a_change_of_another_link() {
    let (source, own) = (
        "Read [this](a.html) and [that](g.html).",
        "Lies [dies](de/a.html \"Titel\"), *nur* `x` und [das](g.html).",
    );
    let options = after(FileFormat::Markdown, source, own);
    assert_eq!(
        text(marked(source.replace("g.html", "h.html"), "de", &options)),
        own.replace("g.html", "h.html")
    );
    assert_has(&String::from_utf8(marked("Other.", "de", &options).unwrap().record).unwrap(), &["de/a.html"]);
}

#[test]
fn a_block_that_changes_where_a_person_has_joined_or_split_some_stands_apart_and_is_warned_of() {
    let source = "One\n\nTwo\n\nThree\n";
    let options = after(FileFormat::Markdown, source, "Eins\n\nZwei\n\nDrei\n");
    for (own, expected) in [
        ("Eins\n\nDrei\n", "Eins\n\nOther NEW\n\nDrei\n"),
        ("Eins\n\nZwei\n\nund mehr\n\nDrei\n", "Eins\n\nOther NEW\n\nund mehr\n\nDrei\n"),
    ] {
        let result = marked(source.replace("Two", "Other"), "de", &options.clone().translated(own)).unwrap();
        assert_has(&result.warnings[0], &["check its neighbours"]);
        assert_eq!(text(Ok(result)), expected);
    }
}

#[test]
fn only_the_line_that_both_have_changed_gives_way() {
    let source = "<p>One</p>\n<img src=\"a.png\">\n<script>m=\"Hello\"</script>\n";
    let own = "<!-- Ours -->\n<p class=\"de\">Eins</p>\n<img src=\"de.png\">\n<script>m=\"Hallo\"</script>\n";
    let options = after(FileFormat::Html, source, &source.replace("One", "Eins")).translated(own);
    let found = text(marked(source.replace("<p>", "<p id=\"o\">"), "de", &options));
    assert_eq!(found, own.replace("class=\"de\"", "id=\"o\""));
}
