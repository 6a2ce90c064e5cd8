//! The output layer, which sends back only the best tokens and the scores that were asked for.
//!
//! After the product that writes the logits, only the softmax and the pooling pass over them all.

use super::layers::Layers;
use super::network::{MASKED, ONES};
use super::ports::Role;
use crate::model::graph::Value;
use crate::model::onnx::Attribute;
use crate::model::onnx::DataType::I32;

impl Layers<'_> {
    /// Does what the function `Pick` does for the CPU, on the columns in the place of tokens.
    pub fn output_layer(&mut self, hidden: &str, word_end: &str, top: usize) {
        let (float, columns) = (self.network.float, self.network.columns.len());
        let (pads, one) = (self.g.list(&[0, 0, 0, 0, 0, ONES as i64]), self.g.floats(&[], &[1.0]));
        let hidden = self.g.op("Pad", &[hidden, &pads, &one]);
        let shape = format!("{}, {columns}", self.network.model.dimensions.width + ONES);
        let matrix = self.input("output_matrix", float, &shape, Role::OutputMatrix);

        let (logits, shape) = (self.g.op("MatMul", &[&hidden, &matrix]), format!("1, rows, {columns}"));
        let logits = self.output(&logits, "logits", float, &shape, Role::Scratch(0));
        let scores = self.g.op("LogSoftmax", &[&logits]);
        // In a row that is no number, CUDA's `MaxPool` reads up to three values before it. So these lie second.
        let scores = self.output(&scores, "scores", float, &shape, Role::Scratch(1));

        let asked = self.input("asked", I32, "asked", Role::Exchanged);
        let all = self.g.op_listed("Reshape", &scores, &[-1]);
        let asked_scores = self.g.op("Gather", &[&all, &asked]);
        self.output(&asked_scores, "asked_scores", float, "asked", Role::Exchanged);

        let ([top_scores, top_columns], shape) =
            (self.best(scores, word_end, top), format!("1, rows, {top}"));
        self.output(&top_scores, "top_scores", float, &shape, Role::Exchanged);
        self.output(&top_columns, "top_columns", I32, &shape, Role::Exchanged);
    }

    /// Top-k in two stages, since one block of threads works through a whole row. The best tokens can only be in
    /// the groups with the best maxima.
    fn best(&mut self, mut scores: Value, word_end: &str, top: usize) -> [Value; 2] {
        let columns = &self.network.columns;
        let (groups, size) = (columns.groups, columns.group_size);
        let window =
            [Attribute::ints("kernel_shape", &[size as i64]), Attribute::ints("dilations", &[groups as i64])];
        let maxima = self.g.op_with("MaxPool", &[&scores], window);
        let maxima = self.barred(&maxima, groups, word_end);
        // Only then can a barred group be among the best.
        if top > columns.ending_groups {
            scores = self.barred(&scores, columns.len(), word_end);
        }
        let g = &mut self.g;
        let count = g.list(&[top.min(groups) as i64]);
        let [_, best_groups] = g.op_along_last("TopK", &[&maxima, &count]);

        let members = (0..groups).flat_map(|group| (0..size).map(move |nth| (group + nth * groups) as i32));
        let members = g.constant(&[groups, size], &Vec::from_iter(members));
        let candidates = g.op("Gather", &[&members, &best_groups]);
        let candidates = g.op_listed("Reshape", &candidates, &[0, 0, -1]);
        let ([theirs], count) =
            (g.op_along_last("GatherElements", &[&scores, &candidates]), g.list(&[top as i64]));
        let [top_scores, places] = g.op_along_last("TopK", &[&theirs, &count]);
        let [top_columns] = g.op_along_last("GatherElements", &[&candidates, &places]);
        [top_scores, top_columns]
    }

    /// The scores of `width` groups or columns, with those masked that go on with a word that must end.
    fn barred(&mut self, scores: &str, width: usize, word_end: &str) -> Value {
        let columns = &self.network.columns;
        let bias = |nth| if nth % columns.groups < columns.ending_groups { 0.0 } else { MASKED };
        let table = Vec::from_iter(std::iter::repeat_n(0.0, width).chain((0..width).map(bias)));
        let table = self.g.floats(&[2, width], &table);
        let penalty = self.g.op("Gather", &[&table, word_end]);
        self.g.op("Add", &[scores, &penalty])
    }
}
