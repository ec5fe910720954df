#!/bin/sh
# Runs the built-in experiments into out/experiments, and copies the manual's figures from there.
# Takes names of experiments, or else does all. Needs a built program.
set -eu
cd "$(dirname "$0")/../.."
wanted=" $* "

# figures COMMAND NAME FIGURE [OTHER]: FIGURE becomes experiment-NAME.svg, and OTHER -NAME-2.svg.
figures() {
    case $wanted in "  " | *" $2 "*) ;; *) return ;; esac
    build/release/throng "$1" "$2" --out "out/experiments/$2" --force
    cp "out/experiments/$2/figures/$3.svg" "docs/images/experiment-$2.svg"
    [ $# -lt 4 ] || cp "out/experiments/$2/figures/$4.svg" "docs/images/experiment-$2-2.svg"
}

figures sweep numbers mean.fish.polarization-map mean.fish.median_nearest_distance-by-fish-count
figures sweep accounted-fish mean.fish.polarization mean.fish.median_nearest_distance
figures sweep latency mean.fish.polarization mean.fish.median_nearest_distance
figures sweep zones mean.fish.median_nearest_distance-map mean.fish.polarization-map
figures sweep order-noise mean.particle.polarization
figures ramp couzin-loop fish.polarization-loop fish.rotation-loop
figures sweep informed-leaders mean.group.heading_x
figures ramp morale-loop white.bold_share-loop
figures sweep force-ratio wins
figures sweep relief-time events.broken-share events.broken
figures sweep lanchester-table wins.red final.survivors
figures sweep lanchester-laws final.red.alive
figures sweep defense-factors events.broken-share-ranking events.broken-by-cover
figures sweep breakpoint-history final.loser_losses final.winner_losses
figures sweep leader-presence events.broken-share
figures sweep bottleneck-flow final.flow

case $wanted in "  " | *" brief "*)
    mkdir -p out/experiments
    awk '/^```/ { inside = $0 == "```toml"; next } inside' docs/tutorial-fire.md >out/experiments/brief.toml
    build/release/throng sweep out/experiments/brief.toml --out out/experiments/brief --force
    cp out/experiments/brief/figures/wins.platoon.svg docs/images/brief.svg
    ;;
esac

# The picture in reports.md needs Chromium and ffmpeg too.
case $wanted in "  " | *" relief-time "*) ;; *) exit 0 ;; esac
set -- --headless --window-size=1100,1040 --hide-scrollbars --disable-background-networking
[ "$(id -u)" != 0 ] || set -- "$@" --no-sandbox # or it does not start
chromium "$@" --screenshot=out/experiments/report.png out/experiments/relief-time/report.html
ffmpeg -nostdin -v error -y -i out/experiments/report.png \
    -vf 'split[a][b];[a]palettegen=reserve_transparent=0[p];[b][p]paletteuse=dither=none' \
    docs/images/report.png
