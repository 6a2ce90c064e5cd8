# The checks and the figures in docs/gpu.md.

.PHONY: gpu-check gpu-check-simulated gpu-dry-run gpu-counts

# For a machine with an NVIDIA GPU and its driver. It installs CUDA's libraries.
CUDA_LIBRARIES := $(CURDIR)/target/venv/cuda
gpu-check: export LD_LIBRARY_PATH := $(CUDA_LIBRARIES)/nvidia/cu13/lib:$(CUDA_LIBRARIES)/nvidia/cublas/lib$(LD_LIBRARY_PATH:%=:%)
gpu-check: data build $(BENCH)/.ready $(CUDA_LIBRARIES)/.ready
	$(BIN) setup --cuda
	$(BENCH)/python benches/gpu_check.py $(DATA) $(FLAGS)

# Its checks of parity, with the CPU provider in the place of a GPU.
gpu-check-simulated: data build $(BENCH)/.ready
	$(BIN) setup
	$(BENCH)/python benches/gpu_check.py $(DATA) --simulate $(FLAGS)

$(CUDA_LIBRARIES)/.ready: benches/cuda.txt | $(BENCH)/.ready
	$(BENCH)/pip install --quiet --upgrade --target $(@D) --requirement $<
	touch $@

GPU_MODELS = $(TEST_MODEL) target/tmp/gpu-enpt

target/tmp/gpu-enpt: $(FIREFOX_MODELS)/.ready | build
	rm -rf $@
	TERMWEAVE_HOME=$(TEST_HOME) $(BIN) import $(FIREFOX_MODELS)/enpt --out $@

# The CUDA build of the runtime, in a cache of its own so that the tests go on with the CPU's.
GPU_HOME := $(CURDIR)/target/tmp/gpu-home
gpu-dry-run: test-model target/tmp/gpu-enpt
	TERMWEAVE_HOME=$(GPU_HOME) $(BIN) setup --cuda --model $(TEST_MODEL)
	python3 benches/gpu/dry_run.py $(BIN) $(GPU_HOME)/onnxruntime-gpu-$(RUNTIME_VERSION) $(GPU_MODELS)

GPU_COUNTS = TERMWEAVE_HOME=$(TEST_HOME) cargo bench --locked --bench gpu --
GPU_LINES = $(DATA)/news/newstest2016.ende.en $(or $(FLAGS),2000 256 4)
gpu-counts: data test-model target/tmp/gpu-enpt
	$(GPU_COUNTS) $(TEST_MODEL) en de $(GPU_LINES)
	$(GPU_COUNTS) target/tmp/gpu-enpt en pt $(GPU_LINES)
