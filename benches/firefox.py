"""Firefox's tiny models for English and Portuguese: termweave beside bergamot. Run it with `make firefox DATA=FOLDER`.

The engines take turns as in speed.py, on one thread. bergamot searches greedily, as it does in Firefox.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from bench import Bench, read, row
from firefox_pairs import ONE_THREAD, PAIRS, flores, import_afresh, running, source_folder
from speed import HEADINGS, Engine, compare, spawn


class Timed(Engine):
    """Its rounds are measured in the processor time of all its threads, which other work disturbs less."""

    def seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def run_round(self, lines: list[str], one_by_one: bool) -> None:
        before = self.seconds()
        super().run_round(lines, one_by_one)
        self.rounds[-1] = self.seconds() - before


@dataclass
class Constrained(Timed):
    """It gets a request with terms in the place of each sentence."""

    requests: dict[str, str] = field(default_factory=dict)

    def exchange(self, lines: list[str]) -> list[str]:
        return super().exchange([self.requests[line] for line in lines])


def bergamot(args: argparse.Namespace) -> Engine:
    worker = Path(__file__).with_name("bergamot_worker.py")
    return Timed("bergamot", spawn(sys.executable, worker, source_folder(args.models, PAIRS[0]), 1), "\n")


def translating(bench: Bench, *flags: str) -> list[str]:
    return [bench.termweave, "translate", *running(bench, PAIRS[0]), *bench.running, *flags]


def sentences(bench: Bench) -> list[tuple[str, str]]:
    return list(zip(*map(read, flores(bench, PAIRS[0])), strict=True))


def speed(args: argparse.Namespace, bench: Bench) -> None:
    print(HEADINGS)
    for batch, chosen in [(1, sentences(bench)[::2]), (32, sentences(bench))]:
        # At the default quality, a beam of 5 would be searched greedily too.
        ours = [
            Timed(f"termweave {flag}", spawn(*translating(bench, f"--batch-size={batch}", flag)))
            for flag in ("--beam=1", "--quality=best")
        ]
        compare(
            "One at a time" if batch == 1 else "In batches", [bergamot(args), *ours], chosen, args.rounds, batch == 1
        )


def speed_with_terms(args: argparse.Namespace, bench: Bench) -> None:
    """Each sentence has one term that the model would not choose: a rare synonym to inflect, or a fixed phrase."""
    rows = [line.split("\t") for line in read(Path(__file__).parent / "agreement/terms.tsv")]
    synonyms = {own[0]: own[rows[0].index(PAIRS[0][1])] for own in rows[1:]}
    noun = re.compile(rf"\b(?:the|a|an|this|his|her|its|their) ({'|'.join(synonyms)})\b")
    found = ((source, noun.search(source)) for source, _ in sentences(bench))
    nouns = {source: {"source": own[1], "target": synonyms[own[1]], "stemmed": True} for source, own in found if own}
    sampled = bench.run("terms.pt", "eval", "sample", *flores(bench, PAIRS[0]), *running(bench, PAIRS[0], True))
    phrases = {case["source"]: case["terms"][0] for case in map(json.loads, read(sampled)) if case["terms"]}
    print(HEADINGS)
    for title, terms in [("A noun", nouns), ("A phrase", phrases)]:
        requests = {source: json.dumps({"source": source, "terms": [term]}) for source, term in terms.items()}
        process = spawn(*translating(bench, "--beam=1", "--input=jsonl", "--output=text"))
        engines = [bergamot(args), Constrained("termweave --beam=1", process, requests=requests)]
        chosen = [pair for pair in sentences(bench) if pair[0] in terms]
        compare(f"{title}, {len(chosen)} lines", engines, chosen, args.rounds, False)


def threads(args: argparse.Namespace, bench: Bench) -> None:
    """By the clock, so the machine must be idle."""
    print(HEADINGS)
    command = [bench.termweave, "translate", *running(bench, PAIRS[0]), "--device=cpu", "--beam=1"]
    engines = [Engine(f"{count} threads", spawn(*command, f"--threads={count}")) for count in (1, 2)]
    lines = bench.lines("news/newstest2016.ende.en")
    compare("News, whose BLEU means nothing", engines, list(zip(lines, lines, strict=True)), args.rounds, False)


def cold(_: argparse.Namespace, bench: Bench) -> None:
    """By the clock, from the start of a process to its end. The files are in the system's cache."""
    glossary = Path(__file__).parent / "agreement/terms.tsv"
    command = [bench.termweave, "translate", *running(bench, PAIRS[0]), f"--glossary={glossary}"]
    times = []
    for source, _reference in sentences(bench)[::25]:
        started = time.perf_counter()
        subprocess.run([*command, "--", source], check=True, capture_output=True)
        times.append(1000 * (time.perf_counter() - started))
    row("Milliseconds, median (range)", f"{median(times):.0f} ({min(times):.0f} to {max(times):.0f})")


def bleu(_: argparse.Namespace, bench: Bench) -> None:
    for pair in PAIRS:
        source, reference = flores(bench, pair)
        for flags in ([], ["--beam=1"], ["--quality=best"], ["--exact", "--precision=f32"]):
            name = f"flores.{pair[1]}{''.join(flags)}"
            output = bench.run(name, "translate", *running(bench, pair), *flags, stdin=source)
            row("-".join(pair), " ".join(flags), bench.measure("bleu", output, reference)["bleu"])


def terms(_: argparse.Namespace, bench: Bench) -> None:
    for pair in PAIRS:
        cases = bench.run(f"terms.{pair[1]}", "eval", "sample", *flores(bench, pair), *running(bench, pair, True))
        for method in bench.methods:
            flags = [*running(bench, pair), "--input=jsonl", f"--method={method}"]
            output = bench.run(f"{cases.name}.{method}", "translate", *flags, stdin=cases)
            found = bench.measure("terms", output, cases)
            row("-".join(pair), method, *(found[name] for name in ("bleu", "term_rate", "placement_rate", "terms")))


def main() -> None:
    tables = {table.__name__: table for table in (speed, speed_with_terms, threads, cold, bleu, terms)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("models", type=Path, help="has a folder of Firefox's files for each direction")
    parser.add_argument("--tables", nargs="+", choices=list(tables), default=list(tables))
    parser.add_argument("--methods", nargs="+", default=["none", "guided"])
    parser.add_argument("--kernels", choices=["best", "avx2"], default="best", help="for both engines")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--termweave", default="target/release/termweave")
    parser.add_argument("--work", type=Path, default=Path("target/firefox-tables"))
    args = parser.parse_args()
    os.environ.update({"INTGEMM_CPUID": "AVX2"} if args.kernels == "avx2" else {})
    bench = Bench(
        args.data, args.work / "run", args.termweave, args.methods, [*ONE_THREAD, f"--kernels={args.kernels}"]
    )
    import_afresh(bench, args.models)
    for name in filter(args.tables.__contains__, tables):
        print(f"\n{name}\n")
        tables[name](args, bench)


if __name__ == "__main__":
    main()
