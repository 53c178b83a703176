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
	all, err := p.WithinOn(collider.ID{}, from, limit, rules)
	return all[collider.ID{}], err
}

// WithinOn is Within from a deck, or with the zero ID from the ground. It has the polygons of each sheet that is got to.
func (p *Planner) WithinOn(deck collider.ID, from geom.Vec, limit float64, rules *collider.Rules) (map[collider.ID]orb.MultiPolygon, error) {
	if !(limit >= 0) {
		return nil, fmt.Errorf("navmesh: the limit is %g; it must be 0 or more", limit)
	}
	u := p.newQuery(p.current.Load())
	defer u.Drop()
	if err := u.begin(&u.blank, gridless.Query{From: from, FromDeck: deck, Rules: rules}, nil); err != nil || u.status == gridless.Failed {
		return nil, err
	}
	limit, u.Meter.Limit = min(limit/u.Frame.Step, math.MaxFloat64), math.MaxInt
	u.beginSweep(limit)
	u.wavefront.Run()
	all := map[collider.ID]orb.MultiPolygon{}
	for sheet, union := range u.uniteBeams(limit) {
		polygons, err := union.Polygons(u.Frame)
		if err != nil {
			return nil, fmt.Errorf("navmesh: %w", err)
		}
		if len(polygons) > 0 {
			all[u.items.DeckOf(sheet)] = polygons
		}
	}
	return all, nil
}

// uniteBeams returns, by sheet, what the sweep has lit for no more than a cost.
func (u *query) uniteBeams(limit float64) map[int32]*contour.ConvexUnion {
	var (
		whole mesh.Set
		ring  []geom.Vec
	)
	unions := map[int32]*contour.ConvexUnion{}
	unionOf := func(face int32) *contour.ConvexUnion {
		if unions[u.Sheet(face)] == nil {
			unions[u.Sheet(face)] = new(contour.ConvexUnion)
		}
		return unions[u.Sheet(face)]
	}
	u.wavefront.Reached(limit, func(face int32) { whole.Add(face) }, func(face int32, piece []geom.Vec) {
		ring = ring[:0]
		for _, side := range u.Sides(face) {
			ring = append(ring, side.From.Vec())
		}
		unionOf(face).AddShared(piece, ring)
	})
	// The loops round whole faces have far fewer edges than those.
	u.TraceRims(nil, &whole, func(edges []int32) {
		ring = ring[:0]
		for _, edge := range edges {
			ring = append(ring, u.Edge(edge).From.Vec())
		}
		unionOf(u.FaceOf(edges[0])).Add(ring)
	})
	return unions
}
