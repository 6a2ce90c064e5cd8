"""Measures `termweave serve` against the command, on Linux. It fails if an answer differs or a glossary is lost."""

import argparse
import os
import statistics
import subprocess
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from server_endurance import kills, memory
from serving import COMMAND, Server, english, environment, texts_of

CLIENTS = 32
WARM_UP = 32
LONE_REQUESTS = 200


@dataclass
class Run:
    texts: list[str]
    seconds: float
    cpu_seconds: float


class Command:
    """It stays alive, so that loading its model is not timed."""

    def __init__(self, to: str, *options: str) -> None:
        arguments = [COMMAND, "translate", "--from", "en", "--to", to, *options]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            arguments, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment()
        )

    def translate(self, lines: list[str]) -> list[str]:
        assert self.process.stdout
        if len(lines) == 1:
            self.write(lines)
        else:
            threading.Thread(target=self.write, args=[lines]).start()
        return [self.process.stdout.readline().decode().removesuffix("\n") for _ in lines]

    def write(self, lines: list[str]) -> None:
        assert self.process.stdin
        self.process.stdin.write("".join(line + "\n" for line in lines).encode())
        self.process.stdin.flush()


def timed(process: "subprocess.Popen[bytes]", work: Callable[[], list[str]]) -> Run:
    def cpu_seconds() -> float:
        fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    started, used = time.perf_counter(), cpu_seconds()
    return Run(work(), time.perf_counter() - started, cpu_seconds() - used)


def through_clients(server: Server, lines: list[str], to: str) -> list[str]:
    """Each client sends its next sentence when it has the answer to its last."""
    own = threading.local()

    def translate(line: str) -> str:
        own.client = getattr(own, "client", None) or server.client()
        return str(texts_of(own.client.send("POST", "/v2/translate", english(line, to=to)).receive())[0])

    with ThreadPoolExecutor(CLIENTS) as clients:
        return list(clients.map(translate, lines))


def throughput(lines: list[str], to: str, options: list[str]) -> None:
    (warm_up, lines), command = (lines[:WARM_UP], lines[WARM_UP:]), Command(to, *options)
    with Server(*options) as server, command.process:
        command.translate(warm_up)
        through_clients(server, warm_up, to)
        batched = timed(command.process, lambda: command.translate(lines))
        served = timed(server.process, lambda: through_clients(server, lines, to))
        batch = server.metric("batch_texts_sum") / server.metric("batch_texts_count")
    same = sum(one == other for one, other in zip(batched.texts, served.texts, strict=True))
    print(
        f"{CLIENTS} clients, {' '.join(options)}: {len(lines) / served.seconds:.0f} sentences/s "
        f"in batches of {batch:.1f}, "
        f"the command {len(lines) / batched.seconds:.0f}; {batched.seconds / served.seconds:.0%} by the clock, "
        f"{batched.cpu_seconds / served.cpu_seconds:.0%} by CPU time; {same} of {len(lines)} answers are the same"
    )
    assert same == len(lines)


def one_client(lines: list[str], to: str, options: list[str]) -> None:
    """The command on a pipe stands for the library. A text without words needs no model, so it shows the cost alone."""
    command = Command(to, *options, "--threads", "1", "--batch-size", "1")
    with Server(*options) as server, command.process:
        client = server.client()

        def extra_milliseconds(line: str) -> float:
            started = time.perf_counter()
            command.translate([line])
            between = time.perf_counter()
            client.send("POST", "/v2/translate", english(line, to=to)).receive()
            return 1000 * (time.perf_counter() - between - (between - started))

        short = sorted(lines, key=len)[:LONE_REQUESTS]
        for name, texts in [("short sentences", short), ("texts without words", [str(n) for n in range(1000)])]:
            low, median, high = statistics.quantiles(map(extra_milliseconds, texts))
            print(f"One client, {name}: {median:.2f} ms more than the command (quartiles {low:.2f} and {high:.2f})")


def main() -> None:
    parts = ["throughput", "one-client", "memory", "kills"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--lines", type=int, default=1024, help="the command sorts as many as 1,024 by length")
    parser.add_argument("--threads", nargs="+", default=["1", "2"])
    parser.add_argument("--model", help="from English; by default t5-small")
    parser.add_argument("--to", default="de")
    args = parser.parse_args()
    lines = (args.data / "news/newstest2016.ende.en").read_text().splitlines()[: WARM_UP + args.lines]
    model = ["--model", args.model] if args.model else []
    for threads in args.threads if "throughput" in args.only else []:
        throughput(lines, args.to, [*model, "--threads", threads])
    if "one-client" in args.only:
        one_client(lines, args.to, model)
    if "memory" in args.only:
        memory()
    if "kills" in args.only:
        kills()


if __name__ == "__main__":
    main()
