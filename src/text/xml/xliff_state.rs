//! How far a translation in XLIFF has come, in the words of XLIFF 1.2 and 2, Trados, memoQ and Phrase.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// The `state-qualifier`s of a target that a tool has suggested or a reviewer has rejected, by how they begin.
const DRAFT_QUALIFIERS: [&str; 5] = ["fuzzy", "mt-", "leveraged-mt", "rejected", "tm-suggestion"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// A target is at most a copy of the source or a proposal.
    Untranslated,
    /// No translator has confirmed it, or a reviewer has rejected it.
    Draft,
    Translated,
    /// A reviewer has accepted it.
    Approved,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// `None` if the element does not say.
    pub stage: Option<Stage>,
    pub is_locked: bool,
}

impl State {
    /// Of a `trans-unit`, a `segment` or a `target`. `attribute` looks up a name with its usual prefix.
    pub fn of<'a>(attribute: impl Fn(&str) -> Option<&'a str>) -> Self {
        let memoq = attribute("mq:status").map(memoq_stage);
        // Any other number is the step of the workflow that confirmed it, which may since have been changed.
        let phrase = matches!(attribute("m:confirmed"), Some("0" | "false")).then_some(Stage::Draft);
        Self {
            stage: memoq.or(phrase).or_else(|| standard_stage(&attribute)),
            is_locked: is_locked(&attribute),
        }
    }

    /// Of an `sdl:seg`, in which Trados keeps the state of one sentence.
    pub fn of_trados_segment<'a>(attribute: impl Fn(&str) -> Option<&'a str>) -> Self {
        let stage = match attribute("conf") {
            None | Some("Unspecified") => Stage::Untranslated,
            Some("Translated") => Stage::Translated,
            Some("ApprovedTranslation" | "ApprovedSignOff") => Stage::Approved,
            Some(_) => Stage::Draft,
        };
        Self { stage: Some(stage), is_locked: is_locked(&attribute) }
    }

    /// This stage, or else the other's, and the lock of either. An `sdl:seg` comes first, then the unit, then its target.
    pub fn or(self, other: Self) -> Self {
        Self { stage: self.stage.or(other.stage), is_locked: self.is_locked || other.is_locked }
    }

    /// Whether it says that its translation is not to be relied on.
    pub fn is_unfinished(self) -> bool {
        self.stage.is_some_and(|stage| stage < Stage::Translated)
    }

    /// Whether its translation must stay as it is.
    pub fn is_settled(self) -> bool {
        self.is_locked || self.stage == Some(Stage::Approved)
    }
}

fn standard_stage<'a>(attribute: impl Fn(&str) -> Option<&'a str>) -> Option<Stage> {
    if let Some(approved) = attribute("approved") {
        return Some(if approved == "yes" { Stage::Approved } else { Stage::Draft });
    }
    let is_qualified = |own: &str| DRAFT_QUALIFIERS.iter().any(|start| own.starts_with(start));
    let is_draft = attribute("state-qualifier").is_some_and(is_qualified)
        || attribute("subState").is_some_and(|own| own.contains("needs-"));
    match attribute("state").unwrap_or_default() {
        "final" | "signed-off" | "reviewed" => Some(Stage::Approved),
        "new" | "initial" | "needs-translation" => Some(Stage::Untranslated),
        state if is_draft || state.starts_with("needs-") || state.contains("rejected") => Some(Stage::Draft),
        "translated" => Some(Stage::Translated),
        _ => None,
    }
}

fn memoq_stage(status: &str) -> Stage {
    match status {
        "NotStarted" => Stage::Untranslated,
        _ if status == "Proofread" || status.starts_with("Reviewer") => Stage::Approved,
        _ if status.ends_with("Confirmed") => Stage::Translated,
        _ => Stage::Draft,
    }
}

fn is_locked<'a>(attribute: impl Fn(&str) -> Option<&'a str>) -> bool {
    ["locked", "mq:locked", "m:locked"]
        .into_iter()
        .any(|name| matches!(attribute(name), Some("true" | "locked")))
}

/// Whether the `mid` of a sentence names the `sdl:seg` with this `id`. A `mid` cannot hold a space, so the half
/// `1 a` of a sentence that was split is `1_x0020_a` there.
pub fn names_trados_segment(mid: &str, id: &str) -> bool {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("_x([[:xdigit:]]{4})_").expect("it is valid"));
    let character = |escape: &Captures| {
        String::from_iter(u32::from_str_radix(&escape[1], 16).ok().and_then(char::from_u32))
    };
    mid == id || mid.contains('_') && ESCAPE.replace_all(mid, character) == id
}

#[cfg(test)]
mod tests {
    use super::Stage::{Approved, Draft, Translated, Untranslated};
    use super::*;

    fn lookup<'a>(attributes: &'a str) -> impl Fn(&str) -> Option<&'a str> {
        |name| attributes.split(' ').find_map(|attribute| attribute.strip_prefix(name)?.strip_prefix('='))
    }

    #[test]
    fn each_tools_words_give_their_stage() {
        for (attributes, stage) in [
            ("", None),
            ("state=x-own m:confirmed=2", None),
            ("state=needs-translation", Some(Untranslated)),
            ("state=needs-review-translation", Some(Draft)),
            ("state=translated", Some(Translated)),
            ("state=translated state-qualifier=mt-suggestion", Some(Draft)),
            ("state=final state-qualifier=fuzzy-match", Some(Approved)),
            ("state=translated subState=termweave:needs-review", Some(Draft)),
            ("state=reviewed subState=termweave:needs-review", Some(Approved)),
            ("approved=yes", Some(Approved)),
            ("approved=no", Some(Draft)),
            ("mq:status=NotStarted", Some(Untranslated)),
            ("mq:status=Rejected approved=yes", Some(Draft)),
            ("mq:status=ManuallyConfirmed", Some(Translated)),
            ("mq:status=Reviewer1Confirmed", Some(Approved)),
            ("m:confirmed=0", Some(Draft)),
            ("m:confirmed=false", Some(Draft)),
            ("state=x-rejected", Some(Draft)),
        ] {
            assert_eq!(State::of(lookup(attributes)).stage, stage, "{attributes}");
        }
        for (attributes, stage) in [
            ("", Untranslated),
            ("conf=RejectedSignOff", Draft),
            ("conf=Translated", Translated),
            ("conf=ApprovedSignOff", Approved),
        ] {
            assert_eq!(State::of_trados_segment(lookup(attributes)).stage, Some(stage), "{attributes}");
        }
    }

    #[test]
    fn a_lock_settles_a_draft_and_does_not_finish_it() {
        let draft = State::of_trados_segment(lookup("conf=Draft"));
        for (lock, is_locked) in
            [("locked=true", true), ("mq:locked=locked", true), ("m:locked=false", false)]
        {
            let state = draft.or(State::of(lookup(lock)));
            assert_eq!((state.is_settled(), state.is_unfinished()), (is_locked, true), "{lock}");
        }
    }
}
