# The figures of docs/pages.md. It needs Debian's ruby, and downloads its pages from Debian and PyPI.
PAGES := target/venv/pages/bin
.PHONY: pages
pages: build $(PAGES)/.ready
	$(PAGES)/python benches/pages/judge_pages.py $(FLAGS)

$(PAGES)/.ready: benches/pages/requirements.txt
	python3 -m venv $(@D)/..
	$(@D)/pip install --quiet --requirement $^
	touch $@
