#!/bin/sh
# Builds the Dockerfile and unpacks the image in FOLDER. The base image comes from debootstrap, so
# no image registry is needed. The images are kept in a temporary store that is deleted afterwards.
#
#     buildah.sh FOLDER
set -eu

work=$(mktemp -d)
in_store() {
    buildah --root "$work/store" --runroot "$work/run" "$@"
}
clean_up() {
    in_store rm --all >/dev/null
    if mountpoint -q "$work/store/overlay"; then umount "$work/store/overlay"; fi
    rm -rf --one-file-system "$work"
}
trap clean_up EXIT

debootstrap --variant=minbase bookworm "$work/base" >/dev/null
base=$(in_store from scratch)
in_store add --quiet "$base" "$work/base" /
in_store commit --quiet --rm "$base" localhost/base

rm -rf "$1"
# The OCI format has no HEALTHCHECK.
in_store build --format docker --pull-never --network host --build-arg BASE=localhost/base \
    --output "type=local,dest=$1" .
chmod 755 "$1"
