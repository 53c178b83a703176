// Package planners names the planners that compare can run, and builds them.
package planners

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/scenario"
	"github.com/gridless/gridless/virtualgrid"
)

// A Planner is what every entry of the registry builds.
type Planner interface {
	gridless.Planner
	gridless.Inspector
	Space() *collider.Space
	Bytes() int
}

// A Spec is one planner with its settings, as in "astar:0.25:manhattan".
type Spec struct {
	*Kind
	// Spacing is 0 off the grid, and for a grid planner that has yet to get one.
	Spacing float64
	Options Options
	// words are the options that came with the name, and so belong in the label.
	words []string
}

// A Site is what a planner is built for.
type Site struct {
	World *collider.Snapshot
	Mover collider.Mover
	// Waypoints is the scenario's authored graph, or nil.
	Waypoints *scenario.Graph
	// Progress, if not nil, hears how far a long build has come, from 0 to 1.
	Progress func(share float64)
}

// Build makes the planner. A swarm has none: see [Kind.Swarm].
func (s Spec) Build(ctx context.Context, site Site) (Planner, error) { return s.build(ctx, site, s) }

// Bytes is all the memory that a built planner needs to answer: its own, and the mesh of its free space.
func (s Spec) Bytes(planner Planner) int {
	if s.countsSpace {
		return planner.Bytes()
	}
	return planner.Bytes() + site.Of(planner.Space()).Bytes()
}

// SafeWidth is that of a passage that holds a line of a grid's nodes, whatever its slant.
func (s Spec) SafeWidth() float64 {
	if s.Options.Lattice == virtualgrid.Triangular {
		return 2 * s.Spacing
	}
	return safeSpacings * s.Spacing
}

// MoverOf returns a group's mover, with the group's radius.
func MoverOf(g scenario.Group) (mover collider.Mover) {
	if g.Mover != nil {
		mover = *g.Mover
	}
	mover.Radius = g.Radius
	return mover
}

// Label is the planner's name in a report.
func (s Spec) Label() string {
	parts := []string{s.Name}
	if s.Spacing > 0 {
		parts = append(parts, strconv.FormatFloat(s.Spacing, 'f', -1, 64))
	}
	return strings.Join(append(parts, s.words...), ":")
}

// Diagonals reports whether a swarm's agents may step diagonally.
func (s Spec) Diagonals() bool {
	return s.Options.LatticeChosen && s.Options.Lattice == virtualgrid.Eight
}

// Family is the label without the spacing.
func (s Spec) Family() string {
	s.Spacing = 0
	return s.Label()
}

// Default returns the planners to run if none is named, for agents that move
// together or for single trips.
func Default(common Options, together bool) (specs []Spec) {
	names := []string{"ot", "astar", "navmesh"}
	if together {
		names = []string{"swarm"}
	}
	for _, name := range names {
		specs = append(specs, Spec{Kind: Find(name), Options: common})
	}
	return specs
}

// Parse reads the entries of --planners. Each starts from the common options.
func Parse(entries []string, common Options) ([]Spec, error) {
	var specs []Spec
	for _, entry := range entries {
		if entry = strings.ToLower(strings.TrimSpace(entry)); entry == "" {
			continue
		}
		spec, err := parseOne(entry, common)
		if err != nil {
			return nil, fmt.Errorf("%q: %w", entry, err)
		}
		specs = append(specs, spec)
	}
	if len(specs) == 0 {
		return nil, errors.New("name at least one of " + strings.Join(Names(), ", "))
	}
	return specs, nil
}

func parseOne(entry string, common Options) (Spec, error) {
	spec := Spec{Kind: Find(entry), Options: common}
	if spec.Kind != nil {
		return spec, spec.try()
	}
	name, rest, _ := strings.Cut(entry, ":")
	if spec.Kind = Find(name); spec.Kind == nil {
		return spec, errors.New("there is no such planner; choose from " + strings.Join(Names(), ", "))
	}
	for word := range strings.SplitSeq(rest, ":") {
		if _, err := strconv.ParseFloat(word, 64); err == nil && spec.OnGrid {
			if spec.Spacing, err = ParseSpacing(word); err != nil {
				return spec, err
			}
			continue
		}
		if err := spec.set(word); err != nil {
			return spec, err
		}
		spec.words = append(spec.words, word)
	}
	return spec, spec.try()
}

// try builds the planner in an empty world, so that options that can't work
// together are refused once, with the planner's own reason.
func (s Spec) try() error {
	if s.lattices != nil && !slices.Contains(s.lattices, s.Options.Lattice) {
		return fmt.Errorf("%s can't have %s neighbours: it works only with %s", s.Name, s.Options.Lattice, strings.Trim(strings.ReplaceAll(fmt.Sprint(s.lattices), " ", " or "), "[]"))
	}
	if s.Swarm != nil {
		return nil
	}
	s.Spacing = 1
	_, err := s.Build(context.Background(), Site{World: collider.NewWorld(geom.R(0, 0, 4, 4)).Snapshot()})
	return err
}

// ParseSpacing reads a grid spacing.
func ParseSpacing(text string) (float64, error) {
	spacing, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(spacing > 0) || math.IsInf(spacing, 0) {
		return 0, fmt.Errorf("a spacing must be a number over 0, such as 0.25, not %q", text)
	}
	return spacing, nil
}

// Find returns the kind of that name, or nil.
func Find(name string) *Kind {
	if i := slices.IndexFunc(registry, func(k Kind) bool { return k.Name == name }); i >= 0 {
		return &registry[i]
	}
	return nil
}

// Names lists every planner.
func Names() []string {
	names := make([]string, len(registry))
	for i, kind := range registry {
		names[i] = kind.Name
	}
	return names
}
