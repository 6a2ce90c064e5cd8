//! The whole texts that a message can come to.

use super::parse::{Kind, Message, Part, Selector};
use crate::Result;
use crate::error::ensure;
use crate::language::plurals::{Count, OTHER, PluralForm, Plurals};
use crate::text::offsets::OffsetMap;
use crate::text::syntax::{Layer, Syntax};

const MAX_VARIANTS: usize = 512;

/// One branch of a selector, as the translation has it.
#[derive(Clone)]
pub struct Case<'m> {
    pub selector: &'m Selector<'m>,
    pub key: &'m str,
    /// The numbers that lead to it, less the selector's offset.
    form: PluralForm,
}

impl Case<'_> {
    pub(super) fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self.selector, other.selector) && self.key == other.key
    }
}

/// A message with one branch chosen in each selector.
pub struct Variant {
    /// A plural's `#` has become a placeholder.
    pub text: String,
    /// From `text` to the message.
    pub offsets: OffsetMap,
    pub counts: Vec<Count>,
}

/// The placeholder for the `#` of the plural with this name.
pub(super) fn number_placeholder(name: &str) -> String {
    format!("{{{name}, #}}")
}

impl Selector<'_> {
    fn is_like(&self, other: &Selector) -> bool {
        (self.name, self.kind, self.offset) == (other.name, other.kind, other.offset)
            && self.keys().eq(other.keys())
    }

    pub fn plurals(&self, language: &str) -> Plurals {
        if self.kind == Kind::Ordinal { Plurals::ordinal(language) } else { Plurals::cardinal(language) }
    }

    /// The number that a key such as `=1`, or a choice's `1#` or `1<`, stands for.
    fn value_of(&self, key: &str) -> Option<u32> {
        let digits = key.trim_start_matches('=').split(|c: char| !c.is_ascii_digit()).next()?;
        let value = digits.parse::<u32>().ok().filter(|_| self.kind != Kind::Select)?;
        let is_last = self.keys().last() == Some(key);
        if self.kind == Kind::Choice && (!key.ends_with('#') || is_last && value > 1) {
            return Some(value.max(10).saturating_add(1));
        }
        value.checked_sub(self.offset)
    }

    /// The numbers that lead to a key in a language.
    pub fn form(&self, key: &str, language: &str) -> PluralForm {
        if !self.kind.counts() || key.starts_with('=') {
            return PluralForm { numbers: self.value_of(key).into_iter().collect() };
        }
        let plurals = self.plurals(language);
        let taken = Vec::from_iter(self.keys().filter_map(|key| self.value_of(key)));
        PluralForm::of(|number| plurals.category(number) == key && !taken.contains(&number))
    }

    /// The keys that it needs in a language.
    pub fn keys_in(&self, language: &str) -> Vec<&str> {
        if !self.kind.counts() {
            return self.keys().collect();
        }
        let plurals = self.plurals(language);
        // Where `=1` does the work of `one`, Flutter takes the two for the same key.
        let is_replaced = |category: &str| {
            let form = plurals.form(category);
            form.implies_number()
                && self.keys().all(|key| key != category)
                && self.keys().any(|key| self.value_of(key) == form.sample())
        };
        let mut categories = plurals.categories();
        categories.retain(|category| !is_replaced(category));
        self.keys().filter(|key| key.starts_with('=')).chain(categories).collect()
    }
}

