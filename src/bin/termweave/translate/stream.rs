//! `termweave translate` for arguments and for the lines of standard input.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use termweave::text::xml::refuse_bilingual_document;
use termweave::{Markup, Request, TermStatus, Translation, Translator};

use super::direction::Direction;
use super::json;
use crate::files::results::{Format, Totals};
use crate::lines::{self, BadLines};
use crate::messages::{legible, tell};
use crate::translators::Translators;

/// How many batches of lines are read ahead, to be sorted by length.
const BATCHES_AHEAD: usize = 32;
/// Input that pauses for longer is translated as far as it has come.
const PAUSE: Duration = Duration::from_millis(2);

pub struct Stream {
    /// Without any, it reads standard input.
    pub texts: Vec<OsString>,
    pub input: Format,
    pub output: Format,
    pub markup: Markup,
    pub n_best: u8,
}

struct Line {
    number: usize,
    text: Result<String>,
}

impl Stream {
    /// In text, tabs part the languages. In JSON each has a line of its own.
    pub fn translate(&self, directions: &[Direction]) -> Result<()> {
        let (is_one, is_text) = (directions.len() == 1, self.output == Format::Text);
        ensure!(
            is_one || !is_text || self.n_best == 1,
            "tabs part both the languages and the n-best translations; use --output jsonl"
        );
        let running = &directions[0].model.running;
        let mut loaded = Translators::default();
        let translators =
            directions.iter().map(|own| own.translator(&mut loaded)).collect::<Result<Vec<_>>>()?;
        let window = match running.largest_batch() {
            1 => 1,
            batch => batch * BATCHES_AHEAD.max(4 * usize::from(running.threads.unwrap_or(0))),
        };
        let receiver = self.read_ahead(window);

        let (mut out, mut numbers, mut totals) =
            (io::BufWriter::new(io::stdout().lock()), 1.., Totals::default());
        while let Ok(first) = receiver.recv() {
            let arrived = [first].into_iter().chain(std::iter::from_fn(|| receiver.recv_timeout(PAUSE).ok()));
            let lines = self.lines(arrived.take(window).zip(&mut numbers))?;
            let mut columns = Vec::new();
            for (direction, translator) in directions.iter().zip(&translators) {
                let outcomes = self.outcomes(&lines, translator, &direction.pattern, is_one);
                let language = Some(&*direction.model.to).filter(|_| !is_one);
                for outcome in &outcomes {
                    match outcome {
                        Ok(translation) => totals += translation,
                        Err(_) => totals.failed += 1,
                    }
                }
                columns.push(Vec::from_iter(
                    lines.iter().zip(outcomes).map(|(line, own)| self.present(line, language, own)),
                ));
            }
            for nth in 0..lines.len() {
                let row = Vec::from_iter(columns.iter().map(|column| &*column[nth]));
                writeln!(out, "{}", row.join(if is_text { "\t" } else { "\n" }))?;
            }
            out.flush()?;
        }
        if io::stderr().is_terminal() && !io::stdin().is_terminal() && self.texts.is_empty() {
            (totals.translated, totals.units) = (totals.units, totals.units + totals.failed);
            tell!("{}", totals.of_translating());
        }
        // The process ends, and frees the models faster.
        std::mem::forget(loaded);
        if totals.failed > 0 { Err(BadLines(totals.failed).into()) } else { Ok(()) }
    }

    /// On a thread of its own, so that what has arrived is translated without waiting for a full batch.
    fn read_ahead(&self, window: usize) -> Receiver<io::Result<Result<String>>> {
        let ((sender, receiver), texts) = (mpsc::sync_channel(window), self.texts.clone());
        std::thread::spawn(move || {
            if texts.is_empty() {
                lines::read(io::stdin().lock()).try_for_each(|line| sender.send(line))
            } else {
                texts.into_iter().try_for_each(|text| {
                    sender.send(Ok(text.into_string().map_err(|_| anyhow!("the text is not valid UTF-8"))))
                })
            }
        });
        receiver
    }

