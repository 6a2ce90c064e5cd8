//! Takes sentences through their two legs.

use super::gloss::{self, Gloss};
use super::leg::{self, Cargo, Leg};
use crate::check::{Finding, Place};
use crate::error::error;
use crate::glossary::Occurrence;
use crate::language;
use crate::language::grammar::{Grammar, PartOfSpeech};
use crate::model::catalogue::PIVOT;
use crate::text::span::{Source, Span, overlap};
use crate::translator::attempt::Attempt;
use crate::translator::finish::links::{most_linked, unaligned};
use crate::translator::finish::unsearched;
use crate::translator::loaded::LoadedModel;
use crate::translator::outcome::Rendered;
use crate::translator::plan::{Plan, Sentence};
use crate::{Inflect, Link, Request, Result, Split, TextKind, Translation};

pub struct Relay<'a> {
    pub into_english: &'a LoadedModel,
    pub from_english: &'a LoadedModel,
    /// Translates ordinary requests with the first.
    pub translate: &'a dyn Fn(&[&Request]) -> Vec<Result<Translation>>,
}

/// A sentence that has come as far as the English.
struct Halfway<'a> {
    leg: Leg<'a>,
    /// Its places are those of the kept text and of the glosses.
    english: Rendered,
    /// In English, the context of the text, and the sources of the examples.
    context: Option<String>,
    examples: Vec<[String; 2]>,
}

impl Relay<'_> {
    /// The translations of each sentence, best first.
    pub fn translate(&self, sentences: &[(&Plan, &Sentence)]) -> Vec<Result<Vec<Rendered>>> {
        let is_searched = |sentence: &Sentence| sentence.stored.is_none() && !sentence.is_given;
        let searched = Vec::from_iter(sentences.iter().copied().filter(|(_, own)| is_searched(own)));
        let mut halfway = self.to_english(&searched);
        self.gloss_terms(&mut halfway);
        let mut found = self.to_target(&halfway).into_iter();
        let translations = sentences.iter().map(|&(plan, sentence)| {
            let ranked = match is_searched(sentence) {
                true => found.next().expect("each sentence has a result"),
                false => Ok(vec![given(plan, sentence)]),
            };
            plan.monitor.sentence_done(plan.sentences.len());
            ranked
        });
        translations.collect()
    }

    fn to_english<'a>(&self, sentences: &[(&'a Plan, &'a Sentence)]) -> Vec<Result<Halfway<'a>>> {
        let aids = sentences.iter().flat_map(|&(plan, sentence)| {
            let sources = examples(sentence).map(|[source, _]| source);
            context(plan, sentence)
                .map(|[source, _]| &**source)
                .into_iter()
                .chain(sources)
                .map(|text| aid(plan, text))
        });
        let mut aids = (self.translate)(&Vec::from_iter(Vec::from_iter(aids).iter())).into_iter();
        let mut next_aid = || Some(aids.next()?.ok()?.text);
        let mut halfway = Vec::new();
        for &(plan, sentence) in sentences {
            let context = context(plan, sentence).and_then(|[source, _]| Some([source.clone(), next_aid()?]));
            let examples =
                examples(sentence).filter_map(|[_, target]| Some([next_aid()?, target.to_owned()]));
            halfway.push(Ok(Halfway {
                examples: examples.collect(),
                context: context.as_ref().map(|[_, english]| english.clone()),
                leg: Leg { context, ..first_leg(plan, sentence) },
                english: Rendered::default(),
            }));
        }
        self.search(halfway.iter_mut().collect());
        halfway
    }

    /// Gives each the English of its leg, with links if anything needs them.
    fn search(&self, mut halfway: Vec<&mut Result<Halfway>>) {
        let legs = Vec::from_iter(halfway.iter().filter_map(|own| Some(&own.as_ref().ok()?.leg)));
        let found = leg::translate(self.into_english, &legs);
        for (own, found) in halfway.iter_mut().zip(found) {
            match (own.as_mut(), found) {
                (Ok(own), Ok(mut ranked)) => own.english = ranked.swap_remove(0),
                (_, found) => {
                    **own = Err(found.expect_err("only a sentence that has not failed is searched"))
                }
            }
        }
        let needs_links = |Halfway { leg: Leg { plan, sentence, .. }, english, .. }: &Halfway| {
            english.written.contains(&None) || most_linked(plan, sentence) > 0
        };
        let wanting = Vec::from_iter(halfway.into_iter().flatten().filter(|own| needs_links(own)));
        let links = leg::links(self.into_english, wanting.iter().map(|own| (&own.leg, &own.english)));
        // Without links, a term's own source is written into the English.
        wanting.into_iter().zip(links).for_each(|(own, links)| own.english.links = links.unwrap_or_default());
    }

    /// Finds each term in the English, and searches again where one is not there in one piece.
    fn gloss_terms(&self, halfway: &mut [Result<Halfway>]) {
        let incomplete = halfway.iter_mut().filter_map(|own| (!own.as_mut().ok()?.gloss()).then_some(own));
        self.search(incomplete.collect());
    }

    fn to_target(&self, halfway: &[Result<Halfway>]) -> Vec<Result<Vec<Rendered>>> {
        let legs = Vec::from_iter(halfway.iter().flatten().map(Halfway::second_leg));
        let mut found = leg::translate(self.from_english, &Vec::from_iter(&legs));
        let wanting = legs.iter().zip(&mut found).flat_map(|(leg, ranked)| {
            ranked.iter_mut().flatten().take(most_linked(leg.plan, leg.sentence)).map(move |own| (leg, own))
        });
        let wanting = Vec::from_iter(wanting);
        let links = leg::links(self.from_english, wanting.iter().map(|(leg, own)| (*leg, &**own)));
        for ((_, rendered), links) in wanting.into_iter().zip(links) {
            links.map_or_else(|cause| rendered.findings.push(unaligned(&cause)), |own| rendered.links = own);
        }
        let mut found = legs.iter().zip(found);
        let translations = halfway.iter().map(|own| {
            let own = own.as_ref().map_err(Clone::clone)?;
            let (leg, ranked) = found.next().expect("each leg has a result");
            Ok(ranked?.into_iter().map(|rendered| own.traced_back(leg, rendered)).collect())
        });
        translations.collect()
    }
}

