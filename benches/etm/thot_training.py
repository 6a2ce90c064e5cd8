"""Trains a phrase-based system with Thot: word links, a phrase table and a trigram model."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import thot.alignment as ta
import thot.common as tc
import thot.translation as tt
from corpus import Links, Words
from machine.optimization import NelderMeadSimplex

LONGEST_PHRASE = 7
LM_ORDER = 3


def align(sources: Sequence[Words], targets: Sequence[Words]) -> list[Links]:
    """Links from Thot's eflomal model in both directions, joined by grow-diag-final-and."""
    models: list[ta.AlignmentModel] = []
    for given, produced in ((sources, targets), (targets, sources)):
        model = ta.EflomalAlignmentModel()
        model.num_samplers, model.deterministic, model.emit_training_alignments = 1, True, True
        for pair in zip(given, produced, strict=True):
            model.add_sentence_pair(*pair)
        model.start_training()
        for _ in range(model.scheduled_iterations):
            model.train()
        model.end_training()
        models.append(model)
    both = ta.SymmetrizedAlignmentModel(*models)
    both.heuristic = ta.SymmetrizationHeuristic.GROW_DIAG_FINAL_AND
    matrices = (both.get_training_alignment(n)[1].to_numpy() for n in range(len(sources)))
    return [tuple((int(j), int(i)) for j, i in np.argwhere(matrix)) for matrix in matrices]


def train_phrases(folder: Path, sources: Sequence[Words], targets: Sequence[Words], links: Sequence[Links]) -> None:
    """Writes the phrase table, and the word models that Thot smooths it with."""
    for name, given, produced in (("swm", targets, sources), ("invswm", sources, targets)):
        model = ta.FastAlignModel()
        for pair in zip(given, produced, strict=True):
            model.add_sentence_pair(*pair)
        model.start_training()
        for _ in range(4):
            model.train()
        model.end_training()
        model.print(str(folder / f"tm_{name}"))
    with (folder / "tm.A3.final").open("w", encoding="utf-8") as giza:
        for source, target, pairs in zip(sources, targets, links, strict=True):
            linked = (" ".join(str(j + 1) for j, i in pairs if i == at) for at in range(len(target)))
            words = " ".join(f"{word} ({{ {positions} }})" for word, positions in zip(target, linked, strict=True))
            giza.write(f"# 1\n{' '.join(source)}\nNULL ({{ }}) {words}\n")
    phrases, parameters = tt.PhraseModel(), tt.PhraseExtractParameters()
    parameters.max_target_phrase_length = LONGEST_PHRASE
    phrases.build(str(folder / "tm.A3.final"), parameters, pseudo_ml=False)
    phrases.print_phrase_table(str(folder / "tm.ttable"), n=20)
    settings = {"lambda": "0.7 0.7", "srcsegmlentable": "Uniform", "trgcutstable": "0.999"}
    for suffix, text in {**settings, "trgsegmlentable": "Geometric"}.items():
        (folder / f"tm.{suffix}").write_text(text)


def ngrams(sentence: Sequence[str]) -> Iterator[Words]:
    padded = ("<s>", *sentence, "</s>")
    for length in range(1, LM_ORDER + 1):
        yield from (padded[at : at + length] for at in range(len(padded) - length + 1))


def train_language_model(folder: Path, targets: Sequence[Words], held_out: Sequence[Words]) -> None:
    """Writes a Jelinek-Mercer model whose weights minimise the perplexity of `held_out`."""
    frequency = Counter(word for sentence in targets for word in sentence)

    counts = Counter(ngram for sentence in targets for ngram in ngrams(sentence))
    counts[("<unk>",)] = sum(count == 1 for count in frequency.values())
    counts[()] = sum(count for ngram, count in counts.items() if len(ngram) == 1)
    path = folder / "lm"

    def write(wanted: Sequence[Words]) -> None:
        lines = (f"{' '.join(n)} {counts[n[:-1]]} {counts[n]}\n" for n in sorted(wanted, key=len) if n and counts[n])
        path.write_text("".join(lines), encoding="utf-8")

    def cost(weights: np.ndarray, _: int = 0) -> float:
        if weights.min() <= 0 or weights.max() >= 1:
            return float("inf")
        (folder / "lm.weights").write_text(f"{LM_ORDER} 3 10 {' '.join(map(str, weights))}\n")
        model = tc.NGramLanguageModel()
        model.load(str(path))
        return -sum(model.get_sentence_log_probability(sentence) for sentence in held_out)

    # Thot reloads the model for each trial, so the search runs on the n-grams that it needs.
    write(list({ngram for sentence in held_out for ngram in ngrams(sentence)}))
    cost(NelderMeadSimplex(0.1, 200, 0.3).find_minimum(cost, [0.5] * (3 * LM_ORDER)).minimizing_point)
    write(list(counts))
    (folder / "lm.wp").write_text("")
