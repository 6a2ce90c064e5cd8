//! Finds terms in a text and settles which of them apply.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::candidates::candidates;
use super::compare::{Closeness, Forms, compare};
use super::index::{Index, Pair, Rules, UnitHash, pairs_of};
use super::units::{Unit, units};
use super::{Glossary, Term};
use crate::Result;
use crate::error::{ensure, error};
use crate::language::grammar::{Grammar, PartOfSpeech};
use crate::language::hunspell::Inflector;
use crate::language::syntax::Usage;
use crate::language::{Language, Neutral, tags};
use crate::text::MAX_TEXT_BYTES;
use crate::text::interrupt::Interrupt;
use crate::text::words::joins;

/// The most terms in one request.
pub const MAX_REQUEST_TERMS: usize = 10_000;

/// Bounds the report where terms nest without end, as `a`, `a a`, `a a a` do in a text of `a`s.
const MAX_MATCHES: usize = 8_000_000;

/// One place where a term was found, or a request's term that was found nowhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Occurrence {
    /// The bytes of the text; `None` for a request's term that is not in the source.
    pub span: Option<Range<usize>>,
    /// The source as the term states it.
    pub source: String,
    /// The candidates, the preferred one first. Never empty.
    pub targets: Vec<String>,
    /// What the term says of each target.
    pub grammars: Vec<Grammar>,
    /// The glossary's name; `None` for the request.
    pub origin: Option<Arc<str>>,
    /// The entry's own id.
    pub id: Option<String>,
    /// Another term won these words.
    pub overlapped: bool,
    /// The model may not decline the term.
    pub required: bool,
    /// Inflected forms of the source match too.
    pub stemmed: bool,
    /// The source was found only by its stem.
    pub inflected: bool,
    /// A do-not-translate term: its one target is the text at `span`, and takes no ending or capital.
    pub verbatim: bool,
    /// Deprecated targets that the glossary forbids for this source.
    pub forbidden: Vec<String>,
}

/// Where a term comes from, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Pinned,
    Request,
    Glossary(usize),
}

/// A text in which terms are sought.
#[derive(Clone, Copy)]
struct Source<'a> {
    text: &'a str,
    units: &'a [Unit],
    dictionary: Option<&'a Inflector>,
}

struct Hit<'a> {
    span: Range<usize>,
    rank: Rank,
    closeness: Closeness,
    pair: Pair<'a>,
}

/// Finds the request's terms and the glossaries' entries in `text`, which is in `language`.
///
/// Where terms overlap, pinned terms beat the request's other terms, and those beat glossaries. Then
/// the longest wins, then the leftmost, then the earlier glossary, then the closer spelling. The result
/// is sorted by position, and ends with the request's terms that were not found.
pub fn find_terms(
    text: &str,
    language: &str,
    request_terms: &[Term],
    glossaries: &[Arc<Glossary>],
) -> Result<Vec<Occurrence>> {
    find_terms_until(text, language, request_terms, glossaries, None, &Interrupt::default())
}

/// With a `dictionary` of the language, the forms that it has match too.
pub fn find_terms_until(
    text: &str,
    language: &str,
    request_terms: &[Term],
    glossaries: &[Arc<Glossary>],
    dictionary: Option<&Inflector>,
    interrupt: &Interrupt,
) -> Result<Vec<Occurrence>> {
    check_request(text, language, request_terms, glossaries)?;
    if request_terms.is_empty() && glossaries.is_empty() {
        return Ok(Vec::new());
    }
    let mut request = Index::new(language);
    let mut pinned = Vec::new();
    for (number, term) in request_terms.iter().enumerate() {
        match &term.pin {
            Some(pin) => pinned_hits(text, term, pin, Forms { language: request.language, dictionary })
                .map(|hits| pinned.extend(hits)),
            None => request.add(term, Rules::for_request(term)),
        }
        .map_err(|cause| cause.at(format_args!("term {}", number + 1)))?;
    }
    request.finish();

    let units: Vec<Unit> = interrupt.cut(units(text)).collect();
    let (source, mut hits) = (Source { text, units: &units, dictionary }, pinned);
    if !request_terms.is_empty() {
        scan(source, &request, Rank::Request, &Neutral, &mut hits, interrupt)?;
    }
    let missing = not_in_source(&request, &hits);
    scan_glossaries(source, glossaries, &mut hits, interrupt)?;
    let mut occurrences = settle(text, hits, glossaries);
    occurrences.extend(missing);
    Ok(occurrences)
}

