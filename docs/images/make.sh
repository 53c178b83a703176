#!/bin/sh
# Makes the pictures of the README and the manual. Run it from the repository's root.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/compare" ./compare
draw() { "$work/compare" --out "$work" "$@" >/dev/null; }

draw docs/images/town.json --planners ot,astar:0.4,flowfield:0.2,navmesh
draw docs/images/door.json --planners flowfield:0.2,navmesh
(cd compare/testdata/millbrook && go run .)
draw compare/testdata/millbrook/millbrook.tmx --radius 0.3
draw docs/images/flyover.json --planners navmesh --size 1000
draw compare/testdata/game
"${CHROMIUM:-chromium}" --headless --no-sandbox --hide-scrollbars --virtual-time-budget=3000 --window-size=1200,1000 --screenshot="$work/game-page.png" "file://$work/index.html" 2>/dev/null
draw --study 1
draw --study 2
draw --study 4

for name in flyover game-page millbrook.review millbrook.finding-1 riverside-town.insides door.congestion 3-tight-gap 3-new-obstacle.tracks 6-river-crossing 8-rising-diagonal-with-obstacles.insides; do
	cp "$work/$name.png" docs/images/
done
