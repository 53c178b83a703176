// Package searchtest states problems for the tests of the engines.
package searchtest

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// A Patch is a box of some cost. With none it is solid.
type Patch struct {
	geom.Rect
	Cost float64
	Kind collider.Kind
}

// Field returns the space of a world of 100 × 100 with some patches.
func Field(t testing.TB, patches ...Patch) *collider.Space {
	w := collider.NewWorld(geom.R(0, 0, 100, 100))
	for _, p := range patches {
		var err error
		if p.Cost == 0 {
			_, err = w.Add(collider.Box(p.Rect))
		} else {
			_, err = w.AddRegion(collider.Region{Shape: collider.Box(p.Rect), Cost: p.Cost, Kind: p.Kind})
		}
		require.NoError(t, err)
	}
	return Space(t, w, 0)
}

// Space returns that of a world as it now is.
func Space(t testing.TB, w *collider.World, radius float64) *collider.Space {
	space, err := w.Snapshot().Space(radius)
	require.NoError(t, err)
	return space
}

// Trip returns the problem of a walk between two walkable points, in world units, with no limit on its meter.
func Trip(space *collider.Space, rules *collider.Rules, from, to geom.Vec) *search.Problem {
	p := &search.Problem{Meter: search.Meter{Limit: math.MaxInt}, Best: search.NoEnding(math.Inf(1))}
	p.Ground.Set(space, site.Of(space), links.New(space), rules)
	p.Starts = p.Footing(nil, p.Frame.In(from))
	for _, spot := range p.Footing(nil, p.Frame.In(to)) {
		p.Goals.AddPoint(spot, 0, true)
	}
	p.Goals.Sort(p.Mesh)
	p.Heuristic.Aim(&p.Ground, &p.Goals, p.Least)
	return p
}

// Solve runs an engine to its end, and returns the cost in world units.
func Solve(engine search.Engine, p *search.Problem) float64 {
	engine.Begin(p)
	engine.Run()
	return p.Best.Cost * p.Frame.Step
}

// InSlices is Solve, a few expansions at a time.
func InSlices(engine search.Engine, p *search.Problem, slice int) float64 {
	engine.Begin(p)
	for p.Meter.Limit = slice; !engine.Run(); {
		p.Meter.Limit += slice
	}
	return p.Best.Cost * p.Frame.Step
}
