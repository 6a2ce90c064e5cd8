# `make test` sets up what it needs, and runs every check and test.

BIN := target/release/termweave
TOOLS := target/venv/tools/bin
BENCH := target/venv/bench/bin
TEST_HOME := $(CURDIR)/target/tmp/home
TEST_MODEL := $(TEST_HOME)/models/google-t5--t5-small
PYTHON_SOURCES := $(shell find benches scripts -name '*.py')

.PHONY: test lint test-rust test-graphs test-model build header bench tables gpu-check data

test: lint test-rust test-graphs

lint: $(TOOLS)/.ready
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --no-default-features -- -D warnings
	$(TOOLS)/ruff check .
	$(TOOLS)/ruff format --check .
	$(TOOLS)/mypy $(PYTHON_SOURCES)

test-rust: target/tmp/.model-is-current
	cargo test --locked --release

test-graphs: test-model $(TOOLS)/.ready
	$(TOOLS)/python scripts/check_graphs.py $(TEST_MODEL)

build:
	cargo build --locked --release

test-model: build target/tmp/.model-is-current
	TERMWEAVE_HOME=$(TEST_HOME) $(BIN) setup

# The tests import the model again when the code that writes it has changed.
target/tmp/.model-is-current: $(shell find src/export src/model assets -type f) src/align/probe.rs
	rm -rf $(TEST_HOME)/models
	mkdir -p $(@D)
	touch $@

header:
	UPDATE_HEADER=1 cargo test --release --test header

bench: data build $(BENCH)/.ready
	$(BIN) setup
	$(BENCH)/python benches/speed.py $(DATA) $(FLAGS)

tables: data build
	python3 benches/tables.py $(DATA) $(FLAGS)

# For a machine with an NVIDIA GPU.
gpu-check: data build $(BENCH)/.ready
	$(BIN) setup --cuda
	$(BENCH)/python scripts/parity.py check $(DATA)/news/newstest2016.ende.en --termweave $(BIN) --device cuda
	-$(BENCH)/python scripts/parity.py check $(DATA)/news/newstest2016.ende.en --termweave $(BIN) --device cuda --precision f16
	$(BENCH)/python benches/speed.py $(DATA) --device cuda --only single batch terms

data:
	@test -d "$(DATA)" || { echo 'Set DATA to the folder that docs/evaluation.md describes.' >&2; exit 2; }

$(TOOLS)/.ready: scripts/requirements.txt
$(BENCH)/.ready: benches/requirements.txt
$(TOOLS)/.ready $(BENCH)/.ready:
	python3 -m venv $(@D)/..
	$(@D)/pip install --quiet --requirement $^
	touch $@

-include bindings/bindings.mk
