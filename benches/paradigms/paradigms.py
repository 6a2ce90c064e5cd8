"""Measures on human text how well termweave knows the forms of terms, in languages for which no model is at hand.

`check` should accept each translation, and miss the term once another has taken its place. A scripted model that
replays the translation with another noun should get the term back in the translator's form.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

import polib
from human_uses import Use, terms, uses

REPLAY = "translator::tests::scripts::paradigms::measure_on_human_text"


def lacks_term(termweave: str, language: str, lexicons: Path, units: list[Use], folder: Path) -> list[bool]:
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for nth, use in enumerate(units):
        catalogue.append(polib.POEntry(msgctxt=str(nth), msgid=use.source, msgstr=use.translation))
    catalogue.save(str(folder / "units.po"))
    pairs = [("en", language), *((term.english, term.target) for term in terms(language))]
    (folder / "terms.tsv").write_text("".join(f"{source}\t{target}\n" for source, target in pairs))
    options = ["--from=en", f"--to={language}", "--glossary=terms.tsv", f"--lexicons={lexicons}", "--output=jsonl"]
    done = subprocess.run([termweave, "check", "units.po", *options], cwd=folder, capture_output=True, check=False)
    if done.returncode > 1:
        raise SystemExit(done.stderr.decode())
    findings = [json.loads(line) for line in done.stdout.splitlines()]
    missing = {
        (own["source"], own["target"], own["message"].split("`")[1]) for own in findings if "`" in own["message"]
    }
    return [(use.source, use.translation, use.term.english) in missing for use in units]


def with_other_term(use: Use, others: list[Use], chooser: random.Random) -> Use:
    """The other term has a form from human text too."""
    other = chooser.choice([own for own in others if use.term.target[:3] not in own.form.lower()])
    return replace(use, translation=use.term.forms.sub(other.form.lower(), use.translation))


def measure_check(termweave: str, language: str, lexicons: Path, right: list[Use], folder: Path) -> None:
    chooser = random.Random(1)
    replaced = [with_other_term(use, right, chooser) for use in right]
    lacking = lacks_term(termweave, language, lexicons, right + replaced, folder)
    refused = [use for use, lacks in zip(right, lacking, strict=False) if lacks]
    passed = [use for use, lacks in zip(replaced, lacking[len(right) :], strict=True) if not lacks]
    for label, faults in (("refused", refused), ("passed", passed)):
        for use in faults:
            print(f"  {label} {use.term.target}: {use.source} | {use.translation}")
    accepted, found = (1 - len(faults) / len(right) for faults in (refused, passed))
    forms = len({use.form.lower() for use in right})
    print(f"{language}: {len(right)} uses in {forms} forms; check accepts {accepted:.1%} and finds {found:.1%}")


def measure_replay(language: str, lexicons: Path, right: list[Use], folder: Path) -> None:
    cases = [
        {"english": use.term.english, "target": use.term.target}
        | {key: getattr(use, key) for key in ("source", "translation", "words", "form")}
        for use in right
    ]
    nouns = [term.target for term in terms(language)]
    task = {"language": language, "lexicons": str(lexicons), "nouns": nouns, "uses": cases}
    (folder / "uses.json").write_text(json.dumps(task))
    command = ["cargo", "test", "--quiet", "--release", "--lib", "--", "--ignored", "--nocapture", "--exact", REPLAY]
    subprocess.run(command, env=os.environ | {"HUMAN_USES": str(folder / "uses.json")}, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="+", help="those that have a file in terms/")
    parser.add_argument("--catalogues", type=Path, default="/usr/share/locale")
    parser.add_argument("--held-out", action="store_true", help="use the programs that are kept for measuring")
    parser.add_argument("--count", type=int, default=40, help="the most messages for each term")
    parser.add_argument("--replay", action="store_true", help="run the scripted model too, which needs a morphology")
    parser.add_argument("--lexicons", type=Path, help="a folder to use in place of what `setup --lexicons` fetches")
    parser.add_argument("--termweave", type=Path, default="target/release/termweave")
    args = parser.parse_args()
    termweave = str(args.termweave.resolve())
    for language in args.languages:
        lexicons = args.lexicons and args.lexicons.resolve()
        if not lexicons:
            said = subprocess.check_output([termweave, "setup", f"--lexicons={language}"], text=True)
            lexicons = Path(said.strip().split(": ", 1)[1])
        right = uses(args.catalogues, language, args.held_out, args.count)
        with tempfile.TemporaryDirectory() as folder:
            measure_check(termweave, language, lexicons, right, Path(folder))
            if args.replay:
                measure_replay(language, lexicons, right, Path(folder))


if __name__ == "__main__":
    main()
