//! SubRip and WebVTT. A unit is a sentence, which may run across cues. Its translation is shared out among them.

mod cues;
mod inline;
mod share;

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use self::cues::{Speech, ends_sentence, speeches};
use self::inline::Kind;
use super::dialect::Dialect;
use super::digest::digest;
use super::splice::{Edit, Piece};
use super::unit::{Context, Document, Format, Message, Unit, Written};
use crate::error::ensure;
use crate::language::tags::{hyphenated, may_be};
use crate::{Markup, Result};

/// Captions without any punctuation are cut here, so that their words stay near their times.
const MOST_CUES: usize = 8;

pub struct Subtitles(Kind);

impl Subtitles {
    pub const SUBRIP: Self = Self(Kind::SubRip);
    pub const WEBVTT: Self = Self(Kind::WebVtt);
}

impl Format for Subtitles {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        static LANGUAGE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\AWEBVTT(?:[^\r\n]*(?:\r\n|\r|\n)(?:Kind: \w+(?:\r\n|\r|\n))?)Language: *([\w-]+)")
                .expect("it is valid")
        });
        ensure!(
            self.0 == Kind::SubRip || text.trim_start().starts_with("WEBVTT"),
            InvalidData,
            "line 1: a WebVTT file begins with `WEBVTT`"
        );
        let speeches = speeches(text, self.0)?;
        let sentences = speeches.chunk_by(|one, _| one.runs_on()).flat_map(|all| all.chunks(MOST_CUES));
        let language = LANGUAGE.captures(text).and_then(|found| found.get(1));
        let foreign = language.filter(|own| !may_be(own.as_str(), context.to));
        Ok(Document {
            units: sentences.map(|own| unit(text, own.to_vec(), self.0)).collect(),
            language_edits: Vec::from_iter(
                foreign.map(|own| Edit::replace(own.range(), hyphenated(context.to))),
            ),
            ..Document::default()
        })
    }
}

fn unit(text: &str, speeches: Vec<Speech>, kind: Kind) -> Unit<'static> {
    let span = speeches[0].span.start..speeches[speeches.len() - 1].span.end;
    let gaps =
        Vec::<Range<usize>>::from_iter(speeches.windows(2).map(|pair| pair[0].span.end..pair[1].span.start));
    // With its times in its tag, a second run sees a cue that has moved as it sees a changed link.
    let mut marked = speeches[0].marked.clone();
    for (gap, speech) in gaps.iter().zip(&speeches[1..]) {
        marked += &format!(" {}{}", inline::cue_tag(&digest(&text[gap.clone()])), speech.marked);
    }
    let (message, own) = (Message::monolingual(marked, Dialect::marked(Markup::Xml)), span.clone());
    let write = move |written: &Written| {
        let words = inline::words(written.text().unwrap_or_default(), kind)?;
        // A text that has stood in the file keeps its cuts.
        let mut texts = share::among(&words, &speeches, written.like.is_none())?;
        if let (Some(last), Some(speech)) = (texts.last_mut(), speeches.last())
            && ends_sentence(&speech.plain)
            && words.last().is_some_and(|word| !ends_sentence(&word.plain))
            && speech.is_followed
        {
            // Otherwise it would be read as running on.
            last.push('.');
        }
        let mut gaps = gaps.iter().cloned().map(Piece::Old);
        let pieces = texts
            .into_iter()
            .flat_map(|text| [Some(Piece::New(text.replace("-->", "→"))), gaps.next()])
            .flatten();
        Ok(vec![Edit { span: own.clone(), pieces: pieces.collect() }])
    };
    Unit::new("", span, vec![message], write)
}
