package contour_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/overlay"
)

var frame, _ = lattice.NewFrame(geom.R(-10, -10, 10, 10))

func anyPoint(rng *rand.Rand) geom.Vec { return geom.V(rng.Float64()-0.5, rng.Float64()-0.5).Scale(20) }

func star(rng *rand.Rand, corners int, near, far float64) (ring []geom.Vec) {
	for i := range corners {
		ring = append(ring, geom.V(near+(far-near)*rng.Float64(), 0).Turn(360*float64(i)/float64(corners)))
	}
	return ring
}

func figureOf(t *testing.T, outer []geom.Vec, holes ...[]geom.Vec) contour.Figure {
	area := contour.Area{Frame: &frame}
	area.AddPolygon(outer, holes)
	strokes, err := area.Inside()
	require.NoError(t, err)
	f := contour.NewFigure(strokes)
	require.NoError(t, f.Validate())
	return f
}

func curves(f contour.Figure, window *bvh.Tree, radius float64) (all [][]contour.Vertex) {
	f.Near(window, contour.Reach(radius, lattice.Skin), new([]contour.Vertex), func(_ int, s contour.Stroke) { all = append(all, s.Grow(nil, radius, lattice.Skin)) })
	return all
}

func windingOf(curves [][]contour.Vertex, p geom.Vec) (total int) {
	for _, curve := range curves {
		total += contour.Winding(curve, p)
	}
	return total
}

// probe tells whether a ring winds round p, and how far it is.
func probe(ring []geom.Vec, p geom.Vec) (within bool, dist float64) {
	winding, dist := 0, math.Inf(1)
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		winding, dist = winding+lattice.Winds(a.Sub(p), b.Sub(p)), min(dist, geom.Segment{A: a, B: b}.Dist(p))
	}
	return winding != 0, dist
}

func TestGrownCurvesAgainstDistances(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for round := range 90 {
		ring, radius := star(rng, 3+rng.IntN(12), 2.5, 7), []float64{0, 0.1, 0.7, 3}[round%4]
		var hole []geom.Vec
		var f contour.Figure
		switch round % 3 {
		case 0:
			rng.Shuffle(len(ring), func(i, j int) { ring[i], ring[j] = ring[j], ring[i] })
			f = figureOf(t, ring)
		case 1:
			hole = star(rng, 5, 0.5, 1.2)
			f = figureOf(t, ring, hole)
		default:
			f = contour.NewFigure([]contour.Stroke{contour.Line(&frame, append(ring, ring[0]), 0)})
		}
		grown := curves(f, nil, radius/frame.Step)
		for i := range 300 {
			p := anyPoint(rng).Scale(0.1 + 0.9*float64(i%2))
			within, dist := probe(ring, p)
			inHole, toHole := probe(hole, p)
			within, dist = within && !inHole && round%3 < 2, min(dist, toHole)
			winding := windingOf(grown, frame.In(p))
			require.GreaterOrEqual(t, winding, 0)
			if covered := within || dist <= radius; covered || dist > radius*contour.Oversize+1e-6 {
				require.Equal(t, covered, winding > 0, "round %d at %v", round, p)
			}
		}
	}
}

func TestWhatIsNearAWindowIsAsInTheWholeCurve(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	ring := star(rng, 1500, 6, 6.1)
	for _, f := range []contour.Figure{figureOf(t, ring, star(rng, 300, 3, 3.1)), contour.NewFigure([]contour.Stroke{contour.Line(&frame, ring, 0.05)})} {
		radius := 0.04 / frame.Step
		whole := curves(f, nil, radius)
		for range 40 {
			view := frame.RectIn(geom.BoundsOf(ring[rng.IntN(len(ring))].Scale(0.5 + 0.5*float64(rng.IntN(2)))).Grow(0.2))
			touching := func(curves [][]contour.Vertex) (edges []geom.Segment) {
				for _, curve := range curves {
					for i, v := range curve {
						if next := curve[(i+1)%len(curve)].At; lattice.Around(view.Grow(-2)).Meets(lattice.Round(v.At), lattice.Round(next)) {
							edges = append(edges, geom.Segment{A: v.At, B: next})
						}
					}
				}
				return edges
			}
			part := curves(f, &bvh.Tree{Leaves: []geom.Rect{view}}, radius)
			require.Less(t, len(slices.Concat(part...)), len(slices.Concat(whole...))/4)
			for i := range part {
				part[i] = contour.Shortcut(part[i], view)
			}
			require.True(t, slices.Equal(touching(whole), touching(part)))
			require.Equal(t, windingOf(whole, view.Center()), windingOf(part, view.Center()))
		}
	}
}

