"""Moses' phrase table from word-linked text (Koehn et al. 2003), with Kneser-Ney smoothing (Foster et al. 2006)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import prod

from corpus import Links, Words, format_links

LONGEST_PHRASE = 5
MOST_TRANSLATIONS = 30
EMPTY = ""

LinkedPair = tuple[Words, Words, Links]


def transposed(links: Links) -> Links:
    return tuple((i, j) for j, i in links)


def consistent_spans(sources: int, targets: int, links: Links) -> Iterator[tuple[int, int, int, int]]:
    """Each source and target span that share a link, and that no link leaves."""
    targets_of: list[list[int]] = [[] for _ in range(sources)]
    links_of_target = [0] * targets
    for j, i in links:
        targets_of[j].append(i)
        links_of_target[i] += 1
    for start in range(sources):
        inside: list[int] = []
        for end in range(start + 1, min(start + LONGEST_PHRASE, sources) + 1):
            inside += targets_of[end - 1]
            if not inside:
                continue
            low, high = min(inside), max(inside) + 1
            if high - low > LONGEST_PHRASE:
                break
            if sum(links_of_target[low:high]) > len(inside):
                continue
            # The target side may take in unlinked neighbours.
            for left in range(low, max(high - LONGEST_PHRASE, 0) - 1, -1):
                if left < low and links_of_target[left]:
                    break
                for right in range(high, min(left + LONGEST_PHRASE, targets) + 1):
                    if right > high and links_of_target[right - 1]:
                        break
                    yield start, end, left, right


def givens(given: Words, produced: Words, links: Links) -> Iterator[tuple[str, list[str]]]:
    """Each produced word with the words that it is linked to, or with the empty word."""
    linked: list[list[str]] = [[] for _ in produced]
    for j, i in links:
        linked[i].append(given[j])
    return ((word, words or [EMPTY]) for word, words in zip(produced, linked, strict=True))


class Lexicon:
    """Relative frequencies of linked words, in one direction."""

    def __init__(self, corpus: Iterable[LinkedPair]) -> None:
        self.pairs = Counter((given, word) for pair in corpus for word, linked in givens(*pair) for given in linked)
        self.totals: Counter[str] = Counter()
        for (given, _), count in self.pairs.items():
            self.totals[given] += count

    def weight(self, given: Words, produced: Words, links: Links) -> float:
        return prod(
            sum(self.pairs[each, word] / self.totals[each] for each in linked) / len(linked)
            for word, linked in givens(given, produced, links)
        )


class Side:
    """How often each phrase of one language occurs, and with how many of the other's."""

    def __init__(self, counts: Iterable[tuple[str, int]]) -> None:
        self.totals: defaultdict[str, int] = defaultdict(int)
        self.partners: defaultdict[str, int] = defaultdict(int)
        for phrase, count in counts:
            self.totals[phrase] += count
            self.partners[phrase] += 1


def source_phrases(sentences: Iterable[Words]) -> set[str]:
    return {
        " ".join(words[start : start + length])
        for words in sentences
        for start in range(len(words))
        for length in range(1, LONGEST_PHRASE + 1)
    }


def table(corpus: Sequence[LinkedPair], wanted: set[str]) -> dict[str, list[str]]:
    """The lines for each source phrase of `wanted`. The probabilities are those of the whole corpus."""
    counts: defaultdict[tuple[str, str], int] = defaultdict(int)
    seen_links: defaultdict[str, defaultdict[str, list[Links]]] = defaultdict(lambda: defaultdict(list))
    for sources, targets, links in corpus:
        for start, end, left, right in consistent_spans(len(sources), len(targets), links):
            source, target = " ".join(sources[start:end]), " ".join(targets[left:right])
            counts[source, target] += 1
            if source in wanted:
                seen_links[source][target].append(tuple([(j - start, i - left) for j, i in links if start <= j < end]))

    of_source, of_target = (Side((pair[at], count) for pair, count in counts.items()) for at in (0, 1))
    counts_of_counts = Counter(counts.values())
    discount = counts_of_counts[1] / (counts_of_counts[1] + 2 * counts_of_counts[2])
    direct = Lexicon(corpus)
    inverse = Lexicon((targets, sources, transposed(links)) for sources, targets, links in corpus)

    def entry(source: str, target: str, seen: list[Links]) -> tuple[float, str]:
        links = Counter(seen).most_common(1)[0][0]
        smoothed = len(seen) - discount * (1 - of_source.partners[source] * of_target.partners[target] / len(counts))
        sources, targets = tuple(source.split()), tuple(target.split())
        columns = (
            smoothed / of_target.totals[target],
            inverse.weight(targets, sources, transposed(links)),
            smoothed / of_source.totals[source],
            direct.weight(sources, targets, links),
        )
        numbers = " ".join(f"{column:.5g}" for column in columns)
        return prod(columns), f"{source} ||| {target} ||| {numbers} ||| {format_links(links)}"

    entries = {source: [entry(source, *each) for each in seen.items()] for source, seen in seen_links.items()}
    return {
        source: [line for _, line in sorted(all_, reverse=True)[:MOST_TRANSLATIONS]] for source, all_ in entries.items()
    }
