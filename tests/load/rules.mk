# Tests the server under load, on loopback. Included by the Makefile.

.PHONY: test-threads test-soak need-load

test-threads: | need-load ## Put a ThreadSanitizer build under concurrent load
	$(MAKE) BUILD=$(BUILD)/threads CFLAGS='-O1 -g -fsanitize=thread' $(BUILD)/threads/arcd
	ARCD_BINARY='$(abspath $(BUILD))/threads/arcd' node --test --test-reporter=spec tests/load/threads.test.js

test-soak: $(BUILD)/arcd | need-load ## Send a million good and bad requests, and watch the memory
	$(NODE_TEST) tests/load/soak.test.js

need-load: | need-node
	@$(NEED) wrk=wrk util-linux=setarch
