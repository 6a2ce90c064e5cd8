.PHONY: address
address: data build $(BENCH)/.ready $(FIREFOX_MODELS)/.ready
	$(BIN) setup
	rm -rf target/address/enpt
	$(BIN) import $(FIREFOX_MODELS)/enpt --out target/address/enpt
	$(BENCH)/python benches/address/address.py $(DATA) --portuguese target/address/enpt $(FLAGS)
