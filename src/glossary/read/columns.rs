//! Works out what each column of a table holds, from its header or, without one, from its first rows.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::entry::squash;
use super::features::Feature;
use crate::Result;
use crate::glossary::GlossaryOptions;
use crate::language::pair::LanguagePair;
use crate::language::tags::{is_common, is_undetermined, primary};
use crate::language::{self, WordList};
use crate::text::rows::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Source,
    Target,
    SourceLanguage,
    TargetLanguage,
    Id,
    Status,
    CaseSensitive,
    Stemmed,
    Required,
    DoNotTranslate,
}

impl Role {
    fn translated_headings(self) -> impl Iterator<Item = &'static str> {
        language::all().map(|language| language.table_labels()).flat_map(move |labels| {
            let headings = match self {
                Self::Source => labels.source,
                Self::Target => labels.target,
                Self::SourceLanguage => labels.source_language,
                Self::TargetLanguage => labels.target_language,
                _ => WordList::default(),
            };
            headings.words()
        })
    }
}

/// The headings of each role, in lower case and without spaces or punctuation. An earlier one wins,
/// and each language's own come last.
const HEADINGS: &[(Role, &str)] = &[
    (
        Role::Source,
        "source sourceterm sourceterms sourcestring sourcetext sourceentry sourcephrase sourceword src srcterm \
         original term terms word phrase from",
    ),
    (
        Role::Target,
        "target targetterm targetterms targetstring targettext targetentry targetphrase targetword tgt trg \
         tgtterm translation translations translatedterm translatedtext to",
    ),
    (Role::SourceLanguage, "sourcelang sourcelanguage srclang sourcelocale"),
    (Role::TargetLanguage, "targetlang targetlanguage tgtlang trglang targetlocale"),
    (Role::Id, "id stringid termid entryid conceptid"),
    (Role::Status, "status termstatus administrativestatus usagestatus"),
    (Role::CaseSensitive, "casesensitive matchcase"),
    (Role::Stemmed, "stemmed"),
    (Role::Required, "required"),
    (Role::DoNotTranslate, "donottranslate dnt untranslatable"),
];

/// Words that a heading may have beside its language, as in `English term` or `Source (en)`.
const FILLERS: [&str; 8] = ["term", "terms", "text", "source", "target", "translation", "word", "synonym"];

/// The roles of a table's columns. Several columns may hold sources or targets, as synonyms.
#[derive(Debug, Default)]
pub(super) struct Columns {
    roles: Vec<(Role, usize)>,
    /// The columns of grammar, each with the column of terms that it describes, or `None` for all.
    features: Vec<(Feature, usize, Option<usize>)>,
}

impl Columns {
    pub fn all(&self, role: Role) -> impl Iterator<Item = usize> {
        self.roles.iter().filter(move |(other, _)| *other == role).map(|&(_, column)| column)
    }

    pub fn first(&self, role: Role) -> Option<usize> {
        self.all(role).next()
    }

    /// The columns that `row` names, or `None` if it is no header. A header of other languages than
    /// those wanted is an error.
    pub fn from_header(row: &Row, options: &GlossaryOptions) -> Option<Result<Self>> {
        let labels: Vec<String> = row.cells.iter().map(|cell| squash(cell)).collect();
        let mut columns = Self::default();
        for &(role, headings) in HEADINGS {
            let column = headings
                .split_whitespace()
                .chain(role.translated_headings())
                .find_map(|heading| labels.iter().position(|label| label == heading));
            columns.roles.extend(column.map(|column| (role, column)));
        }
        let tags = row
            .cells
            .iter()
            .enumerate()
            .filter_map(|(column, cell)| Some((column, language_in(cell, options)?)));
        let tags: Vec<(usize, String)> = tags.collect();
        let has_terms =
            |columns: &Self| columns.first(Role::Source).and(columns.first(Role::Target)).is_some();

        // `English,Englisch` is an entry, but `en-US,en-GB` is a header.
        let language_or_region =
            |tag: &String| if tag.contains(['-', '_']) { tag.to_lowercase() } else { primary(tag) };
        if tags.iter().map(|(_, tag)| language_or_region(tag)).collect::<BTreeSet<_>>().len() >= 2 {
            match columns.assign_languages(&tags, options) {
                Err(cause) if !has_terms(&columns) => return Some(Err(cause)),
                _ => {}
            }
        } else if let [(column, tag)] = &tags[..] {
            // `Term,German` or `English,Translation`
            for (role, wanted) in
                [(Role::Source, &options.source_language), (Role::Target, &options.target_language)]
            {
                if columns.first(role).is_none() && primary(tag) == primary(wanted) {
                    columns.roles.push((role, *column));
                }
            }
        }
        if columns.first(Role::Source).or(columns.first(Role::Target)).is_none() {
            // Without other term columns, `Source language` heads the terms themselves.
            for (role, _) in &mut columns.roles {
                *role = match *role {
                    Role::SourceLanguage => Role::Source,
                    Role::TargetLanguage => Role::Target,
                    other => other,
                };
            }
        }
        columns.find_features(row, &tags, options);
        has_terms(&columns).then_some(Ok(columns))
    }

