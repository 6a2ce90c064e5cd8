"""Makes the tables in docs/evaluation.md. Run it with `make tables DATA=FOLDER FLAGS='NAME...'`.

Translations are kept in the work folder and used again, so empty it after a change.
"""

import argparse
import json
import random
import re
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from bench import Bench, Case, read, row
from grammar import grammar, rare, term_time

METHODS = ["none", "vdba", "att-output", "att-input", "eam-output", "eam-input", "guided"]


def layers(bench: Bench) -> None:
    row("Layer", "att-output en-fr", "en-ro", "att-input en-fr", "en-ro")
    for layer in range(1, 7):
        settings = [(to, f"--method=att-{side}") for side in ("output", "input") for to in ("fr", "ro")]
        row(layer, *(bench.error_rate(*setting, f"--layer={layer}") for setting in settings))


def alignment(bench: Bench) -> None:
    row("Method", "en-fr", "en-ro")
    for method in ["att-output", "eam-output", "att-input", "eam-input"]:
        row(method, *(bench.error_rate(to, f"--method={method}") for to in ("fr", "ro")))


def terms(bench: Bench) -> None:
    row("Set", "Method", "BLEU", "Term rate", "CSR", "Placed", "Surplus repeats", "Terms", "p against none")
    bench.compare_methods(bench.data / "terms/iate.ende.jsonl", "de", bench.methods)
    bench.compare_methods(bench.data / "terms/wiktionary.ende.jsonl", "de", bench.methods)
    bench.compare_methods(bench.data / "terms/wmt21.enfr.jsonl", "fr", ["none", "guided"])


def sampled(bench: Bench) -> None:
    row("Set", "Method", "BLEU", "Term rate", "CSR", "Placed", "Surplus repeats", "Terms", "p against none")
    for to in ("de", "ro"):
        sides = [f"newstest2016.en{to}.{side}" for side in ("en", to)]
        files = [bench.write(f"first.{name}", bench.lines(f"news/{name}")[:1000]) for name in sides]
        cases = bench.run(f"sampled.en{to}.jsonl", "eval", "sample", *files, "--from=en", f"--to={to}", "--seed=1")
        bench.compare_methods(cases, to, bench.methods)


def senses(bench: Bench, lines: slice = slice(0, 3000, 3)) -> None:
    """A sense counts if a word of the output holds its lemma, as in a compound or with an ending."""
    shuffler, cases = random.Random(1), bench.cases("wsd/mucow.ende.jsonl")[lines]

    def with_candidates(case: Case, lemmas: list[str]) -> Case:
        # The ambiguous words are nouns, which German capitalises.
        targets = shuffler.sample([lemma.capitalize() for lemma in lemmas], len(lemmas))
        return case | {"terms": [{"source": case["word"], "target": targets, "stemmed": True}]}

    every = bench.write("senses.jsonl", [with_candidates(case, case["correct"] + case["incorrect"]) for case in cases])
    right = bench.write("right-sense.jsonl", [with_candidates(case, case["correct"]) for case in cases])
    references = bench.write("senses.de", [case["reference"] for case in cases])
    row("Candidates", "Method", "BLEU", "Right", "Wrong", "Right / (right + wrong)")
    runs = [("none", every, "none"), ("all senses", every, "eam-output"), ("all senses", every, "guided")]
    for label, source, method in [*runs, ("the right sense", right, "guided")]:
        output = bench.translate(source, "de", method, f"--method={method}")
        good = bad = 0
        for case, text in zip(cases, read(output), strict=True):
            longest = max(
                (lemma for lemma in case["correct"] + case["incorrect"] if lemma in text.lower()), key=len, default=""
            )
            good, bad = good + (longest in case["correct"]), bad + (longest in case["incorrect"])
        row(label, method, bench.measure("bleu", output, references)["bleu"], good, bad, f"{good / (good + bad):.1%}")


def news(bench: Bench, label: str, *options: object) -> None:
    source, references = (bench.data / f"news/newstest2016.ende.{side}" for side in ("en", "de"))
    output, default = bench.translate(source, "de", label, *options), bench.translate(source, "de", "default")
    found = bench.measure("bleu", output, references, "--baseline", default)
    row(label, found["bleu"], found["bootstrap"]["interval"])


def shortcuts(bench: Bench) -> None:
    row("newstest2016 en-de", "BLEU", "95% interval against the default")
    news(bench, "default")
    news(bench, "f32-exact", "--precision=f32", "--exact")


