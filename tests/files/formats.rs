//! What each format must translate, and what it must leave.

use termweave::{ErrorKind, FileFormat, FileOptions, Markup, Translation, UnitStatus, translate_file_with};

use crate::pseudo::{translate_with, with_suffix};
use crate::support::{assert_has, into, marked, marked_sample, sample, text};

#[test]
fn a_template_becomes_a_catalogue_with_the_targets_plurals() {
    let catalogue = marked_sample("shop.pot", "ro");
    assert_has(
        &catalogue,
        &[
            "\"Language: ro\\n\"\n\"Content-Type: text/plain; charset=UTF-8\\n\"\n\"Plural-Forms: nplurals=3;",
            "#. A button.\n#: pump.c:12\n#, fuzzy\nmsgctxt \"menu\"\nmsgid \"_Open the valve\"\nmsgstr \"_Open the valve NEW\"",
            "#, fuzzy, c-format",
            "msgstr[0] \"%d file was found in %s. NEW\"\nmsgstr[1] \"%d files were found in %s. NEW\"\nmsgstr[2] \"%d files",
            "# Approved by the team.\nmsgid \"Save\"\nmsgstr \"Sichern\"\n\n#~ msgid \"Close the valve.\"\n#~ msgstr \"Ventil zu!\"\n",
        ],
    );
    assert!(!marked_sample("shop.pot", "ja").contains("msgstr[1]"));
}

#[test]
fn a_catalogues_own_rule_holds_and_a_singular_for_21_has_its_number() {
    let header =
        "msgid \"\"\nmsgstr \"Language: ru\\nPlural-Forms: nplurals=2; plural=n%10==1 ? 1 : 0;\\n\"\n";
    let entry = "msgid \"One file\"\nmsgid_plural \"%d files\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n";
    let options = FileOptions::new(FileFormat::Po);
    assert_has(
        &text(marked([header, entry].join("\n"), "ru", &options)),
        &["nplurals=2;", "msgstr[1] \"%d files NEW\""],
    );
    assert_has(&text(marked(entry, "de", &options)), &["\"Language: de\\n\"", "msgstr[0] \"One file NEW\""]);
}

#[test]
fn xliff_1_gets_targets_that_ask_for_review() {
    assert_has(
        &marked_sample("shop.xlf", "pt_BR"),
        &[
            "target-language=\"pt-BR\"",
            "<x id=\"2\"/></source>\n        <target state=\"needs-review-translation\">Open the <g id=\"1\">red valve</g> now.<x id=\"2\"/> NEW</target>\n        <note>",
            "<source>Pump King</source>\n      </trans-unit>",
            "<target state=\"needs-review-translation\">Pumps &amp; valves are &lt;b&gt;cheap&lt;/b&gt; today. NEW</target>",
            "<mrk mtype=\"seg\" mid=\"1\">Stop the pump. NEW</mrk> <mrk mtype=\"seg\" mid=\"2\">Close the valve. NEW</mrk></target>",
        ],
    );
}

#[test]
fn xliff_2_is_translated_by_segment() {
    assert_has(
        &marked_sample("shop2.xlf", "de"),
        &[
            "srcLang=\"en\" trgLang=\"de\"",
            "<segment state=\"translated\" subState=\"termweave:needs-review\">",
            "<target>Stop the <pc id=\"1\">pump</pc>. NEW</target>",
            "<source>Pump King</source>\n      </segment>",
        ],
    );
}

#[test]
fn overwriting_spares_only_what_is_approved() {
    for (name, old, stays) in
        [("shop.pot", "Sichern", false), ("shop.xlf", "Sichern", true), ("shop2.xlf", "Ventil zu!", true)]
    {
        let (source, format) = sample(name);
        assert!(marked_sample(name, "de").contains(old));
        assert_eq!(
            text(marked(source, "de", &FileOptions::new(format).overwrite(true))).contains(old),
            stays,
            "{name}"
        );
    }
}

#[test]
fn android_keeps_its_escapes_and_gains_plural_forms() {
    assert_has(
        &marked_sample("strings.xml", "ro"),
        &[
            ">Pump King<",
            ">@string/brand<",
            ">Don\\'t open the \\\"red\\\" valve.\\nThe user is waiting. NEW<",
            "<xliff:g id=\"name\" example=\"Ada\">%1$s</xliff:g>, open the <b>valve</b>. NEW<",
            "<![CDATA[Read <a href=\"https://example.org/terms\">the terms</a> of the user. NEW]]>",
            ">Price: NEW\\u0020<",
            "<item>The valve is closed NEW</item>",
            "was deleted. NEW</item>\n        <item quantity=\"few\">%d files were deleted. NEW</item>\n        <item quantity=\"other\">",
        ],
    );
}

