//! The first stage of the two-stage output layer: a low-rank guess at the logits.
//!
//! The decoder's last states fill few directions, so the principal components of the logits are few too.
//! They are estimated from what the model writes for strings of random words, which needs no data.

use ndarray::{Array1, Array2, Axis};

use crate::Result;
use crate::model::{Manifest, Pair};
use crate::runtime::{Engine, Focus};
use crate::search::{Model, Rows, Scores};
use crate::subwords::{Token, Vocabulary};

const RANK: usize = 128;
const SENTENCES: usize = 300;
const SOURCE_WORDS: usize = 14;
const TARGET_TOKENS: usize = 24;
const SAMPLED_FROM_TOP: usize = 20;
/// Variance added in every direction, as a share of the mean, for states unlike the sampled ones.
const SLACK: f64 = 0.02;

/// Logits are about `mean_logits + (state - mean) * down * up'`.
pub struct Shortlist {
    pub mean: Vec<f32>,
    pub mean_logits: Vec<f32>,
    /// `[width, RANK]`
    pub down: Array2<f32>,
    /// `[vocabulary, RANK]`
    pub up: Array2<f32>,
}

impl Shortlist {
    /// Whether two stages would be less work than one.
    pub fn pays(manifest: &Manifest) -> bool {
        manifest.dimensions.width >= 2 * RANK && manifest.dimensions.vocabulary >= 8000
    }

    /// Fits `table`, the `[vocabulary, width]` output layer, to a sample of its inputs.
    pub fn fit(table: &Array2<f32>, states: &Array2<f32>) -> Self {
        // Softmax ignores what all tokens share, so no rank is spent on it.
        let table = table - &table.mean_axis(Axis(0)).expect("the vocabulary is not empty");
        let mean = states.mean_axis(Axis(0)).expect("states were sampled");
        let centred = states - &mean;
        let mut spread = centred.t().dot(&centred).mapv(f64::from) / states.nrows() as f64;
        let slack = SLACK * spread.diag().mean().unwrap_or(1.0);
        spread.diag_mut().mapv_inplace(|variance| variance + slack);
        let gram = table.t().dot(&table).mapv(f64::from);

        let (basis, variances) = principal_components(&spread, &gram);
        // Both factors get the same range, so that neither loses more to int8.
        let balance = variances.mapv(|variance| variance.max(f64::MIN_POSITIVE).powf(0.25));
        Self {
            mean_logits: table.dot(&mean).to_vec(),
            mean: mean.to_vec(),
            down: (gram.dot(&basis.t()) / &balance).mapv(|value| value as f32),
            up: table.dot(&(&basis.t() * &balance).mapv(|value| value as f32)),
        }
    }
}

/// The leading eigenvectors of `spread * gram` as rows, orthonormal under `gram`, by subspace iteration.
fn principal_components(spread: &Array2<f64>, gram: &Array2<f64>) -> (Array2<f64>, Array1<f64>) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut basis = Array2::from_shape_simple_fn((RANK, gram.nrows()), || random.f64() - 0.5);
    let mut lengths = Array1::zeros(RANK);
    for _ in 0..16 {
        basis = basis.dot(gram).dot(spread);
        let mut duals = basis.dot(gram);
        for row in 0..RANK {
            let (mut vector, mut dual) = (basis.row(row).to_owned(), duals.row(row).to_owned());
            for earlier in 0..row {
                let overlap = vector.dot(&duals.row(earlier));
                vector.scaled_add(-overlap, &basis.row(earlier));
                dual.scaled_add(-overlap, &duals.row(earlier));
            }
            lengths[row] = vector.dot(&dual).max(f64::MIN_POSITIVE).sqrt();
            basis.row_mut(row).assign(&(vector / lengths[row]));
            duals.row_mut(row).assign(&(dual / lengths[row]));
        }
    }
    (basis, lengths)
}

/// The output layer's inputs while the model translates random words in each of its directions.
pub fn sample_states(engine: &Engine, manifest: &Manifest, vocabulary: &Vocabulary) -> Result<Array2<f32>> {
    let mut random = fastrand::Rng::with_seed(1);
    let words = vocabulary.word_starts();
    let mut source_for = |pair: &Pair| {
        // Vocabularies list common tokens first, so ranks are drawn by Zipf's law.
        let text =
            (0..SOURCE_WORDS).filter_map(|_| words.get((words.len() as f32).powf(random.f32()) as usize - 1));
        pair.source_prefix.iter().chain(text).chain([&manifest.tokens.end]).copied().collect()
    };
    let sources: Vec<(Vec<Token>, Token)> =
        manifest.some_pairs(SENTENCES).map(|pair| (source_for(pair), pair.start)).collect();

    let mut decoder = engine.decoder(Focus::default().with_hidden())?;
    let (mut states, mut scores) = (Vec::new(), Scores::default());
    for batch in sources.chunks(50) {
        let roots = decoder.encode(&Vec::from_iter(batch.iter().map(|(source, _)| &source[..])))?;
        let mut live =
            Vec::from_iter(roots.iter().zip(batch).map(|(root, (_, start))| decoder.extend(root, *start)));
        for _ in 0..TARGET_TOKENS {
            let mut rows = Rows::scored(SAMPLED_FROM_TOP);
            live.iter().for_each(|state| rows.push(state.clone(), [], false));
            decoder.step(&rows, &mut scores)?;
            states.extend_from_slice(decoder.tapped(0));
            let drawn = (0..live.len()).map(|row| draw(scores.row(row).top(), &mut random));
            let going_on = live.iter().zip(drawn).filter(|&(_, token)| token != manifest.tokens.end);
            live = going_on.map(|(state, token)| decoder.extend(state, token)).collect();
            if live.is_empty() {
                break;
            }
        }
    }
    let width = manifest.dimensions.width;
    Ok(Array2::from_shape_vec((states.len() / width, width), states).expect("whole rows were gathered"))
}

/// Samples a token by its log-probability, with the Gumbel trick.
fn draw(top: impl Iterator<Item = (Token, f32)>, random: &mut fastrand::Rng) -> Token {
    let noisy = top.map(|(token, score)| (token, score - (-random.f32().ln()).ln()));
    noisy.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(token, _)| token)
}
