#!/bin/sh
# Installs the Debian packages that are missing. On other systems it lists them and fails.
#
#     need.sh PACKAGE[=PROBE]...
#
# A PROBE is a command name, or a pkg-config module followed by .pc. If it is found, the package
# counts as installed, wherever it came from. A package without a probe is checked only on Debian.
set -eu

is_debian() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

is_present() {
    probe=${1#*=}
    case $1 in
    *=*.pc) pkg-config --exists "${probe%.pc}" 2>/dev/null ;;
    *=*) PATH=$PATH:/usr/sbin command -v "$probe" >/dev/null ;;
    *) ! is_debian || dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed' ;;
    esac
}

missing=
for wanted in "$@"; do
    is_present "$wanted" || missing="$missing ${wanted%%=*}"
done
[ -n "$missing" ] || exit 0

if ! is_debian; then
    echo "Install your system's equivalents of these Debian packages, then try again:$missing" >&2
    exit 1
fi

sudo=
[ "$(id -u)" = 0 ] || sudo='sudo '
if [ -n "$sudo" ] && ! command -v sudo >/dev/null; then
    echo "Run this as root, then try again: apt-get update; apt-get install$missing" >&2
    exit 1
fi

# apt-get update fails if any one source is unreachable, so the installation goes ahead regardless.
apt="${sudo}env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300"
install="$apt update -qq; $apt install -y -qq --no-install-recommends$missing"
echo "$install" >&2
sh -c "$install" >&2
