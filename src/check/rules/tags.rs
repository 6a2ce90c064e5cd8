//! Whether a translation has the tags of its source, and the other markup.

use crate::WarningCode;
use crate::check::Finding;
use crate::check::pair::{Pair, spans};
use crate::check::rule::Rule;
use crate::text::syntax::{Layer, displaced};

pub struct Tags;

impl Rule for Tags {
    fn check(&self, pair: &Pair) -> Vec<Finding> {
        let [source, target] = [pair.source, pair.target]
            .map(|lifted| Vec::from_iter(lifted.codes().iter().filter(|code| code.layer == Layer::Markup)));
        let [lacking, foreign] = pair.differences(&source, &target);
        let different = Finding::of_differences(
            WarningCode::TagMismatch,
            "tag",
            (&pair.request.text, &spans(&lacking)),
            (pair.translation, &spans(&foreign)),
        );
        let crossed = || {
            let unpaired = pair.target.unpaired().get(pair.source.unpaired().len()).cloned();
            let span = unpaired.or_else(|| Some(displaced(&source, &target)?.span.clone()))?;
            let message = format!("the tag `{:.80}` is out of order", &pair.translation[span.clone()]);
            Some(Finding::new(WarningCode::TagMismatch, message).in_target(Some(span.into())))
        };
        Vec::from_iter(different.or_else(crossed))
    }
}
