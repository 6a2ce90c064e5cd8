"""Load, stopping, what is stored, and several models."""

import os
import subprocess
import unittest
from pathlib import Path

from serving import COMMAND, Server, english, environment, glossary, scratch, texts_of, upload, wait_for

T5 = "google-t5/t5-small"
# It keeps a worker busy until its client leaves.
ENDLESS = " ".join(f"The dog number {number} is in the old house." for number in range(2000))


class Load(unittest.TestCase):
    def test_texts_wait_together_in_a_bounded_queue_and_leave_it_with_their_clients(self) -> None:
        with Server("--threads", "1", "--queue", "400") as server:
            first = server.client().send("POST", "/v2/translate", english(ENDLESS))
            wait_for("the worker", lambda: server.metric("running_texts") == 1)
            nouns = {"dog": "Hund", "house": "Haus", "child": "Kind"}
            patient = [server.client().send("POST", "/v2/translate", english(f"The {noun}.")) for noun in nouns]
            second = server.client().send("POST", "/v2/translate", english(ENDLESS))
            wait_for("the queue", lambda: server.metric("waiting_texts") == 4)

            refused = server.ask("POST", "/v2/translate", english(ENDLESS))
            self.assertEqual((refused.status, refused.headers["Retry-After"]), (429, "1"))
            second.close()
            wait_for("its place", lambda: server.metric("waiting_texts") == 3)
            first.close()
            for client, noun in zip(patient, nouns.values(), strict=True):
                self.assertIn(noun, texts_of(client.receive())[0])
                client.close()
            self.assertEqual((server.metric("cancelled_total"), server.metric("batch_texts_count")), (2, 2))

    def test_sigterm_finishes_texts_and_documents_and_takes_no_more(self) -> None:
        with Server("--threads", "1") as server:
            handle = upload(server, "a.txt", b"The dog is old.", source_lang="EN", target_lang="DE").json
            busy = server.client().send("POST", "/v2/translate", english(ENDLESS))
            wait_for("the worker", lambda: server.metric("running_texts") == 1)
            waiting = server.client().send("POST", "/v2/translate", english("The house."))
            wait_for("the queue", lambda: server.metric("waiting_texts") == 1)
            server.process.terminate()
            wait_for("the signal", lambda: server.ask("GET", "/health").status == 503)
            self.assertEqual(server.ask("POST", "/v2/translate", english("Hello")).status, 503)

            path, key = f"/v2/document/{handle['document_id']}/result", {"document_key": handle["document_key"]}
            while (document := server.ask("POST", path, key)).status == 503:
                pass
            self.assertIn(b"Hund", document.body)
            busy.close()
            self.assertIn("Haus", texts_of(waiting.receive())[0])
            waiting.close()
            self.assertEqual(server.process.wait(), 0)


class Project(unittest.TestCase):
    def test_glossaries_outlast_a_kill_and_beat_the_projects(self) -> None:
        folder = scratch()
        (folder / "terms.csv").write_text("en,de\nrelief valve,Notventil\npump,Förderpumpe\n")
        (folder / "memory.po").write_text('msgid "The dog is old."\nmsgstr "Der Köter ist betagt."\n')
        settings = 'source = "en"\ntargets = ["de"]\nglossaries = ["terms.csv"]\nmemories = ["memory.po"]\n'
        (config := folder / "termweave.toml").write_text(settings)
        with Server() as first:
            made = first.ask("POST", "/v2/glossaries", glossary("a", "relief valve\tÜberdruckventil")).json
        with Server("--config", config, glossaries=first.glossaries) as server:
            self.assertEqual(server.ask("GET", "/v2/glossaries").json, {"glossaries": [made]})
            texts = ["The pump has a relief valve.", "The dog is old."]
            pump, dog = texts_of(server.ask("POST", "/v2/translate", english(*texts, to="DE-AT")))
            self.assertRegex(pump, "Förderpumpe.*Notventil")
            self.assertEqual(dog, "Der Köter ist betagt.")
            own = english(texts[0], glossary_id=made["glossary_id"])
            self.assertRegex(texts_of(server.ask("POST", "/v2/translate", own))[0], "Förderpumpe.*Überdruckventil")
            self.assertIn("chien", texts_of(server.ask("POST", "/v2/translate", english(texts[1], to="FR")))[0])

    def test_a_glossary_of_format_version_1_opens(self) -> None:
        with Server(glossaries=Path(__file__).with_name("stored")) as server:
            [stored] = server.ask("GET", "/v3/glossaries").json["glossaries"]
            body = english("Open the relief valve.", to="FR", glossary_id=stored["glossary_id"])
            self.assertIn("clapet", texts_of(server.ask("POST", "/v2/translate", body))[0])


class Models(unittest.TestCase):
    into_english: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.into_english = scratch() / "pten"
        files = Path(os.environ["FIREFOX_MODELS"]) / "pten"
        subprocess.run(
            [COMMAND, "import", files, "--out", cls.into_english], check=True, capture_output=True, env=environment()
        )

    def portuguese(self, server: Server, to: str) -> str:
        body = {"text": ["A casa é pequena."], "source_lang": "PT", "target_lang": to}
        answer = server.ask("POST", "/v2/translate", body)
        return texts_of(answer)[0] if answer.status == 200 else str(answer.json["message"])

    def test_two_models_are_loaded_once_and_translate_through_english(self) -> None:
        with Server("--model", self.into_english, "--model", T5) as server:
            self.assertIn("house", self.portuguese(server, "EN-GB"))
            self.assertEqual(server.metric("model_loads_total"), 1)
            self.assertIn("Haus", self.portuguese(server, "DE"))
            self.assertEqual(server.metric("model_loads_total"), 2)
            targets = server.ask("GET", "/v2/languages?type=target").json
            self.assertEqual([own["language"] for own in targets], ["DE", "EN-GB", "EN-US", "FR", "RO"])

    def test_they_take_turns_in_a_budget_for_one(self) -> None:
        with Server("--model", f"{self.into_english},{T5}", "--model-memory", "200") as server:
            self.assertIn("Haus", texts_of(server.ask("POST", "/v2/translate", english("The house.")))[0])
            self.assertIn("house", self.portuguese(server, "EN-US"))
            self.assertEqual(server.metric("model_loads_total"), 3)
            self.assertLessEqual(server.metric("model_bytes"), 200 << 20)
            self.assertIn("no model from `pt` to `de`", self.portuguese(server, "DE"))
