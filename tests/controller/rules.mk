# Runs the code that /controller generates in each language. Included by the Makefile.

.PHONY: test-controller need-languages

test-controller: $(BUILD)/arcd $(NODE_MODULES) $(CONFORMANCE_MODULES) | need-languages ## Run the controllers in their languages and engines
	C_WARNINGS='$(WARNINGS)' $(NODE_TEST) tests/controller/*.test.js

need-languages: | need-engines need-lint need-browser
	@$(NEED) mono-mcs=mcs lua5.4=lua5.4 lua-check=luacheck love=love
