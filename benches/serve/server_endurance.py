"""The server's memory over many requests, and its glossaries over many kills."""

import http.client
import itertools
import random
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from serving import Server, english, glossary, scratch

REQUESTS = 100_000
CONNECTIONS = 25
KILLS = 20
WRITERS = 4


def resident_mebibytes(server: Server) -> float:
    found = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


def request_of(number: int, glossary_id: str) -> tuple[str, object]:
    """No two are the same. Texts without words pass every stage but the search, and one in 100 needs the model."""
    if number % 2500 < CONNECTIONS:
        return "/v2/translate", english(f"Open valve {number}.", glossary_id=glossary_id)
    kinds: list[tuple[str, object]] = [
        ("/v2/translate", english(f"{number}")),
        ("/v2/translate", english(f"<a{number}>1</a{number}>", tag_handling="xml", ignore_tags=[f"a{number}"])),
        ("/v2/translate", english(f"{number}", glossary_id=glossary_id)),
        ("/translate", {"q": [f"{number}", "%s"], "source": "auto", "target": "fr"}),
        (
            "/api/translate",
            {"source": f"{number}", "from": "en", "to": "ro", "terms": [{"source": f"a{number}", "target": "b"}]},
        ),
        ("/v2/translate", english("a", to=f"FI-{number}")),
        (f"/{number}", None),
    ]
    return kinds[number % len(kinds)]


def memory() -> None:
    """Each 500 requests have new connections and a new glossary."""
    sizes, statuses = [], Counter[int]()
    with Server("--threads", "2") as server:
        for first in range(0, REQUESTS, 500):
            clients = [server.client() for _ in range(CONNECTIONS)]
            glossary_id = server.ask("POST", "/v2/glossaries", glossary(f"{first}", "valve\tVentil")).json[
                "glossary_id"
            ]
            for start in range(first, first + 500, CONNECTIONS):
                for number, client in enumerate(clients, start):
                    client.send("POST", *request_of(number, glossary_id))
                statuses.update(client.receive().status for client in clients)
            for client in clients:
                client.close()
            server.ask("DELETE", f"/v2/glossaries/{glossary_id}")
            if (first + 500) % (REQUESTS // 10) == 0:
                sizes.append(f"{resident_mebibytes(server):.1f}")
    print(f"Resident MiB after each {REQUESTS // 10} requests: {' '.join(sizes)}; statuses: {dict(statuses)}")
    assert set(statuses) == {200, 400, 404}


def write_until_killed(server: Server, acknowledged: dict[str, int]) -> None:
    """Makes a glossary, and adds an entry at a time. `acknowledged` gets the number of entries of each."""
    client, start = server.client(), "\n".join(f"first {number}\terste" for number in range(200))
    try:
        made = client.send("POST", "/v2/glossaries", glossary("a", start)).receive().json
        acknowledged[made["glossary_id"]] = 200
        for count in itertools.count(201):
            dictionary = {"source_lang": "en", "target_lang": "de", "entries": f"later {count}\tspäter"}
            answer = client.send(
                "PATCH", f"/v3/glossaries/{made['glossary_id']}", {"dictionaries": [dictionary]}
            ).receive()
            assert answer.status == 200, answer.body
            acknowledged[made["glossary_id"]] = count
    except (ConnectionError, http.client.HTTPException):
        client.close()


def kills() -> None:
    folder, chance = scratch(), random.Random(1)
    acknowledged: dict[str, int] = {}
    for _ in range(KILLS):
        before = len(acknowledged)
        with ThreadPoolExecutor(WRITERS) as pool, Server("--threads", "1", glossaries=folder) as server:
            writers = [pool.submit(write_until_killed, server, acknowledged) for _ in range(WRITERS)]
            while len(acknowledged) == before and not all(writer.done() for writer in writers):
                time.sleep(0.001)
            time.sleep(chance.uniform(0, 0.3))
        for writer in writers:
            writer.result()
    with Server("--threads", "1", glossaries=folder) as server:
        answers = {own: server.ask("GET", f"/v2/glossaries/{own}/entries") for own in acknowledged}
    lost = sum(
        answers[own].status != 200 or len(answers[own].body.splitlines()) < count for own, count in acknowledged.items()
    )
    changes = sum(count - 200 for count in acknowledged.values())
    print(f"{KILLS} kills: {len(acknowledged)} glossaries and {changes} changes acknowledged, {lost} incomplete")
    assert changes > 0 and lost == 0
