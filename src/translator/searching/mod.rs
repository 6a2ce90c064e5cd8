//! From an attempt to hypotheses: [`reading`] says what the model reads, [`task`] what the search is to do, and
//! [`decode`] runs it when its turn in the [`queue`] has come.

pub mod capitals;
pub mod decode;
mod prefix;
pub mod queue;
pub mod reading;
pub mod task;
