//! Plurals between bars, as vue-i18n, Laravel and Symfony write them: `{0} no file|[1,*] :count files`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::icu_write::Written;
use super::intervals::INTERVAL;
use super::message::{Kind, Message, Part, Selector, Style};
use super::variants::Case;
use crate::language::plurals::{OTHER, Plurals};
use crate::text::markup::{Markup, codes};
use crate::text::offsets::OffsetMap;
use crate::text::sentences::trimmed;
use crate::text::syntax::{Bars, Kind as CodeKind, Syntax};

/// Arabic has as many.
const MOST_FORMS: usize = 6;

/// A bar inside a code or a tag parts nothing, and Symfony shows one that is written twice.
fn forms(text: &str, markup: Markup, syntax: &Syntax) -> Vec<Range<usize>> {
    let codes = codes(text, markup, syntax).unwrap_or_default();
    let mut taken = codes.iter().map(|code| &code.span).filter(|span| span.len() > 1).peekable();
    let (mut forms, mut start, mut reach) = (Vec::new(), 0, 0);
    for (at, _) in text.match_indices('|') {
        reach = std::iter::from_fn(|| taken.next_if(|span| span.start <= at))
            .fold(reach, |reach, span| reach.max(span.end));
        if at >= reach && !text[..at].ends_with('|') && !text[at + 1..].starts_with('|') {
            forms.push(trimmed(text, std::mem::replace(&mut start, at + 1)..at));
        }
    }
    forms.push(trimmed(text, start..text.len()));
    forms
}

fn has_number(text: &str, markup: Markup, syntax: &Syntax) -> bool {
    codes(text, markup, syntax).is_ok_and(|codes| codes.iter().any(|code| code.kind == CodeKind::Number))
}

/// `{0} file | {0} files` has arguments. With intervals, no two forms begin alike.
fn has_intervals(forms: &[&str], syntax: &Syntax) -> bool {
    let keys = Vec::from_iter(forms.iter().filter_map(|form| Some(INTERVAL.find(form)?.as_str().trim())));
    let are_different = keys.iter().enumerate().all(|(nth, key)| !keys[..nth].contains(key));
    forms.len() > 1
        && are_different
        && (keys.len() == forms.len()
            || keys.iter().any(|key| !key.starts_with('{'))
            || !keys.is_empty() && syntax.bars() == Bars::ByLanguage)
}

/// The kind of a source's forms, if its bars part any.
pub(super) fn kind(text: &str, markup: Markup, syntax: &Syntax, language: &str) -> Option<Kind> {
    (syntax.bars() != Bars::Never && text.contains('|') && text.len() <= 4096).then_some(())?;
    let forms = Vec::from_iter(forms(text, markup, syntax).into_iter().map(|span| &text[span]));
    (2..=MOST_FORMS).contains(&forms.len()).then_some(())?;
    if has_intervals(&forms, syntax) {
        // Symfony's forms after the intervals are those of the language.
        let unnamed = forms.iter().filter(|form| !INTERVAL.is_match(form)).count();
        return Some(if unnamed > 1 { Kind::Positional } else { Kind::Listed });
    }
    let is_plural =
        syntax.has_only_plural_bars() || look_like_plural(&forms, |form| has_number(form, markup, syntax));
    let is_positional = syntax.bars() == Bars::ByLanguage
        && forms.len() == Plurals::cardinal(language).everyday_categories().len();
    (is_plural && (is_positional || forms.len() <= 3) && forms.iter().all(|form| !form.is_empty()))
        .then_some(if is_positional { Kind::Positional } else { Kind::Listed })
}

/// A translation may have forms where its source has a number.
pub(super) fn may_be_added(source: &str, markup: Markup, syntax: &Syntax) -> bool {
    syntax.bars() != Bars::Never && has_number(source, markup, syntax)
}

