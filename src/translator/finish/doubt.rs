//! Whether a translation in which the rules find no fault is likely to need an edit. Each sign is too weak for a
//! finding of its own.

use crate::check::{Searched, TargetWord, unlisted};
use crate::memory::{self, Snapshot};
use crate::model::profile::{Doubt, SIGNS};
use crate::translator::attempt::Attempt;
use crate::translator::outcome::Rendered;

const MESSAGE: &str = "the model is unsure of this translation";

/// The message of a warning, if the profile calls for one.
pub fn of(attempt: &Attempt, sentence: &Searched, rendered: &Rendered) -> Option<String> {
    let profile = attempt.profile();
    match profile.doubt.as_ref().filter(|fitted| attempt.tokens <= fitted.longest) {
        Some(fitted) => {
            let word = weakest_word(fitted, &attempt.plan.recalled.snapshot, sentence, rendered.score)?;
            Some(format!("{MESSAGE}; see `{:.80}` first", &sentence.target[word.span]))
        }
        None => (rendered.confidence < profile.confidence.as_ref()?.low).then(|| MESSAGE.to_owned()),
    }
}

/// There is none unless the signs raise a doubt. `score` is the mean of the tokens'.
fn weakest_word<'s>(
    fitted: &Doubt,
    snapshot: &Snapshot,
    sentence: &Searched<'s>,
    score: f32,
) -> Option<&'s TargetWord> {
    let mut words = sentence.alignment.free_target().filter(|word| word.span.start >= sentence.prefix.len());
    let least_likely = words.clone().min_by(|a, b| a.score.total_cmp(&b.score))?;
    let not_listed = words.find(|word| unlisted(sentence, word).is_some());
    let usage = TeamUsage::new(snapshot, sentence);
    let signs: [f32; SIGNS] = [
        score.max(-2.0),
        least_likely.score.max(-6.0),
        not_listed.is_some().into(),
        (!sentence.examples.is_empty()).into(),
        usage.unseen,
        usage.contradicted.map_or(0.0, |(_, units)| share(units, units + 1)),
    ];
    let weakest = not_listed.or(usage.contradicted.map(|(word, _)| word)).unwrap_or(least_likely);
    fitted.is_raised_by(&signs).then_some(weakest)
}

/// How the content words of a translation compare with those that the memories have for the same source words.
#[derive(Default)]
struct TeamUsage<'s> {
    /// The share that they never have in that form.
    unseen: f32,
    /// Of those that they have in no form, the one whose source they have most often, and in how many units.
    contradicted: Option<(&'s TargetWord, usize)>,
}

impl<'s> TeamUsage<'s> {
    /// Memories without an example for the sentence are about something else.
    fn new(snapshot: &Snapshot, sentence: &Searched<'s>) -> Self {
        let Searched { source, target, alignment, source_language, target_language, .. } = *sentence;
        if sentence.examples.is_empty() {
            return Self::default();
        }
        let read = alignment.free_source().filter(|word| source_language.is_content_word(&source[word.span]));
        let read = Vec::from_iter(read.map(|word| (word.span, snapshot.cooccurrence(&source[word.span]))));
        let written =
            alignment.free_target().filter(|word| target_language.is_content_word(&target[word.span]));
        let written = Vec::from_iter(written.map(|word| (word, memory::TargetWord::new(&target[word.span]))));
        let is_unseen = |key: u32| read.iter().all(|(_, units)| units.units_with(key) == 0);
        let contradicted =
            written.iter().filter(|(_, keys)| is_unseen(keys.stem)).filter_map(|&(word, _)| {
                let (_, units) = read.iter().find(|(span, _)| Some(*span) == word.source)?;
                (units.units() > 0).then(|| (word, units.units()))
            });
        Self {
            unseen: share(written.iter().filter(|(_, keys)| is_unseen(keys.form)).count(), written.len()),
            contradicted: contradicted.max_by_key(|&(_, units)| units),
        }
    }
}

fn share(some: usize, all: usize) -> f32 {
    some as f32 / all.max(1) as f32
}
