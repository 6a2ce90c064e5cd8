//! What a page has escaped must not come back as a template's live code.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Markup;
use crate::text::markup::{Part, parts};
use crate::text::syntax::templates;

/// A translation in which each code that its source does not have is spelled with the source's entities.
pub fn defused(translation: &str, source: &str) -> String {
    if !source.contains('&') {
        return translation.to_owned();
    }
    let codes = templates::read(source);
    let entities = parts(&templates::masked(source, &codes), Markup::Html).into_iter().flatten();
    let spellings = FxHashMap::from_iter(entities.filter_map(|(span, part)| match part {
        Part::Character(c) if "{}[]%$#@".contains(c) => Some((c, &source[span])),
        _ => None,
    }));
    let known = FxHashSet::from_iter(codes.iter().map(|code| &source[code.span.clone()]));
    let (mut defused, mut read) = (String::with_capacity(translation.len()), 0);
    for code in templates::read(translation)
        .into_iter()
        .filter(|code| !known.contains(&translation[code.span.clone()]))
    {
        defused += &translation[read..code.span.start];
        for (at, c) in translation[code.span.clone()].char_indices() {
            let is_in_entity = c == '#' && translation[..code.span.start + at].ends_with('&');
            match spellings.get(&c).filter(|_| !is_in_entity) {
                Some(entity) => defused += entity,
                None => defused.push(c),
            }
        }
        read = code.span.end;
    }
    defused + &translation[read..]
}

/// The text with an entity for one character, but for where that is in a template's code.
pub fn escaped_outside_code(text: &str, character: char, entity: &str) -> String {
    let (mut escaped, mut read) = (String::with_capacity(text.len()), 0);
    for span in templates::read(text).into_iter().map(|code| code.span) {
        escaped.extend([&*text[read..span.start].replace(character, entity), &text[span.clone()]]);
        read = span.end;
    }
    escaped + &text[read..].replace(character, entity)
}
