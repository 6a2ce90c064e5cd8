# How time and memory grow with the input. docs/interfaces.md has the method.
.PHONY: scaling
scaling: $(TEST_FIREFOX)
	$(call need,test -x /usr/bin/time,time)
	ORT_DYLIB_PATH=$(RUNTIME)/libonnxruntime.$(SO) \
	    python3 benches/scaling/growth.py $(BUILT)/termweave $(TEST_FIREFOX)/enpt $(FLAGS)