/// The targets that the glossaries forbid, each with the bytes of `text` that have its source.
pub fn find_deprecated(
    text: &str,
    glossaries: &[Arc<Glossary>],
    dictionary: Option<&Inflector>,
) -> Result<Vec<(Range<usize>, String)>> {
    let (units, mut hits) = (Vec::from_iter(units(text)), Vec::new());
    scan_glossaries(
        Source { text, units: &units, dictionary },
        glossaries,
        &mut hits,
        &Interrupt::default(),
    )?;
    let forbidden = hits.into_iter().filter(|hit| hit.pair.rules.forbidden);
    Ok(forbidden.map(|hit| (hit.span, hit.pair.target.to_owned())).collect())
}

fn scan_glossaries<'a>(
    source: Source,
    glossaries: &'a [Arc<Glossary>],
    hits: &mut Vec<Hit<'a>>,
    interrupt: &Interrupt,
) -> Result<()> {
    glossaries.iter().enumerate().try_for_each(|(number, glossary)| {
        let target_language = crate::language::of(glossary.target_language());
        scan(source, &glossary.index, Rank::Glossary(number), target_language, hits, interrupt)
    })
}

fn check_request(text: &str, tag: &str, terms: &[Term], glossaries: &[Arc<Glossary>]) -> Result<()> {
    ensure!(text.len() <= MAX_TEXT_BYTES, LimitExceeded, "the text passes the limit of 16 MiB");
    ensure!(
        terms.len() <= MAX_REQUEST_TERMS,
        LimitExceeded,
        "the request has {} terms, and the limit is {MAX_REQUEST_TERMS}; use a glossary",
        terms.len()
    );
    for glossary in glossaries {
        let own = glossary.source_language();
        ensure!(
            tags::is_undetermined(own)
                || tags::is_undetermined(tag)
                || tags::primary(own) == tags::primary(tag),
            InvalidArgument,
            "the glossary {} translates from {own}, but the text is in {tag}",
            glossary.name()
        );
    }
    Ok(())
}

fn pinned_hits<'a>(text: &str, term: &'a Term, pin: &Range<usize>, forms: Forms) -> Result<Vec<Hit<'a>>> {
    term.validate()?;
    let found = text.get(pin.clone()).filter(|found| !found.trim().is_empty()).ok_or_else(|| {
        error!(
            InvalidArgument,
            "the span {pin:?} is empty, cuts a character or lies outside the text's {} bytes",
            text.len()
        )
    })?;
    let start = pin.end - found.trim_start().len();
    let span = start..start + found.trim().len();
    // The caller has pointed at the words, so any form of them will do.
    let lenient = Rules { case_sensitive: Some(false), ..Rules::GLOSSARY };
    let as_found = |pair| compare(Pair { rules: lenient, ..pair }, found.trim(), forms);
    let closeness = pairs_of(term, lenient).find_map(as_found).ok_or_else(|| {
        error!(
            InvalidArgument,
            "the span {pin:?} holds \"{found:.60}\", not {:?}; spans count bytes", term.source
        )
    })?;
    let hit = |pair| Hit { span: span.clone(), rank: Rank::Pinned, closeness, pair };
    Ok(pairs_of(term, Rules::for_request(term)).map(hit).collect())
}

