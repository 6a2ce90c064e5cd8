"""CTranslate2 behind the same pipe as `termweave translate`. An empty line ends a group of sentences.

ctranslate2_worker.py MODEL_FOLDER DEVICE BATCH_SIZE THREADS
"""

import sys
import time
from itertools import takewhile

# CTranslate2 imports these for its converters if it finds them, which would count against its memory.
sys.modules.update(dict.fromkeys(["torch", "transformers"]))  # type: ignore[arg-type]

import ctranslate2  # noqa: E402
import sentencepiece  # noqa: E402

PROMPT = "translate English to German: "


def main() -> None:
    folder, device, batch, threads = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
    started = time.perf_counter()
    # As termweave does, and as CTranslate2's docs advise: threads share batches out where there are any.
    inter, intra = (1, threads) if batch == 1 else (threads, 1)
    precision = "int8" if device == "cpu" else "float32"
    translator = ctranslate2.Translator(
        folder, device=device, compute_type=precision, inter_threads=inter, intra_threads=intra
    )
    pieces = sentencepiece.SentencePieceProcessor(model_file=f"{folder}/spiece.model")
    print(time.perf_counter() - started, flush=True)
    while lines := [line.strip() for line in takewhile(str.strip, sys.stdin)]:
        tokens = [[*pieces.encode(PROMPT + line, out_type=str), "</s>"] for line in lines]
        results = translator.translate_batch(tokens, beam_size=5, max_batch_size=batch, max_decoding_length=512)
        print("\n".join(pieces.decode(result.hypotheses[0]) for result in results), flush=True)


if __name__ == "__main__":
    main()
