# Rules for the main tests and the linters. The Makefile includes this file.

UNIT_TESTS   := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c))
UNIT_SUPPORT := $(patsubst %.c,$(BUILD)/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))
NODE_TEST    := ARCD_BINARY='$(abspath $(BUILD))/arcd' node --test --test-reporter=spec
NODE_MODULES := tests/node_modules/.package-lock.json
NODE_BIN     := tests/node_modules/.bin
SANITIZERS   := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
# The maximum number of states that clang-tidy's static analyser explores in one function. Its
# default of 225000 takes too long in CI.
TIDY_STATES  ?= 75000

# $(call files,FOLDERS,PATTERN) lists the matching files, except those in node_modules.
files = $(shell find $(1) -name node_modules -prune -o -type f -name '$(2)' -print)

.PHONY: test test-unit test-node test-http test-sanitize lint format need-test need-node need-lint
.SECONDARY: $(UNIT_TESTS:=.o) $(UNIT_SUPPORT)

test: test-unit test-node ## Run the unit tests and the tests of the built binary

test-unit: $(UNIT_TESTS) ## Run only the unit and property tests
	@status=0; for test in $^; do $$test || status=1; done; exit $$status

test-node: $(BUILD)/arcd $(BUILD)/describe $(NODE_MODULES) | need-test ## Run only the HTTP, command line, docs and source layout tests
	$(NODE_TEST) $(foreach folder,http cli docs source,tests/$(folder)/*.test.js)

test-http: $(BUILD)/arcd $(BUILD)/describe $(NODE_MODULES) | need-test ## Run only the tests over HTTP
	$(NODE_TEST) tests/http/*.test.js

test-sanitize: ## Run `make test` under AddressSanitizer and UBSan
	SANITIZED=1 $(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g $(SANITIZERS)' test

lint: $(NODE_MODULES) | need-build need-test need-lint ## Run the linters and the type checks
	clang-format --dry-run --Werror $(call files,api src tests,*.[ch]) $(call files,tests,*.cpp)
	$(COMPILE) -Werror -fsyntax-only $(call files,src,*.c)
	printf '%s\n' $(call files,src tests,*.c) | xargs -P "$$(nproc)" -I{} \
	    clang-tidy --quiet {} -- $(LANGUAGE) -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_STATES)
	shellcheck .ci/run $(call files,src tests $(wildcard docker),*.sh)
	$(NODE_BIN)/eslint --config tests/eslint.config.js src api tests
	$(NODE_BIN)/tsc --project tests/tsconfig.json
	$(NODE_BIN)/tsc --project tests/tsconfig.make.json
	$(NODE_BIN)/tsc --project tests/tsconfig.node.json
	$(NODE_BIN)/tsc --project tests/tsconfig.tiled.json

format: $(NODE_MODULES) | need-lint ## Format the C and JavaScript files
	clang-format -i $(call files,api src tests,*.[ch]) $(call files,tests,*.cpp)
	$(NODE_BIN)/eslint --config tests/eslint.config.js --fix src api tests

need-test: | need-build
	@$(NEED) check=check.pc curl=curl

need-lint: | need-test
	@$(NEED) clang-format=clang-format clang-tidy=clang-tidy shellcheck=shellcheck

need-node: | need-test
	@$(NEED) ca-certificates nodejs=node npm=npm
	@node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' || \
	    { echo 'The tests need Node.js 18 or later.' >&2; exit 1; }

$(NODE_MODULES): tests/package-lock.json | need-node
	npm ci --prefix tests --no-audit --no-fund

$(UNIT_TESTS:=.o) $(UNIT_SUPPORT): | need-test

$(BUILD)/tests/unit/test_%: $(BUILD)/tests/unit/test_%.o $(UNIT_SUPPORT) $(BUILD)/libarcd.a
	@$(LINK) -fno-lto -o $@ $^ $(LIBS) $$(pkg-config --libs check)
