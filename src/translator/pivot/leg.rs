//! One sentence on its way into English, or out of it.

use crate::glossary::Occurrence;
use crate::text::span::{Source, Span};
use crate::translator::loaded::LoadedModel;
use crate::translator::memories::examples::Examples;
use crate::translator::memories::recall::lifted_pair;
use crate::translator::outcome::{Rendered, joined};
use crate::translator::plan::build::{Contents, plan_of};
use crate::translator::plan::{Plan, Sentence};
use crate::translator::{pairs, schedule};
use crate::{Link, Request, Result, SentencePair};

pub struct Leg<'a> {
    /// The sentence between the host's two languages, and its plan.
    pub plan: &'a Plan<'a>,
    pub sentence: &'a Sentence<'a>,
    /// It has the plain text, and the settings of the search.
    pub request: Request,
    pub context: Option<[String; 2]>,
    /// In the order of the text.
    pub cargo: Vec<Cargo>,
    /// The source and the target of each of the sentence's examples.
    pub examples: Vec<[String; 2]>,
}

/// One of the sentence's terms, or some of its kept text.
pub struct Cargo {
    /// Its number among those.
    pub term: usize,
    pub span: Span<Source>,
    /// Kept text has none.
    pub occurrence: Option<Occurrence>,
}

impl Leg<'_> {
    fn plan<'l>(&'l self, model: &'l LoadedModel) -> Result<Plan<'l>> {
        let Self { request, sentence, .. } = self;
        let kept = self.cargo.iter().filter(|cargo| cargo.occurrence.is_none());
        let whence = |cargo: &Cargo| sentence.terms[cargo.term].span.placed_at::<Source>(sentence.span.start);
        let moved = Vec::from_iter(kept.map(|cargo| (whence(cargo).range(), cargo.span.range())));
        let occurrences = self.cargo.iter().filter_map(|Cargo { span, occurrence, .. }| {
            Some(Occurrence { span: Some(span.range()), ..occurrence.clone()? })
        });
        let contents = Contents {
            lifted: self.plan.lifted.relayed(&request.text, &moved),
            occurrences: occurrences.collect(),
            kept: moved.into_iter().map(|(_, span)| span).collect(),
        };
        let (direction, monitor) = (model.direction(&request.from, &request.to)?, self.plan.monitor.silent());
        let mut plan = plan_of(request, contents, self.context.clone(), direction, &model.lexicons, monitor)?;
        let pairs = self.examples.iter().filter_map(|[source, target]| lifted_pair(&plan, source, target));
        let pairs = Vec::from_iter(pairs);
        if let ([only], Some(own), false) = (&mut plan.sentences[..], &sentence.examples, pairs.is_empty()) {
            only.examples = Some(Examples { pairs, familiarity: own.familiarity });
        }
        Ok(plan)
    }

    /// The same translation with a place for each of the sentence's terms, and not for its cargo.
    fn unloaded(&self, rendered: Rendered) -> Rendered {
        let mut written = vec![None; self.sentence.terms.len()];
        self.cargo.iter().zip(&rendered.written).for_each(|(cargo, place)| written[cargo.term] = *place);
        Rendered { written, ..rendered }
    }
}

/// The translations of each leg, best first.
pub fn translate(model: &LoadedModel, legs: &[&Leg]) -> Vec<Result<Vec<Rendered>>> {
    let plans = Vec::from_iter(legs.iter().map(|leg| leg.plan(model)));
    let mut found = schedule::translate(model, plans.iter().flatten()).into_iter();
    let translations = legs.iter().zip(&plans).map(|(leg, plan)| {
        let plan = plan.as_ref().map_err(Clone::clone)?;
        let parts = Vec::from_iter(plan.sentences.iter().map(|own| own.span).zip(&mut found));
        // The English may be too long for one search.
        let (mut whole, mut ranked) = (Span::new(0, 0), vec![Rendered::default()]);
        for (span, part) in parts {
            let sides = [(whole.placed_at(0), &ranked[..]), (span.placed_at(0), &part?[..])];
            ranked =
                joined(sides, |first| if whole.is_empty() { "" } else { plan.gap([whole, span], first) });
            whole = whole.through(span);
        }
        Ok(ranked.into_iter().map(|rendered| leg.unloaded(rendered)).collect())
    });
    translations.collect()
}

/// The word links of some translations of legs.
pub fn links<'l>(
    model: &LoadedModel,
    translations: impl Iterator<Item = (&'l Leg<'l>, &'l Rendered)>,
) -> Vec<Result<Vec<Link>>> {
    let pairs = Vec::from_iter(translations.map(|(Leg { request, .. }, rendered)| {
        SentencePair::new(&request.from, &request.to, &request.text, &rendered.text)
    }));
    pairs::located(pairs::word_links(model, &pairs), &pairs)
}
