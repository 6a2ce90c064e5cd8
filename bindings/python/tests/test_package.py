import http.server
import importlib.metadata
import json
import logging
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import termweave

PACKAGE = Path(termweave.__file__).parent


def test_it_is_installed_whole_and_uses_its_own_runtime(model):
    assert PACKAGE.is_relative_to(Path(sys.prefix).resolve()) and (PACKAGE / "py.typed").exists()
    assert termweave.__version__ == importlib.metadata.version("termweave")
    doctor = subprocess.run(["termweave", "doctor"], capture_output=True, text=True)
    assert re.search(rf"runtime: +{re.escape(str(PACKAGE))}", doctor.stdout), doctor.stdout


def test_the_example_needs_no_cache(folder):
    printed = subprocess.check_output([sys.executable, "translate.py", folder], encoding="utf-8")
    assert "Überdruckventil stands at" in printed
    assert not (Path.home() / ".cache").exists()


def test_eight_threads_with_a_glossary_get_what_the_command_does(folder, data, tmp_path):
    lines = (data / "sentences.en").read_text(encoding="utf-8").splitlines()
    path = tmp_path / "terms.tsv"
    path.write_text("en\tde\nrelief valve\tÜberdruckventil\ncommittee\tGremium\nwindow\tLuke\n", encoding="utf-8")
    command = ["termweave", "translate", "--from=en", "--to=de", "--model", folder, "--glossary", path]
    printed = subprocess.check_output([*command, "--output=jsonl"], input="\n".join(lines).encode())
    expected = [json.loads(line) for line in printed.splitlines()]
    assert sum(len(result["terms"]) for result in expected) >= 3

    model, glossary = termweave.Model(folder, threads=1), termweave.Glossary.from_file(path, "en", "de")
    together = threading.Barrier(8, timeout=60)

    def translate_four(thread):
        together.wait()
        chosen = [(2 * thread + step) % len(lines) for step in range(4)]
        return [(index, model.translate(lines[index], "en", "de", glossaries=[glossary])) for index in chosen]

    with ThreadPoolExecutor(8) as pool:
        for index, translation in sum(pool.map(translate_four, range(8)), []):
            assert translation.text == expected[index]["text"]
            assert translation.score == pytest.approx(expected[index]["score"], abs=1e-6)
            assert [term.written for term in translation.terms] == [t["written"] for t in expected[index]["terms"]]


def test_the_librarys_messages_go_to_logging(data, tmp_path, caplog):
    termweave.import_checkpoint(data / "families/marian", tmp_path / "model")
    with caplog.at_level(logging.INFO, "termweave"):
        model = termweave.Model(tmp_path / "model", precision="f32", exact=True, device_id=0, device_memory_limit=2**33)
    assert (model.device, model.precision) == ("cpu", "f32")
    assert any(record.levelno == logging.INFO and record.name == "termweave" for record in caplog.records)


@pytest.fixture
def hub(data, tmp_path, monkeypatch):
    """Serves the tiny Marian checkpoint as `tiny/marian`, and gives the paths that were asked for."""
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def translate_path(self, path):
            asked.append(path)
            return str(data / "families" / path.split("/")[2] / path.split("/")[-1])

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setenv("TERMWEAVE_HOME", str(tmp_path / "cache: ü"))
        # Without pip, the command cannot go elsewhere for lexicons.
        monkeypatch.delenv("PYTHONPATH")
        yield asked
        server.shutdown()


def test_a_model_is_fetched_once(hub, tmp_path, capsys):
    folder = termweave.fetch("tiny/marian")
    assert hub and folder.is_relative_to(tmp_path) and "Importing tiny/marian" in capsys.readouterr().err
    hub.clear()
    assert termweave.Model(termweave.fetch("tiny/marian")).device == "cpu" and not hub


def test_a_wrong_name_is_an_error_that_says_so(hub):
    with pytest.raises(termweave.errors.FetchError, match="tiny/nothing.*404"):
        termweave.fetch("tiny/nothing")
    with pytest.raises(termweave.errors.FetchError, match="t5-base"):
        termweave.fetch(quality="balanced")


def test_the_quality_finds_its_model_in_the_cache(folder, tmp_path, monkeypatch):
    (tmp_path / "models").mkdir()
    (tmp_path / "models/google-t5--t5-small").symlink_to(folder)
    monkeypatch.setenv("TERMWEAVE_HOME", str(tmp_path))
    with termweave.Model.cached("en-GB", "de", quality="fast") as model:
        texts = [model.translate("Add attachment", "en", "de", kind=kind).text for kind in ("interface", "prose")]
        assert texts[0] != texts[1]
        assert "Haus" not in model.translate("It is old.", "en", "de", context="We have a house.").text
    with pytest.raises(termweave.Error, match="setup --model google-t5/t5-base"):
        termweave.Model.cached("en", "de", quality="balanced")
