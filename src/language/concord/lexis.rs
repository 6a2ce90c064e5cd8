//! The kinds of words that agree with a noun, in a language that has masculine and feminine forms of them.

use crate::language::WordList;
use crate::language::dictionary::Dictionary;
use crate::language::grammar::Gender;
use crate::language::lexicon::Tag;
use crate::language::morphology::{Shape, bases};
use crate::language::rows::Row;

/// In letters.
const SHORTEST_STEM: usize = 2;

/// What such a language says of agreement. Its lists of strings have a [`Row`] in each.
pub struct Tables {
    /// The endings of adjectives, the longest first. A lexicon tells which are a word's.
    pub adjective_endings: &'static [&'static str],
    /// Those that no lexicon need confirm.
    pub participle_endings: &'static [&'static str],
    /// The endings of the plurals of adjectives that serve both genders, each with that of the singular.
    pub common_plurals: &'static [(&'static str, &'static str)],
    /// The masculines that only stand before a noun, as `buen` does.
    pub shortened: WordList,
    /// The endings of verbs that look like such a form, each with that of the infinitive.
    pub verb_endings: &'static [(&'static str, &'static str)],
    /// The pronouns that translate one of the source, those that look like articles, and all others.
    pub personal_pronouns: &'static [&'static str],
    pub object_pronouns: &'static [&'static str],
    pub other_pronouns: &'static [&'static str],
    /// Those that show no gender.
    pub relative_pronouns: WordList,
    /// The verbs after which an adjective agrees with the subject, and those after which a participle does not.
    pub copulas: WordList,
    pub auxiliaries: WordList,
    /// Whether that participle agrees with an object before it.
    pub agrees_with_object: bool,
    /// Those that may stand before an adjective. A `~` is any stem, and a `_` a space.
    pub adverbs: WordList,
    pub conjunctions: WordList,
    /// These and their like stand between a determiner and its noun, and do not agree.
    pub numerals: WordList,
}

/// The tables, and the language's other words that agreement concerns.
pub struct Lexis {
    pub(super) tables: &'static Tables,
    /// The contractions come first, since `de la` ends in `la`.
    pub determiners: Vec<Row>,
    /// Those that no rule gives, or that mostly stand before their noun.
    pub adjectives: Vec<Row>,
    /// The endings that only an adjective before its noun has.
    pub leading_endings: Vec<Row>,
    /// The endings of a noun's other forms, each with that of one that the lexicon lists.
    pub noun_endings: &'static [(&'static str, &'static str)],
    pub bare_prepositions: WordList,
    /// Those that have merged with an article.
    pub contractions: Vec<String>,
    pub function_words: WordList,
    pub shape: fn(&str, Gender) -> Shape,
    adjective_endings: Vec<Row>,
    participle_endings: Vec<Row>,
    /// The personal ones, those of objects, and the others.
    pub(super) pronouns: [Vec<Row>; 3],
}

/// A word has the form in one column of its row, and is to get that in another.
#[derive(Clone, Copy)]
pub struct Shift {
    pub from: usize,
    pub to: usize,
}

/// What a word is as an adjective, with its forms after a [`Shift`].
pub(super) enum Adjective {
    Sure(String),
    /// Only its ending speaks for it.
    Possible(Vec<String>),
    /// It has one form for both genders.
    Common,
}

impl Lexis {
    pub fn new(tables: &'static Tables) -> Self {
        Self {
            tables,
            determiners: Vec::new(),
            adjectives: Vec::new(),
            leading_endings: Vec::new(),
            noun_endings: &[],
            bare_prepositions: WordList::default(),
            contractions: Vec::new(),
            function_words: WordList::default(),
            shape: |_, _| Shape::Plain,
            adjective_endings: Row::parse_all(tables.adjective_endings),
            participle_endings: Row::parse_all(tables.participle_endings),
            pronouns: [tables.personal_pronouns, tables.object_pronouns, tables.other_pronouns]
                .map(Row::parse_all),
        }
    }

    pub(super) fn is_preposition(&self, word: &str) -> bool {
        self.bare_prepositions.contains(word) || self.contractions.iter().any(|own| own == word)
    }

    pub(super) fn is_determiner(&self, word: &str) -> bool {
        self.determiners.iter().any(|row| row.has(word))
    }

    pub(super) fn is_adverb(&self, word: &str) -> bool {
        let is_it = |own: &str| own.strip_prefix('~').map_or(own == word, |ending| word.ends_with(ending));
        self.tables.adverbs.words().any(is_it)
    }

