//! Has the decoder read a rack's tokens: brings them into passes, fills those in, and hands their results on.

use std::rc::Rc;

use ort::{Error, Result};

use super::graphs::{Graphs, Stack};
use super::pass::{Pass, Passes};
use super::region::Region;
use super::shape::{Extent, SLOT_ROWS, Shape, step_up};
use super::slots::{Slots, Work};
use crate::model::functions::EXCLUDED;
use crate::model::slotted::{Alignments, MASKED, Part, PositionBias, ROW_FIELDS, Variant};
use crate::runtime::state::{Node, Source, State, lineage};
use crate::search::{Query, Rows, Scores};
use crate::subwords::Token;

/// The fewest best tokens that a graph gives, and asked tokens that a row is planned to have. Each grows by powers.
const LEAST_TOP: usize = 16;
const LEAST_ASKED: usize = 4;

/// A rack in a step.
pub struct Reader<'a> {
    pub graphs: &'a Graphs,
    pub passes: &'a Passes,
    pub alignments: &'a Alignments<'a>,
    pub region: Region,
    pub slots: &'a Slots,
}

/// A row of a pass.
struct Row<'a> {
    node: &'a Rc<Node>,
    /// The row of the step that asks about it, unless it is only read to fill its cell.
    query: Option<(usize, Query<'a, State>)>,
    slot: usize,
    /// Its place among the slot's rows.
    seat: usize,
    length: usize,
}

/// The results of a pass in f32, kept for their memory.
#[derive(Default)]
pub struct Buffers {
    top_scores: Vec<f32>,
    asked_scores: Vec<f32>,
    alignments: Vec<f32>,
}

impl Row<'_> {
    fn asked(&self) -> &[Token] {
        self.query.as_ref().map_or(&[], |(_, query)| query.asked)
    }
}

