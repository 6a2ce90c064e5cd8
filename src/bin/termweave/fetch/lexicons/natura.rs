//! The Portuguese dictionary of Projecto Natura. After each word and its flags, it gives the class and the gender.

use anyhow::Result;
use termweave::language::grammar::Grammar;
use termweave::language::lexicon::{LexiconWriter, Tag};
use termweave::language::morphology::Paradigm;
use termweave::{Gender, PartOfSpeech};

use super::source::Source;
use crate::fetch::package::Package;

pub(super) const SOURCE: Source = Source {
    language: "pt",
    parts: &[(
        Package::npm(
            "dictionary-pt-pt",
            "2.0.0",
            "91dfb9749a4221dcdd7a7dd9a0270ed1cf878fe5f93c65599a789dbfda2ced5c",
        ),
        &["index.dic"],
    )],
    credit: "The Portuguese dictionary of Projecto Natura, by José João de Almeida, Rui Vilela and Alberto Simões.\n\
             Reduced and converted by termweave. Licence: MPL 1.1, LGPL 2.1 or GPL 2, at your choice.",
    convert: |files, lexicon| convert(&files[0], lexicon),
};

/// These suffixes settle the gender, which the dictionary has wrong for some words with them.
const SURE_SUFFIXES: [&str; 4] = ["ção", "dade", "agem", "tude"];

fn convert(bytes: &[u8], lexicon: &mut LexiconWriter) -> Result<()> {
    for line in str::from_utf8(bytes)?.lines() {
        // A `$` marks an irregular form of another word.
        let Some((entry, features)) = line.split_once('\t').filter(|_| !line.contains('$')) else { continue };
        let (word, flags) = entry.split_once('/').unwrap_or((entry, ""));
        let has = |wanted: &str| features.split([',', '[', ']']).any(|feature| feature == wanted);
        // Without that flag, a compound has its plural in the first part.
        if !word.starts_with(char::is_lowercase) || word.contains('-') && !flags.contains('p') {
            continue;
        }
        let genders: &[Gender] = match forms(word, PartOfSpeech::Noun, None).and_then(|own| own.gender()) {
            Some(by_rule) if SURE_SUFFIXES.iter().any(|suffix| word.ends_with(suffix)) => &[by_rule],
            _ if has("G=m") => &[Gender::Masculine],
            _ if has("G=f") => &[Gender::Feminine],
            _ => &[Gender::Masculine, Gender::Feminine],
        };
        if has("CAT=nc") || has("CAT=a_nc") {
            for &gender in genders {
                match has("N=p") {
                    true => lexicon.add(word, Tag::Plural(gender), &[]),
                    false => add_noun(word, flags, gender, lexicon),
                }
            }
        }
        if (has("CAT=adj") || has("CAT=a_nc")) && !has("G=f") {
            let feminine = forms(word, PartOfSpeech::Adjective, None).filter(|_| has("G=m"));
            let feminine = feminine.as_ref().and_then(|own| own.text(Gender::Feminine)).unwrap_or(word);
            lexicon.add(word, Tag::Adjective, &[&plural(word, flags), feminine]);
            lexicon.add(feminine, Tag::FeminineAdjective, &[]);
            if has("CAT=a_nc") && feminine != word {
                add_noun(feminine, "", Gender::Feminine, lexicon);
            }
        }
        if has("CAT=v") && has("T=inf") {
            lexicon.add(word, Tag::Verb, &[]);
        }
    }
    Ok(())
}

fn add_noun(word: &str, flags: &str, gender: Gender, lexicon: &mut LexiconWriter) {
    let plural = plural(word, flags);
    lexicon.add(word, Tag::Noun(gender), &[&plural]);
    lexicon.add(&plural, Tag::Plural(gender), &[]);
}

/// Two flags mark the plurals that the language's own rules would not give.
fn plural(word: &str, flags: &str) -> String {
    let irregular = [('a', "ão", "ãos"), ('a', "il", "eis"), ('e', "ão", "ães")];
    let mut flagged = irregular.into_iter().filter(|(flag, ..)| flags.contains(*flag));
    flagged.find_map(|(_, old, new)| Some(format!("{}{new}", word.strip_suffix(old)?))).unwrap_or_else(|| {
        let regular = forms(word, PartOfSpeech::Noun, Some(Gender::Masculine));
        regular.and_then(|mut own| own.cells.pop()).map(|cell| cell.text.value).unwrap_or_default()
    })
}

fn forms(word: &str, class: PartOfSpeech, gender: Option<Gender>) -> Option<Paradigm> {
    let grammar = Grammar { gender, ..Grammar::default() };
    termweave::language::of(SOURCE.language).morphology()?.paradigm(word, class, &grammar, false, None)
}
