"""Translates real pages, and has the programs that show them judge the result: `make pages FLAGS='--to de'`."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import page_sources
from page_outline import differences

HERE = Path(__file__).parent
# For each page of a folder: the HTML that it gives, or None if the program rejects it.
Judge = Callable[[Path], dict[str, str | None]]


def mkdocs(folder: Path) -> dict[str, str | None]:
    site, configuration = folder.with_suffix(".site"), folder.with_suffix(".yml")
    configuration.write_text(f"docs_dir: {folder.name}\nsite_dir: {site.name}\n{(HERE / 'mkdocs.yml').read_text()}")
    build = [sys.executable, "-m", "mkdocs", "build", "--config-file", str(configuration)]
    subprocess.run(build, check=True, capture_output=True)
    pages = {path.name: (site / f"{path.stem}.html").read_text() for path in folder.glob("*.md")}
    return {name: page[page.index("<article") : page.rindex("</article>")] for name, page in pages.items()}


def erb(folder: Path) -> dict[str, str | None]:
    paths = sorted(folder.glob("*.erb"))
    shown = subprocess.run(["ruby", HERE / "show_erb.rb", *paths], check=True, stdout=subprocess.PIPE).stdout
    return {path.name: page for path, page in zip(paths, json.loads(shown), strict=True)}


def translate(args: argparse.Namespace, source: Path, out: Path) -> list[str]:
    """The status of each message."""
    shutil.rmtree(out, ignore_errors=True)
    options = ["--from=en", f"--to={args.to}", f"--file={source}", f"--out={out}", "--output=jsonl", "--threads=1"]
    options += [f"--model={args.model}"] if args.model else []
    done = subprocess.run([args.termweave, "translate", *options], capture_output=True, text=True, check=False)
    out.with_suffix(".jsonl").write_text(done.stdout)
    if not done.stdout:
        sys.exit(done.stderr)
    return [json.loads(line)["status"] for line in done.stdout.splitlines()]


def measure(args: argparse.Namespace, name: str, judge: Judge, paths: list[Path], extension: str) -> bool:
    source, out = args.work / name / "en", args.work / name / args.to
    shutil.rmtree(source, ignore_errors=True)
    source.mkdir(parents=True)
    for nth, path in enumerate(paths):
        shutil.copy(path, source / f"{nth:02}-{path.name.split('.')[0]}{extension}")
    statuses = translate(args, source, out)
    before, after = judge(source), judge(out)
    pages, rejected, changed = {page: html for page, html in before.items() if html is not None}, 0, 0
    for page, html in sorted(pages.items()):
        translated = after.get(page)
        faults = ["it is rejected"] if translated is None else differences(html, translated)
        rejected, changed = rejected + (translated is None), changed + bool(faults)
        for fault in faults:
            print(f"{out / page}: {fault:.600}")
    failed = statuses.count("failed")
    print(
        f"{name} into {args.to}: {len(statuses)} messages, {failed} left untranslated; {len(pages)} pages, "
        f"{rejected} rejected, {changed} with other elements or code"
    )
    return not changed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--to", default="de")
    parser.add_argument("--model", help="a model's name or folder")
    parser.add_argument("--judges", nargs="+", choices=["mkdocs", "erb"], default=["mkdocs", "erb"])
    parser.add_argument("--bytes", type=int, default=30_000, help="how much of the pages to take for each judge")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, default=Path("target/pages"))
    parser.add_argument("--termweave", default=os.path.abspath("target/release/termweave"))
    args = parser.parse_args()
    judges = {"mkdocs": (mkdocs, page_sources.mkdocs_pages, ".md"), "erb": (erb, page_sources.erb_pages, ".html.erb")}
    held = []
    for name in args.judges:
        judge, pages, extension = judges[name]
        held.append(measure(args, name, judge, pages(args.work, args.bytes, args.seed), extension))
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