    /// A column of grammar describes the terms that its heading names, as in `gender (de)`, or else the nearest on
    /// its left. A part of speech holds for the whole row.
    fn find_features(&mut self, header: &Row, tags: &[(usize, String)], options: &GlossaryOptions) {
        let targets = Vec::from_iter(self.all(Role::Target));
        let terms = self
            .all(Role::Source)
            .chain(self.all(Role::Target))
            .chain(tags.iter().map(|(column, _)| *column));
        let terms = Vec::from_iter(terms);
        for (column, heading) in header.cells.iter().enumerate().filter(|(column, _)| !terms.contains(column))
        {
            let words = heading.split([' ', '_', ':', '(', ')', '[', ']']).filter(|word| !word.is_empty());
            let (owners, name): (Vec<_>, Vec<_>) = words.partition(|word| {
                ["source", "target"].contains(&&*squash(word))
                    || Feature::named(word).is_none() && language_in(word, options).is_some()
            });
            let Some(feature) = Feature::named(heading).or_else(|| Feature::named(&name.concat())) else {
                continue;
            };
            let nearest = terms.iter().copied().filter(|&own| own < column).max();
            let next = terms
                .iter()
                .copied()
                .filter(|&own| own > column && !self.all(Role::Source).any(|source| source == own))
                .min();
            let described = match owners.first().filter(|_| Feature::named(heading).is_none()) {
                _ if feature == Feature::PartOfSpeech => None,
                Some(owner)
                    if squash(owner) != "target" && primary(owner) != primary(&options.target_language) =>
                {
                    continue;
                }
                Some(_) => nearest.filter(|own| targets.contains(own)).or(targets.first().copied()),
                // The article's column often stands before the noun's.
                None if feature == Feature::Gender
                    && !language::of(&options.source_language).has_genders() =>
                {
                    nearest.filter(|own| !self.all(Role::Source).any(|source| source == *own)).or(next)
                }
                None => nearest.or(next),
            };
            self.features.push((feature, column, described));
        }
    }

    /// The columns of grammar for a column of terms.
    pub fn features_of(&self, terms: usize) -> impl Iterator<Item = (Feature, usize)> {
        let own =
            self.features.iter().filter(move |(.., described)| described.is_none_or(|own| own == terms));
        own.map(|&(feature, column, _)| (feature, column))
    }

    /// The heading, or else the number, of each column that is in use and is not read.
    pub fn ignored(&self, header: Option<&Row>, rows: &[Row]) -> Vec<String> {
        let features =
            self.all(Role::Target).flat_map(|terms| self.features_of(terms)).map(|(_, column)| column);
        let read = BTreeSet::from_iter(self.roles.iter().map(|&(_, column)| column).chain(features));
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let is_ignored =
            |column: &usize| !read.contains(column) && rows.iter().any(|row| !row.cell(*column).is_empty());
        let name = |column| match header.map_or("", |header| header.cell(column)) {
            "" => format!("column {}", column + 1),
            heading => format!("{heading:?}"),
        };
        (0..width).filter(is_ignored).map(name).collect()
    }

