"""termweave against CTranslate2 on t5-small at beam 5. Run it with `make bench DATA=FOLDER`, alone.

Both engines stay loaded and take turns on the same sentences, so that the machine's mood touches both.
Each round gives one ratio. Times include tokenising and a pipe.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

import sacrebleu

MODEL = "google-t5/t5-small"
HEADINGS = (
    "| Setting | Engine | Speed, median (range) | Sentences/s | BLEU | Peak MB | p50 / p95 ms |\n" + "|---" * 7 + "|"
)

# For each set of our kernels, what holds CTranslate2 and the libraries under it to the same instructions.
INSTRUCTIONS = {
    "avx512-vnni": ("AVX512", "AVX512_E1", "AVX512_CORE_VNNI"),
    "avx-vnni": ("AVX2", "AVX2_E1", "AVX2_VNNI"),
    "avx2": ("AVX2", "AVX2", "AVX2"),
}
LIMITS = ("CT2_FORCE_CPU_ISA", "MKL_ENABLE_INSTRUCTIONS", "ONEDNN_MAX_CPU_ISA")


@dataclass
class Engine:
    """A process that answers each line with a line."""

    name: str
    process: subprocess.Popen[str]
    ending: str = ""
    load_seconds: float = 0.0
    rounds: list[float] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)

    def exchange(self, lines: list[str]) -> list[str]:
        stdin, stdout = self.process.stdin, self.process.stdout
        assert stdin and stdout
        # From a thread, because a full pipe would block us before we read.
        text = "".join(line + "\n" for line in lines) + self.ending
        writer = threading.Thread(target=lambda: print(text, end="", file=stdin, flush=True))
        writer.start()
        answers = [stdout.readline() for _ in lines]
        writer.join()
        if not all(answers):
            sys.exit(f"{self.name} stopped")
        return [answer.rstrip("\n") for answer in answers]

    def run_round(self, lines: list[str], one_by_one: bool) -> None:
        times = []
        for group in [[line] for line in lines] if one_by_one else [lines]:
            started = time.perf_counter()
            self.outputs += self.exchange(group)
            times.append(time.perf_counter() - started)
        self.rounds.append(sum(times))
        self.latencies += times if one_by_one else []

    def stop(self) -> float:
        """Ends the process, and returns its peak resident memory in MB."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.process.communicate()
        return int(status.split("VmHWM:")[1].split()[0]) / 1000


def spawn(*command: object) -> subprocess.Popen[str]:
    return subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def termweave(args: argparse.Namespace, batch: int, threads: int, *more: str) -> Engine:
    started = time.perf_counter()
    options = ["--from=en", "--to=de", f"--batch-size={batch}", f"--threads={threads}", f"--device={args.device}"]
    command = [args.termweave, "translate", *options, f"--kernels={args.kernels}", *more]
    engine = Engine(" ".join(["termweave", *more]), spawn(*command))
    # A line without words is answered as soon as the model is loaded.
    engine.exchange(['{"source": ""}' if "--input=jsonl" in more else ""])
    engine.load_seconds = time.perf_counter() - started
    return engine


def ctranslate2(args: argparse.Namespace, batch: int, threads: int) -> Engine:
    precision = "int8" if args.device == "cpu" else "float16"
    folder = args.work / f"t5-small-ctranslate2-{precision}"
    if not folder.exists():
        converter = Path(sys.executable).with_name("ct2-transformers-converter")
        flags = ["--model", MODEL, f"--quantization={precision}", "--copy_files=spiece.model"]
        subprocess.run([converter, *flags, f"--output_dir={folder}"], check=True)
    worker = Path(__file__).with_name("ctranslate2_worker.py")
    process = spawn(sys.executable, worker, folder, args.device, precision, batch, threads)
    assert process.stdout
    return Engine("CTranslate2", process, "\n", float(process.stdout.readline()))


