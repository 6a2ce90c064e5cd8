# Everything above the C header. docs/embedding.md describes the targets.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
ABI := $(shell sed -n 's/^.define TW_ABI_VERSION //p' include/termweave.h)
RUNTIME_VERSION := $(shell sed -n 's/^pub const VERSION: &str = "\(.*\)";/\1/p' src/runtime/library.rs)
SYSTEM := $(if $(filter Darwin,$(shell uname -s)),macos,linux)
PLATFORM := $(SYSTEM)-$(subst arm64,aarch64,$(shell uname -m))
SO := $(if $(filter macos,$(SYSTEM)),dylib,so)
SONAME := libtermweave.$(if $(filter macos,$(SYSTEM)),$(ABI).dylib,so.$(ABI))

# To use a build made elsewhere, set these three and BUILT_BY= (empty).
BUILT ?= target/release
MODEL ?= $(TEST_MODEL)
RUNTIME ?= $(TEST_HOME)/onnxruntime$(if $(CUDA),-gpu)-$(RUNTIME_VERSION)
BUILT_BY ?= test-model $(if $(CUDA),cuda-runtime)

OUT := target/bindings
STAGE := $(abspath $(OUT)/stage)
NATIVE := $(STAGE)/lib/termweave
DIST_NAME := termweave-$(VERSION)-$(PLATFORM)$(if $(CUDA),-cuda)
ARCHIVE := target/dist/$(DIST_NAME).tar.gz
HEADERS := include/termweave.h $(shell find bindings/cpp/include -type f)
STRICT := -Wall -Wextra -Werror -pedantic -Iinclude -Ibindings/cpp/include
LINK := -L$(NATIVE) -Wl,-rpath,$(NATIVE) -ltermweave -pthread
PYTHON_SOURCES += $(shell find bindings tests/abi -name '*.py' -not -path 'bindings/python/tests/*')

# $(call need,TEST,PACKAGES) installs Debian packages unless the shell test passes.
need = @{ $(1); } >/dev/null 2>&1 || bindings/install_packages.sh $(2)

.PHONY: install dist stage cuda-runtime example-c test-bindings test-abi abi-record test-c test-archive

test: test-bindings
test-bindings: test-abi test-c test-archive test-java test-python test-dotnet

cuda-runtime: build
	TERMWEAVE_HOME=$(TEST_HOME) $(BIN) setup --cuda

# The libraries have a folder of their own, so that our ONNX Runtime never replaces the system's.
stage: $(BUILT_BY)
	@rm -rf $(STAGE)
	@mkdir -p $(NATIVE) $(addprefix $(STAGE)/,bin include lib/cmake/termweave lib/pkgconfig share/termweave/licences)
	cp $(BUILT)/libtermweave.$(SO) $(NATIVE)/$(SONAME)
	ln -s $(SONAME) $(NATIVE)/libtermweave.$(SO)
	cp $(BUILT)/termweave $(RUNTIME)/*.$(SO) $(NATIVE)
	install -m 755 bindings/cpp/package/termweave.sh $(STAGE)/bin/termweave
	cp -R include/termweave.h bindings/cpp/include/* $(STAGE)/include
	for file in cmake/termweave/termweave-config.cmake cmake/termweave/termweave-config-version.cmake pkgconfig/termweave.pc; do \
	    sed 's/@VERSION@/$(VERSION)/; s/@LIBRARY@/$(SONAME)/' bindings/cpp/package/$${file##*/}.in > $(STAGE)/lib/$$file || exit; \
	done
	cp -R examples $(STAGE)/share/termweave
	cp LICENSE-* $(STAGE)/share/termweave/licences
	cp $(RUNTIME)/LICENSE $(STAGE)/share/termweave/licences/onnxruntime.txt
	cp $(RUNTIME)/ThirdPartyNotices.txt $(STAGE)/share/termweave/licences/onnxruntime-third-party.txt
	python3 bindings/crate_licences.py > $(STAGE)/share/termweave/licences/rust-crates.txt

# tar replaces files; cp would write into a library that a running program has mapped.
install: stage
	mkdir -p "$(DESTDIR)$(PREFIX)"
	(cd $(STAGE) && find * ! -type d | tar -cf - -T -) | tar -xof - -C "$(DESTDIR)$(PREFIX)"

dist: stage
	@mkdir -p $(dir $(ARCHIVE))
	@rm -rf $(OUT)/$(DIST_NAME)
	cp -RP $(STAGE) $(OUT)/$(DIST_NAME)
	tar -czf $(ARCHIVE) -C $(OUT) $(DIST_NAME)
	@rm -r $(OUT)/$(DIST_NAME)

example-c: stage
	$(CC) -std=c99 $(STRICT) examples/c/translate.c $(LINK) -o $(OUT)/example-c
	$(OUT)/example-c $(MODEL)

test-abi: $(BUILT_BY)
	python3 tests/abi/check.py $(BUILT)/libtermweave.$(SO)

abi-record:
	python3 tests/abi/check.py --record

SANITIZE := -O0 -g -fsanitize=address,undefined -fno-sanitize-recover=all
TEST_ETM := $(OUT)/corpus.etm
TEST_GLOSSARY := tests/data/glossary/pumps.v2.tbx
TEST_FIREFOX := $(OUT)/firefox-models
TEST_INPUTS := $(MODEL) $(TEST_ETM) $(TEST_GLOSSARY)
C_TEST_HEADERS := $(HEADERS) $(wildcard tests/c/*.h tests/c/*.hpp)

$(TEST_ETM): stage
	cd examples/cpp/corpus && $(NATIVE)/termweave etm train text.en text.de --links links.txt --out $(abspath $@)

$(TEST_FIREFOX): stage $(FIREFOX_MODELS)/.ready
	@rm -rf $@ && mkdir $@
	for pair in enpt pten; do $(NATIVE)/termweave import $(FIREFOX_MODELS)/$$pair --out $@/$$pair || exit; done

$(OUT)/%: tests/c/%.cpp $(C_TEST_HEADERS) | stage
	$(CXX) -std=c++17 $(STRICT) -Wshadow $(SANITIZE) $< $(LINK) -o $@

# Without the sanitizers, since a child leaves its parent's sessions unfreed on purpose.
$(OUT)/fork: tests/c/fork.c $(C_TEST_HEADERS) | stage
	$(CC) -std=c99 $(STRICT) $< $(LINK) -o $@

$(OUT)/%: tests/c/%.c $(C_TEST_HEADERS) | stage
	$(CC) -std=c99 $(STRICT) $(SANITIZE) $< -ldl -pthread -o $@

# The host's ONNX Runtime is first the very file that we load, and then another copy.
test-c: $(addprefix $(OUT)/,bad_arguments wrapper firefox fork reload own_runtime) $(TEST_ETM) $(TEST_FIREFOX)
	$(OUT)/bad_arguments $(TEST_INPUTS)
	$(OUT)/wrapper $(TEST_INPUTS)
	$(OUT)/firefox $(TEST_FIREFOX) $(MODEL)
	$(OUT)/fork $(MODEL)
	$(OUT)/reload $(NATIVE)/$(SONAME) $(MODEL)
	for folder in $(NATIVE) $(RUNTIME); do \
	    $(OUT)/own_runtime $(NATIVE)/$(SONAME) $(MODEL) $$folder/libonnxruntime.$(SO) assets/eam.en-de.output.onnx || exit; \
	done

test-archive: dist
	$(call need,cmake --version && pkg-config --version,cmake pkg-config)
	tests/c/archive.sh $(ARCHIVE) $(MODEL)

include bindings/java/java.mk bindings/packages.mk bindings/benches/benches.mk
