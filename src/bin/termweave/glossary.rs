//! `termweave glossary`: prints what a glossary file holds.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use termweave::glossary::{Glossary, GlossaryOptions};
use termweave::language::analysis::Analyser;
use termweave::language::grammar::Grammar;
use termweave::language::{self, syntax::Usage};
use termweave::model::{Folder, Lexicons};

use crate::messages::{cell, legible, tell};
use crate::{extract, model, wording};

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    disable_help_subcommand = true
)]
pub struct Command {
    #[command(subcommand)]
    other: Option<Other>,
    #[command(flatten)]
    print: Option<Args>,
}

#[derive(clap::Subcommand)]
enum Other {
    /// Propose terms from a translation memory, as a table that --glossary reads
    Extract(extract::Args),
}

/// Print the pairs read from a glossary, one `source<TAB>target` a line
#[derive(clap::Args)]
struct Args {
    /// A file in TBX, MultiTerm's XML, CSV or TSV
    file: PathBuf,
    /// The source language, such as en or en-US
    #[arg(long, value_name = "LANGUAGE")]
    from: String,
    /// The target language
    #[arg(long, value_name = "LANGUAGE")]
    to: String,
    /// The file's encoding, such as windows-1250 [default: detected]
    #[arg(long)]
    encoding: Option<String>,
    /// What parts the cells of a table, such as `,` or `tab` [default: detected]
    #[arg(long, visible_alias = "separator", value_name = "CHARACTER", value_parser = wording::parse_separator)]
    glossary_separator: Option<char>,
    /// Add the part of speech, the gender and the forms that will be used. A `?` marks a guess
    #[arg(long)]
    forms: bool,
    /// The model whose lexicon gives them [default: by the languages]
    #[arg(long, value_name = "NAME|DIR", requires = "forms")]
    model: Option<String>,
}

pub fn run(Command { other, print: args }: Command) -> anyhow::Result<()> {
    match other {
        Some(Other::Extract(args)) => extract::run(&args),
        None => print(args.context("name a glossary file, --from and --to")?),
    }
}

fn print(args: Args) -> anyhow::Result<()> {
    let mut options = args
        .glossary_separator
        .into_iter()
        .fold(GlossaryOptions::new(&args.from, &args.to), GlossaryOptions::separator);
    if let Some(encoding) = args.encoding {
        options = options.encoding(encoding);
    }
    let glossary = Glossary::from_file(&args.file, &options)?;
    let morphology = language::of(&args.to).morphology().filter(|_| args.forms);
    ensure!(morphology.is_some() || !args.forms, "termweave knows no genders and forms in `{}`", args.to);
    let lexicon = match morphology {
        Some(_) => {
            let folder = Folder::open(&model::choose(
                args.model.as_deref(),
                &args.from,
                &args.to,
                Default::default(),
            )?)?;
            Lexicons::in_folder(folder.path).get(&args.to)?
        }
        None => None,
    };
    if args.forms && lexicon.is_none() {
        tell!("The model has no lexicon, so rules guess the forms. `termweave setup` adds it.");
    }
    let analyser = Analyser::new(language::of(&args.from), language::of(&args.to), lexicon.as_deref())
        .filter(|_| args.forms);
    match print_pairs(&glossary, analyser) {
        // A reader such as `head` has seen enough.
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => return Ok(()),
        printed => printed.context("cannot write the pairs")?,
    }
    for warning in &glossary.report().warnings {
        tell!("{}: {warning}", args.file.display());
    }
    if let ignored @ [_, ..] = &glossary.report().ignored_columns[..] {
        tell!("{}: ignored: {}", args.file.display(), ignored.join(", "));
    }
    tell!("{}: {}", args.file.display(), glossary.report());
    Ok(())
}

fn print_pairs(glossary: &Glossary, analyser: Option<Analyser>) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for (source, target, grammar) in glossary.pairs_with_grammar() {
        let described = analyser.map(|analyser| describe(analyser, source, target, grammar));
        writeln!(output, "{}\t{}{}", cell(source), cell(target), legible(&described.unwrap_or_default()))?;
    }
    output.flush()
}

/// The part of speech, the gender and the forms, with a tab before each.
fn describe(analyser: Analyser, source: &str, target: &str, grammar: &Grammar) -> String {
    let mark = |is_guessed: bool| if is_guessed { "?" } else { "" };
    let classes = analyser.classes(source, target, grammar, Usage::default());
    let Some(&class) = classes.first() else { return "\tother?\t\t".to_owned() };
    let paradigm = analyser.paradigm(source, target, grammar, class);
    let gender = paradigm.as_ref().and_then(|paradigm| paradigm.gender.as_ref());
    let gender =
        gender.map(|gender| format!("{}{}", gender.value, mark(gender.is_guessed))).unwrap_or_default();
    let cells = paradigm.as_ref().map_or(&[][..], |paradigm| &paradigm.cells);
    let forms = cells.chunk_by(|a, b| a.features.name() == b.features.name()).map(|cells| {
        let texts = cells.iter().map(|cell| format!("{}{}", cell.text.value, mark(cell.text.is_guessed)));
        format!("{}: {}", cells[0].features.name(), Vec::from_iter(texts).join(", "))
    });
    format!("\t{class}{}\t{gender}\t{}", mark(classes.len() > 1), Vec::from_iter(forms).join("; "))
}
