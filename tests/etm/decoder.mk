# Builds examples/cpp/decoder as a user would, and compares it with an exhaustive search.
PYTHON_SOURCES += tests/etm/check_decoder.py

.PHONY: test-decoder
test: test-decoder

test-decoder: stage $(KENLM)/.ready
	$(call need,cmake --version,cmake)
	cmake -S $(STAGE)/share/termweave/examples/cpp/decoder -B $(OUT)/decoder -DCMAKE_PREFIX_PATH=$(STAGE) \
	    -DKENLM=$(KENLM) -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror -pedantic -D_GLIBCXX_ASSERTIONS' >/dev/null
	cmake --build $(OUT)/decoder
	python3 tests/etm/check_decoder.py $(OUT)/decoder/decoder $(NATIVE)/termweave
