#!/bin/sh
# Clones the last commit with CRLF line endings, as Git for Windows does by default. Then builds it
# and solves a jump.
set -eu

clone=$(mktemp -d)
trap 'rm -rf "$clone"' EXIT

git clone --quiet -c core.autocrlf=true . "$clone"
# The build is unoptimised for speed. _FORTIFY_SOURCE needs optimisation, so it is turned off.
MAKEFLAGS='' make -s -j"$(nproc)" -C "$clone" CFLAGS=-O0 HARDENING=-fPIC >/dev/null
"$clone/build/arcd" jump height=3 apex_time=0.5 | grep -o '"gravity":-24,'
