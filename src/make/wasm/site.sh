#!/bin/sh
# Writes the editor as static files into a new FOLDER. Each file goes where the service would serve
# it, and the page is marked so that src/editor/backend.js loads the module.
#
#     site.sh FOLDER ROUTE=FILE...
set -eu

folder=$1
shift
rm -rf "$folder"
mkdir -p "$folder"
for entry in "$@"; do
    file=${entry#*=}
    case $entry in
    /=*) sed 's/data-backend="service"/data-backend="module"/' "$file" >"$folder/index.html" ;;
    /tiled/*) ;; # The extension for Tiled works only with a service.
    *) install -D -m 644 "$file" "$folder${entry%%=*}" ;;
    esac
done
echo "The site is in $folder."
