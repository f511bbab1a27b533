# Targets that test the editor in Chromium and Firefox, and the packed client. The Makefile
# includes this file.

.PHONY: test-browser test-client screenshot need-browser

test-browser: $(BUILD)/arcd site $(NODE_MODULES) | need-browser ## Test the editor in Chromium and Firefox
	@$(NEED) firefox-esr=$(or $(FIREFOX),firefox-esr)
	$(NODE_TEST) --test-concurrency=2 tests/browser/*.test.js

test-client: $(BUILD)/arcd $(NODE_MODULES) ## Test the JavaScript client, packed and installed
	$(NODE_TEST) tests/browser/client/*.test.js

screenshot: $(BUILD)/arcd $(NODE_MODULES) | need-browser ## Take the editor's pictures in docs/ again
	@$(NEED) fonts-inter
	ARCD_BINARY='$(abspath $(BUILD))/arcd' node tests/browser/screenshot.js docs

need-browser: | need-node
	@$(NEED) chromium-headless-shell=$(or $(CHROMIUM),chromium-headless-shell) fonts-liberation
