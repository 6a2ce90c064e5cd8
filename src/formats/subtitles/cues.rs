//! Finds the cues of a file, and in each what one speaker says.

use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::inline::{self, Kind};
use crate::Result;
use crate::error::{ensure, error};
use crate::text::encoding::{line_of, lines};
use crate::text::sentences::is_terminator;

/// No sentence runs across a pause of more seconds.
const LONGEST_PAUSE: f64 = 1.5;
/// A cue that stays for more seconds is a chapter's title or a sign.
const LONGEST_CUE: f64 = 10.0;

/// What one speaker says in one cue.
#[derive(Clone)]
pub struct Speech {
    /// Without a speaker's dash, and without the tags that are around all of it.
    pub span: Range<usize>,
    /// On one line, with its tags as XML.
    pub marked: String,
    pub plain: String,
    pub lines: usize,
    /// Whether its cue has another speaker.
    pub is_shared: bool,
    /// Whether the next one may go on with its sentence, by their times and speakers.
    pub is_followed: bool,
}

impl Speech {
    /// It does not go by capitals, so that a translation is read as the same sentences.
    pub fn runs_on(&self) -> bool {
        self.is_followed && !ends_sentence(&self.plain)
    }
}

/// A note in brackets counts as one.
pub fn ends_sentence(text: &str) -> bool {
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || "\"'“”‘’«»".contains(c));
    text.ends_with(|c| is_terminator(c) || "])♪♫".contains(c))
}

struct Cue {
    seconds: Range<f64>,
    lines: Vec<Range<usize>>,
}

pub fn speeches(text: &str, kind: Kind) -> Result<Vec<Speech>> {
    let (mut all, mut last) = (Vec::<Speech>::new(), None::<(Range<f64>, &str)>);
    for cue in cues(text, kind)? {
        let is_same_turn = |line: &Range<usize>, next: &Range<usize>| {
            next.start - line.end <= "\r\n".len()
                && !text[line.end..next.start].starts_with("\n\n")
                && !inline::begins_turn(&text[next.clone()])
                && inline::voice(&text[next.clone()]).is_empty()
        };
        let turns = Vec::from_iter(cue.lines.chunk_by(is_same_turn));
        for (nth, lines) in turns.iter().enumerate() {
            let whole = lines[0].start..lines[lines.len() - 1].end;
            let (span, voice) =
                (inline::inner(text, whole.clone(), kind), inline::voice(&text[whole.clone()]));
            let (marked, plain) = inline::marked(&text[span.clone()], kind);
            let before = last.replace((cue.seconds.clone(), voice));
            if !plain.contains(char::is_alphanumeric) {
                last = None;
                continue;
            }
            if let (Some(speech), Some((seconds, speaker))) = (all.last_mut(), before) {
                speech.is_followed = nth == 0
                    && cue.seconds.start - seconds.end <= LONGEST_PAUSE
                    && seconds.end - seconds.start <= LONGEST_CUE
                    && !inline::begins_turn(&text[whole])
                    && (voice.is_empty() || voice == speaker);
            }
            all.push(Speech {
                span,
                marked,
                plain,
                lines: lines.len(),
                is_shared: turns.len() > 1,
                is_followed: false,
            });
        }
    }
    Ok(all)
}

fn cues(text: &str, kind: Kind) -> Result<Vec<Cue>> {
    static TIMES: LazyLock<Regex> = LazyLock::new(|| {
        let time = r"(?:([0-9]+):)?([0-9]{1,2}):([0-9]{1,2}(?:[.,][0-9]+)?)";
        Regex::new(&format!(r"^\s*{time}\s*-->\s*{time}")).expect("it is valid")
    });
    // A line of times, well-formed or not.
    static ARROW: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[0-9][:.,][0-9]+\s*-->|-->\s*[0-9]+:[0-9]").expect("it is valid"));
    let (mut cues, mut is_open) = (Vec::<Cue>::new(), false);
    for line in lines(text) {
        let own = &text[line.clone()];
        if ARROW.is_match(own) {
            let times = TIMES.captures(own).ok_or_else(|| {
                let line = line_of(text, line.start);
                error!(InvalidData, "line {line}: expected times such as `00:01:02,500 --> 00:01:04,000`")
            })?;
            // SubRip's number of this cue, which no blank line need come before.
            let is_number = |last: &mut Range<usize>| {
                kind == Kind::SubRip && text[last.clone()].trim().bytes().all(|byte| byte.is_ascii_digit())
            };
            cues.last_mut().and_then(|last| last.lines.pop_if(is_number));
            cues.push(Cue { seconds: seconds(&times, 1)..seconds(&times, 4), lines: Vec::new() });
            is_open = true;
        } else if own.trim().is_empty() {
            // SubRip's players show what follows a blank line too.
            is_open &= kind == Kind::SubRip || !own.is_empty();
        } else if let Some(cue) = cues.last_mut().filter(|_| is_open) {
            cue.lines.push(line);
        }
    }
    ensure!(
        !cues.is_empty() || kind == Kind::WebVtt || text.trim().is_empty(),
        InvalidData,
        "line 1: this file has no cue, which has times such as `00:01:02,500 --> 00:01:04,000`"
    );
    Ok(cues)
}

/// Of the three groups from the `first` on.
fn seconds(times: &Captures, first: usize) -> f64 {
    let number = |nth| times.get(nth).and_then(|own| own.as_str().replace(',', ".").parse::<f64>().ok());
    (first..first + 3).fold(0.0, |sum, nth| sum * 60.0 + number(nth).unwrap_or_default())
}
