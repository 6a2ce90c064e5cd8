"""What each system must pass. The programs and the model lie in a folder whose name fits no Western code page."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LANGUAGES = ("--from", "en", "--to", "de")
EXAMPLE = ("--term", "relief valve=Überdruckventil", "Do not start the pump if the relief valve is open.")
# A hang fails its check. Emulation on a busy machine is slow.
TIMEOUT = 7200


class Checks:
    system: str
    program_suffix: str
    library: str
    runtime: str

    @classmethod
    def setUpClass(cls):
        built = ROOT / "target/cross" / cls.system
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="Prüfung 翻訳 ", dir=built)))
        cls.bin = shutil.copytree(built / "bin", cls.folder / "bin", copy_function=os.link)
        cls.model = shutil.copytree(os.environ["MODEL"], cls.folder / "model")
        cls.glossary = Path(shutil.copy(ROOT / "tests/data/glossary/pumps.v2.tbx", cls.folder))
        cls.environment = {**os.environ, "TERMWEAVE_HOME": cls.native(cls.folder / "home")}
        cls.environment.pop("ORT_DYLIB_PATH", None)

    @classmethod
    def native(cls, argument):
        return str(argument)

    def emulator(self):
        raise NotImplementedError

    def command_line(self, program, *arguments):
        file = (self.bin / program).with_suffix(self.program_suffix)
        return [*self.emulator(), str(file), *map(self.native, arguments)]

    def call(self, program, *arguments, status=0, input="", cwd=None):
        ran = subprocess.run(
            self.command_line(program, *arguments),
            input=input.encode(),
            capture_output=True,
            cwd=cwd or self.folder,
            env=self.environment,
            timeout=TIMEOUT,
        )
        ran.stdout, ran.stderr = ran.stdout.decode(), ran.stderr.decode()
        self.assertEqual(ran.returncode, status, ran.stdout + ran.stderr)
        return ran

    def translate(self, *arguments, **keywords):
        return self.call("termweave", "translate", *LANGUAGES, "--model", self.model, *arguments, **keywords)

    def train_etm(self, *arguments):
        corpus, etm = ROOT / "examples/cpp/corpus", self.folder / "corpus.etm"
        texts = (corpus / "text.en", corpus / "text.de", "--links", corpus / "links.txt")
        self.call("termweave", "etm", "train", *texts, "--out", etm, *arguments)
        return etm

    def test_the_readme_example(self):
        self.assertRegex(self.translate(*EXAMPLE).stdout, r"\A[^\r\n]* Pumpe [^\r\n]* Überdruckventil [^\r\n]*\n\Z")

    @unittest.skipUnless(os.environ["DATA"], "it needs DATA=FOLDER")
    def test_100_lines_of_iate_have_every_term(self):
        with open(Path(os.environ["DATA"], "terms/iate.ende.jsonl"), encoding="utf-8") as file:
            # Under qemu, the first hundred would take over half an hour.
            lines = sorted(file, key=len)[:100]
        options = ["--input=jsonl", "--output=jsonl", "--inflect=never", "--no-alignment"]
        written = self.translate(*options, input="".join(lines)).stdout
        results = [json.loads(line) for line in written.splitlines()]
        self.assertEqual(len(results), 100)
        for line, result in zip(lines, results, strict=True):
            for term in json.loads(line)["terms"]:
                self.assertIn(term["target"].lower(), result["text"].lower())

    def test_the_host_with_bad_arguments(self):
        self.call("bad_arguments", self.model, self.train_etm(), self.glossary)

    def test_the_host_of_the_wrapper(self):
        self.call("wrapper", self.model, self.train_etm(), self.glossary)

    def test_the_host_that_reloads(self):
        self.call("reload", self.bin / self.library, self.model)

    def test_the_host_with_its_own_runtime(self):
        ours, graph = self.bin / self.runtime, ROOT / "assets/eam.en-de.output.onnx"
        for runtime in (ours, Path(shutil.copy(ours, self.folder / "model"))):
            self.call("own_runtime", self.bin / self.library, self.model, runtime, graph)

    def scores(self, *options):
        """The log-probabilities of some recorded translations, and those that transformers gave them."""
        with open(ROOT / "tests/data/t5-small.jsonl", encoding="utf-8") as file:
            cases = [json.loads(line) for line in file][:8]
        files = [self.folder / "source", self.folder / "text"]
        for file in files:
            file.write_text("".join(case[file.name] + "\n" for case in cases), encoding="utf-8")
        ran = self.call("termweave", "score", *LANGUAGES, "--model", self.model, "--output=jsonl", *options, *files)
        found = [json.loads(line) for line in ran.stdout.splitlines()]
        return [[score for line in lines for score in line["log_probabilities"]] for lines in (found, cases)]

    def check_the_best_kernels(self):
        """The limits are those of tests/integration/parity.rs."""
        errors = [abs(a - b) for a, b in zip(*self.scores("--precision=f32", "--exact"), strict=True)]
        self.assertLess(max(errors), 1e-3)
        errors = [abs(a - b) for a, b in zip(self.scores()[0], self.scores("--kernels=none")[0], strict=True)]
        self.assertLess(sum(errors) / len(errors), 0.02)
