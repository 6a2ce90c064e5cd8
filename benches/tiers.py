"""Makes the tables in docs/quality.md. Run it with `make quality DATA=FOLDER FLAGS='NAME...'`, alone.

Times are the command's processor time on one thread, as a multiple of t5-small's in the same run.
"""

import argparse
import json
import random
import re
import resource
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import polib
import sacrebleu
from bench import Case, read, row
from programs import catalogue_paths

BASE = "--model=google-t5/t5-base"
# The lead-in was chosen on other programs: Inkscape, Evolution, VLC, Nautilus and Gnumeric.
PROGRAMS = {
    "gimp-data": "gimp20*",
    "libgtk-3-common": "gtk30",
    "pidgin-data": "pidgin",
    "audacity-data": "audacity",
    "geany-common": "geany",
}
CANDIDATES = 3


@dataclass
class Run:
    results: list[Case]
    seconds: float

    @property
    def texts(self) -> list[str]:
        return [result["text"] for result in self.results]


def run(args: argparse.Namespace, to: str, arguments: list[object], lines: list[Case]) -> Run:
    command = [args.termweave, *map(str, arguments), "--from=en", f"--to={to}", "--output=jsonl", *args.running]
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    output = subprocess.check_output(command, input="".join(json.dumps(line) + "\n" for line in lines).encode())
    seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
    return Run([json.loads(line) for line in output.splitlines()], seconds)


def translate(args: argparse.Namespace, to: str, lines: list[Case], *options: str) -> Run:
    return run(args, to, ["translate", "--input=jsonl", "--no-alignment", *options], lines)


