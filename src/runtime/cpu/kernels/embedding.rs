//! Kernels that look a row's token and position up.

use ort::Result;

use super::fused::Context;

pub fn embed(context: &Context) -> Result<()> {
    let (tokens, table) = (context.input::<i32>(0)?.values, context.input::<i8>(1)?);
    let (scales, factor, [_, width]) = (context.floats(2)?, context.floats(3)?[0], table.dims()?);
    let embedded = context.output::<f32, 2>(0, [tokens.len(), width])?;
    context.level.vectorised(
        #[inline(always)]
        || {
            for (&token, embedded) in tokens.iter().zip(embedded.chunks_exact_mut(width)) {
                let (steps, scale) =
                    (&table.values[token as usize * width..][..width], scales[token as usize]);
                for (value, &step) in embedded.iter_mut().zip(steps) {
                    *value = f32::from(step) * scale * factor;
                }
            }
        },
    );
    Ok(())
}

pub fn add_positions(context: &Context) -> Result<()> {
    let (x, table, positions) =
        (context.input::<f32>(0)?, context.floats(1)?, context.input::<i32>(2)?.values);
    let [rows, width] = x.dims()?;
    let sums = context.output::<f32, 2>(0, [rows, width])?.chunks_exact_mut(width);
    for ((row, &position), sums) in x.values.chunks_exact(width).zip(positions).zip(sums) {
        let place = &table[(position as usize * width).min(table.len() - width)..];
        for ((sum, value), place) in sums.iter_mut().zip(row).zip(place) {
            *sum = value + place;
        }
    }
    Ok(())
}

pub fn position_bias(context: &Context) -> Result<()> {
    let (table, positions) = (context.input::<f32>(0)?, context.input::<i32>(1)?.values);
    let (cell_positions, [distances, heads]) = (context.input::<i32>(2)?.values, table.dims()?);
    let bias = context.output::<f32, 3>(0, [positions.len(), cell_positions.len(), heads])?;
    let (mut biases, reach) = (bias.chunks_exact_mut(heads), distances as i32 / 2);
    for position in positions {
        for (cell_position, bias) in cell_positions.iter().zip(&mut biases) {
            let row = ((cell_position - position).clamp(-reach, reach) + reach) as usize;
            bias.iter_mut().zip(&table.values[row * heads..]).for_each(|(bias, stored)| *bias = *stored);
        }
    }
    Ok(())
}
