//! Arabic.

use super::rules::Language;
use super::stems::{Algorithm, Snowball};

pub struct Arabic;

impl Language for Arabic {
    fn snowball(&self) -> Option<Snowball> {
        Some(Snowball::new(Algorithm::Arabic))
    }
}
