//! All that termweave asks of a language, with the neutral answer to each question.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::address::{Address, Cues};
use super::clitics::Clitics;
use super::facts::FactWords;
use super::morphology::Morphology;
use super::stems::Snowball;
use super::syntax::Syntax;
use super::word_list::WordList;

/// Words whose full stop need not end a sentence, in lower case and without the stop.
#[derive(Clone, Copy)]
pub struct Abbreviations {
    /// These are always followed by more of their sentence.
    pub leading: WordList,
    /// These go on only before a number: `No. 5`, but `No. It is shut.`
    pub before_numbers: WordList,
}

impl Abbreviations {
    /// Titles and Latin that turn up in text of any language.
    const LEADING_EVERYWHERE: WordList = WordList("dr prof mr mrs ms st vs cf ca e.g i.e");
    const AFTER_NAMES: WordList = WordList("inc ltd co corp jr sr bros");

    pub const fn new(leading: &'static str, before_numbers: &'static str) -> Self {
        Self { leading: WordList(leading), before_numbers: WordList(before_numbers) }
    }

    pub fn leads(self, word: &str) -> bool {
        Self::LEADING_EVERYWHERE.contains(word) || self.leading.contains(word)
    }

    /// Whether the word is an abbreviation of any kind.
    pub fn lists(self, word: &str) -> bool {
        self.leads(word) || self.ends_name(word) || self.before_numbers.contains(word) || word == "etc"
    }

    /// Whether the word ends a name, so that its full stop may end the sentence too.
    pub fn ends_name(self, word: &str) -> bool {
        Self::AFTER_NAMES.contains(word)
    }
}

/// An ending that gives a noun its case.
#[derive(Clone, Copy, Debug)]
pub struct CaseEnding {
    pub text: &'static str,
    /// Whether it makes plurals too, which the verb would then follow.
    pub may_be_plural: bool,
}

/// What speakers of a language write in a glossary's table, in lower case and without spaces.
#[derive(Clone, Copy, Default)]
pub struct TableLabels {
    pub source: WordList,
    pub target: WordList,
    pub source_language: WordList,
    pub target_language: WordList,
    pub yes: WordList,
    pub no: WordList,
    /// The headings of the columns with grammar, and then what those hold.
    pub gender: WordList,
    pub part_of_speech: WordList,
    pub plural: WordList,
    pub masculine: WordList,
    pub feminine: WordList,
    pub neuter: WordList,
    pub noun: WordList,
    pub verb: WordList,
    pub adjective: WordList,
    pub proper_noun: WordList,
    pub other_class: WordList,
}

/// The rules of one language.
pub trait Language: Sync {
    // Where words end.

    /// Whether spaces stand between its words and between its sentences.
    fn has_spaces(&self) -> bool {
        true
    }

    /// Whether some bytes of a text are only part of a word, in a script that has no spaces to show it.
    fn is_part_of_word(&self, _text: &str, _span: &Range<usize>) -> bool {
        false
    }

