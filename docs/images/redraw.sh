#!/bin/sh
# Draws the manual's images again. Needs a built program and ffmpeg.
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# draw NAME ARGUMENTS...: `throng render ARGUMENTS` into NAME.png, with a palette to keep it small.
draw() {
    name=$1
    shift
    ../../build/release/throng render "$@" --out "$scratch/$name.png"
    ffmpeg -nostdin -v error -y -i "$scratch/$name.png" \
        -vf 'split[a][b];[a]palettegen=reserve_transparent=0[p];[b][p]paletteuse=dither=none' \
        "$name.png"
}

draw reef reef --steps 600 --trails --width 800
draw school-3d school-3d --width 800
draw million-fish million-fish --width 800
draw wheel bait-ball --seed 2 --steps 500 --trails 15 --width 800
draw sorting sorting --color-by speed --trails 15 --width 800
draw front front --width 700
draw layer bugs-1991 --steps 20 --layer friend-friend --width 700
draw morale attrition --seed 10 --steps 80 --diagram morale --width 900
draw collapse attrition --seed 10 --steps 90 --layer white.morale.enemy --width 600
draw battle ridge --trails 15 --width 1100
draw shots defense --steps 420 --layer platoon.sight --width 900
draw dead-ground defense --steps 100 --layer platoon.sight --width 800
draw life life --width 560
draw life-block life-block --steps 20 --width 560
draw life-fence life-fence --steps 960 --width 560
draw life-gaussian life-gaussian --steps 2 --set white=0.3 --set 'size=[96,64]' --width 560

awk '/^```/ { inside = $0 == "```toml"; next } inside' ../flocks.md >"$scratch/pair.toml"
draw pair "$scratch/pair.toml" --trails 15 --width 600
draw pair-curves "$scratch/pair.toml" --steps 0 --diagram pair --width 600

awk '/^```/ { inside = $0 == "```toml" && ++seen == 3; next } inside' ../own-rule.md \
    >"$scratch/fireflies.toml"
draw fireflies "$scratch/fireflies.toml" --color-by clock --width 700

# recipe NAME NUMBER ARGUMENTS...: draws the TOML block of that number in recipes.md.
recipe() {
    picture=recipe-$1
    block=$(awk -v wanted="$2" '/^```/ { inside = $0 == "```toml" && ++seen == wanted; next } inside' \
        ../recipes.md)
    shift 2
    base=$(echo "$block" | sed -n 's/^# Added to \([a-z0-9-]*\).*/\1/p')
    printf '%s\n' "$(../../build/release/throng show "$base")" "$block" >"$scratch/recipe.toml"
    draw "$picture" "$scratch/recipe.toml" --width 700 "$@"
}

recipe order 1 --trails 30
recipe attack 2 --trails 20
recipe weak 3 --set prey=fish,sick --set catch_range=1.5 --steps 600
draw recipe-leaders leaders --trails 60 --width 700
recipe rivals 6 --set group=leader,naive,rival --steps 150 --trails 30
draw recipe-relief relief --steps 150 --trails 20 --width 700

# The example that opens tracks.md.
program=$PWD/../../build/release/throng
sed -n "/^\`\`\`sh/,/^\`\`\`$/s|^throng |'$program' |p" ../tracks.md | (cd "$scratch" && sh -e)
cp "$scratch/out/compared/figures/polarization-rotation.svg" tracks-order.svg
