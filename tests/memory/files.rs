use termweave::{ErrorKind, Memory, MemoryOptions};

use crate::support::{failure, load, options, sample, tmx, units};

const SAMPLES: [&str; 5] = ["pumps.tmx", "pumps.po", "pumps.xlf", "pumps.xliff", "pumps.csv"];
const UNITS: [&str; 2] = [
    "Open the valve, then wait. | Öffnen Sie das Ventil, dann warten Sie. | open",
    "Press <b>Stop</b> & %s. | %s & <b>Halt</b> drücken. | press",
];

#[test]
fn every_format_gives_its_approved_units() {
    for name in SAMPLES {
        let memory = load(sample(name));
        assert_eq!(units(&memory), UNITS, "{name}");
        let left_out = usize::from(name != "pumps.csv");
        assert_eq!((memory.report().skipped, memory.report().unapproved), (left_out, left_out), "{name}");
    }
}

#[test]
fn other_encodings_and_line_ends_read_the_same() {
    for (name, end) in SAMPLES.iter().flat_map(|name| ["\n", "\r\n", "\r"].map(|end| (name, end))) {
        let text = sample(name).replace('\n', end);
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
            let text = format!("\u{FEFF}{}", text.replace("encoding=\"UTF-8", "encoding=\"UTF-16"));
            Vec::from_iter(text.encode_utf16().flat_map(to_bytes))
        };
        let variants = [
            format!("\u{FEFF}{text}").into_bytes(),
            text.replace("encoding=\"UTF-8", "encoding=\"utf-16").into_bytes(),
            text.trim_end().into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            encoding_rs::WINDOWS_1252.encode(&text.replace("UTF-8", "ISO-8859-1")).0.into_owned(),
        ];
        for (nth, bytes) in variants.iter().enumerate() {
            assert_eq!(units(&load(bytes)), UNITS, "{name}, {end:?}, variant {nth}");
        }
    }
}

#[test]
fn a_table_may_have_any_separator_and_no_header() {
    let expected = ["# of valves | Zahl der Ventile | ", "Wait, please; now. | Bitte, warten; jetzt. | "];
    for separator in ["\t", ",", ";"] {
        let table = "# of valves@Zahl der Ventile\n\n\"Wait, please; now.\"@\"Bitte, warten; jetzt.\"\n"
            .replace('@', separator);
        assert_eq!(units(&load(table)), expected, "{separator:?}");
    }
}

#[test]
fn quotation_marks_between_tabs_are_text() {
    let table = "\"Stop, he said.\t„Halt, sagte er.\nNow.\"\tJetzt.“\n\"%s\" is open\t\"%s\" ist offen\n";
    let expected = [
        "\"Stop, he said. | „Halt, sagte er. | ",
        "Now.\" | Jetzt.“ | ",
        "\"%s\" is open | \"%s\" ist offen | ",
    ];
    assert_eq!(units(&load(table)), expected);
}

#[test]
fn the_wanted_region_and_direction_are_picked() {
    let file = tmx(&[
        &["en=bus", "pt-PT=autocarro", "pt-BR=ônibus"],
        &["en=train", "pt-PT=comboio"],
        &["en=car", "pt=carro"],
    ]);
    let read = |from, to| units(&Memory::from_bytes(file.as_bytes(), &MemoryOptions::new(from, to)).unwrap());
    assert_eq!(read("en-GB", "pt-BR"), ["bus | ônibus | ", "car | carro | "]);
    assert_eq!(read("pt-PT", "en"), ["autocarro | bus | ", "comboio | train | ", "carro | car | "]);
    assert!(Memory::from_bytes(sample("pumps.po").as_bytes(), &MemoryOptions::new("de", "fr")).is_err());
    for name in SAMPLES {
        let reversed = Memory::from_bytes(sample(name).as_bytes(), &MemoryOptions::new("de", "en")).unwrap();
        assert!(units(&reversed)[0].starts_with("Öffnen Sie das Ventil, dann warten Sie. | Open"), "{name}");
        let error = Memory::from_bytes(sample(name).as_bytes(), &MemoryOptions::new("en", "ro")).unwrap_err();
        assert!(error.to_string().contains("ro") && error.to_string().contains("de"), "{name}: {error}");
    }
}

#[test]
fn plural_forms_and_escapes_of_a_catalogue_are_read() {
    let catalogue = r#"msgid "%d \"pump\"\n"
msgid_plural "%d pumps\t\\"
msgstr[0] "%d Pumpe\304\203\x42"
msgstr[1] "%d Pumpen"
"#;
    assert_eq!(units(&load(catalogue)), ["%d \"pump\"\n | %d PumpeăB | ", "%d pumps\t\\ | %d Pumpen | "]);
}

