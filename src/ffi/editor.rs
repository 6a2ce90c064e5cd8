//! `tw_vocabulary` and `tw_editor`.

use std::mem::MaybeUninit;

use super::boundary::{array, array_mut, at, chosen, give, give_new, given, tw_span, tw_text};
use super::request::tw_method;
use super::status::{guard, tw_status};
use crate::editor::{Editor, Placement, Vocabulary};
use crate::{Method, Result};

/// A host's target vocabulary. It never changes, any number of threads may use it, and an editor that has
/// it keeps it alive.
pub struct tw_vocabulary(Vocabulary);

/// The Editor of one sentence, for an engine with its own model and beam search. It needs no ONNX Runtime,
/// and one thread may use it at a time.
///
/// It starts with one empty hypothesis, number 0. In each step call `tw_editor_revise` for every hypothesis,
/// choose among the finite scores, and tell `tw_editor_advance` what was chosen.
///
/// In such a loop a term that is begun is written whole, once, with a word boundary after it, and no
/// forbidden word is written. With `TW_METHOD_GUIDED`, EOS is refused until every term is in; the paper's
/// methods can miss one. Unlike our own search, a host's cannot go back: a term that all its hypotheses
/// have passed comes at the end, and a hypothesis that has spelled a forbidden word may have no way on.
pub struct tw_editor(Editor);

/// A sequence of token ids.
#[repr(C)]
pub struct tw_tokens {
    ids: *const u32,
    count: usize,
}

/// Where the Editor wrote a constraint. Constraints and candidates count from 0, as they were given.
#[repr(C)]
pub struct tw_placement {
    constraint: usize,
    candidate: usize,
    tokens: tw_span,
}

/// Makes a vocabulary of `count` tokens. `pieces` are their bytes without any word mark, and need not be
/// whole characters; `starts_word` says whether a space stands before each. A token with neither, such as
/// padding, is never written. `end` is the id of EOS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_vocabulary_new(
    pieces: *const tw_text,
    starts_word: *const bool,
    count: usize,
    end: u32,
    out: Option<&mut MaybeUninit<*mut tw_vocabulary>>,
) -> tw_status {
    guard(|| {
        give_new(out, || {
            // SAFETY: the header asks for `count` of each.
            let (pieces, starts) = unsafe {
                (array(pieces, count, "pieces")?, array(starts_word.cast::<u8>(), count, "starts_word")?)
            };
            let tokens = pieces
                .iter()
                .zip(starts)
                .map(|(piece, &starts)| Ok((piece.bytes("pieces[i]")?, starts != 0)));
            Vocabulary::new(tokens.collect::<Result<Vec<_>>>()?, end).map(tw_vocabulary)
        })
    })
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_vocabulary_free(vocabulary: Option<Box<tw_vocabulary>>) {
    drop(vocabulary);
}

/// Makes an editor. `method` is `TW_METHOD_GUIDED`, or either output method for the paper's Editor. Alignment
/// rows have `source_length` weights, of which `text` are the sentence's own, without a prompt or EOS.
#[unsafe(no_mangle)]
pub extern "C" fn tw_editor_new(
    vocabulary: Option<&tw_vocabulary>,
    method: tw_method,
    source_length: usize,
    text: tw_span,
    out: Option<&mut MaybeUninit<*mut tw_editor>>,
) -> tw_status {
    guard(|| {
        give_new(out, || {
            Editor::new(
                &given(vocabulary, "vocabulary")?.0,
                chosen(Method::ALL, method, "tw_method")?,
                source_length,
                text.into(),
            )
            .map(tw_editor)
        })
    })
}

/// Frees it. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_editor_free(editor: Option<Box<tw_editor>>) {
    drop(editor);
}

/// Before the first step: adds a term for some source positions, with `count` candidates. Each is its tokens
/// as they follow a space. A sentence takes 128 constraints of 64 candidates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_editor_add_constraint(
    editor: Option<&mut tw_editor>,
    source: tw_span,
    candidates: *const tw_tokens,
    count: usize,
) -> tw_status {
    guard(|| {
        // SAFETY: the header asks for `count` sequences, each of its own count.
        let candidates = unsafe {
            array(candidates, count, "candidates")?
                .iter()
                .map(|tokens| array(tokens.ids, tokens.count, "candidates[i].ids"))
                .collect::<Result<Vec<_>>>()?
        };
        given(editor, "editor")?.0.constrain(source.into(), &candidates)
    })
}

