//! One `<message>`.

use std::sync::LazyLock;

use regex::Regex;

use crate::formats::dialect::Dialect;
use crate::formats::notes::{as_comment, is_passing_comment};
use crate::formats::outline::{Content, Node, PairSource};
use crate::formats::plural::SourceForms;
use crate::formats::splice::{Edit, indentation};
use crate::formats::unit::{Context, Message, Unit, Written};
use crate::formats::xml_tree::{Element, content};
use crate::language::plurals::{OTHER, PluralForm};
use crate::{Markup, MessageFormat};

pub const COMMENT: &str = "translatorcomment";
const UNFINISHED: &str = "unfinished";

#[derive(Clone, Copy)]
pub struct Entry<'t, 'e> {
    text: &'t str,
    element: &'e Element<'t>,
    pub source: &'e Element<'t>,
    pub translation: Option<&'e Element<'t>>,
}

impl<'t, 'e> Entry<'t, 'e> {
    pub fn of(text: &'t str, element: &'e Element<'t>) -> Option<Self> {
        let source = element.child("source").filter(|_| element.name() == "message")?;
        Some(Self { text, element, source, translation: element.child("translation") })
    }

    fn is_plural(self) -> bool {
        self.element.attribute("numerus") == Some("yes")
    }

    fn state(self) -> Option<&'t str> {
        self.translation?.attribute("type")
    }

    /// Its id, or the comment that tells it from another with its source.
    fn id(self) -> String {
        let comment = || self.element.child("comment").map(text_of);
        self.element.attribute("id").map(str::to_owned).or_else(comment).unwrap_or_default()
    }

    pub fn node(self) -> Node {
        let (id, source) = (self.id(), text_of(self.source));
        let says = format!("{} {source}", self.is_plural());
        let key = match self.element.attribute("id") {
            Some(_) => id,
            None if id.is_empty() => source,
            None => format!("{source} > {id}"),
        };
        let revival = self.translation.and_then(|own| match self.state()? {
            "vanished" => own.remove_attribute("type"),
            "obsolete" => Some(own.set_attribute("type", UNFINISHED)),
            _ => None,
        });
        let content = Content::Pair(PairSource { says, codes: String::new() });
        Node { key, content, revival: revival.into_iter().collect(), ..Node::default() }
    }

    /// `lupdate` has one word for a lost message that was finished, and another for one that was not.
    pub fn obsoleting(self) -> Edit {
        let state = if self.state() == Some(UNFINISHED) { "obsolete" } else { "vanished" };
        let lacking = || Edit::insert(self.end(), "<translation type=\"obsolete\"/>");
        self.translation.map_or_else(lacking, |own| own.set_attribute("type", state))
    }

    /// Each of its forms. Of several lengths the first is the longest.
    pub fn translations(self) -> Vec<Option<String>> {
        let forms = match self.translation {
            Some(own) if self.is_plural() => own.children.iter().collect(),
            own => Vec::from_iter(own),
        };
        let texts = forms.into_iter().map(|form| text_of(form.child("lengthvariant").unwrap_or(form)));
        texts.map(|text| Some(text).filter(|own| !own.is_empty())).collect()
    }

    /// What empties a translation.
    pub fn clearing(self) -> Option<Edit> {
        let has_text = self.translations().iter().any(Option::is_some);
        let own =
            self.translation.filter(|_| has_text && self.state().is_none_or(|own| own == UNFINISHED))?;
        Some(Edit::replace(own.span.clone(), unfinished("")))
    }

    /// The line break and the indentation of its children.
    pub fn margin(self) -> String {
        indentation(self.text, self.source.span.start)
    }

    /// Where the translation is, or would be.
    pub fn translation_start(self) -> usize {
        self.translation.map_or(self.end(), |own| own.span.start)
    }

    fn end(self) -> usize {
        self.element.children.last().map_or(self.source.span.end, |last| last.span.end)
    }

    pub fn comment(self) -> String {
        self.element.child(COMMENT).map(text_of).unwrap_or_default()
    }

    /// What gives the translator's comment these notes in the place of our last ones.
    pub fn annotator(self, comment: String) -> impl Fn(&[String]) -> Option<Edit> + use<> {
        let (margin, at) = (self.margin(), self.translation_start());
        let standing = self.element.child(COMMENT).map(|own| own.span.clone());
        let start = self.text[..standing.as_ref().map_or(at, |own| own.start)].trim_end().len();
        let (span, was) = (start..standing.map_or(start, |own| own.end), self.comment());
        move |notes| {
            let kept = comment.lines().filter(|line| !is_passing_comment(line)).map(str::to_owned);
            let new = Vec::from_iter(kept.chain(notes.iter().map(|note| as_comment(note)))).join("\n");
            let element = format!("{margin}<{COMMENT}>{}</{COMMENT}>", spelled(&new));
            (new != was).then(|| Edit::replace(span.clone(), if new.is_empty() { "" } else { &element }))
        }
    }

    fn messages(self, forms: &[PluralForm], context: &Context) -> Vec<Message> {
        // As in `%n file(s)`, which is how Qt's sources stand for both numbers.
        static ENDING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\w)\((e?s)\)").expect("it is valid"));
        let source = text_of(self.source);
        let dialect =
            self.source.plain().map_or(Dialect::marked(Markup::Xml), |own| Dialect::of_string(&own));
        let dialect = dialect.named(MessageFormat::Qt);
        let mut messages =
            vec![Message { source: source.clone(), dialect: dialect.clone(), ..Message::default() }];
        if self.is_plural() {
            let form = |ending: &str| (ENDING.replace_all(&source, ending).into_owned(), dialect.clone());
            let sources = SourceForms(vec![("one", form("$1")), (OTHER, form("$1$2"))]);
            let of_form =
                |(nth, form)| Message { label: format!("[{nth}]"), ..sources.message(None, form, context) };
            messages = forms.iter().enumerate().map(of_form).collect();
        }
        for (message, target) in messages.iter_mut().zip(self.translations()) {
            (message.target, message.is_draft) = (target, self.state() == Some(UNFINISHED));
        }
        messages
    }

    pub fn unit(self, forms: &[PluralForm], context: &Context) -> Unit<'t> {
        let (messages, annotate) = (self.messages(forms, context), self.annotator(self.comment()));
        let (margin, is_plural, has_elements) =
            (self.margin(), self.is_plural(), self.source.plain().is_none());
        let place = self.translation.map_or(self.end()..self.end(), |own| own.span.clone());
        // A form that is not written stays as it is spelled, and so does one more than the language has.
        let standing = self.translation.iter().flat_map(|own| &own.children);
        let standing = Vec::from_iter(standing.map(|form| &self.text[form.span.clone()]));
        let write = move |written: &Written| {
            let mut edits = Vec::from_iter(annotate(written.notes));
            let Some(first) = written.text() else { return Ok(edits) };
            let spell = |text: &str| if has_elements { text.to_owned() } else { spelled(text) };
            let form = |nth: usize| match (written.texts.get(nth).copied().flatten(), standing.get(nth)) {
                (None, Some(own)) => (*own).to_owned(),
                (new, _) => format!("<numerusform>{}</numerusform>", spell(new.unwrap_or_default())),
            };
            let step = if margin.starts_with('\n') { "    " } else { "" };
            let forms = (0..written.texts.len().max(standing.len()))
                .map(|nth| format!("{margin}{step}{}", form(nth)));
            let inner = if is_plural { String::from_iter(forms) + &margin } else { spell(first) };
            let before = if place.is_empty() { &*margin } else { "" };
            edits.push(Edit::replace(place.clone(), format!("{before}{}", unfinished(&inner))));
            Ok(edits)
        };
        Unit::new(self.id(), self.element.span.clone(), messages, write)
    }
}

/// With its elements if it has any, which stand for control characters.
pub fn text_of(element: &Element) -> String {
    element.plain().unwrap_or_else(|| element.inner())
}

/// As `lupdate` would, so that its next run changes nothing.
pub fn spelled(text: &str) -> String {
    content(text, false).replace('"', "&quot;").replace('\'', "&apos;")
}

fn unfinished(inner: &str) -> String {
    format!("<translation type=\"{UNFINISHED}\">{inner}</translation>")
}