#[test]
fn json_keeps_its_keys_and_its_metadata() {
    assert_has(
        &marked_sample("shop.json", "ro"),
        &[
            r#""open": "Open the \"red\" valve NEW","#,
            "\"limit\": 3,",
            "\"The valve is closed NEW\"]",
            "\"files_few\": \"{{count}} files were deleted. NEW\",\n  \"files_other\"",
        ],
    );
    assert_has(
        &marked_sample("shop.arb", "pt-BR"),
        &["\"@@locale\": \"pt_BR\"", "\"The number of messages\"", "\"int\""],
    );
    let described = r#"{"a": {"message": "Open", "description": "A button"}}"#;
    let plain = r#"{"a": {"message": "Open", "description": "A button", "title": "Note"}}"#;
    let [described, plain] =
        [described, plain].map(|own| text(marked(own, "de", &FileOptions::new(FileFormat::Json))));
    assert_eq!([&described, &plain].map(|own| own.matches("NEW").count()), [1, 3]);
}

#[test]
fn properties_stay_ascii_unless_they_were_not() {
    assert_has(
        &marked_sample("shop.properties", "de"),
        &[
            "open = Open the valve NEW\n",
            "long.text: The pump stops when the valve opens. NEW\n",
            "key\\ with\\ spaces=The caf\\u00E9 is closed NEW\nempty=\n",
        ],
    );
    assert_eq!(text(marked("a=Café\n", "de", &FileOptions::new(FileFormat::Properties))), "a=Café NEW\n");
}

#[test]
fn markdown_keeps_code_targets_and_structure() {
    assert_has(
        &marked_sample("shop.md", "de"),
        &[
            "---\ntitle: The pump NEW\n---\n\n# Starting the *pump* NEW {#start}",
            "run `pump --start`, and read [the manual](https://example.org/manual \"Manual\") or the [wiki][wiki]. NEW",
            "> Never open the valve\\\n> while the pump is running. NEW",
            "- [ ] Check the oil ![A drop of oil NEW](oil.png) NEW",
            "pump --start  # Start the pump\n```",
            "| `valve` | It stops the water \\| the oil. NEW |",
            ":::note\nThe pump is heavy. NEW\n:::",
            ">Made in a small town NEW</p>",
        ],
    );
}

#[test]
fn a_translation_does_not_become_markdown() {
    for (source, translation, written) in [
        ("The first", "1. Januar", "1\\. Januar"),
        ("\\* A star", "* Ein Stern", "\\* Ein Stern"),
        (
            "A user_name *here*",
            "user_name und 2 * 3 <em data-md=\"\">hier</em>",
            "user_name und 2 * 3 *hier*",
        ),
        ("The _pump_ house", "Das <em data-md=\"\">Pumpen</em>haus", "Das *Pumpen*haus"),
    ] {
        let options = FileOptions::new(FileFormat::Markdown);
        assert_eq!(
            text(translate_with(source.as_bytes(), &into("de"), &options, |_, _| Some(
                translation.to_owned()
            ))),
            written
        );
    }
}

#[test]
fn a_sign_in_a_description_finds_no_partner_outside_the_image() {
    for (sign, written) in [("\\`", "\\\\\\`"), ("$", "&#36;"), ("<?", "&lt;?")] {
        let options = FileOptions::new(FileFormat::Markdown);
        let result = translate_with(b"Oil ![A drop](oil.png) here", &into("de"), &options, |text, markup| {
            Some(with_suffix(text, markup, sign))
        });
        assert_eq!(text(result), format!("Oil ![A drop {written}](oil.png) here {written}"));
    }
}

#[test]
fn a_page_keeps_its_scripts_and_names_its_language() {
    assert_has(
        &marked_sample("shop.html", "de"),
        &[
            "<html lang=\"de\">",
            "<title>Pumps &amp; valves NEW</title>\n<style>body { color: red }</style>",
            "alert(\"Open the valve\")</script>",
            "Home page NEW</a> <a href=\"/de\" lang=\"de\">Deutsch</a>",
            "title=\"The red valve NEW\">valve</a>\n   before you run <code>pump start</code>. NEW\n<p translate=\"no\">Pump King\n",
            "Check the oil NEW <img src=\"oil.png\" alt='A drop of \"oil\" NEW'>",
            "<input placeholder=\"Your name NEW\"> <input type=submit value=\"Send NEW\">\n<pre>Open the valve</pre>",
        ],
    );
}

#[test]
fn a_unit_that_fails_or_would_break_stays_and_is_named() {
    let (source, format) = sample("shop.pot");
    let change = |text: &str, _: Markup| (!text.contains("valve")).then(|| text.replace("%s", "%d") + " NEW");
    let result = translate_with(source.as_bytes(), &into("de"), &FileOptions::new(format), change).unwrap();
    let failed = Vec::from_iter(result.units.iter().filter(|unit| unit.status == UnitStatus::Failed));
    assert_eq!(Vec::from_iter(failed.iter().map(|unit| &*unit.id)), ["menu", "[0]", "[1]"]);
    assert!(failed[1].translation.warnings[0].contains("`%s`"));
    let written = String::from_utf8(result.bytes).unwrap();
    assert_eq!(written.lines().nth(failed[0].line - 1), Some("msgctxt \"menu\""));
    assert_has(&written, &["msgstr[0] \"\"\nmsgstr[1] \"\"", "your orders</a>. NEW"]);
}

