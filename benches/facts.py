"""Prints the translations of news that may have changed a number, a currency or a negation without a warning.

The judge here shares nothing with the rules. It suspects too much, so a reader has the last word.
"""

import argparse
import json
import re
import subprocess
from pathlib import Path

SETS = {
    "test": {"de": "news/newstest2016.ende.en", "fr": "news/newstest2014.enfr.en", "ro": "news/newstest2016.enro.en"},
    "dev": {"de": "news/newstest2013.ende.en", "fr": "news/newstest2013.ende.en", "ro": "news/newsdev2016.enro.en"},
}
FLORES = {"test": "flores/devtest.en", "dev": "flores/dev.en"}
NEGATION = {
    "en": r"\b(not|no|never|nothing|nobody|none|neither|nor|cannot)\b|n['’]t\b",
    "de": r"\b(nicht|nichts|kein\w*|nie|niemals|niemand\w*|weder|nein)\b",
    "fr": r"\b(pas|jamais|rien|aucun\w*|ni|non)\b|\bn(e |['’]).{1,30}\b(plus|personne)\b",
    "ro": r"\b(nu|nici\w*|nimic|nimeni)\b|\bn-",
    "pt": r"\b(não|nunca|nada|nenhum\w*|ninguém|nem)\b",
}
CURRENCIES = [
    r"\$|d[oó]l+ar|USD",
    r"€|\beuros?\b|\bEUR\b",
    r"£|\bpounds?\b|pfund|livres\b|\blibras\b|\blir[eaă] st|GBP",
]
LARGEST_SPELLED = 12


def digits(text: str) -> set[str]:
    joined = re.sub(r"(?<=\d)[ \u00a0\u202f](?=\d{3}\b)", "", text)
    return {re.sub(r"\D", "", number).lstrip("0") for number in re.findall(r"\d+(?:[.,:]\d+)*", joined)}


def suspicions(source: str, target: str, to: str) -> list[str]:
    lost = {number for number in digits(source) - digits(target) if int(number or 0) > LARGEST_SPELLED}
    currencies = [[bool(re.search(own, text, re.I)) for own in CURRENCIES] for text in (source, target)]
    is_negated = [bool(re.search(NEGATION[own], text, re.I)) for own, text in (("en", source), (to, target))]
    found = {"number": bool(lost), "currency": currencies[0] != currencies[1], "negation": len(set(is_negated)) > 1}
    hours = {str(int(hour) + 12) for hour in re.findall(r"(\d+)(?:[:.]\d\d)? ?p\.?m\b", source, re.I)}
    found["time"] = not hours <= set(re.findall(r"\d+", target))
    found["pound"] = bool(re.search(r"\d.(pounds?|lbs?)\b", source))
    return [kind for kind, is_found in found.items() if is_found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that docs/evaluation.md describes")
    parser.add_argument("portuguese", help="the model folder from English to Portuguese")
    parser.add_argument("--set", choices=list(SETS), default="test")
    parser.add_argument("--count", type=int, default=250, help="sentences in each language")
    parser.add_argument("--skip", type=int, default=0, help="so many such sentences are passed over first")
    parser.add_argument("--termweave", default="target/release/termweave")
    args = parser.parse_args()
    for to, name in (SETS[args.set] | {"pt": FLORES[args.set]}).items():
        lines = (args.data / name).read_text().splitlines()
        sources = [line for line in lines if re.search(rf"\d|[$€£]|{NEGATION['en']}", line, re.I)]
        sources = sources[args.skip : args.skip + args.count]
        command = [args.termweave, "translate", "--from=en", f"--to={to}", "--output=jsonl", "--no-alignment"]
        command += [f"--model={args.portuguese}"] if to == "pt" else []
        done = subprocess.run(command, input="\n".join(sources) + "\n", stdout=subprocess.PIPE, text=True, check=True)
        suspected = silent = 0
        for source, result in zip(sources, map(json.loads, done.stdout.splitlines()), strict=True):
            if kinds := suspicions(source, result["text"], to):
                suspected += 1
                if not any(
                    own["code"] in ("number_mismatch", "negation_mismatch", "omitted") for own in result["findings"]
                ):
                    silent += 1
                    print(f"{', '.join(kinds)}: {source}\n    {result['text']}")
        print(f"{to}: {len(sources)} sentences, {suspected} suspected, {silent} of them without a warning")


if __name__ == "__main__":
    main()
