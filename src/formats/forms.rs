//! Plurals that have a key for each of CLDR's categories, in which `zero` stands for 0 in every language.

use rustc_hash::FxHashMap;

use super::key_path::WITHIN;
use super::plural::SourceForms;
use super::unit::{Context, Document, Message, Unit};
use crate::language::plurals::{CATEGORIES, OTHER, PluralForm};

const ZERO: &str = "zero";

pub fn category(key: &str) -> Option<&'static str> {
    CATEGORIES.into_iter().find(|category| *category == key)
}

/// Whether it depends on the language that a plural has this form. If so, a merge does not copy it.
pub fn depends_on_language(category: &str) -> bool {
    ![ZERO, OTHER].contains(&category)
}

/// Whether the target language has a use for a form.
pub fn is_needed(category: &str, context: &Context) -> bool {
    category == OTHER || context.target_plurals.form(category).sample().is_some()
}

pub fn message(sources: &SourceForms, category: &str, context: &Context) -> Message {
    let is_extra = category == ZERO && !is_needed(ZERO, context);
    let form = if is_extra { PluralForm { numbers: vec![0] } } else { context.target_plurals.form(category) };
    let message = sources.message(Some(category), &form, context);
    let count = message.count.filter(|count| may_be_count(&count.placeholder));
    Message { count, is_optional: message.is_optional || is_extra, ..message }
}

/// A plural need not show its number, and a name in it must not be left out as the number may be.
fn may_be_count(placeholder: &str) -> bool {
    placeholder.contains("count") || placeholder.ends_with(['d', 'i', 'u', 'f']) || placeholder == "%arg"
}

/// Tells whether a translation has one text where a unit is a form of a plural, or a plural where that is one text.
/// Rails takes either, so nothing is lacking then.
pub fn has_other_shape<'d>(translation: &'d Document) -> impl Fn(&Unit) -> bool + 'd {
    let texts = translation.units.iter().filter(|unit| unit.messages.iter().any(|own| own.target.is_some()));
    let is_form = FxHashMap::from_iter(texts.map(|unit| (&*unit.key, unit.messages[0].is_plural_form)));
    move |unit| match unit.messages.iter().any(|own| own.is_plural_form) {
        true => unit.key.rsplit_once(WITHIN).is_some_and(|(plural, _)| is_form.get(plural) == Some(&false)),
        false => is_form.get(&*format!("{}{WITHIN}{OTHER}", unit.key)) == Some(&true),
    }
}

/// A unit for each category. `lacking` makes one that the file does not have, to go before the unit at a byte.
pub fn units<'t>(
    mut given: Vec<(&'static str, Unit<'t>)>,
    context: &Context,
    lacking: impl Fn(&'static str, usize, Message) -> Unit<'t>,
) -> Vec<Unit<'t>> {
    let texts = given.iter().map(|(category, unit)| (*category, &unit.messages[0]));
    let texts = texts.filter(|(_, own)| !own.is_value);
    let sources = SourceForms(
        texts.map(|(category, own)| (category, (own.source.clone(), own.dialect.clone()))).collect(),
    );
    let mut units = Vec::new();
    for (rank, category) in CATEGORIES.into_iter().enumerate().filter(|_| !sources.0.is_empty()) {
        let form = message(&sources, category, context);
        match given.iter_mut().find(|(own, _)| *own == category).map(|(_, unit)| &mut unit.messages[0]) {
            Some(own) if own.is_value => {}
            Some(own) => *own = Message { target: own.target.take(), ..form },
            None => {
                let (_, next) =
                    given.iter().find(|(own, _)| CATEGORIES[rank..].contains(own)).unwrap_or(&given[0]);
                let form = Message { is_spare: !is_needed(category, context), ..form };
                units.push(lacking(category, next.span.start, form));
            }
        }
    }
    units.extend(given.into_iter().map(|(_, unit)| unit));
    units
}
