//! Downloads checkpoints from the Hugging Face hub.

use std::env;
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

/// Whether `name` has the form `model` or `owner/model`.
pub fn is_model_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    name.split('/').count() <= 2 && name.split('/').all(is_part)
}

/// Downloads what `import` reads into `folder`.
pub fn download(name: &str, folder: &Path) -> Result<()> {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    let config = Agent::config_builder()
        .tls_config(tls)
        .user_agent(concat!("termweave/", env!("CARGO_PKG_VERSION")))
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_recv_response(Some(Duration::from_secs(300)));
    let agent = Agent::from(config.build());
    let fetch = |file: &str| download_file(&agent, name, file, folder);
    let require = |file: &str| {
        ensure!(
            fetch(file)?,
            "`{name}` is no folder, and the hub does not serve its {file} (HTTP 404); check the name"
        );
        Ok(())
    };
    require("config.json")?;
    termweave::check_architecture(folder).with_context(|| format!("cannot import `{name}`"))?;
    for file in ["generation_config.json", "tokenizer_config.json"] {
        fetch(file)?;
    }
    // What is missing after this, `import` reports.
    for files in termweave::TOKENIZER_FILES {
        if fetch(files[0])? {
            files[1..].iter().try_for_each(|file| fetch(file).map(drop))?;
            break;
        }
    }
    for file in termweave::WEIGHT_FILES {
        if fetch(file)? {
            return termweave::shards(folder, file)?
                .iter()
                .filter(|shard| *shard != file)
                .try_for_each(|shard| require(shard));
        }
    }
    bail!("`{name}` has none of {}", termweave::WEIGHT_FILES.join(", "))
}

/// Returns whether the model has such a file.
fn download_file(agent: &Agent, name: &str, file: &str, folder: &Path) -> Result<bool> {
    let setting = |variable| env::var(variable).ok().filter(|value| !value.is_empty());
    let endpoint = setting("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned());
    let mut request = agent.get(format!("{}/{name}/resolve/main/{file}", endpoint.trim_end_matches('/')));
    if let Some(token) = setting("HF_TOKEN") {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    let body = match request.call() {
        Ok(response) => response.into_body(),
        Err(ureq::Error::StatusCode(404)) => return Ok(false),
        Err(ureq::Error::StatusCode(status @ (401 | 403))) => bail!(
            "`{name}` is no folder, and the hub does not serve its {file} (HTTP {status}); check the name, or set \
             HF_TOKEN if the model is private"
        ),
        Err(cause) => {
            bail!("cannot fetch `{name}` from {endpoint}: {cause}; check the network, or pass a model folder")
        }
    };
    eprintln!("Fetching {file} of {name}");
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes} {eta}")?;
    let bar = body.content_length().map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style);
    let copied = io::copy(&mut bar.wrap_read(body.into_reader()), &mut File::create(folder.join(file))?);
    bar.finish_and_clear();
    copied.map(|_| true).map_err(|cause| anyhow::anyhow!("{cause}")).with_context(|| {
        format!(
            "the download of {file} of `{name}` was interrupted; nothing was kept, so run the command again"
        )
    })
}
