//! Reads the blocks of a page, each with its inline content.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use quick_xml::escape::partial_escape;

use super::mark::{DESCRIBED_IMAGE, HARD_BREAK, address};
use super::run::{Builder, Place, Run};
use super::site::{Kind, Site};
use crate::formats::coding::character_reference;
use crate::formats::splice::Piece;

/// Where a page has a backslash before one of these, its site may give it a meaning.
const KEPT_ESCAPES: &str = "*_{}[]<>$`~^=+@%:";

pub enum Block {
    Inline(Run),
    Html(Range<usize>),
    FrontMatter(Range<usize>),
    /// The start of any other than a paragraph or a heading.
    Other,
}

pub fn blocks(text: &str, more_options: Options) -> Vec<Block> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_DEFINITION_LIST
        | Options::ENABLE_MATH;
    let site = &Site::read(text);
    let mut events = Parser::new_ext(&site.masked, options | more_options).into_offset_iter();
    let (blocks, builder, outer, links) = Default::default();
    let mut reader = Reader { text, site, blocks, builder, outer, links };
    while let Some((event, span)) = events.next() {
        if let Event::Start(tag) = &event
            && let Tag::CodeBlock(_)
            | Tag::MetadataBlock(_)
            | Tag::HtmlBlock
            | Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. } = tag
        {
            events.find(|(own, _)| *own == Event::End(tag.to_end()));
        }
        match &event {
            Event::Start(tag) if !is_inline(tag.to_end()) => reader.block(&event, span),
            Event::End(tag) if !is_inline(*tag) => reader.block(&event, span),
            Event::Rule | Event::Html(_) | Event::TaskListMarker(_) => reader.block(&event, span),
            _ => reader.inline(event, span),
        }
    }
    reader.blocks
}

struct Reader<'t> {
    text: &'t str,
    site: &'t Site,
    blocks: Vec<Block>,
    builder: Builder,
    /// The runs around the open images, and whether each image's description may change.
    outer: Vec<(Builder, bool)>,
    /// For each open link, how it must end if not as it does.
    links: Vec<Option<Piece>>,
}

