//! Aligning and scoring given sentence pairs, and learning from them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Link, SentencePair, Translator, workers};
use crate::align::forced::{self, Decoded, Forced};
use crate::align::links::{self, Links, Words};
use crate::align::train::{Lesson, Trainer};
use crate::error::ensure;
use crate::model::eam::{Eam, Side};
use crate::runtime::{Aligner, Decoder, Focus};
use crate::subwords::{Encoded, Subwords};
use crate::{AlignMethod, Result};

/// A pair as the model reads it, and where its words are.
pub(super) struct Read {
    direction: usize,
    pub forced: Forced,
    words: [Words; 2],
}

impl Translator {
    /// Links each target word of each pair to a source word.
    pub fn align(&self, pairs: &[SentencePair]) -> Vec<Result<Vec<Link>>> {
        self.word_links(pairs)
            .into_iter()
            .zip(pairs)
            .map(|(links, pair)| Ok(located(&links?, pair)))
            .collect()
    }

    /// Aligns in both directions and merges the links by grow-diag. `reverse` translates from each
    /// pair's target language to its source language, and may be this translator.
    pub fn align_symmetrically(&self, reverse: &Self, pairs: &[SentencePair]) -> Vec<Result<Vec<Link>>> {
        self.symmetric_links(reverse, pairs)
            .into_iter()
            .zip(pairs)
            .map(|(links, pair)| Ok(located(&links?, pair)))
            .collect()
    }

    /// The log-probability of each target token of each pair, and last that of its end.
    ///
    /// Their mean is comparable to a translation's score. Load the model with
    /// [`Options::exact`](crate::Options::exact) to have the whole vocabulary in the softmax.
    pub fn score(&self, pairs: &[SentencePair]) -> Vec<Result<Vec<f32>>> {
        self.force(pairs, true, |_, read, decoded| {
            let tokens = read.forced.target.iter().enumerate();
            tokens.map(|(position, &token)| decoded.row(position, Side::Output).score(token)).collect()
        })
    }

    /// [`Self::align`] by word numbers.
    #[doc(hidden)]
    pub fn word_links(&self, pairs: &[SentencePair]) -> Vec<Result<Links>> {
        self.force(pairs, false, |pair, Read { direction, forced, words }, decoded| {
            let is_eam = matches!(self.aligner_for(*direction, pair.method, pair.layer), Ok(Aligner::Eam(_)));
            links::extract(&words[0], &words[1], is_eam, |token| {
                &decoded.row(token, pair.method.side()).alignment(0)[forced.text.clone()]
            })
        })
    }

    /// [`Self::align_symmetrically`] by word numbers.
    #[doc(hidden)]
    pub fn symmetric_links(&self, reverse: &Self, pairs: &[SentencePair]) -> Vec<Result<Links>> {
        let swap = |pair: &SentencePair| {
            let SentencePair { from, to, source, target, .. } = pair.clone();
            SentencePair { from: to, to: from, source: target, target: source, ..*pair }
        };
        let backward = reverse.word_links(&Vec::from_iter(pairs.iter().map(swap)));
        let both = self.word_links(pairs).into_iter().zip(backward);
        both.map(|(forward, backward)| {
            let backward = backward.map_err(|error| error.at("the reverse model"))?;
            Ok(links::grow_diag(
                &forward?,
                &backward.into_iter().map(|(target, source)| (source, target)).collect(),
            ))
        })
        .collect()
    }

