//! What a request comes to: plain text, its terms, and the sentences that are translated one by one.

use std::ops::Range;
use std::sync::Arc;

use super::control::Monitor;
use super::direction::Direction;
use super::forms;
use super::kept;
use super::lead_in::{self, LeadIn};
use super::memories::examples::Examples;
use super::rendered::Rendered;
use super::request::{Request, Split};
use super::segments::segment;
use super::sentence_term::SentenceTerm;
use super::translation::{Match, Warning};
use crate::glossary::{Occurrence, find_terms_until};
use crate::language::analysis::Analyser;
use crate::language::lexicon::Lexicon;
use crate::language::{self, Language};
use crate::model::Lexicons;
use crate::search::{Bans, Repeats};
use crate::subwords::{Subwords, Token};
use crate::text::interrupt::Interrupt;
use crate::text::markup::{Lifted, Restored};
use crate::text::sentences;
use crate::text::words::joins;
use crate::{Markup, Result};

/// Spans in a plan are bytes of the plain text.
pub struct Plan<'a> {
    pub request: &'a Request,
    pub monitor: Monitor<'a>,
    pub direction: Direction<'a>,
    pub source_language: &'static dyn Language,
    pub target_language: &'static dyn Language,
    /// That of the target language, if the text has terms or bans, or is an interface string.
    pub lexicon: Option<Arc<Lexicon>>,
    pub lifted: Lifted<'a>,
    pub occurrences: Vec<Occurrence>,
    pub bans: Arc<Bans>,
    /// The characters that begin a placeholder or mark an accelerator, as far as the text has them.
    pub signs: Vec<char>,
    pub sentences: Vec<Sentence<'a>>,
    pub recalled: Recalled,
    pub is_interface: bool,
    /// For the first sentence.
    pub lead_in: LeadIn,
}

/// What the memories have for a request.
#[derive(Default)]
pub struct Recalled {
    pub matches: Vec<Match>,
    /// The stored translation of the whole text, with its markup. The plan then has one sentence.
    pub whole: Option<Restored>,
    /// One for each stored translation that cannot stand, without its target span.
    pub repairs: Vec<Warning>,
}

/// A part of the text that is translated on its own.
#[derive(Clone, Default)]
pub struct Sentence<'a> {
    pub span: Range<usize>,
    pub terms: Vec<SentenceTerm>,
    /// Its part of the request's prefix, with the white space before it.
    pub prefix: &'a str,
    /// Whether the prefix is its whole translation.
    pub is_given: bool,
    pub tokens: usize,
    pub remedies: Remedies,
    /// Whether a draft of it has lacked a term.
    pub is_redrafted: bool,
    /// The first tokens of that draft, which stay.
    pub opening: Vec<Token>,
    /// Its translation in a memory, which needs no search.
    pub stored: Option<Box<Rendered>>,
    pub examples: Option<Arc<Examples>>,
    /// The number of an example, for each time that a translation has followed it too far.
    pub doubts: Vec<usize>,
}

/// What a second search of a sentence does otherwise than the first.
#[derive(Clone, Default, PartialEq)]
pub struct Remedies {
    /// Bytes of the sentence that must be translated before it ends.
    pub must_cover: Vec<Range<usize>>,
    /// Whether the model reads a full stop at its end, without which it tends to copy a short text.
    pub adds_full_stop: bool,
    pub bans_unknown_token: bool,
    /// The beginnings of words that have led the model to a forbidden one.
    pub avoided: Vec<String>,
    /// Terms for which the model reads the target, so that it copies each to the right place.
    pub shown_as_targets: Vec<Range<usize>>,
    /// A term that the model has written too often.
    pub repeats: Option<Repeats>,
}

impl Plan<'_> {
    pub fn analyser(&self) -> Option<Analyser<'_>> {
        Analyser::new(self.source_language, self.target_language, self.lexicon.as_deref())
    }

    /// What the model reads before a sentence. A prefix or a fuzzy match says more, and a retry that reads a full
    /// stop is to be rid of the list.
    pub fn lead_in_of(&self, sentence: &Sentence) -> Option<&LeadIn> {
        let is_wanted = !self.lead_in.source.is_empty()
            && sentence.span.start == self.sentences[0].span.start
            && sentence.prefix.is_empty()
            && sentence.examples.is_none()
            && !sentence.remedies.adds_full_stop;
        let fits = sentence.tokens + self.lead_in.source.len() <= self.direction.longest_source;
        (is_wanted && fits).then_some(&self.lead_in)
    }

    pub fn source(&self, sentence: &Sentence) -> &str {
        &self.lifted.plain()[sentence.span.clone()]
    }
}