func TestClipKeepsWindings(t *testing.T) {
	rng, box := rand.New(rand.NewPCG(3, 3)), geom.R(-4, -3, 5, 2)
	for range 100 {
		var curve []contour.Vertex
		for range 8 {
			curve = append(curve, contour.Vertex{At: anyPoint(rng)})
		}
		clipped := contour.Clip(slices.Clone(curve), box, new([]contour.Vertex))
		for range 30 {
			if p := anyPoint(rng); box.Contains(p) {
				require.Equal(t, contour.Winding(curve, p), contour.Winding(clipped, p))
			} else {
				require.Zero(t, contour.Winding(clipped, p))
			}
		}
	}
}

func TestBuriedStrokesAddNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for round := range 6 {
		var strokes []*contour.Stroke
		for i := range 14 * 14 {
			ring := [][]geom.Vec{{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}}, star(rng, 6, 0.1, 0.5)}[round%2]
			for k, p := range ring {
				ring[k] = p.Add(geom.V(float64(i%14), float64(i/14))).Scale(0.3).Turn(float64(17 * round))
			}
			if rng.IntN(8) > 0 {
				strokes = append(strokes, &figureOf(t, ring).Strokes[0])
			}
		}
		radius := (0.6 + 0.1*float64(round)) / frame.Step
		buried := contour.Buried(nil, strokes, radius, lattice.Skin)
		outline := func(skip []bool) map[[2]lattice.Point]bool {
			var sheet contour.Curves
			for i, s := range strokes {
				if skip == nil || !skip[i] {
					sheet.Add(s.Grow(nil, radius, lattice.Skin), 0)
				}
			}
			m, err := sheet.Overlay(overlay.Options{Label: func(w []overlay.Winding) int32 { return int32(len(w)) }})
			require.NoError(t, err)
			borders := map[[2]lattice.Point]bool{}
			for _, b := range m.Borders {
				borders[[2]lattice.Point{m.Vertices[b.A], m.Vertices[b.B]}] = true
			}
			return borders
		}
		require.Equal(t, outline(nil), outline(buried))
		assert.Greater(t, len(slices.DeleteFunc(buried, func(b bool) bool { return !b })), 20)
	}
}

func TestOnlyConvexRingsSkipTheOverlay(t *testing.T) {
	pentagon := star(rand.New(rand.NewPCG(5, 5)), 5, 3, 3)
	for _, c := range []struct {
		order  []int
		convex bool
	}{{[]int{0, 1, 2, 3, 4}, true}, {[]int{4, 3, 2, 1, 4}, true}, {[]int{0, 2, 4, 1, 3}, false}, {[]int{0, 1, 3, 2}, false}, {[]int{0, 1, 1, 2}, false}} {
		var ring []geom.Vec
		for _, i := range c.order {
			ring = append(ring, pentagon[i])
		}
		stroke, convex := contour.Convex(&frame, ring)
		if assert.Equal(t, c.convex, convex, "%v", c.order); convex {
			f := contour.Figure{Strokes: []contour.Stroke{stroke}}
			assert.NoError(t, f.Validate())
			slices.Reverse(stroke.Ring)
			assert.ErrorContains(t, f.Validate(), "runs to the right")
		}
	}
}
