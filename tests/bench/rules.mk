# Measurements. They print tables for the docs and never judge a time.

BENCH_NODE := ARCD_BINARY='$(abspath $(BUILD))/arcd' node

.PHONY: bench classic

bench: $(BUILD)/arcd $(BUILD)/tests/bench/baseline build-release package | need-node ## Measure speed beside baselines and the release
	@$(NEED) wrk=wrk util-linux=taskset
	@$(WITH_RELEASE) $(BENCH_NODE) tests/bench/bench.js $(PARTS)

classic: $(BUILD)/arcd | need-node ## Count how often the classic bounce ends on its target
	@$(BENCH_NODE) tests/bench/classic.js

$(BUILD)/tests/bench/baseline: $(BUILD)/tests/bench/baseline.o $(BUILD)/tests/bench/tree.o \
    $(BUILD)/libarcd.a
	@$(LINK) -fno-lto -o $@ $^ $(LIBS)
