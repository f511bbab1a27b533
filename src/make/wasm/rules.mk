# Builds arcd.wasm and what contains it: the npm package, the static site, and a service that serves
# the module. The Makefile includes this file. No other target needs this toolchain.

WASM_BUILD     := $(BUILD)/wasm
WASM_MODULE    := $(WASM_BUILD)/arcd.wasm
WASM_LIBRARIES := $(WASM_BUILD)/libraries
WASM_NOTICES   := $(WASM_LIBRARIES)/NOTICES.txt
# Where the libraries' source archives are kept. Fill it by hand to build with no network.
WASM_ARCHIVES  ?= $(WASM_BUILD)/archives
WASM_CC        ?= clang
WASM_CFLAGS    ?= -O2 -flto
# Do not add -msimd128. With it, clang 14 miscompiles the position of a flipped tile object.
WASM_TARGET    := --target=wasm32-wasi -mbulk-memory -mnontrapping-fptoint -msign-ext
WASM_SOURCES   := $(filter-out src/cli/% src/http/% src/library/%,$(SOURCES))
WASM_OBJECTS   := $(WASM_SOURCES:%.c=$(WASM_BUILD)/%.o) $(WASM_BUILD)/assets.o \
                  $(WASM_BUILD)/templates.o
WASM_EXPORTS   := malloc free $(addprefix arc_wasm_,answer split_frames free_reply open close)
# src/wasm/libc.h says why the module has its own version of these functions.
WASM_RENAMES   := $(foreach name,qsort sin cos tan atan2 hypot,-D$(name)=arc_wasm_$(name))
WASM_COMPILE    = $(WASM_CC) $(WASM_TARGET) $(filter-out -pthread -fopenmp-simd,$(LANGUAGE)) \
                  $(WARNINGS) -Wno-sign-conversion -isystem $(WASM_LIBRARIES)/include $(WASM_CFLAGS) \
                  $(if $(filter src/wasm/libc.c,$<),,$(WASM_RENAMES))
# The stack comes first in memory, so that an overflow traps and overwrites nothing.
WASM_LDFLAGS   := -mexec-model=reactor -Wl,--stack-first,-z,stack-size=1048576 \
                  $(WASM_EXPORTS:%=-Wl,--export=%)
WASM_STRIP     ?= -Wl,--strip-all,--compress-relocations

CLIENT_FILES := $(wildcard api/client/*.* api/client/wasm/*.*)
# The client's files that load the module in a browser, relative to api/client.
WASM_SCRIPTS := wasm.js $(patsubst api/client/%,%,$(filter-out api/client/wasm/node%, \
                    $(wildcard api/client/wasm/*.js)))
# The files that a browser needs to run the module, as ROUTE=FILE.
WASM_ASSETS  := /arcd.wasm=$(WASM_MODULE) /NOTICES.txt=$(WASM_NOTICES) \
                $(foreach file,$(WASM_SCRIPTS),/$(file)=api/client/$(file))

.PHONY: package site with-wasm wasm-libraries need-wasm

package: $(BUILD)/arcd-client.tgz ## Build the client's npm package, with arcd.wasm in it

with-wasm: $(BUILD)/arcd-with-wasm ## Build a service that also serves /arcd.wasm

site: $(WASM_MODULE) ## Write the editor to build/site, as static files that need no service
	@src/make/wasm/site.sh $(BUILD)/site $(ASSETS) $(WASM_ASSETS) \
	    $(foreach file,$(wildcard api/examples/tiles.*),/$(file:api/%=%)=$(file))

wasm-libraries: $(WASM_NOTICES)

need-wasm:
	@$(NEED) clang=$(WASM_CC) lld=wasm-ld wasi-libc libclang-rt-dev-wasm32 debian-archive-keyring \
	    bzip2=bzip2 xz-utils=xz

$(WASM_NOTICES): $(addprefix src/make/wasm/,download.sh libraries.sh sources.sha256) | need-wasm
	src/make/wasm/download.sh $(WASM_ARCHIVES)
	src/make/wasm/libraries.sh $(WASM_ARCHIVES) $(WASM_LIBRARIES) $(WASM_CC) $(WASM_TARGET) -Os -flto

# The import runs once for each level, so its size matters more than its speed.
$(WASM_BUILD)/src/level/%.o: WASM_CFLAGS += -Os

$(WASM_BUILD)/src/%.o: src/%.c Makefile src/make/wasm/rules.mk $(WASM_NOTICES)
	@mkdir -p $(@D)
	@echo '$(WASM_CC) $<'
	@$(WASM_COMPILE) -MMD -MP -c -o $@ $<

$(WASM_BUILD)/assets.c: src/make/embed.sh api/openapi.json
	@mkdir -p $(@D)
	@src/make/embed.sh asset routes/assets.h /openapi.json=api/openapi.json > $@

$(WASM_BUILD)/assets.o: $(WASM_BUILD)/assets.c src/routes/assets.h $(WASM_NOTICES)
	@$(WASM_COMPILE) -c -o $@ $<

$(WASM_BUILD)/templates.o: $(BUILD)/templates.c src/controller/template.h $(WASM_NOTICES)
	@$(WASM_COMPILE) -c -o $@ $<

# With an -O flag here, clang would also run any wasm-opt that happens to be installed.
$(WASM_MODULE): $(WASM_OBJECTS)
	@echo '$(WASM_CC) -o $@'
	@$(WASM_CC) $(WASM_TARGET) $(WASM_LDFLAGS) $(WASM_STRIP) -o $@ $^ \
	    $(WASM_LIBRARIES)/objects/*.o
	@chmod 644 $@

$(BUILD)/arcd-client.tgz: $(CLIENT_FILES) $(WASM_MODULE)
	@$(NEED) nodejs=node npm=npm
	rm -rf $(WASM_BUILD)/package
	cp -R api/client $(WASM_BUILD)/package
	cp $(WASM_MODULE) $(WASM_NOTICES) $(WASM_BUILD)/package
	cd $(WASM_BUILD)/package && mv "$$(npm pack --silent)" '$(abspath $@)'

# This copy of the page tells src/editor/backend.js that the service has the module too.
$(WASM_BUILD)/index.html: src/editor/index.html $(WASM_MODULE)
	@sed 's/data-backend="service"/data-backend="both"/' $< > $@

$(WASM_BUILD)/served.c: $(BUILD)/assets.c $(CLIENT_FILES) $(WASM_MODULE) $(WASM_BUILD)/index.html
	@src/make/embed.sh asset routes/assets.h /=$(WASM_BUILD)/index.html $(filter-out /=%,$(ASSETS)) \
	    $(WASM_ASSETS) > $@

$(WASM_BUILD)/served.o: $(WASM_BUILD)/served.c src/routes/assets.h | need-build
	@$(COMPILE) -fno-lto -c -o $@ $<

$(BUILD)/arcd-with-wasm: $(BUILD)/src/main.o $(WASM_BUILD)/served.o \
    $(filter-out $(BUILD)/assets.o,$(OBJECTS))
	@echo '$(CC) -o $@'
	@$(LINK) -o $@ $^ $(LIBS)

-include $(wildcard $(WASM_OBJECTS:.o=.d))
