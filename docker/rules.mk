# Packaging. Included by the Makefile.

.PHONY: deb need-deb

deb: $(BUILD)/arcd | need-deb ## Build a Debian package in build/
	docker/deb.sh $< $(VERSION) $(BUILD)

need-deb: | need-build
	@$(NEED) dpkg-dev=dpkg-shlibdeps
