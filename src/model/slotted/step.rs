//! The graph of one step of the decoder.

use super::layers::Layers;
use super::network::Network;
use super::ports::{Graph, Part, Role, Table};
use crate::Result;
use crate::model::eam::Eam;
use crate::model::families::{Attention, Recurrence};
use crate::model::graph::Value;
use crate::model::onnx::Attribute;
use crate::model::onnx::DataType::{I16, I32, U8};

/// The input `fields` has for each row: its token, its position, its place among all slots' rows, the place of its
/// first head among attention's results, its parent's line, whether it has a parent, and whether its word must end.
pub const ROW_FIELDS: usize = 7;

/// The alignment rows that a step gives.
pub struct Alignments<'a> {
    /// For each row, a weight for each cross-attention head of each layer. An EAM's are zeros.
    pub head_mix: &'a [f32],
    /// Each EAM, with its row.
    pub eams: Vec<(usize, &'a Eam)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    /// How many best tokens it gives. With none it has no output layer.
    pub top: usize,
    /// Whether there is one slot. Its rows are then the step's, and need no kernels to go there and back.
    pub is_single: bool,
}

/// Where the rows lie in their slots, unless there is only one.
struct Seating {
    /// The row in each of `[slot_rows, slots]`.
    readers: Value,
    /// For each row and head, its place among attention's results.
    results: Value,
}

struct Step<'a> {
    layers: Layers<'a>,
    seating: Option<Seating>,
    /// Where the rows write into the target's caches.
    places: Value,
}

impl Network {
    /// One step, with the EAMs in it.
    pub fn step(&self, alignments: &Alignments, variant: Variant) -> Result<Graph> {
        let (model, size, mut layers) = (&self.model, self.model.dimensions, Layers::new(self));
        // The split is their copy to the device.
        let fields = layers.input("fields", I32, &format!("{ROW_FIELDS}, rows"), Role::Exchanged);
        let [tokens, positions, seats, first_heads, parents, has_parent, word_end] =
            layers.g.split::<ROW_FIELDS>(&fields, 0);
        layers.embed(&model.decoder, &tokens, &positions)?;
        let seating = (!variant.is_single).then(|| Seating::new(&mut layers, &first_heads));
        let (places, mask) = (layers.places_of_lines("lines", "written"), layers.source_mask());
        let truths = layers.g.floats(&[2, 1], &[0.0, 1.0]);
        let has_parent = layers.g.op("Gather", &[&truths, &has_parent]);
        let mut step = Step { layers, seating, places };
        let bias = step.ancestors_bias();

        // Attention weights, each with the share that every alignment row has of each of its heads.
        let mut attentions = Vec::<(Value, Vec<f32>)>::new();
        let mixes = Vec::from_iter(alignments.head_mix.chunks(size.decoder_layers * size.heads));
        for (nth, (layer, cross)) in model.decoder.layers.iter().zip(model.cross_attentions()).enumerate() {
            if let Some(own) = &layer.attention {
                step.attend_to_ancestors(own, nth, &bias)?;
            }
            if let Some(unit) = &layer.recurrence {
                step.recur(unit, nth, [&parents, &has_parent])?;
            }
            let states = step.layers.enter(&cross.norm)?;
            let weights = step.attend_to_source(cross, nth, [&states, &mask])?;
            let heads = nth * size.heads..(nth + 1) * size.heads;
            let shares = Vec::from_iter(heads.flat_map(|head| mixes.iter().map(move |mix| mix[head])));
            if shares.iter().any(|&share| share != 0.0) {
                attentions.push((weights, shares));
            }
            for (number, &(row, eam)) in alignments.eams.iter().enumerate() {
                if eam.about.layer == nth {
                    let mean = (0..mixes.len()).map(|other| f32::from(other == row) / size.heads as f32);
                    let weights = step.weigh_by_eam(eam, number, [&states, &mask])?;
                    attentions.push((weights, Vec::from_iter(mean).repeat(size.heads)));
                }
            }
            step.layers.feed_forward(&layer.feed_forward)?;
        }
        step.align(&attentions, mixes.len(), &seats);
        if variant.top > 0 {
            let hidden = step.layers.read(model.decoder.final_norm.as_deref())?;
            step.layers.output_layer(&hidden, &word_end, variant.top);
        }
        Ok(step.layers.finish("step"))
    }
}

impl Seating {
    fn new(layers: &mut Layers, first_heads: &str) -> Self {
        let heads = layers.network.model.dimensions.heads.to_string();
        let offsets = layers.input("head_offsets", I32, &heads, Role::Table(Table::HeadOffsets));
        let first_heads = layers.g.op_listed("Reshape", first_heads, &[1, -1, 1]);
        Self {
            readers: layers.copied("readers", [I16, I32], "slot_rows, slots"),
            results: layers.g.op("Add", &[&first_heads, &offsets]),
        }
    }
}

