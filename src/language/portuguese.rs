//! Portuguese.

mod address;
mod facts;
mod tables;
mod verbs;

use std::sync::LazyLock;

use super::address::Address;
use super::endings::begins_with_singular;
use super::facts::FactWords;
use super::romance::{self, Romance};
use super::rules::{Abbreviations, Language};

static GRAMMAR: LazyLock<Romance> = LazyLock::new(|| Romance::new(&tables::TABLES));

pub struct Portuguese;

impl Language for Portuguese {
    romance::methods!(GRAMMAR);

    fn address(&self) -> Option<&'static dyn Address> {
        Some(&address::PortugueseAddress)
    }

    fn fact_words(&self) -> Option<&'static FactWords> {
        Some(&facts::WORDS)
    }

    fn abbreviations(&self) -> Abbreviations {
        Abbreviations::new("sr sra dra av ex eng exmo", "art pág cap fig tel")
    }

    fn is_singular_common_noun(&self, phrase: &str) -> bool {
        begins_with_singular(phrase, &['s'])
    }
}
