//! The SSRU's step, which reads each row's last state where it lies in the cache.

use ort::Result;

use super::fused::Context;
use super::vector::{larger, sigmoid};

pub fn recur(context: &Context) -> Result<()> {
    let (projected, cache, residual) = (context.floats(0)?, context.floats(1)?, context.floats(4)?);
    let (origins, chains) = (context.input::<i32>(2)?.values, context.input::<i32>(3)?);
    let [rows, longest] = chains.dims()?;
    let width = residual.len() / rows;
    let (states, sums) = (context.output::<f32, 2>(0, [rows, width])?, context.output(1, [rows, width])?);
    context.level.vectorised(
        #[inline(always)]
        || {
            let mut gates = vec![0.0; rows * width];
            for (gates, projected) in gates.chunks_exact_mut(width).zip(projected.chunks_exact(2 * width)) {
                for (gate, &forget) in gates.iter_mut().zip(&projected[width..]) {
                    *gate = sigmoid(forget);
                }
            }
            for (row, state) in states.chunks_exact_mut(width).enumerate() {
                match usize::try_from(origins[row]) {
                    Ok(cell) => state.copy_from_slice(&cache[cell * width..][..width]),
                    Err(_) => state.fill(0.0),
                }
                let chain = chains.values[row * longest..][..longest].iter().rev();
                for read in chain.filter_map(|&read| usize::try_from(read).ok()) {
                    let (fresh, gates) = (&projected[2 * read * width..], &gates[read * width..]);
                    for ((state, fresh), gate) in state.iter_mut().zip(fresh).zip(gates) {
                        *state = gate * *state + (1.0 - gate) * fresh;
                    }
                }
            }
            for ((sum, residual), &state) in sums.iter_mut().zip(residual).zip(&*states) {
                *sum = residual + larger(state, 0.0);
            }
        },
    );
    Ok(())
}
