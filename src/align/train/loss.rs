//! Equation 4 of Chen et al. and its gradient: the cross-entropy between the labels and the mean of the
//! EAM's heads.

use ndarray::{Array2, ArrayView2, Axis, concatenate, s};

/// One sentence pair's frozen features and labels.
pub struct Example<'a> {
    /// `[source tokens, width]`
    pub encoded: ArrayView2<'a, f32>,
    /// `[target tokens, width]`
    pub states: ArrayView2<'a, f32>,
    /// `[target tokens, source tokens]`. A row sums to 1, or to 0 for a token without links.
    pub labels: ArrayView2<'a, f32>,
}

/// The mean loss of the linked target tokens, and its gradient for the query and key projections.
pub fn loss_and_gradient(
    weights: &[Array2<f32>; 2],
    heads: usize,
    batch: &[Example],
) -> (f32, [Array2<f32>; 2]) {
    let stack =
        |parts: Vec<ArrayView2<f32>>| concatenate(Axis(0), &parts).expect("the features have one width");
    let states = stack(batch.iter().map(|example| example.states.view()).collect());
    let encoded = stack(batch.iter().map(|example| example.encoded.view()).collect());
    let (queries, keys) = (states.dot(&weights[0]), encoded.dot(&weights[1]));
    let (mut by_query, mut by_key) = (Array2::zeros(queries.dim()), Array2::zeros(keys.dim()));
    let linked = batch.iter().map(|example| example.labels.sum()).sum::<f32>().max(1.0);
    let head_width = queries.ncols() / heads;

    let (mut loss, mut targets, mut sources) = (0.0, 0..0, 0..0);
    for Example { labels, .. } in batch {
        (targets, sources) =
            (targets.end..targets.end + labels.nrows(), sources.end..sources.end + labels.ncols());
        let slices = |head: usize| {
            let columns = head * head_width..(head + 1) * head_width;
            (s![targets.clone(), columns.clone()], s![sources.clone(), columns])
        };
        let attention = Vec::from_iter(
            (0..heads).map(slices).map(|(q, k)| softmax(queries.slice(q).dot(&keys.slice(k).t()))),
        );
        let mean = attention.iter().fold(Array2::from_elem(labels.dim(), 1e-9), |sum, head| sum + head)
            / heads as f32;
        loss -= (labels * &mean.ln()).sum() / linked;
        let by_attention = labels / &mean / -(linked * heads as f32);
        for (head, attention) in attention.iter().enumerate() {
            let expected = (attention * &by_attention).sum_axis(Axis(1)).insert_axis(Axis(1));
            let by_score = attention * (&by_attention - &expected);
            let (q, k) = slices(head);
            by_query.slice_mut(q).assign(&by_score.dot(&keys.slice(k)));
            by_key.slice_mut(k).assign(&by_score.t().dot(&queries.slice(q)));
        }
    }
    (loss, [states.t().dot(&by_query), encoded.t().dot(&by_key)])
}

fn softmax(mut scores: Array2<f32>) -> Array2<f32> {
    for mut row in scores.rows_mut() {
        let top = row.fold(f32::NEG_INFINITY, |top, &score| top.max(score));
        // The floor keeps the products that follow clear of slow subnormal numbers.
        row.mapv_inplace(|score| (score - top).max(-40.0).exp());
        row /= row.sum();
    }
    scores
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn the_gradient_equals_finite_differences() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut matrix =
            |rows, columns| Array2::from_shape_simple_fn((rows, columns), || random.f32() * 2.0 - 1.0);
        let features = [matrix(3, 5), matrix(2, 5), matrix(2, 5), matrix(3, 5)];
        let labels = [array![[0.5, 0.0, 0.5], [0.0, 1.0, 0.0]], array![[1.0, 0.0], [0.0, 0.0], [0.0, 1.0]]];
        let batch = [0, 1].map(|n| Example {
            encoded: features[2 * n].view(),
            states: features[2 * n + 1].view(),
            labels: labels[n].view(),
        });
        let weights = [matrix(5, 6), matrix(5, 6)];
        let (_, gradients) = loss_and_gradient(&weights, 2, &batch);
        for (which, gradient) in gradients.iter().enumerate() {
            assert!(gradient.iter().any(|slope| slope.abs() > 0.02));
            for (index, slope) in gradient.indexed_iter() {
                let loss_at = |shift: f32| {
                    let mut moved = weights.clone();
                    moved[which][index] += shift;
                    loss_and_gradient(&moved, 2, &batch).0
                };
                let measured = (loss_at(0.01) - loss_at(-0.01)) / 0.02;
                assert!((measured - slope).abs() < 2e-4, "{which} {index:?}: {measured} against {slope}");
            }
        }
    }
}
