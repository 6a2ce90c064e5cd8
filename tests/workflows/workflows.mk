# Checks GitHub's workflows, with the actionlint on the PATH or else with conda-forge's.

ACTIONLINT := $(or $(shell command -v actionlint),$(CROSS)/actionlint/bin/actionlint)

.PHONY: lint-workflows

lint: lint-workflows
lint-workflows: $(ACTIONLINT)
	$(ACTIONLINT) $(wildcard .github/workflows/*.yml examples/project/check-*.yml)
