package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gridless/gridless/compare/internal/planners"
)

const introduction = `Usage: compare [flags] [FILE or FOLDER ...]

Runs pathfinding planners on scenarios and levels, prints how each does, and draws it.
It reviews a level: what can be reached from its spawn, and which gaps are too narrow.
It reads scenario .json, Tiled .tmx, .tmj and .world, .ldtk, .geojson, painted .png masks, and Moving AI .map and .scen.

Examples:
  compare                                     seven built-in scenarios; then open report/index.html
  compare river.json --watch                  draw again at every save
  compare town.tmx --radius 0.3               review a Tiled map, on its own art
  compare town.tmx --from Spawn --to Chest    one trip, by the objects' names
  compare maps/ --init                        say once how a game works; from then on:
  compare maps/                               review all its maps, also in CI
  compare town.tmx --solid layer=Walls        say what blocks, instead of a guess
  compare river.json --planners astar:0.25,astar:0.25:smooth,theta:0.25,navmesh
  compare levels/ --format json > old.json    then, after an edit:
  compare levels/ --baseline old.json --fail-if-worse 5
  compare --study 4 --gif                     crowds, on a flow field and by A*
  compare random-1.scen --agents 400          a multi-agent benchmark, as a swarm
`

const closing = `
A grid planner runs once for each spacing. After colons it takes a spacing and options of its own:
astar:0.25:four:manhattan, astar:smooth, astar:points-only, astar:nearest. So does waypoint: waypoint:greedy.

Exit status: 0 the report was made, 1 an expectation failed, 2 bad usage or input.
`

// usage takes the name of a flag's value from its text, which begins as "FILE: ".
func (f *flags) usage() string {
	var text strings.Builder
	text.WriteString(introduction)
	for _, g := range f.groups {
		fmt.Fprintf(&text, "\n%s:\n", g.Name())
		g.VisitAll(func(flag *pflag.Flag) {
			value, about, takesValue := strings.Cut(flag.Usage, ": ")
			if !takesValue || flag.NoOptDefVal != "" {
				value, about = "", flag.Usage
			}
			fmt.Fprintf(&text, "  %-26s%s\n", "--"+flag.Name+" "+value, about)
		})
	}
	text.WriteString("\nPlanners:\n")
	for _, name := range planners.Names() {
		fmt.Fprintf(&text, "  %-26s%s\n", name, planners.Find(name).About)
	}
	return text.String() + closing
}
