//! Text: sentences, placeholders and markup. No model is needed.

mod markup;
mod messages;
mod placeholders;
mod sentences;
mod syntaxes;
