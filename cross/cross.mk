# Builds for other systems on Linux x86-64, and runs the results under Wine and qemu. docs/systems.md describes the targets.

CROSS := target/cross
SYSROOT := $(CROSS)/rust-$(word 2,$(shell rustc --version))
TRIPLE.windows := x86_64-pc-windows-gnu
TRIPLE.arm := aarch64-unknown-linux-gnu
TRIPLE.macos := aarch64-apple-darwin
GNU.windows := x86_64-w64-mingw32
GNU.arm := aarch64-linux-gnu
WHEEL.windows := win_amd64
WHEEL.arm := manylinux_2_28_aarch64
CROSS_HOSTS := bad_arguments wrapper reload own_runtime
WINDOWS_JDK := $(CROSS)/jdk/Library/lib/jvm
WINE := $(CROSS)/wine

# $(call cross_cargo,COMMAND,SYSTEM)
cross_cargo = RUSTFLAGS=--sysroot=$(abspath $(SYSROOT)) \
    cargo $(1) --config cross/config.toml --locked --profile emulated --target $(TRIPLE.$(2))
# $(call conda,FOLDER,PACKAGES)
conda = @command -v micromamba >/dev/null || { echo 'Install micromamba, which fetches $(2).' >&2; exit 2; }; \
    rm -rf $(1) && micromamba create --quiet --yes --prefix $(abspath $(1)) --channel conda-forge --no-deps $(2)
cross_checks = MODEL=$(abspath $(MODEL)) DATA=$(abspath $(DATA)) python3 cross/tests/$(1).py --verbose $(FLAGS)

.PHONY: cross-test cross-lint cross-test-windows cross-test-arm cross-tools cross-build-windows cross-build-arm cross-package-windows

cross-test: cross-lint cross-test-windows cross-test-arm
	@$(if $(DATA),:,echo 'Left out: the 100 lines of the IATE set on each system, which need DATA=FOLDER.')

cross-tools:
	$(call need,command -v $(GNU.windows)-g++ && command -v wine,g++-mingw-w64-x86-64-posix wine wine64)
	$(call need,command -v $(GNU.arm)-g++ && command -v qemu-aarch64,g++-aarch64-linux-gnu qemu-user)

$(SYSROOT)/.ready:
	$(call conda,$(@D),rust-src=$(patsubst rust-%,%,$(notdir $(@D))))
	touch $@

$(SYSROOT)/.%: $(SYSROOT)/.ready | cross-tools
	cross/standard_library.sh $(abspath $(SYSROOT)) $(TRIPLE.$*)
	touch $@

$(CROSS)/actionlint/bin/actionlint:
	$(call conda,$(CROSS)/actionlint,actionlint=1.7.12)

cross-lint: $(addprefix $(SYSROOT)/.,windows arm macos)
	$(call cross_cargo,clippy,windows) -- -D warnings
	$(call cross_cargo,clippy,arm) -- -D warnings
	$(call cross_cargo,clippy,macos) -- -D warnings

