//! Extended translation models, trained on a few lines.

mod c;
mod command;
mod decoding;
