# The server's speed, memory and durability. docs/server.md has the results.

.PHONY: bench-serve

bench-serve: data $(BUILT_BY)
	$(SERVE_ENV) python3 benches/serve/server_load.py $(DATA) $(FLAGS)
