# The figures of docs/etm.md.
ETM_VENV := target/venv/etm/bin
ETM_WORK := target/etm-experiments
KENLM := $(abspath target/tmp/kenlm)
EXPERIMENT ?= decoder

.PHONY: etm etm-programs

etm: data build $(ETM_VENV)/.ready $(if $(filter decoder,$(EXPERIMENT)),etm-programs)
	$(ETM_VENV)/python benches/etm/experiment.py $(EXPERIMENT) $(DATA) --termweave $(BIN) --work $(ETM_WORK) $(FLAGS)

etm-programs: stage $(KENLM)/.ready
	$(call need,cmake --version && dpkg -s libboost-program-options-dev \
	    libboost-thread-dev,cmake libboost-program-options-dev libboost-thread-dev)
	cmake -S benches/etm -B $(ETM_WORK)/build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH=$(STAGE) -DKENLM=$(KENLM)
	cmake --build $(ETM_WORK)/build

# KenLM's sources, as its makers publish them for Python. The package is not installed.
$(KENLM)/.ready: benches/etm/kenlm.txt
	rm -rf $(@D)
	python3 -m pip download --quiet --no-deps --no-binary kenlm --requirement $< --dest $(@D)
	tar -xzf $(@D)/kenlm-*.tar.gz -C $(@D) --strip-components=1
	touch $@

$(ETM_VENV)/.ready: benches/etm/requirements.txt
	python3 -m venv $(@D)/..
	$(@D)/pip install --quiet --requirement $^
	touch $@
