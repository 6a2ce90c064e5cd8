//! Takes a translation through all rules.

use std::fmt::Display;
use std::sync::Arc;

use super::finding::Finding;
use super::pair::Pair;
use super::rule::Rule;
use super::rules::{RULES, placeholders::Placeholders, selectors::Selectors, tags::Tags};
use super::searched::Searched;
use super::terms::Wording;
use crate::language::lexicon::Lexicon;
use crate::request::{merged, moved, source_lexicon, variant_request};
use crate::text::branches::{Case, Style, Variant};
use crate::text::syntax::Syntax;
use crate::{ErrorKind, Request, Result, Translation, Warning, WarningCode};

/// The findings on a sentence that the search has just written.
pub fn review(sentence: &Searched) -> Vec<Finding> {
    RULES.iter().flat_map(|rule| rule.review(sentence)).collect()
}

/// Whether a program could fail on a translation with this finding.
pub fn is_broken(finding: &Warning) -> bool {
    matches!(
        finding.code,
        WarningCode::PlaceholderMismatch | WarningCode::TagMismatch | WarningCode::Malformed
    )
}

/// The first such finding of a translation. It is much quicker than a whole check.
pub fn first_break(request: &Request, translation: &str) -> Option<Warning> {
    let checker = Checker { skips_words: true, ..Checker::default() };
    let checked = checker.check_by(&[&Placeholders, &Tags, &Selectors], request, translation).ok()?;
    checked.warning_details.into_iter().find(is_broken)
}

pub fn is_about_terms(finding: &Warning) -> bool {
    matches!(
        finding.code,
        WarningCode::TermMissing | WarningCode::TermForbidden | WarningCode::TermDeprecated
    )
}

#[derive(Default)]
pub struct Checker {
    /// That of the target language. Without it, rules guess the forms of a term.
    pub lexicon: Option<Arc<Lexicon>>,
    /// That of the source language, if it finds inflected terms.
    pub source_lexicon: Option<Arc<Lexicon>>,
    /// Whether to look only at placeholders, tags and numbers.
    pub skips_words: bool,
}

impl Checker {
    /// One for all rules. `load` gives the lexicon of a language.
    pub fn of_words(request: &Request, load: impl Fn(&str) -> Result<Option<Arc<Lexicon>>>) -> Result<Self> {
        Ok(Self {
            lexicon: load(&request.to)?,
            source_lexicon: source_lexicon(request, load)?,
            skips_words: false,
        })
    }

    /// The translation of a request's text, with its terms and with its findings as warnings. An error is the source's.
    pub fn check(&self, request: &Request, translation: &str) -> Result<Translation> {
        self.check_by(RULES, request, translation)
    }

    fn check_by(&self, rules: &[&dyn Rule], request: &Request, translation: &str) -> Result<Translation> {
        if translation.trim().is_empty() && !request.text.trim().is_empty() {
            return Ok(with_only(
                &request.text,
                translation,
                WarningCode::Untranslated,
                "there is no translation",
            ));
        }
        let (syntax, markup) = (request.syntax(), request.markup);
        let added = || Style::added([&request.text, translation], markup, &syntax);
        let style =
            request.branches().or_else(|| request.has_icu_branches(translation).then_some(Style::Icu));
        let Some(style) = style.or_else(added) else {
            return self.check_text(rules, request, &syntax, translation, &[]);
        };
        let syntax = style.within(syntax);
        let source = style.read(&request.text, markup, &syntax, &request.from)?;
        let target = match style.read(translation, markup, &syntax, &request.to) {
            Ok(target) => target,
            Err(cause) => {
                return Ok(with_only(&request.text, translation, WarningCode::PlaceholderMismatch, cause));
            }
        };
        let (mut parts, known) = (Vec::new(), source.argument_keys(&syntax)?);
        for cases in target.own_choices()? {
            let (own, Variant { text, offsets, .. }) =
                (source.source_variant(&cases, &syntax), target.variant(&cases));
            // Tools write an empty branch for a category that `=1` leaves no number for.
            if text.is_empty() && !cases.iter().all(Case::has_numbers) {
                continue;
            }
            let variant = variant_request(request, &syntax, &own);
            let checked = self.check_text(rules, &variant, &variant.syntax(), &text, &known)?;
            parts.push(moved(checked, &own.offsets, |span| offsets.to_marked(span)));
        }
        let findings = rules.iter().flat_map(|rule| rule.check_branches(&source, &target, &request.to));
        parts.extend(findings.map(|own| with_only(&request.text, translation, own.code, own.message)));
        Ok(merged(translation.to_owned(), parts))
    }

    fn check_text(
        &self,
        rules: &[&dyn Rule],
        request: &Request,
        syntax: &Syntax,
        translation: &str,
        known: &[String],
    ) -> Result<Translation> {
        let lift = |text| request.lift_as(text, request.markup, syntax, &|_| false, None);
        let source = lift(&request.text)?;
        let target = match lift(translation) {
            Ok(target) => target,
            Err(cause) => {
                let is_markup = cause.kind() != ErrorKind::Unsupported;
                let code =
                    if is_markup { WarningCode::TagMismatch } else { WarningCode::PlaceholderMismatch };
                return Ok(with_only(&request.text, translation, code, cause));
            }
        };
        let find_terms = || {
            Wording::find(
                request,
                [&source, &target],
                translation,
                [&self.source_lexicon, &self.lexicon].map(Option::as_deref),
            )
        };
        let terms = (!self.skips_words).then(find_terms).transpose()?;
        let pair =
            Pair { request, translation, source: &source, target: &target, known, terms: terms.as_ref() };
        let findings = rules.iter().flat_map(|rule| rule.check(&pair));
        let warnings = findings.map(|finding| finding.into_warning(&request.text, translation)).collect();
        Ok(Translation::given(translation, terms.map(|own| own.reports).unwrap_or_default(), warnings))
    }
}

/// A translation with one finding, on all of it.
pub fn with_only(source: &str, translation: &str, code: WarningCode, message: impl Display) -> Translation {
    let warning = Finding::new(code, message.to_string()).into_warning(source, translation);
    Translation::given(translation, Vec::new(), vec![warning])
}
