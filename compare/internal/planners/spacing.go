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
	mostNodesForDoors = 5_000_000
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
	world := report.Number(size.X, 4) + " × " + report.Number(size.Y, 4)
	if power > 0 {
		var affordable []float64
		for _, factor := range []float64{1, 2, 3, 5, 10, 20} {
			if spacing := report.Round(finest(power-1)*factor, 1); math.Round(nodes(spacing)) <= mostNodesForDoors {
				affordable = append(affordable, spacing)
			}
		}
		if spacings := byDoors(affordable, doors(), slices.Max(choice.Spacings)); spacings != nil {
			if choice.Spacings = spacings; !slices.Equal(spacings, defaultSpacings) {
				choice.Note = fmt.Sprintf("to suit the world (%s) and its doors, the grids use %s, enough for every door that leaves %s beside the body; choose others with --spacing",
					world, listOf(spacings), report.Number(safeSpacings*slices.Max(spacings), 2))
			}
			return choice
		}
	}
	choice.Note = fmt.Sprintf("the world (%s) is too %s for the default spacings, so the grids use %s; choose others with --spacing", world, problem, listOf(choice.Spacings))
	return choice
}

func listOf(spacings []float64) string {
	var words []string
	for _, spacing := range spacings {
		words = append(words, report.Number(spacing, 3))
	}
	return report.List(words)
}

// byDoors returns up to three of the affordable spacings, the finest, that are sure to find the
// narrowest door that any of them is. It is nil if no door needs finer than coarsest.
func byDoors(affordable, doors []float64, coarsest float64) []float64 {
	// A hair is lost to the skin round obstacles.
	finds := func(spacing, door float64) bool { return safeSpacings*spacing <= door*(1+1e-4) }
	if len(doors) == 0 || finds(coarsest, doors[0]) {
		return nil
	}
	i := slices.IndexFunc(doors, func(door float64) bool { return finds(affordable[0], door) })
	if i < 0 {
		return affordable[:1]
	}
	spacings := slices.DeleteFunc(affordable, func(spacing float64) bool { return !finds(spacing, doors[i]) })
	return spacings[:min(len(spacings), len(defaultSpacings))]
}
