#!/bin/sh
# Assembles the image's root file system in a new folder, on Debian or Ubuntu: the binary, the
# libraries it loads, and their licences.
#
#     rootfs.sh BINARY FOLDER
set -eu
umask 022

fail() {
    echo "rootfs.sh: $1" >&2
    exit 1
}

[ $# = 2 ] || fail 'usage: rootfs.sh BINARY FOLDER'
binary=$1
root=$2

# With /lib a link to /usr/lib, dpkg knows a file by either name.
package_of() {
    file=$(realpath "$1")
    { dpkg-query -S "$file" || dpkg-query -S "${file#/usr}"; } 2>/dev/null |
        sed -n '/^diversion /!s/: .*//p'
}

# A copyright file names the long licences by their paths. The record in status.d gives the exact
# source version, and is where vulnerability scanners look in an image without dpkg.
credit() {
    name=${1%:*}
    copyright=/usr/share/doc/$name/copyright
    install -D -m 644 "$copyright" "$root$copyright"
    for licence in /usr/share/common-licenses/*; do
        if grep -qF "$licence" "$copyright"; then
            install -D -m 644 "$licence" "$root$licence"
        fi
    done
    dpkg-query -s "$1" >"$root/var/lib/dpkg/status.d/$name"
}

loaded=$(ldd "$binary")
case $loaded in *'not found'*) fail "$binary lacks a library: $loaded" ;; esac

mkdir "$root"
mkdir -p "$root/etc" "$root/var/lib/dpkg/status.d"
install -D -s "$binary" "$root/usr/bin/arcd"
for library in $(echo "$loaded" | grep -o '/[^ ]*'); do
    package=$(package_of "$library")
    [ -n "$package" ] || fail "no package owns $library, so its licence is unknown"
    install -D "$library" "$root$library"
    credit "$package"
done

install -m 644 /etc/os-release "$root/etc/os-release"
echo 'arcd:x:65532:65532::/:/nonexistent' >"$root/etc/passwd"
echo 'arcd:x:65532:' >"$root/etc/group"
