"""The figures of docs/address.md. `DATA/address/test` has the apps, and `dev` beside it others to work on.

Whether verbs agree takes a reader, so the sentences are written to a folder with each source beside its translation.
"""

import argparse
import json
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import app_strings
from sacrebleu.metrics import CHRF

SENTENCES = 200
# A rough count, which shares nothing with termweave's rules.
PRONOUNS = {
    "de": {"formal": r"\b(Sie|Ihnen|Ihr\w*)\b", "informal": r"(?i)\b(du|dich|dir|dein\w*)\b"},
    "fr": {"formal": r"(?i)\b(vous|votre|vos|(?!assez|chez)\w\w+ez)\b", "informal": r"(?i)\b(tu|te|toi|ton|ta|tes)\b"},
    "ro": {
        "formal": r"(?i)\b(dumneavoastră|dvs|vă|voastr\w|vostru|ați|veți|puteți|aveți|sunteți|doriți)\b",
        "informal": r"(?i)\b(tu|te|tine|îți|tău|ta|tăi|tale|poți|ești|vei|vrei|dorești)\b",
    },
    "pt": {"formal": r"(?i)\bvocê\b", "informal": r"(?i)\b(tu|te|ti|teus?|tuas?|podes|tens|queres|estás)\b"},
}
OTHER = {"formal": "informal", "informal": "formal"}


@dataclass
class Translator:
    command: list[str]
    language: str

    def __call__(self, texts: list[str], *options: str) -> list[tuple[str, bool]]:
        """Each translation, and whether it has a warning of its address."""
        command = [*self.command, "--from=en", f"--to={self.language}", "--output=jsonl", "--no-alignment", *options]
        done = subprocess.run(command, input="\n".join(texts), capture_output=True, text=True, check=True)
        results = map(json.loads, done.stdout.rstrip("\n").split("\n"))
        return [(own["text"], any(it["code"] == "wrong_address" for it in own["findings"])) for own in results]


def forms(translate: Translator, folder: Path, out: Path) -> None:
    sources = app_strings.sentences(folder, SENTENCES, with_you=True)
    for form, other in OTHER.items():
        found = translate(sources, f"--formality={form}")
        wrong = sum(bool(re.search(PRONOUNS[translate.language][other], text)) for text, _ in found)
        warned = sum(is_warned for _, is_warned in found)
        print(f"  {form}: of {len(found)}, {wrong} have a word of the other form and {warned} a warning")
        lines = (f"{source}\t{text}\n" for source, (text, _) in zip(sources, found, strict=True))
        (out / f"{translate.language}.{form}.tsv").write_text("".join(lines))


def against_references(translate: Translator, folder: Path) -> None:
    """A memory of the other half of the references shows what `auto` does."""
    informal = re.compile(PRONOUNS[translate.language]["informal"])
    pairs = list(app_strings.references(folder, translate.language, informal, SENTENCES).items())
    if not pairs:
        print("  no app is informal")
        return
    print(f"  chrF on {len(pairs)} informal references:", end=" ")
    print(", ".join(f"{form} {chrf(translate, pairs, f'--formality={form}'):.1f}" for form in ["auto", "informal"]))
    with tempfile.NamedTemporaryFile("w", suffix=".tsv") as memory:
        memory.writelines(f"{source}\t{target}\n" for source, target in pairs[1::2])
        memory.flush()
        scores = [chrf(translate, pairs[::2], *options) for options in [[], [f"--memory={memory.name}"]]]
    print(f"  on half of them: auto {scores[0]:.1f}, and with the rest as its memory {scores[1]:.1f}")


def chrf(translate: Translator, pairs: list[tuple[str, str]], *options: str) -> float:
    found = translate([source for source, _ in pairs], *options)
    return float(CHRF().corpus_score([text for text, _ in found], [[target for _, target in pairs]]).score)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--portuguese", required=True, help="the model folder of Firefox's en-pt")
    parser.add_argument("--termweave", default="target/release/termweave")
    parser.add_argument("--apps", choices=["dev", "test"], default="test")
    parser.add_argument("--threads", default="1")
    parser.add_argument("--out", type=Path, default=Path("target/address"))
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    folder = arguments.data / "address" / arguments.apps
    for language in PRONOUNS:
        model = [f"--model={arguments.portuguese}"] if language == "pt" else []
        translate = Translator([arguments.termweave, "translate", f"--threads={arguments.threads}", *model], language)
        print(language)
        forms(translate, folder, arguments.out)
        against_references(translate, folder)


if __name__ == "__main__":
    main()
