//! The Russian nouns and adjectives of OpenCorpora, as pymorphy compiles them.
//!
//! A word graph has each form with the number of its paradigm and its place there. A paradigm is a list of endings
//! and tags, whose first is the dictionary form.

use anyhow::{Context, Result};
use termweave::Gender::{Feminine, Masculine, Neuter};
use termweave::language::lexicon::{LexiconWriter, NO_FORM, Tag};

use super::source::Source;
use crate::fetch::package::Package;

pub(super) const SOURCE: Source = Source {
    language: "ru",
    parts: &[(
        Package::pypi(
            "pymorphy3-dicts-ru",
            "2.4.417150.4580142",
            "718bac64c73c10c16073a199402657283d9b64c04188b694f6d3e9b0d85440f4",
        ),
        &[
            "pymorphy3_dicts_ru/data/words.dawg",
            "pymorphy3_dicts_ru/data/paradigms.array",
            "pymorphy3_dicts_ru/data/suffixes.json",
            "pymorphy3_dicts_ru/data/gramtab-opencorpora-int.json",
        ],
    )],
    credit: "The Russian dictionary of OpenCorpora, by its contributors, compiled for pymorphy.\n\
             Reduced and converted by termweave. Licence: CC BY-SA 3.0.",
    convert,
};

const CASES: [&str; 6] = ["nomn", "gent", "datv", "accs", "ablt", "loct"];
/// Names and abbreviations.
const LEFT_OUT: [&str; 7] = ["Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr"];
/// Forms that are informal, old or wrong.
const UNUSUAL: [&str; 6] = ["Infr", "Slng", "Arch", "Erro", "Dist", "V-"];
/// It parts a word from its two numbers, which are in Base64.
const SEPARATOR: u8 = 1;

/// The words that share their endings.
struct Class<'a> {
    tag: Tag,
    lemma_ending: &'a str,
    /// For the lexicon's columns.
    endings: Vec<Option<&'a str>>,
}

impl<'a> Class<'a> {
    /// `forms` are the endings with their tags.
    fn new(forms: &[(&'a str, &str)]) -> Option<Self> {
        let &(lemma_ending, tags) =
            forms.first().filter(|(_, tags)| !LEFT_OUT.iter().any(|own| tags.contains(own)))?;
        if tags.starts_with("ADJF") {
            return Some(Self { tag: Tag::Adjective, lemma_ending, endings: Vec::new() });
        }
        let genders = [("femn", Feminine), ("neut", Neuter)];
        let gender =
            genders.into_iter().find(|(name, _)| tags.contains(name)).map_or(Masculine, |(_, own)| own);
        let tag = match tags.strip_prefix("NOUN")? {
            own if own.contains("plur") => Tag::Plural(gender),
            own if own.contains("anim") => Tag::AnimateNoun(gender),
            _ => Tag::Noun(gender),
        };
        let ending = |(number, case): (&str, &str)| {
            let own = forms.iter().filter(|(_, tags)| tags.contains(number) && tags.contains(case));
            own.min_by_key(|(_, tags)| UNUSUAL.iter().any(|mark| tags.contains(mark)))
                .map(|(ending, _)| *ending)
        };
        let cells = ["sing", "plur"].into_iter().flat_map(|number| CASES.map(|case| (number, case)));
        Some(Self { tag, lemma_ending, endings: cells.skip(1).map(ending).collect() })
    }
}

fn convert(files: &[Vec<u8>], lexicon: &mut LexiconWriter) -> Result<()> {
    let (suffixes, tags): (Vec<String>, Vec<String>) =
        (serde_json::from_slice(&files[2])?, serde_json::from_slice(&files[3])?);
    let classes = classes(&files[1], &suffixes, &tags).context("its paradigms are damaged")?;
    let mut graph = Graph::parse(&files[0]).context("its words are damaged")?;
    let mut lemmas = Vec::new();
    graph.walk(0, &mut Vec::new(), &mut |word, paradigm, place| {
        let class = classes.get(paradigm).and_then(Option::as_ref).filter(|_| place == 0);
        lemmas.extend(class.map(|class| (String::from_utf8_lossy(word).into_owned(), class)));
        class.is_some()
    });
    // Of homographs, a thing comes first.
    lemmas.sort_by_key(|(_, class)| matches!(class.tag, Tag::AnimateNoun(_)));
    for (word, class) in lemmas {
        let stem = word.strip_suffix(class.lemma_ending).unwrap_or(&word);
        let form =
            |ending: &Option<&str>| ending.map_or(NO_FORM.to_owned(), |ending| format!("{stem}{ending}"));
        let forms = Vec::from_iter(class.endings.iter().map(form));
        lexicon.add(&word, class.tag, &Vec::from_iter(forms.iter().map(String::as_str)));
    }
    Ok(())
}

/// Each paradigm has its length, and then the numbers of its endings, of its tags and of its prefixes.
fn classes<'a>(bytes: &[u8], suffixes: &'a [String], tags: &[String]) -> Option<Vec<Option<Class<'a>>>> {
    let numbers = Vec::from_iter(bytes.as_chunks().0.iter().map(|&own| usize::from(u16::from_le_bytes(own))));
    let (&count, mut rest) = numbers.split_first()?;
    let mut next = || {
        let length = *rest.split_off_first()?;
        let (endings, own_tags) = rest.split_off(..length)?.split_at(length / 3);
        let form = |(&ending, &tag): (&usize, &usize)| {
            Some((suffixes.get(ending)?.as_str(), tags.get(tag)?.as_str()))
        };
        Some(Class::new(&endings.iter().zip(own_tags).map(form).collect::<Option<Vec<_>>>()?))
    };
    (0..count).map(|_| next()).collect()
}

