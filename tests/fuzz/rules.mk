# libFuzzer targets: one for each route that takes fields, and one for each importer behind /level.

FUZZ_SOLVERS := jump bounce throw aim controller play reach
FUZZ_TARGETS := $(FUZZ_SOLVERS) tmx tmj ldtk grid
FUZZ_FLAGS   ?= -max_total_time=600

.PHONY: fuzz test-fuzz need-fuzz

fuzz: | need-fuzz ## Fuzz every endpoint and importer for ten minutes each; -j runs several
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS)' \
	    $(FUZZ_TARGETS:%=run-fuzz-%)

test-fuzz: ## A short, seeded run of the same
	$(MAKE) fuzz FUZZ_FLAGS='-seed=1 -runs=10000'

need-fuzz: | need-build
	@$(NEED) clang=clang libclang-rt-dev

run-fuzz-%: $(BUILD)/fuzz-%
	@tests/fuzz/run.sh $(BUILD) $* $(FUZZ_FLAGS)

.PRECIOUS: $(BUILD)/fuzz-%
$(BUILD)/fuzz-%: tests/fuzz/fuzz.c $(BUILD)/libarcd.a
	@$(COMPILE) -fsanitize=fuzzer -DFUZZED_PATH='"/$(or $(filter $*,$(FUZZ_SOLVERS)),level)"' \
	    -o $@ $^ $(LIBS)
