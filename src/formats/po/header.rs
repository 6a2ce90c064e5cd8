//! A catalogue's header: its language, its plural forms and its encoding.

use super::entry::field;
use crate::Result;
use crate::formats::splice::Edit;
use crate::formats::unit::Context;
use crate::language::plural_forms::{forms_of, rule_for};
use crate::language::plurals::PluralForm;
use crate::language::tags::{hyphenated, may_be};
use crate::text::po::{Entry, Keyword, charset};

pub struct Header {
    /// The numbers of each `msgstr[n]`.
    pub forms: Vec<PluralForm>,
    pub language: Option<String>,
    /// What makes it the header of a catalogue in the target language.
    pub edits: Vec<Edit>,
}

impl Header {
    /// A file without one gets it at the byte `first`.
    pub fn new(entry: Option<&Entry>, first: usize, context: &Context) -> Result<Self> {
        let value = |name| entry?.header_field(name).filter(|value| !value.is_empty());
        let language = value("Language")
            .and_then(|tag| tag.split(['@', '.']).next())
            .filter(|tag| !["LANGUAGE", "LL", "C"].contains(tag));
        let is_foreign = language.is_some_and(|own| !may_be(own, context.to));
        // A template that names no language may have English's rule, or `nplurals=INTEGER`.
        let own_rule = value("Plural-Forms").filter(|rule| !rule.contains("INTEGER") && !is_foreign);
        let own_rule = own_rule.filter(|rule| language.is_some() || !rule.contains("nplurals=2"));
        let rule = own_rule.map_or_else(|| rule_for(&context.target_plurals), str::to_owned);

        let mut changes = Vec::new();
        if language.is_none() || is_foreign {
            changes.push(("Language", hyphenated(context.to).replace('-', "_")));
        }
        let declared = value("Content-Type").map(|own| format!("\"Content-Type: {own}"));
        if declared
            .as_deref()
            .and_then(|own| charset(own.as_bytes()))
            .is_none_or(|name| name.to_uppercase().ends_with("ASCII"))
        {
            changes.push(("Content-Type", format!("text/plain; charset={}", context.coding.name())));
        }
        for (name, usual) in [("MIME-Version", "1.0"), ("Content-Transfer-Encoding", "8bit")] {
            changes.extend(value(name).is_none_or(|own| own == "ENCODING").then(|| (name, usual.to_owned())));
        }
        changes.extend(own_rule.is_none().then(|| ("Plural-Forms", rule.clone())));
        Ok(Self {
            forms: forms_of(&rule)?,
            language: language.map(str::to_owned),
            edits: edits(entry, first, changes),
        })
    }
}

fn edits(entry: Option<&Entry>, first: usize, mut changes: Vec<(&str, String)>) -> Vec<Edit> {
    if changes.is_empty() {
        return Vec::new();
    }
    let old = entry.and_then(|entry| entry.first(Keyword::Translation)).unwrap_or_default();
    let line = |(name, value): (&str, String)| format!("{name}: {value}\n");
    let kept = old.lines().map(|own| {
        let nth = changes.iter().position(|(name, _)| own.split(':').next() == Some(name));
        nth.map_or(format!("{own}\n"), |nth| line(changes.remove(nth)))
    });
    let text = String::from_iter(kept) + &String::from_iter(changes.into_iter().map(line));
    let new = field("msgstr", &text, false);
    match entry.and_then(|entry| entry.fields.last()) {
        Some(old) => vec![Edit::replace(old.span.clone(), new)],
        None => vec![Edit::insert(first, format!("msgid \"\"\n{new}\n\n"))],
    }
}
