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

// The default spacings suit a world in which the finest gives this many nodes.
const (
	fewestNodes = 400
	mostNodes   = 2_000_000
)

// Expand gives each grid planner without a spacing of its own one entry for each
// spacing, and drops repeats. With no spacings it takes the default, and
// returns a note if it had to scale that to suit the world.
func Expand(specs []Spec, spacings []float64, s *scenario.Scenario) (expanded []Spec, note string) {
	add := func(spec Spec, spacing float64) {
		spec.Spacing = spacing
		if !slices.ContainsFunc(expanded, func(other Spec) bool { return other.Label() == spec.Label() }) {
			expanded = append(expanded, spec)
		}
	}
	for _, spec := range specs {
		these := spacings
		switch {
		case !spec.OnGrid || spec.Spacing > 0:
			these = []float64{spec.Spacing}
		case len(these) > 0:
		case spec.Swarm != nil && s.Format == scenario.MovingAI:
			these = []float64{1}
		default:
			these, note = scaledDefault(s.Bounds)
		}
		for _, spacing := range these {
			add(spec, spacing)
		}
	}
	return expanded, note
}

func scaledDefault(bounds geom.Rect) (spacings []float64, note string) {
	size := bounds.Size()
	nodes := func(power int) float64 {
		spacing := defaultSpacings[0] * math.Pow10(power)
		return (size.X / spacing) * (size.Y / spacing)
	}
	power, problem := 0, "large"
	for nodes(power) > mostNodes && power < 300 {
		power++
	}
	if nodes(0) < fewestNodes {
		problem = "small"
		for nodes(power) < 10*fewestNodes && power > -300 {
			power--
		}
	}
	if power == 0 {
		return defaultSpacings, ""
	}
	var words []string
	for _, spacing := range defaultSpacings {
		spacing = report.Round(spacing*math.Pow10(power), 1)
		spacings, words = append(spacings, spacing), append(words, report.Number(spacing, 1))
	}
	return spacings, fmt.Sprintf("the world (%s × %s) is too %s for the default spacings, so the grids use %s; choose others with --spacing",
		report.Number(size.X, 4), report.Number(size.Y, 4), problem, report.List(words))
}
