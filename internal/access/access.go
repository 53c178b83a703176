// Package access is what our planners ask of package collider, and users have no need to.
package access

import (
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/kinds"
	"github.com/gridless/gridless/internal/pool"
	"github.com/gridless/gridless/internal/work"
)

// Price returns what a kind with a usual cost costs under rules: +Inf if it is forbidden.
func Price(rules *collider.Rules, kind collider.Kind, usual float64) float64 {
	if rules == nil {
		return usual
	}
	return (*kinds.Rules[collider.Kind])(rules).Price(kind, usual)
}

// Forbids reports whether rules may forbid anything.
func Forbids(rules *collider.Rules) bool { return (*kinds.Rules[collider.Kind])(rules).Forbids() }

// Mover returns the mover that a config means, which has a radius beside an optional
// mover: a sorted copy of that or, if it is nil, a plain mover of the radius.
func Mover(given *collider.Mover, radius float64) (collider.Mover, error) {
	m := (*kinds.Mover[collider.Kind])(given)
	if m == nil {
		m = &kinds.Mover[collider.Kind]{Radius: radius}
	}
	if err := m.Validate(); err != nil {
		return collider.Mover{}, err
	}
	if radius != 0 && radius != m.Radius {
		return collider.Mover{}, fmt.Errorf("collider: the radius is %g and the mover's is %g; give only the mover's", radius, m.Radius)
	}
	return collider.Mover(m.Canonical()), nil
}

// GroundSpace is SpaceFor a planner that knows no decks: it has the ground alone, with seams as walls.
func GroundSpace(snapshot *collider.Snapshot, mover collider.Mover) (*collider.Space, error) {
	if snapshot != nil && snapshot.HasDecks() {
		mover.KeepsOff = append(slices.Clip(mover.KeepsOff), collider.Decks)
	}
	return snapshot.SpaceFor(mover)
}

// Prepare is SpaceFor as part of a job. See [collider.Snapshot.Prepare] for what it counts.
func Prepare(meter *work.Meter, snapshot *collider.Snapshot, mover collider.Mover, since *collider.Space) (*collider.Space, error) {
	if meter == nil {
		return snapshot.SpaceFor(mover)
	}
	const slice = 128
	preparation := snapshot.Prepare(mover, since)
	for done := false; !done; {
		var spent int
		spent, done = preparation.Resume(slice)
		meter.Spend(spent)
	}
	return preparation.Space()
}

// LeastCost returns a cost for a unit of length that no ground undercuts. It
// scales a search's estimate of what is left.
func LeastCost(space *collider.Space, rules *collider.Rules) float64 {
	least, mover := math.Inf(1), kinds.Mover[collider.Kind](space.Mover())
	for _, terrain := range site.Of(space).RegionKinds() {
		if kind := collider.Kind(terrain.Kind); !mover.Bars(kind) {
			least = min(least, Price(rules, kind, terrain.Cost))
		}
	}
	if math.IsInf(least, 1) && !Forbids(rules) {
		return 1 // The mover has no ground at all.
	}
	return least
}

// OnThinWall reports whether free ground touches p from two separate sides, as
// on a wall of no width or where two colliders meet at a point. From such a
// point a walk may leave to either side.
func OnThinWall(space *collider.Space, p geom.Vec) bool {
	var room [4]mesh.Spot
	s := site.Of(space)
	return p.IsFinite() && len(s.FootingOn(room[:0], s.On, s.Frame.In(p))) > 1
}

// CheckFrom is [collider.Space.Check] for a walk whose first point stands apart from the rest.
func CheckFrom(space *collider.Space, start geom.Vec, rest []geom.Vec) error {
	return site.Of(space).Check(start, rest)
}

// Tidy cleans, in place, a walk that was made along the outline: its corners become the
// user's own vertices, and points that repeat or lie in line go. The first and the last point stay.
func Tidy(space *collider.Space, points []geom.Vec) []geom.Vec {
	s := site.Of(space)
	points = slices.Compact(points)
	var before geom.Vec
	for i, p := range points {
		at := s.Frame.In(p)
		if i > 0 && i+1 < len(points) {
			if corner := s.CornerAt(at); corner != mesh.None {
				points[i] = s.Turn(corner, before, s.Frame.In(points[i+1]))
			}
		}
		before = at
	}
	return s.Straighten(points)
}

var stretches pool.Of[[]mesh.Stretch]

// AppendApproaches appends the stretches of the outline along which an agent
// touches a collider: where a walk to that building may end.
func AppendApproaches(dst []geom.Segment, space *collider.Space, target collider.ID) []geom.Segment {
	s, list := site.Of(space), stretches.Get()
	defer stretches.Put(list)
	*list = site.ItemsOf(space).Approaches(*list, target)
	for _, stretch := range *list {
		dst = append(dst, geom.Segment{A: s.Frame.Out(stretch.A), B: s.Frame.Out(stretch.B)})
	}
	return dst
}
