//! Whether a translation takes the same arguments as its source.

use crate::WarningCode;
use crate::check::Finding;
use crate::check::pair::{Pair, spans};
use crate::check::rule::Rule;
use crate::text::markup::Lifted;
use crate::text::syntax::printf::without_number;
use crate::text::syntax::{Code, Kind, Layer, Order, Tally, displaced};

/// So many lacking placeholders are looked for behind apostrophes. The others are only named as missing.
const MOST_SOUGHT: usize = 16;

pub struct Placeholders;

impl Rule for Placeholders {
    fn check(&self, pair @ &Pair { request, translation, .. }: &Pair) -> Vec<Finding> {
        let [source, target] = [(&*request.text, pair.source), (translation, pair.target)]
            .map(|(text, lifted)| arguments(pair, text, lifted));
        let [source, target] = [&source, &target].map(Vec::from_iter);
        let finding =
            partly_numbered(pair, &target).or_else(|| different(pair, &source, &target)).or_else(|| {
                let span = displaced(&source, &target)?.span.clone();
                Some(
                    mismatch(format!("`{:.80}` has changed places", &translation[span.clone()]))
                        .in_target(Some(span.into())),
                )
            });
        Vec::from_iter(finding)
    }
}

fn mismatch(message: impl Into<String>) -> Finding {
    Finding::new(WarningCode::PlaceholderMismatch, message)
}

/// What the host's patterns match counts as an argument too.
fn arguments(pair: &Pair, text: &str, lifted: &Lifted) -> Vec<Code> {
    let found = pair.request.patterns.iter().flatten().flat_map(|pattern| pattern.find_iter(text));
    let kept = found.filter(|own| !own.is_empty()).map(|own| {
        let key = String::from_iter(own.as_str().split_whitespace());
        Code { tally: Tally::AtAll, ..Code::new(own.range(), Kind::Word, key, Layer::Arguments) }
    });
    kept.chain(lifted.codes().iter().filter(|code| code.layer == Layer::Arguments).cloned()).collect()
}

fn partly_numbered(&Pair { request, translation, .. }: &Pair, target: &[&Code]) -> Option<Finding> {
    let is_mixed = target.iter().any(|code| without_number(&translation[code.span.clone()]).0.is_some())
        && target.iter().any(|code| code.order == Order::Next && code.key.starts_with('%'));
    (is_mixed && !request.text.contains('$'))
        .then(|| mismatch("some placeholders are numbered and some are not"))
}

fn different(
    pair @ &Pair { request, translation, .. }: &Pair,
    source: &[&Code],
    target: &[&Code],
) -> Option<Finding> {
    let text = &*request.text;
    let [lacking, foreign] = pair.differences(source, target);
    let quoted = Vec::from_iter(
        target.iter().copied().filter(|code| translation[code.span.clone()].starts_with('\'')),
    );
    if let Some(finding) = lacking
        .iter()
        .take(MOST_SOUGHT)
        .find_map(|code| hidden(&text[code.span.clone()], translation, &quoted))
    {
        return Some(finding);
    }
    let [owed, other] = [(&lacking, text), (&foreign, translation)]
        .map(|(codes, text)| codes.first().map(|code| &text[code.span.clone()]));
    let finding = Finding::of_differences(
        WarningCode::PlaceholderMismatch,
        "placeholder",
        (text, &spans(&lacking)),
        (translation, &spans(&foreign)),
    )?;
    let message = match (owed, other) {
        (Some(owed), Some(_)) if lacking.len() == foreign.len() && translation.contains(owed) => {
            "placeholders have changed places or numbers, and would get the wrong arguments".to_owned()
        }
        (None, Some(other)) if text.contains(other) => {
            format!("`{other:.80}` stands more often than in the source")
        }
        _ => return Some(finding),
    };
    Some(Finding { message, ..finding })
}

fn hidden(owed: &str, translation: &str, quoted: &[&Code]) -> Option<Finding> {
    let start =
        quoted.iter().find_map(|code| Some(code.span.start + translation[code.span.clone()].find(owed)?))?;
    let finding = mismatch(format!("an apostrophe hides `{owed:.80}`; write it twice"));
    Some(finding.in_target(Some((start..start + owed.len()).into())))
}
