# Builds and installs the C library. Included by the Makefile.

# The number rises only in a release that a compiled game could not use (docs/c-library.md).
SONAME := libarcd.so.0
# Where the libraries go, below PREFIX.
LIBDIR ?= lib

LIBRARY_FILES := $(BUILD)/lib/libarcd.a $(BUILD)/lib/libarcd.so.$(VERSION)
LIBRARY_LIBS   = $$(pkg-config --libs $(filter-out libmicrohttpd,$(LIBRARIES))) -lunistring -lm -pthread
INSTALLED_LIB  = $(DESTDIR)$(PREFIX)/$(LIBDIR)

.PHONY: library install-library uninstall-library

# The rules below need GNU binutils and ELF files.
ifeq ($(shell uname),Linux)
all: library
install: install-library
uninstall: uninstall-library
endif

library: $(LIBRARY_FILES) ## Build the static and the shared C library in build/lib

# The library serves no files, so its table of them is empty.
$(BUILD)/lib/no-assets.o: src/make/embed.sh src/routes/assets.h | need-build
	@mkdir -p $(@D)
	@src/make/embed.sh asset routes/assets.h | $(COMPILE) -x c -c -o $@ -

# Both libraries are made from this one object, which has the public functions and all that they
# use. Its other symbols are made local, so that they cannot clash with a game's. With link-time
# optimisation it has to be machine code already, because a game may use another compiler.
$(BUILD)/lib/arcd.o: $(filter $(BUILD)/src/library/%,$(OBJECTS)) $(BUILD)/lib/no-assets.o \
                     $(BUILD)/libarcd.a
	$(CC) -r -nostdlib $(CFLAGS) $(if $(filter -flto%,$(CFLAGS)),-flinker-output=nolto-rel) -o $@ $^
	objcopy --wildcard --keep-global-symbol='arcd_*' $@

$(BUILD)/lib/libarcd.a: $(BUILD)/lib/arcd.o
	@rm -f $@
	$(AR) qcs $@ $<

$(BUILD)/lib/libarcd.so.$(VERSION): $(BUILD)/lib/arcd.o
	$(CC) -shared $(CFLAGS) $(LDFLAGS) -Wl,-soname,$(SONAME),-z,relro,-z,now,-z,noexecstack,--as-needed \
	    -o $@ $< $(LIBRARY_LIBS)

# The linker finds a new library in a system folder only after ldconfig, which needs root.
install-library: $(LIBRARY_FILES)
	install -d '$(DESTDIR)$(PREFIX)/include' '$(INSTALLED_LIB)/pkgconfig'
	install -m 644 api/arcd.h '$(DESTDIR)$(PREFIX)/include'
	install -m 644 $^ '$(INSTALLED_LIB)'
	ln -sf libarcd.so.$(VERSION) '$(INSTALLED_LIB)/$(SONAME)'
	ln -sf $(SONAME) '$(INSTALLED_LIB)/libarcd.so'
	src/library/pkg-config.sh '$(PREFIX)' '$(LIBDIR)' $(VERSION) $(LIBRARY_LIBS) | \
	    install -m 644 /dev/stdin '$(INSTALLED_LIB)/pkgconfig/arcd.pc'
	-$(if $(DESTDIR),,[ "$$(id -u)" != 0 ] || PATH="$$PATH:/sbin" ldconfig)

uninstall-library:
	rm -f '$(DESTDIR)$(PREFIX)/include/arcd.h' $(foreach file,libarcd.a libarcd.so $(SONAME) \
	    libarcd.so.$(VERSION) pkgconfig/arcd.pc,'$(INSTALLED_LIB)/$(file)')
