//! Xcode's string catalogs, which have the source and all its translations in one JSON file.

mod insert;
mod texts;

use jsonc_parser::ast::{Object, ObjectProp};
use jsonc_parser::common::Ranged;

use self::insert::{Layout, New};
use self::texts::{Text, texts};
use crate::Result;
use crate::error::{ensure, error};
use crate::formats::json::{self, quoted};
use crate::formats::outline::{Content, Node, PairSource};
use crate::formats::splice::Edit;
use crate::formats::unit::{Context, Document, Format, Unit, Written};
use crate::language::tags::{hyphenated, same_tag};

const LOCALIZATIONS: &str = "localizations";

pub struct Catalog;

impl Format for Catalog {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let value = json::parse(text)?;
        let no_catalog =
            || error!(InvalidData, "line 1: a string catalog has `sourceLanguage` and `strings`");
        let root = value.as_object().ok_or_else(no_catalog)?;
        let (from, strings) =
            string(root, "sourceLanguage").zip(root.get_object("strings")).ok_or_else(no_catalog)?;
        let version = string(root, "version").unwrap_or("1");
        ensure!(
            version.split('.').next() == Some("1"),
            Unsupported,
            "line 1: this string catalog has version {version:.20}, and termweave reads version 1"
        );
        ensure!(!same_tag(from, context.to), InvalidArgument, "{from:.40} is the file's source language");
        let reader = Reader { layout: Layout::of(text, root), from, context };
        let mut content = json::outline::content(text, &root.get("strings").ok_or_else(no_catalog)?.value);
        if let Content::Group(entries) = &mut content {
            entries.nodes.iter_mut().for_each(|entry| outline_languages(text, entry, from));
        }
        Ok(Document {
            units: strings.properties.iter().filter_map(|entry| reader.unit(entry)).collect(),
            outline: Some(Node::root(text, json::span(strings), content)),
            source_language: Some(from.to_owned()),
            ..Document::default()
        })
    }

    fn is_bilingual(&self) -> bool {
        true
    }

    fn comments_before<'t>(&self, _: &'t str) -> &'t str {
        ""
    }
}

fn string<'o>(object: &'o Object, name: &str) -> Option<&'o str> {
    Some(&object.get_string(name)?.value)
}

/// In a copy of the catalog, an entry's source follows the original's, and each translation is the copy's own.
fn outline_languages(text: &str, entry: &mut Node, from: &str) {
    let Content::Group(fields) = &mut entry.content else { return };
    for field in fields.nodes.iter_mut().filter(|field| field.key == LOCALIZATIONS) {
        let Content::Group(languages) = &mut field.content else { continue };
        for language in &mut languages.nodes {
            language.is_optional = language.key != from;
            language.content = Content::Value;
            if !language.is_optional {
                let says = Vec::from_iter(text[language.value.clone()].split_whitespace()).join(" ");
                let says = format!("{} {says}", entry.key);
                language.content = Content::Pair(PairSource { says, codes: String::new() });
            }
        }
    }
}

struct Reader<'t, 'c> {
    layout: Layout<'t>,
    from: &'c str,
    context: &'c Context<'c>,
}

/// Where the translation of one text goes.
enum Slot {
    /// The bytes of its value, and what marks it for review.
    Standing(std::ops::Range<usize>, Vec<Edit>),
    /// The nearest object that is there, and the keys that lead from that to the text.
    Lacking(insert::Parent, Box<Text>),
}

impl<'t> Reader<'t, '_> {
    fn unit(&self, property: &ObjectProp) -> Option<Unit<'t>> {
        let (key, entry) = (property.name.as_str(), property.value.as_object()?);
        let is_excluded = entry.get_boolean("shouldTranslate").is_some_and(|own| !own.value);
        if is_excluded || string(entry, "extractionState") == Some("stale") {
            return None;
        }
        let languages = entry.get_object(LOCALIZATIONS).map_or(&[][..], |all| &all.properties);
        let find = |tag: &str| languages.iter().find(|own| same_tag(own.name.as_str(), tag));
        let (source, target) = (find(self.from), find(self.context.to));
        let to = target.map_or(hyphenated(self.context.to), |own| own.name.as_str().to_owned());
        let [source, target] = [source, target].map(|own| own?.value.as_object());
        let mut texts = texts(key, source, target, self.context);
        let messages = Vec::from_iter(texts.iter_mut().map(|text| std::mem::take(&mut text.message)));
        let slots = Vec::from_iter(texts.into_iter().map(|text| self.slot(entry, &to, text)));
        let layout = self.layout.clone();
        let write = move |written: &Written| Ok(edits(&layout, &slots, written));
        (!messages.is_empty()).then(|| Unit::new(key, property.start()..property.end(), messages, write))
    }

    fn slot(&self, entry: &Object, to: &str, mut text: Text) -> Slot {
        text.path.splice(..0, [LOCALIZATIONS, to].map(str::to_owned));
        let mut parent = entry;
        while let Some(child) = text.path.first().and_then(|name| parent.get_object(name)) {
            parent = child;
            text.path.remove(0);
        }
        match parent.get("value").filter(|_| text.path.is_empty()) {
            Some(value) => {
                let mark =
                    parent.get("state").map(|own| Edit::replace(json::span(&own.value), quoted(REVIEW)));
                Slot::Standing(json::span(&value.value), mark.into_iter().collect())
            }
            None => Slot::Lacking(insert::Parent::of(parent), text.into()),
        }
    }
}

const REVIEW: &str = "needs_review";

fn edits(layout: &Layout, slots: &[Slot], written: &Written) -> Vec<Edit> {
    let (mut edits, mut lacking) = (Vec::new(), Vec::<(&insert::Parent, New)>::new());
    for (slot, new) in slots.iter().zip(written.texts).filter_map(|(slot, new)| Some((slot, (*new)?))) {
        match slot {
            Slot::Standing(value, marks) => {
                edits.extend(marks.iter().cloned().chain([Edit::replace(value.clone(), quoted(new))]));
            }
            Slot::Lacking(parent, text) => {
                let nth = lacking.iter().position(|(own, _)| *own == parent).unwrap_or_else(|| {
                    lacking.push((parent, New::default()));
                    lacking.len() - 1
                });
                text.add_to(&mut lacking[nth].1, [("state", quoted(REVIEW)), ("value", quoted(new))]);
            }
        }
    }
    edits.extend(lacking.iter().flat_map(|(parent, new)| layout.insertions(parent, new)));
    edits
}
