#!/bin/sh
# Puts the source archives that sources.sha256 lists into FOLDER, and verifies their checksums. They
# are Debian 12's, and come from the mirror that apt uses on this machine, or from DEBIAN_MIRROR.
# Nothing is downloaded if FOLDER has them already. apt's own settings and lists are left unchanged.
#
#     download.sh FOLDER
set -eu

SUITE=bookworm
KEYRING=/usr/share/keyrings/debian-archive-keyring.gpg
checksums=$(cd "$(dirname "$0")" && pwd)/sources.sha256

mkdir -p "$1"
cd "$1"
! sha256sum --check --status "$checksums" 2>/dev/null || exit 0

# shellcheck disable=SC2016 # apt expands $(REPO_URI).
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)}
if [ -z "$mirror" ]; then
    echo "apt lists no Debian mirror. Run apt-get update, or set DEBIAN_MIRROR to a mirror's" \
        "address, or put the files that $checksums lists into $PWD." >&2
    exit 1
fi

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$state/lists/partial"
echo "deb-src [signed-by=$KEYRING] $mirror $SUITE main" >"$state/sources.list"
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update
# shellcheck disable=SC2046 # Each package name is one word.
private_apt source --download-only --tar-only $(sed 's/.* //; s/_.*//' "$checksums")
sha256sum --check --quiet "$checksums"
