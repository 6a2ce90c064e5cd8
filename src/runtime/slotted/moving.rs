//! Gives the caches of a region another number of slots, on the device.

use ort::Result;

use super::graphs::Graphs;
use super::region::Region;
use crate::model::graph::Builder;
use crate::model::onnx::Attribute;
use crate::model::onnx::DataType::I32;
use crate::model::slotted::Part;
use crate::runtime::binding::Binding;
use crate::runtime::session::Session;

pub struct Mover(Session);

/// What is to be moved.
pub struct Move {
    pub slots_before: usize,
    /// For each slot after it, the one whose contents it gets.
    pub origins: Vec<i32>,
    /// The source's and the target's cells that matter.
    pub length: usize,
    pub cells: usize,
}

impl Mover {
    pub fn new(graphs: &Graphs) -> Result<Self> {
        let (mut g, float) = (Builder::default(), graphs.network.float);
        let before = g.input("before", float, "cells, slots_before, width");
        let origins = g.input("origins", I32, "slots");
        // The old and the new places overlap, so the way leads through the scratch memory.
        let moved = g.op_with("Gather", &[&before, &origins], [Attribute::int("axis", 1)]);
        let moved = g.output(&moved, "moved", float, "cells, slots, width");
        let after = g.op("Identity", &[&moved]);
        g.output(&after, "after", float, "cells, slots, width");
        Session::as_built(&graphs.setup, &g.into_model("move", Vec::new()), false).map(Self)
    }

    pub fn run(&self, graphs: &Graphs, region: Region, eams: usize, plan: &Move) -> Result<()> {
        let model = &graphs.network.model;
        let mut parts = vec![(Part::SourceKeys, plan.length), (Part::SourceValues, plan.length)];
        parts.push((Part::TargetKeys, plan.cells));
        parts.extend((!model.is_recurrent()).then_some((Part::TargetValues, plan.cells)));
        let layers = 0..model.dimensions.decoder_layers;
        let of_layers = layers.flat_map(|nth| parts.iter().map(move |&(part, cells)| ((part, nth), cells)));
        let all = of_layers.chain((0..eams).map(|nth| ((Part::EamKeys, nth), plan.length)));

        graphs.activity.lock().moves += 1;
        graphs.in_turn(|| {
            let (mut binding, width) = (Binding::new(&self.0)?, model.dimensions.attention_width());
            let mut origins = graphs.memory.staged(I32, &[plan.origins.len()], false)?;
            origins.values().copy_from_slice(&plan.origins);
            binding.input("origins", &origins.tensor)?;
            binding.synchronize()?;
            for (cache, cells) in all {
                let shape = [cells, plan.origins.len(), width];
                binding.input("before", &graphs.cache(region, cache, &[cells, plan.slots_before, width])?)?;
                binding.output("moved", &graphs.scratch(0, &shape)?)?;
                binding.output("after", &graphs.cache(region, cache, &shape)?)?;
                binding.run(None)?;
            }
            Ok(())
        })
    }
}
