# `make test` sets up what it needs, and runs every check and test.

BIN := target/release/termweave
TOOLS := target/venv/tools/bin
BENCH := target/venv/bench/bin
TEST_HOME := $(CURDIR)/target/tmp/home
TEST_MODEL := $(TEST_HOME)/models/google-t5--t5-small
FIREFOX_MODELS := target/tmp/firefox-models
# The tests and the benchmarks name the models that they want, or expect T5.
export TERMWEAVE_CATALOGUE := none
PARITY = $(BENCH)/python scripts/parity.py check $(DATA)/news/newstest2016.ende.en
PYTHON_SOURCES := $(shell find benches examples scripts -name '*.py')

# rustfmt does not find the modules that a macro declares.
DECLARED_BY_MACROS := $(shell find src/language src/search/methods src/check/rules src/translator/remedies -name '*.rs')

.PHONY: test format lint test-rust test-graphs test-model build header bench tables quality catalogues files memories firefox paper parity data

# With the tests' own targets, `build` finds everything compiled already.
test: TARGETS := --lib --bins --tests
test: lint test-rust test-graphs

format:
	cargo fmt -- $(DECLARED_BY_MACROS)

lint: $(TOOLS)/.ready
	cargo fmt --check -- $(DECLARED_BY_MACROS)
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --no-default-features -- -D warnings
	$(TOOLS)/ruff check .
	$(TOOLS)/ruff format --check .
	$(TOOLS)/mypy $(PYTHON_SOURCES)

test-rust: target/tmp/.model-is-current $(FIREFOX_MODELS)/.ready
	cargo test --locked --release --no-fail-fast

# The Rust tests leave a folder of each family behind, and the graphs that they built for the GPU.
test-graphs: test-rust $(TOOLS)/.ready
	$(TOOLS)/python scripts/check_graphs.py $(TEST_MODEL) target/tmp/families/* --cuda target/tmp/gpu-graphs/*

build:
	cargo build --locked --release $(TARGETS)

test-model: build target/tmp/.model-is-current
	TERMWEAVE_HOME=$(TEST_HOME) $(BIN) setup

# The tests import the model again when the code that writes it has changed.
target/tmp/.model-is-current: $(shell find src/import src/model src/subwords src/bin/termweave/fetch/lexicons assets -type f) src/align/probe.rs
	rm -rf $(TEST_HOME)/models $(TEST_HOME)/lexicons
	mkdir -p $(@D)
	touch $@

$(FIREFOX_MODELS)/.ready: scripts/firefox_weights.py
	python3 $< $(@D)
	touch $@

header:
	UPDATE_HEADER=1 cargo test --release --test structure header

bench: data build $(BENCH)/.ready
	$(BIN) setup
	$(BENCH)/python benches/speed.py $(DATA) $(FLAGS)

tables: data build
	python3 benches/tables.py $(DATA) $(FLAGS)

# It downloads t5-base, and some of Debian's packages for their catalogues.
quality: data build $(BENCH)/.ready
	$(BIN) setup --quality best
	PYTHONPATH=benches/memories $(BENCH)/python benches/tiers.py $(DATA) $(FLAGS)

# Django brings catalogues of its own. msgfmt is in Debian's gettext.
CATALOGUES := target/venv/catalogues
catalogues: build $(CATALOGUES)/bin/.ready
	$(CATALOGUES)/bin/python benches/catalogues.py /usr/share/locale $(CATALOGUES)/lib $(FLAGS)

# Its judges are in Debian's gettext, libxml2-utils, aapt, libicu4j-java, qttools5-dev-tools and ruby-i18n.
FILES := target/venv/files/bin
files: build $(FILES)/.ready
	$(FILES)/python benches/files/measure.py $(FLAGS)

# It downloads some of Debian's packages for their catalogues.
memories: data build $(BENCH)/.ready
	$(BENCH)/python benches/memories/main.py $(DATA) $(FLAGS)

# bergamot's module is built for Python 3.10 only.
PYTHON_3_10 ?= python3.10
FIREFOX := target/venv/firefox/bin
firefox: data build $(FIREFOX)/.ready $(FIREFOX_MODELS)/.ready
	$(BIN) setup
	PYTHONPATH=benches $(FIREFOX)/python scripts/firefox_parity.py $(DATA) $(FIREFOX_MODELS)
	$(FIREFOX)/python benches/firefox.py $(DATA) $(FIREFOX_MODELS) $(FLAGS)

paper: data build $(FIREFOX_MODELS)/.ready
	$(BIN) setup
	python3 benches/paper.py $(DATA) $(FIREFOX_MODELS) $(FLAGS)

# Real weights and a real OPUS-MT tokenizer against transformers. It downloads about 4 GB.
parity: data build $(BENCH)/.ready
	$(PARITY) --termweave $(BIN)
	$(PARITY) --termweave $(BIN) --count 20 --model google/flan-t5-small
	$(PARITY) --termweave $(BIN) --count 20 --model facebook/bart-large-cnn
	$(BENCH)/python scripts/marian_tokenizer.py $(BIN) $(DATA)/opus-mt-tc-big-fr-en-tokenizer \
	    $(DATA)/news/newstest2014.enfr.fr $(DATA)/news/newstest2014.enfr.en

data:
	@test -d "$(DATA)" || { echo 'Set DATA to the folder that docs/evaluation.md describes.' >&2; exit 2; }

$(TOOLS)/.ready: scripts/requirements.txt
$(BENCH)/.ready: benches/requirements.txt
$(CATALOGUES)/bin/.ready: benches/catalogues.txt
$(FILES)/.ready: benches/files/requirements.txt
$(FIREFOX)/.ready: benches/firefox.txt
$(FIREFOX)/.ready: VENV_PYTHON := $(PYTHON_3_10)
$(TOOLS)/.ready $(BENCH)/.ready $(CATALOGUES)/bin/.ready $(FILES)/.ready $(FIREFOX)/.ready:
	$(or $(VENV_PYTHON),python3) -m venv $(@D)/..
	$(@D)/pip install --quiet --requirement $^
	touch $@

-include bindings/bindings.mk
-include cross/cross.mk
-include $(wildcard benches/*/*.mk tests/*/*.mk)
