# Any Debian or Ubuntu image. It only builds: the result holds arcd and its libraries.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
RUN apt-get update -qq && apt-get install -y -qq --no-install-recommends make
WORKDIR /arcd
# The compiler gets a layer of its own, which a change to the source leaves in the cache.
COPY Makefile ./
COPY src/make/need.sh src/make/
RUN make need-build
# So do the toolchain and the libraries of arcd.wasm. Ubuntu needs DEBIAN_MIRROR for the libraries.
ARG DEBIAN_MIRROR
COPY src/make/wasm src/make/wasm/
RUN make wasm-libraries
COPY . .
RUN make -j"$(nproc)" with-wasm && docker/rootfs.sh build/arcd-with-wasm /rootfs

FROM scratch
COPY --from=build /rootfs /
# By number, or Kubernetes could not tell that it is not root.
USER 65532:65532
ENV ARCD_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/usr/bin/arcd", "healthcheck"]
ENTRYPOINT ["/usr/bin/arcd"]
