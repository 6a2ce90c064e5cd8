"""Word links for the training text."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import thot.alignment as ta
from corpus import Links, Words, format_links, tokenized, write_lines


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


def training_links(texts: Path, work: Path) -> Path:
    """Tokenises the training text into `work` and aligns it, English first, once for all experiments."""
    sources, targets = tokenized(texts, work, "train.en"), tokenized(texts, work, "train.de")
    path = work.parent / f"train-{len(sources)}.links"
    if not path.exists():
        write_lines(path, map(format_links, align(sources, targets)))
    return path
