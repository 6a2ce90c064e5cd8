"""CTranslate2 behind the same pipe as `termweave translate`. An empty line ends a group of sentences.

ctranslate2_worker.py MODEL_FOLDER DEVICE PRECISION BATCH_SIZE THREADS

Of a line in JSON it reads only the source, since it has no way to take terms.
"""

import json
import sys
import time
from itertools import takewhile

# CTranslate2 imports these for its converters if it finds them, which would count against its memory.
sys.modules.update(dict.fromkeys(["torch", "transformers"]))  # type: ignore[arg-type]

import ctranslate2  # noqa: E402
import sentencepiece  # noqa: E402

PROMPT = "translate English to German: "


def main() -> None:
    (folder, device, precision), (batch, threads) = sys.argv[1:4], map(int, sys.argv[4:])
    started = time.perf_counter()
    # As termweave does, and as CTranslate2's docs advise: threads share batches out where there are any.
    inter, intra = (1, threads) if batch == 1 else (threads, 1)
    translator = ctranslate2.Translator(
        folder, device=device, compute_type=precision, inter_threads=inter, intra_threads=intra
    )
    pieces = sentencepiece.SentencePieceProcessor(model_file=f"{folder}/spiece.model")
    print(time.perf_counter() - started, flush=True)
    while lines := [line.strip() for line in takewhile(str.strip, sys.stdin)]:
        sources = [json.loads(line)["source"] if line.startswith('{"') else line for line in lines]
        tokens = [[*pieces.encode(PROMPT + source, out_type=str), "</s>"] for source in sources]
        results = translator.translate_batch(tokens, beam_size=5, max_batch_size=batch, max_decoding_length=512)
        print("\n".join(pieces.decode(result.hypotheses[0]) for result in results), flush=True)


if __name__ == "__main__":
    main()