impl Sentence<'_> {
    /// Whether a term is kept text that hangs on a word, as the `™` of `Java™` does.
    pub fn is_attached(&self, plan: &Plan, term: &SentenceTerm) -> bool {
        term.occurrence.is_none() && plan.source(self)[..self.local(term).start].ends_with(joins)
    }

    /// A term's bytes within the sentence.
    pub fn local(&self, term: &SentenceTerm) -> Range<usize> {
        term.span.start - self.span.start..term.span.end - self.span.start
    }
}

pub fn plan<'a>(
    request: &'a Request,
    direction: Direction<'a>,
    lexicons: &Lexicons,
    monitor: Monitor<'a>,
) -> Result<Plan<'a>> {
    let [source_language, target_language] = [&request.from, &request.to].map(|tag| language::of(tag));
    let is_stopped = || monitor.check().is_err();
    let interrupt = &Interrupt::when(&is_stopped);
    let lifted = request.lift_until(
        &request.text,
        request.markup,
        &|word| direction.reader.is_word(word),
        Some(interrupt),
    );
    monitor.check()?;
    let lifted = lifted?;
    let text = lifted.plain();
    let mut occurrences = find_occurrences(request, &lifted, interrupt)?;
    let kept = settle_kept(request, direction.reader, &lifted, &mut occurrences, interrupt);
    monitor.check()?;
    let bans = forms::bans(request, &occurrences, direction.writer)?;
    if let Some(banned) = kept.iter().map(|range| &text[range.clone()]).find(|kept| !bans.allows(kept)) {
        return Err(crate::error::error!(
            InvalidArgument,
            "`{banned:.80}` must stay as it is, but holds a forbidden word"
        ));
    }

    // A prefix is shared out by its own sentences, which know no such breaks.
    let may_break = request.split == Split::Sentences && request.prefix.is_empty();
    let breaks =
        kept.iter().filter(|range| may_break && kept::is_break(text, range) && !lifted.is_protected(range));
    let breaks = Vec::from_iter(breaks.cloned());
    let mut found = Vec::from_iter(kept.into_iter().map(|span| SentenceTerm::kept(text, span)));
    let is_interface = lead_in::is_interface(request, text);
    let has_terms = occurrences.iter().any(|found| found.span.is_some());
    let morphology =
        target_language.morphology().filter(|_| has_terms || is_interface || !request.forbidden.is_empty());
    let lexicon = morphology.map(|_| lexicons.get(&request.to)).transpose()?.flatten();
    let analyser = Analyser::new(source_language, target_language, lexicon.as_deref());
    for (nth, occurrence) in occurrences.iter().enumerate().filter(|(_, occurrence)| !occurrence.overlapped) {
        monitor.check()?;
        if let Some(span) = occurrence.span.clone() {
            found.push(SentenceTerm::new(request, analyser, &bans, text, (nth, occurrence), span)?);
        }
    }
    found.sort_by_key(|term| term.span.start);
    let term_spans = Vec::from_iter(found.iter().map(|term| term.span.clone()));
    let mut found = found.into_iter().peekable();
    let mut sentences =
        Vec::from_iter(segment(text, request, direction, &term_spans, &breaks, &monitor)?.into_iter().map(
            |(span, tokens)| {
                let terms =
                    Vec::from_iter(std::iter::from_fn(|| found.next_if(|term| term.span.start < span.end)));
                let span = with_terms(span, &terms);
                Sentence { span, terms, tokens, ..Sentence::default() }
            },
        ));
    share_prefix(request, &mut sentences);
    Ok(Plan {
        request,
        monitor,
        direction,
        source_language,
        target_language,
        lexicon,
        lifted,
        occurrences,
        bans: Arc::new(bans),
        signs: "%&_{}".chars().filter(|&sign| request.text.contains(sign)).collect(),
        sentences,
        recalled: Recalled::default(),
        is_interface,
        lead_in: LeadIn::default(),
    })
}

