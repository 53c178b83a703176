package collider_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func TestFitsAgainstOverlappingCells(t *testing.T) {
	rng, fitting := rand.New(rand.NewPCG(7, 7)), 0
	for round := range 30 {
		anyCells := func() geom.Rect {
			x, y := float64(2+rng.IntN(6)), float64(2+rng.IntN(6))
			return geom.R(x, y, x+float64(1+rng.IntN(3)), y+float64(1+rng.IntN(3)))
		}
		shapeOf := func(r geom.Rect) collider.Shape {
			return collider.Polygon(turned(float64(11*round), r.Min.X, r.Min.Y, r.Max.X, r.Min.Y, r.Max.X, r.Max.Y, r.Min.X, r.Max.Y))
		}
		// A house, a pond, a fence along the cells, and a post.
		taken := []geom.Rect{anyCells(), anyCells(), anyCells(), anyCells()}
		taken[2].Max.Y, taken[3].Max = taken[2].Min.Y, taken[3].Min
		w, _ := testworld.Yard(shapeOf(taken[0]), shapeOf(taken[2]), collider.Circle(shapeOf(taken[3]).Bounds().Min, 0))
		must(w.AddRegion(collider.Region{Shape: shapeOf(taken[1]), Cost: 1, Kind: "water"}))
		space := spaceFor(t, w, collider.Mover{KeepsOff: kinds("water")})
		for i := range 40 {
			plot, want := anyCells(), true
			if i < 2 {
				plot = taken[i]
			}
			for _, r := range taken {
				want = want && !plot.Grow(-0.1).Intersects(r)
			}
			if want {
				fitting++
			}
			require.Equal(t, want, must(space.Fits(shapeOf(plot))), "round %d: %v among %v", round, plot, taken)
		}
	}
	assert.Greater(t, fitting, 300)
}

func TestFitsOtherShapes(t *testing.T) {
	w, _ := testworld.Yard(box(4, 4, 6, 6), collider.Wall(line(9, 2, 9, 4), 0))
	for name, c := range map[string]struct {
		shape collider.Shape
		fits  bool
	}{
		"a cloister round a house":  {collider.Polygon(line(3, 3, 7, 3, 7, 7, 3, 7), line(4, 4, 6, 4, 6, 6, 4, 6)), true},
		"a ring wall round a house": {collider.Wall(line(3, 3, 7, 3, 7, 7, 3, 7, 3, 3), 0.5), true},
		"a disc round a house":      {collider.Circle(geom.V(5, 5), 2), false},
		"a disc in a house":         {collider.Circle(geom.V(5, 5), 0.5), false},
		"a fence along a house":     {collider.Wall(line(3, 4, 7, 4), 0), true},
		"a fence through a fence":   {collider.Wall(line(8, 3, 10, 3), 0), false},
		"two wings about a fence":   {collider.Union(box(8, 1, 9, 5), box(9, 1, 10, 5)), false},
		"at the bounds":             {box(0, 0, 1, 12), true},
		"round the world":           {box(-9, -9, 99, 99), false},
	} {
		assert.Equal(t, c.fits, must(spaceOf(t, w, 0).Fits(c.shape)), name)
	}
	assert.False(t, must(spaceOf(t, w, 1).Fits(box(2, 4, 3.1, 6))))
	_, err := spaceOf(t, w, 0).Fits(collider.Shape{})
	assert.ErrorContains(t, err, "empty")
}
