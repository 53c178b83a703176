package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario/internal/geojson"
	"github.com/gridless/gridless/scenario/internal/ldtk"
	"github.com/gridless/gridless/scenario/internal/mask"
	"github.com/gridless/gridless/scenario/internal/movingai"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// Options say what to take from a level. The zero value takes what a scenario
// file says, and guesses what is solid where it says nothing. Each field that
// is set replaces the file's. An empty list that is not nil means none.
type Options struct {
	// Solid picks the obstacles.
	Solid []Selector
	// Floor picks the ground, outside which nobody walks.
	Floor []Selector
	// Regions pick ground with a cost of its own. Later ones lie on top.
	Regions []RegionSelector
	// Links pick warps and teleports between objects.
	Links []LinkSelector
	// Doors pick the solids that open. They get the kind "door", which the scenario's mover passes.
	Doors []Selector
	// Walkable picks what opens the solids under it, as a bridge does the water.
	Walkable []Selector
	// Spawns pick where the player begins, or comes in.
	Spawns []Selector
	// Storeys pick the groups of layers that become decks, and Stairs what joins those.
	Storeys, Stairs []Selector
	// Decks pick objects that each become a deck, and Seams the lines at which one steps onto them.
	Decks, Seams []Selector
	// Ignore picks what is of no account: it has no role, and is no place.
	Ignore []Selector
	// Level picks levels of an LDtk project by name, in which * stands for any
	// text; or one map of a game. Without it, all are taken.
	Level string
	// Coordinates says how to read the positions of GeoJSON.
	Coordinates Coordinates
	// Radius is the agent's, for which the ends of Links are put on walkable ground. Groups keep their own.
	Radius *float64

	//lint:ignore U1000 package design reads it through its promoted method
	carrier
}

// plainSelectors returns the lists that need no further keys, by their keys in a file.
func (o *Options) plainSelectors() map[string]*[]Selector {
	return map[string]*[]Selector{
		"floor": &o.Floor, "doors": &o.Doors, "walkable": &o.Walkable, "spawns": &o.Spawns,
		"storeys": &o.Storeys, "stairs": &o.Stairs, "decks": &o.Decks, "seams": &o.Seams, "ignore": &o.Ignore,
	}
}

// Coordinates is what the positions in a GeoJSON file stand for. The zero
// value takes them for longitude and latitude if they can be.
type Coordinates string

const (
	// LonLat positions are degrees. They become metres, with north up.
	LonLat Coordinates = "lonlat"
	// Plane positions are on the ground as they stand.
	Plane Coordinates = "plane"
)

// ErrNotScenario is wrapped by the error for a file that is sound, but is
// something else: a tileset, a template or another of Tiled's side files, a file
// of a tool that is not read, a JSON Schema or a report.
var ErrNotScenario = errors.New("not a scenario or a level")

// A LoadError is the error for a fault in a file, or for one that can't be read.
type LoadError struct {
	// Files are the paths that the load read or tried to read: a change to one may mend it.
	Files []string
	err   error
}

func (e *LoadError) Error() string { return fmt.Sprintf("scenario: %v", e.err) }

// Unwrap returns the cause.
func (e *LoadError) Unwrap() error { return e.err }

// Load reads a scenario or a level, and the files that it refers to, from a
// file system. The format is told from the content.
func Load(fsys fs.FS, name string, options Options) (*Scenario, error) {
	if fsys == nil {
		return nil, errors.New("scenario: the file system is nil")
	}
	return load(source.Open(fsys, name), options)
}

// LoadFile is [Load] from disk. References may lead anywhere that the process
// can read; to confine a stranger's file, give Load the FS of an [os.Root].
func LoadFile(path string, options Options) (*Scenario, error) {
	if draft := design.Of(&options).Draft; draft != "" {
		return load(source.Draft(path, draft), options)
	}
	return load(source.Open(nil, path), options)
}

// A loader builds one scenario. Its errors go to the job.
type loader struct {
	*Scenario
	job     *source.Job
	options Options
	// hasBounds is whether Bounds is settled.
	hasBounds bool
	// level is what has been imported from an editor's file, or nil.
	level *importer
	// levelLinks are the indexes of the links between its objects.
	levelLinks []int
	// game is nil unless the scenario is a map of one.
	game *game
}

func load(file *source.File, options Options) (*Scenario, error) {
	if err := options.validate(); err != nil {
		return nil, fmt.Errorf("scenario: %w", err)
	}
	l := loader{Scenario: &Scenario{Name: baseName(file.Name)}, job: file.Job(), options: options}
	format, root, other := identify(file)
	l.Format = format
	if other != "" {
		file.Whole().Fail("%w, but %s", ErrNotScenario, other)
	} else if format == JSON && isGame(root) {
		return l.loadGame(root)
	} else if format == JSON {
		l.readScenario(root)
	} else {
		l.readLevel(file, format, root)
	}
	if err := l.finish(file.Whole()); err != nil {
		return nil, err
	}
	return l.Scenario, nil
}

