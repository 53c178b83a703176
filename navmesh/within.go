package navmesh

import (
	"fmt"
	"math"

	"github.com/paulmach/orb"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/contour"
	"github.com/gridless/gridless/navmesh/internal/extent"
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
	reached, all := extent.New(u.Mesh), map[collider.ID]orb.MultiPolygon{}
	u.wavefront.Reached(limit, reached.AddWhole, reached.AddPart)
	for sheet, outline := range reached.Outlines() {
		if polygons := contour.Polygons(outline, u.Frame); len(polygons) > 0 {
			all[u.items.DeckOf(sheet)] = polygons
		}
	}
	return all, nil
}
