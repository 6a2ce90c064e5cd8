//! A model whose tokens are words. It translates word for word, unless a script says what it would rather write.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use parking_lot::Mutex;
use serde_json::json;

use crate::error::ensure;
use crate::model::eam::Side;
use crate::model::profile::Profile;
use crate::model::{Lexicons, Pair};
use crate::request::Monitor;
use crate::search::{Model, Needs, Rows, Scores};
use crate::subwords::{Subwords, Token};
use crate::translator::assemble::assemble;
use crate::translator::direction::Direction;
use crate::translator::loaded::Pace;
use crate::translator::memories::recall::recall;
use crate::translator::plan::{Plan, build};
use crate::translator::runner::Runner;
use crate::translator::schedule;
use crate::{Device, Memory, Request, Result, SentencePair, Translation};

pub const END: Token = 0;
pub static PAIR: LazyLock<Pair> =
    LazyLock::new(|| Pair { from: "en".into(), to: "de".into(), source_prefix: vec![2], start: END });

pub static LEXICONS: LazyLock<Lexicons> = LazyLock::new(Lexicons::default);

/// The plan of a request to a model that reads and writes these `words`.
pub fn planned<'a>(request: &'a Request, words: &'a Subwords, profile: &'a Arc<Profile>) -> Plan<'a> {
    let direction = Direction {
        index: 0,
        pair: &PAIR,
        profile,
        reader: words,
        writer: words,
        end: END,
        positions: 512,
        longest_source: profile.search.longest_source,
        is_relayed: false,
    };
    let monitor = Monitor::new(&request.control, Instant::now());
    build::plan(request, None, direction, &LEXICONS, monitor).unwrap()
}

/// The first word for a source word is the model's own choice. It copies a word that has none.
const DICTIONARY: &str = "open=öffne close=schließe the=die door=Tür door=Pforte gate=Pforte red=rote heavy=schwere \
    old=alte now=jetzt not=nicht and=und then=dann valve=Klappe leaks=leckt strike=Str strike=Ausstand ends=endet \
    wash=wasche paint=streiche wall=Wand beside=neben give=gib search=suche find=suche find=finde";
const OTHER_WORDS: &str = "Hahn la X";
const ENDINGS: &str = "eik eiz";

fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    DICTIONARY.split_whitespace().filter_map(|entry| entry.split_once('='))
}

pub static WORDS: LazyLock<Subwords> = LazyLock::new(|| {
    let mut words =
        Vec::from_iter(entries().flat_map(|(source, target)| [source, target]).chain(OTHER_WORDS.split(' ')));
    words.sort_unstable();
    words.dedup();
    let words = words.into_iter().map(|word| format!("▁{word}")).chain(ENDINGS.split(' ').map(String::from));
    let letters = ('!'..='z').chain("▁öüß".chars()).map(|letter| json!([letter, -5.0]));
    let control = [json!([" </s>", null]), json!([" <unk>", null])];
    let pieces =
        Vec::from_iter(control.into_iter().chain(letters).chain(words.map(|word| json!([word, -1.0]))));
    let definition = json!({
        "pre_tokenizer": {"type": "Metaspace", "replacement": "▁"},
        "byte_level": false, "unknown": 1, "banned": [], "size": pieces.len(), "pieces": pieces,
    });
    Subwords::new(serde_json::from_value(definition).unwrap(), END).unwrap()
});

pub fn tokens(text: &str) -> Vec<Token> {
    WORDS.encode(text).unwrap().tokens
}

pub fn spelled(tokens: &[Token]) -> String {
    String::from_utf8(WORDS.vocabulary().spell(tokens)).unwrap().trim().to_owned()
}

/// For what the model reads: what it may write, each with its cost in nats. Word for word costs [`LITERAL`].
type Script = Box<dyn Fn(&str) -> Vec<(String, f32)> + Send + Sync>;
const LITERAL: f32 = 3.0;
const OFF_SCRIPT: f32 = 25.0;

pub struct Scripted {
    script: Script,
    pub profile: Arc<Profile>,
    pub lexicons: Lexicons,
    /// What it has read, once for each search.
    pub read: Mutex<Vec<String>>,
    /// What makes its GPU fail.
    pub fatal: &'static str,
    has_failed: AtomicBool,
}

impl Scripted {
    /// With the neutral profile.
    pub fn new(script: impl Fn(&str) -> Vec<(String, f32)> + Send + Sync + 'static) -> Self {
        let (profile, lexicons, read, has_failed) = Default::default();
        Self { script: Box::new(script), profile, lexicons, read, fatal: "", has_failed }
    }

    /// It has a script for one source only.
    pub fn preferring(source: &'static str, targets: &'static [(&str, f32)]) -> Self {
        Self::new(move |read| {
            targets.iter().filter(|_| read == source).map(|&(text, cost)| (text.into(), cost)).collect()
        })
    }

    pub fn with(mut self, change: impl FnOnce(&mut Profile)) -> Self {
        change(Arc::make_mut(&mut self.profile));
        self
    }

    pub fn plan<'a>(&'a self, request: &'a Request) -> Plan<'a> {
        let plan = planned(request, &WORDS, &self.profile);
        recall(plan, &Memory::snapshot(&request.memories)).unwrap()
    }