impl<'a> Halfway<'a> {
    /// Gives each term its place in the English, and says whether all have one. If not, its leg imposes them all.
    fn gloss(&mut self) -> bool {
        let (Leg { plan, sentence, .. }, english) = (&self.leg, &mut self.english);
        let (mut is_complete, mut glossed) = (true, Vec::new());
        for (nth, term) in sentence.terms.iter().enumerate() {
            if english.written[nth].is_some() {
                continue;
            }
            let (texts, taken) =
                ([plan.source(sentence), &english.text], Vec::from_iter(english.term_spans()));
            let words = match gloss::find(texts, term.span, &english.links, &taken, language::of(PIVOT)) {
                Gloss::At(span) => {
                    english.text[english.written[nth].insert(Place { target: 0, span }).span].to_owned()
                }
                Gloss::Wanted(words) => {
                    is_complete = false;
                    words
                }
            };
            glossed.push(Cargo { term: nth, span: term.span, occurrence: Some(fixed(&words)) });
        }
        if !is_complete {
            self.leg.cargo.append(&mut glossed);
            self.leg.cargo.sort_by_key(|cargo| cargo.term);
        }
        is_complete
    }

    fn second_leg(&self) -> Leg<'a> {
        let (&Leg { plan, sentence, .. }, english) = (&self.leg, &self.english);
        let cargo =
            sentence.terms.iter().zip(&english.written).enumerate().filter_map(|(nth, (term, place))| {
                let span = place.as_ref()?.span;
                let occurrence = plan.occurrence(term).map(|own| in_english(own, &english.text[span]));
                Some(Cargo { term: nth, span: span.placed_at(0), occurrence })
            });
        let mut cargo = Vec::from_iter(cargo);
        cargo.sort_by_key(|cargo| cargo.span.start);
        let request = plan.request.clone().source_language(PIVOT).text(&english.text).prefix(sentence.prefix);
        let (context, examples) = (self.context.clone().zip(plan.context.as_ref()), self.examples.clone());
        let context = context.map(|(english, [_, target])| [english, target.clone()]);
        // An ETM knows only the host's two languages.
        let request = Request { memories: Vec::new(), ..as_leg(plan, request) }.or_address(|_| plan.address);
        Leg { plan, sentence, request, context, cargo, examples }
    }

    /// A translation of the English as one of the sentence.
    fn traced_back(&self, second: &Leg, mut rendered: Rendered) -> Rendered {
        let (english, terms) = (&self.english, &self.leg.sentence.terms);
        let source_of = |span: Span<Source>| {
            let cargo = second.cargo.iter().find(|cargo| cargo.span.overlaps(span));
            let linked = english.links.iter().filter(|link| overlap(&link.target, &span.range()));
            let linked = linked.map(|link| Span::from(link.source.clone()));
            let hull = linked.reduce(|a, b| Span::new(a.start.min(b.start), a.end.max(b.end)));
            cargo.map(|cargo| terms[cargo.term].span).or(hull)
        };
        let links = rendered.links.drain(..).filter_map(|Link { source, target }| {
            Some(Link { source: source_of(source.into())?.range(), target })
        });
        rendered.links = links.collect();
        rendered.findings.iter_mut().for_each(|finding| finding.source = finding.source.and_then(source_of));
        rendered.findings.extend(english.findings.iter().map(|finding| Finding {
            message: format!("on the way into English, {}", finding.message),
            target: None,
            ..finding.clone()
        }));
        Rendered {
            confidence: rendered.confidence.min(english.confidence),
            doubt: rendered.doubt.or(english.doubt.clone()),
            ..rendered
        }
    }
}

