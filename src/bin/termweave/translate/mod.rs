//! `termweave translate`.

mod direction;
mod file;
pub mod json;
mod stream;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use termweave::etm::Reranker;
use termweave::{GlossaryOptions, Markup, MemoryOptions, Method, Request, Split, TextKind};

use self::direction::Direction;
pub use self::json::Targets;
use self::stream::Stream;
use crate::choice::choice;
pub use crate::files::results::Format;
use crate::{manner, memory, model, wording};

#[derive(clap::Args)]
#[command(mut_arg("to", |arg| arg.help("The target language, such as `de`, or several, such as `de,fr`")))]
pub struct Args {
    /// What to translate [default: the lines of standard input]
    text: Vec<OsString>,
    #[command(flatten)]
    wording: wording::Args,
    #[command(flatten)]
    manner: manner::Args,
    /// Let the model decline glossary entries where they do not fit
    #[arg(long)]
    glossary_preferred: bool,
    /// Forbid the targets that a glossary marks as deprecated
    #[arg(long)]
    forbid_deprecated: bool,
    /// A translation memory in TMX, PO, MO, XLIFF or two columns, or a source with its translation; an earlier one beats a later one
    #[arg(long, value_name = "PATH[=TRANSLATION]")]
    memory: Vec<PathBuf>,
    /// Add the scores of the ETM that `termweave memory train` wrote to the search
    #[arg(long, value_name = "FILE", requires = "memory")]
    memory_etm: Option<PathBuf>,
    /// Let no fuzzy match guide the search, to measure the ETM alone
    #[arg(long, hide = true)]
    no_pieces: bool,
    /// The text that each translation begins with
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    prefix: String,
    /// What sort of text it is
    #[arg(long, default_value_t, value_parser = choice!(TextKind))]
    kind: TextKind,
    /// What the model reads before each text, such as the sentence before; its translation is not returned
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    context: String,
    /// How terms are brought in
    #[arg(long, default_value_t, value_parser = choice!(Method))]
    method: Method,
    /// Hypotheses that the search keeps
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=64))]
    beam: u8,
    /// Translations to return; in text output, tabs part them
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=64))]
    n_best: u8,
    /// The kind of inline markup in the text
    #[arg(long, default_value_t, value_parser = choice!(Markup))]
    markup: Markup,
    /// Rerank with this extended translation model
    #[arg(long, value_name = "FILE")]
    etm: Option<PathBuf>,
    /// The weights that `termweave etm tune` wrote for it [default: FILE.weights]
    #[arg(long, value_name = "FILE", requires = "etm")]
    etm_weights: Option<PathBuf>,
    /// How each text is divided
    #[arg(long, default_value_t, value_parser = choice!(Split))]
    split: Split,
    /// Leave the word links out of JSON output, which saves a short pass of the model
    #[arg(long)]
    no_alignment: bool,
    /// The format of each text or line
    #[arg(long, value_enum, default_value_t = Format::Text)]
    input: Format,
    /// The format of each result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    output: Format,
    #[command(flatten)]
    model: model::Args,
    #[command(flatten)]
    file: file::Args,
}

pub fn run(args: Args) -> Result<()> {
    let tags = Vec::from_iter(args.model.to.split(',').map(str::trim));
    let is_new = |(nth, tag): (usize, &&str)| !tag.is_empty() && !tags[..nth].contains(tag);
    ensure!(
        tags.len() == 1 || tags.iter().enumerate().all(is_new),
        "--to names each language once, as in `de,fr`"
    );
    let direction = |tag: &&str| {
        let model = model::Args { to: (*tag).to_owned(), ..args.model.clone() };
        Ok(Direction { pattern: args.pattern(&model)?, model })
    };
    let directions = tags.iter().map(direction).collect::<Result<Vec<_>>>()?;
    match &args.file.file {
        Some(path) => file::run(path, &args.file, &directions, args.files(), args.output == Format::Jsonl),
        None => {
            let Args { text, input, output, markup, n_best, .. } = args;
            Stream { texts: text, input, output, markup, n_best }.translate(&directions)
        }
    }
}

impl Args {
    /// Those that it reads beside the text.
    fn files(&self) -> Vec<PathBuf> {
        let models = [&self.memory_etm, &self.etm, &self.etm_weights].into_iter().flatten();
        self.wording.files().iter().chain(&self.memory).chain(models).cloned().collect()
    }

    /// The request that every line starts from.
    fn pattern(&self, model::Args { from, to, .. }: &model::Args) -> Result<Request> {
        let options = GlossaryOptions::new(from, to)
            .required(!self.glossary_preferred)
            .forbid_deprecated(self.forbid_deprecated);
        let mut request = self
            .wording
            .request(from, to, options)?
            .method(self.method)
            .beam(self.beam.into())
            .kind(self.kind)
            .context(&self.context)
            .n_best(self.n_best.into())
            .split(self.split)
            .markup(self.markup)
            .prefix(&self.prefix)
            .alignment(self.output == Format::Jsonl && !self.no_alignment && self.file.file.is_none());
        for (nth, path) in self.memory.iter().enumerate() {
            let options = self
                .memory_etm
                .iter()
                .filter(|_| nth == 0)
                .fold(MemoryOptions::new(from, to), MemoryOptions::etm);
            request = request.memory(Arc::new(memory::load(path, &options)?)).pieces(!self.no_pieces);
        }
        if let Some(etm) = &self.etm {
            let weights = self.etm_weights.clone().unwrap_or_else(|| etm.with_added_extension("weights"));
            request = request.reranker(Reranker::open(etm, weights)?);
        }
        Ok(self.manner.apply(request))
    }
}