#[test]
fn warnings_become_notes_and_a_later_run_replaces_them() {
    let warn = |bytes: &[u8], options: &FileOptions| {
        let warned = |request: &termweave::Request| {
            let mut translation = Translation::default();
            translation.text = format!("{} NEW", request.source().0.trim_end());
            translation.warnings = vec!["look -- at <this>\nline".to_owned()];
            Ok(translation)
        };
        text(translate_file_with(bytes, &into("de"), options, &|requests| {
            requests.iter().map(warned).collect()
        }))
    };
    for (name, note) in [
        ("shop.pot", "# termweave: look -- at <this> line\n#. A button."),
        ("shop.xlf", "<note from=\"termweave\">look -- at &lt;this&gt;"),
        ("shop2.xlf", "<note category=\"termweave\">look"),
        ("strings.xml", "<!-- termweave: look - - at &lt;this&gt; line -->\n    <string name=\"warning\">"),
        ("shop.properties", "# termweave: look -- at <this> line\nopen ="),
    ] {
        let (source, format) = sample(name);
        let first = warn(source.as_bytes(), &FileOptions::new(format).overwrite(true));
        assert_has(&first, &[note]);
        if format.is_bilingual() {
            assert_eq!(warn(first.as_bytes(), &FileOptions::new(format).overwrite(true)), first);
        }
    }
}

#[test]
fn a_malformed_file_is_an_error_with_its_line_and_cause() {
    for (format, source, cause) in [
        (FileFormat::Po, "msgid \"a\"\nmsgstr \"b\n", "line 2: a string lacks its closing"),
        (
            FileFormat::Po,
            "\nmsgid \"\"\nmsgstr \"Language: de\\nPlural-Forms: nplurals=2; plural=n +;\"",
            "line 2: `nplurals",
        ),
        (FileFormat::Xliff, "<xliff>\n<file>\n</xliff>", "line 3"),
        (FileFormat::Xliff, "<xliff>\r\n<file>\r\n<source>a & b</source></file></xliff>", "line 3"),
        (FileFormat::Xliff, "<xliff>\n<file>", "cut off inside <file> of line 2"),
        (FileFormat::Xliff, "\n<tmx/>", "line 2: the root element is <tmx>"),
        (
            FileFormat::Android,
            "<resources>\n<string name=\"a\">\\u12</string></resources>",
            "line 2: `\\u12`",
        ),
        (FileFormat::Json, "{\"a\": \"b\"\n\"c\": 1}", "malformed JSON"),
        (FileFormat::Json, "", "line 1"),
        (FileFormat::Properties, "a=b\nc=\\uXYZ1", "line 2: `\\uXYZ1`"),
        (FileFormat::Markdown, "a\n\0", "line 2: a NUL"),
    ] {
        let error = marked(source, "de", &FileOptions::new(format)).unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidData && error.to_string().contains(cause),
            "{source}: {error}"
        );
    }
}

#[test]
fn translations_into_another_language_are_not_mixed_in() {
    for name in ["shop.pot", "shop.xlf", "shop2.xlf", "shop.arb"] {
        let error = marked(marked_sample(name, "fr"), "de", &FileOptions::new(sample(name).1)).unwrap_err();
        assert!(error.to_string().contains("into fr, not into de"), "{error}");
    }
}

#[test]
fn a_cat_tools_locks_and_approvals_hold() {
    let segments = |texts: [&str; 3]| {
        String::from_iter((0..3).map(|nth| format!("<mrk mtype=\"seg\" mid=\"{nth}\">{}</mrk>", texts[nth])))
    };
    let source = format!(
        "<xliff><file><body><trans-unit id=\"1\"><source/><seg-source>{}</seg-source><target>{}</target><sdl:seg-defs>\
         <sdl:seg id=\"0\" conf=\"ApprovedSignOff\"/><sdl:seg id=\"1\" locked=\"true\"/><sdl:seg id=\"2\" conf=\"Translated\"/>\
         </sdl:seg-defs></trans-unit></body></file></xliff>",
        segments(["One", "Two", "Three"]),
        segments(["Eins", "", "Drei"])
    );
    let found = text(marked(source, "de", &FileOptions::new(FileFormat::Xliff).overwrite(true)));
    assert_has(
        &found,
        &[&segments(["Eins", "", "Three NEW"]), "conf=\"ApprovedSignOff\"", "id=\"2\" conf=\"Draft\""],
    );
}

#[test]
fn settings_and_scripts_are_no_text() {
    for (format, source) in [
        (FileFormat::Properties, "a=true\nb=sans-serif-medium\nc=MMM d, yyyy\nd=h:mm a\ne=yyyy-MM-dd\n"),
        (FileFormat::Markdown, "import Tabs from '@theme/Tabs';\n"),
    ] {
        assert_eq!(text(marked(source, "de", &FileOptions::new(format))), source);
    }
}