    fn clitics(&self) -> Option<&'static Clitics> {
        None
    }

    // Where sentences end.

    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new("", "no nr art fig tel")
    }

    /// Whether `3.` can be an ordinal, as in `am 3. Mai`.
    fn has_dotted_ordinals(&self) -> bool {
        false
    }

    /// Words that open sentences and are no names, so that `in the U.S. The` splits.
    fn sentence_openers(&self) -> WordList {
        WordList::default()
    }

    /// Whether the text `after` a quotation that ends in `mark` belongs to the same sentence.
    fn continues_after_quotation(&self, _mark: &str, _after: &str) -> bool {
        false
    }

    /// The letters that make a number an ordinal, and so are no unit.
    fn ordinal_endings(&self) -> WordList {
        WordList::default()
    }

    /// Words, in lower case, before which a long sentence may be cut.
    fn clause_openers(&self) -> WordList {
        WordList::default()
    }

    /// Words that show the `$1` before them to be money, and no placeholder.
    fn large_numbers(&self) -> WordList {
        WordList::default()
    }

    /// The word that the model reads and writes in place of `&`.
    fn and(&self) -> &'static str {
        "&"
    }

    fn has_capitals(&self) -> bool {
        true
    }

    /// Whether headings give each word a capital.
    fn has_title_case(&self) -> bool {
        false
    }

    // Which words of a source match a term. They are passed in lower case.

    /// The stemmer behind the defaults of [`Self::stem`] and [`Self::is_form_of`].
    fn snowball(&self) -> Option<Snowball> {
        None
    }

    /// What a word has in common with its inflected forms.
    fn stem<'w>(&self, word: &'w str) -> Cow<'w, str> {
        self.snowball().map_or(word.into(), |snowball| snowball.stem(word))
    }

    /// Whether `word` is an inflected form of the dictionary form `base`.
    fn is_form_of(&self, base: &str, word: &str) -> bool {
        self.snowball().is_some_and(|snowball| snowball.is_form_of(base, word))
    }

    /// With it, nouns are told from verbs, and a stand-in can take a term's place.
    fn syntax(&self) -> Option<&'static dyn Syntax> {
        None
    }

    /// Words that after a hyphen make a new word of the one before, as in `add-on`.
    fn particles(&self) -> WordList {
        WordList::default()
    }

    // The forms of a target.

    fn has_genders(&self) -> bool {
        true
    }

    /// With it, a term gets its true forms, and the sentence agrees with it.
    fn morphology(&self) -> Option<&'static dyn Morphology> {
        None
    }

    /// Whether a Hunspell dictionary gives the forms of terms, or adds to those of the morphology.
    fn takes_forms_from_dictionary(&self) -> bool {
        self.morphology().is_none()
    }

    /// Whether such a dictionary finds the inflected forms of terms in a source.
    fn matches_by_dictionary(&self) -> bool {
        self.morphology().is_none() && self.has_spaces() && self.clitics().is_none()
    }

    /// Whether the word ends the part of a phrase that inflects, as in `Ventil zur Druckentlastung`.
    fn is_preposition(&self, _word: &str) -> bool {
        false
    }

    /// Whether a word in lower case shows the gender or the number of a noun after it.
    fn is_determiner(&self, word: &str) -> bool {
        self.morphology().is_some_and(|morphology| morphology.governed(word).is_some())
    }

    /// The plausible inflected forms of a noun and its adjectives. Some may be no words.
    fn inflect(&self, _words: &[&str]) -> Vec<String> {
        Vec::new()
    }

    /// `target`, and then its plausible inflected forms, without repeats. The model chooses among them.
    fn forms(&self, target: &str) -> Vec<String> {
        let words = Vec::from_iter(target.split(' '));
        let head_length = 1 + words[1..].iter().take_while(|word| !self.is_preposition(word)).count();
        let (head, rest) = words.split_at(head_length);
        let whole = |head: String| rest.iter().fold(head, |form, word| form + " " + word);
        let mut seen = FxHashSet::default();
        let forms = [target.to_owned()].into_iter().chain(self.inflect(head).into_iter().map(whole));
        forms.filter(|form| seen.insert(form.clone())).collect()
    }

    /// The most letters by which two forms of an article or adjective differ at their end.
    fn longest_ending(&self) -> usize {
        2
    }

    // Nouns and compounds.

    /// Whether a compound is written as one word.
    fn closes_compounds(&self) -> bool {
        false
    }

    /// Whether the spelling of a word, or of its first letters, shows it to be a noun.
    fn looks_like_noun(&self, _word: &str) -> bool {
        false
    }

    /// Whether the spelling of a word shows it to be an infinitive.
    fn looks_like_verb(&self, _word: &str) -> bool {
        false
    }

    fn case_endings(&self) -> &'static [CaseEnding] {
        &[]
    }

    /// Whether a phrase is surely neither a name nor a plural.
    fn is_singular_common_noun(&self, _phrase: &str) -> bool {
        false
    }

    /// Whether a word has a meaning of its own, so that it needs a translation and may be part of a compound.
    fn is_content_word(&self, word: &str) -> bool {
        // A shorter word is mostly an article or a preposition.
        word.chars().count() >= 3 && !self.function_words().contains(&word.to_lowercase())
    }

    /// Articles, pronouns, prepositions and auxiliaries of three letters or more.
    fn function_words(&self) -> WordList {
        WordList::default()
    }

    /// Those that are no content words and yet can turn a sentence's meaning, as `not` and `after` do.
    fn polar_words(&self) -> WordList {
        WordList::default()
    }

    /// Its negations, currencies and units.
    fn fact_words(&self) -> Option<&'static FactWords> {
        None
    }

    // The reader.

    /// With it, a request can choose how a translation addresses its reader.
    fn address(&self) -> Option<&'static dyn Address> {
        None
    }

    /// What a source says of its reader.
    fn cues(&self, _text: &str) -> Option<Cues> {
        None
    }

    // Letters and labels.

    /// Small letters that a vocabulary may lack, each with how it is written without them.
    fn rare_letters(&self) -> &'static [(char, &'static str)] {
        &[]
    }

    /// The capitals beyond A to Z that begin its words, if they are known.
    fn accented_capitals(&self) -> Option<&'static str> {
        None
    }

    /// The letter that standard spelling has for one that models write.
    fn standard_letter(&self, letter: char) -> char {
        letter
    }

    /// The letter that older text has for a standard one.
    fn older_letter(&self, _letter: char) -> Option<char> {
        None
    }

    /// Words that have a capital anywhere in a sentence, although they are common without one too.
    fn capitalised_pronouns(&self) -> WordList {
        WordList::default()
    }

    /// The punctuation mark that it writes for one of ASCII's.
    fn own_mark(&self, plain: char) -> char {
        plain
    }

    /// What stands between a word and this mark.
    fn space_before(&self, _mark: char) -> &'static str {
        ""
    }

    fn table_labels(&self) -> TableLabels {
        TableLabels::default()
    }
}