def glossary(bench: Bench) -> None:
    cases = bench.cases("terms/iate.ende.jsonl") + bench.cases("terms/wiktionary.ende.jsonl")
    entries = dict.fromkeys(f"{term['source']}\t{term['target']}" for case in cases for term in case["terms"])
    path = bench.write("glossary.tsv", ["en\tde", *entries])
    row("newstest2016 en-de", "BLEU", "95% interval against the default")
    news(bench, "default")
    news(bench, "preferred", "--glossary", path, "--glossary-preferred")
    news(bench, "required", "--glossary", path)


def warnings(bench: Bench) -> None:
    row("Set", "BLEU", "Lines with a warning")
    for name, to in [("newstest2016.ende", "de"), ("newstest2014.enfr", "fr"), ("newstest2016.enro", "ro")]:
        found = read(bench.translate(bench.data / f"news/{name}.en", to, "json", "--output=jsonl", "--no-alignment"))
        results = [json.loads(line) for line in found]
        texts = bench.write(f"{name}.text", [result["text"] for result in results])
        bleu = bench.measure("bleu", texts, bench.data / f"news/{name}.{to}", "--fold-cedillas")["bleu"]
        row(name, bleu, f"{sum(bool(result['warnings']) for result in results) / len(results):.1%}")


def long(bench: Bench) -> None:
    """The last clause is lost if the EAM, which the review does not use, links under a third of its longer words."""
    lines = [line for to in ("de", "fr", "ro") for line in bench.lines(f"train/en{to}.en")]
    lines = list(dict.fromkeys(line for line in lines if re.fullmatch(r"[^.!?]+\.", line) and len(line.split()) >= 60))
    random.Random(1).shuffle(lines)
    source = bench.write("long.en", lines[:100])
    row("To", "Last clause lost", "Of those without a warning", "Lines with a warning")
    for to in ("de", "fr", "ro"):
        results = [json.loads(line) for line in read(bench.translate(source, to, f"{to}.json", "--output=jsonl"))]
        lost = []
        for line, result in zip(read(source), results, strict=True):
            words = list(re.finditer(rb"\w{4,}", line.encode()))[-8:]
            clause = [word for word in words if word.start() > line.encode().rfind(b", ")] or words
            linked = sum(
                any(start <= word.start() < end for start, end, _, _ in result["alignment"]) for word in clause
            )
            lost += [result] * (3 * linked < len(clause))
        row(to, len(lost), sum(not one["warnings"] for one in lost), sum(bool(one["warnings"]) for one in results))


def markup(bench: Bench) -> None:
    """A pair encloses the right words if it shares half of its words with the reference's pair (Dice)."""

    def parse(text: str) -> ElementTree.Element:
        return ElementTree.fromstring(f"<root>{text}</root>")

    def plain(element: ElementTree.Element) -> str:
        return "".join(element.itertext())

    def words(element: ElementTree.Element) -> set[str]:
        return set(re.findall(r"\w+", plain(element).lower()))

    def tags(text: str) -> list[str]:
        return sorted(re.findall("<[^>]*>", text))

    cases = bench.cases("markup/salesforce.ende.jsonl")
    marked = read(
        bench.translate(bench.write("marked.en", [case["source"] for case in cases]), "de", "xml", "--markup=xml")
    )
    bare = bench.translate(bench.write("bare.en", [plain(parse(case["source"])) for case in cases]), "de", "default")
    references = bench.write("bare.de", [plain(parse(case["reference"])) for case in cases])
    stripped = bench.write("stripped.de", [plain(parse(text)) for text in marked])
    pairs = right = 0
    for case, text in zip(cases, marked, strict=True):
        for wanted in filter(words, parse(case["reference"]).iterfind(".//*")):
            found = map(words, parse(text).iter(wanted.tag))
            pairs += 1
            right += any(4 * len(own & words(wanted)) >= len(own) + len(words(wanted)) for own in found)
    row(
        "Same tags as the source",
        sum(tags(case["source"]) == tags(text) for case, text in zip(cases, marked, strict=True)),
    )
    row("BLEU with tags stripped afterwards", bench.measure("bleu", stripped, references)["bleu"])
    row("BLEU with tags stripped beforehand", bench.measure("bleu", bare, references)["bleu"])
    row("Pairs around the right words", f"{right} of {pairs}")


def main() -> None:
    tables: list[Callable[[Bench], None]] = [layers, alignment, terms, sampled, senses, shortcuts, glossary]
    tables += [warnings, long, markup, grammar, rare, term_time]
    by_name = {table.__name__: table for table in tables}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(by_name)}; the default is all")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--running", type=str.split, default=[], help="such as --running=--quality=best")
    parser.add_argument("--termweave", default="target/release/termweave")
    parser.add_argument("--work", type=Path, default=Path("target/tables"))
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    for name in args.tables or by_name:
        print(f"\n{name}\n", flush=True)
        by_name[name](Bench(args.data, args.work, args.termweave, args.methods, args.running))


if __name__ == "__main__":
    main()
