//! The functions that the CPU's graphs and the EAMs call, defined in standard operators so that any runtime can
//! run them. `runtime::cpu::kernels` replaces each with one fused kernel, which is tested against its definition.

mod embedding;
mod picks;
mod recurrence;

pub use self::picks::EXCLUDED;
use super::graph::{Builder, Value};
use super::onnx::{Attribute, DataType, Function};

/// The smallest range that a row is scaled by, for rows of equal values.
pub const TINY: f32 = 1e-20;
/// The columns, and the values of depth, that int8 weights are grouped by.
pub const PANEL: usize = 8;
/// The columns of a sparse product come in multiples of this.
pub const STRIP: usize = 2 * PANEL;
/// How many tokens of each row the first stage of the output layer passes on.
pub const SHORTLIST_SIZE: usize = 256;

const PRODUCT_INPUTS: [&str; 7] = ["x", "floor", "weights", "column_scale", "column_sum", "bias", "residual"];

/// Each comes after those that it calls.
pub fn all() -> Vec<Function> {
    vec![
        embedding::embed(),
        embedding::add_positions(),
        embedding::position_bias(),
        rms_norm(),
        layer_norm(),
        quantize_rows(),
        rescale(),
        int8_product(),
        sparse_int8_product(),
        shortlist(),
        int8_shortlist(),
        write_cells(),
        attention_weights(),
        attend_to_cells(),
        recurrence::recur(),
        picks::pick(),
        picks::pick_shortlisted(),
    ]
}

fn rms_norm() -> Function {
    Builder::function("RmsNorm", ["x", "gain", "epsilon"], |g, [x, gain, epsilon]| {
        let squares = g.op("Mul", &[x, x]);
        let mean = g.op_listed("ReduceMean", &squares, &[-1]);
        let padded = g.op("Add", &[&mean, epsilon]);
        let root = g.op("Sqrt", &[&padded]);
        let unit = g.op("Div", &[x, &root]);
        [g.op("Mul", &[&unit, gain])]
    })
}

fn layer_norm() -> Function {
    Builder::function("LayerNorm", ["x", "gain", "epsilon", "bias"], |g, [x, gain, epsilon, bias]| {
        let mean = g.op_listed("ReduceMean", x, &[-1]);
        let centred = g.op("Sub", &[x, &mean]);
        let [normed] = g.call("RmsNorm", &[&centred, gain, epsilon]);
        [g.op("Add", &[&normed, bias])]
    })
}

/// `max(x, floor)` times int8 weights, plus a bias, plus a residual or one zero. Each column has a scale and
/// the sum of its weights.
///
/// `weights` is `[columns / 8, depth / 8, 2, 8, 4]`: for each panel of eight columns and each eight values
/// of depth, two vectors that hold four consecutive weights of each column. Columns are padded with zeros.
fn int8_product() -> Function {
    Builder::function("Int8Product", PRODUCT_INPUTS, |g, [x, floor, weights, scale, sum, bias, residual]| {
        // This part has constant inputs, so it is computed once, on loading.
        let by_depth = g.transpose(weights, &[1, 2, 4, 0, 3]);
        let by_depth = g.op_listed("Reshape", &by_depth, &[0, PANEL as i64, -1]);
        let padded = g.op_with("Flatten", &[&by_depth], [Attribute::int("axis", 2)]);
        let (zero, width, axis) = (g.list(&[0]), g.op("Shape", &[scale]), g.list(&[1]));
        let matrix = g.op("Slice", &[&padded, &zero, &width, &axis]);

        multiplied(g, [x, floor, &matrix, scale, sum, bias, residual])
    })
}

/// [`int8_product`] where most of `x` is at its `floor`. `weights` is `[depth, columns]`, so that a kernel
/// can pass over the rows that are multiplied by nothing.
fn sparse_int8_product() -> Function {
    Builder::function("SparseInt8Product", PRODUCT_INPUTS, multiplied)
}

/// The columns of each row's best values, in no order.
fn shortlist() -> Function {
    Builder::function("Shortlist", ["values"], |g, [values]| {
        let size = g.list(&[SHORTLIST_SIZE as i64]);
        let [_, best] = g.op_along_last("TopK", &[values, &size]);
        [g.cast(&best, DataType::I32)]
    })
}

/// The [`shortlist`] of an [`int8_product`], which a kernel need not hold all at once.
fn int8_shortlist() -> Function {
    Builder::function("Int8Shortlist", PRODUCT_INPUTS, |g, inputs| {
        let [product] = g.call("Int8Product", &inputs);
        g.call::<1>("Shortlist", &[&product])
    })
}

fn multiplied(g: &mut Builder, [x, floor, matrix, scale, sum, bias, residual]: [&str; 7]) -> [Value; 1] {
    let [bytes, ranges] = g.call("QuantizeRows", &[x, floor]);
    let sums = g.op("MatMulInteger", &[&bytes, matrix]);
    let [product] = g.call("Rescale", &[&sums, &ranges, scale, sum, bias]);
    [g.op("Add", &[&product, residual])]
}

/// Bytes, and each row's step and lowest value, so that no row depends on its batch mates.
fn quantize_rows() -> Function {
    Builder::function("QuantizeRows", ["x", "floor"], |g, [x, floor]| {
        let x = g.op("Max", &[x, floor]);
        let [lowest, highest] = ["ReduceMin", "ReduceMax"].map(|op| g.op_listed(op, &x, &[-1]));
        let range = g.op("Sub", &[&highest, &lowest]);
        let range = g.op_scalar("Max", &range, TINY);
        let step = g.op_scalar("Div", &range, 255.0_f32);
        let above = g.op("Sub", &[&x, &lowest]);
        let steps = g.op("Div", &[&above, &step]);
        let steps = g.op("Round", &[&steps]);
        let [ranges] = g.op_along_last("Concat", &[&step, &lowest]);
        [g.cast(&steps, DataType::U8), ranges]
    })
}

