# Packaging. Included by the Makefile.

.PHONY: deb need-deb

deb: all | need-deb ## Build a Debian package in build/
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR='$(abspath $(BUILD))/deb' PREFIX=/usr \
	    LIBDIR="lib/$$(dpkg-architecture --query DEB_HOST_MULTIARCH)"
	docker/deb.sh $(BUILD)/deb $(VERSION) $(BUILD)

need-deb: | need-build
	@$(NEED) dpkg-dev=dpkg-shlibdeps
