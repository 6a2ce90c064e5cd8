//! The model folder, and the ONNX graphs that are built from its weights: `packed` for the CPU and `slotted`
//! for the GPU.

mod activation;
pub mod catalogue;
mod dimensions;
pub mod eam;
pub(crate) mod families;
mod folder;
pub mod functions;
pub mod graph;
mod lexicons;
mod manifest;
pub mod marian;
pub mod onnx;
pub(crate) mod packed;
pub mod profile;
pub(crate) mod slotted;
mod tensors;
mod tokenizers;
mod verify;
mod weights;

pub use self::dimensions::Dimensions;
pub use self::folder::{
    FOREIGN_FAMILY, FOREIGN_GRAPHS, Folder, LEXICAL_SHORTLIST, MANIFEST, TARGET_TOKENIZER, TOKENIZER,
    graph_file, weights_file,
};
pub use self::lexicons::{Lexicons, dictionary_files, lexicon_file};
pub(crate) use self::manifest::format_version_for;
pub use self::manifest::{
    ANY_LANGUAGE, Checksum, Directions, FORMAT_VERSION, Head, Heads, Language, Manifest, Pair, SpecialTokens,
};
pub(crate) use self::tensors::{Tensors, WeightMap};
pub(crate) use self::tokenizers::Tokenizers;
