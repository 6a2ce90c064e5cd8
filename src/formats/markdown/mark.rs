//! Markdown's marks, and the HTML tags that stand for them while a block is translated.

use quick_xml::escape::{partial_escape, unescape};

use crate::formats::splice::Piece;

pub const HARD_BREAK: &str = "\\\n";
/// Stands for an image's description, which is a unit of its own.
pub const DESCRIBED_IMAGE: &str = "![…]";
const HOLDS: &str = " data-md=\"";

/// An element as it opens and closes.
#[derive(Clone)]
pub struct Mark {
    pub name: &'static str,
    /// Its address or its code as Markdown spells it, which is the same in a source and its translation.
    pub holds: String,
    pub pieces: [Piece; 2],
    /// The same in a spelling that parses without the rest of the document.
    pub alone: [&'static str; 2],
}

/// Text in which neither HTML nor a template finds its code.
pub fn inert(text: &str) -> String {
    partial_escape(text).replace('{', "&#123;").replace('}', "&#125;")
}

impl Mark {
    /// How a site's extension spells an element.
    pub fn extension(name: &str) -> [&'static str; 2] {
        match name {
            "mark" => ["=="; 2],
            "ins" => ["^^"; 2],
            _ => ["[[x|", "]]"],
        }
    }

    pub fn tag(&self) -> String {
        format!(
            "<{}{HOLDS}{}\">",
            self.name,
            inert(&self.holds).replace('"', "&quot;").replace('\'', "&apos;")
        )
    }

    /// The name of a mark's tag, and what it holds.
    pub fn parse(tag: &str) -> Option<(&str, String)> {
        let (name, holds) = tag.strip_prefix('<')?.strip_suffix("\">")?.split_once(HOLDS)?;
        Some((name, unescape(holds).ok()?.into_owned()))
    }

    /// One that only a person's translation has, such as a link to a page in their language.
    pub fn foreign(name: &str, holds: String) -> Option<Self> {
        let own = |text: &str| text.to_owned();
        let (name, spelled, alone) = match name {
            "a" if holds.starts_with("[[") => ("a", [holds.clone(), own("]]")], Self::extension(name)),
            "mark" => ("mark", Self::extension(name).map(own), Self::extension(name)),
            "ins" => ("ins", Self::extension(name).map(own), Self::extension(name)),
            "a" => ("a", [own("["), format!("]{holds}")], ["[", "](x)"]),
            "code" => ("code", [holds.clone(), own("")], ["`x`", ""]),
            "img" if !holds.starts_with(DESCRIBED_IMAGE) => ("img", [holds.clone(), own("")], ["![](x)", ""]),
            "em" => ("em", ["*"; 2].map(own), ["*"; 2]),
            "strong" => ("strong", ["**"; 2].map(own), ["**"; 2]),
            "del" => ("del", ["~~"; 2].map(own), ["~~"; 2]),
            "br" => ("br", [HARD_BREAK, ""].map(own), [HARD_BREAK, ""]),
            _ => return None,
        };
        Some(Self { name, holds, pieces: spelled.map(Piece::New), alone })
    }
}

/// What follows the text of a link or an image: the label of a definition, or else its target.
pub fn address(label: &str, target: &str, title: &str) -> String {
    let target = if target.contains([' ', '(', ')']) { format!("<{target}>") } else { target.to_owned() };
    match (label, title) {
        ("", "") => format!("({target})"),
        ("", _) => format!("({target} \"{}\")", title.replace('"', "\\\"")),
        _ => format!("[{}]", label.to_lowercase()),
    }
}
