//! The Editor for a host that has its own model and beam search. It needs no ONNX Runtime.

use std::ops::Range;
use std::sync::Arc;

use super::bans::Bans;
use super::editor::{Context, Editor as Rules};
use super::methods::{Method, guided, paper};
use super::model::Scores;
use super::progress::{Move, Progress};
use super::scorer::Scorers;
use super::task::{Candidate, Constraint, MAX_CANDIDATES, MAX_CONSTRAINTS, Task};
use crate::Result;
use crate::error::{ensure, error};
use crate::language::Neutral;
use crate::subwords::{self, Spelling, TokenGrammar};

/// How many of the model's own tokens stay open to each hypothesis: twice the widest beam.
const TOP: usize = 128;

/// A host's target vocabulary. Clones share it, and threads may too.
#[derive(Clone)]
pub struct Vocabulary(Arc<subwords::Vocabulary>);

impl Vocabulary {
    /// `tokens` gives each token's bytes, without any word mark, and whether a space stands before it.
    /// A token with neither, such as padding, is never written. `end` is the id of EOS.
    pub fn new<'a>(tokens: impl IntoIterator<Item = (&'a [u8], bool)>, end: u32) -> Result<Self> {
        let pieces = Vec::from_iter(
            tokens
                .into_iter()
                .map(|(bytes, starts_word)| [if starts_word { &b" "[..] } else { b"" }, bytes].concat()),
        );
        ensure!(
            (end as usize) < pieces.len(),
            InvalidArgument,
            "EOS is {end}, but there are only {} tokens",
            pieces.len()
        );
        ensure!(
            pieces.iter().map(Vec::len).sum::<usize>() < 1 << 30,
            LimitExceeded,
            "the vocabulary has more than 1 GiB of text"
        );
        Ok(Self(Arc::new(subwords::Vocabulary::new(pieces, end))))
    }

    /// A host names no language.
    fn grammar(&self) -> TokenGrammar<'_> {
        TokenGrammar::new(&self.0, &Neutral)
    }
}

/// Where the Editor wrote a constraint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// The constraint's number, in the order in which they were added.
    pub constraint: usize,
    /// Which of its candidates was written.
    pub candidate: usize,
    /// Its positions among the hypothesis's tokens.
    pub tokens: Range<usize>,
}

#[derive(Clone)]
struct Hypothesis {
    progress: Progress,
    placements: Vec<Placement>,
    /// What `revise` last offered it, at most one move for each token.
    moves: Vec<Move>,
}

/// The Editor of one sentence. It starts with one empty hypothesis, number 0.
///
/// In each step call [`revise`](Self::revise) for every hypothesis, choose among the finite scores, and
/// tell [`advance`](Self::advance) what was chosen.
pub struct Editor {
    vocabulary: Vocabulary,
    add_moves: fn(Context, &mut Vec<Move>) -> f32,
    task: Task,
    beam: Vec<Hypothesis>,
    has_begun: bool,
    forbidden: Vec<String>,
    scores: Scores,
}

impl Editor {
    /// `method` is [`Method::Guided`], or either output method for the paper's Editor. Alignment rows
    /// have `source_length` values, of which `text` are the sentence's own, without a prompt or EOS.
    pub fn new(
        vocabulary: &Vocabulary,
        method: Method,
        source_length: usize,
        text: Range<usize>,
    ) -> Result<Self> {
        // A host shows one hypothesis at a time, and makes no second pass.
        let add_moves = match method {
            Method::Guided => guided::add_moves_alone,
            Method::EamOutput | Method::AttOutput => paper::add_moves_alone,
            _ => {
                return Err(error!(Unsupported, "`{method}` needs our own search; use guided or eam-output"));
            }
        };
        ensure!(source_length <= 1 << 20, LimitExceeded, "a source of {source_length} tokens is too long");
        ensure!(
            text.start <= text.end && text.end <= source_length,
            InvalidArgument,
            "the text {text:?} is not within {source_length} source tokens"
        );
        let task = Task {
            text,
            punctuation: vec![false; source_length],
            length_limit: usize::MAX,
            ..Task::default()
        };
        let first = Hypothesis {
            progress: Rules::new(&task, &vocabulary.grammar()).start(),
            placements: Vec::new(),
            moves: Vec::new(),
        };
        Ok(Self {
            vocabulary: vocabulary.clone(),
            add_moves,
            task,
            beam: vec![first],
            has_begun: false,
            forbidden: Vec::new(),
            scores: Scores::default(),
        })
    }

