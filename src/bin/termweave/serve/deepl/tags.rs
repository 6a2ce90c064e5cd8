//! DeepL's options for tags and for splitting, in the library's terms.
//!
//! The library knows an element by its local name, and returns each tag byte for byte. So an element gets the role that
//! a client gives it by a local name that has that role, which is taken off again after the translation.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use termweave::{Markup, Request, Split};

use crate::serve::failure::{Outcome, require};
use crate::serve::http::fields::Fields;

const IGNORED: &str = ".termweave:var";
const SPLITTING: &str = ".termweave:div";
const NOT_SPLITTING: &str = ".termweave:span";

/// A comment or CDATA, or else a tag with its slash, its name and its rest.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)<!--.*?-->|<!\[CDATA\[.*?\]\]>|<(/?)([\pL_][\w.:-]*)((?:"[^"]*"|'[^']*'|[^<>"'])*>)"#)
        .expect("it is valid")
});
/// With the spaces around it, and any empty lines after it.
static LINE_BREAK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[ \t]*(?:\r?\n[ \t]*)+").expect("it is valid"));

#[derive(Clone, Copy, PartialEq)]
enum Splitting {
    Never,
    AtMarks,
    AtMarksAndLines,
}

/// Whether the element that holds a run of text has other elements before it and after it.
#[derive(Clone, Copy, Default)]
struct Edges {
    has_begun: bool,
    goes_on: bool,
}

/// How a request's texts are read.
pub struct Reading {
    markup: Markup,
    splitting: Option<Splitting>,
    /// By the names of elements.
    roles: BTreeMap<String, &'static str>,
    /// That of all other elements, unless the library may tell it by their names.
    other_role: Option<&'static str>,
}

impl Reading {
    pub fn read(fields: &mut Fields) -> Outcome<Self> {
        let markup = fields.choice("tag_handling", &[("xml", Markup::Xml), ("html", Markup::Html)])?;
        let ways =
            [("0", Splitting::Never), ("1", Splitting::AtMarksAndLines), ("nonewlines", Splitting::AtMarks)];
        let (splitting, mut roles) = (fields.choice("split_sentences", &ways)?, BTreeMap::new());
        for (field, role) in
            [("non_splitting_tags", NOT_SPLITTING), ("splitting_tags", SPLITTING), ("ignore_tags", IGNORED)]
        {
            let names = fields.names(field)?;
            require!(names.is_empty() || markup.is_some(), "`{field}` needs `tag_handling`");
            let fold = |name: String| if markup == Some(Markup::Html) { name.to_lowercase() } else { name };
            roles.extend(names.into_iter().map(|name| (fold(name), role)));
        }
        let detects_outline = fields.flag("outline_detection")?.unwrap_or(true);
        require!(
            detects_outline || markup != Some(Markup::Html),
            "`outline_detection` cannot be turned off for HTML"
        );
        let other_role = (!detects_outline).then_some(NOT_SPLITTING);
        Ok(Self { markup: markup.unwrap_or(Markup::None), splitting, roles, other_role })
    }

    pub fn add_to(&self, request: Request) -> Request {
        let split = if self.splitting == Some(Splitting::Never) { Split::None } else { Split::Sentences };
        request.markup(self.markup).split(split)
    }

    /// The text for the library.
    pub fn prepare(&self, text: &str) -> Outcome<String> {
        if self.markup == Markup::None {
            return self.unwrapped(text, Edges::default());
        }
        let (mut prepared, mut done, mut ignored_depth) = (String::new(), 0, 0_usize);
        let mut edges = Edges::default();
        let mut tags = TAG.captures_iter(text).filter(|tag| tag.get(2).is_some()).peekable();
        while let Some(tag) = tags.next() {
            let (span, [slash, name, rest]) = (tag.get_match().range(), [&tag[1], &tag[2], &tag[3]]);
            let before = &text[done..span.start];
            edges.goes_on = slash.is_empty();
            prepared += &if ignored_depth == 0 { self.unwrapped(before, edges)? } else { before.to_owned() };
            let role = self.role(name, text);
            let is_end = |next: &regex::Captures| {
                next.get_match().start() == span.end && (&next[1], &next[2]) == ("/", name)
            };
            // An element without content has nothing to hide, and may stand for a word, as Weblate's do.
            let end = tags.next_if(|next| role != SPLITTING && slash.is_empty() && is_end(next));
            done = end.as_ref().map_or(span.end, |end| end.get_match().end());
            edges.has_begun = !slash.is_empty() || end.is_some() || rest.ends_with("/>");
            if end.is_some() || (role == IGNORED && rest.ends_with("/>")) {
                prepared += &text[span.start..done];
                continue;
            }
            prepared.extend(["<", slash, name, role, rest]);
            if role == IGNORED {
                ignored_depth =
                    if slash.is_empty() { ignored_depth + 1 } else { ignored_depth.saturating_sub(1) };
            }
        }
        Ok(prepared + &self.unwrapped(&text[done..], Edges { goes_on: false, ..edges })?)
    }

    pub fn restore(&self, translation: String) -> String {
        let roles = [IGNORED, SPLITTING, NOT_SPLITTING].into_iter().filter(|_| self.markup != Markup::None);
        roles.fold(translation, |text, role| text.replace(role, ""))
    }

    fn role(&self, name: &str, text: &str) -> &'static str {
        if self.markup != Markup::Html {
            return self.roles.get(name).copied().or(self.other_role).unwrap_or_default();
        }
        // Under another name, an element such as `img` would no longer end by itself.
        let role = self.roles.get(&name.to_lowercase()).filter(|_| text.contains(&format!("</{name}")));
        role.copied().unwrap_or_default()
    }

    /// The library ends a sentence at each line break, except in HTML. Empty lines stay, and so do the breaks that
    /// lay out elements.
    fn unwrapped(&self, run: &str, edges: Edges) -> Outcome<String> {
        if run.trim().is_empty() {
            return Ok(run.to_owned());
        }
        let inner = if edges.has_begun { run } else { run.trim_start() };
        let inner = if edges.goes_on { inner } else { inner.trim_end() };
        let is_html = self.markup == Markup::Html;
        match self.splitting {
            Some(Splitting::AtMarksAndLines) if is_html => {
                require!(
                    !inner.trim().contains('\n'),
                    "a line break ends no sentence in HTML; leave `split_sentences` out"
                );
            }
            Some(Splitting::Never | Splitting::AtMarks) if !is_html => {
                let join = |gap: &regex::Captures| {
                    if gap[0].matches('\n').count() == 1 { " ".to_owned() } else { gap[0].to_owned() }
                };
                return Ok(run.replacen(inner, &LINE_BREAK.replace_all(inner, join), 1));
            }
            _ => {}
        }
        Ok(run.to_owned())
    }
}