impl Step<'_> {
    /// From `[rows, ..]` to `[slot_rows, slots, ..]`.
    fn seated(&mut self, rows: &str) -> Value {
        match &self.seating {
            Some(seating) => self.layers.g.op("Gather", &[rows, &seating.readers]),
            None => self.layers.g.op_listed("Unsqueeze", rows, &[1]),
        }
    }

    fn seated_by_heads(&mut self, queries: &str) -> Value {
        let size = self.layers.network.model.dimensions;
        let rows =
            self.layers.g.op_listed("Reshape", queries, &[-1, size.heads as i64, size.head_width as i64]);
        self.seated(&rows)
    }

    fn ancestors_bias(&mut self) -> Value {
        let rows = self.layers.copied("bias_rows", [U8, I32], "rows, cells");
        let (rows, network) = (self.seated(&rows), self.layers.network);
        self.layers.position_bias(&network.decoder_bias, &rows)
    }

    /// One kernel writes the queries, keys and values, and the products read each through an input of its own that
    /// shows the same memory. To keep the products behind the write, those inputs gain and lose an axis whose number is
    /// taken from the shape of what was written, which launches nothing. Around one such node alone, the CPU provider
    /// would cast to f32 too early.
    fn attend_to_ancestors(&mut self, own: &Attention, nth: usize, bias: &str) -> Result<()> {
        let layers = &mut self.layers;
        let read = layers.enter(&own.norm)?;
        let all = layers.product(&read, &own.own_matrix(), 1.0)?;
        let lines = layers.lines("target", "target_lines", Part::TargetKeys, nth);
        let written = layers.write(lines, &self.places, &all);
        let spare_axis = layers.g.op_with("Shape", &[&written], [Attribute::int("end", 1)]);
        let parts = [
            ("queries", "slot_rows", Part::Queries),
            ("target_keys", "cells", Part::TargetKeys),
            ("target_values", "cells", Part::TargetValues),
        ];
        let [queries, keys, values] = parts.map(|(name, extent, part)| {
            let view = layers.cache(name, &format!("{extent}, slots"), part, nth);
            let view = layers.g.op("Unsqueeze", &[&view, &spare_axis]);
            layers.g.op("Squeeze", &[&view, &spare_axis])
        });
        let weights = layers.weigh(&queries, &keys, bias);
        self.leave_attention(own, &weights, &values)
    }

    fn recur(&mut self, unit: &Recurrence, nth: usize, [parents, has_parent]: [&str; 2]) -> Result<()> {
        let layers = &mut self.layers;
        let lines = layers.lines("target", "target_lines", Part::TargetKeys, nth);
        let all = layers.g.op_listed("Squeeze", &lines.value, &[0]);
        let before = layers.g.op("Gather", &[&all, parents]);
        let before = layers.g.op("Mul", &[&before, has_parent]);
        let states = layers.recur(unit, &before)?;
        layers.write(lines, &self.places, &states);
        Ok(())
    }

    /// Returns the weights.
    fn attend_to_source(
        &mut self,
        cross: &Attention,
        nth: usize,
        [states, mask]: [&str; 2],
    ) -> Result<Value> {
        let queries = self.layers.product(states, &cross.query, 1.0)?;
        let queries = self.seated_by_heads(&queries);
        let keys = self.layers.cache("source_keys", "length, slots", Part::SourceKeys, nth);
        let values = self.layers.cache("source_values", "length, slots", Part::SourceValues, nth);
        let weights = self.layers.weigh(&queries, &keys, mask);
        self.leave_attention(cross, &weights, &values)?;
        Ok(weights)
    }

    fn weigh_by_eam(&mut self, eam: &Eam, number: usize, [states, mask]: [&str; 2]) -> Result<Value> {
        let queries = self.layers.eam_projection(states, eam, "query")?;
        let queries = self.seated_by_heads(&queries);
        let keys = self.layers.cache("eam_keys", "length, slots", Part::EamKeys, number);
        Ok(self.layers.weigh(&queries, &keys, mask))
    }

    fn leave_attention(&mut self, block: &Attention, weights: &str, values: &str) -> Result<()> {
        let (layers, names) = (&mut self.layers, [&*block.output, &block.norm]);
        let size = layers.network.model.dimensions;
        let Some(seating) = &self.seating else {
            // Transposed, the heads' results already lie as the next product can read them.
            let layout = ["transBatchA", "transA", "transB"].map(|flag| Attribute::int(flag, 1));
            let [mixed] = layers.g.runtime_op("FusedMatMul", &[values, weights], layout);
            let mixed = layers.g.op_listed("Reshape", &mixed, &[size.attention_width() as i64, -1]);
            return layers.leave_through(names, 1.0, |g, matrix| {
                let [rows] = g.runtime_op("FusedMatMul", &[&mixed, matrix], [Attribute::int("transA", 1)]);
                g.op_listed("Unsqueeze", &rows, &[0])
            });
        };
        let mixed = layers.mix(weights, values);
        let mixed = layers.g.op_listed("Reshape", &mixed, &[-1, size.head_width as i64]);
        let rows = layers.g.op("Gather", &[&mixed, &seating.results]);
        let rows = layers.g.op_listed("Reshape", &rows, &[0, 0, -1]);
        layers.leave_through(names, 1.0, |g, matrix| g.op("MatMul", &[&rows, matrix]))
    }

    /// Weighted sums of attention heads, as one product. A row gets `[length, count]` of them.
    fn align(&mut self, attentions: &[(Value, Vec<f32>)], count: usize, seats: &str) {
        let (g, float) = (&mut self.layers.g, self.layers.network.float);
        let heads = match &Vec::from_iter(attentions.iter().map(|(weights, _)| weights.as_str()))[..] {
            [] => return,
            [only] => (*only).to_owned(),
            several => g.op_with("Concat", several, [Attribute::int("axis", 1)]),
        };
        let heads = g.transpose(&heads, &[0, 2, 3, 1]);
        let shares = Vec::from_iter(attentions.iter().flat_map(|(_, shares)| shares).copied());
        let shares = g.floats(&[shares.len() / count, count], &shares);
        let mixed = g.op("MatMul", &[&heads, &shares]);
        let by_seat = g.op_with("Flatten", &[&mixed], [Attribute::int("axis", 2)]);
        let by_row = g.op("Gather", &[&by_seat, seats]);
        self.layers.output(&by_row, "alignments", float, "1, rows, aligned", Role::Exchanged);
    }
}
