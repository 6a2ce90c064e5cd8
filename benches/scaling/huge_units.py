"""One unit of any length, with a translation."""

import sys
from dataclasses import dataclass

from growing_files import SOURCE, TARGET, Format


@dataclass(frozen=True)
class HugeUnit:
    """Its two texts and its glossary's row are repeated, as the unit of a `Format` is."""

    source: str
    target: str
    row: str = ""
    start: str = ""
    end: str = ""
    # The most repeats that termweave takes.
    most: int = sys.maxsize

    def texts(self, count: int) -> list[str]:
        return [Format("", self.start, own, self.end).text(count).strip() for own in (self.source, self.target)]

    def glossary(self, count: int) -> str:
        return Format("", "en,pt,status\nvalve,válvula,\n", self.row).text(count)


TERM = "#W,#Wl,\n"
UNITS = {
    "Sentences with one term": HugeUnit(f"{SOURCE} ", f"{TARGET} "),
    "Terms": HugeUnit("Open the #W. ", "Abra o #Wl. ", TERM),
    "Deprecated terms": HugeUnit("Open the #W. ", "Abra o #Wr. ", TERM + "#W,#Wr,deprecated\n"),
    "Missing terms in one sentence": HugeUnit("the #W, ", "a casa, ", TERM),
    "Tags": HugeUnit("Open <b>valve</b> #N now. ", "Abra a <b>válvula</b> #N agora. "),
    "Missing tags in one sentence": HugeUnit('<a id="#N">the door</a>, ', "a porta, "),
    "Placeholders": HugeUnit("Open {a#N} now. ", "Abra {a#N} agora. "),
    "Other placeholders in one sentence": HugeUnit("the {a#N}, ", "o {b#N}, "),
    "Unnumbered placeholders": HugeUnit("Open %s now. ", "Abra %s agora. "),
    "Other numbers in one sentence": HugeUnit("for #N, ", "para 7#N0, "),
    "Branches of a selector": HugeUnit(
        f"a#N {{{SOURCE}}} ", f"a#N {{{TARGET}}} ", "", "{a, select, ", "other {}}", 500
    ),
    "Selectors": HugeUnit("{a#N, select, other {Open it.}} ", "{a#N, select, other {Abra.}} ", most=500),
    "Highlights and links": HugeUnit("Open **it** `#W` [now](#N.html). ", "Abra **o** `#W` [agora](#N.html). "),
    "One sentence": HugeUnit("the door is open and ", "a porta está aberta e "),
    "One word": HugeUnit("valve" * 4, "válvula" * 4, start="valve válvula "),
}
