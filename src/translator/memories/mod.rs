//! What translation memories bring to a request.
//!
//! [`recall`] looks its text up. A [`stored`] translation that keeps every promise takes the place of the search.
//! Other matches are a sentence's [`examples`]: after their [`adaptation`] to it they give the search its
//! [`guidance`], and [`contrast`] checks that it has not followed one too far.

mod adaptation;
pub mod contrast;
mod edits;
pub mod etm_scorer;
pub mod examples;
pub mod guidance;
pub mod house_style;
pub mod piece_evidence;
pub mod recall;
mod stored;
mod ties;
