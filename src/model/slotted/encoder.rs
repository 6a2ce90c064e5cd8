//! The encoder's graph. Its activations are `[length, slots, width]`.

use super::layers::Layers;
use super::network::Network;
use super::ports::{Graph, Part, Role, Table};
use crate::Result;
use crate::model::eam::Eam;
use crate::model::families::Attention;
use crate::model::onnx::DataType::{I32, I64};

impl Network {
    /// Encodes padded sentences, and writes what the step reads of them into the source's caches.
    pub fn encoder(&self, eams: &[(usize, &Eam)]) -> Result<Graph> {
        let (model, mut layers) = (&self.model, Layers::new(self));
        let [tokens, positions] =
            ["tokens", "positions"].map(|name| layers.copied(name, [I32, I64], "length, slots"));
        layers.embed(&model.encoder, &tokens, &positions)?;
        let distances = layers.input("distances", I32, "length, 1, length", Role::Table(Table::Distances));
        let (by_position, mask) =
            (layers.position_bias(&self.encoder_bias, &distances), layers.source_mask());
        let bias = layers.g.op("Add", &[&by_position, &mask]);
        for layer in &model.encoder.layers {
            if let Some(own) = &layer.attention {
                layers.attend_to_all(own, &bias)?;
            }
            layers.feed_forward(&layer.feed_forward)?;
        }
        let encoded = layers.read(model.encoder.final_norm.as_deref())?;

        let places = layers.places_of_lines("lines", "keys_and_values");
        for (nth, cross) in model.cross_attentions().enumerate() {
            let entries = layers.product(&encoded, &cross.source_matrix(), 1.0)?;
            let lines = layers.lines("source", "source_lines", Part::SourceKeys, nth);
            layers.write(lines, &places, &entries);
        }
        let places = layers.places_of_lines("eam_lines", "keys");
        for (nth, (_, eam)) in eams.iter().enumerate() {
            let keys = layers.eam_projection(&encoded, eam, "key")?;
            let lines = layers.lines("eam_keys", "capacity", Part::EamKeys, nth);
            layers.write(lines, &places, &keys);
        }
        Ok(layers.finish("encoder"))
    }
}

impl Layers<'_> {
    fn attend_to_all(&mut self, own: &Attention, bias: &str) -> Result<()> {
        let read = self.enter(&own.norm)?;
        let all = self.product(&read, &own.own_matrix(), 1.0)?;
        let all =
            self.g.op_listed("Reshape", &all, &[0, 0, -1, self.network.model.dimensions.head_width as i64]);
        let [queries, keys, values] = self.g.split(&all, 2);
        let weights = self.weigh(&queries, &keys, bias);
        let mixed = self.mix(&weights, &values);
        let mixed = self.g.transpose(&mixed, &[2, 0, 1, 3]);
        let mixed = self.g.op_listed("Reshape", &mixed, &[0, 0, -1]);
        self.leave_through([&own.output, &own.norm], 1.0, |g, matrix| g.op("MatMul", &[&mixed, matrix]))
    }
}
