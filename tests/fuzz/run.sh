#!/bin/sh
# Runs one fuzz target from its seeds. Findings and the log stay in FOLDER/TARGET.
#
#     run.sh FOLDER TARGET [LIBFUZZER-FLAG...]
set -eu
target=$2
work=$1/$target
program=$1/fuzz-$target
shift 2
rm -rf "$work"
mkdir -p "$work/corpus"

# Maps with one long name and many short values. The long name gets a pool block of its own, and its
# length decides where the later blocks end. Mutation alone seldom reaches those boundaries.
write_long_names() {
    short=$(printf '<tile id="%s"/>' $(seq 200))
    for length in $(seq 4200 4327); do
        printf '<map width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="%0*d">%s</tileset></map>' "$length" 0 "$short" >"$1/long-$length"
    done
}

levels=tests/fixtures/levels
case $target in
tmx)
    cp "$levels"/*.tmx "$levels/companions.json" "$levels/classes.json" "$work/corpus"
    write_long_names "$work/corpus"
    ;;
tmj | ldtk)
    cp "$levels"/*."$target" "$work/corpus"
    world=$([ "$target" = ldtk ] && echo rooms.ldtk || echo world.json)
    { echo '?join=true' && cat "$levels/$world"; } >"$work/corpus/joined"
    ;;
*)
    number=0
    while read -r seed; do
        number=$((number + 1))
        printf '%b' "$seed" >"$work/corpus/$number"
    done <"tests/fuzz/seeds/$target.txt"
    ;;
esac

# The words of the seeds and of the API, and the numbers at the edges of its ranges.
{
    cat api/openapi.json "$work"/corpus/* | grep -oE '"[A-Za-z0-9_]{2,24}"' | sort -u
    printf '"%s"\n' 1e9 -1e9 1e-9 1e-29 0.0 4294967295 '?solid=' '&one_way=' '&level=' \
        '&hazard=' '&ladder=' '&markers=' '&join=true' ',!' '*:' ':#0-9' ':@1' spike platform oneway
} >"$work/words"

if ! "$program" -dict="$work/words" -artifact_prefix="$work/" -max_len=16384 -timeout=120 \
    -rss_limit_mb=4096 "$@" "$work/corpus" >"$work/log" 2>&1; then
    tail -n 60 "$work/log"
    exit 1
fi
echo "$target: $(grep '^Done' "$work/log"), no finding"
