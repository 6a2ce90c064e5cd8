//! What a host gets back. Spans are byte offsets, end exclusive.

use std::ops::Range;

use crate::Link;
use crate::glossary::Occurrence;
use crate::named::named_enum;
use crate::text::offsets::OffsetMap;

/// The result of a request.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Translation {
    /// The best translation.
    pub text: String,
    /// Its mean score per token: a log-probability, in which terms count as the method scores them.
    pub score: f32,
    /// A row for each occurrence of a term, in source order, and then for each term that was not found.
    pub terms: Vec<TermReport>,
    /// What a reader should check, in plain words.
    pub warnings: Vec<String>,
    /// The same warnings in the same order, each with its code and its spans.
    pub warning_details: Vec<Warning>,
    /// From 0 to 1: how likely it is that the translation is not among the model's worst.
    pub confidence: f32,
    /// What the confidence of each sentence was computed from, for fitting its weights.
    #[doc(hidden)]
    pub evidence: Vec<Vec<f32>>,
    /// The best translations, all different, starting with this one.
    pub n_best: Vec<Alternative>,
    /// The word links, if they were asked for.
    pub alignment: Vec<Link>,
    /// The memories' best match for the whole text, or else for each sentence that has one, in order.
    pub matches: Vec<Match>,
}

impl Translation {
    /// The same with another text, which is then all of its n-best list.
    pub(crate) fn with_text(
        self,
        text: String,
        terms: Vec<TermReport>,
        warning_details: Vec<Warning>,
    ) -> Self {
        let Self { score, confidence, .. } = self;
        Self {
            n_best: vec![Alternative { text: text.clone(), score, terms: terms.clone(), confidence }],
            warnings: warning_details.iter().map(|warning| warning.message.clone()).collect(),
            text,
            terms,
            warning_details,
            ..self
        }
    }

    /// A text that no search has made.
    pub(crate) fn given(text: &str, terms: Vec<TermReport>, warnings: Vec<Warning>) -> Self {
        Self { confidence: 1.0, ..Self::default() }.with_text(text.to_owned(), terms, warnings)
    }

    pub(crate) fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning.message.clone());
        self.warning_details.push(warning);
    }
}

/// The unit of a translation memory that is most like a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// From 0 to 100, by word edit distance. Only the same text scores 100.
    pub score: u8,
    /// The unit's source.
    pub source: String,
    /// Its approved translation.
    pub target: String,
    /// The name of the memory that it came from.
    pub origin: String,
    /// Its own id.
    pub id: Option<String>,
    /// What it matches in the request's text.
    pub source_span: Range<usize>,
    /// Whether the translation is the stored one, with at most its numbers, placeholders and tags exchanged.
    pub is_reused: bool,
}

/// One entry of an n-best list.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Alternative {
    /// The translation.
    pub text: String,
    /// As [`Translation::score`].
    pub score: f32,
    /// As [`Translation::terms`].
    pub terms: Vec<TermReport>,
    /// As [`Translation::confidence`].
    pub confidence: f32,
}

