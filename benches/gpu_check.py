"""Checks the GPU's path against the CPU's, and times it against CTranslate2 in float16.

Run it with `make gpu-check DATA=FOLDER`, alone. It ends with a verdict on each point, and fails if one does.
With --simulate, ONNX Runtime's CPU provider stands in for the GPU, and nothing is timed.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator

import sacrebleu
import speed

METHODS = ["guided", "eam-output", "eam-input", "att-output", "att-input", "vdba", "none"]
# The batch, the lines of a round, and how many times as fast as CTranslate2 we mean to be.
TARGETS = [(1, 50, 2.5), (32, 512, 1.5), (256, 2048, 1.5)]
# A GPU sums in another order, which may tip a near tie.
TIPPED_SHARE = 0.01
F16_BLEU = 0.3

Verdict = tuple[bool, str]


def translate(args: argparse.Namespace, lines: list[str], *options: str) -> list[str]:
    command = [args.termweave, "translate", "--from=en", "--to=de", "--input=jsonl", "--output=jsonl", *options]
    output = subprocess.check_output(command, input="".join(line + "\n" for line in lines), encoding="utf-8")
    return [json.loads(line)["text"] for line in output.removesuffix("\n").split("\n")]


def probe(args: argparse.Namespace) -> Iterator[Verdict]:
    report = subprocess.run([args.termweave, "doctor", *args.on_gpu], stdout=subprocess.PIPE, text=True)
    print(report.stdout, flush=True)
    if report.returncode:
        sys.exit("The GPU cannot be used, so nothing was checked.")
    yield "f16 with graph replay passed" in report.stdout, "f16 with graph replay passes the probe"


def parity(args: argparse.Namespace) -> Iterator[Verdict]:
    terms = [case for case, _ in speed.iate(args.data)[: args.lines]]
    markup = (args.data / "markup/salesforce.ende.jsonl").read_text("utf-8").splitlines()
    tagged = [case for case in markup if "<" in json.loads(case)["source"]][: args.lines]
    for lines, option in [*((terms, f"--method={method}") for method in args.methods), (tagged, "--markup=xml")]:
        expected, found = (
            translate(args, lines, "--precision=f32", "--exact", option, *device)
            for device in (["--device=cpu"], args.on_gpu)
        )
        others = [(ours, theirs) for ours, theirs in zip(found, expected, strict=True) if ours != theirs]
        for ours, theirs in others:
            print(f"GPU: {ours}\nCPU: {theirs}")
        allowed = 0 if args.simulate else TIPPED_SHARE * len(lines)
        yield len(others) <= allowed, f"f32 {option}: {len(lines) - len(others)} of {len(lines)} lines are the CPU's"


def half_precision(args: argparse.Namespace) -> Iterator[Verdict]:
    sources, references = zip(*speed.news(args.data, 3000), strict=True)
    lines = [json.dumps({"source": source}) for source in sources]
    exact, default = (
        sacrebleu.corpus_bleu(translate(args, lines, *args.on_gpu, *options), [references]).score
        for options in (["--precision=f32", "--exact"], [])
    )
    yield default >= exact - F16_BLEU, f"newstest2016: BLEU {default:.2f} by default, {exact:.2f} in f32 with --exact"


def timing(args: argparse.Namespace) -> Iterator[Verdict]:
    print(speed.HEADINGS)
    for batch, count, target in TARGETS:
        for name, pairs, options in [
            ("without terms", speed.news(args.data, count), []),
            ("with terms", speed.iate(args.data)[:count], ["--input=jsonl"]),
        ]:
            threads = 1 if batch == 1 else 4
            engines = [speed.ctranslate2(args, batch, threads), speed.termweave(args, batch, threads, *options)]
            # Both allocate for each new shape, and termweave captures a CUDA graph for it.
            for engine in engines:
                engine.exchange([source for source, _ in pairs])
            # Each round has all lines once, since termweave would translate a repeated one only once.
            repeated = [pair for pair in pairs for _ in range(args.rounds)]
            ratio = speed.compare(f"batch {batch}, {name}", engines, repeated, args.rounds, batch == 1)
            yield ratio >= target, f"batch {batch} {name}: {ratio:.2f} times CTranslate2, for a target of {target}"


def main() -> None:
    parser = speed.argument_parser(__doc__)
    parser.add_argument("--simulate", action="store_true")
    parser.add_argument("--lines", type=int, default=200)
    parser.add_argument("--methods", nargs="*", default=METHODS)
    args = parser.parse_args(namespace=argparse.Namespace(device="cuda", kernels="best"))
    args.on_gpu = ["--device=cuda", *["--simulate-gpu"] * args.simulate]
    verdicts = []
    for check in [probe, parity] if args.simulate else [probe, parity, half_precision, timing]:
        for passed, text in check(args):
            verdicts.append(f"{'passed' if passed else 'FAILED'}: {text}")
            print(verdicts[-1], file=sys.stderr, flush=True)
    print("", *verdicts, *["No GPU has run."] * args.simulate, sep="\n")
    sys.exit(any(verdict.startswith("FAILED") for verdict in verdicts))


if __name__ == "__main__":
    main()
