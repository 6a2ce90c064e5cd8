"""What each option of the three APIs does, and what is refused."""

import json
import subprocess
import unittest

from serving import COMMAND, KEY, english, environment, glossary, shared, texts_of, upload

FRENCH = "Le chien est dans la maison, et les enfants jouent dans le jardin avec leurs amis depuis ce matin."
GERMAN = "Der Hund ist im Haus, und die Kinder spielen seit heute Morgen mit ihren Freunden im Garten."


def deepl(text: str, **options: object) -> str:
    return texts_of(shared().ask("POST", "/v2/translate", english(text) | options))[0]


class DeepL(unittest.TestCase):
    def test_a_form_may_repeat_its_text_and_hold_the_key(self) -> None:
        form = f"text=The+house&text=The+dog&target_lang=de&auth_key={KEY}".encode()
        house, dog = texts_of(shared().ask("POST", "/v2/translate", form, {"Authorization": ""}))
        self.assertIn("Haus", house)
        self.assertIn("Hund", dog)

    def test_weblates_placeholders_come_back_whole(self) -> None:
        text = 'Copy <x id="5"></x> files to <x id="17"></x> &amp; wait.'
        translation = deepl(text, tag_handling="xml", ignore_tags=["x"], formality="default ")
        self.assertRegex(translation, '<x id="5"></x>[ -]Dateien in <x id="17"></x> &amp; ')

    def test_tags_split_as_the_client_says(self) -> None:
        text = "<a>The dog is</a><a>old.</a>"
        parts = [deepl(part, tag_handling="xml") for part in ["The dog is", "old."]]
        self.assertEqual(deepl(text, tag_handling="xml", splitting_tags="a"), "<a>{}</a><a>{}</a>".format(*parts))
        inline = deepl("I have <b>seen</b> the dog.", tag_handling="xml").replace("b>", "p>")
        for name, value in [("non_splitting_tags", ["p"]), ("outline_detection", False)]:
            self.assertEqual(deepl("I have <p>seen</p> the dog.", tag_handling="xml", **{name: value}), inline)

    def test_an_ignored_element_keeps_its_lines_and_its_inner_tags(self) -> None:
        kept = '<k a="1>2">the\nold <k>dog</k> <b>here</b></k>'
        options = {"tag_handling": "xml", "ignore_tags": "k", "split_sentences": "nonewlines"}
        self.assertRegex(deepl(f"The house has\n{kept}.", **options), f"Haus .*{kept}")

    def test_lines_split_unless_the_client_says_otherwise(self) -> None:
        self.assertIn("\n", deepl("The dog\nis old."))
        for way in ["nonewlines", "0"]:
            self.assertEqual(deepl("The dog\nis old.", split_sentences=way), deepl("The dog is old."))

    def test_formality(self) -> None:
        self.assertRegex(deepl("Do you have a dog?", formality="less"), r"\b[Dd]u\b")
        self.assertRegex(deepl("Do you have a dog?", formality="prefer_more"), r"\bSie\b")

    def test_a_text_in_the_target_language_comes_back_as_it_is(self) -> None:
        answer = shared().ask("POST", "/v2/translate", {"text": [GERMAN], "target_lang": "DE"})
        self.assertEqual(answer.json["translations"], [{"detected_source_language": "DE", "text": GERMAN}])

    def test_what_cannot_be_honoured_is_named(self) -> None:
        cases: list[tuple[dict[str, object], int, str]] = [
            ({"style_id": "1"}, 400, "style_id"),
            ({"translation_memory_id": "1"}, 400, "translation_memory_id"),
            ({"model_type": "quality_optimized"}, 400, "--quality fast"),
            ({"formality": "most"}, 400, "prefer_more"),
            ({"formality": "more", "target_lang": "FI"}, 400, "`formality` is not supported"),
            ({"ignore_tags": ["x"]}, 400, "needs `tag_handling`"),
            ({"tag_handling": "html", "split_sentences": "1", "text": ["a\nb"]}, 400, "split_sentences"),
            ({"tag_handling": "xml", "text": ["a", "<a><b></a></b>"]}, 400, "text 2: malformed markup"),
            ({"target_lang": "FI"}, 400, "no model from `en` to `fi`"),
            ({"target_lang": "XX"}, 400, "target_lang"),
            ({"source_lang": None, "text": [FRENCH]}, 400, "no model from `fr`"),
            ({"text": []}, 400, "`text` is missing"),
            ({"text": [1]}, 400, "`text` must be strings"),
            ({"text": ["a"] * 1025}, 413, "in parts"),
            ({"glossary_id": "../log"}, 404, "no glossary"),
            ({"glossary_id": "1", "source_lang": None}, 400, "needs `source_lang`"),
        ]
        for options, status, cause in cases:
            with self.subTest(cause):
                answer = shared().ask("POST", "/v2/translate", english("Hello") | options)
                self.assertEqual(answer.status, status)
                self.assertIn(cause, answer.json["message"])
        self.assertIn(b"not UTF-8", shared().ask("POST", "/v2/translate", b"text=caf%E9&target_lang=DE").body)

    def test_entries_are_read_as_programs_and_spreadsheets_write_them(self) -> None:
        cases = {
            "tsv": '\ufeffsource\ttarget\r\n\r\n5" disk \t x\r\n',
            "csv": 'source,target,EN,de\n"5"" disk",x\na,b,en,fr',
        }
        for form, entries in cases.items():
            made = shared().ask("POST", "/v2/glossaries", glossary("a", entries, entries_format=form)).json
            stored = shared().ask("GET", f"/v2/glossaries/{made['glossary_id']}/entries")
            self.assertEqual(stored.body, b'source\ttarget\n5" disk\tx')

    def test_bad_entries_are_named(self) -> None:
        cases = {"a\tb\nc": "entry 2", "a\tb\na\tc": "again", "a\t": "empty", "": "none", "a\t" + "b" * 2000: "1024"}
        for entries, cause in cases.items():
            answer = shared().ask("POST", "/v2/glossaries", glossary("a", entries))
            self.assertEqual(answer.status, 400)
            self.assertIn(cause, answer.json["message"])

    def test_a_document_needs_its_key_and_is_given_once(self) -> None:
        handle = upload(shared(), "a.txt", b"The dog is old.\n", target_lang="DE").json
        path, key = f"/v2/document/{handle['document_id']}", {"document_key": handle["document_key"]}
        self.assertEqual(shared().ask("POST", f"{path}/result", {"document_key": "1"}).status, 404)
        while (status := shared().ask("POST", path, key).json["status"]) in ("queued", "translating"):
            pass
        self.assertEqual(status, "done")
        self.assertIn(b"Hund", shared().ask("POST", f"{path}/result", key).body)
        self.assertEqual(shared().ask("POST", f"{path}/result", key).status, 404)

    def test_a_document_is_not_converted(self) -> None:
        self.assertIn(b"markdown", upload(shared(), "a.pdf", b"%PDF", target_lang="DE").body)
        self.assertIn(b"output_format", upload(shared(), "a.md", b"a", target_lang="DE", output_format="html").body)


