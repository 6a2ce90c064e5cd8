"""Compares the example decoder with a search that lists every derivation, on a tiny random corpus.

check_decoder.py DECODER TERMWEAVE
"""

import json
import math
import random
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

DECODER, TERMWEAVE = (Path(path).resolve() for path in sys.argv[1:3])
SOURCES, TARGETS = "abc", "xyz"
# The table lacks `q`, which is copied.
SENTENCES = ("a b c a", "c c b a b", "b q a c", "a")
DISTORTION = 3
COLUMNS = ("inverse_phrase", "inverse_lexical", "direct_phrase", "direct_lexical")
FEATURES = (*COLUMNS, "phrase_count", "word_count", "distortion", "lm", "eitm", "edtm", "eitm_reverse", "edtm_reverse")
NO_PRUNING = ("--beam", 10**6, "--expansions", 10**6, "--distortion", DISTORTION)

Words = tuple[str, ...]
Links = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Phrase:
    source: Words
    target: Words
    links: Links
    probabilities: tuple[float, ...]


@dataclass
class Translation:
    text: str
    links: str
    features: dict[str, float]


def pharaoh(links: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{j}-{i}" for j, i in links)


class DecoderTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder, self.random = Path(folder.name), random.Random(1)
        corpus = [self.phrase(tuple(self.random.choices(SOURCES, k=5)), 5) for _ in range(60)]
        self.write_pairs([(" ".join(each.source), " ".join(each.target), pharaoh(each.links)) for each in corpus])
        self.output(TERMWEAVE, "etm", "train", "source", "target", "--links", "links", "--out", "etm")
        sources = [*product(SOURCES), *product(SOURCES), *product(SOURCES, repeat=2), ("c", "b", "a")]
        self.table = [self.phrase(source, self.random.randint(1, 3)) for source in sources]
        self.write_table("table", self.table)
        self.write_trigrams()
        self.weights = {name: self.random.uniform(0.1, 1) for name in FEATURES} | {"word_count": 2, "distortion": 0.1}
        self.write("weights", [json.dumps({"format": 1, "weights": self.weights})])

    def phrase(self, source: Words, length: int) -> Phrase:
        """Any word may have no link or several."""
        cells = product(range(len(source)), range(length))
        links = tuple(cell for cell in cells if self.random.random() < 1.5 / (len(source) + 1))
        probabilities = tuple(self.random.uniform(0.1, 1) for _ in COLUMNS)
        return Phrase(source, tuple(self.random.choices(TARGETS, k=length)), links, probabilities)

    def write(self, name: str, lines: Iterable[str]) -> None:
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines))

    def write_pairs(self, pairs: list[tuple[str, str, str]]) -> None:
        for at, name in enumerate(("source", "target", "links")):
            self.write(name, (pair[at] for pair in pairs))

    def write_table(self, name: str, table: list[Phrase]) -> None:
        fields = ((each.source, each.target, map(str, each.probabilities), [pharaoh(each.links)]) for each in table)
        self.write(name, (" ||| ".join(" ".join(field) for field in line) for line in fields))

    def write_trigrams(self) -> None:
        """Every n-gram of the target words is listed, so that only `<unk>` backs off, at no cost."""
        starts, ends = ("<s>", *TARGETS), (*TARGETS, "</s>")
        orders: list[list[Words]] = [
            list(product(("<unk>", "<s>", *ends))),
            list(product(starts, ends)),
            list(product(starts, TARGETS, ends)),
        ]
        self.log10: dict[Words, float] = {gram: -self.random.uniform(0.1, 2) for grams in orders for gram in grams}
        lines = ["\\data\\", *(f"ngram {n}={len(grams)}" for n, grams in enumerate(orders, 1))]
        for n, grams in enumerate(orders, 1):
            lines += ["", f"\\{n}-grams:", *(f"{self.log10[gram]}\t{' '.join(gram)}" for gram in grams)]
        self.write("lm", [*lines, "", "\\end\\"])

    def language_model(self, text: str) -> float:
        words = ("<s>", *(word if word in TARGETS else "<unk>" for word in text.split()), "</s>")
        suffixes = (
            [words[start : end + 1] for start in range(max(0, end - 2), end + 1)] for end in range(1, len(words))
        )
        return math.log(10) * sum(next(self.log10[gram] for gram in each if gram in self.log10) for each in suffixes)

    def start(self, *command: object, given: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(list(map(str, command)), cwd=self.folder, input=given, capture_output=True, text=True)

    def output(self, *command: object, given: str = "") -> list[str]:
        done = self.start(*command, given=given)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.splitlines()

    def command(self, *options: object) -> tuple[object, ...]:
        return (DECODER, "--table", "table", "--lm", "lm", "--etm", "etm", "--weights", "weights", *options)

    def n_best(self, sentence: str, *options: object) -> list[Translation]:
        translations = []
        for line in self.output(*self.command("--n-best", 200, *options), given=sentence):
            _, text, values, _, links = line.split(" ||| ")
            words = values.replace("=", "").split()
            translations.append(Translation(text, links, dict(zip(words[::2], map(float, words[1::2]), strict=True))))
        return translations

    def forward_scores(self, sentence: str, translations: list[Translation]) -> list[dict[str, float]]:
        """What `etm score` gives the whole sentence pairs."""
        self.write_pairs([(sentence, each.text, each.links) for each in translations])
        lines = self.output(TERMWEAVE, "etm", "score", "source", "target", "--links", "links", "--etm", "etm")
        return [{"eitm": float(line.split()[0]), "edtm": float(line.split()[1])} for line in lines]

    def reverse_scores(self, phrase: Phrase) -> dict[str, float]:
        """They are defined for a phrase alone, so they are taken from a search that has nothing else."""
        self.write_table("one", [phrase])
        found = self.n_best(" ".join(phrase.source), "--table", "one")
        alone = next(each.features for each in found if each.features["phrase_count"] == 1)
        return {name: alone[name] for name in FEATURES[-2:]}

    def derivations(self, words: Words, left: frozenset[int], end: int) -> Iterator[list[tuple[int, Phrase]]]:
        """Every sequence of phrases, with their starts, that translates the words that are `left`."""
        if not left:
            yield []
        for start, phrase in product(left, self.table):
            span = range(start, start + len(phrase.source))
            fits = words[start : span.stop] == phrase.source and left.issuperset(span)
            can_return = start == min(left) or span.stop - min(left) <= DISTORTION
            if fits and can_return and abs(start - end) <= DISTORTION:
                yield from ([(start, phrase), *rest] for rest in self.derivations(words, left - set(span), span.stop))

    def translation(self, derivation: list[tuple[int, Phrase]], reverse: dict[Phrase, dict[str, float]]) -> Translation:
        features = dict.fromkeys(FEATURES, 0.0)
        words: list[str] = []
        links: list[tuple[int, int]] = []
        end = 0
        for start, phrase in derivation:
            own = dict(zip(COLUMNS, map(math.log, phrase.probabilities), strict=True)) | reverse[phrase]
            own |= {"phrase_count": 1, "word_count": len(phrase.target), "distortion": -abs(start - end)}
            for name, value in own.items():
                features[name] += value
            links += [(start + j, len(words) + i) for j, i in phrase.links]
            words += phrase.target
            end = start + len(phrase.source)
        text = " ".join(words)
        return Translation(text, pharaoh(links), features | {"lm": self.language_model(text)})

    def score(self, translation: Translation) -> float:
        return sum(self.weights[name] * value for name, value in translation.features.items())

    def test_summed_features_equal_etm_score(self) -> None:
        long = " ".join(self.random.choices(SOURCES + "q", k=150))
        for sentence in (*SENTENCES, long):
            found = self.n_best(sentence, "--beam", 5, "--expansions", 30)
            self.assertGreater(len(found), 1)
            for each, whole in zip(found, self.forward_scores(sentence, found), strict=True):
                for name, value in (whole | {"lm": self.language_model(each.text)}).items():
                    self.assertAlmostEqual(each.features[name] / value, 1, places=5)

    def test_recombination_loses_nothing_against_an_exhaustive_search(self) -> None:
        self.table.append(Phrase(("q",), ("q",), ((0, 0),), (math.exp(-10),) * 4))
        reverse = {phrase: self.reverse_scores(phrase) for phrase in self.table}
        for sentence in SENTENCES:
            words = tuple(sentence.split())
            every = [
                self.translation(each, reverse) for each in self.derivations(words, frozenset(range(len(words))), 0)
            ]
            for each, whole in zip(every, self.forward_scores(sentence, every), strict=True):
                each.features |= whole
            best_of_text = {each.text: each for each in sorted(every, key=self.score)}
            expected = sorted(best_of_text.values(), key=self.score, reverse=True)[:200]
            found = self.n_best(sentence, *NO_PRUNING)
            self.assertEqual(len({each.text for each in found}), len(expected))
            for each, right in zip(found, expected, strict=True):
                self.assertAlmostEqual(self.score(each), self.score(right), places=3)
                self.assertAlmostEqual(self.score(each), self.score(best_of_text[each.text]), places=3)

    def test_weights_tuned_on_its_lists_bring_out_the_reference(self) -> None:
        sentence = SENTENCES[1]
        reference = max(self.n_best(sentence, *NO_PRUNING), key=lambda each: each.features["word_count"]).text
        self.write_pairs([(sentence, reference, "")])
        self.assertNotEqual(self.output(*self.command(*NO_PRUNING), given=sentence), [reference])
        self.write("list", self.output(*self.command(*NO_PRUNING, "--n-best", 10**6), given=sentence))
        self.output(
            TERMWEAVE, "etm", "tune", "source", "list", "target", "--features", ",".join(FEATURES), "--out", "weights"
        )
        picked = self.output(TERMWEAVE, "etm", "rescore", "source", "list", "--weights", "weights")
        self.assertEqual(picked, [reference])

    def test_an_empty_line_stays_empty(self) -> None:
        self.assertEqual(self.output(*self.command(), given="q\n\nq\n"), ["q", "", "q"])

    def test_bad_input_is_refused_with_its_place(self) -> None:
        for option, content, message in (
            ("--table", "a ||| x ||| 1 1 1 1", "bad:1: expected `source |||"),
            ("--table", "a ||| x ||| 1 1 1 -1 ||| 0-0", "bad:1: a probability is negative"),
            ("--table", "a ||| x ||| 1 1 1 1 ||| 0-1", "bad:1: a link is out of range"),
            ("--weights", '{"format": 1, "weights": {"score": 1}}', "bad: the decoder has no feature `score`"),
            ("--weights", '{"format": 2, "weights": {}}', "bad: the weights have a format version other than 1"),
            ("--etm", "text", "not an ETM file"),
        ):
            self.write("bad", [content])
            done = self.start(*self.command(option, "bad"), given="a")
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn(message, done.stderr)
        self.assertIn("input:1: the sentence has more than", self.start(*self.command(), given="a " * 1001).stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
