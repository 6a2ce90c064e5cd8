//! How a translation addresses its reader, and how long it may be: options of `translate` and `check` alike.

use termweave::{Formality, Request};

use crate::choice::choice;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The form of address, such as German `Sie` or `du`
    #[arg(long, default_value_t, value_parser = choice!(Formality))]
    formality: Formality,
    /// The most characters that a translation may have
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_length: Option<u32>,
}

impl Args {
    pub fn apply(&self, request: Request) -> Request {
        let limit = self.max_length.map(|limit| limit as usize);
        limit.into_iter().fold(request.formality(self.formality), Request::max_length)
    }
}
