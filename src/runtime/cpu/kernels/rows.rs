//! Kernels that work on each row alone: normalisation and quantisation.

use ort::Result;

use super::fused::Context;
use super::level::Level;
use super::vector::{ROUNDER, larger, max, reduce, smaller};
use crate::model::functions::TINY;

pub fn rms_norm(context: &Context) -> Result<()> {
    let (x, gain) = (context.input::<f32>(0)?, context.input::<f32>(1)?.values);
    let epsilon = context.input::<f32>(2)?.values[0];
    let [rows, width] = x.dims()?;
    let normed = context.output::<f32, 2>(0, [rows, width])?;
    context.level.vectorised(
        #[inline(always)]
        || {
            for (row, normed) in x.values.chunks_exact(width).zip(normed.chunks_exact_mut(width)) {
                let factor = (reduce(row, 0.0, |value| value * value, |a, b| a + b) / width as f32 + epsilon)
                    .sqrt()
                    .recip();
                for ((normed, value), gain) in normed.iter_mut().zip(row).zip(&gain[..width]) {
                    *normed = value * factor * gain;
                }
            }
        },
    );
    Ok(())
}

pub fn layer_norm(context: &Context) -> Result<()> {
    let (x, gain, epsilon, bias) =
        (context.input::<f32>(0)?, context.floats(1)?, context.floats(2)?[0], context.floats(3)?);
    let [rows, width] = x.dims()?;
    let normed = context.output::<f32, 2>(0, [rows, width])?;
    context.level.vectorised(
        #[inline(always)]
        || {
            for (row, normed) in x.values.chunks_exact(width).zip(normed.chunks_exact_mut(width)) {
                let mean = reduce(row, 0.0, |value| value, |a, b| a + b) / width as f32;
                let squares = reduce(row, 0.0, |value| (value - mean) * (value - mean), |a, b| a + b);
                let factor = (squares / width as f32 + epsilon).sqrt().recip();
                let columns = gain[..width].iter().zip(&bias[..width]);
                for ((normed, value), (gain, bias)) in normed.iter_mut().zip(row).zip(columns) {
                    *normed = (value - mean) * factor * gain + bias;
                }
            }
        },
    );
    Ok(())
}

pub fn quantize(context: &Context) -> Result<()> {
    let (x, floor) = (context.input::<f32>(0)?, context.input::<f32>(1)?.values[0]);
    let [rows, width] = x.dims()?;
    quantize_into(
        context.level,
        x.values,
        floor,
        context.output(0, [rows, width])?,
        context.output::<f32, 2>(1, [rows, 2])?.as_chunks_mut().0,
    );
    Ok(())
}

/// Spreads each row, raised to `floor`, over the level's steps, and notes its step and lowest value.
pub fn quantize_into(level: Level, x: &[f32], floor: f32, bytes: &mut [u8], ranges: &mut [[f32; 2]]) {
    let (width, steps) = (x.len() / ranges.len(), f32::from(level.input_steps()));
    level.vectorised(
        #[inline(always)]
        || {
            for ((row, bytes), range) in x.chunks_exact(width).zip(bytes.chunks_exact_mut(width)).zip(ranges)
            {
                let lowest = larger(reduce(row, f32::MAX, |value| value, smaller), floor);
                let step = larger(max(row) - lowest, TINY) / steps;
                let factor = step.recip();
                for (byte, &value) in bytes.iter_mut().zip(row) {
                    *byte = ((larger(value, lowest) - lowest) * factor + ROUNDER).to_bits() as u8;
                }
                *range = [step, lowest];
            }
        },
    );
}

pub fn rescale(context: &Context) -> Result<()> {
    let (sums, ranges) = (context.input::<i32>(0)?, context.input::<f32>(1)?.values.as_chunks().0);
    let [rows, width] = sums.dims()?;
    let column = |index| context.input::<f32>(index).map(|view| &view.values[..width]);
    let (scales, totals, biases) = (column(2)?, column(3)?, column(4)?);
    let products = context.output::<f32, 2>(0, [rows, width])?;
    context.level.vectorised(
        #[inline(always)]
        || {
            let each = sums.values.chunks_exact(width).zip(products.chunks_exact_mut(width));
            for ((sums, products), &range) in each.zip(&ranges[..rows]) {
                rescale_into(sums, range, [scales, totals, biases], products);
            }
        },
    );
    Ok(())
}

/// Makes floats of a row's integer sums, given its step and lowest value, and each column's scale, sum and bias.
#[inline(always)]
pub fn rescale_into(sums: &[i32], [step, lowest]: [f32; 2], factors: [&[f32]; 3], products: &mut [f32]) {
    let width = products.len();
    let (sums, scales, totals, biases) =
        (&sums[..width], &factors[0][..width], &factors[1][..width], &factors[2][..width]);
    for nth in 0..width {
        products[nth] = (sums[nth] as f32 * step + lowest * totals[nth]) * scales[nth] + biases[nth];
    }
}
