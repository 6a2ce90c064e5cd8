# `make agreement DATA=FOLDER EN_PT=MODEL_FOLDER` writes the samples that docs/grammar.md describes, for a judge.
.PHONY: agreement
agreement: data build
	mkdir -p target/agreement
	for to in de fr ro; do python3 benches/agreement/sample.py $(DATA) $$to > target/agreement/$$to.jsonl || exit; done
	python3 benches/agreement/sample.py $(DATA) pt --model $(EN_PT) > target/agreement/pt.jsonl
	python3 benches/agreement/fixed.py $(DATA)
	python3 benches/agreement/term_cost.py $(DATA) $(EN_PT)
