"""Compares a beam loop outside the library, on PyTorch's t5-small, with the built-in search.

The host takes only the Editor from termweave. It computes the alignment itself, from the weights of the model
folder's EAMs. Run it with `make hosted-editor DATA=FOLDER`.
"""

import argparse
import json
import re
import subprocess
from contextlib import closing
from pathlib import Path
from typing import Any

import onnx
import torch
from editor_abi import METHODS, Editor, Vocabulary
from transformers import AutoTokenizer, T5ForConditionalGeneration

CHECKPOINT = "google-t5/t5-small"
PROMPT = "translate English to German: "
WORD_MARK = "▁"
BEAM = 5


class Eam:
    """Equation 2 of Chen et al.: attention from one decoder layer to the source, averaged over heads."""

    def __init__(self, file: Path, model: Any) -> None:
        graph = onnx.load(str(file))
        weights = {tensor.name: tensor for tensor in graph.graph.initializer}
        self.query, self.key = (torch.tensor(onnx.numpy_helper.to_array(weights[n])).float() for n in ("query", "key"))
        self.head_shape = model.config.num_heads, model.config.d_kv
        about = next(json.loads(entry.value) for entry in graph.metadata_props if entry.key == "termweave.eam")
        model.decoder.block[about["layer"]].layer[1].layer_norm.register_forward_hook(self.keep_states)

    def keep_states(self, _module: object, _inputs: object, states: Any) -> None:
        self.states = states[:, -1]

    def start(self, encoded: Any) -> None:
        self.keys = (encoded[0] @ self.key).unflatten(1, self.head_shape)

    def rows(self) -> Any:
        queries = (self.states @ self.query).unflatten(1, self.head_shape)
        return torch.einsum("bhd,shd->bhs", queries, self.keys).softmax(2).mean(1).contiguous()


class Host:
    def __init__(self, library: Path, folder: Path) -> None:
        self.tokenizer: Any = AutoTokenizer.from_pretrained(CHECKPOINT)
        self.model: Any = T5ForConditionalGeneration.from_pretrained(CHECKPOINT)
        self.ahead, self.behind = (Eam(folder / f"eam.en-de.{side}.onnx", self.model) for side in ("output", "input"))
        special = set(self.tokenizer.all_special_ids)
        names = {token: name for name, token in self.tokenizer.get_vocab().items() if token not in special}
        self.pieces = [names.get(token, "") for token in range(self.model.config.vocab_size)]
        pieces = [(piece.removeprefix(WORD_MARK).encode(), piece.startswith(WORD_MARK)) for piece in self.pieces]
        self.vocabulary = Vocabulary(library, pieces, self.tokenizer.eos_token_id)

    def translate(self, case: dict[str, Any], method: str) -> str:
        source = self.tokenizer(PROMPT + case["source"], return_offsets_mapping=True)
        length = len(source.input_ids)
        text = range(len(self.tokenizer.tokenize(PROMPT.strip())), length - 1)
        with closing(Editor(self.vocabulary, method, length, text, limit=2 * length + 10)) as editor:
            for span, target in occurrences(case):
                start, end = (len(PROMPT) + offset for offset in span)
                covered = [nth for nth in text if source.offset_mapping[nth][1] > start]
                covered = [nth for nth in covered if source.offset_mapping[nth][0] < end]
                tokens = self.tokenizer.encode(target, add_special_tokens=False)
                editor.add_constraint(range(covered[0], covered[-1] + 1), tokens)
            best = self.search(source.input_ids, editor)
        return "".join(self.pieces[token] for token in best).replace(WORD_MARK, " ").strip()

    def search(self, source: list[int], editor: Editor) -> list[int]:
        """Plain beam search, which stops at BEAM results and ranks them by their mean score."""
        encoded = self.model.encoder(torch.tensor([source])).last_hidden_state
        self.ahead.start(encoded)
        self.behind.start(encoded)
        beam, totals, cache = torch.tensor([[self.model.config.decoder_start_token_id]]), torch.zeros(1), None
        finished: list[tuple[float, list[int]]] = []
        while len(beam) and len(finished) < BEAM:
            memory = (encoded.expand(len(beam), -1, -1),)
            step = self.model(encoder_outputs=memory, decoder_input_ids=beam[:, -1:], cache=cache)
            scores, cache = step.logits[:, -1].log_softmax(1), step.cache
            for nth, rows in enumerate(zip(self.ahead.rows(), self.behind.rows(), scores, strict=True)):
                editor.revise(nth, *(row.data_ptr() for row in rows))

            offered, places = (totals[:, None] + scores).flatten().topk(2 * BEAM)
            parents, tokens = places // scores.shape[1], places % scores.shape[1]
            ends, is_open = tokens == self.tokenizer.eos_token_id, offered.isfinite()
            for nth in (ends & is_open)[:BEAM].nonzero().flatten():
                finished.append((offered[nth].item() / beam.shape[1], beam[parents[nth], 1:].tolist()))
            kept = (~ends & is_open).nonzero().flatten()[:BEAM]
            editor.advance(parents[kept].tolist(), tokens[kept].tolist())
            cache.reorder_cache(parents[kept])
            beam, totals = torch.cat([beam[parents[kept]], tokens[kept, None]], 1), offered[kept]
        return max(finished)[1]


def occurrences(case: dict[str, Any]) -> list[tuple[tuple[int, int], str]]:
    """Each term's whole-word matches, in any letter case. Of two that overlap, the longer stays."""
    found: list[tuple[tuple[int, int], str]] = []
    for term in sorted(case["terms"], key=lambda term: -len(term["source"])):
        for match in re.finditer(rf"(?<!\w){re.escape(term['source'])}(?!\w)", case["source"], re.IGNORECASE):
            if all(match.end() <= start or end <= match.start() for (start, end), _ in found):
                found.append((match.span(), term["target"]))
    return sorted(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test_set", type=Path)
    parser.add_argument("native", type=Path, help="the folder with the library and the command")
    parser.add_argument("model", type=Path)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=["eam-output"])
    parser.add_argument("--work", type=Path, default=Path("target/hosted-editor"))
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    host, command = Host(next(args.native.glob("libtermweave.*")), args.model), args.native / "termweave"
    lines = args.test_set.read_bytes()

    print("| Method | Search | BLEU | Term rate |")
    for method in args.methods:
        options = ["--from=en", "--to=de", f"--model={args.model}", f"--method={method}", "--threads=1"]
        built_in = subprocess.check_output([command, "translate", "--input=jsonl", *options], input=lines)
        hosted = "".join(host.translate(json.loads(line), method) + "\n" for line in lines.splitlines()).encode()
        for search, output in [("built-in", built_in), ("hosted", hosted)]:
            file = args.work / f"{method}.{search}"
            file.write_bytes(output)
            figures = json.loads(subprocess.check_output([command, "eval", "terms", file, args.test_set]))
            print(f"| {method} | {search} | {figures['bleu']} | {figures['term_rate']} |", flush=True)


if __name__ == "__main__":
    main()
