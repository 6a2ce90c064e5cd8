//! Finds a word's entries in a file of stems. Such a file is sorted by no rule that can be relied on, but neighbours
//! mostly begin alike.

use memchr::{memchr, memchr_iter, memmem};

use crate::Result;
use crate::error::ensure;

/// Sorted by their beginnings.
pub struct Index(Vec<Run>);

/// Neighbouring entries whose words share their first four bytes. Its range has the line break before each.
struct Run {
    beginning: u32,
    start: u32,
    end: u32,
}

impl Index {
    pub fn new(stems: &[u8]) -> Result<Self> {
        ensure!(u32::try_from(stems.len()).is_ok(), InvalidData, "it is too large for a dictionary");
        let mut runs: Vec<Run> = Vec::new();
        for place in places(stems) {
            let (beginning, start) = (beginning(&stems[place..]), place as u32 - 1);
            if runs.last().is_none_or(|last| last.beginning != beginning) {
                runs.last_mut().into_iter().for_each(|last| last.end = start);
                runs.push(Run { beginning, start, end: stems.len() as u32 });
            }
        }
        runs.sort_unstable_by_key(|run| run.beginning);
        Ok(Self(runs))
    }

    pub fn places_of(&self, stems: &[u8], word: &[u8]) -> Vec<usize> {
        let (wanted, line) = (beginning(word), [b"\n", word].concat());
        let runs = &self.0[self.0.partition_point(|run| run.beginning < wanted)..];
        let (finder, mut found) = (memmem::Finder::new(&line), Vec::new());
        for Run { start, end, .. } in runs.iter().take_while(|run| run.beginning == wanted) {
            let starts = finder.find_iter(&stems[*start as usize..*end as usize]);
            found.extend(starts.map(|at| *start as usize + at + 1));
        }
        found.retain(|place| stems.get(place + word.len()).is_none_or(|&next| ends_word(next)));
        found
    }
}

/// Where each entry begins. The first line has their number, and one that begins with a tab is a comment.
pub fn places(stems: &[u8]) -> impl Iterator<Item = usize> {
    let starts = memchr_iter(b'\n', stems).map(|end| end + 1);
    starts.filter(|&start| stems.get(start).is_some_and(|first| !first.is_ascii_whitespace()))
}

pub fn line_at(stems: &[u8], place: usize) -> &[u8] {
    let rest = &stems[place..];
    rest[..memchr(b'\n', rest).unwrap_or(rest.len())].trim_ascii_end()
}

fn ends_word(byte: u8) -> bool {
    byte == b'/' || byte <= b' '
}

fn beginning(entry: &[u8]) -> u32 {
    entry
        .iter()
        .take(4)
        .take_while(|&&byte| !ends_word(byte))
        .fold(0, |key, &byte| key << 8 | u32::from(byte))
}
