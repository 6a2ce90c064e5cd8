//! The properties of a run of text.

use crate::formats::digest::digest;
use crate::formats::xml_tree::Element;

/// Word parts runs for these, though a reader sees no difference or it means nothing in another language.
const INCIDENTAL: [&str; 7] = ["lang", "noProof", "kern", "spacing", "bCs", "iCs", "szCs"];
/// The schema wants these after `lang`.
const LAST: [&str; 4] = ["eastAsianLayout", "specVanish", "oMath", "rPrChange"];

/// The name and the bytes of each.
#[derive(Clone, Default)]
pub struct Formatting<'t>(Vec<(&'t str, &'t str)>);

impl<'t> Formatting<'t> {
    pub fn of_run(text: &'t str, run: &Element<'t>) -> Self {
        let properties = run.child("rPr").into_iter().flat_map(|all| &all.children);
        Self(properties.map(|own| (own.name(), &text[own.span.clone()])).collect())
    }

    pub fn shared_with(mut self, other: &Self) -> Self {
        self.0.retain(|own| other.0.contains(own));
        self
    }

    /// The start tag for what it has beyond the `shared` formatting, if that is anything.
    pub fn tag(&self, shared: &Self) -> Option<String> {
        let is_hint = |spelling: &str| spelling.contains("hint=") && spelling.matches('=').count() == 1;
        let own = self
            .0
            .iter()
            .filter(|own| !INCIDENTAL.contains(&own.0) && !is_hint(own.1) && !shared.0.contains(own));
        let (names, spellings): (Vec<&str>, Vec<&str>) = own.copied().unzip();
        Some(match (&names[..], spellings.concat()) {
            ([], _) => return None,
            // These two may stand inside a word.
            (["vertAlign"], all) if all.contains("superscript") => "<sup>".to_owned(),
            (["vertAlign"], all) if all.contains("subscript") => "<sub>".to_owned(),
            (_, all) if all.contains('=') => {
                format!("<g format=\"{} {:.6}\">", names.join(" "), digest(&all))
            }
            _ => format!("<g format=\"{}\">", names.join(" ")),
        })
    }

    /// As a run's first element. It names the language, so that Word checks the spelling of that.
    pub fn spelled(&self, prefix: &str, language: &str) -> String {
        let others = Vec::from_iter(self.0.iter().filter(|(name, _)| *name != "lang"));
        let is_last =
            |(name, spelling): &&(&str, &str)| LAST.contains(name) || !spelling[1..].starts_with(prefix);
        let (before, after) = others.split_at(others.iter().position(is_last).unwrap_or(others.len()));
        let [before, after] =
            [before, after].map(|all| String::from_iter(all.iter().map(|(_, spelling)| *spelling)));
        format!("<{prefix}rPr>{before}<{prefix}lang {prefix}val=\"{language}\"/>{after}</{prefix}rPr>")
    }
}
