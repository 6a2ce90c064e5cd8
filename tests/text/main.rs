//! Text: sentences, placeholders and markup. No model is needed.

mod markup;
mod placeholders;
mod sentences;
