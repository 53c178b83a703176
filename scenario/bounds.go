package scenario

import (
	"cmp"
	"fmt"
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/scenario/internal/source"
)

// settleBounds gives bounds to a scenario that states none: the level's, else
// the floor's, else everything's with a margin.
func (l *loader) settleBounds(at source.Spot) {
	switch {
	case l.hasBounds:
	case l.level != nil && l.level.Bounds != geom.Rect{}:
		l.Bounds = l.level.Bounds
		if len(l.Floor) == 0 {
			l.Floor = l.level.Extent
		}
	case len(l.Floor) > 0:
		l.Bounds = collider.Union(l.Floor...).Bounds()
		for _, deck := range l.Decks {
			l.Bounds = l.Bounds.Union(collider.Union(deck.Floor...).Bounds())
		}
	default:
		all := l.extent()
		margin := max(all.Size().X, all.Size().Y) / 10
		if margin == 0 {
			margin = 5
		}
		l.Bounds = all.Grow(margin + 2*l.Radius)
	}
	if err := collider.NewWorld(l.Bounds).Err(); err != nil {
		at.Fail(`%w; give "bounds" that hold some ground`, err)
	}
}

// extent returns the least rectangle that holds everything.
func (s *Scenario) extent() geom.Rect {
	var points []geom.Vec
	hold := func(r geom.Rect) { points = append(points, r.Min, r.Max) }
	for _, c := range s.Colliders {
		hold(c.Shape.Bounds())
	}
	for _, region := range s.Regions {
		hold(region.Shape.Bounds())
	}
	for _, deck := range s.Decks {
		hold(collider.Union(deck.Floor...).Bounds())
	}
	for _, link := range s.Links {
		points = append(points, link.From, link.To)
	}
	for _, place := range s.Places {
		points = append(points, place.At)
	}
	for _, trip := range s.Trips {
		points = append(points, trip.From, trip.To)
	}
	for _, group := range s.Groups {
		huddle := float64(group.Radius * 2 * (1 + math.Sqrt(float64(group.Count))))
		hold(geom.BoundsOf(group.From, group.To).Grow(huddle))
		if group.Orders != nil {
			points = append(points, group.Orders.Via...)
		}
	}
	for _, event := range s.Events {
		switch {
		case event.Add != nil:
			hold(event.Add.Shape.Bounds())
		case event.AddRegion != nil:
			hold(event.AddRegion.Shape.Bounds())
		case event.AddLink != nil:
			points = append(points, event.AddLink.From, event.AddLink.To)
		}
	}
	if s.Waypoints != nil {
		for _, node := range s.Waypoints.Nodes {
			if points = append(points, node.At); node.Shape != nil {
				hold(node.Shape.Bounds())
			}
		}
	}
	return geom.BoundsOf(points...)
}

// refuseTheFarAway refuses the shapes that a world would, so that what has loaded can be built and played.
func (l *loader) refuseTheFarAway(at source.Spot) {
	frame, err := lattice.NewFrame(l.Bounds)
	if err != nil {
		return
	}
	// As in a World, a name stands for the first thing that has it.
	named := map[string]collider.Shape{}
	check := func(what, name string, shape collider.Shape) {
		if box := shape.Bounds(); !frame.Holds(box.Min) || !frame.Holds(box.Max) {
			if name != "" {
				what += " " + source.Quote(name)
			}
			at.Fail("%s covers %v, which reaches millions of times further than the bounds %v; are its units the world's?", what, box, l.Bounds)
		}
		if _, taken := named[name]; !taken {
			named[name] = shape
		}
	}
	for _, shape := range l.Floor {
		check("the floor", "", shape)
	}
	for _, deck := range l.Decks {
		check("the deck", deck.Name, collider.Union(deck.Floor...))
	}
	for _, c := range l.Colliders {
		check("the collider", cmp.Or(c.Name, handle("", c.Object.ID)), c.Shape)
	}
	for _, region := range l.Regions {
		check("the region", region.Name, region.Shape)
	}
	for _, e := range l.Events {
		when := fmt.Sprintf("after the event at %g s, the shape", e.At)
		switch shape, moves := named[e.Move]; {
		case e.Add != nil:
			check(when, e.Add.Name, e.Add.Shape)
		case e.AddRegion != nil:
			check(when, e.AddRegion.Name, e.AddRegion.Shape)
		case e.Move != "" && moves:
			delete(named, e.Move)
			check(when, e.Move, shape.Moved(e.By))
		default:
			delete(named, e.Remove)
		}
	}
}

// warnOfStrays catches the usual sign of mixed units: pixels among tiles.
func (l *loader) warnOfStrays() {
	var strays []string
	for _, c := range l.Colliders {
		if !c.Shape.Bounds().Intersects(l.Bounds) {
			strays = append(strays, cmp.Or(handle(c.Name, c.Object.ID), "at "+c.Shape.Bounds().Center().String()))
		}
	}
	if len(strays) > 0 {
		l.job.Warn("wholly outside the bounds %v: %s%s", l.Bounds, source.Count(len(strays), "collider"), naming(strays))
	}
	if l.level == nil {
		return
	}
	for i, trip := range l.Trips {
		if !l.Bounds.Contains(trip.From) || !l.Bounds.Contains(trip.To) {
			l.job.Warn("trip %d has an end outside the bounds %v; positions are on the ground, not in the map's pixels or degrees", i+1, l.Bounds)
			return
		}
	}
}
