#!/bin/sh
# Compiles the parts of cJSON, expat, libunistring, zlib and zstd that arcd calls, for WebAssembly.
# It unpacks the archives of download.sh into a new FOLDER, and leaves there the headers in include,
# the object files in objects, and the libraries' licences in NOTICES.txt.
#
#     libraries.sh ARCHIVES FOLDER COMPILER [FLAG]...
set -eu

archives=$(cd "$1" && pwd)
folder=$2
shift 2
compiler=$*

rm -rf "$folder"
mkdir -p "$folder/include/cjson" "$folder/include/unistring" "$folder/objects"
cd "$folder"
for name in cjson expat libunistring libzstd zlib; do
    mkdir "$name"
    tar -xf "$archives/$name"_*.orig.tar.* -C "$name" --strip-components=1 --no-same-owner \
        --exclude=testdata --exclude=tests
done

# Compiles files of one library: compile SOURCE_FOLDER FLAGS FILE...
compile() {
    source=$1
    flags=$2
    shift 2
    for file in "$@"; do
        # shellcheck disable=SC2086 # Both variables hold several words.
        $compiler -w -DNDEBUG -Iinclude $flags -c "$source/$file.c" \
            -o "objects/${source%%/*}-${file##*/}.o"
    done
}

cp cjson/cJSON.h include/cjson
compile cjson '' cJSON

# The settings are those of Debian's build, so that both accept the same files.
cp expat/expat/lib/expat.h expat/expat/lib/expat_external.h include
printf '#define %s\n' 'BYTEORDER 1234' 'HAVE_ARC4RANDOM_BUF 1' 'XML_CONTEXT_BYTES 1024' \
    'XML_DTD 1' 'XML_NS 1' >expat/expat/lib/expat_config.h
compile expat/expat/lib '-D_GNU_SOURCE -Iexpat/expat/lib' xmlparse xmlrole xmltok

cp zlib/zlib.h zlib/zconf.h include
compile zlib '' adler32 crc32 inffast inflate inftrees zutil

cp libzstd/lib/zstd.h libzstd/lib/zstd_errors.h include
compile libzstd/lib '-DZSTD_NO_INLINE -DHUF_FORCE_DECOMPRESS_X1 -DZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT' \
    common/entropy_common common/error_private common/fse_decompress common/xxhash \
    common/zstd_common decompress/huf_decompress decompress/zstd_ddict decompress/zstd_decompress \
    decompress/zstd_decompress_block

# libunistring's configure script takes minutes to look for faults in old C libraries. These lines
# write what it would for a standard one.
for name in unicase unictype uninorm unistr unitypes uniwbrk; do
    cp "libunistring/lib/$name.in.h" "include/$name.h"
done
cp libunistring/lib/unicase/special-casing.in.h libunistring/lib/unicase/special-casing.h
cp libunistring/lib/unistring/cdefs.h libunistring/lib/unistring/inline.h include/unistring
echo '#include <stdbool.h>' >include/unistring/stdbool.h
echo '#include <stdint.h>' >include/unistring/stdint.h
echo '#define LIBUNISTRING_DLL_VARIABLE' >include/unistring/woe32dll.h
printf '#define %s\n' 'HAVE_INLINE 1' '_GL_ATTRIBUTE_CONST' '_GL_ATTRIBUTE_PURE' \
    '_GL_ATTRIBUTE_FALLTHROUGH' '_GL_UNUSED' >libunistring/lib/config.h
compile libunistring/lib '-DIN_LIBUNISTRING -Ilibunistring/lib' \
    unistr/u8-check unistr/u8-cpy unistr/u8-mbtouc-unsafe-aux unistr/u8-mbtouc-aux \
    unistr/u8-mbtoucr unistr/u8-uctomb-aux unistr/u16-mbtoucr unistr/u32-mbtoucr \
    unicase/cased unicase/empty-prefix-context unicase/empty-suffix-context unicase/ignorable \
    unicase/special-casing unicase/tocasefold unicase/u8-casefold unicase/u8-casemap \
    unicase/u8-ct-casefold unictype/combiningclass unictype/pr_soft_dotted \
    uninorm/decompose-internal uninorm/decomposing-form uninorm/u8-normalize

{
    echo 'arcd.wasm contains the libraries below, unchanged. "make package" in the source of arcd'
    echo 'downloads their source, and links the module again.'
    for licence in cjson/LICENSE expat/expat/COPYING libunistring/COPYING.LIB libunistring/COPYING \
        libzstd/LICENSE zlib/LICENSE /usr/share/doc/wasi-libc/copyright; do
        printf '\n======== %s\n\n' "${licence#/usr/share/doc/}"
        cat "$licence"
    done
} >NOTICES.txt