/// Before the first step: bans a word or phrase as a whole word, in any letter case.
#[unsafe(no_mangle)]
pub extern "C" fn tw_editor_forbid(editor: Option<&mut tw_editor>, word: tw_text) -> tw_status {
    guard(|| given(editor, "editor")?.0.forbid(word.read("word")?))
}

/// From this many target tokens on, only missing terms and EOS are offered. Leave room for them.
#[unsafe(no_mangle)]
pub extern "C" fn tw_editor_set_length_limit(editor: Option<&mut tw_editor>, tokens: usize) -> tw_status {
    guard(|| given(editor, "editor").map(|editor| editor.0.limit_length(tokens)))
}

/// Rewrites one hypothesis's next-token log-probabilities in place. What may not follow, and all but the
/// model's best 128 tokens, get minus infinity.
///
/// `ahead` is the alignment of the token to come (ATT-OUTPUT or an EAM). `behind` may be NULL; it is that of
/// the token just read (ATT-INPUT), and makes `TW_METHOD_GUIDED` much surer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_editor_revise(
    editor: Option<&mut tw_editor>,
    hypothesis: usize,
    ahead: *const f32,
    behind: *const f32,
    source_length: usize,
    scores: *mut f32,
    vocabulary_size: usize,
) -> tw_status {
    guard(|| {
        // SAFETY: the header asks for arrays of these lengths, and the scores are not an alignment.
        let (ahead, behind, scores) = unsafe {
            let behind = (!behind.is_null()).then(|| array(behind, source_length, "behind")).transpose()?;
            (array(ahead, source_length, "ahead")?, behind, array_mut(scores, vocabulary_size, "scores")?)
        };
        given(editor, "editor")?.0.revise(hypothesis, ahead, behind, scores)
    })
}

/// Whether the last `tw_editor_revise` left EOS open to a hypothesis.
#[unsafe(no_mangle)]
pub extern "C" fn tw_editor_may_end(
    editor: Option<&tw_editor>,
    hypothesis: usize,
    out: Option<&mut MaybeUninit<bool>>,
) -> tw_status {
    guard(|| give(out, || given(editor, "editor")?.0.may_end(hypothesis)))
}

/// Replaces the beam: new hypothesis `i` is the old one `parents[i]` followed by `tokens[i]`. Leave out those
/// that end. A token that the Editor did not offer is an error, which changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_editor_advance(
    editor: Option<&mut tw_editor>,
    parents: *const usize,
    tokens: *const u32,
    count: usize,
) -> tw_status {
    guard(|| {
        // SAFETY: the header asks for `count` of each.
        let (parents, tokens) =
            unsafe { (array(parents, count, "parents")?, array(tokens, count, "tokens")?) };
        given(editor, "editor")?
            .0
            .advance(&Vec::from_iter(parents.iter().copied().zip(tokens.iter().copied())))
    })
}

/// How many constraints a hypothesis has written whole.
#[unsafe(no_mangle)]
pub extern "C" fn tw_editor_placement_count(
    editor: Option<&tw_editor>,
    hypothesis: usize,
    out: Option<&mut MaybeUninit<usize>>,
) -> tw_status {
    guard(|| give(out, || Ok(given(editor, "editor")?.0.placements(hypothesis)?.len())))
}

/// One of them, in the order in which they were written.
#[unsafe(no_mangle)]
pub extern "C" fn tw_editor_placement(
    editor: Option<&tw_editor>,
    hypothesis: usize,
    index: usize,
    out: Option<&mut MaybeUninit<tw_placement>>,
) -> tw_status {
    guard(|| {
        give(out, || {
            let Placement { constraint, candidate, tokens } =
                at(&given(editor, "editor")?.0.placements(hypothesis)?, index, "index")?.clone();
            Ok(tw_placement { constraint, candidate, tokens: tokens.into() })
        })
    })
}
