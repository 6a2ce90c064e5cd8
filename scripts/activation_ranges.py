"""Prints the largest magnitude that goes into or out of each kind of weight multiplication, in f32.

    activation_ranges.py SOURCE_FILE TARGET_FILE

The f16 graphs round these values, except for `wo`'s, and nothing else. f16 ends at 65,504.
"""

import sys
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

import torch
from parity import PROMPT
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

MODEL = "google-t5/t5-small"
PAIRS = 200


def record(largest: dict[str, float], kind: str, module: Any, inputs: Any, output: Any) -> None:
    largest[kind] = max(largest[kind], *(tensor.abs().max().item() for tensor in (inputs[0], module.weight, output)))


def main() -> None:
    sources, targets = (Path(name).read_text(encoding="utf-8").splitlines()[:PAIRS] for name in sys.argv[1:])
    tokenizer: Any = AutoTokenizer.from_pretrained(MODEL)
    model: Any = AutoModelForSeq2SeqLM.from_pretrained(MODEL).eval()
    largest: dict[str, float] = defaultdict(float)
    for name, module in model.named_modules():
        if isinstance(module, torch.nn.Linear):
            module.register_forward_hook(partial(record, largest, name.rsplit(".", 1)[-1]))
    with torch.no_grad():
        for source, target in zip(sources, targets, strict=True):
            model(**tokenizer(PROMPT + source, text_target=target, return_tensors="pt"))
    for kind, value in largest.items():
        print(f"{kind}\t{value:.0f}")


if __name__ == "__main__":
    main()
