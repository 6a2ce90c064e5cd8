//! CommonMark with the extensions of GitHub and of site generators. A unit is the inline content of a paragraph,
//! heading, item or cell, a title, or a text of the front matter.

mod anchors;
mod front_matter;
mod inline;
mod lines;
mod mark;
mod run;
mod site;
mod write;

use std::ops::Range;

use pulldown_cmark::Options;
use rustc_hash::FxHashSet;

use self::anchors::{Fragment, derived_id, fragments, linked_ids};
use self::inline::{Block, blocks};
use self::run::{Place, Run};
use self::site::{Kind, Site, is_attribute_list};
use super::coding::character_reference;
use super::html::damage::{Landmark, of_codes};
use super::html::{self, defused};
use super::splice::{Edit, Piece};
use super::unit::{Context, Document, Format, Unit, Written};
use crate::Result;
use crate::text::syntax::templates::{Code, Role};

const FRONT_MATTER: Options =
    Options::ENABLE_YAML_STYLE_METADATA_BLOCKS.union(Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS);

pub struct Markdown;

impl Format for Markdown {
    fn read<'t>(&self, text: &'t str, context: &Context) -> Result<Document<'t>> {
        let (blocks, mut units) = (blocks(text, FRONT_MATTER), Vec::new());
        let mut linked = linked_ids(&fragments(text), headings(&blocks)).into_iter();
        for block in blocks {
            match block {
                Block::FrontMatter(span) => units.extend(front_matter::units(&text[span])),
                Block::Html(span) => units.extend(html::units(text, span, context)),
                Block::Inline(run) => {
                    let ids = run.is_heading.then(|| linked.next()).flatten().unwrap_or_default();
                    units.extend(run.has_words.then(|| unit(run, ids)));
                }
                Block::Other => {}
            }
        }
        Ok(Document { units, ..Document::default() })
    }

    fn escape(&self, character: char) -> Option<String> {
        Some(character_reference(character))
    }
}

fn headings(blocks: &[Block]) -> impl Iterator<Item = &Run> {
    blocks
        .iter()
        .filter_map(|block| if let Block::Inline(run) = block { run.is_heading.then_some(run) } else { None })
}

/// `linked` are the ids by which links find it as a heading.
fn unit(run: Run, linked: Vec<&str>) -> Unit<'_> {
    let (span, message) = (run.span.clone(), html::message(&run.marked));
    let key = if run.place == Place::Image { "alt" } else { "" };
    let write = move |written: &Written| {
        let translation = defused(written.text().unwrap_or_default(), &run.marked);
        let mut pieces = write::pieces(&run, &translation)?;
        let lost = linked.iter().copied().filter(|_| derived_id(&translation) != derived_id(&run.marked));
        let ids = run.anchors.iter().map(String::as_str).chain(lost);
        pieces.extend(ids.map(|id| Piece::New(format!("<a id=\"{id}\"></a>"))));
        Ok(vec![Edit { span: run.span.clone(), pieces }])
    };
    Unit::new("", span, vec![message], write).with_key(key)
}

/// The codes, the directives and the emoji of a page, and the targets of its wiki links.
pub fn landmarks(text: &str) -> Vec<Landmark> {
    let Site { directives, mut codes, extensions, .. } = Site::read(text);
    // A translator may give a heading an id, and let a link lead to a page in their language.
    let is_address = |code: &Code| {
        let is_tag = ["{%", "{{<"].iter().any(|start| text[code.span.start..].starts_with(start));
        is_tag && (text[..code.span.start].ends_with("](") || text[..code.span.start].ends_with("]: "))
    };
    codes.retain(|code| !is_attribute_list(&text[code.span.clone()]) && !is_address(code));
    let mut landmarks = of_codes(text, &codes);
    for directive in directives {
        let own = &text[directive.span.clone()];
        let name = own.strip_prefix('<').and_then(|rest| rest.split([' ', '>', '\r', '\n']).next());
        let name = name.filter(|name| name.contains(char::is_uppercase));
        let role = match name {
            Some(name) if name.starts_with('/') && own.matches('<').count() == 1 => Role::Closing,
            Some(_) if !own.ends_with("/>") && own.matches('<').count() == 1 => Role::Opening,
            _ => Role::Mark,
        };
        let key = name.map_or(directive.key, str::to_owned);
        landmarks
            .extend((!key.is_empty()).then(|| Landmark { role, ..Landmark::point(directive.span, key) }));
    }
    for (span, kind) in extensions {
        let key = match (&text[span.clone()], kind) {
            (emoji, Kind::Raw) if emoji.starts_with(':') => Some(emoji),
            (link, Kind::Protected | Kind::Opening(_)) if link.starts_with("[[") => {
                link.split(['|', ']']).next()
            }
            _ => None,
        };
        landmarks.extend(key.map(|key| Landmark::point(span, key)));
    }
    landmarks.sort_by_key(|own| own.span.start);
    landmarks
}

/// What a page's site would stumble over, with its bytes: front matter that it cannot read, and links to a place that the
/// page does not have.
pub fn faults(text: &str) -> Vec<(Range<usize>, &'static str)> {
    let (blocks, fragments) = (blocks(text, FRONT_MATTER), fragments(text));
    let found = FxHashSet::from_iter(linked_ids(&fragments, headings(&blocks)).into_iter().flatten());
    let is_dead =
        |Fragment { id, is_in_page, .. }: &&Fragment| *is_in_page && !found.contains(id) && *id != "top";
    let mut faults = Vec::from_iter(
        fragments.iter().filter(is_dead).map(|own| (own.span.clone(), "leads to no heading of this page")),
    );
    if let Some(Block::FrontMatter(span)) = blocks.first()
        && !front_matter::is_well_formed(&text[span.clone()])
    {
        faults.push((0..3, "begins front matter that is not YAML"));
    }
    faults
}