impl<'m> Message<'m> {
    /// Each choice of branches that a translation into `language` needs, in the order in which it is written.
    pub fn choices_in(&'m self, language: &str) -> Result<Vec<Vec<Case<'m>>>> {
        self.choices(language, &|selector| selector.keys_in(language))
    }

    /// Each choice among its own branches.
    pub fn own_choices(&'m self) -> Result<Vec<Vec<Case<'m>>>> {
        self.choices(self.language, &|selector| selector.keys().collect())
    }

    /// Those of the arguments in any of its branches.
    pub fn argument_keys(&'m self, syntax: &Syntax) -> Result<Vec<String>> {
        let variants = self.own_choices()?.into_iter().map(|cases| self.variant(&cases).text);
        let numbers = self.selectors().into_iter().map(|selector| number_placeholder(selector.name));
        let codes = variants.chain(numbers).flat_map(|text| syntax.read(&text, Layer::Arguments));
        Ok(codes.map(|code| code.key).collect())
    }

    fn choices(
        &'m self,
        language: &str,
        keys: &dyn Fn(&'m Selector<'m>) -> Vec<&'m str>,
    ) -> Result<Vec<Vec<Case<'m>>>> {
        let (mut open, mut complete) = (vec![Vec::new()], Vec::new());
        while let Some(cases) = open.pop() {
            let mut selectors = Vec::new();
            self.walk(&self.parts, &cases, &mut |part| {
                if let Part::Selector(selector) = part {
                    selectors.push(selector);
                }
            });
            // A `#` with an offset can be written only directly inside its plural, so that comes last.
            match selectors.into_iter().min_by_key(|selector| selector.offset > 0) {
                Some(selector) => open.extend(keys(selector).into_iter().rev().map(|key| {
                    [&cases[..], &[Case { selector, key, form: selector.form(key, language) }]].concat()
                })),
                None => complete.push(cases),
            }
            ensure!(
                open.len() + complete.len() <= MAX_VARIANTS
                    && open.last().is_none_or(|cases| cases.len() <= 32),
                LimitExceeded,
                "the ICU message has more than {MAX_VARIANTS} combinations of branches; split it"
            );
        }
        Ok(complete)
    }

    /// Visits the parts that some cases lead to. A selector without a case is visited and not entered.
    fn walk(&self, parts: &'m [Part<'m>], cases: &[Case], visit: &mut dyn FnMut(&'m Part<'m>)) {
        for part in parts {
            match part {
                Part::Selector(selector)
                    if let Some(case) = cases.iter().find(|case| case.selector.is_like(selector)) =>
                {
                    self.walk(branch(selector, Some(case), self.language), cases, visit)
                }
                _ => visit(part),
            }
        }
    }

    /// Its text for some cases, which may be those of its translation.
    pub fn variant(&self, cases: &[Case]) -> Variant {
        let mut variant = Variant { text: String::new(), offsets: OffsetMap::default(), counts: Vec::new() };
        self.append(&self.parts, cases, &mut variant);
        variant
    }

    fn append(&self, parts: &[Part], cases: &[Case], variant: &mut Variant) {
        for part in parts {
            let (span, name, text) = match part {
                Part::Selector(selector) => {
                    let named = |case: &&Case| {
                        (case.selector.name, case.selector.kind) == (selector.name, selector.kind)
                    };
                    let case = cases.iter().filter(named).min_by_key(|case| !case.selector.is_like(selector));
                    self.append(branch(selector, case, self.language), cases, variant);
                    continue;
                }
                Part::Text(span) => (span, None, self.text[span.clone()].to_owned()),
                Part::Argument(span, name) => (span, Some(name), self.text[span.clone()].to_owned()),
                Part::Number(span, name) => (span, Some(name), number_placeholder(name)),
            };
            let is_number = matches!(part, Part::Number(..));
            let case = cases.iter().rfind(|case| Some(&case.selector.name) == name);
            if let Some(Case { selector, form, .. }) = case
                && let Some(sample) = form.sample()
            {
                let value = sample + if is_number { 0 } else { selector.offset };
                variant.counts.push(Count {
                    placeholder: text.clone(),
                    value,
                    is_implied: form.implies_number(),
                });
            }
            let start = variant.text.len();
            variant.text += &text;
            variant.offsets.push(start..variant.text.len(), span.clone(), !is_number);
        }
    }
}

/// The branch of a selector in `language` that serves for a case.
fn branch<'m>(selector: &'m Selector<'m>, case: Option<&Case>, language: &str) -> &'m [Part<'m>] {
    let with_key = |wanted: &str| selector.branches.iter().find(|(key, _)| *key == wanted);
    let chosen = case.and_then(|case| {
        if !selector.kind.counts() || case.key.starts_with('=') && with_key(case.key).is_some() {
            return with_key(case.key);
        }
        let Some(sample) = case.form.sample() else { return with_key(case.key) };
        with_key(&format!("={}", sample + selector.offset))
            .or(with_key(selector.plurals(language).category(sample)))
    });
    chosen.or(with_key(OTHER)).or(selector.branches.last()).map_or(&[], |(_, parts)| parts)
}