    /// Adds a term for the source positions `source`. Each candidate is its tokens as they follow a space.
    pub fn constrain(&mut self, source: Range<usize>, candidates: &[&[u32]]) -> Result<()> {
        self.check_not_begun()?;
        let (vocabulary, Task { text, constraints, .. }) = (&self.vocabulary.0, &mut self.task);
        ensure!(
            constraints.len() < MAX_CONSTRAINTS,
            LimitExceeded,
            "a sentence takes {MAX_CONSTRAINTS} constraints"
        );
        ensure!(
            (1..=MAX_CANDIDATES).contains(&candidates.len()),
            InvalidArgument,
            "a constraint needs 1 to {MAX_CANDIDATES} candidates"
        );
        let is_inside = text.start <= source.start && source.start < source.end && source.end <= text.end;
        ensure!(
            is_inside,
            InvalidArgument,
            "the constraint's source {source:?} is not within the text {text:?}"
        );
        let candidate = |tokens: &&[u32]| {
            let is_text =
                |token: &u32| vocabulary.tokens().contains(token) && !vocabulary.text(*token).is_empty();
            ensure!(
                !tokens.is_empty() && tokens.iter().all(is_text),
                InvalidArgument,
                "the candidate {tokens:?} is empty or has a token without text"
            );
            let text = String::from_utf8_lossy(&vocabulary.spell(tokens)).trim().to_owned();
            Ok(Candidate::new(Spelling { text, spaced: tokens.to_vec(), glued: tokens.to_vec() }))
        };
        let candidates = candidates.iter().map(candidate).collect::<Result<_>>()?;
        constraints.push(Constraint { source, candidates, required: true, ..Constraint::default() });
        Ok(())
    }

    /// Bans a word or phrase as a whole word, in any letter case.
    pub fn forbid(&mut self, word: &str) -> Result<()> {
        self.check_not_begun()?;
        ensure!(!word.trim().is_empty(), InvalidArgument, "a forbidden word is empty");
        self.forbidden.push(word.to_owned());
        Ok(())
    }

    /// From this many target tokens on, only missing terms and EOS are offered. Leave room for them.
    pub fn limit_length(&mut self, tokens: usize) {
        self.task.length_limit = tokens;
    }

    fn check_not_begun(&self) -> Result<()> {
        ensure!(
            !self.has_begun,
            InvalidArgument,
            "constraints and forbidden words must be added before the first step"
        );
        Ok(())
    }

    fn begin(&mut self) -> Result<()> {
        let bans = Bans::new(&self.forbidden)?;
        let mut texts = self
            .task
            .constraints
            .iter()
            .flat_map(|constraint| &constraint.candidates)
            .map(|candidate| &candidate.plain.text);
        if let Some(text) = texts.find(|text| !bans.allows(text)) {
            return Err(error!(
                InvalidArgument,
                "the term `{text}` holds a forbidden word; drop one of them"
            ));
        }
        self.task.scorers = Scorers::new([Arc::new(bans)]);
        self.beam[0].progress = self.beam_start();
        self.has_begun = true;
        Ok(())
    }

    fn hypothesis(&self, number: usize) -> Result<&Hypothesis> {
        self.beam.get(number).ok_or_else(|| {
            error!(InvalidArgument, "there is no hypothesis {number} in a beam of {}", self.beam.len())
        })
    }

