//! The syntax that the flags of gettext and po4a announce.

use super::format::MessageFormat;
use super::selection::Syntax;
use super::{braces, dollar, printf};

impl Syntax {
    /// That of an entry with these flags.
    pub fn of_flags<'f>(flags: impl Iterator<Item = &'f str>) -> Self {
        let (mut named, mut markup, mut denies_printf) = (None::<Self>, Vec::new(), false);
        for flag in flags {
            let name =
                flag.strip_prefix("possible-").unwrap_or(flag).strip_suffix("-format").unwrap_or_default();
            denies_printf |= ["no-c", "no-python", "no-php", "no-javascript"].contains(&name);
            match (flag, Self::of_flag(name)) {
                ("markdown-text" | "md-text", _) => markup.extend(MessageFormat::Markdown.notations()),
                ("rst-text", _) => markup.extend(MessageFormat::Rst.notations()),
                (_, None) => {}
                (_, Some(own)) => named = Some(named.map_or(own.clone(), |known| known.and(&own))),
            }
        }
        let unnamed = || match denies_printf {
            true => Self::named(MessageFormat::None).with(&[&braces::LOOSE]),
            false => Self::default(),
        };
        named.unwrap_or_else(unnamed).with(&markup)
    }

    fn of_flag(name: &str) -> Option<Self> {
        let printf = |format, notation| Self::named(format).without(&printf::LOOSE).with(&[notation]);
        Some(match name {
            "c" | "objc" | "php" | "perl" | "awk" | "tcl" | "java-printf" => {
                printf(MessageFormat::Printf, &printf::STRICT)
            }
            // gettext lets these be numbered, but Django's `interpolate` does not.
            "javascript" => printf(MessageFormat::Python, &printf::STRICT),
            "python" | "lua" => printf(MessageFormat::Python, &printf::PYTHON),
            "python-brace" | "csharp" | "c++" | "rust" => Self::named(MessageFormat::Braces),
            "perl-brace" => Self::named(MessageFormat::None).with(&[&braces::LOOSE]),
            "java" => Self::named(MessageFormat::Java),
            "icu" => Self::named(MessageFormat::Icu),
            "qt" | "qt-plural" | "kde" | "kde-kuit" => Self::named(MessageFormat::Qt),
            "ruby" => Self::named(MessageFormat::Ruby).with(&[&printf::LOOSE]),
            "sh" => Self::named(MessageFormat::None).with(&[&dollar::SHELL]),
            _ => return None,
        })
    }

    /// With a second format, as in `c-format, python-format`, only what both allow is safe.
    fn and(self, other: &Self) -> Self {
        let format = if self.format == other.format { self.format } else { MessageFormat::None };
        Self { format, ..self.with(&other.notations) }
    }
}
