package main

import (
	"github.com/spf13/pflag"

	"github.com/gridless/gridless/compare/internal/app"
	"github.com/gridless/gridless/compare/internal/tables"
)

// flags holds the command line. What needs no reading goes straight to settings.
type flags struct {
	all      *pflag.FlagSet
	groups   []*pflag.FlagSet
	settings app.Settings

	planners, spacings      []string
	solid, floor, regions   []string
	links, failOn           []string
	coordinates, size, view string
	radius, failIfWorse     float64
	trips                   int
	noImages, help, version bool
}

func newFlags() *flags {
	f := &flags{all: pflag.NewFlagSet("compare", pflag.ContinueOnError)}
	s := &f.settings
	s.Format = tables.Text

	g := f.group("What to run")
	g.StringSliceVar(&f.planners, "planners", nil, "A,B: the planners, from those below (default ot,astar,navmesh)")
	g.Float64Var(&s.Measure.Options.Slack, "slack", 0.03, "SHARE: by how much navmesh:quick's paths may cost more (default 0.03)")
	g.IntVar(&s.Study, "study", 0, "N: run the scenarios of study N, 1 to 5, with its planners")
	g.Float64Var(&f.radius, "radius", 0, "R: the agent's radius, instead of the file's")
	g.IntVar(&f.trips, "trips", 0, "N: add N random trips (default 5, if the file has nothing to do)")
	g.Uint64Var(&s.Measure.Seed, "seed", 1, "S: the seed of random trips and of trials (default 1)")
	g.IntVar(&s.Measure.Repeat, "repeat", 0, "N: time each query N times; show the median and the spread")

	g = f.group("A level's review")
	g.BoolVar(&s.Init, "init", false, "only write gridless.json, which says how the game's maps work, for you to edit")
	g.StringArrayVar(&s.Measure.From, "from", nil, "PLACE: where it starts, a name or x,y; repeatable (default: the spawn)")
	g.StringArrayVar(&s.Measure.To, "to", nil, "PLACE: add a trip from the start to a name or x,y; repeatable")
	g.StringSliceVar(&f.failOn, "fail-on", nil, "A,B: exit 1 on findings of these kinds or grades, as grave or no-way-back")
	g.StringVar(&s.Background, "background", "", "FILE: a picture to draw on, instead of the level's own art")

	g = f.group("Grids")
	g.StringSliceVar(&f.spacings, "spacing", nil, "S,T: the distances between nodes (default 0.1,0.2,0.3, or to suit the level)")
	grid := &s.Measure.Options
	g.TextVar(&grid.Heuristic, "heuristic", grid.Heuristic, "NAME: octile, euclidean, manhattan or chebyshev (default: the best fit)")
	g.TextVar(&grid.Lattice, "neighbours", grid.Lattice, "NAME: four, eight (the default), hexagonal or triangular")
	g.TextVar(&grid.EndNode, "end-node", grid.EndNode, "NAME: at a building, raycast (the default) or nearest to its centre")
	g.BoolVar(&grid.PointsOnly, "points-only", false, "test only the nodes, not the steps; mark paths that collide")
	g.BoolVar(&grid.Smooth, "smooth", false, "pull the paths straight")
	g.BoolVar(&grid.ExactEnd, "exact-end", false, "walk on from the last node to the goal itself")

	g = f.group("Levels from an editor")
	g.StringArrayVar(&f.solid, "solid", nil, "SELECTOR: what blocks, as layer=Walls or color=#000; repeatable (default: guess)")
	g.StringArrayVar(&f.floor, "floor", nil, "SELECTOR: where one may walk; repeatable")
	g.StringArrayVar(&f.regions, "region", nil, "SELECTOR: terrain, as class=ROAD,cost=0.5; repeatable")
	g.StringArrayVar(&f.links, "link", nil, "SELECTOR: warps and teleports, as class=Warp,to=target; repeatable")
	g.StringVar(&s.Load.Level, "level", "", "NAME: one map of a game, or one level of an LDtk project")
	g.StringVar(&f.coordinates, "coordinates", "", "KIND: of GeoJSON, lonlat or plane (default: guess)")
	g.StringVar(&s.Export, "export", "", "PATH: only write plain scenarios: to a .json file, a folder, or -")
	g.StringVar(&s.Bake, "bake", "", "PATH: only write the world and its baked navmesh, for a game to embed")

	g = f.group("Moving agents")
	g.IntVar(&s.Measure.Agents, "agents", 0, "N: simulate N agents: the groups resized, or else the first N trips")
	g.IntVar(&s.Measure.Trials, "trials", 1, "N: simulate N times, from spawn points that differ a little")
	g.BoolVar(&s.Measure.Tracks, "tracks", false, "put every agent's position at every tick in the JSON")
	g.BoolVar(&s.Pictures.GIF, "gif", false, "also make an animation")

	g = f.group("The report")
	g.Var(&s.Format, "format", "NAME: table (the default), json, csv or markdown")
	g.BoolVar(&s.Detail.Rows, "rows", false, "print every trip's table and every finding, however many")
	g.Float64Var(&s.GoodEnough, "good-enough", 10, "PERCENT: name the coarsest spacing within this Excess (default 10)")
	g.StringVar(&s.Out, "out", "report", "FOLDER: for the pictures and index.html (default report)")
	g.BoolVar(&s.Force, "force", false, "replace files that compare did not write, but never one that it reads")
	g.BoolVar(&f.noImages, "no-images", false, "write no file")
	g.StringVar(&f.size, "size", "", "PIXELS: of the pictures, as 1400 (the default) or 1920x1080")
	g.StringVar(&f.view, "view", "", "NAME: top or isometric (default: as the scenario says)")
	g.IntVar(&s.Pictures.Trips, "draw", 5, "N: draw at most N trips in an overview (default 5)")

	g = f.group("While a level changes")
	g.BoolVar(&s.Watch, "watch", false, "run again whenever a file is saved")
	g.StringVar(&s.Baseline, "baseline", "", "FILE: show what changed since a report made with --format json")
	g.Float64Var(&f.failIfWorse, "fail-if-worse", 0, "PERCENT: exit 1 on a worse status, a new grave finding, or a figure grown by more")

	g = f.group("About")
	g.BoolVarP(&f.help, "help", "h", false, "print this")
	g.BoolVar(&f.version, "version", false, "print the version")

	for _, g := range f.groups {
		f.all.AddFlagSet(g)
	}
	f.all.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if other, ok := otherSpellings[name]; ok {
			name = other
		}
		return pflag.NormalizedName(name)
	})
	return f
}

var otherSpellings = map[string]string{"neighbors": "neighbours", "planner": "planners", "spacings": "spacing"}

func (f *flags) group(title string) *pflag.FlagSet {
	g := pflag.NewFlagSet(title, pflag.ContinueOnError)
	g.SortFlags = false
	f.groups = append(f.groups, g)
	return g
}