    #[doc(hidden)]
    pub fn trainer(&self, from: &str, to: &str) -> Result<Trainer<'_>> {
        let manifest = &self.folder.manifest;
        Trainer::new(
            &self.engine,
            &self.folder,
            &manifest.pairs[manifest.find_pair(from, to)?],
            &self.tokenizers,
        )
    }

    /// A pair to train on, with the given word links as its labels or else the model's own.
    #[doc(hidden)]
    pub fn lesson(&self, pair: &SentencePair, links: Option<&Links>) -> Result<Lesson> {
        let Read { forced, words: [source, target], .. } = self.read(pair)?;
        let tokens_of = |&(i, j): &(usize, usize)| {
            let (sources, targets) = (source.tokens.len(), target.tokens.len());
            ensure!(
                i < sources && j < targets,
                InvalidData,
                "the link {i}-{j} is outside a pair of {sources} and {targets} words"
            );
            Ok((source.tokens[i].clone(), target.tokens[j].clone()))
        };
        Ok(Lesson {
            pair: forced,
            links: links.map(|links| links.iter().map(tokens_of).collect()).transpose()?,
        })
    }

    /// Saves a trained EAM in `folder`, or else in the model's own, and returns its path.
    #[doc(hidden)]
    pub fn save_eam(&self, eam: &Eam, folder: Option<&std::path::Path>) -> Result<std::path::PathBuf> {
        let path = folder.unwrap_or(&self.folder.path).join(eam.file_name());
        eam.save(&path).map(|()| path)
    }

    pub(super) fn read(&self, pair: &SentencePair) -> Result<Read> {
        let manifest = &self.folder.manifest;
        let direction = manifest.find_pair(&pair.from, &pair.to)?;
        let most = manifest.dimensions.positions - manifest.pairs[direction].source_prefix.len() - 1;
        let encode = |name, text: &str, subwords: &Subwords| {
            let encoded = (text.len() <= most * super::plan::MAX_BYTES_PER_TOKEN)
                .then(|| subwords.encode(text))
                .transpose()?;
            encoded.filter(|encoded| encoded.tokens.len() <= most).ok_or_else(|| {
                crate::error::error!(LimitExceeded, "the {name} has more than the {most} subwords that the model takes; split it into sentences")
            })
        };
        let (source, target) = (
            encode("source", &pair.source, &self.tokenizers.source)?,
            encode("target", &pair.target, &self.tokenizers.target)?,
        );
        let spans = [&pair.source, &pair.target].map(|text| words_of(text, pair));
        let words = |text: &str, spans: &[Range<usize>], encoded: &Encoded| Words {
            tokens: spans.iter().map(|span| encoded.covering(span)).collect(),
            ends_in_mark: spans.len() > 1
                && spans.last().is_some_and(|last| !text[last.clone()].chars().any(char::is_alphanumeric)),
        };
        Ok(Read {
            direction,
            forced: Forced::new(manifest, &manifest.pairs[direction], &source.tokens, &target.tokens),
            words: [words(&pair.source, &spans[0], &source), words(&pair.target, &spans[1], &target)],
        })
    }

    fn aligner_for(
        &self,
        direction: usize,
        method: AlignMethod,
        layer: Option<usize>,
    ) -> Result<Aligner<'_>> {
        let size = self.folder.manifest.dimensions;
        match (layer, method) {
            (Some(layer), _) => {
                ensure!(
                    layer < size.decoder_layers,
                    InvalidArgument,
                    "the decoder has only {} layers",
                    size.decoder_layers
                );
                Ok(Aligner::Heads((0..size.heads).map(|head| (layer, head)).collect()))
            }
            (None, AlignMethod::Best) => self.best_aligner(direction, Side::Input),
            (None, AlignMethod::EamInput | AlignMethod::EamOutput) => {
                self.eam_aligner(direction, method.side())
            }
            (None, AlignMethod::AttInput | AlignMethod::AttOutput) => Ok(self.head_aligner(method.side())),
        }
    }

    /// Decodes each pair by force, and returns what `take` makes of its rows.
    fn force<T: Clone + Send>(
        &self,
        pairs: &[SentencePair],
        scored: bool,
        take: impl Fn(&SentencePair, &Read, Decoded) -> T + Sync,
    ) -> Vec<Result<T>> {
        let mut results = Vec::new();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (nth, pair) in pairs.iter().enumerate() {
            match self.read(pair) {
                Ok(read) => {
                    groups.entry((read.direction, pair.method, pair.layer)).or_default().push((nth, read))
                }
                Err(error) => results.push((nth, Err(error))),
            }
        }
        for ((direction, method, layer), group) in groups {
            let batches = Vec::from_iter(forced::batches(&group, |(_, read)| read.forced.target.len()));
            let outcome = workers::share(&batches, self.workers, |queue| {
                let aligner = (!scored).then(|| self.aligner_for(direction, method, layer)).transpose()?;
                let (mut decoder, mut taken) = (Decoder::new(&self.engine, Focus::on(aligner)), Vec::new());
                for batch in queue {
                    let forced = Vec::from_iter(batch.iter().map(|(_, read)| &read.forced));
                    forced::for_each(&mut decoder, &forced, scored, |place, decoded| {
                        let (nth, read) = &batch[place];
                        taken.push((*nth, Ok(take(&pairs[*nth], read, decoded))));
                    })?;
                }
                Ok(taken)
            });
            results.extend(
                outcome.unwrap_or_else(|error| {
                    group.iter().map(|(nth, _)| (*nth, Err(error.clone()))).collect()
                }),
            );
        }
        results.sort_by_key(|(nth, _)| *nth);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

fn words_of(text: &str, pair: &SentencePair) -> Vec<Range<usize>> {
    if pair.spaced_words { links::spaced_words(text) } else { links::bare_words(text) }
}

fn located(links: &Links, pair: &SentencePair) -> Vec<Link> {
    let [source, target] = [&pair.source, &pair.target].map(|text| words_of(text, pair));
    links.iter().map(|&(i, j)| Link { source: source[i].clone(), target: target[j].clone() }).collect()
}