#[test]
fn each_confirmed_sentence_of_a_segmented_unit_is_a_unit() {
    let file = r#"<xliff version="1.2"><file source-language="en" target-language="de"><body><trans-unit id="p">
        <source>One. Two.</source>
        <seg-source><g id="1"><mrk mtype="seg" mid="1">One.</mrk> <mrk mtype="seg" mid="2">Two.</mrk></g></seg-source>
        <target><g id="1"><mrk mtype="seg" mid="1">Eins.</mrk> <mrk mtype="seg" mid="2">Zwo.</mrk></g></target>
        <sdl:seg-defs><sdl:seg id="1" conf="Translated"/><sdl:seg id="2" conf="Draft"/></sdl:seg-defs>
        </trans-unit></body></file>
        <file source-language="en" target-language="fr"><body>
        <trans-unit id="p"><source>One.</source><target>Un.</target></trans-unit></body></file></xliff>"#;
    assert_eq!(units(&load(file)), ["One. | Eins. | p"]);
}

#[test]
fn each_half_of_a_sentence_that_trados_has_split_has_its_own_state() {
    let halves = |[a, b]: [&str; 2]| {
        format!("<mrk mtype='seg' mid='1_x0020_a'>{a}</mrk><mrk mtype='seg' mid='1_x0020_b'>{b}</mrk>")
    };
    let file = format!(
        "<xliff><file><trans-unit><seg-source>{}</seg-source><target>{}</target><sdl:seg-defs>
        <sdl:seg id='1 a' conf='RejectedTranslation'/><sdl:seg id='1 b' conf='ApprovedSignOff'/>
        </sdl:seg-defs></trans-unit></file></xliff>",
        halves(["One", "Two"]),
        halves(["Ein", "Zwei"])
    );
    assert_eq!(units(&load(file)), ["Two | Zwei | "]);
}

#[test]
fn phrase_gives_only_what_is_confirmed_and_not_since_made_a_draft() {
    let unit = |(step, state)| {
        format!(
            "<trans-unit m:confirmed='{step}'><source>{step}</source><target {state}>x</target></trans-unit>"
        )
    };
    let all = [(0, ""), (1, ""), (2, "state='needs-review-translation'")].map(unit).concat();
    assert_eq!(units(&load(format!("<xliff><file>{all}</file></xliff>"))), ["1 | x | "]);
}

#[test]
fn the_drafts_of_memoq_and_weblate_are_left_out() {
    let unit = |status| {
        format!("<trans-unit mq:status='{status}'><source>{status}</source><target>x</target></trans-unit>")
    };
    let file = format!(
        "<xliff><file>{}</file></xliff>",
        ["Rejected", "ManuallyConfirmed", "PreTranslated"].map(unit).concat()
    );
    assert_eq!(units(&load(file)), ["ManuallyConfirmed | x | "]);
    assert_eq!(
        units(&load("location,source,target,fuzzy\na.c,Open,Auf,False\nb.c,Shut,Zu,True\n")),
        ["Open | Auf | "]
    );
}

#[test]
fn a_code_between_two_words_parts_them() {
    let memory =
        load(tmx(&[&["en=Close the door", "de=Tür<ph>&lt;br/></ph>zu<bpt i='1'>&lt;b></bpt>machen"]]));
    memory.for_each_unit(|unit| assert_eq!(unit.target.plain(), "Tür zumachen"));
}

