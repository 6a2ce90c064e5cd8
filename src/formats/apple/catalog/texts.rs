//! The texts of one entry of a catalog. A language may vary it by number and by device, and have variables in it.

use jsonc_parser::ast::{Object, Value};

use super::insert::New;
use crate::formats::apple::text::{dialect, is_only_variables};
use crate::formats::forms;
use crate::formats::json::quoted;
use crate::formats::plural::SourceForms;
use crate::formats::unit::{Context, Message};
use crate::language::plurals::{CATEGORIES, OTHER};

const UNIT: &str = "stringUnit";
const VARIATIONS: &str = "variations";
const SUBSTITUTIONS: &str = "substitutions";
const PLURAL: &str = "plural";

#[derive(Clone, Default)]
pub struct Text {
    pub message: Message,
    /// The keys that lead to its `stringUnit`.
    pub path: Vec<String>,
    /// If it is in a variable: the name of that, and its settings as they are spelled.
    variable: Option<(String, Vec<(&'static str, String)>)>,
}

impl Text {
    /// Adds a `stringUnit` with these fields, and the variable that it is in if that is new.
    pub fn add_to(&self, new: &mut New, fields: [(&str, String); 2]) {
        fields.into_iter().for_each(|(key, spelling)| new.at(&self.path).set(key, spelling));
        let Some((name, settings)) = &self.variable else { return };
        if let Some(nth) = self.path.windows(2).position(|pair| pair[0] == *name && pair[1] == VARIATIONS) {
            settings.iter().for_each(|(key, spelling)| new.at(&self.path[..=nth]).set(key, spelling.clone()));
        }
    }

    fn within(&self, keys: &[&str]) -> Self {
        let mut inner = self.clone();
        inner.path.extend(keys.iter().map(|key| (*key).to_owned()));
        inner.message.label += &format!("[{}]", keys.last().unwrap_or(&""));
        inner
    }
}

type Localization<'o, 'j> = Option<&'o Object<'j>>;

/// They have the shape of the translation if there is one, and otherwise that of the source.
pub fn texts(key: &str, source: Localization, target: Localization, context: &Context) -> Vec<Text> {
    let mut walk = Walk { key, context, texts: Vec::new() };
    // The phrases of an app's shortcuts are a set, to which a language adds its own.
    if [source, target].into_iter().flatten().all(|own| own.get("stringSet").is_none()) {
        walk.localization(Text::default(), source, target);
    }
    walk.texts
}

fn child<'o, 'j>(parent: Localization<'o, 'j>, keys: &[&str]) -> Localization<'o, 'j> {
    keys.iter().try_fold(parent?, |own, key| own.get_object(key))
}

fn keys<'o>(object: Localization<'o, '_>) -> impl Iterator<Item = &'o str> {
    object.into_iter().flat_map(|own| &own.properties).map(|own| own.name.as_str())
}

fn field<'o>(localization: Localization<'o, '_>, name: &str) -> Option<&'o str> {
    Some(&child(localization, &[UNIT])?.get_string(name)?.value)
}

/// What varies it, such as `plural` or `device`.
fn varied_by<'o>(localization: Localization<'o, '_>) -> Option<&'o str> {
    keys(child(localization, &[VARIATIONS])).next()
}

/// Its text, or that of its general case.
fn general<'o>(localization: Localization<'o, '_>) -> Option<&'o str> {
    field(localization, "value").or_else(|| {
        let cases = child(localization, &[VARIATIONS, varied_by(localization)?]);
        general(child(cases, &[OTHER]).or(child(cases, &[keys(cases).next()?])))
    })
}

struct Walk<'a> {
    /// It is the source where the source language has no text.
    key: &'a str,
    context: &'a Context<'a>,
    texts: Vec<Text>,
}

impl Walk<'_> {
    fn localization(&mut self, place: Text, source: Localization, target: Localization) {
        let is_shaped = varied_by(target).is_some() || child(target, &[UNIT]).is_some();
        match varied_by(if is_shaped { target } else { source }) {
            Some(PLURAL) => self.plural(&place, source, target),
            Some(kind) => self.cases(&place, kind, source, target),
            None => self.text(place.clone(), source, target, None),
        }
        self.variables(&place, source, target);
    }

    /// `form` is the message of a plural's form, if this is one.
    fn text(&mut self, mut place: Text, source: Localization, target: Localization, form: Option<Message>) {
        let text = general(source).unwrap_or(self.key);
        let message =
            form.unwrap_or(Message { source: text.to_owned(), dialect: dialect(text), ..Message::default() });
        let (state, value) = (field(target, "state"), field(target, "value"));
        let is_open = |value: &&str| value.is_empty() || state == Some("new") && *value == message.source;
        place.message = Message {
            label: place.message.label,
            target: value.filter(|own| !is_open(own)).map(str::to_owned),
            is_draft: state.is_some_and(|own| own != "translated"),
            is_value: is_only_variables(&message.source),
            ..message
        };
        place.path.push(UNIT.to_owned());
        self.texts.push(place);
    }

    fn plural(&mut self, place: &Text, source: Localization, target: Localization) {
        let [sources, targets] = [source, target].map(|own| child(own, &[VARIATIONS, PLURAL]));
        let texts = CATEGORIES.into_iter().filter_map(|category| {
            let whole = || (category == OTHER).then(|| general(source).unwrap_or(self.key));
            let text = general(child(sources, &[category])).or_else(whole)?;
            Some((category, (text.to_owned(), dialect(text))))
        });
        let texts = SourceForms(texts.collect());
        for category in CATEGORIES {
            let [own, translation] = [sources, targets].map(|all| child(all, &[category]));
            let is_wanted = own.is_some() && !forms::depends_on_language(category);
            if is_wanted || translation.is_some() || forms::is_needed(category, self.context) {
                let form = forms::message(&texts, category, self.context);
                let place = place.within(&[VARIATIONS, PLURAL, category]);
                self.text(place, own, translation, Some(form));
            }
        }
    }

    fn cases(&mut self, place: &Text, kind: &str, source: Localization, target: Localization) {
        let [sources, targets] = [source, target].map(|own| child(own, &[VARIATIONS, kind]));
        let mut cases = Vec::from_iter(keys(sources).chain(keys(targets)));
        cases.sort_unstable();
        cases.dedup();
        for case in cases {
            let own = child(sources, &[case]).or(child(sources, &[OTHER])).or(source);
            self.localization(place.within(&[VARIATIONS, kind, case]), own, child(targets, &[case]));
        }
    }

    /// Those of the source. A translation that does without one, or has its own, is left so.
    fn variables(&mut self, place: &Text, source: Localization, target: Localization) {
        let [sources, targets] = [source, target].map(|own| child(own, &[SUBSTITUTIONS]));
        for name in keys(sources) {
            let [own, translation] = [sources, targets].map(|all| child(all, &[name]));
            let is_done_without = |text: &str| !text.is_empty() && !text.contains(&format!("#@{name}@"));
            if translation.is_none() && general(target).is_some_and(is_done_without) {
                continue;
            }
            let settings =
                ["argNum", "formatSpecifier"].into_iter().filter_map(|key| match &own?.get(key)?.value {
                    Value::NumberLit(number) => Some((key, number.value.to_owned())),
                    Value::StringLit(string) => Some((key, quoted(&string.value))),
                    _ => None,
                });
            let variable = Some((name.to_owned(), settings.collect()));
            self.localization(Text { variable, ..place.within(&[SUBSTITUTIONS, name]) }, own, translation);
        }
    }
}
