#!/bin/sh
# Prints the C library's pkg-config file. LIBDIR is below PREFIX, and the FLAGS are those that only
# the static library needs.
#
#     pkg-config.sh PREFIX LIBDIR VERSION FLAG...
set -eu

prefix=$(printf '%s\n' "$1" | sed 's/[ #"\\]/\\&/g')
libdir=$2
version=$3
shift 3

cat <<FILE
prefix=$prefix
includedir=\${prefix}/include
libdir=\${prefix}/$libdir

Name: arcd
Description: Exact jumps, bounces, throws and aimed shots for games
Version: $version
Cflags: -I\${includedir}
Libs: -L\${libdir} -larcd
Libs.private: $*
FILE
