//! Finds a model's alignment heads without data.
//!
//! The model is made to copy lists of names and numbers, where the true alignment is known. Output heads
//! are ranked on copies in order, since they must know what comes next. Input heads are ranked on shuffled
//! phrases whose words recur, so that neither position nor the token alone is clue enough.

use super::forced::{self, Forced};
use crate::Result;
use crate::model::eam::Side;
use crate::model::{Head, Heads, Manifest};
use crate::runtime::{Aligner, Decoder, Engine, Focus};
use crate::search::Token;
use crate::subwords::Subwords;

const PROBES: usize = 40;
const WORDS: usize = 12;
const HEADS_KEPT: usize = 5;

pub fn find_heads(engine: &Engine, manifest: &Manifest, subwords: &Subwords) -> Result<Heads> {
    Ok(Heads {
        input: rank(engine, manifest, subwords, Side::Input)?,
        output: rank(engine, manifest, subwords, Side::Output)?,
    })
}

fn rank(engine: &Engine, manifest: &Manifest, subwords: &Subwords, side: Side) -> Result<Vec<Head>> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut probes = Vec::new();
    for pair in manifest.pairs.iter().cycle().take(PROBES) {
        let words = phrases(subwords, side, &mut random)?;
        let mut positions = pair.source_prefix.len()..;
        let mut copies =
            Vec::from_iter(words.iter().map(|word| Vec::from_iter(word.iter().copied().zip(&mut positions))));
        if side == Side::Input {
            random.shuffle(&mut copies);
        }
        let (target, origins): (Vec<Token>, Vec<usize>) = copies.into_iter().flatten().unzip();
        probes.push((Forced::new(manifest, pair, &words.concat(), &target), origins));
    }

    let size = manifest.dimensions;
    let heads = Vec::from_iter(
        (0..size.decoder_layers).flat_map(|layer| (0..size.heads).map(move |head| (layer, head))),
    );
    let mut decoder = Decoder::new(engine, Focus::on(heads.iter().map(|&head| Aligner::Heads(vec![head]))));
    let mut hits = vec![0; heads.len()];
    let pairs = Vec::from_iter(probes.iter().map(|(pair, _)| pair));
    forced::for_each(&mut decoder, manifest.tokens.start, &pairs, false, |nth, decoded| {
        let (pair, origins) = &probes[nth];
        for (position, &origin) in origins.iter().enumerate() {
            for (head, hits) in hits.iter_mut().enumerate() {
                let weights = decoded.row(position, side).alignment(head);
                *hits += usize::from(
                    pair.text.clone().all(|other| other == origin || weights[other] < weights[origin]),
                );
            }
        }
    })?;
    let mut ranked = Vec::from_iter(heads.into_iter().zip(hits));
    ranked.sort_by_key(|&(_, hits)| std::cmp::Reverse(hits));
    Ok(ranked.into_iter().take(HEADS_KEPT).map(|(head, _)| head).collect())
}

/// The units that are copied: single words, or for input heads different pairs of few words.
fn phrases(subwords: &Subwords, side: Side, random: &mut fastrand::Rng) -> Result<Vec<Vec<Token>>> {
    let words = (0..WORDS).map(|_| Ok(subwords.encode(&name_or_number(random))?.tokens));
    let words = words.collect::<Result<Vec<_>>>()?;
    if side == Side::Output {
        return Ok(words);
    }
    let few = 2 * WORDS / 3;
    let mut pairs =
        Vec::from_iter((0..few).flat_map(|a| (0..few).map(move |b| (a, b))).filter(|(a, b)| a != b));
    random.shuffle(&mut pairs);
    Ok(pairs[..WORDS / 2].iter().map(|&(a, b)| [&words[a][..], &words[b]].concat()).collect())
}

fn name_or_number(random: &mut fastrand::Rng) -> String {
    if random.bool() {
        return random.u32(10..10_000).to_string();
    }
    let mut letter = |letters: &[u8]| char::from(letters[random.usize(..letters.len())]);
    let syllables = [&b"BDFGKLMNPRSTV"[..], b"aeiou", b"bdgklmnrstv", b"aeiou", b"klnrs"];
    syllables.into_iter().map(&mut letter).collect()
}
