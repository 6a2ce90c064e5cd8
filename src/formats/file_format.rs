//! The formats by name and by extension.

use std::path::Path;

use super::android::Android;
use super::apple::{Catalog, PropertyList, Strings};
use super::fluent::{Fluent, is_fluent};
use super::html::Html;
use super::json::Json;
use super::markdown::Markdown;
use super::po::Po;
use super::properties::Properties;
use super::qt::Qt;
use super::rails::{Rails, is_locale};
use super::resx::{Resx, has_strings};
use super::subtitles::Subtitles;
use super::text::Text;
use super::tmx::Tmx;
use super::unit::Format;
use super::word::Word;
use super::xliff::Xliff;
use crate::named::named_enum;

named_enum! {
    /// The format of a localization file.
    FileFormat, "file format" {
        /// gettext's PO and POT.
        Po = "po",
        /// XLIFF 1.2 and 2.x.
        Xliff = "xliff",
        /// Android's string resources.
        Android = "android",
        /// Message bundles in JSON: nested ones, i18next's, and those of browser extensions.
        Json = "json",
        /// Flutter's ARB.
        Arb = "arb",
        /// Java's properties.
        Properties = "properties",
        /// CommonMark with GitHub's extensions.
        Markdown = "markdown",
        /// An HTML page.
        Html = "html",
        /// Plain text, in which each line is a unit.
        Text = "text",
        /// Apple's `.strings`.
        Strings = "strings",
        /// Apple's `.stringsdict`, which has plurals.
        Stringsdict = "stringsdict",
        /// Xcode's string catalog, which has all languages in one file.
        Xcstrings = "xcstrings",
        /// .NET's resources.
        Resx = "resx",
        /// Qt Linguist's `.ts`.
        Qt = "qt",
        /// A locale of Ruby on Rails, in YAML.
        Rails = "rails",
        /// Project Fluent's `.ftl`.
        Fluent = "fluent",
        /// SubRip's subtitles.
        Srt = "srt",
        /// WebVTT's subtitles.
        Vtt = "vtt",
        /// A Word document.
        Docx = "docx",
        /// A translation memory in TMX, which is checked and not translated.
        Tmx = "tmx",
    }
}

impl FileFormat {
    /// The format that a file's extension stands for.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        Some(match &*path.extension()?.to_str()?.to_lowercase() {
            "po" | "pot" => Self::Po,
            "xlf" | "xliff" | "sdlxliff" | "mqxliff" | "mxliff" => Self::Xliff,
            "xml" => Self::Android,
            "json" | "jsonc" => Self::Json,
            "arb" => Self::Arb,
            "properties" => Self::Properties,
            "md" | "markdown" | "mdx" => Self::Markdown,
            "html" | "htm" | "xhtml" | "jsp" | "jspf" | "phtml" | "gohtml" | "hbs" => Self::Html,
            // A template is of the kind that it makes: `page.html.erb`.
            "erb" | "ejs" | "liquid" | "njk" | "j2" | "jinja" | "jinja2" | "twig" | "tmpl" | "eex"
            | "heex" => {
                let made = Path::new(path.file_stem()?);
                let format = if made.extension().is_none() { Self::Html } else { Self::from_path(made)? };
                return [Self::Html, Self::Markdown].contains(&format).then_some(format);
            }
            "txt" => Self::Text,
            "strings" => Self::Strings,
            "stringsdict" => Self::Stringsdict,
            "xcstrings" => Self::Xcstrings,
            "resx" | "resw" => Self::Resx,
            "ts" => Self::Qt,
            "yml" | "yaml" => Self::Rails,
            "ftl" => Self::Fluent,
            "srt" => Self::Srt,
            "vtt" => Self::Vtt,
            "docx" => Self::Docx,
            "tmx" => Self::Tmx,
            _ => return None,
        })
    }

    /// Whether a file of this format holds sources together with their translations.
    pub fn is_bilingual(self) -> bool {
        self.rules().is_bilingual()
    }

    /// Whether one file holds the source and every language, and so is translated [in place](crate::FileOptions::in_place).
    pub fn has_all_languages(self) -> bool {
        matches!(self, Self::Xcstrings | Self::Tmx)
    }

    /// Whether a file with this format's extension has texts in this format. A `.ts` may be TypeScript, and most XML
    /// and YAML has no texts to translate.
    pub fn recognizes(self, bytes: &[u8]) -> bool {
        // Without its zeros, the markup of UTF-16 reads as ASCII.
        let text = || String::from_utf8_lossy(bytes).replace('\0', "");
        let markup = || text().trim_start_matches(['\u{FEFF}', '\u{FFFD}']).trim_start().to_owned();
        match self {
            Self::Android => {
                let text = text();
                text.contains("<resources") && (text.contains("<string") || text.contains("<plurals"))
            }
            Self::Strings | Self::Stringsdict => !bytes.starts_with(b"bplist"),
            Self::Resx => has_strings(&markup()),
            Self::Qt => Some(markup()).is_some_and(|text| text.starts_with('<') && text.contains("<TS")),
            Self::Rails => is_locale(&markup()),
            Self::Fluent => is_fluent(&markup()),
            // Word keeps a file such as `~$letter.docx` beside one that is open.
            Self::Docx => bytes.starts_with(b"PK"),
            _ => true,
        }
    }

    pub(super) fn rules(self) -> &'static dyn Format {
        match self {
            Self::Po => &Po,
            Self::Xliff => &Xliff,
            Self::Android => &Android,
            Self::Json | Self::Arb => &Json,
            Self::Properties => &Properties,
            Self::Markdown => &Markdown,
            Self::Html => &Html,
            Self::Text => &Text,
            Self::Strings => &Strings,
            Self::Stringsdict => &PropertyList,
            Self::Xcstrings => &Catalog,
            Self::Resx => &Resx,
            Self::Qt => &Qt,
            Self::Rails => &Rails,
            Self::Fluent => &Fluent,
            Self::Srt => &Subtitles::SUBRIP,
            Self::Vtt => &Subtitles::WEBVTT,
            Self::Docx => &Word,
            Self::Tmx => &Tmx,
        }
    }
}
