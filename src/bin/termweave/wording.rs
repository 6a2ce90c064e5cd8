//! The options that say what a translation must have and must not: those of `translate` and `check` alike.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use termweave::{Glossary, GlossaryOptions, Inflect, MessageFormat, Request, Term};

use crate::choice::choice;
use crate::messages::tell;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A term; `\=`, `\|` and `\\` stand for those characters
    #[arg(long, value_name = "SOURCE=TARGET[|TARGET]", value_parser = parse_term)]
    term: Vec<Term>,
    /// A glossary in TBX, MultiTerm's XML, CSV or TSV; an earlier one beats a later one
    #[arg(long, value_name = "FILE")]
    glossary: Vec<PathBuf>,
    /// What parts the cells of a glossary's table, such as `,` or `tab` [default: detected]
    #[arg(long, value_name = "CHARACTER", requires = "glossary", value_parser = parse_separator)]
    glossary_separator: Option<char>,
    /// A word or phrase that must not appear
    #[arg(long, value_name = "WORD", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    forbid: Vec<String>,
    /// Which targets take the form that their sentence needs
    #[arg(long, default_value_t, value_parser = choice!(Inflect))]
    inflect: Inflect,
    /// The syntax of each message, whatever its file suggests or says [default: told from the file and the message]
    #[arg(long, value_parser = choice!(MessageFormat))]
    message_format: Option<MessageFormat>,
    /// A regular expression for text to keep as it is
    #[arg(long, value_name = "PATTERN", value_parser = regex::Regex::new)]
    keep: Vec<regex::Regex>,
}

pub fn parse_separator(text: &str) -> Result<char> {
    if ["tab", "\\t"].contains(&text) {
        Ok('\t')
    } else {
        text.parse().context("name one character, or `tab`")
    }
}

fn parse_term(text: &str) -> Result<Term> {
    let (mut parts, mut letters) = (vec![String::new()], text.chars().peekable());
    while let Some(c) = letters.next() {
        if c == if parts.len() == 1 { '=' } else { '|' } {
            parts.push(String::new());
        } else if let Some(part) = parts.last_mut() {
            part.push(letters.next_if(|next| c == '\\' && "=|\\".contains(*next)).unwrap_or(c));
        }
    }
    ensure!(parts.len() >= 2, "write it as SOURCE=TARGET");
    ensure!(
        parts.iter().all(|part| !part.trim().is_empty()),
        "a term's source or target is empty; write it as SOURCE=TARGET"
    );
    Ok(parts[2..]
        .iter()
        .fold(Term::new(parts[0].trim(), parts[1].trim()), |term, other| term.or(other.trim())))
}

impl Args {
    pub fn has_terms(&self) -> bool {
        !(self.term.is_empty() && self.glossary.is_empty() && self.forbid.is_empty())
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.glossary
    }

    /// A request without a text.
    pub fn request(&self, from: &str, to: &str, options: GlossaryOptions) -> Result<Request> {
        // To a request, `none` says that no format is named.
        let format = match self.message_format {
            Some(MessageFormat::None) => MessageFormat::Plain,
            named => named.unwrap_or_default(),
        };
        let mut request = Request::new(from, to, "").inflect(self.inflect).message_format(format);
        let options = self.glossary_separator.into_iter().fold(options, GlossaryOptions::separator);
        for path in &self.glossary {
            let glossary = Glossary::from_file(path, &options)?;
            glossary
                .report()
                .warnings
                .iter()
                .for_each(|warning| tell!("termweave: {}: {warning}", path.display()));
            request = request.glossary(Arc::new(glossary));
        }
        let request = self.keep.iter().fold(request, |request, pattern| request.keep(pattern.as_str()));
        let request = self.term.iter().cloned().fold(request, Request::term);
        Ok(self.forbid.iter().fold(request, Request::forbid))
    }
}
