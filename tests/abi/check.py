"""Fails when a released symbol, signature, layout or number changes, or a binding lacks one.

check.py LIBRARY    check the header, the library's exports and the bindings
check.py --record   add the header's new declarations to released.txt; none is ever removed
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADER = ROOT / "include/termweave.h"
RELEASED = Path(__file__).with_name("released.txt")
GENERATED = {"_native.py", "Native.g.cs", "Native.java"}

# The generated code frees the handles and reads the message of a failure.
IN_GENERATED = r"\w+_free|tw_last_error"
# The first three are called by the JNI code. The others are shorthands for what the builders do.
NOT_IN_JAVA = "tw_(last_error|set_log_callback|request_set_progress|request_add_term|request_set_text)"
# Python gives the text to `tw_request_new`.
NOT_IN_PYTHON = f"{IN_GENERATED}|tw_request_set_text"

# The hand-written files that must use every function, what stands before its name there, and the exceptions.
USERS = [
    ("bindings/cpp/include/**/*.hpp", "", ""),
    ("bindings/java/src/main/**/*.java", r"Native(?:\.|::)", NOT_IN_JAVA),
    ("bindings/python/termweave/*.py", r"c\.", NOT_IN_PYTHON),
    ("bindings/dotnet/src/*.cs", r"Native\.", IN_GENERATED),
    ("tests/c/bad_arguments.cpp", "", ""),
]

# Edits to the header, and whether each breaks a host.
SAMPLE_EDITS = [
    ("#define TW_IO 3", "#define TW_IO 13", True),
    ("tw_translate(", "tw_run(", True),
    ("size_t beam)", "uint32_t beam)", True),
    ("size_t length;", "size_t length; int flags;", True),
    ("typedef int32_t tw_status", "typedef int64_t tw_status", True),
    ("size_t beam)", "size_t width)", False),
]


def declarations(header: str) -> list[str]:
    """One line for each, without comments or the names of parameters."""
    code = re.sub(r"/\*.*?\*/|//[^\n]*", "", header, flags=re.DOTALL)
    macros = re.findall(r"^#define TW_\w+ .*$", code, flags=re.MULTILINE)
    code = " ".join(re.sub(r'^(#.*|extern "C" \{|\}\s*)$', "", code, flags=re.MULTILINE).split())
    statements = re.findall(r"(?:[^;{]|\{[^}]*\})+;", code)
    return macros + [re.sub(r"(?:(?<=\w) |(?<=\*))\w+(?=,|\);)", "", statement.strip()) for statement in statements]


def functions(declared: list[str]) -> set[str]:
    return {name for line in declared for name in re.findall(r"\b(tw_\w+)\(", line)}


def exports(library: str) -> set[str]:
    is_mac = sys.platform == "darwin"
    listing = subprocess.check_output(["nm", *(["-gU"] if is_mac else ["-D", "--defined-only"]), library], text=True)
    return {line.split()[-1].removeprefix("_" if is_mac else "") for line in listing.splitlines()}


def used_in(code: str, before: str) -> set[str]:
    """A name in a comment or a string does not count."""
    strings_and_comments = r'""".*?"""|"(?:\\.|[^"\\\n])*"|/\*.*?\*/|//[^\n]*|# [^\n]*'
    return set(re.findall(rf"\b{before}(tw_\w+)", re.sub(strings_and_comments, "", code, flags=re.DOTALL)))


def gaps(names: set[str]) -> Iterator[str]:
    for pattern, before, exceptions in USERS:
        files = [file for file in ROOT.glob(pattern) if file.name not in GENERATED]
        used = {name for file in files for name in used_in(file.read_text(encoding="utf-8"), before)}
        yield from (f"{pattern} lacks {name}" for name in sorted(names - used) if not re.fullmatch(exceptions, name))


def problems(header: str, released: list[str], library: str) -> Iterator[str]:
    declared = declarations(header)
    yield from (f"released, but changed or gone: {line}" for line in released if line not in declared)
    yield from (f"new; release it with `make abi-record`: {line}" for line in declared if line not in released)
    names = functions(declared)
    yield from (f"in only one of the header and the library: {name}" for name in sorted(names ^ exports(library)))
    yield from gaps(names)
    if len(list(gaps({"tw_unheard_of"}))) != len(USERS) or used_in('// tw_a\n# tw_b\n"tw_c" tw_d()', "") != {"tw_d"}:
        yield "this check would miss a function that a binding lacks"
    for old, new, breaks in SAMPLE_EDITS:
        if old not in header or (declarations(header.replace(old, new)) != declared) != breaks:
            yield f"this check misjudges the edit of `{old}` to `{new}`"


def main() -> None:
    header, released = HEADER.read_text(encoding="utf-8"), RELEASED.read_text(encoding="utf-8").splitlines()
    if sys.argv[1] == "--record":
        new = [line for line in declarations(header) if line not in released]
        RELEASED.write_text("".join(f"{line}\n" for line in released + new), encoding="utf-8")
        return
    found = list(problems(header, released, sys.argv[1]))
    print(*found, f"abi: {len(released)} released declarations, {len(found)} problems", sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
