"""What each program sees in a message: its arguments and elements, or an error."""

import html.parser
import json
import re
import subprocess
import tempfile
from pathlib import Path

import docutils.core
import docutils.nodes
import polib
from docutils.parsers.rst import roles

ERROR = "error: "


def in_node(tools: Path, consumer: str, texts: list[str]) -> list[str]:
    command = ["node", str(Path(__file__).with_name("parsers.mjs")), str(tools), consumer]
    done = subprocess.run(command, input=json.dumps(texts), capture_output=True, text=True, check=True)
    seen: list[str] = json.loads(done.stdout)
    return seen


def in_docutils(text: str) -> str:
    for name in re.findall(r":([\w:-]+):`", text):
        roles.register_generic_role(name, docutils.nodes.inline)
    tree = docutils.core.publish_doctree(text, settings_overrides={"report_level": 5, "halt_level": 5})
    # A message stands alone, so what it refers to is missing. Only the parser's complaints count.
    complaints = [
        own.astext() for own in tree.parse_messages if own["level"] > 1 and "Literal block" not in own.astext()
    ]
    seen = []
    for node in tree.findall(docutils.nodes.Inline):
        target = re.search(r"<(.*)>$", node.astext())
        if isinstance(node, docutils.nodes.inline):
            seen.append(node.rawsource.split("`")[0] + (target[1] if target else ""))
        else:
            seen.append(node.tagname + (node.astext() if node.tagname == "literal" else node.get("refuri", "")))
    return ERROR + complaints[0] if complaints else ", ".join(sorted(seen))


class Elements(html.parser.HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.seen = re.findall(r"%(?:\([^)]*\))?(?=[-\d$.,]*[a-zA-Z])", text)
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.seen.append(f"<{tag} {attrs}>")

    def handle_endtag(self, tag: str) -> None:
        self.seen.append(f"</{tag}>")


def with_elements(text: str) -> str:
    return ", ".join(sorted(set(Elements(text).seen)))


def complaints_of_msgfmt(path: Path) -> list[str]:
    """The header is the source's, and is not judged."""
    command = ["msgfmt", "--check-format", "--use-fuzzy", "--output-file=/dev/null", str(path)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert polib.pofile(str(path)), "the catalogue is empty"
    return done.stderr.splitlines() if done.returncode else []


def complaints_of_aapt2(path: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as name:
        strings = Path(name, "values", "strings.xml")
        strings.parent.mkdir()
        strings.write_bytes(path.read_bytes())
        done = subprocess.run(
            ["aapt2", "compile", "-o", name, str(strings)], capture_output=True, text=True, check=False
        )
    return done.stderr.splitlines() if done.returncode else []
