# Rules that compare the engine presets with the real engines. The Makefile includes this file.

CONFORMANCE         := $(BUILD)/conformance
CONFORMANCE_MODULES := tests/conformance/node_modules/.package-lock.json

.PHONY: conformance conformance-record need-engines

conformance: $(BUILD)/arcd $(CONFORMANCE)/native $(CONFORMANCE)/rebound $(CONFORMANCE_MODULES) | need-engines ## Compare the presets with the real engines
	ARCD_BINARY='$(abspath $(BUILD))/arcd' CONFORMANCE='$(abspath $(CONFORMANCE))' \
	    node tests/conformance/run.js

conformance-record: conformance ## Run conformance, and save its traces for `make test` to replay
	cp $(CONFORMANCE)/traces.jsonl tests/conformance/traces.jsonl

need-engines: | need-node
	@$(NEED) g++=$(firstword $(CXX)) libbox2d-dev=box2d.pc libchipmunk-dev godot3-server=godot3-server

$(CONFORMANCE)/%: tests/conformance/%.cpp | need-engines
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -Wall -Wextra -DBOX2D_VERSION=\"$$(pkg-config --modversion box2d)\" \
	    -o $@ $< $$(pkg-config --cflags --libs box2d) -lchipmunk

$(CONFORMANCE_MODULES): tests/conformance/package-lock.json | need-node
	npm ci --prefix tests/conformance --no-audit --no-fund --ignore-scripts
