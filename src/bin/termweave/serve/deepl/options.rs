//! The options that texts and documents have in common.

use std::sync::Arc;

use termweave::{Formality, Glossary, Request};

use crate::serve::app::App;
use crate::serve::failure::{Outcome, require};
use crate::serve::http::fields::Fields;

const MOST_GLOSSARIES: usize = 5;
/// Each with whether the client insists on it.
const FORMALITIES: [(&str, (Formality, bool)); 5] = [
    ("default", (Formality::Auto, false)),
    ("more", (Formality::Formal, true)),
    ("less", (Formality::Informal, true)),
    ("prefer_more", (Formality::Formal, false)),
    ("prefer_less", (Formality::Informal, false)),
];

pub struct Options {
    pub from: Option<String>,
    pub to: String,
    pub glossaries: Vec<Arc<Glossary>>,
    pub formality: Address,
}

/// The formality that a client asks for. Without one, the project's holds.
#[derive(Clone, Copy)]
pub struct Address(Option<Formality>);

impl Address {
    pub fn add_to(self, request: Request) -> Request {
        self.0.into_iter().fold(request, Request::formality)
    }
}

impl Options {
    pub async fn read(app: &Arc<App>, fields: &mut Fields) -> Outcome<Self> {
        let (from, to) = (fields.language("source_lang")?, fields.required_language("target_lang")?);
        let (formality, insists) = fields.choice("formality", &FORMALITIES)?.unwrap_or_default();
        let applies = Formality::applies_to(&to);
        require!(
            applies || !insists,
            "`formality` is not supported for `{to}`; use prefer_more or prefer_less"
        );
        let formality = Address(Some(formality).filter(|&own| applies && own != Formality::Auto));
        // No language here is in beta.
        fields.flag("enable_beta_languages")?;

        let (id, mut ids) = (fields.setting("glossary_id")?, fields.names("glossary_ids")?);
        require!(id.is_none() || ids.is_empty(), "give `glossary_id` or `glossary_ids`, not both");
        require!(ids.len() <= MOST_GLOSSARIES, "`glossary_ids` has more than {MOST_GLOSSARIES} items");
        ids.extend(id);
        require!(ids.is_empty() || from.is_some(), "a glossary needs `source_lang`");
        let glossaries = match from.clone().filter(|_| !ids.is_empty()).map(|from| (from, to.clone())) {
            Some((from, to)) => {
                app.aside(move |app| ids.iter().map(|id| app.glossaries.compiled(id, &from, &to)).collect())
                    .await?
            }
            None => Vec::new(),
        };
        Ok(Self { from, to, glossaries, formality })
    }
}
