# Tests the image, the proxy, the manifests and the package. Included by the Makefile.

SHIPPING_TOOLS := $(BUILD)/shipping-tools
# The tests run in their own namespaces, so nothing is reachable from outside, and no process or
# mount stays behind. The socket buffers are small, so that on any machine a long reply has to wait
# for its reader.
ISOLATED := unshare --net --pid --fork --kill-child --mount-proc sh -c 'ip link set lo up && \
            sysctl -q net.ipv4.tcp_rmem="4096 131072 262144" net.ipv4.tcp_wmem="4096 16384 262144" && \
            env "$$@"' sh

.PHONY: test-shipping test-image test-crlf need-shipping

test-shipping: deb $(SHIPPING_TOOLS)/complete | need-shipping ## Test all that ships (as root)
	$(ISOLATED) SHIPPING_TOOLS='$(abspath $(SHIPPING_TOOLS))' ARCD_VERSION=$(VERSION) \
	    $(NODE_TEST) tests/shipping/*.test.js

test-image: | need-shipping ## Build the Dockerfile with buildah and test it (as root)
	@$(NEED) buildah=buildah debootstrap=debootstrap debian-archive-keyring
	BUILDAH_ISOLATION=chroot tests/shipping/buildah.sh $(BUILD)/image
	$(ISOLATED) IMAGE_ROOT='$(abspath $(BUILD))/image' $(NODE_TEST) tests/shipping/image.test.js

test-crlf: | need-build ## Build a clone that was made with core.autocrlf=true
	@$(NEED) git=git
	tests/shipping/crlf.sh

need-shipping: | need-node
	@[ "$$(id -u)" = 0 ] || { echo 'These tests need root, for chroot and namespaces.' >&2; exit 1; }
	@$(NEED) binutils=readelf git=git iproute2=ip openssl=openssl procps=pgrep

# Debian 12 has no Compose 2 and no kube-apiserver, and its nginx is older than compose.yaml's.
$(SHIPPING_TOOLS)/complete: tests/shipping/rules.mk docker/compose.yaml
	@command -v micromamba >/dev/null || \
	    { echo 'Install micromamba, which fetches the programs that these tests use.' >&2; exit 1; }
	rm -rf $(@D)
	micromamba create -q -y -p '$(abspath $(@D))' --override-channels -c conda-forge \
	    nginx=$$(sed -n 's/.*image: nginx:\([0-9.]*\).*/\1/p' docker/compose.yaml) \
	    docker-compose etcd kubernetes-client=1.34 kubernetes-server=1.34
	@touch $@
