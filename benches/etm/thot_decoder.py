"""Thot's n-best lists in Moses' format, with the word links of each phrase pair."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import thot.alignment as ta
import thot.translation as tt
from corpus import Links, Words, format_links
from thot_training import LONGEST_PHRASE

FEATURES = ("word_penalty", "lm", "target_length", "jump", "source_length", "direct", "inverse")
LIST_LENGTH = 200

PhrasePair = tuple[Words, Words]
LinkedPair = tuple[Words, Words, Links]


def phrases(source: Words, translation: tt.TranslationData) -> Iterator[tuple[int, int, PhrasePair]]:
    """Each phrase pair, after its source and target positions."""
    target, start = tuple(translation.target), 0
    for (first, last), end in zip(translation.source_segmentation, translation.target_segment_cuts, strict=True):
        yield first - 1, start, (source[first - 1 : last], target[start:end])
        start = end


def usual_links(wanted: set[PhrasePair], corpus: Sequence[LinkedPair]) -> dict[PhrasePair, Links]:
    """The links that each phrase pair most often had in training. Moses keeps them in its table; Thot does not."""
    targets_of: defaultdict[Words, set[Words]] = defaultdict(set)
    for source_phrase, target_phrase in wanted:
        targets_of[source_phrase].add(target_phrase)
    seen: defaultdict[PhrasePair, Counter[Links]] = defaultdict(Counter)
    for source, target, links in corpus:
        for start in range(len(source)):
            for end in range(start + 1, min(start + LONGEST_PHRASE, len(source)) + 1):
                targets = targets_of.get(source[start:end])
                if not targets or not (inside := [(j, i) for j, i in links if start <= j < end]):
                    continue
                low, high = min(i for _, i in inside), max(i for _, i in inside)
                for left in range(max(0, high + 1 - LONGEST_PHRASE), low + 1):
                    for right in range(high + 1, min(left + LONGEST_PHRASE, len(target)) + 1):
                        if target[left:right] in targets and sum(left <= i < right for _, i in links) == len(inside):
                            shifted = tuple((j - start, i - left) for j, i in inside)
                            seen[source[start:end], target[left:right]][shifted] += 1
    return {pair: counts.most_common(1)[0][0] for pair, counts in seen.items()}


def diagonal(pair: PhrasePair) -> Links:
    """Links for what training never saw, such as a copied unknown word."""
    sources, targets = map(len, pair)
    return tuple((i * sources // targets, i) for i in range(targets))


class Decoder:
    def __init__(self, folder: Path, corpus: Sequence[LinkedPair]) -> None:
        self.corpus = corpus
        self.model = tt.SmtModel(ta.AlignmentModelType.FAST_ALIGN)
        if not self.model.load_translation_model(str(folder / "tm")):
            raise RuntimeError(f"Thot cannot load the phrase table in {folder}")
        if not self.model.load_language_model(str(folder / "lm")):
            raise RuntimeError(f"Thot cannot load the language model in {folder}")
        # Ten translations of a source phrase, jumps over at most two words, and future costs with distortion.
        self.model.w, self.model.non_monotonicity, self.model.heuristic = 10, 2, 6
        self.model.a, self.model.e = LONGEST_PHRASE, 2

    def n_best(self, sources: Sequence[Words], weights: Mapping[str, float]) -> Iterator[str]:
        self.model.weights = [*(weights[name] for name in FEATURES), 0.0]
        decoder = tt.SmtDecoder(self.model)
        decoder.s, decoder.is_breadth_first = 10, True
        lists = [decoder.translate_n(" ".join(source), LIST_LENGTH) for source in sources]
        candidates = [(number, each) for number, translations in enumerate(lists) for each in translations]
        used = {pair for number, each in candidates for _, _, pair in phrases(sources[number], each)}
        usual = usual_links(used, self.corpus)
        for number, each in candidates:
            links = (
                (source_start + j, target_start + i)
                for source_start, target_start, pair in phrases(sources[number], each)
                for j, i in usual.get(pair) or diagonal(pair)
            )
            values = " ".join(
                f"{name}= {value:.5f}" for name, value in zip(FEATURES, each.score_components, strict=False)
            )
            yield f"{number} ||| {' '.join(each.target)} ||| {values} ||| {each.score:.5f} ||| {format_links(links)}"
        # Thot gives up on a sentence that is too long for it.
        yield from (f"{number} |||  |||  ||| 0 ||| " for number, translations in enumerate(lists) if not translations)
