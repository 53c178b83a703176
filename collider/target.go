package collider

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/pool"
)

var pens pool.Of[pen]

// Gap returns how far an agent at p is from touching a collider: 0 if it does
// or overlaps it, and +Inf if the handle names no collider of the space's sheet within the bounds.
func (s *Space) Gap(p geom.Vec, collider ID) float64 {
	it := s.snapshot.item(collider, colliderRole)
	if it == nil || it.sheet != s.site.On || !p.IsFinite() {
		return math.Inf(1)
	}
	return float64(it.gap(s.frame, p, s.ground.growth(), nil) * s.frame.Step)
}

// gap returns, in lattice units, how far p is from a grown item. Given a window, it is right only within that.
func (it *item) gap(frame *lattice.Frame, p geom.Vec, growth float64, window *bvh.Tree) float64 {
	pen := pens.Get()
	defer pens.Put(pen)
	at, least, winding := frame.In(p), math.Inf(1), 0
	it.figure.Near(window, contour.Reach(growth, it.skin()), &pen.ring, func(_ int, stroke contour.Stroke) {
		curve := pen.draw(frame, &stroke, growth, it.skin())
		least, winding = min(least, distToCurve(curve, at)), winding+contour.Winding(curve, at)
	})
	if winding > 0 || least <= lattice.Tolerance {
		return 0
	}
	return least
}

// touches reports whether p is in or on a grown item.
func (it *item) touches(frame *lattice.Frame, p geom.Vec, growth float64) bool {
	return it.gap(frame, p, growth, &bvh.Tree{Leaves: []geom.Rect{geom.BoundsOf(frame.In(p)).Grow(lattice.Tolerance)}}) == 0
}

func distToCurve(curve []contour.Vertex, p geom.Vec) float64 {
	least := math.Inf(1)
	for i, v := range curve {
		offset := geom.Segment{A: v.At, B: curve[(i+1)%len(curve)].At}.Nearest(p).Sub(p)
		least = min(least, offset.Dot(offset))
	}
	return math.Sqrt(least)
}

func (s *Space) approaches(dst []mesh.Stretch, collider ID) []mesh.Stretch {
	dst = dst[:0]
	it := s.snapshot.item(collider, colliderRole)
	if it == nil {
		return dst
	}
	pen := pens.Get()
	defer pens.Put(pen)
	for i := range it.figure.Strokes {
		curve := pen.draw(s.frame, &it.figure.Strokes[i], s.ground.growth(), it.skin())
		if len(curve) == 0 {
			continue
		}
		pen.points = pen.points[:0]
		for _, v := range curve {
			pen.points = append(pen.points, v.At)
		}
		pen.points = append(pen.points, curve[0].At)
		dst = s.site.AppendAlong(dst, pen.points)
	}
	dst = slices.DeleteFunc(dst, func(part mesh.Stretch) bool { return s.site.Sheet(s.site.FaceOf(part.Wall)) != it.sheet })
	return s.site.JoinStretches(dst)
}
