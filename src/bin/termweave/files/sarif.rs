//! Findings as a log in SARIF 2.1.0, which code hosts show beside the lines.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};
use termweave::{UnitReport, Warning};

use super::names::slashed;
use super::results::{FileUnits, can_break_a_program, fingerprint, on_one_line};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub fn log(files: &[FileUnits], errors: &[String]) -> Value {
    let units = files.iter().flat_map(|file| file.units.iter().map(move |unit| (file, unit)));
    let findings = units
        .flat_map(|(file, unit)| unit.translation.warning_details.iter().map(move |own| (file, unit, own)));
    let codes = BTreeSet::from_iter(findings.clone().map(|(_, _, finding)| finding.code));
    let rules = codes.iter().map(|code| {
        json!({"id": code.name(), "shortDescription": {"text": format!("Translation: {}", code.name().replace('_', " "))}})
    });
    let notifications = errors.iter().map(|error| json!({"level": "error", "message": message(error)}));
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "termweave", "version": env!("CARGO_PKG_VERSION"), "rules": Value::from_iter(rules)}},
            "invocations": [{
                "executionSuccessful": errors.is_empty(),
                "toolExecutionNotifications": Value::from_iter(notifications),
            }],
            "results": Value::from_iter(findings.map(|(file, unit, finding)| result(file, unit, finding))),
        }],
    })
}

fn result(file: &FileUnits, unit: &UnitReport, finding: &Warning) -> Value {
    let name = on_one_line(if unit.id.is_empty() { &unit.source } else { &unit.id });
    json!({
        "ruleId": finding.code.name(),
        "level": if can_break_a_program(finding.code) { "error" } else { "warning" },
        "message": message(&format!("`{name}` ({}): {}", file.language, finding.message)),
        // Code hosts want a line, also for a string that the file lacks.
        "locations": [{
            "physicalLocation": {"artifactLocation": {"uri": uri(&file.path)}, "region": {"startLine": unit.line.max(1)}},
        }],
        "partialFingerprints": {"termweave/v1": format!("{}:{}", file.language, fingerprint(unit))},
        "properties": {"language": file.language, "id": unit.id, "source": unit.source, "target": unit.translation.text},
    })
}

/// SARIF reads `{0}` as an argument of the message, and `[text](target)` as a link.
fn message(text: &str) -> Value {
    json!({"text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (")})
}

fn uri(path: &Path) -> String {
    let text = slashed(path);
    let encoded = text.trim_start_matches("./").bytes().map(|byte| match byte {
        _ if byte.is_ascii_alphanumeric() || b"/-._~+@".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    });
    let encoded = String::from_iter(encoded);
    if path.is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}
