//! The translator on a [`scripted`] model, which needs no weights.

mod meaning;
mod remedies;
mod schedule;
mod scripted;
mod scripts;
mod stages;
