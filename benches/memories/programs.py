"""Real translation memories: the gettext catalogues of Debian's packages, each split by message."""

import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

import polib

Message = tuple[str, str]
# Each program's package and catalogue. Nothing is fitted or tuned on the first three.
REPORTED = {"GIMP": ("gimp-data", "gimp20*"), "Git": ("git", "git"), "PostgreSQL": ("postgresql-15", "postgres-15")}
FOR_TUNING = {
    "Inkscape": ("inkscape", "inkscape"),
    "GnuPG": ("gnupg-l10n", "gnupg2"),
    "Evolution": ("evolution-common", "evolution"),
}
FOR_FITTING = {
    "coreutils": ("coreutils", "coreutils"),
    "GTK": ("libgtk-3-common", "gtk30*"),
    "VLC": ("vlc-l10n", "vlc"),
    "Nautilus": ("nautilus-data", "nautilus"),
    "binutils": ("binutils-common", "*"),
    "libvirt": ("libvirt-l10n", "libvirt"),
    "Gnumeric": ("gnumeric-common", "gnumeric*"),
}
FEWEST_WORDS, MOST_WORDS = 4, 60


@dataclass
class Split:
    name: str
    to: str
    memory: list[Message]
    held_out: list[Message]
    path: Path


def catalogue_paths(work: Path, package: str, catalogue: str, to: str) -> list[Path]:
    folder = work / "packages" / package
    if not (folder / "usr").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "-qq", "download", package], cwd=folder, check=True, stderr=subprocess.DEVNULL)
        subprocess.run(["dpkg-deb", "--extract", next(folder.glob("*.deb")), folder], check=True)
    return sorted(folder.glob(f"usr/share/locale/{to}/LC_MESSAGES/{catalogue}.mo"))


def messages(work: Path, package: str, catalogue: str, to: str) -> list[Message]:
    paths = catalogue_paths(work, package, catalogue, to)
    entries = (entry for path in paths for entry in polib.mofile(str(path)))
    return list({entry.msgid: entry.msgstr for entry in entries if entry.msgid and entry.msgstr}.items())


def write(path: Path, pairs: list[Message]) -> Path:
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    catalogue.extend(polib.POEntry(msgid=source, msgstr=target) for source, target in pairs)
    catalogue.save(str(path))
    return path


def split(work: Path, name: str, to: str, count: int, fewest_words: int = FEWEST_WORDS) -> Split:
    """Holds up to `count` messages out. No source stands twice, so none of them has an exact match."""
    package, catalogue = (REPORTED | FOR_TUNING | FOR_FITTING)[name]
    pairs = messages(work, package, catalogue, to)
    fitting = [pair for pair in pairs if fewest_words <= len(pair[0].split()) <= MOST_WORDS]
    held_out = random.Random(1).sample(fitting, min(count, len(fitting) // 5))
    memory = sorted(set(pairs) - set(held_out))
    return Split(name, to, memory, held_out, write(work / f"{name}.{to}.po", memory))
