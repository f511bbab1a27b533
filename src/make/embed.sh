#!/bin/sh
# Prints C source that embeds files in the binary, as the array arc_assets or arc_templates. Assets
# are the static files that arcd serves, and have a media type. Templates are for /controller.
# HEADER declares the array. A NUL follows each file's bytes, and a zeroed entry ends the array.
#
#     embed.sh asset|template HEADER NAME=FILE...
set -eu

media_type() {
    case $1 in
    *.html) echo 'text/html; charset=utf-8' ;;
    *.css) echo 'text/css; charset=utf-8' ;;
    *.js) echo 'text/javascript; charset=utf-8' ;;
    *.json | *.tmj) echo 'application/json' ;;
    *.tmx) echo 'application/xml' ;;
    *.txt) echo 'text/plain; charset=utf-8' ;;
    *.wasm) echo 'application/wasm' ;;
    *.svg) echo 'image/svg+xml' ;;
    *) echo "embed.sh: no media type is known for $1" >&2 && exit 1 ;;
    esac
}

kind=$1
echo "#include \"$2\""
echo "const struct arc_$kind arc_${kind}s[] = {"
shift 2
for entry in "$@"; do
    file=${entry#*=}
    type=
    [ "$kind" = template ] || type="\"$(media_type "$file")\","
    # The WebAssembly module is stored compressed, because it would nearly double the binary's size.
    case $file in
    *.wasm) stored='gzip -9n' inflated=", $(wc -c <"$file")" ;;
    *) stored=cat inflated=${type:+, 0} ;;
    esac
    echo "{\"${entry%%=*}\", $type $($stored <"$file" | wc -c), (const unsigned char[]){"
    $stored <"$file" | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
    echo "0}$inflated},"
done
echo '{0}};'
