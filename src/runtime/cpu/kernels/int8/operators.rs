//! `Int8Product`, `Int8Shortlist` and `SparseInt8Product`.

use ort::{Error, Result};

use super::operands::{Operands, Output};
use super::product::SHARE;
use crate::model::functions::{PANEL, SHORTLIST_SIZE, STRIP};
#[cfg(target_arch = "aarch64")]
use crate::runtime::cpu::kernels::arm as native;
use crate::runtime::cpu::kernels::best::Best;
use crate::runtime::cpu::kernels::fused::Context;
#[cfg(target_arch = "x86_64")]
use crate::runtime::cpu::kernels::x86 as native;

/// A shortlist looks at so many products at a time, which stay in the CPU's cache.
const PRODUCTS_AT_A_TIME: usize = 1 << 15;

pub fn multiply(context: &Context) -> Result<()> {
    let product = native::product::arrange(context.level, Operands::read(context)?);
    let (rows, width) = (product.operands.rows(), product.operands.width());
    product.fill(context, &Output::new(context.output(0, [rows, width])?, 0..width))
}

pub fn shortlist(context: &Context) -> Result<()> {
    let product = native::product::arrange(context.level, Operands::read(context)?);
    let (rows, width) = (product.operands.rows(), product.operands.width());
    let step = (PRODUCTS_AT_A_TIME / rows).max(1).next_multiple_of(SHARE);
    let (mut products, mut best) = (vec![0.0; rows * step], vec![Best::new(SHORTLIST_SIZE); rows]);
    for start in (0..width).step_by(step) {
        let count = step.min(width - start);
        product.fill(context, &Output::new(&mut products, start..start + count))?;
        for (best, products) in best.iter_mut().zip(products.chunks_exact(count)) {
            best.offer(context.level, start, products);
        }
    }
    let listed = context.output(0, [rows, SHORTLIST_SIZE])?.chunks_exact_mut(SHORTLIST_SIZE);
    best.iter_mut().zip(listed).for_each(|(best, listed)| best.write_tokens(listed));
    Ok(())
}

pub fn multiply_sparse(context: &Context) -> Result<()> {
    let operands = Operands::read(context)?;
    let (level, rows, width) = (context.level, operands.rows(), operands.width());
    if !width.is_multiple_of(STRIP) {
        return Err(Error::new("the weights are not whole strips"));
    }
    let output = Output::new(context.output(0, [rows, width])?, 0..width);
    context.in_parallel(rows, &|row| {
        let sums = native::sparse::sums(level, operands.row(row), operands.weights, width);
        level.vectorised(
            #[inline(always)]
            || {
                for (nth, &sums) in sums.as_chunks().0.as_chunks::<{ STRIP / PANEL }>().0.iter().enumerate() {
                    let columns = nth * STRIP..(nth + 1) * STRIP;
                    // SAFETY: each row is handed out once.
                    unsafe { operands.store(row, &columns, sums, 0, &operands.factors(&columns), &output) };
                }
            },
        );
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Kernels;
    use crate::runtime::cpu::kernels::level::Level;

    #[test]
    fn every_level_gives_the_exact_sums_at_any_size() {
        let mut random = fastrand::Rng::with_seed(3);
        let sizes = (1..=13).chain([16, 17, 32, 33, 50]).flat_map(|rows| [(rows, 24, 13), (rows, 192, 100)]);
        let levels = Vec::from_iter(Level::all().filter(|level| level.kernels() != Kernels::Portable));
        let kinds = levels.iter().flat_map(|&level| [(level, 32), (level.for_full_range(true), 127)]);
        for ((rows, depth, width), (level, most)) in
            sizes.flat_map(|size| kinds.clone().map(move |kind| (size, kind)))
        {
            // Rows that span all steps are their own quantisation.
            let steps = level.input_steps();
            let value = |nth| if nth % depth < 2 { steps * (nth % 2) as u8 } else { random.u8(..=steps) };
            let x = Vec::from_iter((0..rows * depth).map(value).map(f32::from));
            // With fewer steps, the sums are exact while a column's four weights add up to no more than two can.
            let limit = |nth: usize| if steps == u8::MAX || nth % 64 < 32 { most } else { 2 };
            let weights = (0..usize::next_multiple_of(width, PANEL) * depth)
                .map(|nth| random.i8(-limit(nth)..=limit(nth)));
            let weights = Vec::from_iter(weights);
            let weight = |column: usize, at: usize| {
                weights[column / 8 * 8 * depth + at / 4 * 32 + column % 8 * 4 + at % 4]
            };
            let residual = Vec::from_iter((0..rows * width).map(|nth| nth as f32));
            let expected = Vec::from_iter((0..rows * width).map(|nth| {
                (0..depth)
                    .map(|at| x[nth / width * depth + at] * f32::from(weight(nth % width, at)))
                    .sum::<f32>()
                    + residual[nth]
            }));
            let total = |column| (0..depth).map(|at| f32::from(weight(column, at))).sum::<f32>();
            let totals = Vec::from_iter((0..width).map(total));
            let (ones, zeros) = (vec![1.0; width], vec![0.0; width]);
            let operands =
                Operands::new(level, (&x, depth), f32::MIN, &weights, [&ones, &totals, &zeros], &residual);
            let (product, mut found) =
                (native::product::arrange(level, operands.unwrap()), vec![0.0; rows * width]);
            // SAFETY: the kernel is the level's, and there is no other thread.
            unsafe { (product.kernel)(&product, 0..width, &Output::new(&mut found, 0..width)) };
            assert_eq!(found, expected, "{level:?}, {rows} by {depth} by {width}");
        }
    }

    #[test]
    fn every_level_gives_the_sums_of_the_whole_product() {
        let mut random = fastrand::Rng::with_seed(4);
        for (depth, width, share) in [(24, 16, 1.0), (136, 96, 0.3), (256, 192, 0.1), (128, 64, 0.0)] {
            let inputs =
                Vec::from_iter((0..depth).map(|_| if random.f32() < share { random.u8(..) } else { 0 }));
            let weights = Vec::from_iter((0..depth * width).map(|_| random.i8(..)));
            let sum = |column| {
                (0..depth).map(|at| i32::from(inputs[at]) * i32::from(weights[at * width + column])).sum()
            };
            for level in Level::all().filter(|level| level.kernels() != Kernels::Portable) {
                assert_eq!(
                    native::sparse::sums(level, &inputs, &weights, width),
                    Vec::<i32>::from_iter((0..width).map(sum)),
                    "{level:?}"
                );
            }
        }
    }
}