// finish settles what depends on all that has been read.
func (l *loader) finish(at source.Spot) error {
	if !l.job.Failed() {
		l.settleBounds(at)
		l.refuseTheFarAway(at)
		l.fillGroupRadii()
		l.warnOfStrays()
		l.Radius = *cmp.Or(l.options.Radius, &l.Radius)
	}
	if !l.job.Failed() {
		l.settleLinks(at)
	}
	design.Of(l).Watched = l.job.Tried()
	l.Files, l.Warnings = l.job.Files(), l.job.Warnings()
	return failure(l.job)
}

func failure(job *source.Job) error {
	if !job.Failed() {
		return nil
	}
	return &LoadError{Files: job.Tried(), err: job.Err()}
}

func (o Options) validate() error {
	if o.Coordinates != "" && o.Coordinates != LonLat && o.Coordinates != Plane {
		return fmt.Errorf("coordinates can't be %q; they are %q or %q", o.Coordinates, LonLat, Plane)
	}
	if r := o.Radius; r != nil && !(*r >= 0 && *r <= source.MaxNumber) {
		return fmt.Errorf("the radius can't be %g; it is from 0 to 1e15", *r)
	}
	for _, region := range o.Regions {
		if !(region.Cost >= 0 && region.Cost <= source.MaxNumber) {
			return fmt.Errorf("the region %v has the cost %g; it must be finite and over 0", region.Selector, region.Cost)
		}
	}
	for _, link := range o.Links {
		if !(link.Cost >= 0 && link.Cost <= source.MaxNumber) {
			return fmt.Errorf("the link %v has the cost %g; it must be finite, and 0 or more", link.Selector, link.Cost)
		}
	}
	for _, color := range o.colors() {
		if !mask.IsColor(color) {
			return fmt.Errorf("%q is no colour; write %s", color, colorForms)
		}
	}
	for _, floor := range o.Floor {
		if floor.Kind != "" {
			return fmt.Errorf("the floor %v has a kind, which only solids, regions and links can have", floor)
		}
	}
	return nil
}

// colors returns all that the selectors name, folded, and "dark" if the solids are to be guessed.
func (o Options) colors() (colors []string) {
	all := slices.Concat(o.Solid, o.Floor, o.Doors, o.Walkable, o.Ignore)
	for _, region := range o.Regions {
		all = append(all, region.Selector)
	}
	if o.Solid == nil {
		colors = []string{mask.Dark}
	}
	for i := 0; i < len(all); i++ {
		colors, all = append(colors, all[i].folded().Color...), append(all, all[i].Except...)
	}
	slices.Sort(colors)
	return slices.Compact(colors)
}

func baseName(name string) string {
	name = path.Base(name)
	for range 2 { // A .map.scen has two extensions.
		if short := strings.TrimSuffix(name, path.Ext(name)); (design.HasExtension(name) || strings.EqualFold(path.Ext(name), ".png")) && short != "" {
			name = short
		}
	}
	return source.Clean(name)
}

// readLevel adds what a file in another's format holds.
func (l *loader) readLevel(file *source.File, format Format, root tree.Value) {
	if l.options.Level != "" && format != LDtk {
		l.job.Warn("the level name %q was not used: only an LDtk project has several levels", l.options.Level)
	}
	if l.options.Coordinates != "" && format != GeoJSON {
		l.job.Warn("the coordinates %q were not used: they are only for GeoJSON", l.options.Coordinates)
	}
	switch {
	case l.job.Failed():
	case format == Tiled:
		l.importTiled(file, root)
	case format == LDtk:
		l.importLevel(l.importer(file, format, ldtk.Read(root, l.options.Level, "", nil)))
	case format == GeoJSON:
		l.importLevel(l.importer(file, format, geojson.Read(root, string(l.options.Coordinates))))
	case format == Mask:
		l.importLevel(l.importer(file, format, mask.Read(file, l.options.colors(), len(l.options.Floor) > 0)))
	default:
		l.readMovingAI(file)
	}
}

func (l *loader) warnOfUnusedSelectors() {
	if len(l.options.Solid)+len(l.options.Floor)+len(l.options.Regions)+len(l.options.Links) > 0 {
		l.job.Warn("the selectors were not used: there are no layers to pick from")
	}
}

func (l *loader) readMovingAI(file *source.File) {
	l.warnOfUnusedSelectors()
	var grid movingai.Map
	var rows []movingai.Row
	if isScen(file) {
		grid, rows = movingai.ReadScen(file)
	} else {
		grid = movingai.ReadMap(file)
	}
	if !l.hasBounds {
		l.Bounds, l.hasBounds = geom.R(0, 0, float64(grid.Width), float64(grid.Height)), true
	}
	for _, shape := range grid.Blocked {
		l.Colliders = append(l.Colliders, Collider{Shape: shape})
	}
	for _, row := range rows {
		l.Trips = append(l.Trips, Trip{From: row.From, To: row.To, GridLength: row.Length})
	}
	design.Of(l).MultiAgent = movingai.AreAgents(rows)
}
