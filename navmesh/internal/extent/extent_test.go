package extent_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/extent"
	"github.com/gridless/gridless/navmesh/internal/search/searchtest"
)

// Boxes of whole units often share edges, with each other and with faces. Their area is a count of cells.
func TestOutlineEnclosesTheUnionOfThePieces(t *testing.T) {
	house := geom.R(40, 20, 60, 90)
	p := searchtest.Trip(searchtest.Field(t, searchtest.Patch{Rect: house}), nil, geom.V(1, 1), geom.V(2, 2))
	for seed := range uint64(30) {
		rng, cells := rand.New(rand.NewPCG(seed, 0)), map[geom.Vec]bool{}
		var rings [][]geom.Vec
		for range 1 + seed%8 {
			x, y, width, height := 10*rng.IntN(7), 10*rng.IntN(7), 10+10*rng.IntN(4), 10+10*rng.IntN(4)
			var ring []geom.Vec
			for _, corner := range geom.R(float64(x), float64(y), float64(x+width), float64(y+height)).Corners() {
				ring = append(ring, p.Frame.In(corner))
			}
			rings = append(rings, ring)
			for i := range width * height {
				if middle := geom.V(float64(x+i%width)+0.5, float64(y+i/width)+0.5); !house.Contains(middle) {
					cells[middle] = true
				}
			}
		}
		x, area := extent.New(p.Mesh), 0.0
		for face := range p.Faces() {
			x.AddPart(face, rings)
		}
		for _, s := range x.Outlines()[0] {
			area += s.A.Cross(s.B) / 2
		}
		assert.InDelta(t, len(cells), area*p.Frame.Step*p.Frame.Step, 0.01, "seed %d", seed)
	}
}