    /// Rewrites one hypothesis's next-token log-probabilities. What may not follow gets minus infinity.
    ///
    /// `ahead` is the alignment of the token to come (ATT-OUTPUT or an EAM). `behind`, which only
    /// `guided` uses, is that of the token just read (ATT-INPUT); it makes placement much surer.
    pub fn revise(
        &mut self,
        hypothesis: usize,
        ahead: &[f32],
        behind: Option<&[f32]>,
        scores: &mut [f32],
    ) -> Result<()> {
        let (sources, tokens) = (self.task.punctuation.len(), self.vocabulary.0.tokens().len());
        ensure!(
            scores.len() == tokens,
            InvalidArgument,
            "there are {} scores for {tokens} tokens",
            scores.len()
        );
        ensure!(
            scores.iter().all(|score| *score < f32::INFINITY),
            InvalidArgument,
            "a score is NaN or infinite"
        );
        for row in [Some(ahead), behind].into_iter().flatten() {
            ensure!(
                row.len() == sources,
                InvalidArgument,
                "an alignment has {} weights for {sources} source tokens",
                row.len()
            );
            ensure!(
                row.iter().all(|weight| (0.0..=1.001).contains(weight)),
                InvalidArgument,
                "an alignment weight is not a probability"
            );
        }
        if !self.has_begun {
            self.begin()?;
        }
        let (progress, grammar) = (self.hypothesis(hypothesis)?.progress, self.vocabulary.grammar());
        let rules = Rules::new(&self.task, &grammar);
        self.scores.reset(1, 2);
        let word_end = rules.ask(&progress, &mut self.scores.asked_tokens);
        // A term must stay possible even where the host's model rules its tokens out.
        self.scores
            .asked_scores
            .extend(self.scores.asked_tokens.iter().map(|&token| scores[token as usize].max(-100.0)));
        self.scores.push_best(scores, TOP, |token| !(word_end && rules.vocabulary.joins(token)));
        self.scores.alignments.extend(ahead.iter().chain(behind.unwrap_or_default()));
        self.scores.alignments.resize(2 * sources, 0.0);

        let (row, moves) = (self.scores.row(0), &mut self.beam[hypothesis].moves);
        moves.clear();
        let correction = (self.add_moves)(Context { editor: rules, progress: &progress, row }, moves);
        moves.sort_by(|a, b| {
            a.token
                .cmp(&b.token)
                .then(b.progress.open.is_some().cmp(&a.progress.open.is_some()))
                .then(b.gain.total_cmp(&a.gain))
        });
        moves.dedup_by_key(|step| step.token);
        scores.fill(f32::NEG_INFINITY);
        moves.iter().for_each(|step| scores[step.token as usize] = step.gain + correction);
        Ok(())
    }

    /// Whether the last [`revise`](Self::revise) left EOS open to a hypothesis.
    pub fn may_end(&self, hypothesis: usize) -> Result<bool> {
        Ok(self.hypothesis(hypothesis)?.moves.iter().any(|step| step.token == self.vocabulary.0.end()))
    }

    /// The constraints that a hypothesis has written whole, in order.
    pub fn placements(&self, hypothesis: usize) -> Result<Vec<Placement>> {
        let Hypothesis { progress, placements, .. } = self.hypothesis(hypothesis)?;
        Ok(placements.iter().cloned().chain(self.placed(progress, &self.beam_start())).collect())
    }

    fn beam_start(&self) -> Progress {
        Rules::new(&self.task, &self.vocabulary.grammar()).start()
    }

    fn placed(&self, before: &Progress, after: &Progress) -> Option<Placement> {
        let placed = Rules::new(&self.task, &self.vocabulary.grammar()).placed(before, after)?;
        Some(Placement { constraint: placed.constraint, candidate: placed.candidate, tokens: placed.tokens })
    }

    /// Replaces the beam. New hypothesis `i` is the old one `chosen[i].0` followed by the token `chosen[i].1`.
    pub fn advance(&mut self, chosen: &[(usize, u32)]) -> Result<()> {
        let child = |&(parent, token): &(usize, u32)| {
            let Hypothesis { progress, placements, moves } = self.hypothesis(parent)?;
            let step = moves.iter().find(|step| step.token == token);
            let step = step.ok_or_else(|| {
                error!(InvalidArgument, "the Editor did not offer token {token} to hypothesis {parent}")
            })?;
            let placements =
                placements.iter().cloned().chain(self.placed(progress, &step.progress)).collect();
            Ok(Hypothesis { progress: step.progress, placements, moves: Vec::new() })
        };
        self.beam = chosen.iter().map(child).collect::<Result<_>>()?;
        Ok(())
    }
}
