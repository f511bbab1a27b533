# Compares the current binary with the release, built from git history. Included by the Makefile.

RELEASE        := 70aff48
RELEASE_FOLDER := $(BUILD)/release-$(RELEASE)
WITH_RELEASE   := ARCD_RELEASE='$(abspath $(RELEASE_FOLDER))'

.PHONY: test-release build-release

test-release: $(BUILD)/arcd $(NODE_MODULES) build-release ## Compare replies with the release's
	$(WITH_RELEASE) $(NODE_TEST) tests/release/*.test.js

build-release: | need-build
	@tests/release/build.sh $(RELEASE) $(RELEASE_FOLDER)
