"""DeepL's own clients, pointed at the server."""

import io
import subprocess
import unittest
from pathlib import Path

import deepl
from deepl.api_data import MultilingualGlossaryDictionaryEntries as Entries
from serving import KEY, scratch, shared

VALVE = "Open the relief valve."


class PythonClient(unittest.TestCase):
    def setUp(self) -> None:
        self.client = deepl.DeepLClient(KEY, server_url=shared().url)
        self.addCleanup(self.client.close)

    def test_texts_come_back_in_order_and_are_counted(self) -> None:
        before = self.client.get_usage().character.count
        house, dog = self.client.translate_text(["The house is small.", "The dog is old."], target_lang="DE")
        self.assertIn("Haus", house.text)
        self.assertIn("Hund", dog.text)
        self.assertEqual((house.detected_source_lang, house.billed_characters), ("EN", 19))
        self.assertEqual(self.client.get_usage().character.count, before + 19 + 15)

    def test_tags_stay_around_their_words_and_ignored_ones_keep_their_text(self) -> None:
        text = "The <b>dog</b> is in the <keep>green house</keep>."
        result = self.client.translate_text(text, target_lang="DE", tag_handling="xml", ignore_tags="keep")
        self.assertIn("<b>Hund</b>", result.text)
        self.assertIn("<keep>green house</keep>", result.text)

    def test_languages(self) -> None:
        self.assertEqual([(own.code, own.name) for own in self.client.get_source_languages()], [("EN", "English")])
        targets = {own.code: own.supports_formality for own in self.client.get_target_languages()}
        self.assertEqual(targets, {"DE": True, "FR": True, "RO": True})
        self.assertIn(
            ("en", "de"), [(own.source_lang, own.target_lang) for own in self.client.get_glossary_languages()]
        )

    def test_a_document_gets_its_glossary_and_keeps_its_syntax(self) -> None:
        glossary = self.client.create_glossary("valves", "EN", "DE", {"relief valve": "Überdruckventil"})
        source, output = f"# The house\n\n{VALVE} See [the list](list.html).\n", io.BytesIO()
        status = self.client.translate_document(
            source, output, filename="a.md", source_lang="EN", target_lang="DE", glossary=glossary
        )
        self.assertRegex(output.getvalue().decode(), r"(?s)^# .*Haus\n\n.*Überdruckventil.*\]\(list.html\)")
        self.assertGreater(status.billed_characters, len(VALVE))

    def test_a_document_may_state_its_own_language(self) -> None:
        source, output = '{"@@locale": "en", "dog": "The dog is old."}', io.BytesIO()
        self.client.translate_document(source, output, filename="a.arb", target_lang="DE")
        self.assertRegex(output.getvalue().decode(), '"@@locale": "de".*Hund')

    def test_a_broken_document_says_why(self) -> None:
        with self.assertRaisesRegex(deepl.DocumentTranslationException, "line 1"):
            self.client.translate_document('{"a": ', io.BytesIO(), filename="a.json", target_lang="DE")

    def test_a_glossary_of_v2_is_made_used_and_deleted(self) -> None:
        glossary = self.client.create_glossary_from_csv("ß", "EN", "DE", 'relief valve,Überdruckventil\n"a, b",c')
        self.assertEqual((glossary.name, glossary.ready, glossary.entry_count), ("ß", True, 2))
        self.assertEqual(self.client.get_glossary_entries(glossary), {"relief valve": "Überdruckventil", "a, b": "c"})
        self.assertIn(glossary.glossary_id, [own.glossary_id for own in self.client.list_glossaries()])
        self.assertIn("Überdruckventil", self.client.translate_text_with_glossary(VALVE, glossary).text)
        self.client.delete_glossary(glossary)
        with self.assertRaises(deepl.GlossaryNotFoundException):
            self.client.get_glossary(glossary.glossary_id)

    def test_each_change_of_a_glossary_of_v3_holds_at_once(self) -> None:
        client = self.client
        german = Entries("EN", "DE", {"relief valve": "Überdruckventil", "pump": "Pumpe"})
        glossary = client.create_multilingual_glossary("a", [german, Entries("EN", "FR", {"relief valve": "clapet"})])

        def translated(to: str) -> str:
            return str(client.translate_text(VALVE, source_lang="EN", target_lang=to, glossary=glossary).text)

        def entries() -> object:
            [dictionary] = client.get_multilingual_glossary_entries(glossary, "EN", "DE").dictionaries
            return deepl.convert_tsv_to_dict(dictionary.entries)

        self.assertIn("Überdruckventil", translated("DE"))
        self.assertIn("clapet", translated("FR"))
        client.update_multilingual_glossary_dictionary(glossary, Entries("EN", "DE", {"relief valve": "Notventil"}))
        self.assertEqual(entries(), {"relief valve": "Notventil", "pump": "Pumpe"})
        self.assertIn("Notventil", translated("DE"))
        client.replace_multilingual_glossary_dictionary(glossary, Entries("EN", "DE", {"relief valve": "Klappe"}))
        self.assertEqual(entries(), {"relief valve": "Klappe"})
        client.delete_multilingual_glossary_dictionary(glossary, source_lang="EN", target_lang="FR")
        with self.assertRaisesRegex(deepl.DeepLException, "no dictionary from `en` to `fr`"):
            translated("FR")
        client.update_multilingual_glossary_name(glossary, "b")
        listed = next(own for own in client.list_multilingual_glossaries() if own.glossary_id == glossary.glossary_id)
        self.assertEqual((listed.name, len(listed.dictionaries)), ("b", 1))
        client.delete_multilingual_glossary(glossary)
        with self.assertRaises(deepl.GlossaryNotFoundException):
            client.get_multilingual_glossary(glossary.glossary_id)

    def test_errors_are_those_that_it_knows(self) -> None:
        stranger = deepl.DeepLClient("wrong", server_url=shared().url)
        self.addCleanup(stranger.close)
        with self.assertRaises(deepl.AuthorizationException):
            stranger.get_usage()
        with self.assertRaisesRegex(deepl.DeepLException, "Bad request.*custom_instructions"):
            self.client.translate_text("Hello", target_lang="DE", custom_instructions=["Be brief"])


class NodeClient(unittest.TestCase):
    def test_texts_tags_a_document_and_glossaries(self) -> None:
        script = Path(__file__).with_name("deepl_client.cjs")
        run = subprocess.run(["node", script, shared().url, KEY, scratch()], capture_output=True, text=True)
        self.assertEqual((run.returncode, run.stdout), (0, "done\n"), run.stderr)