    fn assign_languages(&mut self, tags: &[(usize, String)], options: &GlossaryOptions) -> Result<()> {
        let languages = if is_undetermined(&options.source_language) && tags.len() == 2 {
            LanguagePair { source: [tags[0].1.clone()].into(), target: [tags[1].1.clone()].into() }
        } else {
            LanguagePair::choose(
                &tags.iter().map(|(_, tag)| tag.clone()).collect(),
                options.languages(),
                "terms",
            )?
        };
        let is_language = |column| tags.iter().any(|&(other, _)| other == column);
        self.roles
            .retain(|&(role, column)| !matches!(role, Role::Source | Role::Target) && !is_language(column));
        for (role, chosen) in [(Role::Source, languages.source), (Role::Target, languages.target)] {
            self.roles.extend(
                tags.iter().filter(|(_, tag)| chosen.contains(tag)).map(|&(column, _)| (role, column)),
            );
        }
        Ok(())
    }

    /// Without a header the terms come first, after any empty columns and row numbers. DeepL's two
    /// language codes may follow them.
    pub fn from_sample(rows: &[Row]) -> Self {
        let rows: Vec<&Row> = rows.iter().filter(|row| row.filled_cells() >= 2).collect();
        let is_margin = |column: usize| {
            let is_blank = rows.iter().all(|row| row.cell(column).is_empty());
            let counts_rows = rows.iter().zip(0..).all(|(row, count)| {
                row.cells.len() > column + 2
                    && row.cell(column).parse().is_ok_and(|number: u32| number.abs_diff(count) <= 1)
            });
            !rows.is_empty() && (is_blank || counts_rows)
        };
        let first = (0..).find(|&column| !is_margin(column)).unwrap_or(0);
        let mut roles = vec![(Role::Source, first), (Role::Target, first + 1)];
        let is_code =
            |cell: &str| is_common(cell) && cell.split(['-', '_']).next().is_some_and(|code| code.len() == 2);
        let with_codes =
            rows.iter().filter(|row| is_code(row.cell(first + 2)) && is_code(row.cell(first + 3)));
        if 2 * with_codes.count() > rows.len() {
            roles.extend([(Role::SourceLanguage, first + 2), (Role::TargetLanguage, first + 3)]);
        }
        Self { roles, ..Self::default() }
    }
}

/// The language that a heading names, if it names nothing else.
fn language_in(heading: &str, options: &GlossaryOptions) -> Option<String> {
    let is_filler = |word: &str| FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word));
    // A POSIX locale may name its encoding and a variant, as `de_DE.UTF-8@euro` does.
    static LOCALE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^([a-z]{2,3}(?:[_-][a-z]{2})?)(?:\.(?:utf|iso|cp|koi|euc|gb)[\w-]*(?:@\w+)?|@(?:euro|latin))$")
            .expect("it is valid")
    });
    // Compiling the pattern would take most of a small glossary's time.
    let heading = &*if heading.contains(['.', '@']) { LOCALE.replace(heading, "$1") } else { heading.into() };
    let (name, remark) = heading.split_once(['(', '[']).unwrap_or((heading, ""));
    let words = |text| {
        str::split(text, [' ', '-', '_', ':', ')', ']']).filter(|word| !word.is_empty() && !is_filler(word))
    };
    let mut subtags: Vec<&str> = words(name).collect();
    if subtags.is_empty() {
        subtags = words(remark).collect();
    }
    let (language, region) = subtags.split_first()?;
    let is_region = |subtag: &&str| {
        subtag.len() == 2 || ["hans", "hant", "latn", "cyrl", "419"].contains(&&*subtag.to_lowercase())
    };
    let is_wanted = [&options.source_language, &options.target_language]
        .iter()
        .any(|tag| primary(tag) == primary(language));
    // `ID` and `No` seldom mean Indonesian and Norwegian.
    let is_meant = is_common(language) && !["id", "no"].contains(&&*language.to_lowercase());
    ((is_wanted || is_meant) && region.iter().all(is_region)).then(|| subtags.join("-"))
}
