//! Finds the fastest mode in which a GPU gives the CPU's results.

use super::cuda::{self, Gpu};
use super::eam::EamGraphs;
use super::graphs::{Graphs, Mode};
use super::library::failed;
use super::probe::{self, Probe};
use super::session::Setup;
use super::slotted::Memory;
use crate::error::error;
use crate::log::{LogLevel, log};
use crate::model::eam::{Eam, Side};
use crate::model::{FOREIGN_FAMILY, Folder, Tokenizers};
use crate::{ErrorKind, Options, Precision, Result};

/// The first mode that passes the probe. A precision that the caller has chosen is kept. `reports` gets what each
/// mode that was tried made of it.
pub fn load_on_gpu(
    cpu: &Setup,
    (folder, tokenizers): (&Folder, &Tokenizers),
    options: &Options,
    reports: &mut Vec<String>,
) -> Result<Graphs> {
    let setup = Setup { gpu: Some(Gpu::new(options)?), threads: 1, ..cpu.clone() };
    // The smallest graph fails at once where there is no GPU, before any weights are read.
    Memory::new(&setup).map_err(|cause| cuda::unavailable(cause.message()))?;

    let manifest = &folder.manifest;
    // A damaged EAM is reported to the request that needs it, as on the CPU.
    let eam = Eam::load(folder, &manifest.pairs[0], Side::Output).ok().flatten();
    let eam = eam.map(|eam| EamGraphs::load(cpu, eam, manifest.dimensions)).transpose().map_err(failed)?;
    let probe = Probe::new(manifest, tokenizers, eam.as_ref())?;
    let load = |setup, precision, replays| {
        Graphs::load(setup, folder, Mode { precision, exact: true, replays }, options)
    };
    let expected = probe.run(&load(cpu, Precision::F32, false)?)?;

    let is_foreign = manifest.family == FOREIGN_FAMILY;
    let precisions = [Precision::F16, Precision::F32].into_iter().skip(is_foreign.into());
    for precision in precisions.filter(|&offered| options.precision.is_none_or(|chosen| chosen == offered)) {
        for replays in [true, false].into_iter().skip(is_foreign.into()) {
            let name = format!("{precision} {} graph replay", if replays { "with" } else { "without" });
            let outcome = load(&setup, precision, replays)
                .and_then(|graphs| Ok((probe::compare(&probe.run(&graphs)?, &expected)?, graphs)));
            let (level, report) = match &outcome {
                Ok((summary, _)) => (LogLevel::Info, format!("{name} passed the probe: {summary}")),
                // No later mode takes less memory.
                Err(cause) if cause.kind() == ErrorKind::LimitExceeded && reports.is_empty() => {
                    return Err(cause.clone());
                }
                Err(cause) => (LogLevel::Warning, format!("{name} failed the probe: {cause}")),
            };
            log(level, &report);
            reports.push(report);
            if let Ok((_, graphs)) = outcome {
                return Ok(graphs);
            }
        }
    }
    Err(error!(DeviceUnavailable, "CUDA cannot be used: {}", reports.join("; ")))
}