/// Not `Home | Contact`, and not the `[-a|-b]` of a synopsis.
fn look_like_plural(forms: &[&str], has_number: impl Fn(&str) -> bool) -> bool {
    let is_phrase = |form: &&str| {
        !form.contains('\n')
            && form.contains(char::is_alphabetic)
            && [['[', ']'], ['(', ')'], ['{', '}']]
                .iter()
                .all(|&[a, b]| form.matches(a).count() == form.matches(b).count())
    };
    let [.., singular, plural] = forms else { return false };
    let [singulars, plurals] = [singular, plural].map(|form| {
        Vec::from_iter(
            form.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase),
        )
    });
    let is_inflected = |word: &String| {
        let stem = word.strip_suffix('y').unwrap_or(word);
        let is_its_plural = |other: &String| {
            other.strip_prefix(stem).is_some_and(|end| ["s", "es", "ies", "ys"].contains(&end))
        };
        word.len() > 2 && !plurals.contains(word) && plurals.iter().any(is_its_plural)
    };
    let are_parallel = || {
        singulars.len() == plurals.len()
            && (singulars.len() <= 2 || singulars.iter().any(|word| plurals.contains(word)))
    };
    // An irregular plural, as in `{0} person left|{0} people left`.
    let changes = singulars.iter().zip(&plurals).filter(|(own, other)| own != other).count();
    let is_irregular =
        plural.contains('{') && singulars.len() == plurals.len() && plurals.len() > 2 && changes == 1;
    forms.iter().all(is_phrase)
        && (singulars.iter().any(is_inflected) || is_irregular || has_number(plural) && are_parallel())
}

pub(super) fn parse<'t>(
    text: &'t str,
    markup: Markup,
    syntax: &Syntax,
    language: &'t str,
    kind: Kind,
) -> Message<'t> {
    // Symfony's `one: ` and `more: ` only say what a form is for.
    static LABEL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^[a-z_]+: ").expect("it is valid"));
    let forms = forms(text, markup, syntax);
    let texts = Vec::from_iter(forms.iter().map(|span| &text[span.clone()]));
    let has_keys = has_intervals(&texts, syntax);
    let keys = Vec::from_iter(
        texts.iter().map(|form| INTERVAL.find(form).filter(|_| has_keys).map(|key| key.as_str())),
    );
    let unnamed = || texts.iter().zip(&keys).filter(|(_, key)| key.is_none());
    let has_labels = kind == Kind::Positional && unnamed().all(|(form, _)| LABEL.is_match(form));
    let everyday = Plurals::cardinal(language).everyday_categories();
    let (own_kind, categories) = match (kind, unnamed().count()) {
        (Kind::Positional, _) => (kind, everyday),
        (_, 0 | 1) => (kind, vec![OTHER]),
        (_, 2) => (kind, vec!["one", OTHER]),
        (_, 3) => (kind, vec!["zero", "one", OTHER]),
        // By a program's own rule for a language with more forms.
        _ => (Kind::Positional, [&["=0"], &everyday[..]].concat()),
    };
    let mut categories = categories.into_iter();
    let branches = forms.into_iter().zip(&keys).map(|(span, key)| {
        let label = LABEL.find(&text[span.clone()]).filter(|_| has_labels).map(|label| label.as_str());
        let start = span.start + key.or(label).map_or(0, str::len);
        (key.or_else(|| categories.next()).unwrap_or(OTHER), vec![Part::Text(start..span.end)])
    });
    let selector = Selector { name: "", kind: own_kind, offset: 0, branches: branches.collect() };
    Message { text, language, markup, style: Style::Bars(kind), parts: vec![Part::Selector(selector)] }
}

/// With the spaces that the `source` has around a bar.
pub(super) fn write(source: &str, choices: &[Vec<Case>], texts: &[&str]) -> Written {
    let (mut message, mut places) = (String::new(), Vec::new());
    for (nth, (cases, text)) in choices.iter().zip(texts).enumerate() {
        message.extend((nth > 0).then_some(if source.contains(" | ") { " | " } else { "|" }));
        message.extend(cases.iter().map(|case| case.key).filter(|key| INTERVAL.is_match(key)));
        places.push((message.len(), OffsetMap::replacing(text, &[]).1));
        message += text;
    }
    (message, places)
}
