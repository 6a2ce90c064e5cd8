//! Kernels that work on each row alone: normalisation and quantisation.

use ort::Result;

use super::Context;
use super::vector::{ROUNDER, dot, larger, reduce, vectorised};
use crate::model::functions::TINY;

pub fn rms_norm(context: &Context) -> Result<()> {
    let (x, gain) = (context.input::<f32>(0)?, context.input::<f32>(1)?.values);
    let epsilon = context.input::<f32>(2)?.values[0];
    let [rows, width] = x.dims()?;
    let normed = context.output::<f32, 2>(0, [rows, width])?;
    vectorised(
        #[inline(always)]
        || {
            for (row, normed) in x.values.chunks_exact(width).zip(normed.chunks_exact_mut(width)) {
                let factor = (dot(row, row) / width as f32 + epsilon).sqrt().recip();
                for ((normed, value), gain) in normed.iter_mut().zip(row).zip(&gain[..width]) {
                    *normed = value * factor * gain;
                }
            }
        },
    );
    Ok(())
}

pub fn quantize<const RELU: bool>(context: &Context) -> Result<()> {
    let (steps, zero) = if RELU { (255.0, 0.0) } else { (127.0, 128.0) };
    let x = context.input::<f32>(0)?;
    let [rows, width] = x.dims()?;
    let (bytes, scales) =
        (context.output::<u8, 2>(0, [rows, width])?, context.output::<f32, 2>(1, [rows, 1])?);
    vectorised(
        #[inline(always)]
        || {
            for ((row, bytes), scale) in
                x.values.chunks_exact(width).zip(bytes.chunks_exact_mut(width)).zip(scales)
            {
                *scale = reduce(row, TINY, |value| if RELU { value } else { value.abs() }, larger) / steps;
                let factor = scale.recip();
                for (byte, &value) in bytes.iter_mut().zip(row) {
                    let value = if RELU { larger(value, 0.0) } else { value };
                    *byte = (value * factor + (ROUNDER + zero)).to_bits() as u8;
                }
            }
        },
    );
    Ok(())
}

pub fn rescale(context: &Context) -> Result<()> {
    let sums = context.input::<i32>(0)?;
    let (row_scales, column_scales) = (context.input::<f32>(1)?.values, context.input::<f32>(2)?.values);
    let [rows, width] = sums.dims()?;
    let products = context.output::<f32, 2>(0, [rows, width])?;
    vectorised(
        #[inline(always)]
        || {
            let each = sums.values.chunks_exact(width).zip(products.chunks_exact_mut(width));
            for ((sums, products), row_scale) in each.zip(&row_scales[..rows]) {
                for ((product, &sum), column_scale) in
                    products.iter_mut().zip(sums).zip(&column_scales[..width])
                {
                    *product = sum as f32 * column_scale * row_scale;
                }
            }
        },
    );
    Ok(())
}
