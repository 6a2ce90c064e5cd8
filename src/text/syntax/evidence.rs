//! What a text shows of its syntax.

use super::format::MessageFormat;
use super::notation::Notation;
use super::scan::scan;
use super::{braces, dollar, i18next, laravel, markdown, mediawiki, printf, qt, rst, symfony, vue};
use crate::text::interrupt::Interrupt;

/// The arguments of a message whose format is not sure.
pub(super) static USUAL: [&Notation; 2] = [&braces::LOOSE, &printf::LOOSE];

/// So much of a text shows its syntax.
const EVIDENT_BYTES: usize = 64 << 10;

/// The notations that the sources of a file show.
#[derive(Clone, Default)]
pub struct Evidence(pub(super) Vec<&'static Notation>);

impl Evidence {
    pub fn add(&mut self, text: &str) {
        let text = &text[..text.floor_char_boundary(EVIDENT_BYTES)];
        for notation in
            [&symfony::ARGUMENTS, &i18next::NESTING, &dollar::LOOSE, &qt::ARGUMENTS, &markdown::EMPHASIS]
        {
            self.add_if(&[notation], || has_codes(text, notation));
        }
        self.add_if(&[&laravel::ARGUMENTS], || laravel::is_shown(text));
        self.add_if(&[&vue::CODES, &vue::STRAY], || has_codes(text, &vue::CODES));
        self.add_if(&MessageFormat::MediaWiki.notations(), || mediawiki::is_shown(text));
        self.add_if(&[&rst::INLINE], || rst::is_shown(text));
        self.add_if(&[&markdown::SPANS, &markdown::EMPHASIS], || {
            has_codes(text, &markdown::LINKS) || text.contains("**") && has_codes(text, &markdown::EMPHASIS)
        });
    }

    pub(super) fn add_if(&mut self, notations: &[&'static Notation], is_shown: impl Fn() -> bool) {
        if !includes(&self.0, notations[0]) && is_shown() {
            self.0.extend(notations);
        }
    }
}

/// Whether a text has a code that only this notation reads.
fn has_codes(text: &str, notation: &'static Notation) -> bool {
    let read = |notations: &[&Notation]| scan(text, notations, &|_| true, &Interrupt::default());
    let mut all = [USUAL[0], USUAL[1], notation];
    all.sort_by_key(|own| own.precedence);
    notation.may_be_in(text) && !read(&[notation]).is_empty() && read(&all) != read(&USUAL)
}

pub(super) fn includes(notations: &[&Notation], notation: &Notation) -> bool {
    notations.iter().any(|own| std::ptr::eq(*own, notation))
}