/// Lifts the markup out of a text as out of the request's own.
pub fn lift_like<'t>(
    request: &Request,
    reader: &Subwords,
    text: &'t str,
    markup: Markup,
) -> Result<Lifted<'t>> {
    request.lift(text, markup, &|word| reader.is_word(word))
}

/// A span widened to hold its terms, which may begin or end in white space.
pub fn with_terms(span: Range<usize>, terms: &[SentenceTerm]) -> Range<usize> {
    terms.iter().fold(span, |span, term| span.start.min(term.span.start)..span.end.max(term.span.end))
}

/// The ranges to keep. One that lies within a term is that term's business; other terms give way.
pub fn settle_kept(
    request: &Request,
    reader: &Subwords,
    lifted: &Lifted,
    occurrences: &mut [Occurrence],
    interrupt: &Interrupt,
) -> Vec<Range<usize>> {
    let mut kept = Vec::from_iter(
        kept::ranges(lifted.plain(), lifted.kept(), reader, interrupt).into_iter().map(|range| (range, true)),
    );
    for occurrence in occurrences.iter_mut().filter(|occurrence| !occurrence.overlapped) {
        let Some(span) = &occurrence.span else { continue };
        let touched = kept.partition_point(|(range, _)| range.end <= span.start)
            ..kept.partition_point(|(range, _)| range.start < span.end);
        let is_inside = |range: &Range<usize>| {
            span.start <= range.start && range.end <= span.end && !lifted.is_protected(range)
        };
        occurrence.overlapped = !kept[touched.clone()].iter().all(|(range, _)| is_inside(range));
        kept[touched].iter_mut().for_each(|(_, stays)| *stays &= occurrence.overlapped);
    }
    let has_editor = request.method.needs().places_terms;
    let kept = kept.into_iter().filter(|(_, stays)| *stays && has_editor).map(|(range, _)| range);
    let applying = occurrences.iter().filter(|occurrence| !occurrence.overlapped);
    let terms = Vec::from_iter(applying.filter_map(|occurrence| occurrence.span.clone()));
    let kept = kept::with_formulas(lifted, kept.collect(), &terms, language::of(&request.from));
    let kept = if has_editor { kept::with_labels(lifted.plain(), kept, &terms) } else { kept };
    kept::merged(lifted, kept, &terms)
}

pub fn find_occurrences(
    request: &Request,
    lifted: &Lifted,
    interrupt: &Interrupt,
) -> Result<Vec<Occurrence>> {
    request.check_glossaries()?;
    // The `s` of `%sfile` is no part of the word.
    let mut text = lifted.plain().to_owned();
    for kept in lifted.kept() {
        let (own, after) = (&lifted.plain()[kept.clone()], &lifted.plain()[kept.end..]);
        if own.starts_with('%')
            && own.ends_with(|c: char| c.is_ascii_alphanumeric())
            && after.starts_with(joins)
        {
            text.replace_range(kept.end - 1..kept.end, "%");
        }
    }
    if lifted.plain() == request.text {
        return find_terms_until(&text, &request.from, &request.terms, &request.glossaries, interrupt);
    }
    let to_plain = |pin: Range<usize>| {
        if request.text.get(pin.clone()).is_some() { lifted.offsets().to_plain(pin) } else { pin }
    };
    let terms = Vec::from_iter(request.terms.iter().map(|term| term.clone().map_pin(to_plain)));
    find_terms_until(&text, &request.from, &terms, &request.glossaries, interrupt)
}

/// Gives the prefix's sentences to the source's, one each. The last that gets one takes all that is left.
fn share_prefix<'a>(request: &'a Request, sentences: &mut [Sentence<'a>]) {
    let parts = sentences::split(&request.prefix, language::of(&request.to));
    let count = parts.len().min(sentences.len());
    let mut start = 0;
    for (nth, (sentence, part)) in sentences.iter_mut().zip(parts).enumerate() {
        sentence.is_given = nth + 1 < count;
        let end = if sentence.is_given { part.end } else { request.prefix.len() };
        sentence.prefix = &request.prefix[std::mem::replace(&mut start, end)..end];
    }
}
