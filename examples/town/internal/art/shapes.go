package art

import (
	"iter"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// outline returns the rim of a polygon, a circle or a straight wall. It runs +X
// toward +Y, so that outlines which overlap are filled as one.
func outline(shape collider.Shape) []geom.Vec {
	part := shape.Parts()[0]
	if part.Form == collider.PolygonForm {
		area := 0.0
		for a, b := range sides(part.Points) {
			area += a.Cross(b)
		}
		if area < 0 {
			slices.Reverse(part.Points)
		}
		return part.Points
	}
	// A circle is a wall whose ends coincide.
	from, to := part.Points[0], part.Points[len(part.Points)-1]
	spoke := geom.V(part.Radius, 0)
	if from != to {
		spoke = to.Sub(from).Unit().Perp().Scale(part.Radius)
	}
	var rim []geom.Vec
	for half, end := range []geom.Vec{from, to} {
		for step := range 9 {
			rim = append(rim, end.Add(spoke.Turn(float64(half*180)+float64(step)*22.5)))
		}
	}
	return rim
}

// sides yields the ends of each side of a ring.
func sides(ring []geom.Vec) iter.Seq2[geom.Vec, geom.Vec] {
	return func(yield func(a, b geom.Vec) bool) {
		for i, a := range ring {
			if !yield(a, ring[(i+1)%len(ring)]) {
				return
			}
		}
	}
}

// outward is the normal of a side of an outline.
func outward(a, b geom.Vec) geom.Vec { return a.Sub(b).Perp().Unit() }

// quad returns a box's corners, of which the first two are the ends of a long side.
func quad(shape collider.Shape) [4]geom.Vec {
	c := outline(shape)
	if len(c) != 4 { // The map has been given a shape that there is no picture for.
		bounds := shape.Bounds().Corners()
		c = bounds[:]
	}
	if c[0].Dist(c[1]) < c[1].Dist(c[2]) {
		c = append(c[1:], c[0])
	}
	return [4]geom.Vec(c)
}

// grown returns a ring whose corners lie farther from a centre by a margin.
func grown(ring []geom.Vec, centre geom.Vec, margin float64) []geom.Vec {
	wider := make([]geom.Vec, len(ring))
	for i, p := range ring {
		wider[i] = p.Add(p.Sub(centre).Unit().Scale(margin))
	}
	return wider
}

// block draws a convex outline as a solid between two heights.
func block(ring []geom.Vec, low, high float64, color tint) (sprite Sprite) {
	for a, b := range sides(ring) {
		if out := outward(a, b); out.Dot(eye) > 0 {
			face := pen{}.upright(a, b, low, high)
			// The stroke closes the seam with the next block.
			sprite = append(sprite, face.fill(color.facing(out)), face.stroke(color.facing(out), 0.5))
		}
	}
	top := pen{}.polygon(raised(high, ring...)...)
	return append(sprite, top.fill(color.lit(10)), top.stroke(color.lit(10), 0.5))
}

// variant lets a thing's place pick its colours, so that it keeps them.
func variant(at geom.Vec) int { return max(0, int(at.X*1.7)+int(at.Y*2.3)) }
