# Builds arcd. `make help` lists the targets, each of which installs the system packages it needs.

VERSION := 0.1.0
BUILD   ?= build
PREFIX  ?= /usr/local
CFLAGS  ?= -O3 -g -flto=auto -ffat-lto-objects

NEED      := src/make/need.sh
LIBRARIES := libmicrohttpd libcjson expat zlib libzstd
WARNINGS  := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla -Wstrict-prototypes \
             -Wmissing-prototypes
# -ffp-contract=off stops the compiler from fusing a multiplication and an addition by itself, so
# that every machine computes the same digits.
LANGUAGE  := -std=c11 -D_GNU_SOURCE -pthread -ffp-contract=off -fno-math-errno \
             -fno-trapping-math -fopenmp-simd -Isrc -Iapi -DARC_VERSION='"$(VERSION)"'
# gcc packs the two halves of a small vector into one register by way of memory, which stalls the
# processor. The loops that gain from vector registers are marked, and are not affected by this.
TUNING    := -fno-tree-slp-vectorize
# Without this, a change anywhere moves the hot loops, and their speed with them, by up to 5%.
TUNING    += -falign-functions=64 -falign-loops=32
# The objects also go into the shared library, where none of their functions can be replaced.
HARDENING := -fstack-protector-strong -fPIC -fno-semantic-interposition
COMPILE    = $(CC) $(LANGUAGE) $(TUNING) $(WARNINGS) $(HARDENING) \
             $$(pkg-config --cflags $(LIBRARIES)) $(CPPFLAGS) $(CFLAGS)
LINK       = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
LIBS       = $$(pkg-config --libs $(LIBRARIES)) -lunistring -lm

ifeq ($(shell uname),Linux)
HARDENING += -fno-plt -fstack-clash-protection -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
LINK      += -pie -Wl,-z,relro,-z,now,-z,noexecstack,--as-needed
endif

SOURCES := $(filter-out src/make/%,$(wildcard src/*/*.c src/*/*/*.c))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/assets.o $(BUILD)/templates.o

# ASSETS lists the static files that are embedded in the binary and served unchanged, as ROUTE=FILE.
EDITOR := $(filter-out %/index.html,$(wildcard src/editor/*.* src/editor/*/*.*))
ASSETS := $(addprefix /=,$(wildcard src/editor/index.html)) \
          $(addprefix /client.js=,$(wildcard api/client/client.js)) \
          /tiled/arcd.js=src/tiled/arcd.js /openapi.json=api/openapi.json $(join $(EDITOR:src%=%=),$(EDITOR))
TEMPLATES := $(wildcard src/controller/*templates/*.in)

.PHONY: all run generate install uninstall clean help need-build
.DELETE_ON_ERROR:

all: $(BUILD)/arcd ## Build build/arcd and the C library

run: $(BUILD)/arcd ## Serve on 127.0.0.1:8080; pass flags in ARGS
	$(BUILD)/arcd $(ARGS)

generate: $(BUILD)/describe | need-node ## Regenerate the request fields in OpenAPI, the client and the docs
	$< | node src/make/generate/main.js

install: $(BUILD)/arcd ## Install the program and the C library in DESTDIR/PREFIX
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 $< '$(DESTDIR)$(PREFIX)/bin/arcd'

uninstall: ## Remove them from DESTDIR/PREFIX
	rm -f '$(DESTDIR)$(PREFIX)/bin/arcd'

clean: ## Remove everything that was built
	rm -rf $(BUILD)

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.* ## /\1|/p' $(MAKEFILE_LIST) | awk -F'|' '{printf "%-19s %s\n", $$1, $$2}'

need-build:
	@$(NEED) gcc=$(firstword $(CC)) libc6-dev pkg-config=pkg-config \
	    libmicrohttpd-dev=libmicrohttpd.pc libcjson-dev=libcjson.pc libexpat1-dev=expat.pc \
	    zlib1g-dev=zlib.pc libzstd-dev=libzstd.pc libunistring-dev

$(BUILD)/arcd: $(BUILD)/src/main.o $(BUILD)/libarcd.a
	$(LINK) -o $@ $^ $(LIBS)

$(BUILD)/describe: $(BUILD)/src/make/describe.o $(BUILD)/libarcd.a
	@$(LINK) -fno-lto -o $@ $^ $(LIBS)

$(BUILD)/libarcd.a: $(OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/%.o: %.c Makefile | need-build
	@mkdir -p $(@D)
	@echo '$(CC) $<'
	@$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/assets.c: src/make/embed.sh $(filter-out /%,$(subst =, ,$(ASSETS)))
	@mkdir -p $(@D)
	@src/make/embed.sh asset routes/assets.h $(ASSETS) > $@

$(BUILD)/templates.c: src/make/embed.sh $(TEMPLATES)
	@mkdir -p $(@D)
	@src/make/embed.sh template controller/template.h \
	    $(foreach file,$(TEMPLATES),$(notdir $(basename $(file)))=$(file)) > $@

$(BUILD)/assets.o: src/routes/assets.h
$(BUILD)/templates.o: src/controller/template.h
$(BUILD)/assets.o $(BUILD)/templates.o: %.o: %.c | need-build
	@$(COMPILE) -c -o $@ $<

-include $(wildcard $(BUILD)/src/*.d $(BUILD)/src/*/*.d $(BUILD)/src/*/*/*.d \
                    $(BUILD)/tests/*/*.d)
-include $(wildcard src/make/wasm/rules.mk)
-include $(wildcard src/library/rules.mk tests/rules.mk tests/*/rules.mk docker/rules.mk)
