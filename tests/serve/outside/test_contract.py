"""schemathesis, with our own description and with DeepL's, which DEEPL_OPENAPI must name."""

import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

from serving import KEY, glossary, scratch, shared

EXAMPLES = os.environ.get("EXAMPLES", "25")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
SERVED = r"^/v[23]/(translate$|document|glossar|languages|usage)"
REFUSED = re.compile("style|translation_memory|custom|glossary_ids")
LIKELY = {
    "source_lang": ["en"],
    "target_lang": ["de", "fr"],
    "entries": ["a\tb", "a,b"],
    "filename": ["a.txt", "a.md", "a.json", "a.html", "a.po"],
}


def narrow(node: Any, name: str, values: list[str]) -> None:
    """Random strings are no languages and no ids, and would take no request past the first check."""
    children = node.values() if isinstance(node, dict) else node if isinstance(node, list) else []
    for child in list(children):
        narrow(child, name, values)
    if isinstance(node, dict) and name in node.get("properties", {}):
        node["properties"][name] = {"type": "string", "enum": values}
    if isinstance(node, dict) and node.get("name") == name and "in" in node:
        node["schema"] = {"type": "string", "enum": values}


class Contract(unittest.TestCase):
    def check(self, description: object, *options: str) -> None:
        folder = scratch()
        (folder / "openapi.json").write_text(json.dumps(description))
        command = [Path(sys.executable).with_name("schemathesis"), "run", "openapi.json", "--url", shared().url]
        settings = ["--header", f"Authorization: DeepL-Auth-Key {KEY}", "--checks", CHECKS, "--seed", "1"]
        run = subprocess.run([*command, *settings, "--max-examples", EXAMPLES, *options], cwd=folder)
        self.assertEqual(run.returncode, 0)

    def test_our_own(self) -> None:
        description = shared().ask("GET", "/openapi.json").json
        schemas = description["components"]["schemas"]
        for schema, source, target in [("Request", "from", "to"), ("LibreRequest", "source", "target")]:
            narrow(schemas[schema], target, ["de", "fr"])
            schemas[schema]["properties"][source]["enum"] = ["en", "auto"] if source == "source" else ["en"]
        self.check(description)

    def test_deepls(self) -> None:
        self.assertIn("DEEPL_OPENAPI", os.environ, "set it to the openapi.json of github.com/DeepLcom/openapi")
        description = json.loads(Path(os.environ["DEEPL_OPENAPI"]).read_text())
        operations = [own for path in description["paths"].values() for own in path.values() if isinstance(own, dict)]
        # Nothing may go to the addresses that it names.
        for holder in [description, *description["paths"].values(), *operations]:
            holder.pop("servers", None)
        components = description["components"]
        requests = [own.get(part) for own in operations for part in ["requestBody", "parameters"]]
        requests += [schema for name, schema in components["schemas"].items() if name.endswith("Parameters")]
        ids = [shared().ask("POST", "/v2/glossaries", glossary("a", "a\tb")).json["glossary_id"] for _ in range(20)]
        for name, values in (LIKELY | {"glossary_id": ids}).items():
            narrow([requests, components["parameters"]], name, values)
        # As a form it keeps the options that we refuse.
        text = description["paths"]["/v2/translate"]["post"]["requestBody"]["content"]["application/json"]["schema"]
        text["properties"] = {name: own for name, own in text["properties"].items() if not REFUSED.match(name)}
        self.check(description, "--include-path-regex", SERVED)