def news(args: argparse.Namespace, name: str) -> list[Case]:
    """Lines spread over a set, each with the line before it."""
    sources, references = (read(args.data / f"news/{name}.ende.{side}") for side in ("en", "de"))
    lines = zip(sources, references, ["", *sources], strict=False)
    cases = [{"source": source, "reference": reference, "before": before} for source, reference, before in lines]
    step = max(len(cases) // args.lines, 1)
    return cases[step - 1 :: step][: args.lines]


def bleu(texts: list[str], cases: list[Case]) -> str:
    return f"{sacrebleu.corpus_bleu(texts, [[case['reference'] for case in cases]]).score:.2f}"


def chrf(texts: list[str], cases: list[Case]) -> str:
    return f"{sacrebleu.corpus_chrf(texts, [[case['reference'] for case in cases]]).score:.1f}"


def tiers(args: argparse.Namespace) -> None:
    cases, fast = news(args, "newstest2016"), None
    row("Quality", "Lines", "BLEU", "chrF", "Time", "With a warning")
    for quality in ("fast", "balanced", "best"):
        found = translate(args, "de", cases, f"--quality={quality}")
        (args.work / f"newstest2016.{quality}").write_text("\n".join(found.texts) + "\n", "utf-8")
        fast = fast or found
        warned = sum(bool(result["warnings"]) for result in found.results) / len(cases)
        scores = bleu(found.texts, cases), chrf(found.texts, cases)
        row(quality, len(cases), *scores, f"{found.seconds / fast.seconds:.2f}", f"{warned:.1%}")


def rescored(args: argparse.Namespace, cases: list[Case]) -> tuple[list[str], float]:
    """t5-small's candidates, ranked by the sum of both models' scores."""
    lists = translate(args, "de", cases, f"--n-best={CANDIDATES}")
    pairs = [
        (case["source"], own["text"])
        for case, result in zip(cases, lists.results, strict=True)
        for own in result["n_best"]
    ]
    files = [args.work / f"candidates.{side}" for side in ("en", "de")]
    for path, texts in zip(files, zip(*pairs, strict=True), strict=True):
        path.write_text("\n".join(texts) + "\n", "utf-8")
    scored = run(args, "de", ["score", *files, BASE], [])
    scores = {pair: result["score"] for pair, result in zip(pairs, scored.results, strict=True)}
    chosen = [
        max((own["score"] + scores[case["source"], own["text"]], own["text"]) for own in result["n_best"])[1]
        for case, result in zip(cases, lists.results, strict=True)
    ]
    return chosen, lists.seconds + scored.seconds


def curve(args: argparse.Namespace) -> None:
    """A cascade's time is t5-small's, and t5-base's for the share of the source that it gets."""
    cases = news(args, "newstest2013")
    small = translate(args, "de", cases)

    def report(name: str, texts: list[str], seconds: float) -> None:
        row(name, bleu(texts, cases), chrf(texts, cases), f"{seconds / small.seconds:.2f}")

    row("Way", "BLEU", "chrF", "Time")
    report("t5-small", small.texts, small.seconds)
    for name, option in [("beam 1", "--beam=1"), ("narrow search", "--quality=balanced"), ("beam 5", "--beam=5")]:
        base = translate(args, "de", cases, BASE, option)
        report(f"t5-base, {name}", base.texts, base.seconds)
    for key in ("confidence", "score"):
        ranked = sorted((result[key], nth) for nth, result in enumerate(small.results))
        for share in (0.25, 0.5):
            handed = {nth for _, nth in ranked[: int(share * len(cases))]}
            texts = [(base if nth in handed else small).results[nth]["text"] for nth in range(len(cases))]
            length = sum(len(cases[nth]["source"]) for nth in handed) / sum(len(case["source"]) for case in cases)
            report(f"t5-base for the {share:.0%} of lowest {key}", texts, small.seconds + length * base.seconds)
    report(f"t5-base ranks {CANDIDATES} candidates", *rescored(args, cases))


def short_strings(args: argparse.Namespace, to: str, with_context: bool) -> list[Case]:
    """Strings of one to three words, the same number from each program as far as it has them."""
    shuffler, cases = random.Random(1), list[Case]()
    for package, catalogue in PROGRAMS.items():
        own = {
            entry.msgid: {"source": entry.msgid, "reference": entry.msgstr, "comment": entry.msgctxt}
            for path in catalogue_paths(args.work, package, catalogue, to)
            for entry in polib.mofile(str(path))
            if entry.msgstr and len(entry.msgid.split()) <= 3 and re.search("[A-Za-z]{2}", entry.msgid)
            if entry.msgctxt or not with_context
        }
        cases += shuffler.sample(list(own.values()), min(len(own), args.strings // len(PROGRAMS)))
    return cases


def strings(args: argparse.Namespace) -> None:
    def letters(text: str) -> str:
        return re.sub(r"[\W_]", "", text).lower()

    row("To", "Quality", "Kind", "Strings", "chrF", "English without a warning", "With a warning")
    for to in args.to:
        cases = short_strings(args, to, False)
        for quality, kind in [("fast", "prose"), *((quality, "auto") for quality in args.qualities)]:
            found = translate(args, to, cases, f"--quality={quality}", f"--kind={kind}")
            lines = [json.dumps(case | result) for case, result in zip(cases, found.results, strict=True)]
            (args.work / f"strings.{to}.{quality}.{kind}").write_text("\n".join(lines) + "\n", "utf-8")
            silent = sum(
                letters(result["text"]) == letters(case["source"]) != letters(case["reference"])
                for case, result in zip(cases, found.results, strict=True)
                if not result["warnings"]
            )
            warned = sum(bool(result["warnings"]) for result in found.results)
            shares = (f"{count / len(cases):.1%}" for count in (silent, warned))
            row(to, quality, kind, len(cases), chrf(found.texts, cases), *shares)


def contexts(args: argparse.Namespace) -> None:
    row("Text", "Context", "To", "Lines", "chrF without", "chrF with", "Time")
    sets = [("Interface strings", "comment", to, short_strings(args, to, True)) for to in args.to]
    for name, key, to, cases in [*sets, ("newstest2013", "before", "de", news(args, "newstest2013"))]:
        bare, informed = (translate(args, to, own) for own in (cases, [one | {"context": one[key]} for one in cases]))
        scores = chrf(bare.texts, cases), chrf(informed.texts, cases)
        row(name, key, to, len(cases), *scores, f"{informed.seconds / bare.seconds:.1f}")


def main() -> None:
    tables: list[Callable[[argparse.Namespace], None]] = [tiers, curve, strings, contexts]
    by_name = {table.__name__: table for table in tables}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(by_name)}; the default is all")
    parser.add_argument("--lines", type=int, default=3000, help="the most lines of news")
    parser.add_argument("--strings", type=int, default=1000, help="the most interface strings")
    parser.add_argument("--to", nargs="+", default=["de", "fr", "ro"])
    parser.add_argument("--qualities", nargs="+", default=["fast", "best"])
    parser.add_argument("--running", type=str.split, default=["--threads=1"], help="options of the command")
    parser.add_argument("--termweave", default="target/release/termweave")
    parser.add_argument("--work", type=Path, default=Path("target/quality"))
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    for name in args.tables or by_name:
        print(f"\n{name}\n", flush=True)
        by_name[name](args)


if __name__ == "__main__":
    main()