named_enum! {
    /// What a warning is about. Its name never changes.
    WarningCode, "warning code" {
        /// Words of the source have no translation.
        Omitted = "omitted",
        /// Words of the translation have no source.
        Invented = "invented",
        /// The translation is a copy of the source, or is missing.
        Untranslated = "untranslated",
        /// Nothing in particular is known to be wrong, but the confidence is low.
        LowConfidence = "low_confidence",
        /// A term or a placeholder may stand in the wrong place.
        DoubtfulPlacement = "doubtful_placement",
        /// The translation reached the length limit.
        LengthLimit = "length_limit",
        /// U+FFFD stands for a character that the model cannot write.
        UnknownCharacter = "unknown_character",
        /// The prefix gives a whole sentence without one of its terms.
        TermNotInPrefix = "term_not_in_prefix",
        /// A sentence has no word links, so its tags may be misplaced.
        Unaligned = "unaligned",
        /// The memory's translation lacks a required term or has a forbidden word, so it has been changed.
        MatchRepaired = "match_repaired",
        /// The placeholders of a reused translation are not those of its source.
        MatchPlaceholder = "match_placeholder",
        /// The translation seems to follow a fuzzy match at a place where the source differs from it.
        MatchNotAdapted = "match_not_adapted",
        /// A given translation lacks a term. If its target span is not the whole text, that is what it has instead.
        TermMissing = "term_missing",
        /// It has a word that the request forbids.
        TermForbidden = "term_forbidden",
        /// It has a target that a glossary marks as deprecated or forbidden.
        TermDeprecated = "term_deprecated",
        /// Its placeholders are not those of the source, or it is no valid message.
        PlaceholderMismatch = "placeholder_mismatch",
        /// Its tags are not those of the source, or are malformed.
        TagMismatch = "tag_mismatch",
        /// It lacks a number of the source, or has another in its place.
        NumberMismatch = "number_mismatch",
        /// It lacks a plural form that its language needs.
        PluralMissing = "plural_missing",
        /// The tools of its file's format would reject it.
        Malformed = "malformed",
        /// A unit of a file could not be translated or checked.
        Failed = "failed",
        /// The model has found no good word in place of a forbidden one.
        DoubtfulSynonym = "doubtful_synonym",
        /// The source of a file's unit has changed since its translation was written.
        SourceChanged = "source_changed",
        /// It has more characters than its limit allows.
        TooLong = "too_long",
        /// It addresses its reader in the other way, or a verb does not agree with the address.
        WrongAddress = "wrong_address",
        /// It has a negation that the source lacks, or lacks one of the source.
        NegationMismatch = "negation_mismatch",
        /// It lacks a name or an acronym of the source.
        NameMismatch = "name_mismatch",
        /// It has a word that does not exist, is doubled, or does not fit its article.
        DoubtfulWord = "doubtful_word",
    }
}

/// Something that a reader should check. Where it concerns a whole sentence, a span is that sentence's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What it is about.
    pub code: WarningCode,
    /// The same in plain words, which may change.
    pub message: String,
    /// Where it is in the request's text.
    pub source_span: Range<usize>,
    /// Where it is in the translation.
    pub target_span: Range<usize>,
}

named_enum! {
    /// What became of a term.
    TermStatus, "term status" {
        /// The bytes of `written` stand at `target_span`.
        Applied = "applied",
        /// It is in the source but not in the translation.
        Unmet = "unmet",
        /// Another term won its source words.
        Overlapped = "overlapped",
        /// A request's own term that the source does not hold.
        NotInSource = "not_in_source",
    }
}

/// What became of one occurrence of a term.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TermReport {
    /// The source as the term states it.
    pub source: String,
    /// The candidate that was applied, or else the first.
    pub target: String,
    /// The form in the translation, if the term was applied.
    pub written: Option<String>,
    /// Whether it was.
    pub status: TermStatus,
    /// `request`, or the glossary's name.
    pub origin: String,
    /// The entry's own id.
    pub id: Option<String>,
    /// Where it is in the request's text.
    pub source_span: Option<Range<usize>>,
    /// Where it is in the translation.
    pub target_span: Option<Range<usize>>,
}

impl TermReport {
    /// `offsets` lead from the plain source to the request's text.
    pub(crate) fn unapplied(occurrence: &Occurrence, offsets: &OffsetMap) -> Self {
        Self {
            source: occurrence.source.clone(),
            target: occurrence.targets[0].clone(),
            written: None,
            status: match occurrence.span {
                None => TermStatus::NotInSource,
                Some(_) if occurrence.overlapped => TermStatus::Overlapped,
                Some(_) => TermStatus::Unmet,
            },
            origin: occurrence.origin.as_deref().unwrap_or("request").to_owned(),
            id: occurrence.id.clone(),
            source_span: occurrence.span.clone().map(|span| offsets.to_marked(span)),
            target_span: None,
        }
    }
}
