#!/bin/sh
# Packs what `make install` has put in DESTDIR as FOLDER/arcd_VERSION_ARCHITECTURE.deb, for the
# release it was built on.
#
#     deb.sh DESTDIR VERSION FOLDER
#
# The maintainer is DEB_MAINTAINER, else git's user, else the author of the last commit.
set -eu
umask 022

git_identity() {
    if name=$(git config user.name) && email=$(git config user.email); then
        echo "$name <$email>"
    else
        git log -1 --format='%an <%ae>'
    fi
}

if ! maintainer=${DEB_MAINTAINER:-$(git_identity 2>/dev/null)}; then
    echo "deb.sh: git names nobody here; set DEB_MAINTAINER='Name <address>'" >&2
    exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/arcd
mkdir -p "$root/DEBIAN"
cp -RP "$1/usr" "$root"
strip "$root/usr/bin/arcd"
strip --strip-unneeded "$root"/usr/lib/*/libarcd.so."$2"
strip --strip-debug "$root"/usr/lib/*/libarcd.a
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)

# The trigger makes the linker find the library. `shlibs` gives the package of a game that links it
# a dependency on this one.
echo 'activate-noawait ldconfig' >"$root/DEBIAN/triggers"
soname=$(readlink "$root"/usr/lib/*/libarcd.so)
echo "libarcd ${soname##*.} arcd (>= $2)" >"$root/DEBIAN/shlibs"

# dpkg-shlibdeps runs only in what looks like a source package.
: >"$work/debian/control"
depends=$(cd "$work" && dpkg-shlibdeps -O debian/arcd/usr/bin/arcd debian/arcd/usr/lib/*/libarcd.so."$2")

cat >"$root/DEBIAN/control" <<CONTROL
Package: arcd
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}
Suggests: pkg-config, libcjson-dev, libexpat1-dev, libunistring-dev, libzstd-dev, zlib1g-dev
Section: devel
Priority: optional
Description: trajectory service for level editors
 arcd computes jumps, bounces and aimed shots frame by frame, over HTTP,
 from the command line or as a C library.
CONTROL
dpkg-deb --root-owner-group --build "$root" "$3"
