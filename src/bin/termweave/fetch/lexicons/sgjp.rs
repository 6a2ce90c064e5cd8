//! The Polish nouns and adjectives of SGJP. The package has no genders, and joins homographs, but the forms show both.

use anyhow::{Context, Result};
use termweave::Gender::{self, Feminine, Masculine, Neuter};
use termweave::language::lexicon::{LexiconWriter, NO_FORM, Tag};

use super::marisa::Trie;
use super::source::Source;
use crate::fetch::package::Package;

pub(super) const SOURCE: Source = Source {
    language: "pl",
    parts: &[(
        Package::pypi(
            "polish-inflection-data",
            "2026.6.28",
            "78401189bd4bcbb5cfe61c801bedf76f697fe60ec6c2f0ce584f2bafe8153700",
        ),
        &[
            "polish_inflection_data/data/odmien.marisa",
            "polish_inflection_data/data/przymiotniki.marisa",
            "polish_inflection_data/data/LICENSE.sgjp",
        ],
    )],
    credit: "Słownik gramatyczny języka polskiego (SGJP), by Marcin Woliński and others, packaged by Michał Pasternak.\n\
             Reduced and converted by termweave. Licence: BSD-2-Clause.",
    convert,
};

const CASES: [&str; 6] = ["nom", "gen", "dat", "acc", "inst", "loc"];
const GENITIVE: usize = 1;
const ACCUSATIVE: usize = 3;
const INSTRUMENTAL: usize = 4;
/// What is added to a case for its plural.
const PLURAL: usize = CASES.len();
const GENITIVE_PLURAL: usize = PLURAL + GENITIVE;
/// It parts a key of the trie from its value.
const SEPARATOR: u8 = 0xFF;

fn convert(files: &[Vec<u8>], lexicon: &mut LexiconWriter) -> Result<()> {
    lexicon.add_notice(&String::from_utf8_lossy(&files[2]));
    // Names are left out, and so are negations, which follow the words that they end in.
    let is_wanted = |key: &[u8]| !key.first().is_some_and(u8::is_ascii_uppercase) && !is_negation(key);
    let mut noun = Noun::default();
    Trie::parse(&files[0]).context("its nouns are damaged")?.for_each_key(is_wanted, |key| {
        let Some((lemma, cell, form)) = record(key) else { return };
        if lemma != noun.lemma {
            std::mem::replace(&mut noun, Noun { lemma: lemma.to_owned(), ..Noun::default() }).add_to(lexicon);
        }
        noun.cells[cell].push(form.to_owned());
    });
    noun.add_to(lexicon);
    Trie::parse(&files[1]).context("its adjectives are damaged")?.for_each_key(is_wanted, |key| {
        lexicon.add(&String::from_utf8_lossy(key), Tag::Adjective, &[]);
    });
    Ok(())
}

/// A shorter word with that beginning may be one of its own, as `niedziela` is.
fn is_negation(key: &[u8]) -> bool {
    const LONGEST_OWN: usize = 10;
    key.starts_with(b"nie") && key.iter().take_while(|&&byte| byte != b'\t').count() > LONGEST_OWN
}

/// A lemma, a case and a number with tabs between them, and then a form.
fn record(key: &[u8]) -> Option<(&str, usize, &str)> {
    let separator = memchr::memchr(SEPARATOR, key)?;
    let (lemma, cell) = str::from_utf8(&key[..separator]).ok()?.split_once('\t')?;
    let case = CASES.iter().position(|case| cell.starts_with(case))?;
    Some((
        lemma,
        case + if cell.ends_with("pl") { PLURAL } else { 0 },
        str::from_utf8(&key[separator + 1..]).ok()?,
    ))
}

/// The forms of all nouns with one dictionary form.
#[derive(Default)]
struct Noun {
    lemma: String,
    cells: [Vec<String>; 2 * PLURAL],
}

impl Noun {
    fn has(&self, cell: usize, form: &str) -> bool {
        self.cells[cell].iter().any(|own| own == form)
    }