$(CROSS)/%/onnxruntime-$(RUNTIME_VERSION):
	python3 -m pip download --quiet --no-deps --only-binary=:all: --python-version=3.12 --platform=$(WHEEL.$*) \
	    --dest $@.wheel onnxruntime==$(RUNTIME_VERSION)
	python3 -m zipfile --extract $@.wheel/*.whl $@.wheel
	cd $@.wheel/onnxruntime && mv LICENSE ThirdPartyNotices.txt capi
	mv $@.wheel/onnxruntime/capi $@
	rm -r $@.wheel

# Linux on Arm

cross-build-arm: $(SYSROOT)/.arm $(CROSS)/arm/onnxruntime-$(RUNTIME_VERSION)
	$(call cross_cargo,build,arm)
	@mkdir -p $(CROSS)/arm/bin
	cp target/$(TRIPLE.arm)/emulated/termweave $(CROSS)/arm/bin
	cp target/$(TRIPLE.arm)/emulated/libtermweave.so $(CROSS)/arm/bin/libtermweave.so.$(ABI)
	cp $(word 2,$^)/libonnxruntime.so.$(RUNTIME_VERSION) $(CROSS)/arm/bin/libonnxruntime.so

ARM_LINK = -Wl,--as-needed -L$(@D) -l:libtermweave.so.$(ABI) '-Wl,-rpath,$$ORIGIN' -pthread

$(CROSS)/arm/bin/%: tests/c/%.cpp $(C_TEST_HEADERS) | cross-build-arm
	$(GNU.arm)-g++ -std=c++17 $(STRICT) $< $(ARM_LINK) -o $@

$(CROSS)/arm/bin/%: tests/c/%.c $(C_TEST_HEADERS) | cross-build-arm
	$(GNU.arm)-gcc -std=c99 $(STRICT) $< $(ARM_LINK) -o $@

cross-test-arm: export QEMU_LD_PREFIX := /usr/$(GNU.arm)
cross-test-arm: $(BUILT_BY) cross-build-arm $(addprefix $(CROSS)/arm/bin/,$(CROSS_HOSTS) fork)
	QEMU_CPU=neoverse-n1 $(call cross_cargo,test,arm) --lib runtime::cpu
	QEMU_CPU=cortex-a72 $(call cross_cargo,test,arm) --lib runtime::cpu
	$(call cross_checks,arm)

# Windows

WINDOWS_BUILT := target/$(TRIPLE.windows)/emulated
WINDOWS_PACKAGE := $(CROSS)/windows/termweave-$(VERSION)-windows-x86_64
WINDOWS_LINK := -static $(WINDOWS_BUILT)/libtermweave.dll.a -pthread

cross-build-windows: $(SYSROOT)/.windows
	$(call cross_cargo,build,windows)
	@mkdir -p $(CROSS)/windows/bin

$(CROSS)/windows/bin/%.exe: tests/c/%.cpp tests/c/wide_main.c $(C_TEST_HEADERS) | cross-build-windows
	$(GNU.windows)-gcc -std=c99 $(STRICT) -c tests/c/wide_main.c -o $@.o
	$(GNU.windows)-g++ -std=c++17 $(STRICT) -municode $< $@.o $(WINDOWS_LINK) -o $@
	@rm $@.o

$(CROSS)/windows/bin/%.exe: tests/c/%.c tests/c/wide_main.c $(C_TEST_HEADERS) | cross-build-windows
	$(GNU.windows)-gcc -std=c99 $(STRICT) -municode $< tests/c/wide_main.c $(WINDOWS_LINK) -o $@

$(WINDOWS_JDK)/include/jni.h: export CONDA_OVERRIDE_WIN := 10
$(WINDOWS_JDK)/include/jni.h:
	$(call conda,$(CROSS)/jdk,--platform win-64 openjdk=17)

$(WINDOWS_BUILT)/termweave_jni.dll: $(JNI_SOURCES) $(WINDOWS_JDK)/include/jni.h | cross-build-windows
	$(GNU.windows)-g++ -std=c++17 $(STRICT) -O1 -shared -isystem $(WINDOWS_JDK)/include \
	    -isystem $(WINDOWS_JDK)/include/win32 $(filter %.cpp,$^) $(WINDOWS_LINK) -o $@

$(WINE)/.ready cross-test-windows: export WINEPREFIX := $(abspath $(WINE))
$(WINE)/.ready cross-test-windows: export WINEDEBUG := -all
$(WINE)/.ready cross-test-windows: export WINEDLLOVERRIDES := mscoree,mshtml,winemenubuilder.exe=
$(WINE)/.ready cross-test-windows: export LC_ALL := C.UTF-8

# ONNX Runtime lists the graphics cards, and prints an error if Wine has no display for that.
$(WINE)/.ready: cross/process_prng.c | cross-tools
	@mkdir -p $(@D)
	wine wineboot --init
	wine reg add 'HKCU\Software\Wine\Drivers' /v Graphics /d null /f
	wine reg add 'HKCU\Software\Wine\Direct3D' /v renderer /d no3d /f
	wineserver --wait
	$(GNU.windows)-gcc -std=c99 $(STRICT) -shared $< -o $(@D)/drive_c/windows/system32/bcryptprimitives.dll
	touch $@

cross-package-windows: $(WINDOWS_BUILT)/termweave_jni.dll $(CROSS)/windows/onnxruntime-$(RUNTIME_VERSION)
	cross/package_windows.sh $(WINDOWS_BUILT) $(word 2,$^) $(CROSS)/windows
	python3 -m zipfile --extract $(WINDOWS_PACKAGE).zip $(CROSS)/windows
	cp $(WINDOWS_PACKAGE)/bin/* $(CROSS)/windows/bin

cross-test-windows: $(WINE)/.ready cross-package-windows java-tests \
    $(patsubst %,$(CROSS)/windows/bin/%.exe,$(CROSS_HOSTS) unload)
	WINDOWS_JDK=$(WINDOWS_JDK) JAVA_PATH=$(WINDOWS_PACKAGE).jar:$(JAVA_OUT)/tests:$(JUNIT) JAVA_TESTS=$(JAVA_OUT)/tests \
	    RUNTIME_VERSION=$(RUNTIME_VERSION) $(call cross_checks,windows)
