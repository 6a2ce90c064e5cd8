//! The encoder's graph and the cached decoder step's.

use super::cache::Cache;
use super::layers::{Factor, Layers, Memory};
use crate::model::families::Description;
use crate::model::graph::{Builder, Value};
use crate::model::onnx;
use crate::model::onnx::DataType::{F32, I32, I64};
use crate::model::{Tensors, functions};
use crate::{Precision, Result};

/// Encodes packed sentences, and stores each decoder layer's cross-attention keys and values.
pub fn encoder(model: &Description, tensors: &Tensors, precision: Precision) -> Result<onnx::Model> {
    Layers { g: Builder::default(), model, tensors, precision }.encoder()
}

/// One step. It has more outputs than any pass needs; the runtime loads the part that it uses.
pub fn decoder(model: &Description, tensors: &Tensors, precision: Precision) -> Result<onnx::Model> {
    Layers { g: Builder::default(), model, tensors, precision }.decoder()
}

impl Layers<'_> {
    fn encoder(mut self) -> Result<onnx::Model> {
        let model = self.model;
        let (mut x, bias) = self.embed(&model.encoder)?;
        let cells = self.g.input("cells", I32, "rows, cells");
        let new_cells = self.g.input("new_cells", I64, "rows, 1");
        for layer in &model.encoder.layers {
            if let Some(own) = &layer.attention {
                let projected = self.own_projections(&x, own)?;
                let memory = Memory { cache: &projected, cells: &cells, bias: bias.as_deref() };
                (x, _) = self.attend(&x, own, &projected, memory)?;
            }
            x = self.feed_forward(&x, &layer.feed_forward)?;
        }
        let encoded = self.norm_if(&x, model.encoder.final_norm.as_deref())?;
        let encoded = self.g.output(&encoded, "encoded", F32, &format!("rows, {}", model.dimensions.width));
        let source = Cache::source(model, self.precision);
        for (nth, cross) in model.cross_attentions().enumerate() {
            let entries = self.product(&encoded, &cross.source_matrix())?;
            let cache = self.cache(source, nth);
            self.write_cache(source, &cache, &new_cells, &entries);
        }
        Ok(self.g.into_model("encoder", functions::all()))
    }

    fn decoder(mut self) -> Result<onnx::Model> {
        let model = self.model;
        let size = model.dimensions;
        let state_shape = format!("rows, {}", size.width);
        let (mut x, bias) = self.embed(&model.decoder)?;
        let cells = self.g.input("cells", I32, "rows, cells");
        let new_cells = self.g.input("new_cells", I64, "rows, 1");
        let source_cells = self.g.input("source_cells", I32, "rows, source");
        let origins = self.g.input("origins", I32, "rows");
        let (source, target) = (Cache::source(model, self.precision), Cache::target(model, self.precision));

        for (nth, (layer, cross)) in model.decoder.layers.iter().zip(model.cross_attentions()).enumerate() {
            let cache = self.cache(target, nth);
            if let Some(own) = &layer.attention {
                let projected = self.own_projections(&x, own)?;
                let cache = self.write_cache(target, &cache, &new_cells, &projected);
                let memory = Memory { cache: &cache, cells: &cells, bias: bias.as_deref() };
                (x, _) = self.attend(&x, own, &projected, memory)?;
            }
            if let Some(unit) = &layer.recurrence {
                let (sum, states) = self.recur(&x, unit, [&cache, &origins, &cells])?;
                self.write_cache(target, &cache, &new_cells, &states);
                x = sum;
            }

            let states = self.enter(&x, &cross.norm)?;
            let states = self.g.output(&states, &format!("states.{nth}"), F32, &state_shape);
            if !model.norm_first {
                // It is the residual stream itself, which now goes by this name.
                x.clone_from(&states);
            }
            let queries = self.product(&states, &cross.query)?;
            let cache = self.cache(source, nth);
            let memory = Memory { cache: &cache, cells: &source_cells, bias: None };
            let (attended, heads) = self.attend(&x, cross, &queries, memory)?;
            self.g.output(&heads, &format!("attention.{nth}"), F32, &format!("rows, source, {}", size.heads));
            x = self.feed_forward(&attended, &layer.feed_forward)?;
        }
        let hidden = self.norm_if(&x, model.decoder.final_norm.as_deref())?;
        let hidden = self.g.scaled(&hidden, model.output_scale);
        let hidden = self.g.output(&hidden, "hidden", F32, &state_shape);
        self.output_layer(&hidden)?;
        Ok(self.g.into_model("decoder", functions::all()))
    }

    fn cache(&mut self, cache: Cache, layer: usize) -> Value {
        self.g.input(&format!("{}.{layer}", cache.name), cache.kind, &cache.shape())
    }

    /// The runtime binds the output to the input's buffer, so only the new cells are written.
    fn write_cache(&mut self, cache: Cache, before: &str, cells: &str, entries: &str) -> Value {
        let [after] = self.g.call("WriteCells", &[before, cells, entries]);
        self.g.output(&after, &format!("new_{before}"), cache.kind, &cache.shape())
    }

    fn output_layer(&mut self, hidden: &str) -> Result<()> {
        let asked = self.g.input("asked", I32, "rows, asked");
        let word_end = self.g.input("word_end", F32, "rows, 1");
        let count = self.g.input("count", I64, "1");
        let joins = self.stored("joins")?;
        let logits = self.product(hidden, &self.tensors.matrix_of(self.model.output))?;
        let picked = self.g.call("Pick", &[&asked, &word_end, &joins, &count, &logits]);
        self.name_picks("", picked);
        if self.precision != Precision::Int8 || !self.tensors.has("output.bias") {
            return Ok(());
        }

        let source = self.g.input("source_tokens", I32, "rows, copies");
        let likely = self.likely_tokens(hidden)?;
        let rows = self.tensors.rows_of(self.model.output);
        let (table, scales) = (self.stored(&rows)?, self.stored(&format!("{rows}.scale"))?);
        let bias = self.stored("output.bias")?;
        let inputs = [&asked, &word_end, &joins, &count, &likely, &source, hidden, &table, &scales, &bias];
        let picked = self.g.call("PickShortlisted", &inputs);
        self.name_picks("shortlisted_", picked);
        Ok(())
    }

    /// The best by the low-rank guess at the logits, or else those that the host has from a lexical shortlist.
    fn likely_tokens(&mut self, hidden: &str) -> Result<Value> {
        if !self.tensors.has("shortlist.up") {
            return Ok(self.g.input("candidates", I32, "rows, candidates"));
        }
        let (mean, down) = (self.stored("shortlist.mean")?, self.stored("shortlist.down")?);
        let centred = self.g.op("Sub", &[hidden, &mean]);
        let reduced = self.g.op("MatMul", &[&centred, &down]);
        self.call_int8("Int8Shortlist", Factor::whole(&reduced), "shortlist.up", None)
    }

    fn name_picks(&mut self, prefix: &str, [top_scores, top_tokens, asked_scores]: [Value; 3]) {
        self.g.output(&top_scores, &format!("{prefix}top_scores"), F32, "rows, top");
        self.g.output(&top_tokens, &format!("{prefix}top_tokens"), I32, "rows, top");
        self.g.output(&asked_scores, &format!("{prefix}asked_scores"), F32, "rows, asked");
    }
}
