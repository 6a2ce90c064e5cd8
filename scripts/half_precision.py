"""Runs T5 in real f16, shrunk as `src/model/slotted/layers.rs` shrinks it, and compares it with f32.

    half_precision.py SOURCE_FILE TARGET_FILE [MODEL]

ONNX Runtime's CPU provider computes most f16 operators in f32, so it cannot show an overflow. PyTorch can.
f16 ends at 65,504.
"""

import copy
import sys
from pathlib import Path
from typing import Any

import torch
from parity import PROMPT
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

PAIRS = 200
SHRINKING = 1 / 8
# The power of that factor in each kind of weights.
POWERS = {"embed_tokens": 2, "o": 2, "wi": 1, "wi_1": 1, "wo": 1}


def shrunk(model: Any) -> Any:
    small = copy.deepcopy(model)
    # The output layer may share its table with the embeddings.
    for stack in (small.encoder, small.decoder):
        stack.embed_tokens = copy.deepcopy(stack.embed_tokens)
        for name, module in stack.named_modules():
            if power := POWERS.get(name.rsplit(".", 1)[-1]):
                module.weight *= SHRINKING**power
            if hasattr(module, "variance_epsilon"):
                module.variance_epsilon *= SHRINKING**4
    return small.half()


def watched(model: Any) -> list[float]:
    """A list that gathers the largest magnitude in the input and the output of each product and norm."""
    largest: list[float] = []
    for module in model.modules():
        if hasattr(module, "weight") and not isinstance(module, torch.nn.Embedding):
            module.register_forward_hook(
                lambda _, inputs, output: largest.extend(tensor.abs().max().item() for tensor in (inputs[0], output))
            )
    return largest


def main() -> None:
    sources, targets = (Path(name).read_text(encoding="utf-8").splitlines()[:PAIRS] for name in sys.argv[1:3])
    name = sys.argv[3] if len(sys.argv) > 3 else "google-t5/t5-small"
    torch.set_grad_enabled(False)
    tokenizer: Any = AutoTokenizer.from_pretrained(name)
    whole: Any = AutoModelForSeq2SeqLM.from_pretrained(name)
    models = [whole.eval(), shrunk(whole)]
    magnitudes, errors = [watched(model) for model in models], []
    for source, target in zip(sources, targets, strict=True):
        batch = tokenizer(PROMPT + source, text_target=target, return_tensors="pt")
        exact, rounded = (model(**batch).logits.float().log_softmax(-1) for model in models)
        errors.append((exact - rounded).gather(2, exact.topk(4).indices).abs().flatten())
    print(f"largest value: {max(magnitudes[0]):.0f} as trained, {max(magnitudes[1]):.0f} shrunk")
    print(f"the best four scores are off by {torch.cat(errors).mean():.4f}, at most {torch.cat(errors).max():.4f}")


if __name__ == "__main__":
    main()