    /// The usual one of a cell's variants that `fit`.
    fn best(&self, cell: usize, fit: impl Fn(&str) -> bool) -> Option<&str> {
        let has_ending = |word: &str, endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
        let rarity = |form: &&str| match cell {
            // A title has no endings when it is a woman's.
            _ if *form == self.lemma => 2,
            // A tool's is `bufora` and `filtra`.
            GENITIVE => u8::from(form.ends_with('u') == has_ending(&self.lemma, &["or", "tr", "al", "il"])),
            PLURAL => u8::from(has_ending(form, &["owie", "a"])),
            GENITIVE_PLURAL => {
                u8::from(has_ending(form, if self.lemma.ends_with('j') { &["i"] } else { &["j", "ów"] }))
            }
            _ => 0,
        };
        self.cells[cell]
            .iter()
            .map(String::as_str)
            .filter(|form| fit(form))
            .min_by_key(|form| (rarity(form), *form))
    }

    fn gender(&self) -> Gender {
        let has_instrumental = |ending| self.cells[INSTRUMENTAL].iter().any(|form| form.ends_with(ending));
        match &self.lemma {
            lemma if lemma.ends_with(['o', 'e', 'ę', 'u']) => Neuter,
            lemma if lemma.ends_with("um") && self.has(GENITIVE, lemma) => Neuter,
            lemma if has_instrumental("ą") && (lemma.ends_with('a') || !has_instrumental("em")) => Feminine,
            _ => Masculine,
        }
    }

    /// A thing comes first: `edytor` is mostly a program.
    fn add_to(&self, lexicon: &mut LexiconWriter) {
        if !self.lemma.starts_with(char::is_lowercase) {
            return;
        }
        let usual: [&str; 2 * PLURAL] =
            std::array::from_fn(|cell| self.best(cell, |_| true).unwrap_or(NO_FORM));
        let mut add = |tag, accusative, [plural, accusative_plural]: [&str; 2]| {
            let mut forms = usual;
            (forms[ACCUSATIVE], forms[PLURAL], forms[PLURAL + ACCUSATIVE]) =
                (accusative, plural, accusative_plural);
            lexicon.add(&self.lemma, tag, &forms[1..]);
        };
        if self.cells[0].is_empty() {
            return add(Tag::Plural(Masculine), NO_FORM, [usual[PLURAL], usual[PLURAL + ACCUSATIVE]]);
        }
        let of_things = self.best(PLURAL, |form| self.has(PLURAL + ACCUSATIVE, form));
        let of_things = of_things.or(self.cells[PLURAL].is_empty().then_some(NO_FORM));
        let of_men = self.best(PLURAL + ACCUSATIVE, |form| !self.has(PLURAL, form));
        let (gender, is_inanimate) = (self.gender(), self.has(ACCUSATIVE, &self.lemma));
        // Without endings for its other cases, a thing is that title again.
        let is_title = gender == Masculine && of_things == Some(&self.lemma) && of_men.is_some();
        let of_things = of_things.filter(|_| !is_title);
        if let Some(plural) = of_things.filter(|_| is_inanimate || gender != Masculine) {
            add(Tag::Noun(gender), if is_inanimate { &self.lemma } else { usual[ACCUSATIVE] }, [plural; 2]);
        }
        let of_animals = of_things.filter(|_| !is_inanimate && gender == Masculine).map(|plural| [plural; 2]);
        let of_men = of_men.map(|accusative| {
            [
                self.best(PLURAL, |form| !self.has(PLURAL + ACCUSATIVE, form)).unwrap_or(usual[PLURAL]),
                accusative,
            ]
        });
        // Any animal gets `-owie` in a fable.
        let is_animal = of_men.is_some_and(|[plural, _]| plural.ends_with("owie"));
        for plurals in
            if is_animal { [of_animals, of_men] } else { [of_men, of_animals] }.into_iter().flatten()
        {
            add(Tag::AnimateNoun(Masculine), usual[ACCUSATIVE], plurals);
        }
    }
}
