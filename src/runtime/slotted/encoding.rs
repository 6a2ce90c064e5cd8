//! Encodes sentences into their slots.

use ort::Result;

use super::graphs::{Graphs, Loaded};
use super::pass::Shape;
use super::workspace::Caches;
use crate::model::slotted::{MASKED, bias_row};
use crate::runtime::call::Call;
use crate::subwords::Token;

/// Sentences are encoded together up to this many padded tokens, which bounds the memory of their attention.
const ENCODER_ROWS: usize = 8192;

/// `sources` are slots with their tokens.
pub fn encode(
    graphs: &Graphs,
    graph: &Loaded,
    caches: &mut Caches,
    shape: Shape,
    sources: &[(usize, &[Token])],
) -> Result<()> {
    let (model, heads) = (&graphs.network.model, graphs.network.model.dimensions.heads);
    for together in sources.chunks(ENCODER_ROWS.div_ceil(shape.length)) {
        let (count, rows) =
            (together.len(), together.iter().map(|(_, tokens)| tokens.len()).max().unwrap_or(0));
        let (mut tokens, mut positions, mut places) = (Vec::new(), Vec::new(), Vec::new());
        for (position, &(slot, own)) in
            (0..rows).flat_map(|row| together.iter().map(move |source| (row, source)))
        {
            tokens.push(own.get(position).map_or(0, |&token| token as i32));
            positions.push(position.min(model.dimensions.positions - 1) as i32);
            places.extend((0..heads).flat_map(|head| [position, slot, head].map(|index| index as i64)));
        }
        let mask = together
            .iter()
            .flat_map(|(_, own)| (0..rows).map(|row| if row < own.len() { 0 } else { MASKED }));
        let distances = (0..rows as i32).flat_map(|query| (0..rows as i32).map(move |key| key - query));
        let bias_rows = Vec::from_iter(distances.map(|distance| bias_row(&model.encoder, distance)));
        let mask = Vec::from_iter(mask);
        graphs.setup.on_device(|| {
            let mut call = Call::new(&graph.session)?;
            graph.weights.iter().try_for_each(|(name, weight)| call.tensor(name, weight))?;
            for (name, cache) in caches.of(graphs, graph, shape)? {
                call.cache_tensor([name, &format!("new_{name}")], &cache)?;
            }
            call.input("tokens", [rows, count], &tokens)?;
            call.input("positions", [rows, count], &positions)?;
            call.input("places", [rows, count, heads, 3], &places)?;
            call.input("source_mask", [count, 1, 1, rows], &mask)?;
            call.input("bias_rows", [1, rows, rows], &bias_rows)?;
            call.run().map(drop)
        })?;
    }
    Ok(())
}
