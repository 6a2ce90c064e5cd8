//! Speed of training and scoring on one thread, in CPU time. `make etm EXPERIMENT=speed` aligns a
//! corpus and runs this on it.

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};

use termweave::etm::Etm;
use termweave::etm::tools::{CorpusScorer, Links, Tokenization, Trainer, for_each_linked_pair};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Clone)]
struct Pair {
    source: String,
    target: String,
    links: Vec<(usize, usize)>,
}

fn cpu_seconds() -> f64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `now` is a valid place for the result.
    unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut now) };
    now.tv_sec as f64 + now.tv_nsec as f64 * 1e-9
}

fn median_seconds(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut times = [0.0; 3];
    for time in &mut times {
        let start = cpu_seconds();
        work()?;
        *time = cpu_seconds() - start;
    }
    times.sort_by(f64::total_cmp);
    Ok(times[1])
}

fn train(corpus: &[Pair], path: &Path) -> Result<()> {
    let mut trainer = Trainer::new(Tokenization::WhiteSpace);
    for pair in corpus {
        trainer.add(&pair.source, &pair.target, Links::Words(&pair.links))?;
    }
    Ok(trainer.write(path)?)
}

/// Ten copies, each with long words of its own. The vocabulary grows faster than in real text.
fn ten_times(corpus: &[Pair]) -> Vec<Pair> {
    let rename = |text: &str, copy: usize| {
        let word = |word: &str| if word.len() > 7 { format!("{word}{copy}") } else { word.to_owned() };
        Vec::from_iter(text.split_whitespace().map(word)).join(" ")
    };
    let copy = |copy| {
        corpus.iter().map(move |Pair { source, target, links }| Pair {
            source: rename(source, copy),
            target: rename(target, copy),
            links: links.clone(),
        })
    };
    (0..10).flat_map(copy).collect()
}

fn measure_training(corpus: &[Pair], path: &Path) -> Result<()> {
    println!("| Training | Pairs | Seconds | Times the row above | File, MB |\n|---|---|---|---|---|");
    let tenth = Vec::from_iter(corpus.iter().step_by(10).cloned());
    let mut before = None;
    for (name, corpus) in
        [("a tenth", &tenth[..]), ("the corpus", corpus), ("ten altered copies", &ten_times(corpus))]
    {
        let seconds = median_seconds(|| train(corpus, path))?;
        let growth =
            before.replace(seconds).map_or(String::new(), |before| format!("{:.1}", seconds / before));
        println!(
            "| {name} | {} | {seconds:.2} | {growth} | {} |",
            corpus.len(),
            path.metadata()?.len() / 1_000_000
        );
    }
    Ok(())
}

fn measure_scoring(corpus: &[Pair], path: &Path) -> Result<()> {
    let part = |held_out| {
        let pairs = corpus.iter().enumerate().filter(|(line, _)| (line % 5 == 0) == held_out);
        Vec::from_iter(pairs.map(|(_, pair)| pair.clone()))
    };
    train(&part(false), path)?;
    let (etm, unseen) = (Etm::open(path)?, part(true));
    let sources: usize = unseen.iter().map(|pair| pair.source.split_whitespace().count()).sum();
    let targets: usize = unseen.iter().map(|pair| pair.target.split_whitespace().count()).sum();
    println!(
        "\n| Scoring unseen pairs | Million words a second, both sides | Target side only |\n|---|---|---|"
    );
    let report = |name: &str, seconds: f64| {
        let [both, target] = [sources + targets, targets].map(|words| words as f64 / seconds / 1e6);
        println!("| {name} | {both:.2} | {target:.2} |");
    };

    let in_batches = median_seconds(|| {
        let mut scorer = CorpusScorer::new(&etm);
        unseen.iter().try_for_each(|pair| scorer.add(&pair.source, &pair.target, &pair.links))?;
        black_box(scorer.finish());
        Ok(())
    })?;
    report("a corpus, as `etm score` does", in_batches);

    for (name, repeats) in [("one call a pair", 1), ("each pair ten times, like an n-best list", 10)] {
        let seconds = median_seconds(|| {
            for pair in unseen.iter().flat_map(|pair| std::iter::repeat_n(pair, repeats)) {
                black_box(etm.score(&pair.source, &pair.target, &pair.links)?);
            }
            Ok(())
        })?;
        report(name, seconds / repeats as f64);
    }
    Ok(())
}

fn main() -> Result<()> {
    // `cargo test --all-targets` starts benchmarks too, without this flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let files =
        Vec::from_iter(std::env::args().skip(1).filter(|argument| argument != "--bench").map(PathBuf::from));
    let [source, target, links] = &files[..] else {
        return Err("usage: cargo bench --bench etm -- SOURCE_FILE TARGET_FILE LINKS_FILE".into());
    };
    let mut corpus = Vec::new();
    for_each_linked_pair([source, target, links], |source, target, links| {
        corpus.push(Pair { source: source.into(), target: target.into(), links: links.into() });
        Ok(())
    })?;
    let folder = tempfile::tempdir()?;
    let model = folder.path().join("model.etm");
    measure_training(&corpus, &model)?;
    measure_scoring(&corpus, &model)
}
