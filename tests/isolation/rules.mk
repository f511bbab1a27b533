# Tests the server with failing allocations, and with libmicrohttpd 1.0. Included by the Makefile.

MICROHTTPD_1      := $(abspath $(BUILD))/microhttpd-1
WITH_MICROHTTPD_1 := PKG_CONFIG_PATH='$(MICROHTTPD_1)/only' BUILD='$(MICROHTTPD_1)/build' CFLAGS=-O2

.PHONY: test-http-memory test-new-microhttpd

test-http-memory: $(BUILD)/arcd $(BUILD)/failing.so | need-node ## Fail each of the server's allocations in turn
	$(NODE_TEST) tests/isolation/memory.test.js

$(BUILD)/failing.so: tests/isolation/failing.c | need-build
	$(CC) $(LANGUAGE) $(WARNINGS) -O2 -fPIC -shared -o $@ $<

test-new-microhttpd: $(MICROHTTPD_1)/complete ## Run the tests over HTTP against libmicrohttpd 1.0
	$(MAKE) $(WITH_MICROHTTPD_1) '$(MICROHTTPD_1)/build/arcd'
	ldd '$(MICROHTTPD_1)/build/arcd' | grep -F '$(MICROHTTPD_1)/env/lib/libmicrohttpd'
	$(MAKE) $(WITH_MICROHTTPD_1) test-node

# A .pc file of our own keeps the environment's other headers out of the build.
$(MICROHTTPD_1)/complete:
	@command -v micromamba >/dev/null || \
	    { echo 'Install micromamba, which fetches libmicrohttpd 1.0.' >&2; exit 1; }
	rm -rf $(@D)
	micromamba create -q -y -p '$(@D)/env' --override-channels -c conda-forge libmicrohttpd=1.0
	mkdir '$(@D)/only'
	ln -s '$(@D)/env/include/microhttpd.h' '$(@D)/only'
	printf '%s\n' 'Name: libmicrohttpd' 'Description: from conda-forge' 'Version: 1.0' \
	    'Cflags: -I$(@D)/only' 'Libs: $(@D)/env/lib/libmicrohttpd.so -Wl,-rpath,$(@D)/env/lib' \
	    > '$(@D)/only/libmicrohttpd.pc'
	@touch $@
