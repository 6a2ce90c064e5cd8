//! The encoder's graph and the cached decoder step's.
//!
//! Keys and values live in caches whose rows are called cells. A step writes one cell for each of its
//! rows, and each row lists the cells that it attends to. So hypotheses share their ancestors' cells and
//! their sentence's source cells, nothing is reordered, and rows of one step may follow one another.

use super::layers::{Layers, Memory};
use super::shortlist::Shortlist;
use crate::Result;
use crate::model::functions;
use crate::model::graph::Value;
use crate::model::onnx::DataType::{F32, I32, I64};
use crate::model::onnx::{self, Attribute};

impl Layers<'_> {
    /// Encodes packed sentences, and stores each decoder layer's cross-attention keys and values.
    pub fn encoder(mut self) -> Result<onnx::Model> {
        let model = self.model;
        let (mut x, bias) = self.embed(&model.encoder, model.dimensions.vocabularies()[0])?;
        let cells = self.g.input("cells", I32, "rows, cells");
        let new_cells = self.g.input("new_cells", I64, "rows, 1");
        for layer in &model.encoder.layers {
            let [query, cache] = self.own_projections(&x, &layer.attention)?;
            let memory = Memory { cache: &cache, cells: &cells, bias: bias.as_deref() };
            (x, _) = self.attend(&x, &layer.attention, &query, memory)?;
            x = self.feed_forward(&x, &layer.feed_forward)?;
        }
        let encoded = self.norm_if(&x, model.encoder.final_norm.as_deref())?;
        let encoded = self.g.output(&encoded, "encoded", F32, &format!("rows, {}", model.dimensions.width));
        for (nth, cross) in
            model.decoder.layers.iter().filter_map(|layer| layer.cross_attention.as_ref()).enumerate()
        {
            let entries = self.project(&encoded, &[(&cross.key, 1.0), (&cross.value, 1.0)])?;
            self.write_cache("source_cache", nth, &new_cells, &entries);
        }
        Ok(self.g.into_model("encoder", functions::all()))
    }

    /// One step. It has more outputs than any pass needs; the runtime loads the part that it uses.
    pub fn decoder(mut self, joins: &[f32], shortlist: Option<&Shortlist>) -> Result<onnx::Model> {
        let model = self.model;
        let size = model.dimensions;
        let state_shape = format!("rows, {}", size.width);
        let (mut x, bias) = self.embed(&model.decoder, size.vocabulary)?;
        let cells = self.g.input("cells", I32, "rows, cells");
        let new_cells = self.g.input("new_cells", I64, "rows, 1");
        let source_cells = self.g.input("source_cells", I32, "rows, source");
        let head_mix = self.g.input("head_mix", F32, &format!("mixes, {}", size.decoder_layers * size.heads));

        let mut heads_so_far = Vec::new();
        for (nth, layer) in model.decoder.layers.iter().enumerate() {
            let [query, entries] = self.own_projections(&x, &layer.attention)?;
            let cache = self.write_cache("target_cache", nth, &new_cells, &entries);
            let memory = Memory { cache: &cache, cells: &cells, bias: bias.as_deref() };
            (x, _) = self.attend(&x, &layer.attention, &query, memory)?;

            let cross = layer.cross_attention.as_ref().expect("a decoder layer attends to the source");
            let states = self.enter(&x, &cross.norm)?;
            let states = self.g.output(&states, &format!("states.{nth}"), F32, &state_shape);
            if !model.norm_first {
                // It is the residual stream itself, which now goes by this name.
                x.clone_from(&states);
            }
            let query = self.project(&states, &[(&cross.query, model.attention_scale)])?;
            let cache = self.g.input(&format!("source_cache.{nth}"), F32, &self.cache_shape("source_cache"));
            let memory = Memory { cache: &cache, cells: &source_cells, bias: None };
            let (attended, heads) = self.attend(&x, cross, &query, memory)?;
            x = self.feed_forward(&attended, &layer.feed_forward)?;

            heads_so_far.push(heads);
            self.alignment(&head_mix, &heads_so_far);
        }
        let hidden = self.norm_if(&x, model.decoder.final_norm.as_deref())?;
        let hidden = self.g.scaled(&hidden, model.output_scale);
        let hidden = self.g.output(&hidden, "hidden", F32, &state_shape);
        self.output_layer(&hidden, joins, shortlist)?;
        Ok(self.g.into_model("decoder", functions::all()))
    }

    fn cache_shape(&self, cache: &str) -> String {
        format!("{cache}_cells, {}", 2 * self.attention_width())
    }

    /// The runtime binds the output to the input's buffer, so only the new cells are written.
    fn write_cache(&mut self, cache: &str, layer: usize, cells: &str, entries: &str) -> Value {
        let shape = self.cache_shape(cache);
        let before = self.g.input(&format!("{cache}.{layer}"), F32, &shape);
        let after = self.g.op("ScatterND", &[&before, cells, entries]);
        self.g.output(&after, &format!("new_{cache}.{layer}"), F32, &shape)
    }

    /// Weighted sums of the cross-attention heads up to a layer: one for each row of `head_mix`.
    fn alignment(&mut self, head_mix: &str, layers: &[Value]) {
        let inputs = Vec::from_iter(layers.iter().map(String::as_str));
        let heads = self.g.op_with("Concat", &inputs, [Attribute::int("axis", 1)]);
        let mix = self.g.columns(head_mix, 0, layers.len() * self.model.dimensions.heads);
        let mixed = self.g.op("MatMul", &[&mix, &heads]);
        self.g.output(&mixed, &format!("alignment.{}", layers.len() - 1), F32, "rows, mixes, source");
    }

    fn output_layer(&mut self, hidden: &str, joins: &[f32], shortlist: Option<&Shortlist>) -> Result<()> {
        let size = self.model.dimensions;
        let asked = self.g.input("asked", I32, "rows, asked");
        let word_end = self.g.input("word_end", F32, "rows, 1");
        let count = self.g.input("count", I64, "1");
        let joins = self.vector("joins", joins)?;
        let logits = self.logits(hidden)?;
        let picked = self.g.call("Pick", &[&asked, &word_end, &joins, &count, &logits]);
        self.name_picks("", picked);

        let Some(shortlist) = shortlist else { return Ok(()) };
        let source = self.g.input("source_tokens", I32, "rows, source");
        let mean = self.vector("shortlist.mean", &shortlist.mean)?;

        let down = self.g.weight(self.weights.put_matrix("shortlist.down", shortlist.down.view())?);
        self.store_matrix("shortlist.up", &shortlist.up, false)?;
        let centred = self.g.op("Sub", &[hidden, &mean]);
        let reduced = self.g.op("MatMul", &[&centred, &down]);
        let bias = self.output_bias()?.unwrap_or_else(|| vec![0.0; size.vocabulary]);
        let usual = Vec::from_iter(shortlist.mean_logits.iter().zip(&bias).map(|(mean, bias)| mean + bias));
        let rough = self.int8_product(&reduced, "shortlist.up", false, &usual)?;
        let (table, scales) = self.token_table(self.model.output, size.vocabulary)?;
        let scales = scales.expect("only int8 graphs have a shortlist");
        let bias = self.vector("output.bias", &bias)?;
        let inputs = [&asked, &word_end, &joins, &count, &rough, &source, hidden, &table, &scales, &bias];
        let picked = self.g.call("PickShortlisted", &inputs);
        self.name_picks("shortlisted_", picked);
        Ok(())
    }

    fn name_picks(&mut self, prefix: &str, [top_scores, top_tokens, asked_scores]: [Value; 3]) {
        self.g.output(&top_scores, &format!("{prefix}top_scores"), F32, "rows, top");
        self.g.output(&top_tokens, &format!("{prefix}top_tokens"), I32, "rows, top");
        self.g.output(&asked_scores, &format!("{prefix}asked_scores"), F32, "rows, asked");
    }
}
