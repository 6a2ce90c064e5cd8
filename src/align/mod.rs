//! Word alignment: reading it off the model, choosing heads, and training the EAM.

pub(crate) mod forced;
pub mod links;
pub(crate) mod probe;
pub mod train;

use crate::model::eam::Side;
use crate::named::named_enum;
use crate::search::AlignerKind;

named_enum! {
    /// How a given sentence pair is aligned.
    #[derive(Default)]
    AlignMethod, "method of alignment" {
        /// The most accurate one that the model has: `EamInput`, or else `AttInput`.
        #[default]
        Best = "best",
        /// The EAM after it has read each target token.
        EamInput = "eam-input",
        /// The EAM before it has read each target token.
        EamOutput = "eam-output",
        /// The model's own attention after it has read each target token.
        AttInput = "att-input",
        /// The model's own attention before it has read each target token.
        AttOutput = "att-output",
    }
}

impl AlignMethod {
    pub(crate) fn kind(self) -> AlignerKind {
        match self {
            Self::Best => AlignerKind::Best,
            Self::EamInput | Self::EamOutput => AlignerKind::Eam,
            Self::AttInput | Self::AttOutput => AlignerKind::Attention,
        }
    }

    pub(crate) fn side(self) -> Side {
        if matches!(self, Self::EamOutput | Self::AttOutput) { Side::Output } else { Side::Input }
    }
}
