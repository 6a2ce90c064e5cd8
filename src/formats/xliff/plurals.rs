//! Xcode's plurals, in which each form is a unit with its category in its id.

use rustc_hash::FxHashMap;

use crate::formats::forms;
use crate::formats::plural::SourceForms;
use crate::formats::unit::{Context, Unit};

/// Of `%lld files|==|plural.one` and of `/files:dict/n:dict/one:dict/:string`, what all forms share and the category.
fn form(id: &str) -> Option<(&str, &'static str)> {
    let (stem, category) = match id.strip_suffix(":dict/:string") {
        Some(path) => path.rsplit_once('/')?,
        None => id.rsplit_once('.').filter(|(stem, _)| stem.contains("|==|") && stem.ends_with("plural"))?,
    };
    Some((stem, forms::category(category)?))
}

/// Gives each form its count. It keeps its own source, which the file shows to a translator.
pub fn count(units: &mut [Unit], context: &Context) {
    let mut plurals = FxHashMap::<String, SourceForms>::default();
    for unit in &*units {
        if let (Some((stem, category)), [own]) = (form(&unit.id), &unit.messages[..]) {
            let sources = plurals.entry(stem.to_owned()).or_insert(SourceForms(Vec::new()));
            sources.0.push((category, (own.source.clone(), own.dialect.clone())));
        }
    }
    for unit in units {
        if let (Some((stem, category)), [own]) = (form(&unit.id), &mut unit.messages[..]) {
            let form = forms::message(&plurals[stem], category, context);
            own.rewording = form.rewording.or(Some(form.source.clone())).filter(|text| *text != own.source);
            own.other_source = form.other_source.or(Some(form.source)).filter(|text| *text != own.source);
            (own.count, own.sample) = (form.count, form.sample);
        }
    }
}
