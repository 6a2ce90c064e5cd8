//! Italian.

mod tables;
mod verbs;

use std::sync::LazyLock;

use super::romance::{self, Romance};
use super::rules::{Abbreviations, Language};

static GRAMMAR: LazyLock<Romance> = LazyLock::new(|| Romance::new(&tables::TABLES));

pub struct Italian;

impl Language for Italian {
    romance::methods!(GRAMMAR);

    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new("sig sigg dott avv ing on es geom", "art pag cap fig tel")
    }
}
