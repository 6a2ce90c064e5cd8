//! Attention that reads each row's cells where they lie in the cache.

use ort::Result;

use super::context::Context;
use super::vector::{dot, eight_dots, prefetch, softmax, vectorised};

/// The head width of nearly every model. Known at compile time, it lets the loops unroll.
const USUAL_HEAD_WIDTH: usize = 64;

/// A row's cells without the padding.
#[inline(always)]
fn used(cells: &[i32]) -> &[i32] {
    &cells[..cells.partition_point(|&cell| cell >= 0)]
}

pub fn weights(context: &Context) -> Result<()> {
    let (queries, cache) = (context.input::<f32>(0)?, context.input::<f32>(1)?);
    let (cells, bias) = (context.input::<i32>(2)?, context.input::<f32>(3)?.values);
    let ([rows, heads, head_width], [_, stride], [_, length]) =
        (queries.dims()?, cache.dims()?, cells.dims()?);
    let weights = context.output::<f32, 3>(0, [rows, heads, length])?;
    weights.fill(0.0);
    let width = heads * head_width;
    vectorised(
        #[inline(always)]
        || {
            let keys = |cell: i32| &cache.values[cell as usize * stride..][..width];
            for (row, weights) in weights.chunks_exact_mut(heads * length).enumerate() {
                let query = &queries.values[row * width..][..width];
                let cells = used(&cells.values[row * length..][..length]);
                for (nth, &cell) in cells.iter().enumerate() {
                    if let Some(&coming) = cells.get(nth + 2) {
                        prefetch(&keys(coming)[..width.min(64)]);
                    }
                    score(query, keys(cell), head_width, &mut weights[nth..], length);
                }
                for (head, weights) in weights.chunks_exact_mut(length).enumerate() {
                    let weights = &mut weights[..cells.len()];
                    if bias.len() == rows * length * heads {
                        let bias = bias[row * length * heads..].chunks_exact(heads);
                        weights.iter_mut().zip(bias).for_each(|(weight, bias)| *weight += bias[head]);
                    }
                    softmax(weights);
                }
            }
        },
    );
    Ok(())
}

/// Writes each head's product of query and key, `stride` apart.
#[inline(always)]
fn score(query: &[f32], key: &[f32], head_width: usize, scores: &mut [f32], stride: usize) {
    let mut done = 0;
    if head_width == USUAL_HEAD_WIDTH {
        for (query, key) in query.as_chunks().0.iter().zip(key.as_chunks().0) {
            let Some(products) = eight_dots(query, key) else { break };
            for product in products {
                scores[done * stride] = product;
                done += 1;
            }
        }
    }
    while done * head_width < query.len() {
        let columns = done * head_width..(done + 1) * head_width;
        scores[done * stride] = dot(&query[columns.clone()], &key[columns]);
        done += 1;
    }
}

pub fn mix(context: &Context) -> Result<()> {
    let (weights, cache) = (context.input::<f32>(0)?, context.input::<f32>(1)?);
    let cells = context.input::<i32>(2)?.values;
    let ([rows, heads, length], [_, stride]) = (weights.dims()?, cache.dims()?);
    let (width, head_width) = (stride / 2, stride / 2 / heads);
    let mixed = context.output::<f32, 2>(0, [rows, width])?;
    vectorised(
        #[inline(always)]
        || {
            for (row, mixed) in mixed.chunks_exact_mut(width).enumerate() {
                let cells = used(&cells[row * length..][..length]);
                for (head, mixed) in mixed.chunks_exact_mut(head_width).enumerate() {
                    let weights = &weights.values[(row * heads + head) * length..][..length];
                    let values = &cache.values[width + head * head_width..];
                    if head_width == USUAL_HEAD_WIDTH {
                        let mut in_registers = [0.0; USUAL_HEAD_WIDTH];
                        accumulate(&mut in_registers, weights, cells, values, stride);
                        mixed.copy_from_slice(&in_registers);
                    } else {
                        mixed.fill(0.0);
                        accumulate(mixed, weights, cells, values, stride);
                    }
                }
            }
        },
    );
    Ok(())
}

#[inline(always)]
fn accumulate(sums: &mut [f32], weights: &[f32], cells: &[i32], values: &[f32], stride: usize) {
    for (&cell, weight) in cells.iter().zip(weights) {
        let values = &values[cell as usize * stride..][..sums.len()];
        for (sum, value) in sums.iter_mut().zip(values) {
            *sum += weight * value;
        }
    }
}
