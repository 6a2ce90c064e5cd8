//! The inline content of one block as HTML, in which tags stand for Markdown's own marks.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::mark::{HARD_BREAK, Mark, inert};
use crate::formats::splice::Piece;

/// What a run stands in, which decides what its text must escape.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Place {
    #[default]
    Paragraph,
    Heading,
    Cell,
    /// An image's description.
    Image,
    /// That of an admonition or a tab.
    Title,
}

#[derive(Default)]
pub struct Run {
    pub span: Range<usize>,
    pub place: Place,
    pub is_heading: bool,
    pub marked: String,
    pub marks: Vec<Mark>,
    pub has_words: bool,
    /// How it spells the characters that it escapes.
    pub escapes: FxHashMap<char, String>,
    /// The characters that it has as they are.
    pub plain: FxHashSet<char>,
    /// The ids of the empty anchors at the end of a heading, which are no part of its `marked` text.
    pub anchors: Vec<String>,
}

impl Run {
    /// The same in a text that has so many more bytes before it.
    pub fn shifted(mut self, by: usize) -> Self {
        let pieces = self.marks.iter_mut().flat_map(|mark| &mut mark.pieces);
        let spans = pieces.filter_map(|piece| if let Piece::Old(span) = piece { Some(span) } else { None });
        spans.chain([&mut self.span]).for_each(|span| *span = span.start + by..span.end + by);
        self
    }
}

/// An element that has not been closed yet.
struct Open {
    mark: usize,
    /// If it may stay so, it is opaque for now. This is then its name and its start tag.
    pending: Option<(String, String)>,
}

#[derive(Default)]
pub struct Builder {
    pub run: Run,
    /// The parts of its `marked` text, each with its bytes.
    items: Vec<(String, Range<usize>)>,
    /// The item of each mark.
    places: Vec<usize>,
    open: Vec<Open>,
    /// The mark and its side that the last item is.
    last_mark: Option<(usize, usize)>,
}

fn tag_name(tag: &str) -> &str {
    tag.trim_start_matches(['<', '/'])
        .split(|c: char| c.is_whitespace() || "/>".contains(c))
        .next()
        .unwrap_or_default()
}

fn is_space(item: &str) -> bool {
    item.trim_ascii().is_empty() || item.starts_with("<br data-md")
}

impl Builder {
    pub fn at(place: Place) -> Self {
        Self { run: Run { place, ..Run::default() }, ..Self::default() }
    }

    /// The byte after its last item.
    pub fn end(&self) -> Option<usize> {
        self.items.last().map(|(_, span)| span.end)
    }

    pub fn is_in_element(&self) -> bool {
        self.open.iter().any(|open| open.pending.is_none())
    }

    pub fn push(&mut self, item: String, span: Range<usize>) {
        // A hard break takes the next line's `>` and indentation along.
        if let Some((mark, _)) = self.last_mark.take()
            && let Mark { pieces: [Piece::Old(old), _], alone: [HARD_BREAK, _], .. } =
                &mut self.run.marks[mark]
        {
            old.end = span.start.max(old.end);
        }
        self.items.push((item, span));
    }

    /// `holds` is what tells it from other marks of its name. Returns its place among the run's marks.
    pub fn mark(
        &mut self,
        name: &'static str,
        holds: &str,
        span: Range<usize>,
        alone: [&'static str; 2],
    ) -> usize {
        let holds = Vec::from_iter(holds.split_ascii_whitespace()).join(" ");
        let mark = Mark { name, holds, pieces: [Piece::Old(span.clone()), Piece::New(String::new())], alone };
        self.push(mark.tag(), span);
        self.places.push(self.items.len() - 1);
        self.run.marks.push(mark);
        self.last_mark = Some((self.run.marks.len() - 1, 0));
        self.run.marks.len() - 1
    }

    pub fn point(&mut self, holds: &str, span: Range<usize>) -> usize {
        self.mark("img", holds, span, ["![](x)", ""])
    }

    /// The model may read it, and it comes back as it is.
    pub fn protected(&mut self, shown: &str, spelled: &str, span: Range<usize>) {
        self.mark("code", spelled, span.clone(), ["`x`", ""]);
        self.items.push((format!("{}</code>", inert(shown)), span));
    }

    pub fn open(&mut self, name: &'static str, holds: &str, span: Range<usize>, alone: [&'static str; 2]) {
        let mark = self.mark(name, holds, span, alone);
        self.open.push(Open { mark, pending: None });
    }

