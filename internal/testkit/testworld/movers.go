package testworld

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// Movers returns one of each sort, by turns with a radius and without.
func (w *World) Movers() []collider.Mover {
	radius, both := float64(0.21*w.frame.unit), []collider.Kind{Road, Mud}
	return []collider.Mover{
		{Radius: radius, Passes: []collider.Kind{Gate}, KeepsOff: both[1:]},
		{KeepsOff: both[1:]},
		{Radius: radius, Passes: []collider.Kind{Gate, ""}, KeepsTo: both},
		{Passes: []collider.Kind{Gate}, KeepsTo: both},
		{Radius: radius},
		{Passes: []collider.Kind{Gate}},
	}
}

// Stir makes any one edit but that of the floor: to colliders, their kinds, regions or links.
func (w *World) Stir() {
	var regions, links []collider.ID
	for id := range w.Snapshot().Regions() {
		regions = append(regions, id)
	}
	for id := range w.Snapshot().Links() {
		links = append(links, id)
	}
	pick := func(ids []collider.ID) collider.ID { return ids[w.rng.IntN(len(ids))] }
	solid, found := w.AnyCollider()
	switch dice := w.rng.IntN(16); {
	case dice < 2 && found:
		must(w.SetKind(solid, []collider.Kind{Gate, Gate, ""}[w.rng.IntN(3)]))
	case dice < 7:
		w.Change()
	case dice < 9 || len(regions) == 0:
		w.AddRegions(1)
	case dice < 11:
		must(w.Remove(pick(regions)))
	case dice == 11:
		must(w.Move(pick(regions), geom.V(w.whole(-1, 1), w.whole(-1, 1)).Turn(w.frame.degrees).Scale(w.frame.unit)))
	case dice == 12:
		must(w.SetKind(pick(regions), []collider.Kind{Road, Mud}[w.rng.IntN(2)]))
	case dice == 13:
		id := pick(regions)
		region, _ := w.Snapshot().Region(id)
		region.Cost = w.between(0.3, 5)
		must(w.ReplaceRegion(id, region))
	case dice == 14 || len(links) == 0:
		_, err := w.AddLink(collider.Link{From: w.AnyPoint(), To: w.AnyPoint(), Kind: Ferry, OneWay: w.rng.IntN(2) == 0})
		must(err)
	default:
		must(w.Remove(pick(links)))
	}
}
