# `make paradigms FLAGS="pl ru"` measures the forms of terms on human text. docs/languages.md has the method.
.PHONY: paradigms
paradigms: build $(CATALOGUES)/bin/.ready
	$(CATALOGUES)/bin/python benches/paradigms/paradigms.py $(FLAGS)
