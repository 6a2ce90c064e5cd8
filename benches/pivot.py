"""Portuguese to German through English: whether terms, tags and placeholders come through."""

import argparse
import json
import random
import re
import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from typing import Any

# Any nouns serve as targets, since only their arrival is counted.
TARGETS = ["Schieber", "Förderanlage", "Gerüst", "Prüfstand", "Weiche", "Stellwerk"]


def marked(sentence: str, shuffler: random.Random) -> dict[str, Any] | None:
    """The sentence with terms for up to two words that follow an article, an element and a placeholder."""
    words = sentence.replace("&", "e").replace("<", "").replace(">", "").split()
    nouns = sorted(set(re.findall(r"\b(?:[ao]s?|uma?|d[ao]s?|n[ao]s?) ([a-zà-ú]{4,})\b(?!-)", sentence)))
    if len(words) < 8 or not nouns:
        return None
    chosen = shuffler.sample(nouns, min(2, len(nouns)))
    start = shuffler.randrange(len(words) - 3)
    words[start] = f'<g id="1">{words[start]}'
    words[start + shuffler.randrange(3)] += "</g>"
    words.insert(shuffler.randrange(1, len(words)), "{name}")
    terms = [
        {"source": noun, "target": target} for noun, target in zip(chosen, shuffler.sample(TARGETS, 2), strict=False)
    ]
    return {"source": " ".join(words), "terms": terms}


def is_intact(text: str) -> bool:
    try:
        elements = list(ElementTree.fromstring(f"<root>{text}</root>"))
    except ElementTree.ParseError:
        return False
    return [own.attrib for own in elements] == [{"id": "1"}] and bool(elements[0].text) and text.count("{name}") == 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that docs/evaluation.md describes")
    parser.add_argument("model", help="the model folder from Portuguese to English")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--termweave", default="target/release/termweave")
    args = parser.parse_args()
    shuffler = random.Random(1)
    lines = (args.data / "flores/devtest.pt").read_text().splitlines()
    requests = [request for line in lines if (request := marked(line, shuffler))][: args.count]
    command = [args.termweave, "translate", "--from=pt", "--to=de", f"--model={args.model},google-t5/t5-small"]
    given = "".join(json.dumps(request) + "\n" for request in requests)
    flags = ["--input=jsonl", "--output=jsonl", "--markup=xml", "--inflect=always"]
    done = subprocess.run([*command, *flags], input=given, stdout=subprocess.PIPE, text=True, check=True)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    terms = [(term["target"], result["text"]) for result in results for term in result["terms"]]
    print(
        f"{len(results)} sentences, of which {sum(is_intact(own['text']) for own in results)} have their codes intact"
    )
    # One target has an umlaut in its plural.
    present = sum(target.lower() in text.lower().replace("stände", "stand") for target, text in terms)
    print(f"{present} of {len(terms)} terms are in the text")


if __name__ == "__main__":
    main()
