# The figures of docs/syntaxes.md. It needs Node.js, and Debian's gettext and aapt.
CONSUMERS := target/venv/consumers
.PHONY: consumers
consumers: build $(CONSUMERS)/bin/.ready
	$(CONSUMERS)/bin/python benches/consumers/judge_messages.py --tools $(CONSUMERS) $(FLAGS)

$(CONSUMERS)/bin/.ready: benches/consumers/requirements.txt benches/consumers/package.json
	python3 -m venv $(CONSUMERS)
	$(@D)/pip install --quiet --requirement $<
	$(@D)/pip download --quiet --no-deps --dest $(CONSUMERS) wagtail==8.1.1
	cp benches/consumers/package.json $(CONSUMERS)
	cd $(CONSUMERS) && npm install --silent --ignore-scripts && npm pack --silent @strapi/admin@4.1.12
	touch $@