impl Reader<'_> {
    pub fn slot_of(&self, source: &Source) -> usize {
        self.slots.slot_of(source).expect("a sentence with work has a slot")
    }

    pub fn read(
        &self,
        work: &[Work],
        rows: &Rows<State>,
        scores: &mut Scores,
        buffers: &mut Buffers,
    ) -> Result<()> {
        let (graphs, size) = (self.graphs, self.graphs.network.model.dimensions);
        let top = if rows.top() == 0 { 0 } else { rows.top().max(LEAST_TOP).next_power_of_two() };
        let variant = Variant { top: top.min(size.vocabulary), is_single: self.slots.count == 1 };
        let (graph, common) = (graphs.get(Stack::Step(variant), self.alignments)?, self.common_shape(work));
        for own in self.divide(work, rows, common.slot_rows) {
            let count =
                if variant.is_single { common.slot_rows } else { step_up(own.len(), SLOT_ROWS[0], 2) };
            let asked = (own.len() + own.iter().map(|row| row.asked().len()).sum::<usize>()).div_ceil(count);
            let asked =
                LEAST_ASKED.pow(asked.max(2).next_power_of_two().ilog2().div_ceil(LEAST_ASKED.ilog2()));
            let shape = Shape { rows: count, asked: if top == 0 { 0 } else { asked * count }, ..common };
            self.passes.with(graphs, (&graph, self.region, shape), |pass| {
                self.fill(pass, &own, shape);
                pass.run(graphs)?;
                self.hand_on(pass, (&own, shape), (scores, rows.len()), buffers)
            })?;
        }
        Ok(())
    }

    /// All but the number of rows and of their asked tokens.
    fn common_shape(&self, work: &[Work]) -> Shape {
        let (model, slots) = (&self.graphs.network.model, self.slots.count);
        let most = |size: fn(&Work) -> usize| work.iter().map(size).max().unwrap_or(0);
        let Extent { length, cells, .. } =
            Extent::in_slots(slots, most(|work| work.source.tokens.len()), most(|work| work.cells));
        let cells = if model.is_recurrent() { 0 } else { cells };
        let run =
            work.iter().flat_map(|work| work.runs(model.is_recurrent())).map(<[_]>::len).max().unwrap_or(0);
        let seats = self.region.seats().min(self.graphs.budget.most_pairs() / length.max(cells));
        let larger = SLOT_ROWS.windows(2).take_while(|sizes| sizes[0] < run && slots * sizes[1] <= seats);
        let slot_rows = larger.last().map_or(SLOT_ROWS[0], |sizes| sizes[1]);
        // In a single slot they are a side of the products, and tensor cores want eights.
        let slot_rows = if slots == 1 { slot_rows.next_multiple_of(8) } else { slot_rows };
        let aligners =
            self.alignments.head_mix.len() / (model.dimensions.decoder_layers * model.dimensions.heads);
        Shape { slots, slot_rows, length, cells, aligners, ..Shape::default() }
    }

    /// The rows of each pass. What a sentence cannot read at once goes to later ones.
    fn divide<'r>(&self, work: &[Work<'r>], rows: &'r Rows<State>, slot_rows: usize) -> Vec<Vec<Row<'r>>> {
        let mut passes = Vec::<Vec<Row>>::new();
        for work in work {
            let (slot, length, mut next) = (self.slot_of(work.source), work.source.tokens.len(), 0);
            let runs = work.runs(self.graphs.network.model.is_recurrent());
            for together in runs.iter().flat_map(|run| run.chunks(slot_rows)) {
                let is_full = |pass: &Vec<Row>| pass.len() + together.len() > self.graphs.budget.most_rows;
                while passes.get(next).is_some_and(is_full) {
                    next += 1;
                }
                passes.resize_with(passes.len().max(next + 1), Vec::new);
                passes[next].extend(together.iter().zip(0..).map(|(&(node, query), seat)| Row {
                    node,
                    query: query.map(|nth| (nth, rows.get(nth))),
                    slot,
                    seat,
                    length,
                }));
                next += 1;
            }
        }
        passes
    }

    fn fill(&self, pass: &mut Pass, rows: &[Row], shape: Shape) {
        let (network, size) = (&self.graphs.network, self.graphs.network.model.dimensions);
        // A row without a hypothesis does what the first does, and so writes the same again.
        let padded = || rows.iter().chain(std::iter::repeat(&rows[0])).take(shape.rows);
        let line = |row: &Row, node: &Node| self.slots.cell_of(node) * shape.slots + row.slot;
        let fields = pass.values::<i32>("fields");
        for (nth, row) in padded().enumerate() {
            let own: [usize; ROW_FIELDS] = [
                row.node.token as usize,
                // Terms can take a translation past the table's end, and must still be written.
                (row.node.position as usize).min(size.positions - 1),
                row.slot * shape.slot_rows + row.seat,
                row.slot * size.heads * shape.slot_rows + row.seat,
                row.node.parent.as_ref().map_or(0, |parent| line(row, parent)),
                row.node.parent.is_some().into(),
                row.query.as_ref().is_some_and(|(_, query)| query.word_end).into(),
            ];
            fields[nth..].iter_mut().step_by(shape.rows).zip(own).for_each(|(to, from)| *to = from as i32);
        }
        if network.model.is_recurrent() {
            pass.send("lines", padded().map(|row| line(row, row.node) as i64));
        } else {
            let [queries, values] = [Part::Queries, Part::TargetValues].map(|part| self.region.offset(part));
            let lines = |(nth, row): (usize, &Row)| {
                let own = line(row, row.node);
                let seat = if shape.slots == 1 { nth } else { row.seat * shape.slots + row.slot };
                [queries + seat, own, values + own].map(|line| line as i64)
            };
            pass.send("lines", padded().enumerate().flat_map(lines));
        }
        // Whatever a vacant seat or slot still names is harmless, since no row reads its results.
        let readers = pass.values::<i16>("readers");
        for (row, nth) in rows.iter().zip(0..).filter(|_| shape.slots > 1) {
            readers[row.seat * shape.slots + row.slot] = nth;
        }
        let lengths = pass.values::<i32>("source_lengths");
        rows.iter()
            .for_each(|row| lengths.get_mut(row.slot).into_iter().for_each(|own| *own = row.length as i32));

        let width = network.columns.len();
        let firsts = (0..rows.len()).map(|nth| nth * width);
        let asked = rows.iter().enumerate().flat_map(|(nth, row)| {
            row.asked().iter().map(move |&token| nth * width + network.columns.of(token))
        });
        pass.send("asked", firsts.chain(asked).map(|place| place as i32));
        let attended = self.fill_ancestors(pass.values("bias_rows"), rows, shape);
        self.count(pass, rows, shape, attended);
    }

    /// Gives each row a byte for each cell of its slot. Returns how many cells any row attends to.
    fn fill_ancestors(&self, table: &mut [u8], rows: &[Row], shape: Shape) -> usize {
        if table.is_empty() {
            return 0;
        }
        let (bias, mut last_slots, mut attended) =
            (&self.graphs.network.decoder_bias, vec![usize::MAX; shape.cells], 0);
        table.fill(PositionBias::MASKING_ROW);
        for (row, bytes) in rows.iter().zip(table.chunks_mut(shape.cells)) {
            for ancestor in lineage(row.node) {
                let cell = self.slots.cell_of(ancestor);
                bytes[cell] = bias.row(ancestor.position - row.node.position);
                attended += usize::from(std::mem::replace(&mut last_slots[cell], row.slot) != row.slot);
            }
        }
        (rows.len()..shape.rows).for_each(|nth| table.copy_within(..shape.cells, nth * shape.cells));
        attended
    }

    fn count(&self, pass: &Pass, rows: &[Row], shape: Shape, attended: usize) {
        let (mut activity, [sent, returned]) = (self.graphs.activity.lock(), pass.bytes());
        activity.passes += 1;
        activity.bytes_sent += sent;
        activity.bytes_returned += returned;
        activity.rows.add(rows.iter().filter(|row| row.query.is_some()).count(), shape.rows);
        let tokens = rows.iter().filter(|row| row.seat == 0).map(|row| row.length).sum();
        activity.source_cells.add(tokens, shape.slots * shape.length);
        activity.target_cells.add(attended, shape.slots * shape.cells);
    }

    /// Copies the results of a pass to their rows of `scores`, which has `count` rows.
    fn hand_on(
        &self,
        pass: &mut Pass,
        (rows, shape): (&[Row], Shape),
        (scores, count): (&mut Scores, usize),
        Buffers { top_scores, asked_scores, alignments }: &mut Buffers,
    ) -> Result<()> {
        pass.read_floats("top_scores", top_scores);
        pass.read_floats("asked_scores", asked_scores);
        pass.read_floats("alignments", alignments);
        let (top_columns, mut asked) =
            (pass.values::<i32>("top_columns"), asked_scores.iter().skip(rows.len()));
        for (nth, row) in rows.iter().enumerate() {
            let weights = part(alignments, nth, shape.rows);
            // One value that is no number spreads through a softmax to all.
            if !asked_scores.get(nth).into_iter().chain(weights.first()).all(|value| value.is_finite()) {
                return Err(Error::new("the model's numbers overflowed; choose the precision f32"));
            }
            let Some((at, query)) = &row.query else { continue };
            let own = part(&mut scores.asked_scores, *at, count).iter_mut().take(query.asked.len());
            own.zip(&mut asked).for_each(|(to, from)| *to = *from);

            let found = part(top_scores, nth, shape.rows).iter().zip(part(top_columns, nth, shape.rows));
            let best = part(&mut scores.top_tokens, *at, count).iter_mut().zip(part(
                &mut scores.top_scores,
                *at,
                count,
            ));
            for ((token, score), (&found, &mut column)) in best.zip(found) {
                let allowed =
                    self.graphs.network.columns.token(column as usize).filter(|_| found > MASKED / 2.0);
                (*token, *score) = allowed.map_or((0, EXCLUDED), |token| (token, found));
            }
            let aligned = part(&mut scores.alignments, *at, count);
            for (aligner, own) in aligned.chunks_mut(aligned.len() / shape.aligners).enumerate() {
                let found = weights.iter().skip(aligner).step_by(shape.aligners);
                own.iter_mut().zip(found).for_each(|(to, from)| *to = *from);
            }
        }
        Ok(())
    }
}

/// One of the `count` rows of a table.
fn part<T>(table: &mut [T], nth: usize, count: usize) -> &mut [T] {
    let width = table.len() / count;
    &mut table[nth * width..][..width]
}

/// Gives the tables of `scores` their sizes, and fills in the asked tokens.
pub fn make_room(scores: &mut Scores, rows: &Rows<State>, vocabulary: usize, aligners: usize) {
    let (count, top) = (rows.len(), rows.top().min(vocabulary));
    let width = rows.iter().map(|row| row.state.source.tokens.len()).max().unwrap_or(0);
    let asked = rows.iter().map(|row| row.asked.len()).max().filter(|_| top > 0).unwrap_or(0);
    scores.reset(count, aligners);
    scores.top_scores.resize(count * top, 0.0);
    scores.top_tokens.resize(count * top, 0);
    scores.asked_scores.resize(count * asked, 0.0);
    scores.alignments.resize(count * aligners * width, 0.0);
    for row in rows.iter() {
        scores.asked_tokens.extend((0..asked).map(|nth| row.asked.get(nth).unwrap_or(&Token::MAX)));
    }
}
