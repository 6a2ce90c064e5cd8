//! Which of a step's offers stay in the beam.

use super::editor::{Editor, Move, Progress};
use super::{Method, Settings};

/// How many nats behind the leader a hypothesis is hopeless. On newstest2013 a wider margin gains no BLEU.
const PRUNING_MARGIN: f32 = 1.5;
/// The same once `guided` adds its penalties, which come a step late.
const GUIDED_MARGIN: f32 = 4.0;
/// The same where the order may yet turn: it owes fewer terms than all better ones, a term is near, or the
/// leader has written a word beside a term, which the next step judges.
const WIDE_MARGIN: f32 = 7.0;

/// A move from the hypothesis at index `parent`, and the score that it leads to.
#[derive(Clone, Copy)]
pub struct Offer {
    pub parent: usize,
    pub score: f32,
    pub step: Move,
}

/// Where a sentence's search stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// Any other method, the draft of `guided`, or a sentence without a required term.
    Plain,
    Guided,
    /// The article that suits the coming term may be one that the model, with its own word in mind, finds unlikely.
    /// So the beam has twice the places, and the wide margin.
    NearTerm,
}

/// Leaves the chosen offers, EOS among them, best first. `hash_of` gives a hash of a parent's tokens.
pub fn select(
    editor: Editor,
    settings: &Settings,
    stage: Stage,
    hash_of: impl Fn(usize) -> u64,
    offers: &mut Vec<Offer>,
) {
    offers.sort_by(|a, b| b.score.total_cmp(&a.score));
    if settings.method.is_from_paper() {
        merge_duplicates(offers);
    }
    if settings.method == Method::Vdba && !editor.task.constraints.is_empty() {
        share_by_progress(editor, settings.beam, offers);
    } else {
        keep_best(editor, settings, stage, hash_of, offers);
    }
}

/// Several tokens of one hypothesis may have been revised to the same term.
fn merge_duplicates(offers: &mut Vec<Offer>) {
    let mut seen = Vec::new();
    offers.retain(|offer| {
        let key = (offer.parent, offer.step.token, offer.step.progress.open);
        let is_new = key.2.is_none() || !seen.contains(&key);
        seen.extend(Some(key).filter(|key| is_new && key.2.is_some()));
        is_new
    });
}

fn keep_best(
    editor: Editor,
    settings: &Settings,
    stage: Stage,
    hash_of: impl Fn(usize) -> u64,
    offers: &mut Vec<Offer>,
) {
    let is_trapped = |offer: &Offer| editor.is_trapped(&offer.step.progress);
    let debt = |offer: &Offer| editor.owed(&offer.step.progress).count_ones();
    let Some(leader) = offers.iter().find(|offer| !is_trapped(offer)).or(offers.first()).copied() else {
        return;
    };
    let places = if stage == Stage::NearTerm { 2 * settings.beam } else { settings.beam };
    let is_guided = stage != Stage::Plain;
    let awaits_verdict =
        is_guided && leader.step.progress.tie.is_some() && leader.step.progress.open.is_none();
    let margin = match stage {
        Stage::Plain => PRUNING_MARGIN,
        Stage::Guided if !awaits_verdict => GUIDED_MARGIN,
        _ => WIDE_MARGIN,
    };
    // Several results need rivals, however far behind.
    let floor =
        if settings.prune && settings.n_best == 1 { leader.score - margin } else { f32::NEG_INFINITY };
    let mut least_debt = debt(&leader);
    let (mut rank, mut live, mut trapped) = (0, 0, 0);
    let mut kept = Vec::<Offer>::new();
    offers.retain(|offer| {
        // A trapped hypothesis may be a dead end, so it takes no other's place.
        if is_trapped(offer) {
            trapped += 1;
            return trapped <= places && live < places && offer.score >= floor;
        }
        // The same tokens can be read as a term or as the model's own word. Such twins share one place,
        // or they would crowd out every other wording, and the worse goes once both have left the word.
        let is_twin = |other: &&Offer| {
            other.step.token == offer.step.token && hash_of(other.parent) == hash_of(offer.parent)
        };
        let is_settled = |offer: &Offer| offer.step.progress.open.is_none();
        let twins = || kept.iter().filter(is_twin).filter(|_| settings.method == Method::Guided);
        if twins().any(|twin| {
            is_settled(twin)
                && is_settled(offer)
                && twin.step.progress.met.count_ones() >= offer.step.progress.met.count_ones()
        }) {
            return false;
        }
        let takes_place = usize::from(twins().next().is_none() || kept.len() >= 2 * places);
        rank += takes_place;
        let is_ahead = is_guided && debt(offer) < least_debt && offer.score >= leader.score - WIDE_MARGIN;
        let keeps = if offer.step.token == editor.vocabulary.end() {
            rank <= places && offer.score >= floor || is_ahead
        } else {
            live += takes_place;
            live <= places && offer.score >= floor || is_ahead
        };
        if keeps {
            least_debt = least_debt.min(debt(offer));
            kept.push(*offer);
        }
        keeps
    });
}

/// Deals the beam's places out in turn to the banks of equal progress, the furthest first.
fn share_by_progress(editor: Editor, beam: usize, offers: &mut Vec<Offer>) {
    let tokens_met = |progress: &Progress| -> usize {
        let lengths = editor.met(progress).map(|nth| {
            let length = editor.task.constraints[nth].candidates[0].plain.spaced.len();
            let open = progress
                .open
                .filter(|open| usize::from(open.constraint) == nth && editor.closed(progress).is_none());
            open.map_or(length, |open| (open.written as usize).min(length - 1))
        });
        lengths.sum()
    };
    // The candidates are the best overall, each hypothesis's best, and all that advance a term.
    let (mut has_offer, mut dealt) = (0_u128, rustc_hash::FxHashMap::<usize, usize>::default());
    let mut turns = Vec::new();
    for (rank, offer) in offers.iter().enumerate() {
        let (progress, own_bit) = (&offer.step.progress, 1 << (offer.parent % 128));
        let is_trapped = editor.is_trapped(progress);
        if rank < beam || has_offer & own_bit == 0 || progress.open.is_some() {
            let bank = tokens_met(progress);
            let turn = dealt.entry(bank).or_default();
            turns.push((is_trapped, *turn, std::cmp::Reverse(bank), rank));
            *turn += usize::from(!is_trapped);
        }
        has_offer |= if is_trapped { 0 } else { own_bit };
    }
    turns.sort_unstable();
    turns.truncate(beam);
    turns.sort_unstable_by_key(|turn| turn.3);
    *offers = turns.iter().map(|turn| offers[turn.3]).collect();
}
