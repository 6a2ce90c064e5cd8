//! The output layer, which sends back only the best tokens and the scores that were asked for.

use super::layers::Layers;
use crate::Result;
use crate::model::functions::EXCLUDED;
use crate::model::graph::Value;
use crate::model::onnx::Attribute;
use crate::model::onnx::DataType::{F32, I16, I32};

/// With groups of this size, both stages of a usual vocabulary are short.
const LARGEST_GROUP: usize = 128;

/// CUDA's `MaxPool` starts from a group's first value less one, and reads out of bounds if nothing exceeds that.
/// So it never sees a barred token's score, or one that is no number.
const POOLING_FLOOR: f32 = -1e6;

impl Layers<'_> {
    /// Does what the function `Pick` does for the CPU.
    pub fn output_layer(&mut self, hidden: &str, top: usize) -> Result<()> {
        let name = self.tensors.matrix_of(self.model.output);
        let matrix = self.weight(&name, self.model.output_scale)?;
        let logits = self.g.op("MatMul", &[hidden, &matrix]);
        let logits = self.biased(logits, &name, 1.0)?;
        let logits = self.g.in_f32(&logits);
        let scores = self.g.op("LogSoftmax", &[&logits]);

        let asked = self.g.input("asked", I32, "rows, slots, asked");
        let [asked_scores] = self.g.op_along_last("GatherElements", &[&scores, &asked]);
        self.g.output(&asked_scores, "asked_scores", F32, "rows, slots, asked");

        let (word_end, joins) = (
            self.given("word_end", [I16, F32], "rows, slots, 1"),
            self.weight_as("joins", EXCLUDED, F32, 0)?,
        );
        let penalty = self.g.op("Mul", &[&word_end, &joins]);
        let allowed = self.g.op("Add", &[&scores, &penalty]);
        let [top_scores, top_tokens] = self.best(allowed, top);
        let shape = format!("rows, slots, {top}");
        self.g.output(&top_scores, "top_scores", F32, &shape);
        self.g.output(&top_tokens, "top_tokens", I32, &shape);
        Ok(())
    }

    /// Top-k in two stages, since one block of threads works through a whole row. The best tokens can only be in
    /// the groups with the best maxima. A group's tokens lie far apart, so that neighbouring threads read together.
    fn best(&mut self, mut scores: Value, top: usize) -> [Value; 2] {
        let (g, vocabulary) = (&mut self.g, self.model.dimensions.vocabulary);
        let size = (vocabulary / top).min(LARGEST_GROUP);
        let groups = vocabulary.div_ceil(size);
        if groups * size > vocabulary {
            let pads = g.list(&[0, 0, 0, 0, 0, (groups * size - vocabulary) as i64]);
            let lowest = g.scalar(f32::MIN);
            scores = g.op("Pad", &[&scores, &pads, &lowest]);
        }
        let window =
            [Attribute::ints("kernel_shape", &[size as i64]), Attribute::ints("dilations", &[groups as i64])];
        let floor = g.scalar(POOLING_FLOOR);
        let is_above = g.op("Greater", &[&scores, &floor]);
        let raised = g.op("Where", &[&is_above, &scores, &floor]);
        let maxima = g.op_with("MaxPool", &[&raised], window);
        let count = g.list(&[top as i64]);
        let [_, best_groups] = g.op_along_last("TopK", &[&maxima, &count]);

        let members = (0..groups).flat_map(|group| (0..size).map(move |nth| (group + nth * groups) as i32));
        let members = g.constant(&[groups, size], &Vec::from_iter(members));
        let tokens = g.op("Gather", &[&members, &best_groups]);
        let tokens = g.op_listed("Reshape", &tokens, &[0, 0, -1]);
        let [theirs] = g.op_along_last("GatherElements", &[&scores, &tokens]);
        let [top_scores, places] = g.op_along_last("TopK", &[&theirs, &count]);
        let [top_tokens] = g.op_along_last("GatherElements", &[&tokens, &places]);
        [top_scores, top_tokens]
    }
}
