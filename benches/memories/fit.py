"""Fits the perceptron that gives each piece its reward, to the likelihood of held-out translations."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from programs import FOR_FITTING, Message, split, write
from rapidfuzz.distance.Levenshtein import normalized_similarity
from rapidfuzz.process import extractOne

# As in src/model/profile/memory.rs.
FEATURES, HIDDEN = 59, 32
WEIGHTS = Path("assets/profiles/pieces.txt")
# For each program: the messages that get its own memory, only a few matches, and another program's memory.
MESSAGES = {"pt_BR": (400, 40, 150), "de": (600, 40, 120), "fr": (500, 30, 60), "ro": (150, 0, 0)}
NEWS = 30
EPOCHS, STEPS_OF_A_BATCH = 20, 512
# The model's log-probability of a token, and a row for each candidate: whether it is that token, and its evidence.
Step = tuple[float, np.ndarray]


@dataclass
class Task:
    """Messages that the model is led through, with a memory."""

    name: str
    to: str
    memory: list[Message]
    held_out: list[Message]


def tasks(work: Path, to: str, news: list[Message]) -> Iterator[Task]:
    """Each program with its own memory, with a handful of matches, and with another program's. The last, and the
    news, teach the perceptron to hold back."""
    own, few, foreign = MESSAGES[to]
    splits = [split(work, name, to, own, fewest_words=1) for name in FOR_FITTING]
    splits = [data for data in splits if data.held_out]
    for nth, data in enumerate(splits):
        for_few, for_foreign = data.held_out[:few], data.held_out[few : few + foreign]
        sources = [source.split() for source, _ in data.memory]
        nearest = (extractOne(source.split(), sources, scorer=normalized_similarity)[2] for source, _ in for_few)
        yield Task(f"{data.name}.own", to, data.memory, data.held_out)
        yield Task(f"{data.name}.few", to, [data.memory[at] for at in sorted(set(nearest))], for_few)
        yield Task(f"{data.name}.foreign", to, splits[nth - 2].memory, for_foreign + news[nth :: len(splits)][:NEWS])


def evidence(termweave: str, work: Path, task: Task, model: Path | None) -> Path:
    memory, held_out = write(work / "fit.po", task.memory), write(work / "fit.held-out.po", task.held_out)
    command = [termweave, "memory", "evidence", "--from=en", f"--to={task.to}", "--threads=1"]
    path = work / f"{task.to}.{task.name}.evidence"
    with path.open("wb") as output:
        subprocess.run(
            [*command, *([f"--model={model}"] if model else []), memory, held_out], stdout=output, check=True
        )
    return path


def steps_in(path: Path) -> list[Step]:
    numbers, steps, at = np.fromfile(path, np.float32), [], 0
    while at < len(numbers):
        end = at + 2 + int(numbers[at + 1]) * (1 + FEATURES)
        steps.append((float(numbers[at]), numbers[at + 2 : end].reshape(-1, 1 + FEATURES)))
        at = end
    return steps


def gather(termweave: str, work: Path, news: Path, portuguese: Path) -> Iterator[Path]:
    sides = (news.with_suffix(suffix).read_text().splitlines() for suffix in (".en", ".de"))
    sentences = list(zip(*sides, strict=True))
    for to in MESSAGES:
        for task in tasks(work, to, sentences if to == "de" else []):
            if task.held_out:
                yield evidence(termweave, work, task, portuguese if to == "pt_BR" else None)


class Batch:
    def __init__(self, steps: list[Step]) -> None:
        rows = torch.from_numpy(np.concatenate([rows for _, rows in steps]))
        self.model = torch.tensor([score for score, _ in steps]).clamp(min=-30).exp()
        self.step = torch.repeat_interleave(torch.tensor([len(rows) for _, rows in steps]))
        self.is_right, self.evidence = rows[:, 0], rows[:, 1:]

    def loss(self, perceptron: torch.nn.Module) -> torch.Tensor:
        rewards = (perceptron(self.evidence)[:, 0].clamp(-30, 12)).exp()
        right = self.model.index_add(0, self.step, rewards * self.is_right)
        return (torch.ones_like(right).index_add(0, self.step, rewards).log() - right.log()).mean()


def train(steps: list[Step]) -> torch.nn.Sequential:
    torch.manual_seed(1)
    shuffler = np.random.default_rng(1)
    steps = [steps[nth] for nth in shuffler.permutation(len(steps))]
    batches = [Batch(steps[start : start + STEPS_OF_A_BATCH]) for start in range(0, len(steps), STEPS_OF_A_BATCH)]
    perceptron = torch.nn.Sequential(torch.nn.Linear(FEATURES, HIDDEN), torch.nn.ReLU(), torch.nn.Linear(HIDDEN, 1))
    optimiser = torch.optim.AdamW(perceptron.parameters(), weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.03, total_steps=EPOCHS * len(batches))
    for nth in np.concatenate([shuffler.permutation(len(batches)) for _ in range(EPOCHS)]):
        optimiser.zero_grad()
        batches[nth].loss(perceptron).backward()
        optimiser.step()
        schedule.step()
    before, after = (
        -np.mean([score for score, _ in steps]),
        np.mean([batch.loss(perceptron).item() for batch in batches]),
    )
    print(f"{len(steps)} tokens cost {before:.3f} nats each under the model, and {after:.3f} with the pieces")
    return perceptron


def save(perceptron: torch.nn.Module, path: Path) -> None:
    first, biases, second, bias = (parameter.detach() for parameter in perceptron.parameters())
    path.write_text(
        "".join(" ".join(f"{value:.3f}" for value in row) + "\n" for row in [*first.T, biases, *second, bias])
    )


def fit(termweave: str, work: Path, news: Path, portuguese: Path) -> None:
    save(train([step for path in gather(termweave, work, news, portuguese) for step in steps_in(path)]), WEIGHTS)