/// A word graph in a double array, as dawgdic writes it.
struct Graph<'b> {
    units: &'b [[u8; 4]],
    /// For each node, the byte that leads to its first child and that of its next sibling.
    guide: &'b [[u8; 2]],
    /// The nodes after which no wanted word ends. Millions of forms run through few of them.
    is_barren: Vec<bool>,
}

impl<'b> Graph<'b> {
    fn parse(bytes: &'b [u8]) -> Option<Self> {
        let (count, rest) = bytes.split_first_chunk()?;
        let (units, rest) = rest.split_at_checked(4 * u32::from_le_bytes(*count) as usize)?;
        let (units, guide) = (units.as_chunks().0, rest.get(4..)?.as_chunks().0);
        Some(Self { units, guide, is_barren: vec![false; units.len()] })
    }

    fn child(&self, node: usize, byte: u8) -> usize {
        let unit = u32::from_le_bytes(self.units[node]) as usize;
        let offset = (unit >> 10) << ((unit & 1 << 9) >> 6);
        node ^ offset ^ usize::from(byte)
    }

    /// Offers each word after a `key` with its two numbers, and says whether `take` has wanted any.
    fn walk(
        &mut self,
        node: usize,
        key: &mut Vec<u8>,
        take: &mut impl FnMut(&[u8], usize, usize) -> bool,
    ) -> bool {
        let (mut byte, mut is_wanted) = (self.guide[node][0], false);
        let separator = memchr::memchr(SEPARATOR, key);
        if let (0, Some(at)) = (byte, separator) {
            let (paradigm, place) = two_numbers(&key[at + 1..]);
            return take(&key[..at], paradigm, place);
        }
        while byte != 0 {
            let child = self.child(node, byte);
            key.push(byte);
            is_wanted |= !self.is_barren[child] && self.walk(child, key, take);
            key.pop();
            byte = self.guide[child][1];
        }
        // Inside the numbers, what is wanted depends on the way there.
        self.is_barren[node] = !is_wanted && separator.is_none();
        is_wanted
    }
}

/// Two numbers of 16 bits, from the first six digits of Base64.
fn two_numbers(digits: &[u8]) -> (usize, usize) {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let value = |&digit: &u8| memchr::memchr(digit, DIGITS).unwrap_or_default() as u64;
    let bits = digits.iter().take(6).map(value).fold(0, |bits, digit| bits << 6 | digit) >> 4;
    ((bits >> 16) as usize, (bits & 0xFFFF) as usize)
}
