# Its judges are in Debian's aapt, gettext, gnustep-base-runtime, qttools5-dev-tools, ruby-i18n and nodejs.
PROJECTS := target/venv/projects/bin

.PHONY: projects projects-speed

projects: build $(PROJECTS)/.ready
	$(BIN) setup
	$(PROJECTS)/python benches/projects/repositories.py $(BIN) $(FLAGS)

projects-speed: build
	$(BIN) setup
	python3 benches/projects/sync_speed.py $(BIN) $(FLAGS)

$(PROJECTS)/.ready: benches/projects/requirements.txt
	python3 -m venv $(@D)/..
	$(@D)/pip install --quiet --requirement $<
	touch $@