/// A sentence that a memory or the prefix has translated. No model can link its words.
fn given(plan: &Plan, sentence: &Sentence) -> Rendered {
    let mut rendered = unsearched(&Attempt::first(plan, sentence));
    if plan.recalled.whole.is_none() && plan.lifted.has_tags_in(&sentence.span.range()) {
        rendered.findings.push(unaligned(&error!(Unsupported, "no one model has both its languages")));
    }
    rendered
}

fn context<'p>(plan: &'p Plan, sentence: &Sentence) -> Option<&'p [String; 2]> {
    plan.context.as_ref().filter(|_| sentence.span == plan.sentences[0].span)
}

fn examples<'s>(sentence: &'s Sentence) -> impl Iterator<Item = [&'s str; 2]> {
    sentence.examples.iter().flat_map(|own| &own.pairs).map(|pair| [&*pair.source, &pair.target])
}

/// A request for some text in the source language to be put into English.
fn aid(plan: &Plan, text: &str) -> Request {
    let mut request = Request::new(&plan.request.from, PIVOT, text).beam(plan.request.beam);
    request.control = plan.request.control.clone();
    request.control.progress = None;
    request
}

/// A leg is one sentence, whose kind the whole text has decided.
fn as_leg(plan: &Plan, request: Request) -> Request {
    let kind = if plan.is_interface { TextKind::Interface } else { TextKind::Prose };
    let counts = plan.request.counts.clone();
    Request { counts, ..request.kind(kind).split(Split::None).markup(crate::Markup::None) }
}

/// It carries the kept text, and the terms that stay as they are.
fn first_leg<'a>(plan: &'a Plan, sentence: &'a Sentence) -> Leg<'a> {
    let source = plan.source(sentence);
    let cargo = sentence.terms.iter().enumerate().filter_map(|(nth, term)| {
        let occurrence = match plan.occurrence(term) {
            Some(own) if !own.verbatim => return None,
            own => own.map(|_| fixed(&source[term.span])),
        };
        Some(Cargo { term: nth, span: term.span, occurrence })
    });
    let request = as_leg(plan, aid(plan, source)).inflect(Inflect::Never);
    Leg { plan, sentence, request, context: None, cargo: cargo.collect(), examples: Vec::new() }
}

/// A term whose target is written as it is, and has no grammar.
fn fixed(target: &str) -> Occurrence {
    Occurrence {
        source: target.to_owned(),
        targets: vec![target.to_owned()],
        grammars: vec![Grammar { part_of_speech: Some(PartOfSpeech::Other), ..Grammar::default() }],
        required: true,
        verbatim: true,
        ..Occurrence::default()
    }
}

/// The same term, as if its source had been stated in English. The number of that decides the target's.
fn in_english(occurrence: &Occurrence, gloss: &str) -> Occurrence {
    let is_name = occurrence.source.starts_with(char::is_uppercase);
    let gloss = if is_name { gloss.to_owned() } else { gloss.to_lowercase() };
    let source = if occurrence.inflected { language::of(PIVOT).stem(&gloss).into_owned() } else { gloss };
    Occurrence { source, ..occurrence.clone() }
}
