//! i18next's keys for a plural: `files_one` and `files_other`, or the older `files`, `files_plural` and `files_0`.

use rustc_hash::FxHashMap;

use crate::formats::dialect::Dialect;
use crate::formats::plural::SourceForms;
use crate::formats::unit::{Context, Message};
use crate::language::plurals::{CATEGORIES, OTHER, PluralForm, Plurals};

/// The strings of an object, by their keys.
pub type Strings<'k> = FxHashMap<&'k str, &'k str>;

const OLDER: &str = "_plural";

pub struct Plural {
    forms: SourceForms<'static>,
    plurals: Plurals,
    /// Each key that a translation may have, with its category and whether the target language needs it.
    keys: Vec<(String, &'static str, bool)>,
    /// The key before which those go that the file lacks.
    last: String,
}

impl Plural {
    pub fn of(
        key: &str,
        strings: &Strings,
        context: &Context,
        dialect: impl Fn(&str) -> Dialect,
    ) -> Option<Self> {
        let form =
            |category, key: &str| strings.get(key).map(|text| (category, (text.to_string(), dialect(text))));
        Self::older(key, strings, context, form).or_else(|| Self::named(key, context, form))
    }

    fn named(
        key: &str,
        context: &Context,
        form: impl Fn(&'static str, &str) -> Option<Form>,
    ) -> Option<Self> {
        let category = key.rsplit('_').next().filter(|category| CATEGORIES.contains(category))?;
        let stem = &key[..key.len() - category.len()];
        let key = |category| format!("{stem}{category}");
        let forms =
            Vec::from_iter(CATEGORIES.into_iter().filter_map(|category| form(category, &key(category))));
        ["one", OTHER].iter().all(|wanted| forms.iter().any(|(own, _)| own == wanted)).then_some(())?;
        let plurals = if stem.ends_with("_ordinal_") {
            Plurals::ordinal(context.to)
        } else {
            Plurals::cardinal(context.to)
        };
        let needed = plurals.categories();
        let keys = CATEGORIES.map(|category| (key(category), category, needed.contains(&category)));
        Some(Self { forms: SourceForms(forms), plurals, keys: keys.into(), last: key(OTHER) })
    }

    /// A language with two forms has `files` and `files_plural`, and any other numbers its forms.
    fn older(
        key: &str,
        strings: &Strings,
        context: &Context,
        form: impl Fn(&'static str, &str) -> Option<Form>,
    ) -> Option<Self> {
        let numbered = key.rsplit_once('_').filter(|(_, number)| matches!(number.as_bytes(), [b'0'..=b'5']));
        let stem = numbered.map(|(stem, _)| stem).or(key.strip_suffix(OLDER)).unwrap_or(key);
        let (general, nth) = (format!("{stem}{OLDER}"), |nth: usize| format!("{stem}_{nth}"));
        let (forms, last) = match form(OTHER, &general).zip(form("one", stem)) {
            Some((other, one)) => (vec![one, other], general.clone()),
            None => {
                // `step_0` and `step_1` are no plural.
                let texts = Vec::from_iter((0..).map_while(|own| strings.get(&*nth(own))));
                (numbered.is_some() && texts.iter().any(|text| text.contains("{{count"))).then_some(())?;
                let own =
                    if context.is_translation { &context.target_plurals } else { &context.source_plurals };
                let categories = Some(own.everyday_categories()).filter(|own| own.len() == texts.len())?;
                let forms = categories
                    .into_iter()
                    .enumerate()
                    .filter_map(|(own, category)| form(category, &nth(own)));
                (forms.collect(), nth(texts.len() - 1))
            }
        };
        let categories = context.target_plurals.everyday_categories();
        // Where a source with two forms numbers them, the program is set to want that.
        let is_numbered = categories.len() != 2 || last == nth(1);
        let general_category = categories.last().copied().unwrap_or(OTHER);
        let mut keys =
            vec![(stem.to_owned(), "one", !is_numbered), (general, general_category, !is_numbered)];
        keys.extend((0..CATEGORIES.len()).map(|own| {
            (
                nth(own),
                categories.get(own).copied().unwrap_or(general_category),
                is_numbered && own < categories.len(),
            )
        }));
        Some(Self { forms: SourceForms(forms), plurals: Plurals::cardinal(context.to), keys, last })
    }

    /// The keys that go before this one, with their messages.
    pub fn lacking(&self, key: &str, strings: &Strings, context: &Context) -> Vec<(&str, Message)> {
        let lacking = self.keys.iter().filter(|(own, ..)| key == self.last && !strings.contains_key(&**own));
        let spare = |(own, _, is_needed): &'_ (String, _, bool)| Message {
            is_spare: !is_needed,
            ..self.message(own, context)
        };
        lacking.map(|own| (&*own.0, spare(own))).collect()
    }

    pub fn message(&self, key: &str, context: &Context) -> Message {
        let (category, is_needed) =
            self.keys.iter().find(|(own, ..)| own == key).map_or((OTHER, false), |own| (own.1, own.2));
        // i18next takes `zero` for 0 in every language.
        let form = if key.ends_with("_zero") {
            PluralForm { numbers: vec![0] }
        } else {
            self.plurals.form(category)
        };
        let message = self.forms.message(Some(category), &form, context);
        Message { is_optional: message.is_optional || !is_needed && !key.ends_with("_zero"), ..message }
    }
}

type Form = (&'static str, (String, Dialect));
