//! Numbers that count a noun, and so decide its form and the words around it.

use super::items::{Item, Items, Kind};
use crate::Markup;
use crate::language::plural_forms::{NumeralLink, numeral_link};
use crate::language::plurals::Plurals;

/// The word after an item, if that is more than a unit or a preposition, so that a number there may count it.
pub fn noun_after(Items(items): &Items, nth: usize) -> Option<&str> {
    let next = items[nth + 1..].iter().find(|item| !matches!(item.kind, Kind::Tag(_)))?;
    let word = next.key.strip_prefix([' ', '\u{A0}'])?.split(|c: char| !c.is_alphabetic()).next()?;
    (word.chars().count() > 2).then_some(word)
}

/// Whether two numbers are followed by the same form of a noun, in the source's language and in that of `plurals`.
pub fn take_one_form(numbers: [&Item; 2], plurals: &Plurals) -> bool {
    let [a, b] = numbers.map(|number| (number.key == "1", form(number, plurals)));
    a == b
}

/// Its category. A fraction has none in a language with several plurals.
fn form(Item { key, written, .. }: &Item, plurals: &Plurals) -> Option<&'static str> {
    let is_whole = written.split(|c: char| !c.is_ascii_digit()).skip(1).all(|group| group.len() == 3);
    // No rule looks past the last six digits.
    let shortened = || format!("1{}", &key[key.len().saturating_sub(6)..]).parse().unwrap_or_default();
    let category = plurals.category(key.parse().unwrap_or_else(|_| shortened()));
    (is_whole || plurals.categories().len() <= 2).then_some(category)
}

/// An example that is safe for a sentence in which one of its nouns has a number that takes another form. It gets that
/// number if the language marks the form by a word between the two. Otherwise there is none.
pub fn recounted(
    sentence: &str,
    example: [&str; 2],
    language: &str,
    plurals: &Plurals,
) -> Option<[String; 2]> {
    fn counted(items: &Items) -> Vec<(&Item, &str)> {
        let numbers = items.0.iter().enumerate().filter(|(_, item)| item.kind == Kind::Number);
        numbers.filter_map(|(nth, number)| Some((number, noun_after(items, nth)?))).collect()
    }
    let [own, source, target] = [sentence, example[0], example[1]]
        .map(|text| Items::of_marked(text, Markup::None).unwrap_or_default());
    let own = counted(&own);
    let changes = counted(&source).into_iter().filter_map(|(old, noun)| {
        let alike = || own.iter().filter(|(_, other)| *other == noun).map(|(new, _)| *new);
        alike()
            .next()
            .filter(|_| alike().all(|new| !take_one_form([old, new], plurals)))
            .map(|new| [old, new])
    });
    let changes = Vec::from_iter(changes);
    if changes.is_empty() {
        return Some(example.map(str::to_owned));
    }
    let link = Some(numeral_link(language)?);
    Some([with_numbers(&source, &changes, None, plurals), with_numbers(&target, &changes, link, plurals)])
}

fn with_numbers(
    Items(items): &Items,
    changes: &[[&Item; 2]],
    link: Option<NumeralLink>,
    plurals: &Plurals,
) -> String {
    let change = |item: &Item| changes.iter().find(|[old, _]| item.kind == old.kind && item.key == old.key);
    let mut text = String::new();
    for (nth, item) in items.iter().enumerate() {
        match (change(item), items[..nth].last().and_then(change).zip(link)) {
            (Some([_, new]), _) => text += &new.written,
            (_, Some(([_, new], NumeralLink { word, category }))) => {
                let rest =
                    item.written.strip_prefix(&format!(" {word} ")).unwrap_or(item.written.trim_start());
                let is_linked = form(new, plurals) == Some(category);
                text += &if is_linked { format!(" {word} {rest}") } else { format!(" {rest}") };
            }
            _ => text += &item.written,
        }
    }
    text
}
