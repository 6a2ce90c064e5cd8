//! How each format writes the items of a project.

use termweave::FileFormat;

use super::{Item, Project};
use crate::archive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Po,
    Xliff1,
    Xliff2,
    Android,
    Json,
    Arb,
    Properties,
    Markdown,
    Html,
    Text,
    Strings,
    Stringsdict,
    Xcstrings,
    Resx,
    Qt,
    Rails,
    Fluent,
    Srt,
    Vtt,
    Docx,
}
use Kind::*;

impl Project {
    pub(super) fn format(&self) -> FileFormat {
        let name = format!("{:?}", self.kind).to_lowercase();
        name.trim_end_matches(['1', '2']).parse().unwrap()
    }

    pub(super) fn is_page(&self) -> bool {
        matches!(self.kind, Markdown | Html | Text | Srt | Vtt | Docx)
    }

    pub(super) fn has_links(&self) -> bool {
        !matches!(self.kind, Po | Text | Qt | Xcstrings | Srt | Vtt)
    }

    /// Whether an item has only its place.
    pub(super) fn is_listed(&self, item: &Item) -> bool {
        self.is_page() || matches!(self.kind, Json | Android | Rails) && item.key.is_multiple_of(2)
    }

    fn text(&self, Item { wording, link, .. }: &Item) -> String {
        let (valve, code) = match (self.kind, self.is_respelled) {
            _ if !self.has_links() => ("valve", String::new()),
            (Fluent, respelled) => {
                (if respelled { "{\"v\"}alve" } else { "valve" }, format!("<a href='u{link}'>here</a>"))
            }
            (Docx, respelled) => (
                if respelled { "v</w:t></w:r><w:r><w:t>alve" } else { "valve" },
                format!(
                    "</w:t></w:r><w:hyperlink w:anchor='u{link}'><w:r><w:t>here</w:t></w:r></w:hyperlink><w:r><w:t>"
                ),
            ),
            (Resx | Stringsdict, respelled) => {
                (if respelled { "&#118;alve" } else { "valve" }, format!("&lt;a href='u{link}'>here&lt;/a>"))
            }
            (Xliff1, false) => ("valve", format!("<x id=\"u{link}\"/>")),
            (Xliff1, true) => ("&#118;alve", format!("<x id='u{link}' ></x>")),
            (Xliff2, respelled) => {
                (if respelled { "&#118;alve" } else { "valve" }, format!("<ph id=\"u{link}\"/>"))
            }
            (Markdown, respelled) => {
                (if respelled { "&#118;alve" } else { "valve" }, format!("[here](u{link})"))
            }
            (Html, respelled) => {
                (if respelled { "&#118;alve" } else { "valve" }, format!("<a href='u{link}'>here</a>"))
            }
            (Android, respelled) => {
                (if respelled { "\\u0076alve" } else { "valve" }, format!("<a href=\"u{link}\">here</a>"))
            }
            (_, respelled) => {
                (if respelled { "\\u0076alve" } else { "valve" }, format!("<a href='u{link}'>here</a>"))
            }
        };
        format!("Open {valve} w{wording} {code}.")
    }

