//! Reads gettext's PO files.

use super::loader::{Details, Loader};
use crate::Result;
use crate::language::plural_forms::{forms_of, rule_for};
use crate::language::plurals::{PluralForm, Plurals};
use crate::memory::segment::from_text;
use crate::memory::whereabouts::Scope;
use crate::text::po::{self, Entry, Keyword};

/// What a catalogue's header says of its entries.
#[derive(Default)]
pub struct Header {
    is_reversed: bool,
    forms: Option<Vec<PluralForm>>,
}

impl Header {
    fn read(entry: &Entry, loader: &Loader) -> Result<Self> {
        let field = |name| entry.header_field(name)?.split(['@', '.']).next();
        let target = field("Language");
        // A catalogue seldom names its source language. It may be any, but is taken for English to read it backwards.
        let is_forward = loader.is_reversed([None, target]).is_ok_and(|is_reversed| !is_reversed);
        let source = field("X-Source-Language").or((!is_forward).then_some("en"));
        let forms = entry.header_field("Plural-Forms").and_then(|rule| forms_of(rule).ok());
        Ok(Self { is_reversed: loader.is_reversed([source, target])?, forms })
    }
}

pub fn read(text: &str, loader: &mut Loader) -> Result<()> {
    let mut header = Header::default();
    po::read(text, |entry| add(&entry, &mut header, loader))
}

pub fn add(entry: &Entry, header: &mut Header, loader: &mut Loader) -> Result<()> {
    if entry.is_header() {
        *header = Header::read(entry, loader)?;
        return Ok(());
    }
    let context = entry.first(Keyword::Context).unwrap_or_default();
    let [singular, first] =
        [Keyword::Singular, Keyword::Translation].map(|own| entry.first(own).unwrap_or_default());
    let pairs = match entry.first(Keyword::Plural) {
        None => vec![([singular, first], None)],
        Some(plural) => {
            let language = loader.options.languages()[usize::from(!header.is_reversed)];
            let usual = || forms_of(&rule_for(&Plurals::cardinal(language))).unwrap_or_default();
            plural_pairs([singular, plural], entry, header.forms.get_or_insert_with(usual))
        }
    };
    for (pair, count) in pairs {
        if entry.is_fuzzy() && !pair[1].is_empty() {
            loader.report.unapproved += 1;
            continue;
        }
        let mut texts = pair.map(from_text);
        if header.is_reversed {
            texts.reverse();
        }
        let scope = Scope { context, count, is_exclusive: false };
        loader.add(texts.each_ref().map(String::as_str), context, scope, Details::default())?;
    }
    Ok(())
}

/// Each form with its source and a number that takes it. The last is what a text without a number gets.
fn plural_pairs<'e>(
    [singular, plural]: [&'e str; 2],
    entry: &'e Entry,
    forms: &[PluralForm],
) -> Vec<([&'e str; 2], Option<u32>)> {
    let has_placeholder = |text: &str| text.contains(['%', '{']);
    let (mut singulars, mut plurals) = (Vec::new(), Vec::new());
    for (form, target) in forms.iter().zip(entry.all(Keyword::Translation)) {
        let Some(sample) = form.sample() else { continue };
        // Russian's singular serves for 21 too, so it translates `%d files` rather than `One file`.
        let has_more = has_placeholder(target) && !has_placeholder(singular);
        if form.numbers.contains(&1) && !has_more {
            singulars.push(([singular, target], Some(1)));
        }
        if sample != 1 || has_more {
            plurals.push(([plural, target], Some(sample)));
        }
    }
    plurals.sort_by_key(|&(_, count)| count.is_some_and(|count| (2..20).contains(&count)));
    singulars.into_iter().chain(plurals).collect()
}
