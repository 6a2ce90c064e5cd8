"""Real pages for each judge, from packages of Debian and PyPI."""

import random
import re
import subprocess
import sys
import tarfile
from pathlib import Path

DOCUMENTED = {"fastapi": ("0.109.2", "docs/en/docs"), "pymdown-extensions": ("10.7", "docs/src/markdown")}
WITH_ERB = {"debci": "**/html/templates/**/*.erb", "ruby-devise": "**/*.html.erb", "ruby-actionpack": "**/*.html.erb"}
SITE_SYNTAX = re.compile(r"^\s*(?:!!!|\?\?\?|===|///|: )", re.MULTILINE)
LARGEST_PAGE = 9000


def source_distribution(work: Path, name: str, version: str) -> Path:
    folder = work / "packages" / name
    if not folder.exists():
        download = ["download", "--quiet", "--no-deps", f"--no-binary={name}", f"--dest={folder}", f"{name}=={version}"]
        subprocess.run([sys.executable, "-m", "pip", *download], check=True)
    if not any(path.is_dir() for path in folder.iterdir()):
        with tarfile.open(next(folder.glob("*.tar.gz"))) as archive:
            archive.extractall(
                folder, (member for member in archive if member.name.endswith(".md") and member.isfile())
            )
    return next(path for path in folder.iterdir() if path.is_dir())


def debian_package(work: Path, name: str) -> Path:
    folder = work / "packages" / name
    if not (folder / "usr").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "-qq", "download", name], cwd=folder, check=True, stderr=subprocess.DEVNULL)
        subprocess.run(["dpkg-deb", "--extract", next(folder.glob("*.deb")), folder], check=True)
    return folder


def sample(paths: list[Path], most_bytes: int, seed: int) -> list[Path]:
    paths = sorted(path for path in paths if path.is_file() and path.stat().st_size <= LARGEST_PAGE)
    random.Random(seed).shuffle(paths)
    chosen, size = [], 0
    for path in paths:
        if size < most_bytes:
            chosen.append(path)
            size += path.stat().st_size
    return chosen


def mkdocs_pages(work: Path, most_bytes: int, seed: int) -> list[Path]:
    """Pages that have an admonition, a tab or a definition, half from each project."""
    chosen = []
    for name, (version, docs) in DOCUMENTED.items():
        paths = (source_distribution(work, name, version) / docs).glob("**/*.md")
        paths_with_syntax = [path for path in paths if SITE_SYNTAX.search(path.read_text())]
        chosen += sample(paths_with_syntax, most_bytes // len(DOCUMENTED), seed)
    return chosen


def erb_pages(work: Path, most_bytes: int, seed: int) -> list[Path]:
    paths = [path for name, pattern in WITH_ERB.items() for path in debian_package(work, name).glob(pattern)]
    # Most of a template is markup and code.
    return sample(paths, 2 * most_bytes, seed)
