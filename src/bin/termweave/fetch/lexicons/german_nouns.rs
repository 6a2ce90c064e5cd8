//! The nouns of the German Wiktionary, as a table with a column for each case.

use anyhow::{Context, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use termweave::Gender;
use termweave::language::lexicon::{LexiconWriter, NO_FORM, Tag};

use super::source::Source;
use crate::fetch::package::Package;

pub(super) const SOURCE: Source = Source {
    language: "de",
    parts: &[(
        Package::pypi(
            "german-nouns",
            "1.2.5",
            "0f113c59ea331aae750bc03c7b6c7217bae975c6677b4df8d8932093093f509f",
        ),
        &["german_nouns/nouns.csv"],
    )],
    credit: "German nouns by the authors of the German Wiktionary, compiled by Gregor Weichbrodt.\n\
             Reduced and converted by termweave. Licence: CC BY-SA 4.0.",
    convert: |files, lexicon| convert(&files[0], lexicon),
};

/// A shorter word at the end of another is there by chance too often.
const SHORTEST_HEAD: usize = 4;

struct Noun {
    word: String,
    gender: Gender,
    /// The plural, the genitive and the dative.
    forms: [String; 3],
}

fn convert(bytes: &[u8], lexicon: &mut LexiconWriter) -> Result<()> {
    let mut table = csv::Reader::from_reader(bytes);
    let columns = FxHashMap::from_iter(table.headers()?.iter().map(str::to_owned).zip(0..));
    let column =
        |name: &str| columns.get(name).copied().with_context(|| format!("it has no column `{name}`"));
    // Where a noun has variants, they are numbered.
    let variants = |name: &str| Ok::<_, anyhow::Error>([column(name)?, column(&format!("{name} 1"))?]);
    let [gender, other_gender] = [variants("genus")?, [column("genus 2")?; 2]];
    let singular = variants("nominativ singular")?;
    let forms = [variants("nominativ plural")?, variants("genitiv singular")?, variants("dativ singular")?];
    let (lemma, class) = (column("lemma")?, column("pos")?);
    let mut nouns = Vec::new();
    for row in table.records() {
        let row = row?;
        let cell = |columns: [usize; 2]| columns.map(|at| &row[at]).into_iter().find(|cell| !cell.is_empty());
        let (word, class) = (&row[lemma], &row[class]);
        let is_adjectival = class.contains("adjektivische Deklination");
        if class != "Substantiv" && !is_adjectival || word.chars().skip(1).any(char::is_uppercase) {
            continue;
        }
        let genders = [gender, other_gender].map(|columns| cell(columns).and_then(Gender::from_label));
        match (genders[0], cell(singular)) {
            (Some(gender), _) if is_adjectival => lexicon.add(word, Tag::AdjectivalNoun(gender), &[]),
            (Some(_), Some(_)) => nouns.extend(genders.into_iter().flatten().map(|gender| Noun {
                word: word.to_lowercase(),
                gender,
                forms: forms.map(|columns| cell(columns).unwrap_or(NO_FORM).to_lowercase()),
            })),
            // A plural shows no gender.
            (_, None) if cell(forms[0]) == Some(word) => {
                lexicon.add(word, Tag::Plural(Gender::Masculine), &[])
            }
            _ => {}
        }
    }
    let beginnings = beginnings_of_compounds(&nouns);
    for noun @ Noun { word, gender, forms: [plural, genitive, dative] } in &nouns {
        lexicon.add(word, Tag::Noun(*gender), &[plural, genitive, dative, &compound_form(noun, &beginnings)]);
        if plural != NO_FORM {
            lexicon.add(plural, Tag::Plural(*gender), &[]);
        }
    }
    Ok(())
}

/// How often each text stands before another noun in a noun.
fn beginnings_of_compounds(nouns: &[Noun]) -> FxHashMap<&str, usize> {
    let words = FxHashSet::from_iter(nouns.iter().map(|noun| noun.word.as_str()));
    let mut counts = FxHashMap::default();
    for word in &words {
        let splits = word.char_indices().map(|(at, _)| word.split_at(at));
        for (beginning, _) in splits.filter(|(_, head)| head.len() >= SHORTEST_HEAD && words.contains(head)) {
            *counts.entry(beginning).or_default() += 1;
        }
    }
    counts
}

/// The form with which the noun begins most compounds. It is empty if too few show it.
fn compound_form(
    Noun { word, forms: [plural, ..], .. }: &Noun,
    beginnings: &FxHashMap<&str, usize>,
) -> String {
    let linked = ["ns", "es", "s"].map(|link| format!("{word}{link}"));
    let counted = linked.into_iter().chain([plural.clone(), word.clone()]);
    let counted = counted.filter_map(|form| Some((*beginnings.get(&*form)?, form)));
    counted
        .max_by_key(|(count, _)| *count)
        .filter(|(count, _)| *count >= 2)
        .map(|(_, form)| form)
        .unwrap_or_default()
}
