"""Keys, origins, limits and the log."""

import subprocess
import unittest
import uuid
from pathlib import Path

from serving import COMMAND, KEY, PATIENCE, Server, english, environment, glossary, scratch, shared, upload

NO_KEY = {"Authorization": ""}


def refusal(*options: str | Path, **variables: str) -> str:
    """The model does not exist, so that nothing is served even if a check should fail."""
    command: list[str | Path] = [COMMAND, "serve", "--port", "0", "--model", scratch() / "none", *options]
    run = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, env=environment(**variables))
    assert run.returncode == 1, run.stderr
    return run.stderr


class Starting(unittest.TestCase):
    def test_another_address_needs_a_key(self) -> None:
        for host in ["0.0.0.0", "::"]:
            self.assertIn("needs a key", refusal("--host", host))

    def test_a_key_that_failed_to_arrive_is_no_licence_to_do_without(self) -> None:
        (empty := scratch() / "keys").write_text("# none yet\n")
        self.assertIn("holds no key", refusal("--key-file", empty))
        self.assertIn("holds no key", refusal(TERMWEAVE_API_KEY=""))

    def test_a_glossary_of_a_later_release_is_refused(self) -> None:
        stored = scratch() / f"{uuid.uuid4()}.jsonl"
        stored.write_text('{"format_version": 2}\n')
        self.assertIn("format version 2, newer", refusal("--glossary-folder", stored.parent))


class Access(unittest.TestCase):
    def test_all_that_translates_or_stores_needs_the_key(self) -> None:
        posted = "/api/translate /translate /detect /v2/translate /v2/document /v2/document/1 /v2/document/1/result"
        got = "/metrics /v2/usage /v2/languages /v3/languages /v2/glossaries /v3/glossaries/1 /v3/glossaries/1/entries"
        requests = [("POST", path) for path in posted.split()] + [("GET", path) for path in got.split()]
        for method, path in [*requests, ("DELETE", "/v2/glossaries/1"), ("PUT", "/v3/glossaries/1/dictionaries")]:
            for key in ["", f"Bearer {KEY}x", f"DeepL-Auth-Key {KEY[:-1]}"]:
                self.assertEqual(shared().ask(method, path, b"api_key=x", {"Authorization": key}).status, 403, path)
        self.assertEqual(shared().ask("GET", "/health", headers=NO_KEY).json, {"status": "ok"})

    def test_a_page_of_another_origin_is_refused_even_with_the_key(self) -> None:
        own = f"localhost:{shared().port}"
        foreign = [
            {"Origin": "http://example.org"},
            {"Origin": "null"},
            {"Origin": "http://localhost:1", "Host": own},
            {"Sec-Fetch-Site": "same-site"},
            {"Host": "example.org", "Origin": "http://example.org", "Sec-Fetch-Site": "same-origin"},
            {"Host": "localhost.example.org"},
        ]
        for headers in foreign:
            for method in ["GET", "OPTIONS"]:
                answer = shared().ask(method, "/v2/usage", headers=headers)
                self.assertEqual(answer.status, 403, headers)
                self.assertNotIn("Access-Control-Allow-Origin", answer.headers)
        self.assertEqual(shared().ask("GET", "/v2/usage", headers={"Origin": f"http://{own}", "Host": own}).status, 200)

    def test_no_text_is_logged_or_counted(self) -> None:
        for body in [english("The zebra."), english("<zebra", tag_handling="xml"), {"zebra": 1}]:
            shared().ask("POST", "/v2/translate?zebra=", body)
        shared().ask("POST", "/api/translate", {"source": "zebra", "from": "en", "to": "de", "zebra": 1})
        shared().ask("POST", "/v2/glossaries", glossary("zebra", "zebra\tzebra"))
        shared().ask("GET", "/zebra")
        shared().ask("GET", "/v2/glossaries/zebra")
        self.assertEqual(shared().log, f"termweave: listening on {shared().url}\n")
        self.assertNotIn(b"zebra", shared().ask("GET", "/metrics").body)


class Limits(unittest.TestCase):
    def test_a_large_body_is_refused_in_a_way_that_its_sender_sees(self) -> None:
        self.assertEqual(shared().ask("POST", "/v2/translate", english("a" * (128 << 10))).status, 413)
        self.assertEqual(upload(shared(), "a.txt", b"a" * (11 << 20), target_lang="DE").status, 413)
        chunks = b"10000\r\n" + b"a" * 0x10000 + b"\r\n"
        chunked = shared().ask("POST", "/v2/translate", 3 * chunks + b"0\r\n\r\n", {"Transfer-Encoding": "chunked"})
        self.assertEqual(chunked.status, 413)

    def test_large_headers_are_refused(self) -> None:
        self.assertEqual(shared().ask("GET", "/health", headers={"Padding": "a" * 20_000}).status, 431)

    def test_slow_clients_are_dropped_and_the_options_for_access_hold(self) -> None:
        (keys := scratch() / "keys").write_bytes(f"\ufeff# Weblate\r\nanother\r\n{KEY}\r\n".encode())
        with Server("--client-timeout", "1", "--key-file", keys, "--allow-host", "MT.example") as server:
            with server.socket() as head, server.socket() as body, server.socket() as deaf:
                head.sendall(b"GET /health HTTP/1.1\r\nHo")
                start = f"POST /translate HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {KEY}\r\n"
                body.sendall(f"{start}Content-Length: 9\r\n\r\nq=".encode())
                self.assertEqual(server.ask("GET", "/v2/usage", headers={"Host": "mt.example:443"}).status, 200)
                self.assertEqual(server.ask("GET", "/v2/usage", headers=NO_KEY).status, 403)
                # It asks on and on, and reads no answer.
                with self.assertRaises(ConnectionError):
                    while True:
                        deaf.sendall(b"GET /openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n" * 100)
                self.assertIn(b" 408 ", body.recv(100))
                self.assertEqual(head.recv(100), b"")
