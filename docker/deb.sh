#!/bin/sh
# Packs the binary as FOLDER/arcd_VERSION_ARCHITECTURE.deb, for the release it was built on.
#
#     deb.sh BINARY VERSION FOLDER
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
install -D -s "$1" "$root/usr/bin/arcd"
(cd "$root" && md5sum usr/bin/arcd >DEBIAN/md5sums)

# dpkg-shlibdeps runs only in what looks like a source package.
: >"$work/debian/control"
depends=$(cd "$work" && dpkg-shlibdeps -O debian/arcd/usr/bin/arcd)

cat >"$root/DEBIAN/control" <<CONTROL
Package: arcd
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}
Section: devel
Priority: optional
Description: trajectory service for level editors
 arcd computes jumps, bounces and aimed shots frame by frame, over HTTP or
 from the command line.
CONTROL
dpkg-deb --root-owner-group --build "$root" "$3"