/// The spelling of a target in `target_language` may show its part of speech.
fn scan<'a>(
    Source { text, units, dictionary }: Source,
    index: &'a Index,
    rank: Rank,
    target_language: &dyn Language,
    hits: &mut Vec<Hit<'a>>,
    interrupt: &Interrupt,
) -> Result<()> {
    let hashes = |hash: UnitHash| {
        Vec::from_iter(interrupt.cut(units.iter()).map(|unit| hash(index, &text[unit.span.clone()])))
    };
    let (stem_hashes, beginnings) =
        (hashes(Index::stem_hash), dictionary.map(|_| hashes(Index::beginning_hash)));
    let forms = Forms { language: index.language, dictionary };
    for first in interrupt.cut(0..stem_hashes.len()) {
        let earlier = hits.len();
        let mut found = candidates(text, &units[first..], &stem_hashes[first..], index);
        if let Some(beginnings) =
            beginnings.as_ref().and_then(|all| all.get(first..)).filter(|rest| !rest.is_empty())
        {
            found.extend(candidates(text, &units[first..], beginnings, index));
            found.sort_by_key(|(span, number)| (span.end, *number));
            found.dedup();
        }
        for (span, number) in found {
            let pair = index.pair(number);
            if let Some(closeness) = compare(pair, &text[span.clone()], forms)
                && index.language.syntax().is_none_or(|syntax| {
                    fits_class(pair, closeness, syntax.usage(text, span.clone()), target_language)
                })
                && !is_part_of_name(text, &span)
                && !index.language.is_part_of_word(text, &span)
                && !is_part_of_hyphenated_word(text, &span, index.language)
            {
                // A stem may match with its clitics too, but they are no part of the term.
                let has_matched = |hit: &Hit| hit.pair.source == pair.source && hit.span != span;
                if index.language.clitics().is_none() || !hits[earlier..].iter().any(has_matched) {
                    hits.push(Hit { span, rank, closeness, pair });
                }
            }
        }
        ensure!(
            hits.len() <= MAX_MATCHES,
            LimitExceeded,
            "the terms match over {MAX_MATCHES} times, the limit"
        );
    }
    Ok(())
}

/// Whether the words are used as the pair's part of speech: `they file a claim` has no `Datei`.
fn fits_class(pair: Pair, closeness: Closeness, usage: Usage, target_language: &dyn Language) -> bool {
    let is_used_as_noun = usage.is_subject || usage.follows_determiner && !usage.may_modify;
    match pair.grammar.part_of_speech {
        // `the filed claim` has the verb.
        Some(PartOfSpeech::Verb) => !is_used_as_noun && (!usage.follows_determiner || closeness.inflected),
        Some(PartOfSpeech::Other) => true,
        Some(_) => !usage.is_verb,
        None => {
            let is_noun = pair.grammar.gender.is_some()
                || target_language.looks_like_noun(pair.target)
                    && !pair.rules.verbatim
                    && pair.source != pair.target;
            !(usage.is_verb && (is_noun || closeness.inflected)
                || is_used_as_noun
                    && target_language.looks_like_verb(pair.target)
                    && pair.source != pair.target)
        }
    }
}

/// Whether this is the `C` of `C++` or `C#`.
fn is_part_of_name(text: &str, span: &Range<usize>) -> bool {
    span.len() == 1 && ["++", "#"].iter().any(|suffix| text[span.end..].starts_with(suffix))
}

/// Whether this is the `mail` of `e-mail` or the `add` of `add-on`. The `sugar` of `sugar-free` keeps its meaning.
fn is_part_of_hyphenated_word(text: &str, span: &Range<usize>, language: &dyn Language) -> bool {
    const HYPHENS: [char; 3] = ['-', '\u{2010}', '\u{2011}'];
    let before = text[..span.start].strip_suffix(HYPHENS).and_then(|rest| rest.rsplit(|c| !joins(c)).next());
    let after = text[span.end..].strip_prefix(HYPHENS).and_then(|rest| rest.split(|c| !joins(c)).next());
    let is_particle = |word: &str| language.particles().contains(&word.to_lowercase());
    let is_letter = |word: &str| word.parse().is_ok_and(char::is_alphabetic);
    let own = &text[span.clone()];
    before.is_some_and(|word| is_letter(word) || is_particle(own))
        || after.is_some_and(|word| is_particle(word) || is_letter(own))
}

