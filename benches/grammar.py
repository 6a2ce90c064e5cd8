"""Makes the sets and tables on grammar in docs/evaluation.md. `tables.py` runs them."""

import json
import random
import re
import subprocess
import time
from collections import Counter
from pathlib import Path

from bench import Bench, Case, read, row

NEWS = {"de": "news/newstest2016.ende", "fr": "news/newstest2014.enfr", "ro": "news/newstest2016.enro"}
WORD = re.compile(r"\w+|[^\w\s]")
AFTER_DETERMINER = re.compile(r"\b(?:the|a|an|this|these|his|its|their|our) (?:[a-z]+ )?$", re.IGNORECASE)
ENDS_PHRASE = re.compile(r"[.,;:]| (?:of|in|on|for|to|with|at|that|is|are|was|were|has|have)\b")


def noun_forms(bench: Bench, to: str) -> dict[str, tuple[str, bool]]:
    """Each form of each noun in the lexicon, with its lemma and whether it is a plural."""
    report = subprocess.check_output([bench.termweave, "setup"], text=True)
    folder = Path(re.findall("^model: (.*)", report, re.MULTILINE)[0])
    entries = (line.split("\t") for line in read(folder / f"lexicon.{to}.tsv"))
    lemmas = dict.fromkeys(entry[0] for entry in entries if entry[1:2] in (["m"], ["f"], ["n"]))
    rows = [f"x\t{lemma.capitalize() if to == 'de' else lemma}\tnoun" for lemma in lemmas]
    table = bench.write(f"nouns.{to}.tsv", [f"en\t{to}\tpos", *rows])
    forms: dict[str, tuple[str, bool]] = {}
    for line in read(bench.run(f"forms.{to}", "glossary", table, "--from=en", f"--to={to}", "--forms")):
        _, lemma, _, _, cells = line.split("\t")
        for name, form in re.findall(r"(?:^|; )([a-z ]+): ([\w-]+)", cells):
            if name != "compound":
                forms.setdefault(f"{form}{'+' if 'plural' in name else ''}", (lemma, "plural" in name))
    return forms


def singular(word: str) -> str:
    return re.sub(r"(?<=[^s])s$", "", re.sub(r"(?<=ch|sh|ss)es$", "", re.sub("ies$", "y", word)))


def noun_pairs(bench: Bench, sides: list[list[str]], to: str, name: str) -> list[list[tuple[str, str]]]:
    """For each line, the English nouns that are linked to just one noun of the reference, as lemmas. A pair must end
    a noun phrase twice, or it may be a wrong link or an adjective."""
    forms = noun_forms(bench, to)
    files = [
        bench.write(f"{name}.words.{nth}", [" ".join(WORD.findall(line)) for line in side])
        for nth, side in enumerate(sides)
    ]
    alignment = read(bench.run(f"{name}.links", "align", *files, "--from=en", f"--to={to}"))
    lines: list[list[tuple[str, str]]] = []
    heads: Counter[tuple[str, str]] = Counter()
    for source, reference, line in zip(*sides, alignment, strict=True):
        words, targets = list(WORD.finditer(source)), WORD.findall(reference)
        links = [tuple(map(int, link.split("-"))) for link in line.split()]
        linked = [(i, j) for i, j in links if len(targets[j]) > 3]
        pairs = []
        for i, j in linked:
            word = words[i][0]
            lemma, _ = forms.get(targets[j] + ("+" if singular(word) != word else ""), ("", False))
            is_alone = sum(i == other for other, _ in linked) == 1 and source.count(singular(word)) == 1
            if lemma and is_alone and word.islower() and AFTER_DETERMINER.search(source[: words[i].start()]):
                pairs.append((singular(word), lemma))
                heads[pairs[-1]] += bool(ENDS_PHRASE.match(source, words[i].end()))
        lines.append(pairs)
    return [[pair for pair in pairs if heads[pair] > 1] for pairs in lines]


def unchosen_terms(bench: Bench, sides: list[list[str]], to: str, name: str) -> list[Case]:
    """Lines with a noun of their reference that the model does not write."""
    pairs = noun_pairs(bench, sides, to, name)
    drafts = read(bench.translate(bench.write(f"{name}.en", sides[0]), to, "default"))
    cases = []
    for source, reference, draft, own in zip(*sides, drafts, pairs, strict=True):
        lacking = [pair for pair in own if pair[1][:-1].lower() not in draft.lower()]
        terms = [{"source": word, "target": lemma, "stemmed": True} for word, lemma in lacking[:1]]
        cases += [{"source": source, "reference": reference, "terms": terms}] * bool(terms)
    return cases