fn rescale() -> Function {
    let inputs = ["sums", "ranges", "column_scale", "column_sum", "bias"];
    Builder::function("Rescale", inputs, |g, [sums, ranges, scale, sum, bias]| {
        let (sums, step, lowest) =
            (g.cast(sums, DataType::F32), g.columns(ranges, 0, 1), g.columns(ranges, 1, 2));
        let (above, below) = (g.op("Mul", &[&sums, &step]), g.op("Mul", &[&lowest, sum]));
        let unscaled = g.op("Add", &[&above, &below]);
        let scaled = g.op("Mul", &[&unscaled, scale]);
        [g.op("Add", &[&scaled, bias])]
    })
}

/// The cache, in f16 or f32, with the last columns of `entries` in the rows that `cells` names.
fn write_cells() -> Function {
    Builder::function("WriteCells", ["cache", "cells", "entries"], |g, [cache, cells, entries]| {
        let width = g.op_with("Shape", &[cache], [Attribute::int("start", 1)]);
        let entries = last_columns(g, entries, &width);
        let entries = g.op("CastLike", &[&entries, cache]);
        [g.op("ScatterND", &[cache, cells, &entries])]
    })
}

fn last_columns(g: &mut Builder, x: &str, count: &str) -> Value {
    let (start, end, axis) = (g.op("Neg", &[count]), g.list(&[i64::MAX]), g.list(&[-1]));
    g.op("Slice", &[x, &start, &end, &axis])
}

/// The first columns of `x` as `[..., heads, width]`, where `heads` holds those two sizes.
fn by_heads(g: &mut Builder, x: &str, heads: &str) -> Value {
    let (start, end, axis) = (g.list(&[0]), g.op("ReduceProd", &[heads]), g.list(&[-1]));
    let columns = g.op("Slice", &[x, &start, &end, &axis]);
    let outer = g.op_with("Shape", &[x], [Attribute::int("end", -1)]);
    let [shape] = g.op_along_last("Concat", &[&outer, heads]);
    g.op("Reshape", &[&columns, &shape])
}

/// `[rows, cells, heads]`, from `[rows, heads, width]` queries and `[rows, cells, heads, width]` keys.
fn weighed(g: &mut Builder, [queries, keys, cells, bias]: [&str; 4]) -> Value {
    let queries = g.op_listed("Unsqueeze", queries, &[1]);
    let products = g.op("Mul", &[keys, &queries]);
    let axis = g.list(&[3]);
    let scores = g.op_with("ReduceSum", &[&products, &axis], [Attribute::int("keepdims", 0)]);
    let scores = g.op("Add", &[&scores, bias]);
    let padding = g.op_scalar("Less", cells, 0_i32);
    let padding = g.op_listed("Unsqueeze", &padding, &[2]);
    let excluded = g.scalar(EXCLUDED);
    let scores = g.op("Where", &[&padding, &excluded, &scores]);
    g.op_with("Softmax", &[&scores], [Attribute::int("axis", 1)])
}

/// The attention of an EAM. `query` is `[rows, heads, width]`. Each row attends to the rows of `cache` that
/// its row of `cells` names, padded with -1; keys are the cache's first columns. `bias` is
/// `[rows, cells, heads]` or one zero. The result is `[rows, heads, cells]`.
fn attention_weights() -> Function {
    let inputs = ["query", "cache", "cells", "bias"];
    Builder::function("AttentionWeights", inputs, |g, [query, cache, cells, bias]| {
        let cached = g.op("Gather", &[cache, cells]);
        let heads = g.op_with("Shape", &[query], [Attribute::int("start", 1)]);
        let keys = by_heads(g, &cached, &heads);
        let weights = weighed(g, [query, &keys, cells, bias]);
        [g.transpose(&weights, &[0, 2, 1])]
    })
}

/// The attention of a layer, with `cells` and `bias` as in [`attention_weights`]. `heads` holds their number and
/// their width. The queries are the first columns of `queries`, and the keys and values the last of `cache`, in
/// f16 or f32. The results are the weighted sums of the values, and the weights as `[rows, cells, heads]`.
fn attend_to_cells() -> Function {
    let inputs = ["queries", "cache", "cells", "bias", "heads"];
    Builder::function("AttendToCells", inputs, |g, [queries, cache, cells, bias, heads]| {
        let cached = g.op("Gather", &[cache, cells]);
        let cached = g.cast(&cached, DataType::F32);
        let width = g.op("ReduceProd", &[heads]);
        let twice = g.op("Add", &[&width, &width]);
        let [keys, values] = [twice, width].map(|count| {
            let columns = last_columns(g, &cached, &count);
            by_heads(g, &columns, heads)
        });
        let queries = by_heads(g, queries, heads);
        let weights = weighed(g, [&queries, &keys, cells, bias]);
        let shares = g.op_listed("Unsqueeze", &weights, &[3]);
        let parts = g.op("Mul", &[&shares, &values]);
        let sums = g.op_listed("ReduceSum", &parts, &[1]);
        [g.op_listed("Reshape", &sums, &[0, -1]), weights]
    })
}
