"""Compares termweave's tokens with MarianTokenizer's, for a real OPUS-MT tokenizer and a tiny random model.

marian_tokenizer.py TERMWEAVE TOKENIZER_FOLDER SOURCE_FILE TARGET_FILE
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from family_fixtures import SHAPE
from transformers import AutoConfig, AutoModelForSeq2SeqLM, MarianTokenizer


def main() -> None:
    termweave, folder, *files = sys.argv[1:]
    tokenizer: Any = MarianTokenizer.from_pretrained(folder)
    with tempfile.TemporaryDirectory() as scratch:
        config = AutoConfig.from_pretrained(folder, **SHAPE | {"max_position_embeddings": 512})
        model: Any = AutoModelForSeq2SeqLM.from_config(config)
        model.save_pretrained(scratch)
        for name in ("source.spm", "target.spm", "vocab.json", "tokenizer_config.json"):
            shutil.copyfile(Path(folder, name), Path(scratch, name))
        subprocess.run([termweave, "import", scratch, f"--out={scratch}/model"], check=True)
        options = ["--from", tokenizer.source_lang, "--to", tokenizer.target_lang, f"--model={scratch}/model"]
        scored = subprocess.check_output([termweave, "score", *files, *options, "--output=jsonl"]).splitlines()
    wrong = 0
    sides = [Path(file).read_text(encoding="utf-8").removesuffix("\n").split("\n") for file in files]
    for number, (line, source, target) in enumerate(zip(scored, *sides, strict=True), 1):
        ours, theirs = json.loads(line), tokenizer(source, text_target=target)
        if (ours["source_tokens"], ours["target_tokens"]) != (theirs.input_ids, theirs.labels):
            wrong += 1
            print(f"line {number} differs")
    print(f"{len(scored) - wrong} of {len(scored)} lines have the same tokens on both sides")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
