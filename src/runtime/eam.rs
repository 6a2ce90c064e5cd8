//! An EAM, ready to run on the CPU. On the GPU its weights become part of the decoder's step instead, so the
//! graph in its file never runs there.

use ort::Result;

use super::call::Call;
use super::session::{Session, Setup};
use crate::model::Dimensions;
use crate::model::eam::Eam;

/// The keys are computed once for a source, and the attention in each step.
pub struct EamGraphs {
    pub(super) eam: Eam,
    keys: Session,
    attention: Session,
    size: Dimensions,
}

impl EamGraphs {
    pub(super) fn load(cpu: &Setup, eam: Eam, size: Dimensions) -> Result<Self> {
        let session =
            |given, output| Session::with_kernels(&cpu.on_one_thread(), eam.graph.part(given, &[output]));
        Ok(Self { keys: session(&[], "keys")?, attention: session(&["keys"], "alignment")?, eam, size })
    }

    pub(super) fn layer(&self) -> usize {
        self.eam.about.layer
    }

    /// A row of keys for each row of the encoder's output.
    pub(super) fn keys(&self, encoded: &[f32]) -> Result<Vec<f32>> {
        let mut call = Call::new(&self.keys);
        call.input("encoded", [encoded.len() / self.size.width, self.size.width], encoded)?;
        let keys = call.want_on_host("keys")?;
        Ok(call.run()?.host(keys)?.to_vec())
    }

    /// The alignment of each row of `states` with the rows of `keys` that its row of `cells` names.
    pub(super) fn align(&self, states: &[f32], keys: &[f32], cells: &[i32]) -> Result<Vec<f32>> {
        let (rows, key_width) = (states.len() / self.size.width, self.size.attention_width());
        let mut call = Call::new(&self.attention);
        call.input("states", [rows, self.size.width], states)?;
        call.input("source_cells", [rows, cells.len() / rows], cells)?;
        call.input("keys", [keys.len() / key_width, key_width], keys)?;
        let alignment = call.want_on_host("alignment")?;
        Ok(call.run()?.host(alignment)?.to_vec())
    }
}
