package taut_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
	"github.com/gridless/gridless/navmesh/internal/search/searchtest"
	"github.com/gridless/gridless/navmesh/internal/taut"
)

// straighten returns the cost, and the number of points, of a walk once it is straightened.
func straighten(space *collider.Space, rules *collider.Rules, walk ...geom.Vec) (float64, int) {
	p := searchtest.Trip(space, rules, walk[0], walk[len(walk)-1])
	route := []search.Step{{At: p.Starts[0].At.Vec(), Corner: search.None, Face: p.Starts[0].Face}}
	for i := 1; i < len(walk); i++ {
		step := search.Step{At: p.Frame.In(walk[i]), Corner: search.None, Face: search.None}
		step.Price = p.Price(p.Footing(nil, p.Frame.In(walk[i].Lerp(walk[i-1], 0.5)))[0].Face)
		// A point on a border is where the mesh has that.
		for face := range p.Faces() {
			for k := range p.Sides(face) {
				if side := p.Segment(face + int32(k)); side.A.Dist(step.At) < 32 {
					step.At = side.A
				} else if side.Dist(step.At) < 32 && side.B.Dist(step.At) >= 32 {
					step.At = side.Nearest(step.At)
				}
			}
		}
		route = append(route, step)
	}
	route = new(taut.Straightener).Append(nil, &p.Ground, route)
	return p.RouteCost(route) * p.Frame.Step, len(route)
}

func TestFunnelKeepsToItsSideOfABox(t *testing.T) {
	space := searchtest.Field(t, searchtest.Patch{Rect: geom.R(40, 20, 60, 90)})
	cost, points := straighten(space, nil, geom.V(10, 60), geom.V(31, 77), geom.V(13, 7), geom.V(52, 11), geom.V(97, 3), geom.V(90, 60))
	assert.InDelta(t, 120, cost, 1e-4)
	assert.Equal(t, 4, points)
}

func TestCrossingsSlideToSnellsLaw(t *testing.T) {
	space := searchtest.Field(t, searchtest.Patch{Rect: geom.R(0, 40, 100, 60), Cost: 2})
	want := math.Inf(1)
	for x := 10.0; x < 50; x += 0.001 {
		want = min(want, 2*geom.V(10, 10).Dist(geom.V(x, 40))+2*geom.V(x, 40).Dist(geom.V(100-x, 60)))
	}
	cost, _ := straighten(space, nil, geom.V(10, 10), geom.V(71, 40), geom.V(23, 60), geom.V(90, 90))
	assert.InEpsilon(t, want, cost, 1e-4)
}

func TestABendRoundMildGroundIsCut(t *testing.T) {
	space := searchtest.Field(t, searchtest.Patch{Rect: geom.R(45, 20, 55, 90), Cost: 1.1})
	cost, _ := straighten(space, nil, geom.V(10, 50), geom.V(50, 97), geom.V(90, 50))
	assert.InEpsilon(t, 81, cost, 1e-4)
}

func TestAWalkGoesOnWhereTwoForbiddenTilesTouch(t *testing.T) {
	space := searchtest.Field(t, searchtest.Patch{Rect: geom.R(0, 0, 50, 50), Cost: 2, Kind: "sand"},
		searchtest.Patch{Rect: geom.R(50, 0, 100, 50), Cost: 1, Kind: "grass"}, searchtest.Patch{Rect: geom.R(0, 50, 50, 100), Cost: 1, Kind: "lawn"},
		searchtest.Patch{Rect: geom.R(50, 50, 100, 100), Cost: 2, Kind: "sand"})
	cost, _ := straighten(space, &collider.Rules{Forbid: []collider.Kind{"sand"}}, geom.V(80, 10), geom.V(93, 41), geom.V(50, 50), geom.V(7, 63), geom.V(20, 90))
	assert.InDelta(t, 100, cost, 1e-3)
}
