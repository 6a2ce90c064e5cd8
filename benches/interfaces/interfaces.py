"""Prints the CPU time of every feature through every interface, for one short string and for many."""

import argparse
import shlex
import tempfile
from pathlib import Path

import workloads
from drivers import Binding, Command, DeeplApi, Driver

# Each with how many in a hundred of the strings it gets, so that the table takes a few minutes.
FEATURES = {
    "wordless": 5,
    "plain": 100,
    "terms": 5,
    "glossary": 5,
    "tags": 5,
    "memory": 1,
    "file": 5,
    "sync": 5,
    "check": 100,
}
STRINGS_IN_ROUND = 40
# Texts without words are cheap, and make Java and .NET compile the binding.
WARM_UP = 10_000


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row("Feature", *columns)
    print("|---" * (1 + len(columns)) + "|")


def microseconds(seconds: float | None, strings: int) -> str:
    return "" if seconds is None else f"{seconds / strings * 1e6:,.0f}"


def singly(drivers: list[Driver], feature: str, texts: list[workloads.Text], rounds: int) -> list[str]:
    """The interfaces take turns, so that the machine's other work falls on all alike."""
    rows = workloads.rows(feature, texts[:STRINGS_IN_ROUND], together=False)
    times = [[driver.seconds(feature, rows, together=False) for driver in drivers] for _ in range(rounds)]
    return [microseconds(min(filter(None, own), default=None), len(rows)) for own in zip(*times, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a model folder from English to Portuguese")
    parser.add_argument("--binding", nargs=2, action="append", default=[], metavar=("NAME", "WORKER"))
    parser.add_argument("--count", type=int, default=100_000, help="the strings that are many, or 0 for no such table")
    parser.add_argument("--rounds", type=int, default=9, help="a single string's time is the least of so many")
    parser.add_argument("--features", nargs="+", choices=FEATURES, default=list(FEATURES))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, model, texts = Path(scratch), args.model.resolve(), workloads.texts()
        workloads.write_resources(folder)
        bindings = {name: Binding(shlex.split(worker), folder, model) for name, worker in args.binding}
        for binding in bindings.values():
            binding.seconds("wordless", workloads.rows("wordless", texts[:WARM_UP], together=False), together=False)
        drivers: dict[str, Driver] = {**bindings, "Server": DeeplApi(folder, model), "Command": Command(folder, model)}

        print_head("Microseconds for one string", *drivers)
        for feature in args.features:
            print_row(feature, *singly(list(drivers.values()), feature, texts, args.rounds))
        if args.count == 0:
            return
        print_head("Microseconds for each of many strings", "Strings", *drivers)
        for feature in args.features:
            own = texts[: max(args.count * FEATURES[feature] // 100, 1)]
            rows = workloads.rows(feature, own, together=True)
            times = [driver.seconds(feature, rows, together=True) for driver in drivers.values()]
            print_row(feature, f"{len(own):,}", *(microseconds(seconds, len(own)) for seconds in times))


if __name__ == "__main__":
    main()
