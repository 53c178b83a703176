package testworld

import (
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/testkit/oracle"
)

// Data copies any snapshot for the oracle, priced by rules, which may be nil.
// The IDs are those of the oracle's colliders, in order. Floors and regions
// must be polygons.
func Data(s *collider.Snapshot, radius float64, rules *collider.Rules) (oracle.World, []collider.ID) {
	return DataFor(s, collider.Mover{Radius: radius}, rules)
}

// DataFor is [Data] for a mover. The colliders that it passes are left out.
func DataFor(s *collider.Snapshot, mover collider.Mover, rules *collider.Rules) (oracle.World, []collider.ID) {
	solid := func(kind collider.Kind) bool {
		return slices.Contains(mover.KeepsOff, kind) || len(mover.KeepsTo) > 0 && !slices.Contains(mover.KeepsTo, kind)
	}
	data := oracle.World{
		Min: oracle.Point(s.Bounds().Min), Max: oracle.Point(s.Bounds().Max),
		Radius: mover.Radius, GroundCost: access.Price(rules, collider.Ground, 1), GroundSolid: solid(collider.Ground),
	}
	for _, shape := range s.Floor() {
		data.Floor = append(data.Floor, polygons(shape)...)
	}
	var ids []collider.ID
	for id, shape := range s.Colliders() {
		if kind, _ := s.Kind(id); !slices.Contains(mover.Passes, kind) {
			ids, data.Colliders = append(ids, id), append(data.Colliders, parts(shape))
		}
	}
	for _, region := range s.Regions() {
		for _, polygon := range polygons(region.Shape) {
			data.Regions = append(data.Regions, oracle.Region{Polygon: polygon, Cost: access.Price(rules, region.Kind, region.Cost), Solid: solid(region.Kind)})
		}
	}
	for _, link := range s.Links() {
		if cost := access.Price(rules, link.Kind, link.Price()); !math.IsInf(cost, 1) {
			data.Links = append(data.Links,
				oracle.Link{From: oracle.Point(link.From), To: oracle.Point(link.To), Cost: cost, OneWay: link.OneWay})
		}
	}
	return data, ids
}

// Rebuilt returns a world like the snapshot's that has no history, so that
// nothing in it is derived from an earlier version.
func Rebuilt(s *collider.Snapshot) *collider.Snapshot {
	w := collider.NewWorld(s.Bounds())
	must(w.SetFloor(s.Floor()...))
	for id, shape := range s.Colliders() {
		kind, _ := s.Kind(id)
		_, err := w.AddKind(shape, kind)
		must(err)
	}
	for _, region := range s.Regions() {
		_, err := w.AddRegion(region)
		must(err)
	}
	for _, link := range s.Links() {
		_, err := w.AddLink(link)
		must(err)
	}
	return w.Snapshot()
}

// Points copies a walk or a ring for the oracle.
func Points(points []geom.Vec) []oracle.Point {
	copied := make([]oracle.Point, len(points))
	for i, p := range points {
		copied[i] = oracle.Point(p)
	}
	return copied
}

func polygons(shape collider.Shape) []oracle.Polygon {
	c := parts(shape)
	if len(c.Strokes) > 0 {
		panic("testworld: the oracle takes only polygons as floors and regions")
	}
	return c.Polygons
}

func parts(shape collider.Shape) oracle.Collider {
	var c oracle.Collider
	for _, part := range shape.Parts() {
		if part.Form != collider.PolygonForm {
			c.Strokes = append(c.Strokes, oracle.Stroke{Line: Points(part.Points), Radius: part.Radius})
			continue
		}
		polygon := oracle.Polygon{Outer: Points(part.Points)}
		for _, hole := range part.Holes {
			polygon.Holes = append(polygon.Holes, Points(hole))
		}
		c.Polygons = append(c.Polygons, polygon)
	}
	return c
}