    pub fn translate(&self, request: Request) -> Translation {
        let plan = self.plan(&request);
        let found = schedule::translate(self, [&plan].into_iter());
        assemble(&plan, &found.into_iter().collect::<Result<Vec<_>>>().unwrap()).unwrap()
    }

    pub fn searches(&self) -> usize {
        self.read.lock().len()
    }
}

pub fn word_for_word(source: &str) -> String {
    let translated = source.split_inclusive(|c: char| !c.is_alphabetic()).map(|part| {
        let word = part.trim_end_matches(|c: char| !c.is_alphabetic());
        entries()
            .find(|entry| entry.0 == word)
            .map_or(part.to_owned(), |entry| part.replacen(word, entry.1, 1))
    });
    translated.collect()
}

impl Runner for Scripted {
    fn decoder(&self, _: Direction, needs: Needs) -> Result<impl Model> {
        Ok(Decoder { model: self, sides: needs.aligners.into_iter().map(|(_, side)| side).collect() })
    }

    fn score(&self, _: SentencePair) -> Result<Vec<f32>> {
        Ok(vec![0.0])
    }

    fn lexicons(&self) -> &Lexicons {
        &self.lexicons
    }

    fn pace(&self) -> Pace {
        Pace { workers: 1, batch_size: 1, is_exact: false, is_narrow: false }
    }

    fn device(&self) -> Device {
        if self.has_failed.load(Ordering::Relaxed) { Device::Cpu } else { Device::Cuda }
    }
}

struct Decoder<'m> {
    model: &'m Scripted,
    sides: Vec<Side>,
}

struct Source {
    tokens: Vec<Token>,
    targets: Vec<(Vec<Token>, f32)>,
}

impl Source {
    fn scores(&self, written: &[Token]) -> Vec<f32> {
        let mut weights = Vec::from_iter(WORDS.vocabulary().tokens().map(|_| (-OFF_SCRIPT).exp()));
        weights[END as usize] *= 1000.0;
        for (target, cost) in &self.targets {
            if let Some(rest) = target.strip_prefix(written) {
                weights[*rest.first().unwrap_or(&END) as usize] += (-cost).exp();
            }
        }
        let total: f32 = weights.iter().sum();
        weights.into_iter().map(|weight| (weight / total).ln()).collect()
    }

    /// The position that the last token translates: the first that fits and has not been taken, or else the end.
    fn position(&self, written: &[Token]) -> usize {
        static PAIRS: LazyLock<Vec<(Token, Token)>> = LazyLock::new(|| {
            entries().map(|(source, target)| (tokens(source)[0], tokens(target)[0])).collect()
        });
        let mut free = Vec::from_iter(1..self.tokens.len() - 1);
        let places = written.iter().map(|&token| {
            let fits = |own: Token| own == token || PAIRS.contains(&(own, token));
            free.iter().position(|&at| fits(self.tokens[at])).map(|nth| free.remove(nth))
        });
        Vec::from_iter(places).pop().flatten().unwrap_or(self.tokens.len() - 1)
    }
}

impl Model for Decoder<'_> {
    /// The target begins with the start token.
    type State = (Arc<Source>, Vec<Token>);

    fn encode(&mut self, sources: &[&[Token]]) -> Result<Vec<Self::State>> {
        let model = self.model;
        let states = sources.iter().map(|source| {
            let text = spelled(&source[1..]);
            ensure!(
                text != model.fatal || model.has_failed.swap(true, Ordering::Relaxed),
                Inference,
                "the GPU is gone"
            );
            let targets = (model.script)(&text).into_iter().chain([(word_for_word(&text), LITERAL)]);
            let targets = targets.map(|(target, cost)| (tokens(&target), cost)).collect();
            model.read.lock().push(text);
            Ok((Arc::new(Source { tokens: source.to_vec(), targets }), Vec::new()))
        });
        states.collect()
    }

    fn extend(&mut self, (source, target): &Self::State, token: Token) -> Self::State {
        (source.clone(), [target, &[token][..]].concat())
    }

    fn step(&mut self, rows: &Rows<Self::State>, scores: &mut Scores) -> Result<()> {
        scores.reset(rows.len(), self.sides.len());
        let asked_width = rows.iter().map(|row| row.asked.len()).max().unwrap();
        let source_width = rows.iter().map(|row| row.state.0.tokens.len()).max().unwrap();
        for row in rows.iter() {
            let (source, written) = (&row.state.0, &row.state.1[1..]);
            let own = source.scores(written);
            scores.push_best(&own, rows.top(), |token| !(row.word_end && WORDS.vocabulary().joins(token)));
            scores.push_asked(&own, row.asked, asked_width);
            let next = (0..).zip(&own).max_by(|a, b| a.1.total_cmp(b.1)).unwrap().0;
            for side in &self.sides {
                let at = source.position(&[written, &[next][..usize::from(*side == Side::Output)]].concat());
                scores.alignments.extend((0..source_width).map(|own| if own == at { 0.999 } else { 1e-5 }));
            }
        }
        Ok(())
    }
}
