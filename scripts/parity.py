"""Compares termweave with transformers, or records what transformers gives for the tests.

parity.py record SENTENCES > tests/data/t5-small.jsonl
parity.py check SENTENCES --termweave target/release/termweave [more options for translate]
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

PROMPT = "translate English to German: "
MOST_TOKENS = 300


def reference(name: str, sentences: list[str]) -> list[dict[str, Any]]:
    """Each sentence's greedy translation, and the log-probability of each token of that text."""
    tokenizer: Any = AutoTokenizer.from_pretrained(name)
    model: Any = AutoModelForSeq2SeqLM.from_pretrained(name).eval()
    prompt = PROMPT if model.config.model_type == "t5" else ""
    forced = model.generation_config.forced_bos_token_id is not None
    results = []
    for start in range(0, len(sentences), 20):
        batch = sentences[start : start + 20]
        source = tokenizer([prompt + line for line in batch], return_tensors="pt", padding=True)
        # A summariser's rules on length and repeats are not part of greedy search.
        rules = {"min_length": 0, "no_repeat_ngram_size": 0, "length_penalty": 1.0, "early_stopping": False}
        # BART tends to write its `<s>` again, which termweave never does.
        banned = {"bad_words_ids": [[tokenizer.bos_token_id] * 2]} if forced else {}
        greedy = model.generate(**source, **rules, **banned, num_beams=1, do_sample=False, max_new_tokens=MOST_TOKENS)
        texts = tokenizer.batch_decode(greedy, skip_special_tokens=True, clean_up_tokenization_spaces=False)
        target = tokenizer(texts, return_tensors="pt", padding=True)
        logits = model(**source, labels=target.input_ids).logits
        scores = logits.log_softmax(-1).gather(2, target.input_ids[..., None])[..., 0]
        for row, (line, text) in enumerate(zip(batch, texts, strict=True)):
            own = scores[row, target.attention_mask[row] == 1].tolist()[forced:]
            results.append(
                {
                    "source": line,
                    "text": text,
                    "log_probabilities": [round(score, 5) for score in own],
                    "has_unknown": tokenizer.unk_token_id in greedy[row].tolist(),
                    "is_endless": len(own) >= MOST_TOKENS - 5,
                }
            )
    return results


def check(expected: list[dict[str, Any]], command: list[str]) -> bool:
    """termweave repairs unknown tokens where transformers drops them, and cuts a loop off sooner."""
    sources = "".join(case["source"] + "\n" for case in expected)
    output = subprocess.run(command, input=sources, capture_output=True, text=True, check=True).stdout
    same = repaired = looping = 0
    for case, text in zip(expected, output.splitlines(), strict=True):
        if text == case["text"]:
            same += 1
        elif case["is_endless"] and case["text"].startswith(text):
            looping += 1
        else:
            repaired += case["has_unknown"]
            print(f"transformers: {case['text']}\ntermweave:    {text}")
    print(f"{same} of {len(expected)} are the same, {repaired} hold an unknown token, {looping} loop without end")
    return same + repaired + looping == len(expected)


def score_errors(expected: list[dict[str, Any]], command: list[str]) -> list[float]:
    """How far each token's forced log-probability is from that of transformers."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, side) for side in ("source", "text")]
        for file in files:
            file.write_text("".join(case[file.name] + "\n" for case in expected), encoding="utf-8")
        lines = subprocess.check_output([*command, *files, "--output=jsonl"]).splitlines()
    return [
        abs(ours - theirs)
        for case, line in zip(expected, lines, strict=True)
        for ours, theirs in zip(json.loads(line)["log_probabilities"], case["log_probabilities"], strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["record", "check"])
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--termweave", default="termweave")
    parser.add_argument("--precision", default="f32")
    args, more = parser.parse_known_args()
    torch.set_grad_enabled(False)
    expected = reference(args.model, args.sentences.read_text(encoding="utf-8").splitlines()[: args.count])
    if args.action == "record":
        for case in expected:
            print(json.dumps(case, ensure_ascii=False))
        return
    model = ["--from=en", "--to=de", "--exact", "--model", args.model, *more]
    largest = {}
    for precision in [args.precision] + ([] if more else ["int8"]):
        errors = score_errors(expected, [args.termweave, "score", *model, "--precision", precision])
        largest[precision] = max(errors)
        print(f"{precision}: log-probabilities are off by {sum(errors) / len(errors):.5f}, at most {max(errors):.5f}")
    search = ["--method=none", "--beam=1", "--split=none", "--precision", args.precision]
    is_same = check(expected, [args.termweave, "translate", *model, *search])
    sys.exit(not is_same or largest.get("f32", 0) > 1e-3)


if __name__ == "__main__":
    main()