class LibreTranslate(unittest.TestCase):
    def test_the_answer_has_the_shape_of_the_question(self) -> None:
        one = shared().ask("POST", "/translate", b"q=The+dog+is+old.&source=auto&target=de&alternatives=2").json
        self.assertIn("Hund", one["translatedText"])
        self.assertEqual(one["detectedLanguage"]["language"], "en")
        self.assertEqual(len({one["translatedText"], *one["alternatives"]}), 3)
        body = {"q": ["The <b>dog</b> is old."], "source": "en", "target": "de", "format": "html", "api_key": KEY}
        listed = shared().ask("POST", "/translate", body, {"Authorization": ""}).json
        self.assertEqual(list(listed), ["translatedText"])
        self.assertIn("<b>Hund</b>", listed["translatedText"][0])

    def test_weblates_placeholders_come_back_whole(self) -> None:
        body = {"q": "Copy [X5X] files to [X17X].", "source": "en", "target": "de"}
        self.assertRegex(shared().ask("POST", "/translate", body).json["translatedText"], r"\[X5X\].*\[X17X\]")

    def test_languages_need_no_key(self) -> None:
        languages = shared().ask("GET", "/languages", headers={"Authorization": ""}).json
        self.assertIn({"code": "en", "name": "English", "targets": ["de", "fr", "ro"]}, languages)
        self.assertIn({"code": "de", "name": "German", "targets": []}, languages)

    def test_detection(self) -> None:
        for text, language in [(FRENCH, "fr"), (GERMAN, "de")]:
            self.assertEqual(shared().ask("POST", "/detect", {"q": text}).json[0]["language"], language)
        self.assertEqual(shared().ask("POST", "/detect", {}).json, {"error": "`q` is missing"})


class OwnEndpoint(unittest.TestCase):
    def test_it_answers_as_the_command_does(self) -> None:
        terms = [{"source": "relief valve", "target": "Überdruckventil"}]
        lines: list[dict[str, object]] = [
            {"id": [1], "source": "Open the relief valve.", "terms": terms},
            {"source": "Save the file", "max_length": 3},
        ]
        command = [COMMAND, "translate", "--from", "en", "--to", "de", "--input", "jsonl", "--output", "jsonl"]
        given = "".join(json.dumps(line) + "\n" for line in lines).encode()
        printed = subprocess.run(command, input=given, capture_output=True, check=True, env=environment()).stdout
        answers = [shared().ask("POST", "/api/translate", line | {"from": "en", "to": "de"}) for line in lines]
        self.assertEqual([answer.body for answer in answers], printed.splitlines())
        self.assertIn("too_long", [finding["code"] for finding in answers[1].json["findings"]])

    def test_an_unknown_field_or_value_is_an_error(self) -> None:
        line: dict[str, object] = {"source": "a", "from": "en", "to": "de"}
        cases: dict[str, object] = {"forbidd": ["a"], "formality": "polite", "max_length": -1, "keep": ["a"] * 17}
        for field, value in cases.items():
            answer = shared().ask("POST", "/api/translate", line | {field: value})
            self.assertEqual(answer.status, 400)
            self.assertIn(field, answer.json["error"])
