package crowd

import (
	"math"
	"reflect"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
)

// An edit is the difference between two versions of a class's ground.
type edit struct {
	before, after *ground.Ground
	// changed holds the areas outside which nothing differs, and opened those
	// of them where something did more than stand in the way.
	changed, opened []geom.Rect
	linksChanged    bool
	// least is a cost for a unit of straight distance that no way undercuts.
	least float64
}

func newEdit(before, after *ground.Ground) edit {
	was, is := before.Space.Snapshot(), after.Space.Snapshot()
	e := edit{before: before, after: after, least: after.Least}
	areas, known := after.Space.Changes(before.Space)
	if !known {
		areas = []geom.Rect{was.Bounds().Union(is.Bounds())}
	}
	for _, area := range areas {
		area = area.Grow(after.Space.Tolerance())
		if e.changed = append(e.changed, area); !known || !onlyAdds(was, is, area, after.Space.Radius()) {
			e.opened = append(e.opened, area)
		}
	}
	for id := range after.ChangedLinks(before) {
		e.linksChanged = true
		if link, ok := is.Link(id); ok {
			e.opened = append(e.opened, geom.BoundsOf(link.From), geom.BoundsOf(link.To))
		}
	}
	if len(e.opened) > 0 {
		for _, link := range is.Links() {
			if length := link.From.Dist(link.To); length > 0 {
				e.least = min(e.least, access.Price(after.Rules, link.Kind, link.Price())/length)
			}
		}
	}
	return e
}

// onlyAdds reports whether an area is that of a new collider, and all that stood there still does.
func onlyAdds(was, is *collider.Snapshot, area geom.Rect, radius float64) (added bool) {
	for id, shape := range was.CollidersNear(area) {
		now, ok := is.Collider(id)
		kind, _ := was.Kind(id)
		if kindNow, _ := is.Kind(id); !ok || kind != kindNow || !reflect.DeepEqual(shape, now) {
			return false
		}
	}
	for id, shape := range is.CollidersNear(area) {
		if _, stood := was.Collider(id); !stood {
			// With room for curves that act larger than they are.
			grown := shape.Bounds().Grow(float64(2*radius) + float64(shape.Bounds().Diagonal()/16))
			added = added || grown.Contains(area.Min) && grown.Contains(area.Max)
		}
	}
	return added
}

// touches reports whether anything in a rectangle may be affected.
func (e *edit) touches(r geom.Rect) bool { return slices.ContainsFunc(e.changed, r.Intersects) }

// dearer is the ratio of costs from which a leg counts as broken.
const dearer = 1.01

// breaks reports whether a straight walk has been blocked, or made dearer.
func (e *edit) breaks(from, to geom.Vec) bool {
	if !e.touches(geom.BoundsOf(from, to)) {
		return false
	}
	cost := e.after.Cost(from, to)
	// One that had no straight way before is finding its way back, and will see for itself.
	return (math.IsInf(cost, 1) || e.after.Uneven) && cost > dearer*e.before.Cost(from, to)
}

// mayShorten reports whether a way between two points, through what was opened, could cost less than so much.
func (e *edit) mayShorten(from, to geom.Vec, cost float64) bool {
	// A way that is straight, to a thousandth, can't be bettered.
	return cost > 1.001*e.least*from.Dist(to) && slices.ContainsFunc(e.opened, func(area geom.Rect) bool {
		return e.least*(from.Dist(area.Nearest(from))+to.Dist(area.Nearest(to))) < cost
	})
}

// displaces reports whether one may no longer stand at a point.
func (e *edit) displaces(p geom.Vec) bool {
	return e.touches(geom.Rect{Min: p, Max: p}) && !e.after.Allows(p)
}

// A backlog sums up the edits that a planner or a search has not seen.
type backlog struct {
	since int64 // the version that it did see
	// area holds all that they changed, if isSet.
	area         geom.Rect
	isSet, opens bool
	least        float64 // as an edit's
}

func (b *backlog) add(e *edit) {
	for _, areas := range [...][]geom.Rect{e.changed, e.opened} {
		for _, area := range areas {
			if !b.isSet {
				b.area, b.least, b.isSet = area, e.least, true
			}
			b.area, b.least = b.area.Union(area), min(b.least, e.least)
		}
	}
	b.opens = b.opens || len(e.opened) > 0
}

// doubts reports whether the edits may have opened a better way than a corridor.
func (b *backlog) doubts(k *corridor) bool {
	return b.opens && (&edit{opened: []geom.Rect{b.area}, least: b.least}).doubts(k)
}

func (e *edit) doubts(k *corridor) bool {
	first, last := &k.stops[0], &k.stops[len(k.stops)-1]
	return e.mayShorten(first.at, last.at, first.cost) || !k.reached && len(e.opened) > 0
}
