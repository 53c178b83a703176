package wavefront_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/workload"
	"github.com/gridless/gridless/navmesh/internal/search/searchtest"
	"github.com/gridless/gridless/navmesh/internal/wavefront"
)

func TestSnellsLawAndTheCriticalAngle(t *testing.T) {
	space := searchtest.Field(t, searchtest.Patch{Rect: geom.R(0, 50, 100, 100), Cost: 3})
	from, across, beside := geom.V(10, 70), geom.V(90, 20), geom.V(90, 60)
	refracted := math.Inf(1)
	for x := 10.0; x < 90; x += 0.01 {
		refracted = min(refracted, 3*from.Dist(geom.V(x, 50))+across.Dist(geom.V(x, 50)))
	}
	// The way to the other point goes up to the border, along it, and down again.
	for to, want := range map[geom.Vec]float64{across: refracted, beside: 80 + 30*math.Sqrt(8)} {
		assert.InEpsilon(t, want, searchtest.Solve(new(wavefront.Engine), searchtest.Trip(space, nil, from, to)), wavefront.Tolerance)
	}
}

func TestBothWaysAgreeOnABoard(t *testing.T) {
	c := workload.Game{Kind: "board", Size: 40}.New(t, 1)
	space, engine := searchtest.Space(t, c.World, workload.CityRadius), new(wavefront.Engine)
	// The first passes a corner that falls between two beams.
	trips := []geom.Segment{{A: geom.V(36.352167848120196, 35.21251061686903), B: geom.V(25.668735864178593, 10.474169032740427)}}
	for range 10 {
		q := c.TripOf(space, 10)
		trips = append(trips, geom.Segment{A: q.From, B: q.To})
	}
	for _, trip := range trips {
		there := searchtest.Solve(engine, searchtest.Trip(space, nil, trip.A, trip.B))
		assert.InEpsilon(t, there, searchtest.Solve(engine, searchtest.Trip(space, nil, trip.B, trip.A)), 2*wavefront.Tolerance, trip)
		assert.Equal(t, there, searchtest.InSlices(engine, searchtest.Trip(space, nil, trip.A, trip.B), 7), trip)
	}
}
