//! Encodes sentences into their slots.

use std::cmp::Reverse;

use ort::Result;

use super::graphs::Stack;
use super::reading::Reader;
use super::shape::{Extent, Shape};
use crate::model::slotted::Part;
use crate::runtime::state::Source;

/// Those of like lengths go together, as many as the budget allows.
pub fn encode<'a>(reader: &Reader, sources: impl Iterator<Item = &'a Source>) -> Result<()> {
    let (budget, mut sources) = (reader.graphs.budget, Vec::from_iter(sources));
    sources.sort_by_key(|source| Reverse(source.tokens.len()));
    let mut left = &sources[..];
    while let [longest, ..] = left {
        let length = Extent::in_slots(reader.slots.count, longest.tokens.len(), 0).length;
        let most = (budget.most_encoded() / length).min(budget.most_pairs() / length.pow(2));
        let together;
        (together, left) = left.split_at(most.clamp(1, left.len()));
        encode_together(reader, together, length)?;
    }
    Ok(())
}

fn encode_together(reader: &Reader, sources: &[&Source], length: usize) -> Result<()> {
    let &Reader { graphs, passes, alignments, region, slots } = reader;
    let last_position = graphs.network.model.dimensions.positions - 1;
    let seated = Vec::from_iter(sources.iter().map(|source| (&source.tokens, reader.slot_of(source))));
    let places = || {
        (0..length).flat_map(|position| seated.iter().map(move |&(tokens, slot)| (position, tokens, slot)))
    };
    let lines = || places().map(|(position, _, slot)| position * slots.count + slot);
    let shape = Shape { slots: sources.len(), length, ..Shape::default() };
    passes.with(graphs, (&graphs.get(Stack::Encoder, alignments)?, region, shape), |pass| {
        pass.send("tokens", places().map(|(at, tokens, _)| tokens.get(at).map_or(0, |&token| token as i32)));
        pass.send("positions", places().map(|(at, ..)| at.min(last_position) as i32));
        pass.send("source_lengths", sources.iter().map(|source| source.tokens.len() as i32));
        let parts = [Part::SourceKeys, Part::SourceValues].map(|part| region.offset(part));
        pass.send("lines", lines().flat_map(|line| parts.map(|offset| (offset + line) as i64)));
        pass.send("eam_lines", lines().map(|line| line as i64));
        pass.run(graphs)
    })
}