    fn lines(&self, arrived: impl Iterator<Item = (io::Result<Result<String>>, usize)>) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        for (text, number) in arrived {
            let text = text.context("cannot read the input")?;
            match (&text, self.input) {
                (Ok(text), Format::Jsonl) if text.trim().is_empty() => continue,
                // The lines that follow would be translated, and the document's sources lost.
                (Ok(text), Format::Text) if self.markup != Markup::None => refuse_bilingual_document(text)?,
                _ => {}
            }
            lines.push(Line { number, text });
        }
        Ok(lines)
    }

    fn request(&self, line: &Line, pattern: &Request, is_one_language: bool) -> Result<Request> {
        let text = line.text.as_ref().map_err(|cause| anyhow!("{cause:#}"))?;
        let request = match self.input {
            Format::Text => pattern.clone().text(text),
            Format::Jsonl => json::request(text, pattern.clone())?,
        };
        if self.output == Format::Text && request.source().0.contains('\t') {
            ensure!(
                self.n_best == 1,
                "tabs part the n-best translations, and this text has one; use --output jsonl"
            );
            ensure!(is_one_language, "tabs part the languages, and this text has one; use --output jsonl");
        }
        Ok(request)
    }

    fn outcomes(
        &self,
        lines: &[Line],
        translator: &Translator,
        pattern: &Request,
        is_one_language: bool,
    ) -> Vec<Result<Translation>> {
        let mut requests = Vec::new();
        let add = |line| self.request(line, pattern, is_one_language).map(|request| requests.push(request));
        let added = Vec::from_iter(lines.iter().map(add));
        let device = translator.device();
        let mut translations = translator.translate_batch(&requests).into_iter();
        if let Some(reason) = translator.cuda_failure().filter(|_| translator.device() != device) {
            tell!("termweave: using the CPU from here on. {reason}");
        }
        let outcome = |added: Result<()>| {
            added.and_then(|()| Ok(translations.next().context("a result is missing")??))
        };
        added.into_iter().map(outcome).collect()
    }

    /// The output for a line, which names its `language` if there are several. Errors, and what text output has no
    /// place for, go to standard error.
    fn present(&self, line: &Line, language: Option<&str>, outcome: Result<Translation>) -> String {
        let into = language.map(|tag| format!(", {tag}")).unwrap_or_default();
        let tell = |message: &str| tell!("termweave: line {}{into}: {message}", line.number);
        let id =
            line.text.as_ref().ok().filter(|_| self.input == Format::Jsonl).and_then(|text| json::id(text));
        let with_language = |object: String| match language {
            Some(tag) => object.replacen('{', &format!("{{\"to\":{},", serde_json::Value::from(tag)), 1),
            None => object,
        };
        match (outcome.inspect_err(|error| tell(&format!("{error:#}"))), self.output) {
            (Err(_), Format::Text) => String::new(),
            (Err(error), Format::Jsonl) => with_language(json::error(id, &error)),
            (Ok(translation), Format::Jsonl) => with_language(json::translation(id, &translation)),
            (Ok(translation), Format::Text) => {
                translation.warnings.iter().for_each(|warning| tell(warning));
                // Among many lines it is normal that a term is in only some.
                let absent = translation
                    .terms
                    .iter()
                    .filter(|term| self.texts.len() == 1 && term.status == TermStatus::NotInSource);
                absent.for_each(|term| tell(&format!("the term `{}` is not in the text", term.source)));
                let texts = Vec::from_iter(translation.n_best.iter().map(|alternative| &*alternative.text))
                    .join("\t");
                // A pipe keeps the colour codes of a message.
                let texts = if io::stdout().is_terminal() { legible(&texts).to_string() } else { texts };
                if self.texts.is_empty() { texts.replace('\n', " ") } else { texts }
            }
        }
    }
}
