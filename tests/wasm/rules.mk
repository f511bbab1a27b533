# Tests the WebAssembly module, and all that contains it. The Makefile includes this file.

VITE_MODULES := tests/wasm/node_modules/.package-lock.json

.PHONY: test-wasm

test-wasm: $(BUILD)/arcd package site with-wasm $(NODE_MODULES) $(VITE_MODULES) | need-browser ## Test arcd.wasm, the npm package and the static site
	@$(NEED) firefox-esr=$(or $(FIREFOX),firefox-esr)
	$(NODE_TEST) --test-concurrency=2 tests/wasm/*.test.js

$(VITE_MODULES): tests/wasm/package-lock.json | need-node
	npm ci --prefix tests/wasm --no-audit --no-fund
