//! Counts what the GPU's path does, with ONNX Runtime's CPU provider in the place of a GPU.
//!
//! `cargo bench --bench gpu -- MODEL FROM TO LINES_FILE COUNT BATCH THREADS`
//!
//! It computes in f32, which the CPU does far faster than f16 and in the same shapes, and gives the memory for f16.
//! The host's time is the processor time of all threads but the one that stands in for the device.

use std::error::Error;
use std::{env, fs};

use termweave::{Activity, Device, Options, Precision, Request, Translator};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The seconds of processor time so far of the process, and of its device thread.
fn processor_times() -> Outcome<[f64; 2]> {
    let seconds = |stat: &str| -> Outcome<f64> {
        let ticks = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
        Ok(ticks.map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
    };
    let mut device = 0.0;
    for task in fs::read_dir("/proc/self/task")? {
        let stat = fs::read_to_string(task?.path().join("stat"))?;
        device += if stat.contains("(termweave-gpu)") { seconds(&stat)? } else { 0.0 };
    }
    Ok([seconds(&fs::read_to_string("/proc/self/stat")?)?, device])
}

fn main() -> Outcome<()> {
    let arguments = Vec::from_iter(env::args().skip(1).filter(|argument| argument != "--bench"));
    let [model, from, to, file, count, batch, threads] = &arguments[..] else {
        return Err("give MODEL FROM TO LINES_FILE COUNT BATCH THREADS".into());
    };
    let options = Options::new().device(Device::Cuda).simulate_gpu(true).precision(Precision::F32);
    let translator = Translator::load(model, &options.batch_size(batch.parse()?).threads(threads.parse()?))?;
    let text = fs::read_to_string(file)?;
    let requests = Vec::from_iter(text.lines().take(count.parse()?).map(|line| Request::new(from, to, line)));
    // The first sentences load the lexicons and the EAM.
    translator.translate_batch(&Vec::from_iter(
        text.lines().rev().take(32).map(|line| Request::new(from, to, line)),
    ));

    let activity = || translator.gpu_activity().ok_or("the model does not run on the GPU's graphs");
    let (before, started) = (activity()?, processor_times()?);
    translator.translate_batch(&requests).into_iter().try_for_each(|found| found.map(drop))?;
    let (ended, after) = (processor_times()?, activity()?);

    let (lines, passes) = (requests.len(), after.passes - before.passes);
    let host = (ended[0] - started[0]) - (ended[1] - started[1]);
    println!("{lines} lines at batch {batch} on {threads} threads; no GPU has run");
    println!("host's time for a line: {:.2} ms", 1e3 * host / lines as f64);
    for (name, before, after) in [
        ("rows", before.rows, after.rows),
        ("source cells", before.source_cells, after.source_cells),
        ("target cells", before.target_cells, after.target_cells),
    ] {
        if let Some(percent) = (100 * (after.working - before.working)).checked_div(after.all - before.all) {
            println!("{name} that do work: {percent}%");
        }
    }
    let rows = (after.rows.working - before.rows.working) / passes;
    println!("steps: {}, in {passes} passes of {rows} working rows", after.steps - before.steps);
    let [sent, returned] =
        [after.bytes_sent - before.bytes_sent, after.bytes_returned - before.bytes_returned];
    println!("bytes for a line, with scores in f32: {} sent, {} returned", sent / lines, returned / lines);
    println!(
        "shapes bound: {}, captured: {}; moves of the caches: {}",
        after.bindings - before.bindings,
        after.captures - before.captures,
        after.moves - before.moves
    );
    for (model, runs) in &after.graphs {
        let kernels = Activity::kernels_of(&model.graph);
        println!("kernels of a graph `{}`: {kernels}, in {runs} runs with the probe's", model.graph.name);
    }
    let [held, set_aside] = [after.bytes_held, after.bytes_set_aside].map(|bytes| bytes / 2 / 1_000_000);
    println!("memory in f16: {held} MB held, and {set_aside} MB set aside for the graphs' results");
    Ok(())
}
