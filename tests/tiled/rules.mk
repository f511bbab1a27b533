# The importer against the real Tiled. Included by the Makefile.

.PHONY: test-tiled

test-tiled: $(BUILD)/arcd | need-node ## Check /level against what Tiled converts and draws
	@$(NEED) tiled=tmxrasterizer
	$(NODE_TEST) tests/tiled/*.test.js
