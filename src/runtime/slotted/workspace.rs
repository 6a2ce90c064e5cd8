//! The caches and the passes of one thread's call, kept for the next.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use ort::Result;
use rustc_hash::FxHashMap;

use super::graphs::{Graphs, Loaded};
use super::memory::Buffer;
use super::pass::{Pass, Shape};
use crate::runtime::state::TARGET_CELLS_PER_SOURCE_CELL;
use crate::runtime::tensor::Tensor;

#[derive(Default)]
pub struct Workspace {
    /// By the address of their graph. First, so that they are dropped before the caches that they are bound to.
    passes: FxHashMap<(usize, Shape), Pass>,
    pub caches: Caches,
}

/// One buffer for each cache, whose start serves every shape that fits.
#[derive(Default)]
pub struct Caches {
    buffers: FxHashMap<String, Buffer>,
    /// The source cells of all slots together.
    capacity: usize,
}

impl Workspace {
    /// Makes room for a shape. Returns whether the caches have kept their contents.
    pub fn reserve(&mut self, shape: Shape) -> bool {
        let fits = shape.slots * shape.length <= self.caches.capacity;
        if !fits {
            // The translations will outgrow their sources' cells.
            *self = Self::default();
            self.caches.capacity = 2 * shape.slots * shape.length;
        }
        fits
    }

    pub fn pass(&mut self, graphs: &Graphs, graph: &Arc<Loaded>, shape: Shape) -> Result<&mut Pass> {
        Ok(match self.passes.entry((Arc::as_ptr(graph).addr(), shape)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(
                graphs
                    .setup
                    .on_device(|| Pass::new(graphs, graph, &self.caches.of(graphs, graph, shape)?, shape))?,
            ),
        })
    }
}

impl Caches {
    /// The caches that a graph uses. They are valid for as long as `self` is.
    pub fn of<'a>(
        &mut self,
        graphs: &Graphs,
        graph: &'a Loaded,
        shape: Shape,
    ) -> Result<Vec<(&'a str, Tensor)>> {
        let (size, kind) = (graphs.network.model.dimensions, graphs.network.float);
        let view = |name: &'a String| {
            let factor = if name.starts_with("target") { TARGET_CELLS_PER_SOURCE_CELL } else { 1 };
            if !self.buffers.contains_key(name) {
                // Zeros, because a masked cell is multiplied too, and 0 * NaN is NaN.
                let zeros = vec![0; factor * self.capacity * size.attention_width() * kind.size()];
                self.buffers.insert(name.clone(), graphs.memory.upload(&zeros)?);
            }
            let shape = [factor * shape.length, shape.slots, size.heads, size.head_width];
            // SAFETY: a buffer goes only with its workspace, whose passes go first, and which an encoding borrows.
            Ok((&**name, unsafe { graphs.memory.view(&self.buffers[name], kind, &shape) }?))
        };
        graph.caches.iter().map(view).collect()
    }
}
