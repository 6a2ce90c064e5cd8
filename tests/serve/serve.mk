# The tests of the server. docs/server.md describes the targets.

SERVE_TOOLS ?= target/venv/serve
SERVE_OUTSIDE ?= target/venv/serve-outside
SERVE_ENV = TERMWEAVE=$(abspath $(BUILT)/termweave) TERMWEAVE_HOME=$(TEST_HOME) FIREFOX_MODELS=$(abspath $(FIREFOX_MODELS)) \
    PYTHONPATH=$(abspath tests/serve)
PYTHON_SOURCES += $(shell find tests/serve -name '*.py')

.PHONY: test-serve test-serve-outside

test: test-serve
test-serve: $(BUILT_BY) $(FIREFOX_MODELS)/.ready $(SERVE_TOOLS)/.ready
	$(SERVE_ENV) NODE_PATH=$(abspath $(SERVE_TOOLS))/node_modules \
	    $(SERVE_TOOLS)/bin/python -m unittest discover --start-directory tests/serve $(FLAGS)

# Weblate, a browser and schemathesis, which take too long for `make test`.
test-serve-outside: $(BUILT_BY) $(SERVE_OUTSIDE)/.ready
	$(call need,command -v chromium,chromium)
	$(SERVE_ENV) $(SERVE_OUTSIDE)/bin/python -m unittest discover --start-directory tests/serve/outside $(FLAGS)

$(SERVE_TOOLS)/.ready: tests/serve/requirements.txt tests/serve/package.json
	$(call need,command -v node && command -v npm,nodejs npm)
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	cp tests/serve/package.json $(@D)
	npm install --silent --ignore-scripts --no-package-lock --no-audit --no-fund --prefix $(@D)
	touch $@

$(SERVE_OUTSIDE)/.ready: tests/serve/outside/requirements.txt tests/serve/outside/install_weblate.py
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	$(@D)/bin/python tests/serve/outside/install_weblate.py
	touch $@
