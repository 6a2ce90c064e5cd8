//! A pattern as an ICU message, so that its variants are translated as whole sentences and get their plural forms.

use fluent_syntax::ast::{
    Entry, Expression, Identifier, InlineExpression, Message, Pattern, PatternElement, Resource, Variant,
    VariantKey,
};
use fluent_syntax::unicode::unescape_unicode_to_string;

use crate::Result;
use crate::error::ensure;
use crate::language::plurals::{CATEGORIES, OTHER};

/// A default variant may be written twice, so each level can double a message.
const MAX_DEPTH: usize = 8;

/// What the arguments of a message stand for.
#[derive(Default)]
pub struct Names {
    pub placeables: Vec<Named>,
    pub selectors: Vec<Named>,
}

pub struct Named {
    pub name: String,
    /// In Fluent, without its braces.
    pub spelling: String,
    /// For a selector, the key of its default variant.
    pub default: String,
}

pub struct Reading {
    pub message: String,
    pub names: Names,
    /// Whether the message has all that the pattern has.
    pub is_whole: bool,
    is_translation: bool,
    is_term: bool,
    /// The text since the last brace.
    text: String,
    plurals_around: usize,
}

type Inline<'t> = InlineExpression<&'t str>;

impl Reading {
    /// A translation's own grammar of terms is left out, since no source has it.
    pub fn of(pattern: &Pattern<&str>, is_translation: bool, is_term: bool) -> Result<Self> {
        let (message, names, text) = Default::default();
        let mut reading =
            Self { message, names, is_whole: true, is_translation, is_term, text, plurals_around: 0 };
        reading.pattern(pattern, 0)?;
        reading.syntax("");
        Ok(reading)
    }

    /// Adds the text so far with ICU's quoting, and then some of ICU's own syntax.
    fn syntax(&mut self, syntax: &str) {
        let is_sign = |c: char| "{}".contains(c) || c == '#' && self.plurals_around > 0;
        let (mut characters, mut is_quoted) = (self.text.chars().peekable(), false);
        while let Some(c) = characters.next() {
            if is_sign(c) != is_quoted && c != '\'' {
                is_quoted = !is_quoted;
                self.message.push('\'');
            }
            let may_quote =
                characters.peek().map_or(!syntax.is_empty(), |&next| is_sign(next) || next == '\'');
            let is_doubled = c == '\'' && (is_quoted || may_quote || self.message.ends_with('\''));
            self.message.extend(is_doubled.then_some('\'').into_iter().chain([c]));
        }
        self.message.extend([if is_quoted { "'" } else { "" }, syntax]);
        self.text.clear();
    }

    fn pattern(&mut self, pattern: &Pattern<&str>, depth: usize) -> Result<()> {
        pattern.elements.iter().try_for_each(|element| match element {
            PatternElement::TextElement { value } => {
                self.text += value;
                Ok(())
            }
            PatternElement::Placeable { expression } => self.expression(expression, depth),
        })
    }

    fn expression(&mut self, expression: &Expression<&str>, depth: usize) -> Result<()> {
        match expression {
            Expression::Select { selector, variants } => return self.select(selector, variants, depth + 1),
            Expression::Inline(Inline::Placeable { expression }) => {
                return self.expression(expression, depth);
            }
            Expression::Inline(Inline::StringLiteral { value }) => {
                self.text += &unescape_unicode_to_string(value)
            }
            Expression::Inline(inline) => {
                let mut name = name_in(&mut self.names.placeables, inline, "");
                if self.is_translation && matches!(inline, Inline::TermReference { .. }) {
                    self.is_whole &= name == plain_name(inline);
                    name = plain_name(inline);
                }
                self.syntax(&format!("{{{name}}}"));
            }
        }
        Ok(())
    }

    fn select(&mut self, selector: &Inline, variants: &[Variant<&str>], depth: usize) -> Result<()> {
        ensure!(depth <= MAX_DEPTH, LimitExceeded, "selectors nest more than {MAX_DEPTH} deep");
        let Some(default) = variants.iter().find(|variant| variant.default) else { return Ok(()) };
        let counts = counts(selector, variants);
        if self.is_translation
            && (self.is_term && !counts || matches!(selector, Inline::TermReference { .. }))
        {
            self.is_whole = false;
            return self.pattern(&default.value, depth);
        }
        let kind = match counts {
            true if spelling(selector).contains("\"ordinal\"") => "selectordinal",
            true => "plural",
            false => "select",
        };
        let name = name_in(&mut self.names.selectors, selector, key_of(default));
        self.syntax(&format!("{{{name}, {kind},"));
        let keyed = variants.iter().map(|variant| match variant.key {
            VariantKey::NumberLiteral { value } if counts => (format!("={value}"), variant),
            _ => (key_of(variant).to_owned(), variant),
        });
        let lacks_other = counts && variants.iter().all(|variant| key_of(variant) != OTHER);
        self.plurals_around += usize::from(counts);
        for (key, variant) in keyed.chain(lacks_other.then(|| (OTHER.to_owned(), default))) {
            self.syntax(&format!(" {key} {{"));
            self.pattern(&variant.value, depth)?;
            self.syntax("}");
        }
        self.plurals_around -= usize::from(counts);
        self.syntax("}");
        Ok(())
    }
}

fn key_of<'t>(variant: &Variant<&'t str>) -> &'t str {
    let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) = variant.key;
    key
}

/// Whether a selector is a plural.
fn counts(selector: &Inline, variants: &[Variant<&str>]) -> bool {
    let is_count = |variant: &Variant<&str>| match variant.key {
        VariantKey::Identifier { name } => CATEGORIES.contains(&name),
        VariantKey::NumberLiteral { .. } => true,
    };
    let may_be_number = match selector {
        Inline::FunctionReference { id, .. } => id.name == "NUMBER",
        other => matches!(other, Inline::VariableReference { .. }),
    };
    may_be_number && variants.iter().all(is_count)
}

/// A function goes by what it formats, so that a translation may format a number in its own way.
fn plain_name(inline: &Inline) -> String {
    let name = match inline {
        Inline::FunctionReference { id, arguments } => {
            arguments.positional.first().map_or(id.name.to_lowercase(), plain_name)
        }
        Inline::MessageReference { id, attribute } | Inline::TermReference { id, attribute, .. } => {
            Vec::from_iter([Some(id), attribute.as_ref()].into_iter().flatten().map(|own| own.name)).join("_")
        }
        Inline::VariableReference { id } => id.name.to_owned(),
        _ => "value".to_owned(),
    };
    name.replace('-', "_")
}

/// Its name among those `known`, to which it is added if it is new.
fn name_in(known: &mut Vec<Named>, inline: &Inline, default: &str) -> String {
    let spelling = spelling(inline);
    if let Some(own) = known.iter().find(|own| own.spelling == spelling) {
        return own.name.clone();
    }
    let mut name = plain_name(inline);
    while known.iter().any(|own| own.name == name) {
        name.push('_');
    }
    known.push(Named { name: name.clone(), spelling, default: default.to_owned() });
    name
}

fn spelling(inline: &Inline) -> String {
    let elements = vec![PatternElement::Placeable { expression: Expression::Inline(inline.clone()) }];
    let message = Message {
        id: Identifier { name: "x" },
        value: Some(Pattern { elements }),
        attributes: Vec::new(),
        comment: None,
    };
    let entry = fluent_syntax::serializer::serialize(&Resource { body: vec![Entry::Message(message)] });
    entry.trim_start_matches("x = {").trim_end().strip_suffix('}').unwrap_or_default().trim().to_owned()
}
