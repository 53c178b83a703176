package planners

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

var defaultSpacings = []float64{0.1, 0.2, 0.3}

const (
	// The default spacings suit a world in which the finest gives this many nodes.
	fewestNodes = 400
	mostNodes   = 2_000_000
	// To find a level's doors, a grid may have this many.
	mostNodesForDoors = 2 * mostNodes
	// A passage of this many spacings holds a line of a square grid's nodes: at 45° it takes √2.
	safeSpacings = 1.5
)

// Expand gives each grid planner without a spacing of its own one entry for each
// spacing, and drops repeats. With no spacings it asks for the default.
func Expand(specs []Spec, spacings []float64, format scenario.Format, byDefault func() []float64) (expanded []Spec) {
	for _, spec := range specs {
		these := spacings
		switch {
		case !spec.OnGrid || spec.Spacing > 0:
			these = []float64{spec.Spacing}
		case len(these) > 0:
		case spec.Swarm != nil && format == scenario.MovingAI:
			these = []float64{1}
		default:
			these = byDefault()
		}
		for _, spec.Spacing = range these {
			if !slices.ContainsFunc(expanded, func(other Spec) bool { return other.Label() == spec.Label() }) {
				expanded = append(expanded, spec)
			}
		}
	}
	return expanded
}

// A Choice is the default spacings for one world. Unless they are the usual ones, Note says why.
type Choice struct {
	Spacings []float64
	Note     string
	ByDoors  bool
}

// DefaultSpacings scales the usual spacings by a power of ten to suit a world. If that makes them
// too coarse for its doors, it goes by those. Doors gives the room beside the body in each, the least first.
func DefaultSpacings(bounds geom.Rect, doors func() []float64) (choice Choice) {
	size := bounds.Size()
	nodes := func(spacing float64) float64 { return (size.X / spacing) * (size.Y / spacing) }
	finest := func(power int) float64 { return defaultSpacings[0] * math.Pow10(power) }
	power, problem := 0, "large"
	for nodes(finest(power)) > mostNodes && power < 300 {
		power++
	}
	if nodes(finest(0)) < fewestNodes {
		problem = "small"
		for nodes(finest(power)) < 10*fewestNodes && power > -300 {
			power--
		}
	}
	for _, spacing := range defaultSpacings {
		choice.Spacings = append(choice.Spacings, report.Round(spacing*math.Pow10(power), 1))
	}
	if power == 0 {
		return choice
	}
	why := ""
	if power > 0 {
		affordable := slices.DeleteFunc(roundSpacings(finest(power-1)), func(s float64) bool { return nodes(s) > mostNodesForDoors })
		if spacings, room, ok := byDoors(affordable, doors(), slices.Max(choice.Spacings)); ok {
			choice.Spacings, choice.ByDoors = spacings, true
			why = fmt.Sprintf(", enough for every door that leaves %s beside the body", report.Number(room, 2))
		}
	}
	var words []string
	for _, spacing := range choice.Spacings {
		words = append(words, report.Number(spacing, 3))
	}
	choice.Note = fmt.Sprintf("the world (%s × %s) is too %s for the default spacings, so the grids use %s%s; choose others with --spacing",
		report.Number(size.X, 4), report.Number(size.Y, 4), problem, report.List(words), why)
	return choice
}

// roundSpacings rises from a power of ten, by steps that divide a tile evenly where they can.
func roundSpacings(from float64) (spacings []float64) {
	for _, factor := range []float64{1, 1.25, 2, 2.5, 5, 10, 20} {
		spacings = append(spacings, report.Round(from*factor, 3))
	}
	return spacings
}

// byDoors returns up to three spacings that are sure to find the narrowest door
// that any affordable one is, and the least room that they need. It is false if no door needs finer than coarsest.
func byDoors(affordable, doors []float64, coarsest float64) (spacings []float64, room float64, ok bool) {
	if len(doors) == 0 || doors[0] >= safeSpacings*coarsest {
		return nil, 0, false
	}
	// A hair is lost to the skin round obstacles.
	finds := func(spacing, door float64) bool { return safeSpacings*spacing <= door*(1+1e-4) }
	spacings = affordable[:1]
	if i := slices.IndexFunc(doors, func(door float64) bool { return finds(affordable[0], door) }); i >= 0 {
		spacings = slices.DeleteFunc(affordable, func(spacing float64) bool { return !finds(spacing, doors[i]) })
	}
	spacings = spacings[max(len(spacings)-len(defaultSpacings), 0):]
	return spacings, safeSpacings * slices.Max(spacings), true
}
