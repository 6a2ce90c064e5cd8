"""What a page shows apart from its words: its blocks in order, each with its inline elements and its code."""

import re
from html.parser import HTMLParser

INLINE = set(
    "a abbr b br code del em i img ins kbd mark s samp small span strong sub sup svg path tt u value var".split()
)
VERBATIM = {"code", "kbd", "pre", "script", "style"}
# These are translated, or derived from what is.
WORDED = {"alt", "aria-label", "content", "lang", "placeholder", "title"}
# What a reader would see of code that has been escaped, of marks that do not work, or of a style sheet.
DEBRIS = re.compile(r"<%|%>|\{[{%]|[%}]\}|\]\(|\*\*|`|!!!|\\[<&$~]|&\w+;|:[a-z_-]{3,}:|\{\s*[\w-]+:")


class Outline(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.blocks: list[list[str]] = [[]]
        self.ids: set[str] = set()
        self.fragments: set[str] = set()
        self.verbatim_depth = 0
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        self.ids.add(values.get("id", ""))
        self.verbatim_depth += tag in VERBATIM
        if tag == "a" and (list(values) == ["id"] or values.get("class") == "headerlink"):
            return
        if values.get("href", "").startswith("#"):
            self.fragments.add(values["href"][1:])
        is_button = values.get("type") in ("button", "submit", "reset")
        worded = WORDED | ({"id"} if re.fullmatch(r"h\d", tag) else {"value"} if is_button else set())
        code = sorted(found for name in worded for found in re.findall(r"⟦.*?⟧", values.get(name, "")))
        shown = f"<{tag} {sorted((name, value) for name, value in values.items() if name not in worded)} {code}>"
        if tag in INLINE:
            self.blocks[-1].append(shown)
        else:
            self.blocks.append([shown])

    def handle_endtag(self, tag: str) -> None:
        self.verbatim_depth -= tag in VERBATIM and self.verbatim_depth > 0
        if tag not in INLINE:
            self.blocks.append([f"</{tag}>"])

    def handle_data(self, data: str) -> None:
        if self.verbatim_depth:
            self.blocks[-1].append(" ".join(data.split()))
            return
        # A judge writes ⟦code⟧ for a value, and ⟦;code⟧ for a statement, across which nothing may move.
        for part in re.split(r"(⟦.*?⟧)", data):
            if part.startswith("⟦;"):
                self.blocks.append([part])
            else:
                self.blocks[-1] += [part] if part.startswith("⟦") else DEBRIS.findall(part)


def differences(source: str, translation: str) -> list[str]:
    old, new = Outline(source), Outline(translation)
    found = [f"the link to #{name} is dead" for name in (old.fragments & old.ids) - new.ids]
    for before, after in zip(old.blocks, new.blocks, strict=False):
        if sorted(before) != sorted(after):
            found.append(f"{before} became {after}")
            if before[:1] != after[:1]:
                break
    return found + ["it has other blocks"] * (len(old.blocks) != len(new.blocks))
