//! The formats that a host or a file can name, and their notations.

use super::notation::Notation;
use super::{braces, i18next, icu, java, laravel, markdown, mediawiki, printf, qt, rst, ruby, symfony, vue};
use crate::named::named_enum;

named_enum! {
    /// What the program does with a message, and so what its translation may or must do.
    #[derive(Default)]
    MessageFormat, "message format" {
        /// Not named, so that the file and the message show it. Placeholders without a number or a name keep their order.
        #[default]
        None = "none",
        /// printf with POSIX's numbered arguments, as in gettext, Java's `Formatter` and PHP. Placeholders may
        /// change places, and are then numbered: `%2$d`.
        Printf = "printf",
        /// Java's `MessageFormat`, in which an apostrophe is written twice.
        Java = "java",
        /// ICU's `MessageFormat` and FormatJS, in which an apostrophe quotes only a brace, a tag or a `#`. There it is
        /// written as `’`.
        Icu = "icu",
        /// printf without numbered arguments, as in Python, Lua and Django's JavaScript.
        Python = "python",
        /// The format strings of .NET, Rust, C++ and Python's `str.format`: `{0:N2}`, and `{{` for a brace.
        Braces = "braces",
        /// Qt's and KDE's `%1` and `%n`.
        Qt = "qt",
        /// Ruby's and Rails' `%{name}`.
        Ruby = "ruby",
        /// i18next's `{{name}}`, `$t(key)` and `<0>`.
        I18next = "i18next",
        /// vue-i18n's `{name}`, `{'@'}` and `@:key`, with plurals between bars.
        Vue = "vue",
        /// Laravel's `:name`, with plurals between bars.
        Laravel = "laravel",
        /// Symfony's `%name%`, with plurals between bars.
        Symfony = "symfony",
        /// MediaWiki's `$1`, `PLURAL`, `GENDER` and wikitext.
        MediaWiki = "mediawiki",
        /// Markdown inside a string.
        Markdown = "markdown",
        /// reStructuredText inside a string, as in Sphinx's catalogues.
        Rst = "rst",
        /// None of these, whatever the file suggests. Placeholders without a number or a name keep their order.
        Plain = "plain",
    }
}

impl MessageFormat {
    pub(super) fn notations(self) -> Vec<&'static Notation> {
        match self {
            Self::None | Self::Plain => Vec::new(),
            Self::Printf | Self::Python => vec![&printf::LOOSE],
            Self::Java | Self::Icu => vec![&braces::LOOSE, &icu::QUOTED],
            Self::Braces => vec![&braces::STRICT],
            Self::Qt => vec![&qt::ARGUMENTS],
            Self::Ruby => vec![&ruby::ARGUMENTS],
            Self::I18next => vec![&braces::LOOSE, &i18next::NESTING],
            Self::Vue => vec![&vue::CODES, &braces::LOOSE, &vue::STRAY, &braces::STRAY],
            Self::Laravel => vec![&laravel::ARGUMENTS],
            Self::Symfony => vec![&symfony::ARGUMENTS, &braces::LOOSE],
            Self::MediaWiki => vec![&mediawiki::ARGUMENTS, &mediawiki::WIKITEXT],
            Self::Markdown => vec![&markdown::EMPHASIS, &markdown::SPANS],
            Self::Rst => vec![&rst::INLINE],
        }
    }

    /// The notation by which the program hides what stands between apostrophes.
    pub(super) fn quoting(self) -> Option<&'static Notation> {
        match self {
            Self::Java => Some(&java::QUOTING),
            Self::Icu => Some(&icu::QUOTING),
            _ => None,
        }
    }

    /// How an apostrophe of the text must be written. `after` is what follows it, up to the next code.
    pub(crate) fn apostrophe(self, after: &str) -> Option<&'static str> {
        match self {
            Self::Java => Some(java::APOSTROPHE),
            Self::Icu => icu::apostrophe(after),
            _ => None,
        }
    }
}
