//! What a translation has in the place of a missing term, as the alignment shows it.

use std::ops::Range;

use crate::align::links::bare_words;
use crate::text::markup::Lifted;
use crate::text::span::overlap;
use crate::{
    AlignMethod, Link, Request, SentencePair, Translation, Translator, Warning, WarningCode, language,
};

/// Links that lie further apart than this, in bytes, are not one phrase.
const WIDEST_GAP: usize = 5;

/// A word that the model knows as a translation of the term shows once it has read that word. Any other shows only by
/// standing where the model was about to write the term.
const METHODS: [AlignMethod; 2] = [AlignMethod::Best, AlignMethod::EamOutput];

struct Unexplained<'a> {
    request: &'a Request,
    source: Lifted<'a>,
    target: Lifted<'a>,
    /// The target words that are the only translation of a source word, and so stand for no other.
    explained: Vec<Range<usize>>,
    /// The places of the substitutes that stand for their term and for nothing else.
    sure: &'a mut Vec<Range<usize>>,
    /// Each with its message in the translation's list of those.
    findings: Vec<(&'a mut Warning, &'a mut String)>,
}

/// Adds it to each finding of a missing term. One whose pair cannot be aligned stays as it is.
///
/// Returns for each translation the places that can be mended: its deprecated words, and the sure substitutes.
pub fn name_substitutes<'a>(
    translator: &Translator,
    checked: impl Iterator<Item = (&'a Request, &'a mut Translation)>,
) -> Vec<Vec<Range<usize>>> {
    let checked = Vec::from_iter(checked);
    let mut all = vec![Vec::new(); checked.len()];
    let mut open = Vec::from_iter(checked.into_iter().zip(&mut all).filter_map(
        |((request, Translation { text, warning_details, warnings, .. }), sure)| {
            let deprecated = warning_details.iter().filter(|own| own.code == WarningCode::TermDeprecated);
            sure.extend(deprecated.map(|own| own.target_span.clone()));
            let text = &*text;
            let lift = |text| request.lift(text, request.markup, &|_| false).ok();
            let findings = warning_details
                .iter_mut()
                .zip(warnings)
                .filter(|(own, _)| own.code == WarningCode::TermMissing);
            Some(Unexplained {
                request,
                source: lift(&request.text)?,
                target: lift(text)?,
                explained: Vec::new(),
                sure,
                findings: findings.collect(),
            })
        },
    ));
    for method in METHODS {
        open.retain(|own| !own.findings.is_empty());
        let pairs = open.iter().map(|Unexplained { request, source, target, .. }| {
            SentencePair::new(&request.from, &request.to, source.plain(), target.plain()).method(method)
        });
        for (links, own) in translator.align(&Vec::from_iter(pairs)).into_iter().zip(&mut open) {
            own.explain(links.unwrap_or_default());
        }
    }
    all
}

impl Unexplained<'_> {
    fn explain(&mut self, mut links: Vec<Link>) {
        let Self { request, source, target, explained, sure, findings } = self;
        let all_links = links.clone();
        let language = language::of(&request.to);
        links.retain(|Link { target: word, .. }| {
            language.is_content_word(&target.plain()[word.clone()]) && target.kept_across(word).is_empty()
        });
        links.retain(|link| !explained.contains(&link.target));
        let is_only = |link: &&Link| {
            language::of(&request.from).is_content_word(&source.plain()[link.source.clone()])
                && links.iter().filter(|other| other.source == link.source).count() == 1
        };
        explained.extend(links.iter().filter(is_only).map(|link| link.target.clone()));
        links.sort_by_key(|link| link.target.start);
        findings.retain_mut(|(finding, message)| {
            let term = source.offsets().to_plain(finding.source_span.clone());
            let Some(span) = substitute(&links, &term) else { return true };
            let is_sure = !target.plain()[span.clone()].contains(' ')
                && links.iter().all(|link| overlap(&link.source, &term) == overlap(&link.target, &span))
                && neighbours(request, source, &term)
                    .all(|word| all_links.iter().any(|link| overlap(&link.source, &word)));
            finding.message += &format!(", not `{}`", &target.plain()[span.clone()]);
            finding.target_span = target.offsets().to_marked(span);
            sure.extend(is_sure.then(|| finding.target_span.clone()));
            message.clone_from(&finding.message);
            false
        });
    }
}

/// The first run of words that are linked to a term.
fn substitute(links: &[Link], term: &Range<usize>) -> Option<Range<usize>> {
    let words = links.iter().filter(|link| overlap(&link.source, term)).map(|link| link.target.clone());
    words.reduce(|run, word| if word.start <= run.end + WIDEST_GAP { run.start..word.end } else { run })
}

/// The words with a meaning right beside a term. If one has no translation of its own, the substitute may be a compound
/// that holds it.
fn neighbours(request: &Request, source: &Lifted, term: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let (text, language) = (source.plain(), language::of(&request.from));
    let words = Vec::from_iter(bare_words(text).into_iter().filter(|word| &text[word.clone()] != "-"));
    let beside =
        [words.iter().rfind(|word| word.end <= term.start), words.iter().find(|word| word.start >= term.end)];
    let has_meaning = |word: &Range<usize>| {
        language.is_content_word(&text[word.clone()]) && source.kept_across(word).is_empty()
    };
    Vec::from_iter(beside.into_iter().flatten().filter(|word| has_meaning(word)).cloned()).into_iter()
}
