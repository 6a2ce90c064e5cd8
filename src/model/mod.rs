//! The model folder: its manifest, its ONNX files and its EAMs.

pub mod eam;
mod folder;
pub mod functions;
pub mod graph;
mod lexicons;
mod manifest;
pub mod onnx;
mod tokenizers;

pub use self::folder::{
    FOREIGN_FAMILY, FOREIGN_GRAPHS, Folder, MANIFEST, TARGET_TOKENIZER, TOKENIZER, graph_file, weights_file,
};
pub use self::lexicons::{Lexicons, lexicon_file};
pub use self::manifest::{
    ANY_LANGUAGE, Checksum, Dimensions, Directions, FORMAT_VERSION, Head, Heads, Language, Manifest, Pair,
    SpecialTokens,
};
pub(crate) use self::tokenizers::Tokenizers;
