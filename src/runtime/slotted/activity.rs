//! What has been asked of the GPU so far, for tests and benchmarks.

use crate::model::onnx;

#[derive(Clone, Default)]
pub struct Activity {
    /// The steps that the search has taken.
    pub steps: usize,
    /// The runs of the step's graph that they took, and the bytes that those sent to the device and got back.
    pub passes: usize,
    pub bytes_sent: usize,
    pub bytes_returned: usize,
    /// A row that computes again what was lost does no work.
    pub rows: Share,
    /// Of the cells that the passes have multiplied, those that a row attends to.
    pub source_cells: Share,
    pub target_cells: Share,
    /// How often buffers were bound to a graph, and how many shapes were captured for replay.
    pub bindings: usize,
    pub captures: usize,
    /// How often the caches were moved to another number of slots.
    pub moves: usize,
    /// The memory of the weights, the caches and the logits.
    pub bytes_held: usize,
    /// What is set aside for the graphs' other results.
    pub bytes_set_aside: usize,
    /// Each graph, and how often it has run.
    pub graphs: Vec<(onnx::Model, usize)>,
}

impl Activity {
    /// How many kernels a run of a graph launches on a GPU.
    pub fn kernels_of(graph: &onnx::Graph) -> usize {
        // These give the same memory another shape, or tell a shape.
        const WITHOUT_KERNEL: [&str; 6] = ["Constant", "Flatten", "Reshape", "Shape", "Squeeze", "Unsqueeze"];
        graph.node.iter().filter(|node| !WITHOUT_KERNEL.contains(&&*node.op_type)).count()
    }
}

/// How many of those that were computed did work.
#[derive(Clone, Copy, Default)]
pub struct Share {
    pub working: usize,
    pub all: usize,
}

impl Share {
    pub(super) fn add(&mut self, working: usize, all: usize) {
        (self.working, self.all) = (self.working + working, self.all + all);
    }
}
