//! The message for one plural form of a target language, from the source's forms.

use super::dialect::Dialect;
use super::unit::{Context, Message};
use crate::language::plurals::{Count, OTHER, PluralForm};
use crate::text::placeholders::variables;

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
        let placeholder = counter(&singular.0, &general.0);
        // Russian's singular serves for 21 too, so `One file` will not do.
        if placeholder.is_some_and(|own| !chosen.0.contains(own)) && !form.implies_number() {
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
            other_source: Some(general.0.clone()).filter(|other| *other != chosen.0),
            is_optional: form.sample().is_none(),
            ..Message::default()
        }
    }
}

/// The placeholder of the number: one that looks like a count, and the last before the forms differ.
fn counter<'t>(singular: &str, plural: &'t str) -> Option<&'t str> {
    let shared = singular.bytes().zip(plural.bytes()).take_while(|(a, b)| a == b).count();
    let spans = variables(plural).into_iter().filter(|span| &plural[span.clone()] != "%%");
    let best = spans.min_by_key(|span| {
        let own = plural[span.clone()].to_lowercase();
        let is_named = ["count", "num", "(n)", "{n}"].iter().any(|hint| own.contains(hint));
        let is_number = own.starts_with('%') && own.ends_with(['d', 'i', 'u']);
        (
            singular.contains(&plural[span.clone()]),
            !is_named,
            !is_number,
            span.start > shared,
            span.start.abs_diff(shared),
        )
    });
    best.map(|span| &plural[span])
}
