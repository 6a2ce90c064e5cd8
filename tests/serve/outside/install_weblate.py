"""Installs Weblate, without those of its dependencies that need a compiler and serve only pictures and backups."""

import re
import subprocess
import sys
from importlib.metadata import requires

WEBLATE = "weblate==5.14.3"
LEFT_OUT = re.compile(r"(?i)(borgbackup|cython|pycairo|pygobject|tesserocr)\b|.*\bextra ==")
INSTALL = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]

subprocess.run([*INSTALL, "--no-deps", WEBLATE], check=True)
needed = [requirement for requirement in requires("weblate") or [] if not LEFT_OUT.match(requirement)]
subprocess.run([*INSTALL, "--no-warn-conflicts", *needed], check=True)
