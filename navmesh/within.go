package navmesh

import (
	"fmt"
	"math"

	"github.com/paulmach/orb"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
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
	u := p.newQuery(p.current.Load())
	defer u.Drop()
	if err := u.begin(&u.blank, gridless.Query{From: from, Rules: rules}, nil); err != nil || u.status == gridless.Failed {
		return nil, err
	}
	limit, u.Meter.Limit = min(limit/u.Frame.Step, math.MaxFloat64), math.MaxInt
	u.beginSweep(limit)
	u.wavefront.Run()
	var (
		whole       mesh.Set
		union       contour.ConvexUnion
		piece, ring []geom.Vec
	)
	beams := u.wavefront.Beams()
	for i := range beams {
		if !whole.Has(beams[i].Face) && u.wavefront.Covers(&beams[i], limit) {
			whole.Add(beams[i].Face)
		}
	}
	u.addOutlines(&union, &whole)
	for i := range beams {
		if whole.Has(beams[i].Face) {
			continue
		}
		piece, ring = u.wavefront.AppendExtent(piece[:0], &beams[i], limit), ring[:0]
		for _, side := range u.Sides(beams[i].Face) {
			ring = append(ring, side.From.Vec())
		}
		union.AddShared(piece, ring)
	}
	polygons, err := union.Polygons(u.Frame)
	if err != nil {
		return nil, fmt.Errorf("navmesh: %w", err)
	}
	return polygons, nil
}

// addOutlines adds a set of faces as the loops round it, which have far fewer edges.
func (u *query) addOutlines(union *contour.ConvexUnion, faces *mesh.Set) {
	var (
		traced mesh.Set
		loop   []geom.Vec
	)
	isInner := func(edge int32) bool { return u.Edge(edge).Twin != none && faces.Has(u.FaceOf(u.Edge(edge).Twin)) }
	for _, face := range faces.List {
		for i := range u.Sides(face) {
			loop = loop[:0]
			for edge := face + int32(i); !isInner(edge) && traced.Add(edge); {
				loop = append(loop, u.Edge(edge).From.Vec())
				for edge = u.Next(edge); isInner(edge); {
					edge = u.Next(u.Edge(edge).Twin)
				}
			}
			if len(loop) > 0 {
				union.Add(loop)
			}
		}
	}
}
