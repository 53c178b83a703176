package obstacletrace

import (
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/resolve"
)

// A tracer is one query's state, and keeps its memory for the next. It measures
// in lattice units.
type tracer struct {
	site *site.Site
	// insides, if set, records the rays.
	insides *gridless.Insides

	goal resolve.Goal
	// goalPoint is the point at which rays are cast: "the goal" in these comments.
	goalPoint geom.Vec
	// expanded goes past budget when that runs out.
	expanded, budget int
	// walked holds the points of the walk after its start.
	walked    []geom.Vec
	followers [2]follower
	// resumed is set while the round in hand is one from the start.
	resumed bool
}

// A hitPoint is where a ray, or a walk along a wall, has got to.
type hitPoint struct {
	at geom.Vec
	// wall is what is in the way, unless the walk has arrived.
	wall    int32
	arrived bool
}

// answer writes the walk from a walkable start into the path.
func (t *tracer) answer(space *collider.Space, path *gridless.Path, q gridless.Query, start geom.Vec) gridless.Status {
	if !t.goal.Set(space, q, start, path.Goal) {
		return gridless.Failed
	}
	t.setGoalPoint(t.site.Frame.In(path.Goal))
	if t.expanded, t.budget = 0, q.Budget; t.budget == 0 {
		t.budget = math.MaxInt
	}
	t.walked = t.walked[:0]
	arrived := t.goal.StartsThere() || t.trace(t.site.Frame.In(start), start == q.From)
	path.Expanded, path.Points = min(t.expanded, t.budget), append(path.Points, start)
	for _, p := range t.walked {
		path.Points = append(path.Points, t.site.Frame.Out(p))
	}
	if arrived && t.goal.AsGiven {
		path.Points[len(path.Points)-1] = path.Goal
	}
	switch {
	case arrived && t.goal.Reaches:
		return gridless.Reached
	case arrived:
		return gridless.Nearest
	case t.spent():
		return gridless.OutOfBudget
	}
	path.Points = path.Points[:0]
	return gridless.Failed
}

// setGoalPoint picks the goal, a building's centre, or else the nearest point that will do.
func (t *tracer) setGoalPoint(goal geom.Vec) {
	// A centre on open ground, as that of a U, would draw the walk past the walls.
	solidCenter := len(t.goal.Stretches) > 0 && t.site.Locate(lattice.Round(goal)) == mesh.None
	if t.goalPoint = goal; !t.goal.AsGiven && !solidCenter {
		t.goalPoint = t.goal.Ends[0].At.Vec()
	}
}

// trace walks from the start until it arrives, and reports whether it did.
// A start that was given, and not moved off blocked ground, may be in mid-round.
func (t *tracer) trace(start geom.Vec, given bool) bool {
	for {
		last, ok := t.cast(t.goal.Starts, start)
		if ok && given && !last.arrived {
			last, ok = t.resumeFollowing(start, last)
		}
		for ok {
			if t.walked = append(t.walked, last.at); last.arrived {
				return true
			}
			last, ok = t.followBoundary(last)
		}
		sure := t.goal.Ends[0].At.Vec()
		if t.spent() || t.goalPoint == sure {
			return false
		}
		// The centre lies in a part of the building that can't be walked up to.
		t.goalPoint, t.walked = sure, t.walked[:0]
	}
}

// spend counts an expansion, and reports whether the budget allows it.
func (t *tracer) spend() bool {
	t.expanded++
	return !t.spent()
}

func (t *tracer) spent() bool { return t.expanded > t.budget }

// cast sends a ray at the goal. It is false if the ray gets nowhere of use.
func (t *tracer) cast(footing []mesh.Spot, from geom.Vec) (hitPoint, bool) {
	if !t.spend() {
		return hitPoint{}, false
	}
	end, wall := t.site.Cast(footing, geom.Segment{A: from, B: t.goalPoint})
	s := hitPoint{at: end.At.Vec(), wall: wall}
	if wall != mesh.None {
		s.arrived = t.goal.Touches(wall, s.at)
	} else {
		s.arrived = s.at.Dist(t.goalPoint) <= 2*lattice.Tolerance
	}
	if t.insides != nil {
		t.insides.Rays = append(t.insides.Rays, geom.Segment{A: t.site.Frame.Out(from), B: t.site.Frame.Out(s.at)})
		if wall != mesh.None {
			t.insides.Hits = append(t.insides.Hits, t.site.Frame.Out(s.at))
		}
	}
	return s, s.arrived || wall != mesh.None
}
