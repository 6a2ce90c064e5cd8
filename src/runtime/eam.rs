//! An EAM on a device.

use super::session::{Load, Session, Setup};
use crate::model::eam::Eam;

/// The keys are computed once for a source, and the attention in each step.
pub struct EamGraphs {
    pub(super) keys: Session,
    pub(super) attention: Session,
    pub(super) layer: usize,
}

impl EamGraphs {
    pub(super) fn load(setup: &Setup, eam: &Eam) -> ort::Result<Self> {
        let session = |given, output| Session::new(setup, eam.graph.part(given, &[output]), Load::Light);
        Ok(Self {
            keys: session(&[], "keys")?,
            attention: session(&["keys"], "alignment")?,
            layer: eam.about.layer,
        })
    }
}
