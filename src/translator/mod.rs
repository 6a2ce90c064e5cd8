//! The safe Rust API, and the stages behind it. [`batch`] takes the requests of one call through them.
//!
//! | Stage | From | To | Runs the model |
//! |---|---|---|---|
//! | [`plan`] | a request, and what the [`memories`] have for it | its sentences with their [`terms`] | no |
//! | [`searching`] | an [`attempt`] at a sentence | hypotheses | yes |
//! | [`finish`] | a hypothesis | its text, with the findings of the rules in `check/` | no |
//! | [`remedies`] | those findings | further attempts, and the choice among their outcomes | no |
//! | [`assemble`] | the sentences' texts | a translation | no |
//!
//! [`schedule`] runs the one loop, from searching to the remedies and back. [`pivot`] runs it twice, through English.

mod api;
mod assemble;
mod attempt;
mod batch;
mod branches;
mod direction;
mod finish;
mod inspect;
mod loaded;
mod memories;
mod outcome;
mod pairs;
mod pivot;
mod plan;
mod remedies;
mod retry;
mod runner;
mod schedule;
mod searching;
mod terms;
#[cfg(test)]
mod tests;
mod workers;

pub use self::api::Translator;
