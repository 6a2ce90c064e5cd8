//! A model's graphs on one device, of whichever kind.

use super::backend::Backend;
use super::library::failed;
use super::session::Setup;
use super::{foreign, packed, slotted};
use crate::error::ensure;
use crate::model::{Dimensions, FOREIGN_FAMILY, Folder, families};
use crate::subwords::Token;
use crate::{Device, Options, Precision, Result};

/// How a model is run on its device.
#[derive(Clone, Copy)]
pub struct Mode {
    pub precision: Precision,
    /// On the CPU, whether to do without the shortlist.
    pub exact: bool,
    /// On the GPU, whether to replay the step as a CUDA graph.
    pub replays: bool,
}

pub struct Graphs {
    pub kind: Kind,
    pub precision: Precision,
    pub size: Dimensions,
    pub lead: Option<Token>,
}

pub enum Kind {
    Packed(Box<packed::Graphs>),
    Slotted(Box<slotted::Shared>),
    Foreign(Box<foreign::Graphs>),
}

impl Graphs {
    pub fn load(setup: &Setup, folder: &Folder, mode: Mode, options: &Options) -> Result<Self> {
        let (manifest, Mode { precision, exact, replays }) = (&folder.manifest, mode);
        let kind = if manifest.family == FOREIGN_FAMILY {
            Kind::Foreign(Box::new(foreign::Graphs::load(setup, folder)?))
        } else {
            let model = families::describe(&manifest.config)?;
            ensure!(
                model.dimensions == manifest.dimensions,
                InvalidData,
                "the manifest's sizes do not fit its configuration; make the folder again with `termweave import`"
            );
            if setup.gpu.is_some() || precision == Precision::F16 {
                let wishes = slotted::Wishes {
                    threads: options.thread_count(),
                    batch_size: options.batch_on(if setup.gpu.is_some() {
                        Device::Cuda
                    } else {
                        Device::Cpu
                    }),
                    most_bytes: options.device_memory_limit.filter(|_| setup.gpu.is_some()),
                };
                let graphs = slotted::Graphs::load(setup, folder, model, (precision, replays), wishes)?;
                Kind::Slotted(Box::new(slotted::Shared::new(graphs).map_err(failed)?))
            } else {
                Kind::Packed(Box::new(packed::Graphs::load(setup, folder, &model, precision, exact)?))
            }
        };
        Ok(Self { kind, precision, size: manifest.dimensions, lead: manifest.lead() })
    }

    pub fn backend(&self, eams: usize) -> Box<dyn Backend + '_> {
        match &self.kind {
            Kind::Packed(graphs) => Box::new(packed::Runner::new(graphs, eams)),
            Kind::Slotted(shared) => Box::new(slotted::Runner::new(shared)),
            Kind::Foreign(graphs) => Box::new(foreign::Runner::new(graphs, eams)),
        }
    }
}