    pub(super) fn is_function_word(&self, word: &str) -> bool {
        let Tables { copulas, auxiliaries, conjunctions, .. } = *self.tables;
        [self.function_words, copulas, auxiliaries, conjunctions].iter().any(|list| list.contains(word))
            || self.is_preposition(word)
            || self.is_adverb(word)
            || self.is_determiner(word)
    }

    pub(super) fn may_be_verb(&self, word: &str, dictionary: Dictionary) -> bool {
        bases(word, self.tables.verb_endings)
            .skip(1)
            .any(|base| dictionary.tags(&base).any(|tag| tag == Tag::Verb))
    }

    /// Whether a word is an infinitive or a finite verb, of which a lexicon lists none.
    pub(super) fn is_verb(&self, word: &str, dictionary: Dictionary) -> bool {
        let is_unlisted =
            || bases(word, self.tables.common_plurals).all(|base| dictionary.tags(&base).next().is_none());
        self.tables.auxiliaries.contains(word)
            || dictionary.tags(word).any(|tag| tag == Tag::Verb)
            || is_unlisted()
    }

    /// The genders that the lexicon has for a word as a noun.
    pub(super) fn genders(&self, word: &str, dictionary: Dictionary) -> Vec<Gender> {
        bases(word, self.noun_endings)
            .flat_map(|base| dictionary.tags(&base))
            .filter_map(Tag::gender)
            .collect()
    }

    fn listed_adjective(&self, word: &str, shift: Shift) -> Option<&Row> {
        let row = self.adjectives.iter().find(|row| row.has_in(shift.from, word));
        row.filter(|row| !self.tables.shortened.words().any(|short| row.has(short)))
    }

    /// A listed adjective, whose form depends on the next sound too, or one with an ending that only stands before a noun.
    pub(super) fn leading_adjective(
        &self,
        word: &str,
        shift: Shift,
        dictionary: Dictionary,
    ) -> Option<Adjective> {
        if self.adjectives.iter().any(|row| row.has_in(shift.from, word) || row.has_in(shift.to, word)) {
            return Some(Adjective::Common);
        }
        let mut readings = by_endings(&self.leading_endings, word, shift);
        let (row, stem) =
            readings.find(|(_, stem)| dictionary.tags(stem).any(|tag| tag == Tag::Adjective))?;
        Some(Adjective::Sure(row.with_stem(stem, shift.to)))
    }

    pub(super) fn adjective(&self, word: &str, shift: Shift, dictionary: Dictionary) -> Option<Adjective> {
        if let Some(row) = self.listed_adjective(word, shift) {
            return Some(Adjective::Sure(row.with_stem("", shift.to)));
        }
        if !word.chars().all(char::is_alphabetic) || self.is_function_word(word) {
            return None;
        }
        let has = |word: &str, wanted: Tag| dictionary.tags(word).any(|tag| tag == wanted);
        let readings = Vec::from_iter(by_endings(&self.adjective_endings, word, shift));
        let confirmed = readings.iter().copied().find(|&(row, stem)| {
            has(&row.with_stem(stem, 0), Tag::Adjective)
                && has(&row.with_stem(stem, 1), Tag::FeminineAdjective)
        });
        if let Some((row, stem)) =
            confirmed.or_else(|| by_endings(&self.participle_endings, word, shift).next())
        {
            return Some(Adjective::Sure(row.with_stem(stem, shift.to)));
        }
        let mut forms = Vec::from_iter(readings.iter().map(|(row, stem)| row.with_stem(stem, shift.to)));
        let is_common = |singular: String| has(&singular, Tag::Adjective);
        if bases(word, self.tables.common_plurals).any(is_common) {
            return Some(Adjective::Common);
        }
        forms.retain(|form| form != word);
        (!forms.is_empty()).then_some(Adjective::Possible(forms))
    }
}

/// The rows of endings that fit a word, each with its stem.
fn by_endings<'r, 'w>(
    rows: &'r [Row],
    word: &'w str,
    shift: Shift,
) -> impl Iterator<Item = (&'r Row, &'w str)> {
    let stems = rows.iter().filter_map(move |row| Some((row, row.stem(shift.from, word)?)));
    // No ending at all fits any word, but `dure` has the other one already.
    let has_other =
        move |row: &Row, stem: &str| row.stem(shift.to, word).is_some_and(|other| other.len() < stem.len());
    stems.filter(move |(row, stem)| stem.chars().count() >= SHORTEST_STEM && !has_other(row, stem))
}
