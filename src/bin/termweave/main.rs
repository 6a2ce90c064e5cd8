//! The `termweave` command. It is the only part of the project that uses the network.

#![deny(clippy::print_stdout, clippy::print_stderr, reason = "they panic if the stream is full")]

mod align;
mod check;
mod choice;
mod doctor;
mod etm;
mod eval;
mod extract;
mod fetch;
mod files;
mod fit_profile;
mod glossary;
mod lines;
mod manner;
mod memory;
mod messages;
mod model;
mod models;
mod project;
mod score;
#[cfg(feature = "serve")]
mod serve;
mod setup;
mod train_eam;
mod translate;
mod translators;
mod wording;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::messages::tell;

/// Neural translation that puts your terms in the right place.
#[derive(Parser)]
#[command(name = "termweave", version)]
struct Args {
    /// Never use the network, as with TERMWEAVE_OFFLINE=1 or HF_HUB_OFFLINE=1
    #[arg(long, global = true, help_heading = "The network")]
    offline: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Translate text or localization files, with terms
    Translate(Box<translate::Args>),
    /// Check a project or anyone's translations for terms, placeholders, tags and numbers
    Check(Box<check::Args>),
    /// Look at a repository, and write its termweave.toml
    Init(project::init::Args),
    /// Bring every language of a project up to date
    Sync(project::sync::Args),
    /// List a project's strings that are missing, stale or not yet reviewed
    Status(project::review::StatusArgs),
    /// Accept strings of a project as they are
    Accept(project::review::AcceptArgs),
    /// Let a project's check pass over a finding, until its string changes
    Waive(project::check::WaiveArgs),
    /// Answer DeepL's and LibreTranslate's API over HTTP
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Print the word links of parallel text
    Align(align::Args),
    /// Print how likely the model finds given translations
    Score(score::Args),
    /// Print the pairs that a glossary file holds, or extract them from a translation memory
    Glossary(glossary::Command),
    /// Show, extend or train a translation memory
    #[command(subcommand)]
    Memory(memory::Command),
    /// Make a model folder from one of Firefox's models, a Hugging Face checkpoint or an ONNX export
    Import(setup::ImportArgs),
    /// List, verify, copy or remove models
    #[command(subcommand)]
    Model(models::Command),
    /// Train a model's explicit alignment modules
    TrainEam(train_eam::Args),
    /// Fit a model's confidence and workarounds to parallel text
    FitProfile(fit_profile::Args),
    /// Train, apply and tune extended translation models
    Etm(etm::Args),
    /// Measure translations and alignments, or sample constraints
    #[command(subcommand)]
    Eval(eval::Command),
    /// Fetch ONNX Runtime and a model now, so that later calls work offline
    Setup(setup::Args),
    /// Show the runtime, its providers and missing libraries, and try a model
    Doctor(doctor::Args),
    /// Print the script that completes commands and options in a shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    // SAFETY: no other thread exists yet. ONNX Runtime 1.29 and later reads this when it starts.
    unsafe { std::env::set_var("ORT_DISABLE_TELEMETRY", "1") };
    let Args { offline, command } = Args::parse();
    fetch::offline::set_flag(offline);
    if termweave::is_debugging() {
        termweave::set_logger(Some(Box::new(|level, message| tell!("termweave: {level}: {message}"))));
    }
    let outcome = match command {
        Command::Translate(args) => translate::run(*args),
        Command::Check(args) => {
            return check::run(&args).unwrap_or_else(|error| {
                tell!("termweave: {error:#}");
                check::CANNOT_CHECK.into()
            });
        }
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(args),
        Command::Init(args) => project::init::run(&args),
        Command::Sync(args) => project::sync::run(&args),
        Command::Status(args) => project::review::status(&args),
        Command::Accept(args) => project::review::accept(&args),
        Command::Waive(args) => project::check::waive(&args),
        Command::Align(args) => align::run(args),
        Command::Score(args) => score::run(args),
        Command::Glossary(command) => glossary::run(command),
        Command::Memory(command) => memory::run(command),
        Command::Import(args) => setup::import(args),
        Command::Model(command) => models::run(command),
        Command::TrainEam(args) => train_eam::run(args),
        Command::FitProfile(args) => fit_profile::run(args),
        Command::Etm(args) => etm::run(args),
        Command::Eval(command) => eval::run(command),
        Command::Setup(args) => setup::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "termweave", &mut script);
            io::stdout().write_all(&script).map_err(Into::into)
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has seen enough.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            tell!("termweave: {error:#}");
            ExitCode::FAILURE
        }
    }
}