fn not_in_source(request: &Index, hits: &[Hit]) -> Vec<Occurrence> {
    let found: FxHashSet<&str> = hits.iter().map(|hit| hit.pair.source).collect();
    let mut groups: Vec<Vec<Pair>> = Vec::new();
    let mut group_of = FxHashMap::default();
    for pair in request.pairs().filter(|pair| !found.contains(pair.source)) {
        let group = *group_of.entry(pair.source).or_insert(groups.len());
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(pair);
    }
    groups.into_iter().filter_map(merge).collect()
}

/// One term with the targets of all the pairs as candidates; `None` if all of them are forbidden.
fn merge<'a>(pairs: impl IntoIterator<Item = Pair<'a>>) -> Option<Occurrence> {
    let (avoided, wanted): (Vec<Pair>, Vec<Pair>) = pairs.into_iter().partition(|pair| pair.rules.forbidden);
    let mut seen = FxHashSet::default();
    let [new, forbidden] =
        [&wanted, &avoided].map(|pairs| Vec::from_iter(pairs.iter().filter(|pair| seen.insert(pair.target))));
    let targets = |pairs: &[&Pair]| pairs.iter().map(|pair| pair.target.to_owned()).collect();
    Some(Occurrence {
        source: wanted.first()?.source.to_owned(),
        targets: targets(&new),
        grammars: new.iter().map(|pair| pair.grammar.clone()).collect(),
        forbidden: targets(&forbidden),
        stemmed: wanted.iter().any(|pair| pair.rules.stemmed),
        id: wanted.iter().map(|pair| pair.id).find(|id| !id.is_empty()).map(str::to_owned),
        required: wanted.iter().any(|pair| pair.rules.required),
        verbatim: wanted.iter().all(|pair| pair.rules.verbatim),
        ..Occurrence::default()
    })
}

fn settle(text: &str, mut hits: Vec<Hit>, glossaries: &[Arc<Glossary>]) -> Vec<Occurrence> {
    // A stable sort, so that candidates keep their order.
    hits.sort_by_cached_key(|hit| {
        let length = text[hit.span.clone()].chars().count();
        (hit.rank.min(Rank::Glossary(0)), Reverse(length), hit.span.start, hit.rank, hit.closeness)
    });
    let mut taken = vec![false; text.len()];
    let mut first_at: FxHashMap<Range<usize>, usize> = FxHashMap::default();
    let mut occurrences: Vec<Occurrence> = Vec::new();
    for group in hits.chunk_by(|a, b| a.span == b.span && a.rank == b.rank && a.closeness == b.closeness) {
        let Hit { span, rank, closeness, .. } = &group[0];
        let Some(mut occurrence) = merge(group.iter().map(|hit| hit.pair)) else { continue };
        if occurrence.verbatim {
            occurrence.targets = vec![text[span.clone()].to_owned()];
            occurrence.grammars.truncate(1);
        }
        if let Some(&first) = first_at.get(span)
            && occurrences[first].targets == occurrence.targets
        {
            occurrences[first].required |= occurrence.required;
            continue;
        }
        occurrence.overlapped = taken[span.clone()].contains(&true);
        if !occurrence.overlapped {
            taken[span.clone()].fill(true);
        }
        first_at.entry(span.clone()).or_insert(occurrences.len());
        if let Rank::Glossary(number) = rank {
            occurrence.origin = Some(Arc::clone(&glossaries[*number].name));
        }
        occurrences.push(Occurrence {
            span: Some(span.clone()),
            inflected: closeness.inflected,
            ..occurrence
        });
    }
    occurrences.sort_by_key(|occurrence| occurrence.span.as_ref().map(|span| span.start));
    occurrences
}
