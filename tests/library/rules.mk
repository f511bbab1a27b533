# Tests the C library as a game uses it. Included by the Makefile.

.PHONY: test-library

test-library: deb | need-node ## Build C and C++ programs against the installed library, and run them
	@$(NEED) g++=g++ valgrind=valgrind locales
	ARCD_VERSION=$(VERSION) $(NODE_TEST) tests/library/*.test.js
