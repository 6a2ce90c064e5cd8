//! `termweave serve`: DeepL's API, LibreTranslate's and our own.
//!
//! One thread speaks HTTP. [`http`] admits a request and reads its fields, a handler makes the library's requests of
//! them, and the [`engine`] translates those in batches on threads of its own.

mod app;
mod deepl;
mod detect;
mod documents;
mod engine;
mod failure;
mod glossaries;
mod http;
mod languages;
mod libre;
mod metrics;
mod native;
mod routes;
mod standing;
mod texts;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use termweave::Precision;
use tokio::net::TcpListener;

use self::app::App;
use self::documents::Documents;
use self::engine::{Engine, Limits, Offer, Sources};
use self::glossaries::Store;
use self::http::access::Access;
use self::http::admit::Gate;
use self::http::connections;
use self::http::signals::Signals;
use self::metrics::Metrics;
use self::standing::Standing;
use crate::messages::tell;
use crate::project::Config;
use crate::{fetch, model};

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on. Any but the loopback address needs a key
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = parse_host)]
    host: IpAddr,
    /// The port to listen on, or 0 for a free one
    #[arg(long, value_name = "N", default_value_t = 8470)]
    port: u16,
    /// A model to serve; give it again for another [default: those in the cache]
    #[arg(long, value_name = "NAME|DIR")]
    model: Vec<String>,
    /// A project whose glossaries, memories and models hold for each request in its languages
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A file with a key on each line, one of which clients must send. TERMWEAVE_API_KEY may hold one too
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// A further name by which clients reach the server, such as that of a proxy
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Where clients' glossaries are stored [default: in TERMWEAVE_HOME if that is set, else among the user's data]
    #[arg(long, value_name = "DIR")]
    glossary_folder: Option<PathBuf>,
    /// The most texts that may wait for their turn. A text counts once for each 256 bytes
    #[arg(long, value_name = "N", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    queue: u32,
    /// The memory that loaded models may take together
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    model_memory: u32,
    /// How long a client may take to send its headers or its body, or pause in reading the answer
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..))]
    client_timeout: u16,
    #[command(flatten)]
    running: model::Running,
}

fn parse_host(text: &str) -> Result<IpAddr> {
    if text == "localhost" {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.trim_matches(['[', ']']).parse().ok().context("name an IP address, such as 127.0.0.1")
}

pub fn run(args: Args) -> Result<()> {
    let access = Access::new(args.host, args.key_file.as_deref(), &args.allow_host)?;
    keep_texts_out_of_the_log();
    let app = Arc::new(args.app()?);
    let gate = Arc::new(Gate::new(access, Duration::from_secs(args.client_timeout.into())));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(serve(SocketAddr::new(args.host, args.port), app.clone(), gate));
    // This cancels what is left, since no model may be running while the process exits.
    drop(runtime);
    app.engine.stop();
    outcome
}

impl Args {
    fn app(&self) -> Result<App> {
        let glossaries = Store::open(self.glossary_folder.clone())?;
        let standing = self.config.as_deref().map(|path| Standing::load(Config::load(path)?)).transpose()?;
        let quality = self.running.quality;
        let names = self
            .model
            .iter()
            .map(|own| model::named_models(own))
            .flat_map(|(first, last)| first.into_iter().chain([last]));
        let sources = Sources {
            chosen: standing
                .as_ref()
                .map(|standing| standing.models(quality))
                .transpose()?
                .unwrap_or_default(),
            named: names.map(model::locate).collect::<Result<_>>()?,
            quality,
            precision: self.running.precision.unwrap_or(Precision::Int8),
        };
        let limits = Limits::new(&self.running, self.queue as usize, u64::from(self.model_memory) << 20);
        let offer = Offer::new(&sources, limits.model_bytes)?;
        fetch::runtime::ensure_any()?;
        // All that is fetched has been, so that no request can cause a download.
        fetch::offline::set_flag(true);
        let metrics = Arc::new(Metrics::new());
        let engine = Engine::start(offer, self.running.options(), limits, metrics.clone())?;
        let documents = Documents::new(limits.threads.div_ceil(2));
        Ok(App { engine, standing, glossaries, documents, metrics, quality })
    }
}

/// The library's trace quotes what it translates, and so may the message of a panic.
fn keep_texts_out_of_the_log() {
    termweave::set_logger(None);
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        tell!("termweave: a fault of its own at {place}; please report it");
    }));
}

async fn serve(address: SocketAddr, app: Arc<App>, gate: Arc<Gate>) -> Result<()> {
    let mut signals = Signals::new().context("cannot wait for signals")?;
    let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    tell!("termweave: listening on http://{}", listener.local_addr()?);
    let (stop, stopped) = tokio::sync::oneshot::channel();
    let drained = async {
        let _ = stopped.await;
        app.documents.collected().await;
    };
    let second_signal = async {
        signals.next().await;
        tell!("termweave: finishing what was accepted; a second signal gives that up");
        gate.close();
        let _ = stop.send(());
        signals.next().await;
    };
    tokio::select! {
        () = connections::serve(listener, routes::router(&app, &gate), gate.patience, drained) => Ok(()),
        () = second_signal => bail!("stopped before all that was accepted had been finished"),
    }
}