def compare(title: str, engines: list[Engine], pairs: list[tuple[str, str]], rounds: int, one_by_one: bool) -> float:
    """Prints a row for each engine, with its speed as a multiple of the first one's. Returns the last one's."""
    parts = [pairs[start::rounds] for start in range(rounds)]
    for engine in engines:
        engine.exchange([pairs[0][0]])
    for number, part in enumerate(parts):
        for engine in engines[:: (-1) ** number]:
            engine.run_round([source for source, _ in part], one_by_one)
    references = [reference for part in parts for _, reference in part]
    for engine in engines:
        ratios = [theirs / ours for theirs, ours in zip(engines[0].rounds, engine.rounds, strict=True)]
        quantiles = statistics.quantiles(engine.latencies, n=20) if one_by_one else []
        cells = [
            title,
            engine.name,
            f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
            f"{len(pairs) / sum(engine.rounds):.1f}",
            f"{sacrebleu.corpus_bleu(engine.outputs, [references]).score:.1f}",
            f"{engine.stop():.0f}",
            f"{quantiles[9] * 1000:.0f} / {quantiles[18] * 1000:.0f}" if quantiles else "",
        ]
        print("|", " | ".join(cells), "|", flush=True)
    return statistics.median(ratios)


def news(data: Path, count: int) -> list[tuple[str, str]]:
    """So many pairs, spread over newstest2016."""
    sides = [(data / f"news/newstest2016.ende.{side}").read_text("utf-8").splitlines() for side in ("en", "de")]
    pairs = list(zip(*sides, strict=True))
    return pairs[:: max(len(pairs) // count, 1)][:count]


def iate(data: Path) -> list[tuple[str, str]]:
    """Requests with terms, in JSON, and their references."""
    cases = (data / "terms/iate.ende.jsonl").read_text("utf-8").splitlines()
    return [(case, json.loads(case)["reference"]) for case in cases]


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--termweave", default="target/release/termweave")
    parser.add_argument("--work", type=Path, default=Path("target/bench"))
    parser.add_argument("--rounds", type=int, default=5)
    return parser


def loading(args: argparse.Namespace) -> None:
    """A load is too short to time once."""
    times: dict[str, list[float]] = {}
    for start in [ctranslate2, termweave] * 9:
        engine = start(args, 32, 1)
        engine.stop()
        times.setdefault(engine.name, []).append(engine.load_seconds * 1000)
    print()
    for name, own in times.items():
        print(f"{name} loads in {statistics.median(own):.0f} ms ({min(own):.0f} to {max(own):.0f})")


def scaling(args: argparse.Namespace) -> None:
    figures = []
    for count in (250, 2500):
        engine, lines = termweave(args, 32, 2), [source for source, _ in news(args.data, count)]
        engine.run_round(lines, one_by_one=False)
        figures.append((engine.rounds[0] / sum(map(len, lines)), engine.stop()))
    (short, little), (long, much) = figures
    print(
        f"\n2,500 lines against 250: {long / short:.2f} times the time per letter, {much:.0f} MB against {little:.0f}"
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--kernels", choices=["best", *INSTRUCTIONS], default="best")
    parser.add_argument("--only", nargs="+", default=["single", "batch", "threads", "terms", "load", "scaling"])
    args = parser.parse_args(namespace=argparse.Namespace(device="cpu"))
    os.environ.update(zip(LIMITS, INSTRUCTIONS.get(args.kernels, ()), strict=False))
    processor = [line for line in Path("/proc/cpuinfo").read_text().splitlines() if line.startswith("model")]
    print(*processor[:2], f"kernels: {args.kernels}", "", HEADINGS, sep="\n")
    for name, batch, threads, per_round in [("single", 1, 1, 25), ("batch", 32, 1, 128), ("threads", 32, 2, 192)]:
        if name in args.only:
            engines = [ctranslate2(args, batch, threads), termweave(args, batch, threads)]
            engines += [termweave(args, batch, threads, "--exact")] if threads == 1 and args.kernels == "best" else []
            pairs = news(args.data, per_round * args.rounds)
            compare(f"batch {batch}, threads {threads}", engines, pairs, args.rounds, batch == 1)
    if "terms" in args.only:
        engines = [termweave(args, 32, 1, "--input=jsonl", f"--method={method}") for method in ("none", "guided")]
        compare("IATE", engines, iate(args.data), args.rounds, False)
    if "load" in args.only:
        loading(args)
    if "scaling" in args.only:
        scaling(args)


if __name__ == "__main__":
    main()
