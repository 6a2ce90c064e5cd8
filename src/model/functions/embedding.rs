//! What a row's token and position give it, as functions of the CPU's graphs.

use crate::model::graph::{Builder, Value};
use crate::model::onnx::{Attribute, DataType, Function};

/// The rows of an int8 `table` for `tokens`, each times its scale and `factor`.
pub fn embed() -> Function {
    Builder::function(
        "Embed",
        ["tokens", "table", "scales", "factor"],
        |g, [tokens, table, scales, factor]| {
            let (steps, scales) = (g.op("Gather", &[table, tokens]), g.op("Gather", &[scales, tokens]));
            let (steps, scales) = (g.cast(&steps, DataType::F32), g.op_listed("Unsqueeze", &scales, &[1]));
            let rows = g.op("Mul", &[&steps, &scales]);
            [g.op("Mul", &[&rows, factor])]
        },
    )
}

/// `x` plus the rows of `table` for `positions`, `[rows, 1]`. Terms can take a translation past the table's end,
/// where its last row serves.
pub fn add_positions() -> Function {
    Builder::function("AddPositions", ["x", "table", "positions"], |g, [x, table, positions]| {
        let (positions, last) = (g.op_listed("Squeeze", positions, &[1]), last_row(g, table));
        let positions = g.op("Min", &[&positions, &last]);
        let places = g.op("Gather", &[table, &positions]);
        [g.op("Add", &[x, &places])]
    })
}

/// The self-attention bias, `[rows, cells, heads]`. `table` has a row for each distance, with no distance in the middle.
pub fn position_bias() -> Function {
    let inputs = ["table", "positions", "cell_positions"];
    Builder::function("PositionBias", inputs, |g, [table, positions, cell_positions]| {
        let (distance, last) = (g.op("Sub", &[cell_positions, positions]), last_row(g, table));
        let reach = g.op_scalar("Div", &last, 2_i32);
        let row = g.op("Add", &[&distance, &reach]);
        let row = g.op_scalar("Max", &row, 0_i32);
        let row = g.op("Min", &[&row, &last]);
        [g.op("Gather", &[table, &row])]
    })
}

fn last_row(g: &mut Builder, table: &str) -> Value {
    let rows = g.op_with("Shape", &[table], [Attribute::int("end", 1)]);
    let rows = g.cast(&rows, DataType::I32);
    g.op_scalar("Sub", &rows, 1_i32)
}
