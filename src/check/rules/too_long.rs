//! Whether a translation keeps to its limit of length.

use crate::WarningCode;
use crate::check::Finding;
use crate::check::pair::Pair;
use crate::check::rule::Rule;

pub struct TooLong;

impl Rule for TooLong {
    fn check(&self, pair: &Pair) -> Vec<Finding> {
        let finding = |most: usize| {
            let length = pair.target.plain().chars().count();
            let message = format!("it has {length} characters, and its limit is {most}");
            (length > most).then(|| Finding::new(WarningCode::TooLong, message))
        };
        Vec::from_iter(pair.request.max_length.and_then(finding))
    }
}
