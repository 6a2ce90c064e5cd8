//! The whole texts that a message can come to.

use super::message::{Kind, Message, Part, Selector, Style};
use super::{counter, intervals};
use crate::Result;
use crate::error::ensure;
use crate::language::plurals::{CATEGORIES, Count, OTHER, PluralForm, Plurals};
use crate::text::offsets::OffsetMap;
use crate::text::syntax::{Layer, Syntax};

const MAX_VARIANTS: usize = 512;
/// A number that takes the general form, and is the sample of none.
const MANY: u32 = 1005;
const GENERAL_SAMPLE: u32 = 11;

/// One branch of a selector, as the translation has it.
#[derive(Clone)]
pub struct Case<'m> {
    pub selector: &'m Selector<'m>,
    pub key: &'m str,
    /// The numbers that lead to it, less the selector's offset.
    form: PluralForm,
}

impl Case<'_> {
    /// Whether it is no plural's, or an everyday number leads to it.
    pub fn has_numbers(&self) -> bool {
        !self.selector.kind.counts() || self.form.sample().is_some()
    }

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

impl Variant {
    /// A text without branches.
    pub fn whole(text: &str, counts: Vec<Count>) -> Self {
        Self { text: text.to_owned(), offsets: OffsetMap::replacing(text, &[]).1, counts }
    }

    /// The same in other words. What has changed stands as a whole for what it replaces.
    pub fn reworded(self, text: String) -> Self {
        let length = |pairs: &mut dyn Iterator<Item = (char, char)>| {
            pairs.take_while(|(old, new)| old == new).map(|(own, _)| own.len_utf8()).sum::<usize>()
        };
        let start = length(&mut self.text.chars().zip(text.chars()));
        let end = length(&mut self.text[start..].chars().rev().zip(text[start..].chars().rev()));
        let offsets = self.offsets.spliced(start..self.text.len() - end, text.len() - end - start);
        Self { text, offsets, ..self }
    }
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

    /// The numbers that a key names, unless it is a category.
    fn named_numbers(&self, key: &str) -> Option<PluralForm> {
        let value = || PluralForm { numbers: self.value_of(key).into_iter().collect() };
        (!self.kind.counts() || !CATEGORIES.contains(&key))
            .then(|| intervals::interval(key).unwrap_or_else(value))
    }

    /// The numbers that lead to a key in a language.
    pub fn form(&self, key: &str, language: &str) -> PluralForm {
        self.named_numbers(key).unwrap_or_else(|| {
            let plurals = self.plurals(language);
            let taken = Vec::from_iter(
                self.keys().filter_map(|key| self.named_numbers(key)).flat_map(|own| own.numbers),
            );
            PluralForm::of(|number| self.category(&plurals, number) == key && !taken.contains(&number))
        })
    }

    fn category(&self, plurals: &Plurals, number: u32) -> &'static str {
        if self.kind != Kind::Listed {
            return plurals.category(number);
        }
        let own = CATEGORIES[..2].get(number as usize).copied();
        own.filter(|own| self.keys().any(|key| key == *own)).unwrap_or(OTHER)
    }

    /// The keys that it needs in a language.
    pub fn keys_in(&self, language: &str) -> Vec<&str> {
        let named = self.keys().filter(|key| !CATEGORIES.contains(key));
        match self.kind {
            Kind::Select | Kind::Choice | Kind::Listed => return self.keys().collect(),
            Kind::Positional => return named.chain(self.plurals(language).everyday_categories()).collect(),
            Kind::Plural | Kind::Ordinal => {}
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
        named.chain(categories).collect()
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

    /// The same as the source of a translation. It has a count for each plural, and names the number where a form
    /// serves several.
    pub fn source_variant(&self, cases: &[Case], syntax: &Syntax) -> Variant {
        let mut variant = self.variant(cases);
        for (nth, Case { selector, form, .. }) in
            cases.iter().enumerate().filter(|(_, own)| own.selector.kind.counts())
        {
            // A form for no everyday number, such as French `many`, is worded as the general one is.
            let value = form.sample().unwrap_or(GENERAL_SAMPLE);
            let with = |key, number: u32| {
                let mut cases = cases.to_vec();
                cases[nth] = Case { selector, key, form: PluralForm { numbers: vec![number] } };
                self.variant(&cases)
            };
            // Its number tells the counts of this plural from those of another.
            let general = with(OTHER, MANY);
            let named = general.counts.iter().find(|count| count.value >= MANY);
            let unnamed = || {
                let is_unnamed =
                    matches!(self.style, Style::Bars(_)) || selector.name.starts_with("VAR_PLURAL");
                let found = counter::find([&with("one", 1).text, &general.text], self.markup, syntax);
                found.filter(|own| is_unnamed && own.is_likely).map(|own| general.text[own.span].to_owned())
            };
            let Some(placeholder) = named.map(|count| count.placeholder.clone()).or_else(unnamed) else {
                continue;
            };
            if !variant.text.contains(&placeholder) && form.numbers.len() > 1 && form.numbers.contains(&1) {
                let text = counter::with_number([&variant.text, &general.text], &placeholder);
                variant = variant.reworded(text);
            }
            if variant.counts.iter().all(|count| count.placeholder != placeholder) {
                variant.counts.push(Count { placeholder, value, is_implied: form.implies_number() });
            }
        }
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
        if !selector.kind.counts() || !CATEGORIES.contains(&case.key) && with_key(case.key).is_some() {
            return with_key(case.key);
        }
        let Some(sample) = case.form.sample() else { return with_key(case.key) };
        let is_named =
            |key: &str| selector.named_numbers(key).is_some_and(|own| own.numbers.contains(&sample));
        let named = selector.branches.iter().find(|(key, _)| is_named(key));
        named.or(with_key(selector.category(&selector.plurals(language), sample)))
    });
    chosen.or(with_key(OTHER)).or(selector.branches.last()).map_or(&[], |(_, parts)| parts)
}