def grammar(bench: Bench) -> None:
    """Leaves the translations for a reviewer in the work folder."""
    row("To", "Sentences", "BLEU without terms", "With terms", "Terms")
    for to, name in NEWS.items():
        sides = [bench.lines(f"{name}.{side}") for side in ("en", to)]
        cases = unchosen_terms(bench, sides, to, f"news.{to}")
        source = bench.write(f"unchosen.{to}.jsonl", cases)
        references = bench.write(f"unchosen.{to}.ref", [case["reference"] for case in cases])
        results = [json.loads(line) for line in read(bench.translate(source, to, "json", "--output=jsonl"))]
        texts = bench.write(f"unchosen.{to}.text", [result["text"] for result in results])
        outputs = [bench.translate(source, to, "none", "--method=none"), texts]
        scores = [bench.measure("bleu", output, references, "--fold-cedillas")["bleu"] for output in outputs]
        row(to, len(cases), *scores, f"{applied(results):.1%}")


def applied(results: list[Case]) -> float:
    terms = [term for result in results for term in result["terms"] if term["source_span"]]
    return sum(term["status"] == "applied" for term in terms) / len(terms)


def rare_terms(bench: Bench, to: str) -> list[Case]:
    """1,000 lines in which one noun gets a noun that is drawn from the whole lexicon. Where lines are too few,
    some come again with another noun."""
    sides = [bench.lines(f"{NEWS[to]}.{side}") for side in ("en", to)]
    lemmas, chooser = sorted({lemma for lemma, _ in noun_forms(bench, to).values()}), random.Random(1)
    lines = list(zip(sides[0], noun_pairs(bench, sides, to, f"news.{to}"), strict=True))
    cases = [
        {"source": source, "terms": [{"source": pairs[nth][0], "target": chooser.choice(lemmas), "stemmed": True}]}
        for nth in (0, 1)
        for source, pairs in lines
        if len(pairs) > nth
    ]
    return cases[:1000]


def linked_words(result: Case, source: str) -> set[int]:
    """Where the source's longer words begin that have a link."""
    words = re.finditer(rb"[A-Za-z]{4,}", source.encode())
    return {
        word.start() for word in words if any(start <= word.start() < end for start, end, *_ in result["alignment"])
    }


def rare(bench: Bench) -> None:
    """A sentence has collapsed if it has lost a third of its words to the term, and two at least."""
    row("To", "Sentences", "Terms", "Collapsed", "Lost the links of three words", "Of those without a warning")
    for to in NEWS:
        cases = rare_terms(bench, to)
        source = bench.write(f"rare.{to}.jsonl", cases)
        without, results = (
            [
                json.loads(line)
                for line in read(bench.translate(source, to, method, f"--method={method}", "--output=jsonl"))
            ]
            for method in ("none", "guided")
        )
        collapsed, lost = 0, []
        for case, before, after in zip(cases, without, results, strict=True):
            lengths = [len(result["text"].split()) for result in (before, after)]
            collapsed += lengths[0] - lengths[1] >= max(2, lengths[0] / 3)
            missing = linked_words(before, case["source"]) - linked_words(after, case["source"])
            lost += [after] * (len(missing) >= 3)
        row(to, len(cases), f"{applied(results):.1%}", collapsed, len(lost), sum(not one["warnings"] for one in lost))


def term_time(bench: Bench) -> None:
    """The best of three alternating runs on one thread, less the time to load. Nothing else may be running."""
    row("Terms", "To", "Batch size", "Time with terms, against without")
    sets = [("rare", to, rare_terms(bench, to)[:100]) for to in NEWS]
    for name, to, cases in [*sets, ("IATE", "de", bench.cases("terms/iate.ende.jsonl")[:100])]:
        inputs = [cases[:1], [{"source": case["source"]} for case in cases], cases]
        for size in (1, 32):
            command = [bench.termweave, "translate", "--from=en", f"--to={to}", "--input=jsonl", "--threads=1"]
            times = [float("inf")] * len(inputs)
            for nth in [*range(len(inputs))] * 3:
                given, started = "".join(json.dumps(case) + "\n" for case in inputs[nth]), time.perf_counter()
                subprocess.run(
                    [*command, f"--batch-size={size}"], input=given.encode(), capture_output=True, check=True
                )
                times[nth] = min(times[nth], time.perf_counter() - started)
            row(name, to, size, f"{(times[2] - times[0]) / (times[1] - times[0]):.2f}")
