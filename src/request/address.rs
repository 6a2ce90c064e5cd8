//! The form of address that a request wants.

use super::settings::{Formality, Request};
use crate::error::ensure;
use crate::language::address::Form;
use crate::{Result, language};

impl Formality {
    /// Whether termweave can choose the form of address in a language, such as `de` or `pt-BR`.
    #[doc(hidden)]
    pub fn applies_to(language: &str) -> bool {
        language::of(language).address().is_some()
    }
}

impl Request {
    pub(crate) fn check_formality(&self) -> Result<()> {
        ensure!(
            self.formality == Formality::Auto || Formality::applies_to(&self.to),
            Unsupported,
            "termweave cannot choose the form of address in {}; leave the formality at auto",
            self.to
        );
        Ok(())
    }

    /// The form that it states, as its variety of the language has that.
    pub(crate) fn stated_address(&self) -> Option<Form> {
        let stated = match self.formality {
            Formality::Auto => return None,
            Formality::Formal => Form::Formal,
            Formality::Informal => Form::Informal,
        };
        Some(language::of(&self.to).address()?.form_in(&self.to, stated))
    }

    /// Or else that of its first memory that clearly has one.
    pub(crate) fn address(&self) -> Option<Form> {
        self.stated_address().or_else(|| {
            let mut forms = self.memories.iter().filter_map(|memory| memory.address([&self.from, &self.to]));
            let form = forms.next()?;
            Some(language::of(&self.to).address()?.form_in(&self.to, form))
        })
    }

    /// With the form that is `found`, unless it states one.
    pub(crate) fn or_address(self, found: impl FnOnce(&Self) -> Option<Form>) -> Self {
        match (self.formality == Formality::Auto).then(|| found(&self)).flatten() {
            Some(Form::Formal) => self.formality(Formality::Formal),
            Some(Form::Informal) => self.formality(Formality::Informal),
            None => self,
        }
    }
}