#[test]
fn a_broken_file_is_an_error_with_its_line_and_cause() {
    let [tmx, po, xliff] = ["pumps.tmx", "pumps.po", "pumps.xlf"].map(sample);
    let cases = [
        (tmx.replace("Halt<ept", "Halt</b><ept").into_bytes(), "line 14: ", "`</seg>`"),
        (tmx.replace("Tür", "T&uuml;r").into_bytes(), "line 19: ", "&uuml;"),
        (tmx.replace("<tuv lang=\"en\"", "<tuv").into_bytes(), "line 13: ", "no xml:lang"),
        (tmx[..tmx.find("    <tu tuid=\"draft").unwrap()].into(), "line 16: ", "cut off"),
        (tmx.repeat(2).into_bytes(), "line 29: ", "second document"),
        (encoding_rs::WINDOWS_1252.encode(&tmx).0.into_owned(), "line 10: ", "encoding"),
        (format!("<tmx>{}", "<a>".repeat(999)).into_bytes(), "line 1: ", "deep"),
        (b"<?xml version='1.0'?>\n<martif/>".into(), "line 2: ", "neither TMX nor XLIFF"),
        (xliff.replace("</group>", "").into_bytes(), "line 21: ", "`</group>`"),
        (po.replace("Ventil, \"", "Ventil, ").into_bytes(), "line 12: ", "closing quotation mark"),
        (po.replace("Tür zu", "\"Tür\" zu").into_bytes(), "line 23: ", "text follows a string"),
        (po.replace("Tür zu", "T\\ür").into_bytes(), "line 23: ", "not an escape"),
        (po.replace("msgstr \"Tür zu.\"", "").into_bytes(), "line 29: ", "out of place"),
        (po.replace("msgstr \"Tür", "<<<<<<< \"Tür").into_bytes(), "line 23: ", "not a keyword"),
        (po.trim_end().trim_end_matches("msgstr \"\"").into(), "line 29: ", "cut off"),
        (b"Open,Auf\nShut,Zu\nWait, please,Bitte warten\n".into(), "line 3: ", "more than 2 cells"),
        (b"{\"source\":\"Open\",\"target\":\"Auf\"}\n".into(), "line 1: ", "JSON"),
        (b"\nJust some text\n".into(), "line 2: ", "no tab"),
        (b"\xDE\x12\x04\x95\0\0\0\0".into(), "the compiled catalogue", "cut off"),
    ];
    for (bytes, line, cause) in cases {
        let message = failure(bytes);
        assert!(message.starts_with(line) && message.contains(cause), "{line}{cause}: {message}");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_before_it_is_read() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, b"Open\tAuf\n").unwrap();
    file.as_file().set_len(3 << 29).unwrap();
    let error = Memory::from_file(file.path(), &options()).unwrap_err();
    assert!(error.kind() == ErrorKind::LimitExceeded && error.to_string().contains("1 GiB"), "{error}");
}

#[test]
fn a_compiled_catalogue_is_read_in_either_byte_order_and_its_own_encoding() {
    let strings: [&[u8]; 6] = [
        b"",
        b"menu\x04Door",
        b"File\0Files",
        b"Language: de\nContent-Type: text/plain; charset=ISO-8859-1\n",
        b"T\xFCr",
        b"Datei\0Dateien",
    ];
    for bytes_of in [u32::to_le_bytes, u32::to_be_bytes] {
        let (mut numbers, mut at) = (vec![0x9504_12DE, 0, 3, 20, 44], 68);
        for length in strings.map(|string| string.len() as u32) {
            numbers.extend([length, at]);
            at += length + 1;
        }
        let bytes = [numbers.into_iter().flat_map(bytes_of).collect(), strings.join(&0)].concat();
        assert_eq!(units(&load(&bytes)), ["Door | Tür | menu", "File | Datei | ", "Files | Dateien | "]);
        assert!(failure(&bytes[..bytes.len() - 3]).contains("cut off"));
    }
}

#[test]
fn a_file_that_was_saved_as_utf8_is_read_so_whatever_it_declares() {
    let padding = "<!-- -->\n".repeat(500);
    let file =
        format!("<?xml version='1.0' encoding='windows-1252'?>{padding}{}", tmx(&[&["en=Door", "de=Tür"]]));
    let legacy = Vec::from_iter(file.chars().map(|c| u8::try_from(c).unwrap()));
    for bytes in [file.into_bytes(), legacy] {
        assert_eq!(units(&load(bytes)), ["Door | Tür | "]);
    }
}

#[test]
fn a_posix_locale_is_a_heading() {
    assert_eq!(units(&load("de_DE.UTF-8\ten_US.utf8\nTür\tDoor\n")), ["Door | Tür | "]);
}

#[test]
fn rejected_and_unconfirmed_segments_are_left_out() {
    let rejected = "<sdl:seg-defs><sdl:seg id='1' conf='RejectedTranslation'/></sdl:seg-defs>";
    for (attributes, child) in [("", rejected), ("m:confirmed='0'", ""), ("m:confirmed='false'", "")] {
        let unit = format!(
            "<trans-unit id='1' {attributes}><source>Door</source><target>Tor</target>{child}</trans-unit>"
        );
        let memory = load(format!(
            "<xliff><file source-language='en' target-language='de'><body>{unit}</body></file></xliff>"
        ));
        assert_eq!((memory.len(), memory.report().unapproved), (0, 1), "{unit}");
    }
}

#[test]
fn a_singular_with_the_number_translates_the_source_that_has_it() {
    let file = "msgid \"One file\"\nmsgid_plural \"%d files\"\nmsgstr[0] \"%d файл\"\nmsgstr[1] \"%d файла\"\nmsgstr[2] \"%d файлов\"\n";
    let memory = Memory::from_bytes(file.as_bytes(), &MemoryOptions::new("en", "ru")).unwrap();
    assert_eq!(
        units(&memory),
        ["%d files | %d файл | ", "%d files | %d файла | ", "%d files | %d файлов | "]
    );
}