impl Reader<'_> {
    fn finish(&mut self) {
        self.blocks.extend(self.builder.finish().map(Block::Inline));
    }

    fn block(&mut self, event: &Event, span: Range<usize>) {
        let own = &self.site.masked[span.clone()];
        self.finish();
        self.builder.run.is_heading = matches!(event, Event::Start(Tag::Heading { .. }));
        self.builder.run.place = match event {
            Event::Start(Tag::Heading { .. }) if own.starts_with('#') => Place::Heading,
            Event::Start(Tag::TableCell) => Place::Cell,
            _ => Place::Paragraph,
        };
        match event {
            Event::Start(Tag::Heading { .. }) => self.directive(span.start),
            Event::Start(Tag::Paragraph) | Event::End(_) => {}
            Event::Start(Tag::MetadataBlock(_)) if span.start == 0 => {
                self.blocks.push(Block::FrontMatter(span))
            }
            // In a quotation, each line's `>` would count as text.
            Event::Start(Tag::HtmlBlock) if !own.lines().any(|line| line.trim_start().starts_with('>')) => {
                self.blocks.push(Block::Html(span))
            }
            _ => self.blocks.push(Block::Other),
        }
    }

    /// The text of the directive for which the heading at a byte stands, if it does.
    fn directive(&mut self, at: usize) {
        let directives = &self.site.directives;
        let next = directives.get(directives.partition_point(|own| own.span.end <= at));
        let Some(directive) = next.filter(|own| own.span.contains(&at)) else { return };
        let own = &self.text[directive.span.clone()];
        // The tokenizer does not know where a property in braces ends.
        let has_attributes = own.starts_with('<') && !own.contains('{') && own.matches('<').count() == 1;
        self.blocks.push(if has_attributes { Block::Html(directive.span.clone()) } else { Block::Other });
        // It must not be a directive in turn.
        let Some(title) = directive
            .title
            .clone()
            .filter(|title| !self.text[title.clone()].starts_with(['!', '?', ':', '/', '=', '[']))
        else {
            return;
        };
        for block in blocks(&self.text[title.clone()], Options::empty()) {
            if let Block::Inline(run) = block {
                self.blocks.push(Block::Inline(Run {
                    place: Place::Title,
                    is_heading: false,
                    ..run.shifted(title.start)
                }));
            }
        }
    }

    /// Some text with the extensions in it.
    fn text(&mut self, parsed: &str, span: Range<usize>) {
        let Self { text, site, .. } = *self;
        let mut characters = parsed.chars();
        if parsed != &site.masked[span.clone()] {
            match (characters.next(), characters.next()) {
                (Some(c), None) if text[span.clone()].starts_with('&') => self.escape(c, span),
                _ => self.builder.push(partial_escape(parsed).into_owned(), span),
            }
            return;
        }
        let mut read = span.start;
        let is_escaped = text[..read].ends_with('\\') && self.builder.end().is_none_or(|end| end < read);
        if let Some(c) = characters.next().filter(|c| is_escaped && c.is_ascii_punctuation()) {
            read += 1;
            self.escape(c, span.start - 1..read);
        }
        for (own, kind) in site.extensions_in(&(read..span.end)) {
            self.words(read..own.start.max(read));
            if own.start >= read {
                self.extension(own.clone(), *kind);
            }
            read = own.end;
        }
        self.words(read.min(span.end)..span.end);
    }

    /// The spaces at its ends are items of their own, since a run may end there.
    fn words(&mut self, span: Range<usize>) {
        let own = &self.text[span.clone()];
        let start = span.end - own.trim_ascii_start().len();
        let end = start + own.trim_ascii().len();
        for part in [span.start..start, start..end, end..span.end].into_iter().filter(|part| !part.is_empty())
        {
            self.builder.push(partial_escape(&self.text[part.clone()]).into_owned(), part);
        }
        self.builder.run.has_words |= own.contains(char::is_alphabetic);
        self.builder.run.plain.extend(own.chars().filter(|c| !c.is_ascii_alphanumeric()));
    }

    fn escape(&mut self, c: char, span: Range<usize>) {
        let (spelled, run) = (&self.text[span.clone()], &mut self.builder.run);
        run.has_words |= c.is_alphabetic();
        if !c.is_ascii_alphanumeric() && (spelled.starts_with('&') || KEPT_ESCAPES.contains(c)) {
            run.escapes.insert(c, spelled.to_owned());
        }
        let item = match c {
            '{' | '}' => character_reference(c),
            _ => partial_escape(c.to_string()).into_owned(),
        };
        self.builder.push(item, span);
    }

    fn extension(&mut self, span: Range<usize>, kind: Kind) {
        let (own, builder) = (&self.text[span.clone()], &mut self.builder);
        match kind {
            Kind::Break if !builder.is_in_element() && self.outer.is_empty() => self.finish(),
            Kind::Break | Kind::Raw => builder.push(own.to_owned(), span),
            Kind::Attributes => builder.attributes(self.text, span),
            Kind::Protected => builder.protected(own.trim_matches(['!', '[', ']', '+']), own, span),
            Kind::Opening(name) => builder.open_extension(name, own, span),
            Kind::Closing(name) => builder.close_extension(name, own, span),
        }
    }

    fn inline(&mut self, event: Event, span: Range<usize>) {
        let Self { text, site, builder, .. } = self;
        let first = |length: usize| span.start..span.start + length;
        let last = |length: usize| span.end - length..span.end;
        let own = &text[span.clone()];
        let (is_underscore, tildes) = (own.starts_with('_'), if own.starts_with("~~") { 2 } else { 1 });
        let is_masked = || !site.extensions_in(&span).is_empty();
        // The parser leaves the `[]` out of a collapsed link's bytes.
        let with_brackets = |span: Range<usize>| {
            span.start..span.end + if text[span.end..].starts_with("[]") { 2 } else { 0 }
        };
        // `[text]` finds its target by its text, which will change.
        let is_own_label = |kind| matches!(kind, LinkType::Shortcut | LinkType::Collapsed);
        // The parser's has a mask for a template's code.
        let address = |id: &str, target: &str, title: &str| match site.masked[span.clone()].rfind("](") {
            Some(at) if id.is_empty() && !site.extensions_in(&(span.start + at..span.end)).is_empty() => {
                own[at + 1..].to_owned()
            }
            _ => address(id, target, title),
        };
        match event {
            Event::Text(parsed) => self.text(&parsed, span),
            Event::SoftBreak => builder.push(" ".to_owned(), span),
            Event::HardBreak => drop(builder.mark("br", "", span, [HARD_BREAK, ""])),
            Event::Code(shown) | Event::InlineMath(shown) | Event::DisplayMath(shown) => {
                builder.protected(if is_masked() { own.trim_matches(['`', '$']) } else { &shown }, own, span)
            }
            Event::InlineHtml(tag) => builder.html(if is_masked() { own } else { &tag }, span),
            Event::Start(Tag::Emphasis) => {
                builder.open("em", "", first(1), [if is_underscore { "_" } else { "*" }; 2])
            }
            Event::Start(Tag::Strong) => {
                builder.open("strong", "", first(2), [if is_underscore { "__" } else { "**" }; 2])
            }
            Event::Start(Tag::Strikethrough) => builder.open("del", "", first(tildes), ["~~"; 2]),
            Event::End(TagEnd::Emphasis) => builder.close(last(1), None),
            Event::End(TagEnd::Strong) => builder.close(last(2), None),
            Event::End(TagEnd::Strikethrough) => builder.close(last(tildes), None),
            Event::Start(Tag::Link { link_type: LinkType::Autolink | LinkType::Email, .. }) => {
                builder.protected(own.trim_matches(['<', '>']), own, span)
            }
            Event::Start(Tag::Link { link_type, id, dest_url, title }) => {
                let label = if is_masked() { own.trim_matches(['[', ']']) } else { &id };
                self.links.push(is_own_label(link_type).then(|| Piece::New(format!("][{label}]"))));
                builder.open("a", &address(&id, &dest_url, &title), first(1), ["[", "](x)"]);
            }
            Event::End(TagEnd::Link) => {
                let (piece, read) =
                    (self.links.pop().flatten(), builder.end().unwrap_or(0).clamp(span.start, span.end));
                let end = read + text[read..span.end].find(']').unwrap_or(0)..span.end;
                builder.close(if piece.is_some() { with_brackets(end) } else { end }, piece);
            }
            Event::Start(Tag::Image { link_type, id, dest_url, title }) => {
                let description = if own.starts_with("![]") { "![]" } else { DESCRIBED_IMAGE };
                let holds = format!("{description}{}", address(&id, &dest_url, &title));
                builder.point(&holds, if is_own_label(link_type) { with_brackets(span) } else { span });
                self.outer
                    .push((std::mem::replace(builder, Builder::at(Place::Image)), !is_own_label(link_type)));
            }
            Event::End(TagEnd::Image) => {
                let (around, may_change) = self.outer.pop().unwrap_or_default();
                self.blocks.extend(
                    std::mem::replace(builder, around).finish().filter(|_| may_change).map(Block::Inline),
                );
            }
            _ => drop(builder.point(own, span)),
        }
    }
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image)
}
