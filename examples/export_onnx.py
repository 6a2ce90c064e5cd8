"""Exports a PyTorch encoder-decoder to the plain ONNX contract in docs/models.md.

    python export_onnx.py CHECKPOINT OUT
    termweave import OUT --out MODEL

The two modules below wrap a model of transformers. For your own, give them the same inputs and outputs.
"""

import shutil
import sys
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, DynamicCache, EncoderDecoderCache


class Encoder(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> tuple[Tensor, ...]:
        """The last state, then each decoder layer's cross-attention keys and values."""
        state = self.model.get_encoder()(input_ids, additive(attention_mask)).last_hidden_state
        # One decoder step fills the cache; the export keeps only what its keys and values depend on.
        step = self.model(encoder_outputs=(state,), decoder_input_ids=input_ids[:, :1] * 0, use_cache=True)
        return state, *flatten(step.past_key_values.cross_attention_cache)


class DecoderStep(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Tensor, mask: Tensor, state: Tensor, *past: Tensor) -> tuple[Tensor, ...]:
        own, cross = past[: len(past) // 2], past[len(past) // 2 :]
        step = self.model(
            encoder_outputs=(state,),
            attention_mask=additive(mask),
            decoder_input_ids=input_ids,
            past_key_values=EncoderDecoderCache(cache(own), cache(cross)),
            use_cache=True,
            output_attentions=True,
            output_hidden_states=True,
        )
        present = flatten(step.past_key_values.self_attention_cache)
        return step.logits, *present, *step.cross_attentions, *step.decoder_hidden_states


def additive(mask: Tensor) -> Tensor:
    """transformers passes a mask of four axes on as it is, so tracing cannot fix its shape."""
    return (1.0 - mask[:, None, None, :].float()) * -1e30


def cache(tensors: tuple[Tensor, ...]) -> DynamicCache:
    return DynamicCache(zip(tensors[::2], tensors[1::2], strict=True))


def flatten(layers: Any) -> list[Tensor]:
    return [tensor for layer in layers.layers for tensor in (layer.keys, layer.values)]


def save(module: torch.nn.Module, path: Path, inputs: dict[str, Tensor], outputs: list[str]) -> None:
    def axes(name: str) -> dict[int, str]:
        if name.endswith((".key", ".value")):
            return {0: "batch", 2: "source" if ".encoder." in name else name.split(".")[0]}
        return {0: "batch", 3 if name.startswith("cross_") else 1: f"{name}_length"}

    free = {name: axes(name) for name in [*inputs, *outputs]}
    example = tuple(inputs.values())
    torch.onnx.export(
        module.eval(), example, path, input_names=[*inputs], output_names=outputs, dynamic_axes=free, dynamo=False
    )


def export(checkpoint: str, out: Path) -> None:
    model = AutoModelForSeq2SeqLM.from_pretrained(checkpoint, attn_implementation="eager", dtype=torch.float32)
    if Path(checkpoint).is_dir():
        shutil.copytree(checkpoint, out, ignore=shutil.ignore_patterns("*.bin*", "*.safetensors*"), dirs_exist_ok=True)
    else:
        for part in (AutoTokenizer.from_pretrained(checkpoint), model.config, model.generation_config):
            part.save_pretrained(out)

    ids = torch.ones(2, 5, dtype=torch.long)
    state, *cross = Encoder(model)(ids, ids)
    layers = range(len(cross) // 2)

    def names(prefix: str, stack: str) -> list[str]:
        return [f"{prefix}.{layer}.{stack}.{part}" for layer in layers for part in ("key", "value")]

    inputs = {"input_ids": ids, "attention_mask": ids.clone()}
    save(Encoder(model), out / "encoder_model.onnx", inputs, ["last_hidden_state", *names("present", "encoder")])

    inputs = {"input_ids": ids[:, :1], "encoder_attention_mask": ids, "encoder_hidden_states": state}
    inputs |= {name: cross[0][:, :, :3].clone() for name in names("past_key_values", "decoder")}
    inputs |= zip(names("past_key_values", "encoder"), cross, strict=True)
    outputs = ["logits", *names("present", "decoder"), *(f"cross_attentions.{layer}" for layer in layers)]
    outputs += [f"decoder_hidden_states.{layer}" for layer in range(len(layers) + 1)]
    save(DecoderStep(model), out / "decoder_with_past_model.onnx", inputs, outputs)


if __name__ == "__main__":
    torch.set_grad_enabled(False)
    export(sys.argv[1], Path(sys.argv[2]))
