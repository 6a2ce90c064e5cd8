//! One shape of a graph on one region, with its buffers.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ort::Result;
use ort::session::RunOptions;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::graphs::{Graphs, Loaded};
use super::memory::Staged;
use super::region::Region;
use super::shape::Shape;
use crate::model::onnx::Element;
use crate::model::slotted::{Port, Role, Table};
use crate::runtime::binding::Binding;
use crate::runtime::session::Session;

/// A capture costs a few runs, so a shape earns it by recurring. Until then its kernels are launched one by one.
pub const RUNS_BEFORE_CAPTURE: usize = 3;
/// ONNX Runtime frees a captured graph only with its session, so a model captures no more than this.
const MOST_CAPTURES: usize = 512;
/// So many passes are kept besides, in case they recur.
const MOST_UNCAPTURED: usize = 128;
/// Has a session that replays run without a CUDA graph.
const NO_GRAPH: &str = "-1";

/// Tells a session's CUDA graphs apart. One is never replayed once its buffers are gone.
static LAST_GRAPH_ID: AtomicUsize = AtomicUsize::new(0);

pub struct Pass {
    binding: Binding<Arc<Session>>,
    options: RunOptions,
    exchanged: Vec<(Port, Staged)>,
    runs: usize,
    is_captured: bool,
}

/// The address of a graph, and where and how it runs.
type Key = (usize, Region, Shape);

/// The passes that are not in use. A region has one user at a time, and so has each of its passes.
#[derive(Default)]
pub struct Passes(Mutex<FxHashMap<Key, Pass>>);

impl Passes {
    pub fn with(
        &self,
        graphs: &Graphs,
        (graph, region, shape): (&Arc<Loaded>, Region, Shape),
        work: impl FnOnce(&mut Pass) -> Result<()>,
    ) -> Result<()> {
        let key = (Arc::as_ptr(graph).addr(), region, shape);
        let known = self.0.lock().remove(&key);
        let mut pass =
            known.map_or_else(|| graphs.in_turn(|| Pass::new(graphs, graph, region, shape)), Ok)?;
        let outcome = work(&mut pass);
        let mut kept = self.0.lock();
        if pass.runs == 1 && kept.values().filter(|pass| !pass.is_captured).count() >= MOST_UNCAPTURED {
            kept.retain(|_, pass| pass.is_captured);
        }
        kept.insert(key, pass);
        outcome
    }
}

impl Pass {
    fn new(graphs: &Graphs, loaded: &Loaded, region: Region, shape: Shape) -> Result<Self> {
        let mut pass = Self {
            binding: Binding::new(loaded.session.clone())?,
            options: RunOptions::new()?,
            exchanged: Vec::new(),
            runs: 0,
            is_captured: false,
        };
        pass.options.set("gpu_graph_id", NO_GRAPH)?;
        for port in &loaded.graph.ports {
            let sizes = port.sizes(|name| size_named(name, graphs, region, shape));
            let tensor = match port.role {
                Role::Exchanged => {
                    pass.exchanged
                        .push((port.clone(), graphs.memory.staged(port.kind, &sizes, graphs.replays)?));
                    continue;
                }
                Role::Weight(_) | Role::OutputMatrix => graphs.constant(port, &sizes, 0),
                Role::Table(Table::HeadOffsets) => graphs.constant(port, &sizes, shape.slot_rows),
                Role::Table(_) => graphs.constant(port, &sizes, shape.length),
                Role::Cache(part, nth) => graphs.cache(region, (part, nth), &sizes),
                Role::Scratch(nth) => graphs.scratch(nth * sizes.iter().product::<usize>(), &sizes),
            };
            pass.binding.port(&port.name, port.is_output, &tensor?)?;
        }
        if graphs.replays {
            pass.bind_exchanged(graphs)?;
        }
        Ok(pass)
    }

    fn bind_exchanged(&mut self, graphs: &Graphs) -> Result<()> {
        graphs.activity.lock().bindings += 1;
        for (port, staged) in &self.exchanged {
            self.binding.port(&port.name, port.is_output, &staged.tensor)?;
        }
        self.binding.synchronize()
    }

    fn staged(&mut self, name: &str) -> Option<&mut Staged> {
        self.exchanged.iter_mut().find(|(port, _)| port.name == name).map(|(_, staged)| staged)
    }

    /// It has none if the graph lacks that input or output.
    pub fn values<T: Element>(&mut self, name: &str) -> &mut [T] {
        self.staged(name).map_or(&mut [], Staged::values)
    }

    /// Fills the start of an input, if the graph has it.
    pub fn send<T: Element>(&mut self, name: &str, values: impl IntoIterator<Item = T>) {
        self.values(name).iter_mut().zip(values).for_each(|(to, from)| *to = from);
    }

    pub fn read_floats(&mut self, name: &str, floats: &mut Vec<f32>) {
        match self.staged(name) {
            Some(staged) => staged.read_floats(floats),
            None => floats.clear(),
        }
    }

    /// Those that a run sends to the device, and gets back.
    pub fn bytes(&self) -> [usize; 2] {
        [false, true].map(|is_output| {
            self.exchanged
                .iter()
                .filter(|(port, _)| port.is_output == is_output)
                .map(|(_, own)| own.bytes)
                .sum()
        })
    }

    /// ONNX Runtime runs a graph several times to capture it, so a second run must change nothing.
    pub fn run(&mut self, graphs: &Graphs) -> Result<()> {
        if graphs.replays && self.runs == RUNS_BEFORE_CAPTURE {
            let mut activity = graphs.activity.lock();
            if activity.captures < MOST_CAPTURES {
                self.options.set("gpu_graph_id", (LAST_GRAPH_ID.fetch_add(1, Relaxed) + 1).to_string())?;
                (activity.captures, self.is_captured) = (activity.captures + 1, true);
            }
        }
        self.runs += 1;
        graphs.in_turn(|| {
            if !graphs.replays {
                self.bind_exchanged(graphs)?;
            }
            self.binding.run(graphs.replays.then_some(&self.options))
        })
    }
}

/// What a name in the shape of a port stands for.
fn size_named(name: &str, graphs: &Graphs, region: Region, shape: Shape) -> usize {
    let model = &graphs.network.model;
    match name {
        "rows" => shape.rows,
        "slots" => shape.slots,
        "slot_rows" => shape.slot_rows,
        "length" => shape.length,
        "lengths" => shape.length + 1,
        "cells" => shape.cells,
        "asked" => shape.asked,
        "aligned" => shape.length * shape.aligners,
        "written" => shape.rows * if model.is_recurrent() { 1 } else { 3 },
        "keys" => shape.slots * shape.length,
        "keys_and_values" => 2 * shape.slots * shape.length,
        "capacity" => region.capacity,
        "source_lines" => region.source_lines(),
        "target_lines" => region.target_lines(model),
        _ => unreachable!("no size is called `{name}`"),
    }
}
