"""Guta et al.'s experiment, German to English, with examples/cpp/decoder. All text is in lower-case `13a` tokens."""

import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import phrases
from corpus import format_links, parse_links, read_lines, tokenized, write_lines
from reranking import Lists, Program, Termweave, write_weights
from results import ALL_FOUR, BASELINE, FEATURE_SETS, SEEDS, changes, measure, print_table
from sacrebleu.metrics.bleu import BLEU
from word_links import training_links

LM_ORDER = 4
# Tuning ends after so many rounds, or when a round adds less than this share to the pool of candidates.
ROUNDS, LEAST_GROWTH = 8, 0.02
RESTARTS = 2
TUNING_LIST, RESCORING_LIST = 100, 200
# Half of the decoder's defaults, which the test set is translated with.
TUNING_SEARCH = ("--expansions", 500, "--beam", 50)
# Moses' defaults. The ETM's features start at 0.
FIRST_WEIGHTS = {
    **dict.fromkeys(("inverse_phrase", "inverse_lexical", "direct_phrase", "direct_lexical", "phrase_count"), 0.2),
    "word_count": 1.0,
    "distortion": 0.3,
    "lm": 0.5,
}


class System:
    """The models in `work`, and the decoder that uses them."""

    def __init__(self, termweave: Termweave, texts: Path, work: Path) -> None:
        self.termweave, self.work = termweave, work
        self.programs = work.parent / "build" / "bin"
        self.etm, self.lm = work / "model.etm", work / "model.lm"
        if not (work / "test.table").exists():
            self.train(texts)
        self.bleu = BLEU(force=True, references=[read_lines(work / "tune.en")])

    def train(self, texts: Path) -> None:
        work = self.work
        text = {file.name: tokenized(texts, work, file.name) for file in texts.iterdir()}
        links = [phrases.transposed(parse_links(line)) for line in read_lines(training_links(texts, work))]
        links_file = write_lines(work / "train.links", map(format_links, links))
        self.termweave.run(
            "etm", "train", work / "train.de", work / "train.en", "--links", links_file, "--out", self.etm
        )

        arpa, memory = work / "model.arpa", ("--memory", "500M", "--temp_prefix", work)
        Program(self.programs / "lmplz").run("--order", LM_ORDER, *memory, "--text", work / "train.en", "--arpa", arpa)
        Program(self.programs / "build_binary").run(arpa, self.lm)

        wanted = {part: phrases.source_phrases(text[f"{part}.de"]) for part in ("tune", "test")}
        corpus = list(zip(text["train.de"], text["train.en"], links, strict=True))
        table = phrases.table(corpus, wanted["tune"] | wanted["test"])
        for part, sources in wanted.items():
            write_lines(work / f"{part}.table", (line for source in sorted(sources) for line in table.get(source, ())))

    def decode(self, part: str, weights: Path, out: Path, *options: object) -> list[float]:
        """Returns the CPU seconds of loading and of translating."""
        models = ("--table", self.work / f"{part}.table", "--lm", self.lm, "--weights", weights)
        command = [str(word) for word in (self.programs / "decoder", *models, *options)]
        partial = out.with_name(f"{out.name}.partial")
        with (self.work / f"{part}.de").open() as source, partial.open("w") as output:
            done = subprocess.run(command, stdin=source, stdout=output, stderr=subprocess.PIPE, text=True)
        if done.returncode != 0:
            sys.exit(done.stderr)
        partial.replace(out)
        return [float(seconds) for seconds in re.findall(r"\d[\d.]*", done.stderr)]

    def with_etm(self, added: Sequence[str]) -> tuple[object, ...]:
        return ("--etm", self.etm) if added else ()

    def lists(self, part: str, n_best: Path) -> Lists:
        return Lists(self.work / f"{part}.de", n_best, self.work / f"{part}.en")

    def tune(self, added: Sequence[str], seed: int) -> Path:
        """As in Moses: decode, pool the lists, MERT, and again. Returns the weights that decoded best."""
        name = "-".join((*added, f"seed{seed}"))
        if (self.work / f"{name}.json").exists():
            return self.work / f"{name}.json"
        weights = write_weights(self.work / "first.json", FIRST_WEIGHTS)
        n_best = self.work / ("first-etm.nbest" if added else "first.nbest")
        pool: dict[str, str] = {}
        tried: dict[Path, float] = {}
        for number in range(ROUNDS + 1):
            if number > 0:
                pooled = self.lists("tune", write_lines(self.work / "pool.nbest", pool.values()))
                start, weights, n_best = weights, self.work / f"{name}.{number}.json", self.work / "round.nbest"
                options = ("--start", start, "--seed", 100 * seed + number, "--restarts", RESTARTS)
                self.termweave.tune(pooled, (*FIRST_WEIGHTS, *added), weights, *options)
            # The first lists are the same for all seeds, and the last ones are not tuned on.
            if number > 0 or not n_best.exists():
                length = TUNING_LIST if number < ROUNDS else 1
                self.decode("tune", weights, n_best, *self.with_etm(added), *TUNING_SEARCH, "--n-best", length)
            lines, known = read_lines(n_best), len(pool)
            pool |= {line.rsplit(" ||| ", 2)[0]: line for line in lines}
            tried[weights] = self.bleu.corpus_score(first_translations(lines), None).score
            print(f"{name}, round {number}: BLEU {tried[weights]:.2f}, {len(pool)} candidates", file=sys.stderr)
            if len(pool) < (1 + LEAST_GROWTH) * known:
                break
        return write_lines(self.work / f"{name}.json", read_lines(max(tried, key=tried.__getitem__)))

    def translate(self, added: Sequence[str], seed: int) -> list[str]:
        weights = self.tune(added, seed)
        out = weights.with_suffix(".txt")
        if not out.exists():
            self.decode("test", weights, out, *self.with_etm(added))
        return read_lines(out)

    def rescore(self, seed: int) -> list[str]:
        """The baseline's lists, reranked with all four features."""
        out = self.work / f"rescored-seed{seed}.txt"
        if not out.exists():
            weights = self.tune((), seed)
            lists = {part: self.lists(part, self.work / f"{part}.nbest") for part in ("tune", "test")}
            for part, each in lists.items():
                self.decode(part, weights, each.n_best, "--n-best", RESCORING_LIST)
            features = (*FIRST_WEIGHTS, *FEATURE_SETS[ALL_FOUR])
            write_lines(out, self.termweave.rerank(self.etm, lists["tune"], lists["test"], features, weights, seed))
        return read_lines(out)

    def print_times(self) -> None:
        """Each seed's two systems translate the test set, in turns."""
        seconds: dict[str, list[list[float]]] = {BASELINE: [], ALL_FOUR: []}
        for seed in SEEDS:
            for name, runs in seconds.items():
                added = FEATURE_SETS[name]
                runs.append(self.decode("test", self.tune(added, seed), self.work / "timed.txt", *self.with_etm(added)))
        print("\n| Median CPU seconds | Loading | Translating |\n|---|---|---|")
        for name, runs in seconds.items():
            loading, translating = map(median, zip(*runs, strict=True))
            print(f"| {name} | {loading:.2f} | {translating:.2f} |")


def first_translations(n_best: Sequence[str]) -> list[str]:
    first: dict[str, str] = {}
    for line in n_best:
        number, text, _ = line.split(" ||| ", 2)
        first.setdefault(number, text)
    return list(first.values())


def run(termweave: Termweave, texts: Path, work: Path) -> None:
    system = System(termweave, texts, work)
    rescored = "All four, in rescoring alone"
    runs = {name: [system.translate(added, seed) for seed in SEEDS] for name, added in FEATURE_SETS.items()}
    runs[rescored] = [system.rescore(seed) for seed in SEEDS]
    scores = {name: measure(each, read_lines(work / "test.en")) for name, each in runs.items()}
    print_table(scores)
    print("\nThe search against rescoring: BLEU {}, TER {}".format(*changes(scores[ALL_FOUR], scores[rescored])))
    system.print_times()
