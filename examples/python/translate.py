"""Translates a sentence with a term, and prints the term report: translate.py [MODEL_FOLDER]"""

import sys

import termweave

model = termweave.Model(sys.argv[1] if len(sys.argv) > 1 else termweave.fetch("google-t5/t5-small"))
translation = model.translate(
    "The pump stops when the relief valve opens.", "en", "de", terms={"relief valve": "Überdruckventil"}
)
print(translation.text)
for term in translation.terms:
    if span := term.target_span:
        print(f"{term.written} stands at {span.start} to {span.end}")