    pub(super) fn source(&self) -> String {
        let each = |is_listed: bool, line: &dyn Fn(usize, String) -> String| {
            let items = self.items.iter().filter(|item| self.is_listed(item) == is_listed);
            Vec::from_iter(items.map(|item| line(item.key, self.text(item))))
        };
        let keyed = |line: &dyn Fn(usize, String) -> String| each(false, line).concat();
        let listed = |line: &dyn Fn(usize, String) -> String| each(true, line).concat();
        match self.kind {
            Po => keyed(&|_, text| format!("msgid \"{text}\"\nmsgstr \"\"\n\n")),
            Xliff1 => format!(
                "<xliff version=\"1.2\">\n<file original=\"a\" source-language=\"en\"><body>\n{}</body></file></xliff>\n",
                keyed(&|key, text| format!(
                    "<trans-unit id=\"k{key}\"><source>{text}</source></trans-unit>\n"
                ))
            ),
            Xliff2 => format!(
                "<xliff version=\"2.0\" srcLang=\"en\">\n<file id=\"a\">\n{}</file></xliff>\n",
                keyed(&|key, text| format!(
                    "<unit id=\"k{key}\"><segment><source>{text}</source></segment></unit>\n"
                ))
            ),
            Android => format!(
                "<resources>\n{}<string-array name=\"list\">\n{}</string-array>\n</resources>\n",
                keyed(&|key, text| format!("<string name=\"k{key}\">{text}</string>\n")),
                listed(&|_, text| format!("<item>{text}</item>\n"))
            ),
            Json | Arb => {
                let item = |key: usize, text| match key % 4 {
                    0 => format!("\n{{\"number\": {key}, \"text\": \"{text}\"}}"),
                    _ => format!("\n\"{text}\""),
                };
                let list = each(true, &item).join(",");
                format!(
                    "{{\n{}\"list\": [{list}]\n}}\n",
                    keyed(&|key, text| format!("\"k{key}\": \"{text}\",\n"))
                )
            }
            Properties => keyed(&|key, text| format!("k{key}={text}\n")),
            Strings => keyed(&|key, text| format!("/* Valve */\n\"k{key}\" = \"{text}\";\n\n")),
            Stringsdict => format!(
                "<plist>\n<dict>\n{}</dict>\n</plist>\n",
                keyed(&|key, text| format!("<key>k{key}</key><string>{text}</string>\n"))
            ),
            Xcstrings => {
                let entry = |key, text| {
                    format!(r#""k{key}":{{"localizations":{{"en":{{"stringUnit":{{"value":"{text}"}}}}}}}}"#)
                };
                format!("{{\"sourceLanguage\":\"en\",\"strings\":{{\n{}}}}}", each(false, &entry).join(",\n"))
            }
            Resx => format!(
                "<root>\n{}</root>\n",
                keyed(&|key, text| format!("<data name=\"k{key}\"><value>{text}</value></data>\n"))
            ),
            Qt => format!(
                "<TS>\n<context><name>A</name>\n{}</context></TS>\n",
                keyed(&|_, text| format!("<message><source>{text}</source><translation/></message>\n"))
            ),
            Rails => format!(
                "en:\n  shop:\n{}    end: 0\n  list:\n{}  - :end\n",
                keyed(&|key, text| format!("    k{key}: \"{text}\"\n")),
                listed(&|_, text| format!("  - \"{text}\"\n"))
            ),
            Fluent => keyed(&|key, text| format!("k{key} = {text}\n")),
            Srt | Vtt => self.subtitles(),
            Docx => {
                archive::document(&listed(&|_, text| format!("\n<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")))
            }
            Markdown => listed(&|key, text| match key % 4 {
                0 => format!("## {text}\n\n"),
                1 => format!("- {text}\n\n"),
                2 => format!("{text}\n\n```\nrun {key}\n```\n\n"),
                _ => format!("{text}\n\n"),
            }),
            Html => format!(
                "<html lang=\"en\">\n<body lang=\"en\">\n{}</body>\n</html>\n",
                listed(&|key, text| if key % 3 == 0 {
                    format!("<div>\n<p>{text}</p>\n</div>\n")
                } else {
                    format!("<p>{text}</p>\n")
                })
            ),
            Text => listed(&|key, text| format!("{text}\n{}", if key % 3 == 0 { "\n" } else { "" })),
        }
    }

    /// Every other sentence runs across two cues. Adding one moves all those after it.
    fn subtitles(&self) -> String {
        let cue = |number: usize, [start, end]: [&str; 2], text: &str| {
            let minute = number / 2;
            format!("{number}\n00:{minute:02}:{start}.000 --> 00:{minute:02}:{end}.000\n{text}\n\n")
        };
        let cues = self.items.iter().enumerate().map(|(nth, item)| {
            match self.text(item).split_at("Open valve".len()) {
                (start, end) if item.key % 2 == 0 => {
                    cue(2 * nth, ["10", "12"], start) + &cue(2 * nth + 1, ["12", "14"], end.trim())
                }
                _ => cue(2 * nth, ["10", "14"], &self.text(item)),
            }
        });
        format!("{}{}", if self.kind == Vtt { "WEBVTT\n\n" } else { "" }, String::from_iter(cues))
    }

    /// A pattern for all that its program does not show.
    pub(super) fn hidden(&self) -> &'static str {
        match self.kind {
            Srt | Vtt => r"\s+\d+\s+00:\d+:12.000 -->.*\n",
            Po | Properties | Fluent => r"(?m)^(?:#|msgid).*",
            Qt => {
                r"<source>.*?</source>|<oldsource>.*?</oldsource>|(?s)<translatorcomment>.*?</translatorcomment>"
            }
            Xcstrings => r#""en":\{[^}]*"#,
            _ => r"<!--.*?-->|/\*.*?\*/|<alt-trans.*?</alt-trans>|<note[ >].*?</note>|<source>.*?</source>",
        }
    }

    /// A pattern for where a person may add something of their own, and that.
    pub(super) fn addition(&self, mark: &str) -> (&'static str, String) {
        match self.kind {
            Po => (r"(?m)^#, fuzzy", format!("# {mark}\n")),
            Srt | Vtt => {
                (r"(?m)^\d*[02468]\r?$", format!("999\n01:00:00.000 --> 01:00:01.000\nOur note {mark}.\n\n"))
            }
            Docx => (r"<w:p>", format!("<w:p><w:r><w:t>Our note {mark}</w:t></w:r></w:p>\n")),
            Properties | Fluent => (r"(?m)^k", format!("# {mark}\n")),
            Xliff1 => (r"</trans-unit>", format!("<note>{mark}</note>")),
            Xliff2 => (r"<segment", format!("<!-- {mark} -->")),
            Android => (r"<string |<item>", format!("<!-- {mark} -->")),
            Strings => (r#"(?m)^"k"#, format!("/* {mark} */\n")),
            Stringsdict | Resx | Qt => (r"<key>|<data |<message>", format!("<!-- {mark} -->")),
            Rails => (r"(?m)^(?:    k|  - )", format!("# {mark}\n")),
            Json | Arb | Xcstrings => (r#"(?m)^(?:"|\{")"#, format!("/* {mark} */ ")),
            Markdown => (r"(?m)^(?:## |- )?Open", format!("Our note {mark}\n\n")),
            Html => (r"<p>Open", format!("<p>Our note {mark}</p>\n")),
            Text => (r"(?m)^Open", format!("Our note {mark}\n")),
        }
    }
}
