package navmesh

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/paulmach/orb"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// Within returns all the ground that an agent can get to from a point for no
// more than a cost: the move range of a turn-based game. Terrain, links and the
// rules, which may be nil, count as they do for a path, and a blocked start is
// moved. The limit may be +Inf.
//
// Nothing in the polygons costs more than the limit, and what costs 1% less is in
// them. They don't overlap. Each is an outer ring and then its holes, all closed.
func (p *Planner) Within(from geom.Vec, limit float64, rules *collider.Rules) (orb.MultiPolygon, error) {
	if !(limit >= 0) {
		return nil, fmt.Errorf("navmesh: the limit is %g; it must be 0 or more", limit)
	}
	j := p.jobs.Get()
	defer p.release(j)
	if _, ok, err := j.begin(p.current.Load(), &j.scratch, gridless.Query{From: from, Rules: rules}); !ok {
		return nil, err
	}
	limit = min(limit/j.Frame.Step, math.MaxFloat64)
	var (
		whole  mesh.Set
		union  contour.ConvexUnion
		partly []crossing
	)
	j.sweep(limit, func(face int32, p passage) {
		if whole.Has(face) {
			return
		}
		if slices.ContainsFunc(j.Sides(face), func(side mesh.Edge) bool { _, cost := p.wayTo(side.From.Vec()); return cost > limit }) {
			partly = append(partly, crossing{face, p.gate, p.origin, limit - p.cost, p.price, p.beyond})
		} else {
			whole.Add(face)
			union.Add(j.appendRing(nil, face))
		}
	})
	for _, c := range partly {
		if !whole.Has(c.face) {
			union.AddShared(c.extent(), j.appendRing(nil, c.face))
		}
	}
	polygons, err := union.Polygons(j.Frame)
	if err != nil {
		return nil, fmt.Errorf("navmesh: %w", err)
	}
	return polygons, nil
}

// sweep searches in every direction up to a cost, and tells of each window that enters a face.
func (j *job) sweep(limit float64, visit func(face int32, p passage)) {
	j.forgetGoals()
	j.addLinks()
	j.boundAims()
	j.prepare()
	j.best.cost, j.weighted.sweep = limit, visit
	j.searchWeighted(min(limit/j.leastPrice, j.Frame.Bounds.Diagonal()))
	j.weighted.sweep = nil
}

func (j *job) appendRing(ring []geom.Vec, face int32) []geom.Vec {
	for _, side := range j.Sides(face) {
		ring = append(ring, side.From.Vec())
	}
	return ring
}

// A crossing is a way into a face, with some cost left to spend at its origin.
type crossing struct {
	face                int32
	gate                geom.Segment
	origin              geom.Vec
	left, price, beyond float64
}

var compass = sync.OnceValue(func() (directions [256]geom.Vec) {
	for i := range directions {
		directions[i] = geom.V(1, 0).Turn(float64(i) * 360 / float64(len(directions)))
	}
	return directions
})

// extent returns where the crossing gets to if the face has no end. That is
// convex, and its furthest point in any direction lies on the ray that Snell's law bends that way.
func (c crossing) extent() (ring []geom.Vec) {
	length, along := c.gate.Len(), c.gate.B.Sub(c.gate.A).Unit()
	foot, depth := c.origin.Sub(c.gate.A).Dot(along), math.Abs(c.origin.Sub(c.gate.A).Cross(along))
	reach := min(c.left/c.price, 8*lattice.Limit)
	half := math.Sqrt(max(0, float64(reach*reach)-float64(depth*depth)))
	low, high := max(0, foot-half), min(length, foot+half)
	if reach < depth || low > high {
		return nil
	}
	for _, direction := range compass() {
		sine := float64(direction.Dot(along)*c.beyond) / c.price
		offset := math.Copysign(math.Inf(1), sine)
		if math.Abs(sine) < 1 {
			offset = foot + float64(depth*sine)/math.Sqrt(1-float64(sine*sine))
		}
		via := c.gate.A.Add(along.Scale(min(max(offset, low), high)))
		rest := (c.left - float64(via.Dist(c.origin)*c.price)) / c.beyond
		ring = append(ring, via.Add(direction.Scale(min(max(rest, 0), 8*lattice.Limit))))
	}
	return ring
}
