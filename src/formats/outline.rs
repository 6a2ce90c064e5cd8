//! The entries of a file that has keys, as a tree by which two versions of it are merged.

use std::ops::Range;

use super::splice::Edit;
use super::xml_tree::Element;

/// An entry, a group of them, or the whole file.
#[derive(Default)]
pub struct Node {
    pub key: String,
    /// With the comments that belong to it.
    pub span: Range<usize>,
    /// Without them.
    pub value: Range<usize>,
    pub content: Content,
    /// Whether a translation does well to lack it.
    pub is_optional: bool,
    /// For an obsolete entry, what makes it count again.
    pub revival: Vec<Edit>,
    /// In a template that has texts in its own language, what takes those out of a copy.
    pub clearing: Vec<Edit>,
    /// Its indentation, in a format where that has a meaning.
    pub column: Option<usize>,
}

#[derive(Default)]
pub enum Content {
    /// A text, a plural with its forms, or whatever else is not looked into.
    #[default]
    Value,
    /// A source with its translation.
    Pair(PairSource),
    /// Entries with keys.
    Group(Children),
    /// Items that have only their order.
    List(Children),
    /// Nothing, and no room for anything, as in `<resources/>`.
    Blank,
}

/// The source in a bilingual entry, as far as its key does not give it.
pub struct PairSource {
    pub says: String,
    /// Its inline codes, which may change while it says the same.
    pub codes: String,
}

pub struct Children {
    /// Where a first one would go.
    pub start: usize,
    pub separator: &'static str,
    /// In the order of the file.
    pub nodes: Vec<Node>,
}

impl Node {
    /// That of a file whose `value` has this content.
    pub fn root(text: &str, value: Range<usize>, content: Content) -> Self {
        Self { span: 0..text.len(), value, content, ..Self::default() }
    }

    /// Its own and those of all nodes within it.
    pub fn clearings(&self) -> Vec<Edit> {
        self.clearing.iter().cloned().chain(self.children().iter().flat_map(Self::clearings)).collect()
    }

    pub fn children(&self) -> &[Self] {
        match &self.content {
            Content::Group(children) | Content::List(children) => &children.nodes,
            _ => &[],
        }
    }
}

/// An element's children as the content of a `kind`. Those for which `node` gives none are not entries.
pub fn of_element<'t>(
    parent: &Element<'t>,
    kind: fn(Children) -> Content,
    mut node: impl FnMut(&Element<'t>) -> Option<Node>,
) -> Content {
    let Some(content) = &parent.content else { return Content::Blank };
    let (mut start, mut end, mut nodes) = (content.start, content.start, Vec::new());
    for child in &parent.children {
        nodes.extend(node(child).map(|node| Node {
            span: end..child.span.end,
            value: child.span.clone(),
            ..node
        }));
        end = child.span.end;
        start = if nodes.is_empty() { end } else { start };
    }
    kind(Children { start, separator: "", nodes })
}
