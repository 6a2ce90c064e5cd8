//! `cargo bench --bench files -- FOLDER OUT`: the formats without a model.
//!
//! It checks that each real file of a folder comes back byte for byte when no unit is translated, and writes each to
//! `OUT` with awkward signs after every text.

#[path = "../../tests/files/pseudo.rs"]
mod pseudo;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use pseudo::{translate_with, with_signs};
use regex::Regex;
use termweave::{FileFormat, FileOptions, Request, UnitStatus, check_file};

fn main() {
    match &Vec::from_iter(std::env::args().skip(1).filter(|argument| argument != "--bench"))[..] {
        [folder, out] => round_trips(Path::new(folder), Path::new(out)),
        _ => eprintln!("name a folder of real files, and one to write to"),
    }
}

fn round_trips(folder: &Path, out: &Path) {
    let mut counts = BTreeMap::<String, [usize; 5]>::new();
    for path in
        walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path())
    {
        let (Some(format), Ok(bytes)) = (FileFormat::from_path(&path), fs::read(&path)) else { continue };
        let within = path.strip_prefix(folder).unwrap();
        let [files, same, stable, units, failed] =
            counts.entry(within.parent().unwrap().display().to_string()).or_default();
        let (request, options) = (in_its_languages(&bytes, format), FileOptions::new(format).overwrite(true));
        *files += 1;
        if format == FileFormat::Tmx {
            let checked = check_file(None, &bytes, &in_its_first_languages(&bytes), &options);
            let checked = checked.inspect_err(|cause| println!("{}: {cause}", within.display()));
            *same += usize::from(checked.as_ref().is_ok_and(|result| result.bytes == bytes));
            *units += checked.map_or(0, |result| result.units.len());
            continue;
        }
        match translate_with(&bytes, &request, &options, |_, _| None) {
            Ok(result) if result.bytes == bytes => *same += 1,
            other => println!("{}: {:?}", within.display(), other.map(|_| "it has changed")),
        }
        let Ok(result) = translate_with(&bytes, &request, &options, with_signs)
            .inspect_err(|cause| println!("{}: {cause}", within.display()))
        else {
            continue;
        };
        let done = FileOptions::new(format).translated(&*result.bytes).record(&*result.record);
        // The translations that a bilingual source has would replace the drafts.
        let source = if format.is_bilingual() { &result.bytes } else { &bytes };
        match translate_with(source, &request, &done, with_signs) {
            Ok(again) if again.bytes == result.bytes && again.record == result.record => *stable += 1,
            other => println!("{}: {:?}", within.display(), other.map(|_| "a second run changes it")),
        }
        *units += result.units.len();
        let mut failures = result.units.iter().filter(|unit| unit.status == UnitStatus::Failed).peekable();
        failures
            .peek()
            .inspect(|unit| println!("{}:{}: {}", within.display(), unit.line, unit.translation.warnings[0]));
        *failed += failures.count();
        fs::create_dir_all(out.join(within).parent().unwrap()).unwrap();
        fs::write(out.join(within), result.bytes).unwrap();
    }
    println!(
        "| Folder | Files | Byte for byte | The same after a second run | Units | Failed with the signs |\n|---|---|---|---|---|---|"
    );
    for (name, [files, same, stable, units, failed]) in counts {
        println!("| {name} | {files} | {same} | {stable} | {units} | {failed} |");
    }
}

/// A file that names other languages says so in its error.
fn in_its_languages(bytes: &[u8], format: FileFormat) -> Request {
    let named = Regex::new(r"source language is ([\w-]+)|translations into ([\w-]+)").unwrap();
    (0..2).fold(Request::new("en", "ro", ""), |request, _| {
        let error = translate_with(bytes, &request, &FileOptions::new(format), |_, _| None)
            .err()
            .map(|cause| cause.to_string());
        match error.as_deref().and_then(|error| named.captures(error)) {
            Some(found) if found.get(1).is_some() => request.source_language(&found[1]),
            Some(found) => request.target_language(&found[2]),
            None => request,
        }
    })
}

fn in_its_first_languages(memory: &[u8]) -> Request {
    let (text, tag) =
        (String::from_utf8_lossy(memory).replace('\0', ""), Regex::new(r#"<tuv[^>]*lang="([^"]*)"#).unwrap());
    let mut languages = tag.captures_iter(&text).map(|found| found[1].to_owned());
    let [from, to] = ["en", "ro"].map(|default| languages.next().unwrap_or(default.to_owned()));
    Request::new(&from, &to, "")
}
