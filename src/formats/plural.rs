//! The message for one plural form of a target language, from the source's forms.

use super::dialect::Dialect;
use super::unit::{Context, Message};
use crate::language::plurals::{Count, OTHER, PluralForm};
use crate::text::branches::counter;

/// The forms of a source, each with its CLDR category. One of them is `other`.
pub struct SourceForms<'a>(pub Vec<(&'a str, (String, Dialect))>);

impl SourceForms<'_> {
    fn get(&self, category: &str) -> Option<&(String, Dialect)> {
        self.0.iter().find(|(own, _)| *own == category).map(|(_, form)| form)
    }

    /// `category` is the target form's, if it has a name.
    pub fn message(&self, category: Option<&str>, form: &PluralForm, context: &Context) -> Message {
        let Some(general) = self.get(OTHER).or(self.0.last().map(|(_, form)| form)) else {
            return Message::default();
        };
        let singular = self.get("one").unwrap_or(general);
        let by_number = form.sample().map(|sample| context.source_plurals.category(sample));
        let named = category
            .filter(|category| by_number.is_none() || *category == "zero")
            .and_then(|own| self.get(own));
        let mut chosen = named.or(by_number.and_then(|category| self.get(category))).unwrap_or(general);
        let syntax = general.1.syntax.clone().for_source(&general.0);
        let counter = counter::find([&singular.0, &general.0], general.1.markup, &syntax);
        let placeholder = counter.map(|own| &general.0[own.span]);
        // French's singular serves for 0 too, and Russian's for 21, so `One file` will not do.
        let lacking = placeholder.filter(|own| !chosen.0.contains(own) && form.numbers.len() > 1);
        let rewording = lacking.map(|own| counter::with_number([&chosen.0, &general.0], own));
        if lacking.is_some() && !form.implies_number() {
            chosen = general;
        }
        let count = placeholder.zip(form.sample()).map(|(placeholder, value)| Count {
            placeholder: placeholder.to_owned(),
            value,
            is_implied: form.implies_number(),
        });
        Message {
            source: chosen.0.clone(),
            dialect: chosen.1.clone(),
            is_plural_form: true,
            sample: form.sample(),
            count,
            rewording: rewording.filter(|text| *text != chosen.0),
            other_source: Some(general.0.clone()).filter(|other| *other != chosen.0),
            is_optional: form.sample().is_none(),
            ..Message::default()
        }
    }
}
