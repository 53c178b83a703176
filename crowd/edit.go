package crowd

import (
	"maps"
	"reflect"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// An edit is the difference between two versions of the space for one radius.
type edit struct {
	before *collider.Space
	// changed holds the areas outside which nothing differs, and opened those
	// of them where something did more than stand in the way.
	changed, opened              []geom.Rect
	regionsChanged, linksChanged bool
}

func newEdit(before, after *collider.Space) *edit {
	was, is := before.Snapshot(), after.Snapshot()
	e := &edit{
		before:         before,
		regionsChanged: !reflect.DeepEqual(maps.Collect(was.Regions()), maps.Collect(is.Regions())),
		linksChanged:   !maps.Equal(maps.Collect(was.Links()), maps.Collect(is.Links())),
	}
	areas, known := after.Changes(before)
	if !known {
		areas = []geom.Rect{was.Bounds().Union(is.Bounds())}
	}
	allOpened := e.regionsChanged || was.Bounds() != is.Bounds() || !reflect.DeepEqual(was.Floor(), is.Floor())
	for _, area := range areas {
		area = area.Grow(after.Tolerance())
		e.changed = append(e.changed, area)
		if allOpened || lostCollider(was, is, area) {
			e.opened = append(e.opened, area)
		}
	}
	return e
}

// lostCollider reports whether a collider in the area has gone, moved or changed shape.
func lostCollider(was, is *collider.Snapshot, area geom.Rect) bool {
	for id, shape := range was.CollidersNear(area) {
		if now, ok := is.Collider(id); !ok || !reflect.DeepEqual(shape, now) {
			return true
		}
	}
	return false
}

// touches reports whether the straight walk between two points may be affected.
func (e *edit) touches(from, to geom.Vec) bool {
	return slices.ContainsFunc(e.changed, geom.BoundsOf(from, to).Intersects)
}

// mayShorten reports whether a way through what was opened could beat the agent's route.
func (e *edit) mayShorten(a *agent) bool {
	// With links or costs, no distance says that an area is too far off to matter.
	if e.linksChanged || len(e.opened) > 0 && (a.mindsGround() || a.build.space.Snapshot().HasLinks()) {
		return true
	}
	end, toGo := a.route.end, a.toGo()
	return toGo > 1.001*a.at.Dist(end) && slices.ContainsFunc(e.opened, func(area geom.Rect) bool {
		return a.at.Dist(area.Nearest(a.at))+end.Dist(area.Nearest(end)) < toGo
	})
}
