package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/compare/internal/app"
	"github.com/gridless/gridless/compare/internal/planners"
	"github.com/gridless/gridless/compare/internal/verdict"
	"github.com/gridless/gridless/internal/picture"
	"github.com/gridless/gridless/scenario"
)

// studies holds the flags that go with each study's scenarios. Those given on the command line win.
var studies = map[int]map[string]string{
	1: {},
	2: {"planners": "bfs,dfs,dijkstra,astar,greedy", "spacing": "1"},
	3: {"planners": "swarm-astar,swarm-bfs,swarm", "spacing": "1"},
	4: {"planners": "flowfield,astar,navmesh", "spacing": "0.5", "trials": "10"},
	5: {"planners": "waypoint,navmesh"},
}

// parse reads the command line. An error names the flag at fault.
func (f *flags) parse(args []string) (app.Settings, error) {
	if err := f.all.Parse(args); err != nil {
		return app.Settings{}, err
	}
	for _, read := range []func() error{f.checkRanges, f.readSources, f.readPlanners, f.readLevel, f.readFailOn, f.readPictures} {
		if err := read(); err != nil {
			return app.Settings{}, err
		}
	}
	s := f.settings
	s.Load.Radius, s.Measure.RandomTrips = ifGiven(f, "radius", f.radius), ifGiven(f, "trips", f.trips)
	s.FailIfWorse, s.Detail.Spread = ifGiven(f, "fail-if-worse", f.failIfWorse), s.Measure.Repeat > 1
	if f.all.Changed("slack") {
		s.BakeSlack = s.Measure.Options.Slack
	}
	return s, nil
}

func ifGiven[T any](f *flags, name string, value T) *T {
	if !f.all.Changed(name) {
		return nil
	}
	return &value
}

func blame(flag string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("--%s: %w", flag, err)
}

func (f *flags) checkRanges() error {
	count := func(name string, value, least, most int) error {
		if f.all.Changed(name) && (value < least || value > most) {
			return fmt.Errorf("--%s: %d is outside the limits, %d to %d", name, value, least, most)
		}
		return nil
	}
	amount := func(name string, value float64) error {
		if !(value >= 0) || math.IsInf(value, 0) {
			return fmt.Errorf("--%s: it must be a finite number, 0 or more, not %g", name, value)
		}
		return nil
	}
	s := f.settings
	return cmp.Or(
		count("study", s.Study, 1, len(studies)), count("trips", f.trips, 0, 100_000), count("repeat", s.Measure.Repeat, 1, 10_000),
		count("agents", s.Measure.Agents, 1, 100_000), count("trials", s.Measure.Trials, 1, 1000), count("draw", s.Pictures.Trips, 1, 1000),
		amount("radius", f.radius), amount("slack", s.Measure.Options.Slack), amount("good-enough", s.GoodEnough), amount("fail-if-worse", f.failIfWorse),
	)
}

func (f *flags) readSources() error {
	s := &f.settings
	switch s.Files = f.all.Args(); {
	case s.Watch && len(s.Files) == 0:
		return errors.New("--watch: name a file or folder to watch")
	case f.all.Changed("fail-if-worse") && s.Baseline == "":
		return errors.New("--fail-if-worse: it needs a --baseline to be worse than")
	case f.all.Changed("export") && s.Export == "":
		return errors.New("--export: name a .json file, a folder, or -")
	case f.all.Changed("bake") && (s.Bake == "" || len(s.Files) == 0):
		return errors.New("--bake: name a file or folder to write, and a level to bake")
	case s.Bake != "" && s.Export != "":
		return errors.New("--bake: it can't go with --export; run compare once for each")
	case s.Init && (len(s.Files) == 0 || s.Watch || s.Bake+s.Export+s.Baseline+s.Load.Level != "" || len(f.solid)+len(f.floor)+len(f.regions)+len(f.links) > 0):
		return errors.New("--init: name the folder or the files of the maps, and at most --radius and --force")
	case len(s.Files) == 0:
		s.Study = cmp.Or(s.Study, 1)
	}
	for name, value := range studies[s.Study] {
		if !f.all.Changed(name) {
			if err := f.all.Set(name, value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *flags) readPlanners() error {
	m := &f.settings.Measure
	for _, text := range f.spacings {
		spacing, err := planners.ParseSpacing(text)
		if err != nil {
			return blame("spacing", err)
		}
		m.Spacings = append(m.Spacings, spacing)
	}
	m.Options.LatticeChosen = f.all.Changed("neighbours")
	// A slack asks for the planner that has one.
	if slack := f.all.Changed("slack"); !f.all.Changed("planners") && slack {
		f.planners = []string{"ot", "astar", "navmesh", planners.Quick}
	} else if !f.all.Changed("planners") {
		return m.Options.Validate()
	}
	var err error
	m.Planners, err = planners.Parse(f.planners, m.Options)
	if err == nil && f.all.Changed("slack") && !slices.ContainsFunc(m.Planners, func(s planners.Spec) bool { return s.Name == planners.Quick }) {
		return errors.New("--slack: it is that of " + planners.Quick + ", which --planners leaves out")
	}
	return blame("planners", err)
}

func (f *flags) readLevel() error {
	load := &f.settings.Load
	var solidErr, floorErr, regionErr, linkErr error
	load.Solid, solidErr = scenario.ParseSelectors(f.solid...)
	load.Floor, floorErr = scenario.ParseSelectors(f.floor...)
	load.Regions, regionErr = scenario.ParseRegionSelectors(f.regions...)
	load.Links, linkErr = scenario.ParseLinkSelectors(f.links...)
	load.Coordinates = scenario.Coordinates(strings.ToLower(f.coordinates))
	if c := load.Coordinates; c != "" && c != "lonlat" && c != "plane" {
		return fmt.Errorf("--coordinates: choose lonlat or plane, not %q", f.coordinates)
	}
	return cmp.Or(blame("solid", solidErr), blame("floor", floorErr), blame("region", regionErr), blame("link", linkErr))
}

func (f *flags) readFailOn() (err error) {
	f.settings.FailOn, err = verdict.CheckFailOn(f.failOn)
	return blame("fail-on", err)
}

func (f *flags) readPictures() error {
	s := &f.settings
	switch {
	case f.noImages && s.Pictures.GIF:
		return errors.New("--gif: with --no-images nothing is written")
	case f.noImages && s.Background != "":
		return errors.New("--background: with --no-images nothing is drawn")
	case f.noImages:
		s.Out = ""
	case s.Out == "":
		return errors.New("--out: name a folder, or use --no-images")
	}
	switch strings.ToLower(f.view) {
	case "":
	case "top":
		s.Pictures.Isometric = new(false)
	case "isometric", "iso":
		s.Pictures.Isometric = new(true)
	default:
		return fmt.Errorf("--view: choose top or isometric, not %q", f.view)
	}
	if f.size == "" {
		return nil
	}
	sides := []*int{&s.Pictures.Width, &s.Pictures.Height}
	for i, text := range strings.SplitN(strings.NewReplacer("X", "x", "×", "x").Replace(f.size), "x", len(sides)) {
		pixels, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil {
			return fmt.Errorf("--size: write a width, or a width and a height as in 1920x1080, not %q", f.size)
		}
		if pixels < picture.MinSize || pixels > picture.MaxSize {
			return fmt.Errorf("--size: %d pixels is outside the limits on picture size, %d to %d", pixels, picture.MinSize, picture.MaxSize)
		}
		*sides[i] = pixels
	}
	return nil
}