    pub fn close(&mut self, span: Range<usize>, piece: Option<Piece>) {
        while self.open.pop_if(|open| open.pending.is_some()).is_some() {}
        if let Some(Open { mark, .. }) = self.open.pop() {
            self.run.marks[mark].pieces[1] = piece.unwrap_or(Piece::Old(span.clone()));
            self.push(format!("</{}>", self.run.marks[mark].name), span);
            self.last_mark = Some((mark, 1));
        }
    }

    fn pending(&mut self, name: &str) -> Option<(usize, String)> {
        let closes =
            |open: &mut Open| open.pending.as_ref().is_some_and(|(own, _)| own.eq_ignore_ascii_case(name));
        self.open.pop_if(closes).and_then(|open| Some((open.mark, open.pending?.1)))
    }

    /// The start of an element that the parser does not know, and so may find crossed by one of its own.
    pub fn open_extension(&mut self, name: &str, spelled: &str, span: Range<usize>) {
        let mark = self.point(spelled, span);
        self.open.push(Open { mark, pending: Some((format!(" {name}"), String::new())) });
    }

    pub fn close_extension(&mut self, name: &'static str, spelled: &str, span: Range<usize>) {
        let Some((mark, _)) = self.pending(&format!(" {name}")) else {
            self.point(spelled, span);
            return;
        };
        let own = &mut self.run.marks[mark];
        (own.name, own.alone) = (name, Mark::extension(name));
        self.items[self.places[mark]].0 = own.tag();
        self.open.push(Open { mark, pending: None });
        self.close(span, None);
    }

    /// A pair of HTML tags stays itself, since its name tells what it means. Any other is opaque.
    pub fn html(&mut self, tag: &str, span: Range<usize>) {
        let (name, tag) = (tag_name(tag), tag.replace(['\r', '\n'], " "));
        if let Some((mark, start)) = tag.starts_with("</").then(|| self.pending(name)).flatten() {
            self.items[self.places[mark]].0 = start;
            self.push(tag, span);
        } else if name.eq_ignore_ascii_case("br") {
            self.push(tag, span);
        } else {
            let mark = self.point(&tag, span);
            let may_open = tag[1..].starts_with(char::is_alphabetic) && !tag.ends_with("/>") && name != "img";
            self.open.extend(may_open.then(|| Open { mark, pending: Some((name.to_owned(), tag.clone())) }));
        }
    }

    /// A list of attributes becomes a part of the link, image or emoji before it, so that nothing comes between them.
    pub fn attributes(&mut self, text: &str, span: Range<usize>) {
        let list = &text[span.clone()];
        if let Some((mark, side)) = self.last_mark
            && let Piece::Old(old) = &mut self.run.marks[mark].pieces[side]
        {
            old.end = span.end;
            let own = &mut self.run.marks[mark];
            own.holds += list;
            self.items[self.places[mark]].0 = own.tag();
            self.items.push((String::new(), span));
        } else {
            let emoji = self
                .items
                .pop_if(|(item, _)| item.starts_with(':') && item.ends_with(':') && !item.contains(' '));
            let span = emoji.map_or(span.start, |(_, own)| own.start)..span.end;
            self.point(&text[span.clone()], span);
        }
    }

    /// What follows is another run in the same place.
    pub fn finish(&mut self) -> Option<Run> {
        let Self { mut run, mut items, .. } = std::mem::replace(self, Self::at(self.run.place));
        self.run.is_heading = run.is_heading;
        let is_blank = |(item, _): &mut (String, _)| !item.is_empty() && is_space(item);
        while items.pop_if(is_blank).is_some() {}
        items.drain(..items.iter().take_while(|(item, _)| is_space(item)).count());
        run.span = items.first()?.1.start..items.iter().map(|(_, span)| span.end).max()?;
        while let [.., _, (start, _), (end, _)] = &items[..]
            && let Some(id) = start.strip_prefix("<a id=\"").and_then(|rest| rest.strip_suffix("\">"))
            && run.is_heading
            && end == "</a>"
            && !id.contains('"')
        {
            run.anchors.insert(0, id.to_owned());
            items.truncate(items.len() - 2);
        }
        Some(Run { marked: items.into_iter().map(|(item, _)| item).collect(), ..run })
    }
}
