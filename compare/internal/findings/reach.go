package findings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/geom"
)

// badEnds finds the starts that are blocked, and the goals that are blocked or cut off.
func (s *survey) badEnds() {
	for _, j := range s.journeys {
		say := func(kind report.FindingKind, at geom.Vec, text string) {
			s.add(kind, at, j.subject+" "+text, j.trips...)
		}
		if len(j.best.Points) == 0 {
			say(report.BlockedStart, j.From, "has no ground to start on.")
			continue
		}
		start := j.best.Points[0]
		if !j.space.Walkable(j.From) {
			say(report.BlockedStart, j.From, fmt.Sprintf("starts %s, at %s, so it sets out from %s.", s.whatBlocks(j.From, j.space), s.place(j.From), s.place(start)))
		}
		if j.best.Status == gridless.Reached {
			continue
		}
		nearest := " The nearest one can get is " + s.place(j.best.Points[len(j.best.Points)-1]) + "."
		switch {
		case j.Target != "":
			say(report.UnreachableGoal, j.To, "can't reach "+report.Quote(j.Target)+": no way leads up to it."+nearest)
		case !j.space.Walkable(j.To):
			say(report.BlockedGoal, j.To, fmt.Sprintf("ends %s, at %s.%s", s.whatBlocks(j.To, j.space), s.place(j.To), nearest))
		case j.Rules.Forbids() && j.space.Reachable(start, j.To):
			say(report.UnreachableGoal, j.To, "can't reach "+s.place(j.To)+": its rules forbid every way there."+nearest)
		default:
			say(report.UnreachableGoal, j.To, "can't reach "+s.place(j.To)+": that ground is cut off from its start."+nearest)
		}
	}
}

// whatBlocks says why a point is not walkable.
func (s *survey) whatBlocks(p geom.Vec, space *collider.Space) string {
	world := s.World.Snapshot()
	switch ids := world.CollidersAt(p); {
	case s.bare.Walkable(p):
		return "too near an edge for radius " + report.Number(space.Radius(), 4)
	case len(ids) > 0:
		for _, c := range s.Scenario.Colliders {
			if id, named := s.World.ID(c.Name); named && slices.Contains(ids, id) {
				return "inside " + report.Quote(c.Name)
			}
		}
		return "inside an obstacle"
	case !world.Bounds().Contains(p):
		return "outside the bounds"
	case len(world.Floor()) > 0:
		return "off the floor"
	}
	return "inside an obstacle"
}

// A yard is a piece of ground with an outline of its own.
type yard struct {
	inside geom.Vec
	area   float64
}

// cutOffGround finds the yards that no start leads to, whether or not a trip
// wants to go there. Where events change the world, a gate may yet open.
func (s *survey) cutOffGround() {
	var starts, goals []geom.Vec
	for _, j := range s.journeys {
		if len(j.best.Points) > 0 && !slices.ContainsFunc(starts, func(p geom.Vec) bool { return s.Space.Connected(p, j.best.Points[0]) }) {
			starts = append(starts, j.best.Points[0])
		}
		if j.best.Status != gridless.Reached {
			goals = append(goals, j.To)
		}
	}
	if len(starts) == 0 || len(s.Scenario.Events) > 0 {
		return
	}
	for _, y := range s.yards() {
		reached := slices.ContainsFunc(starts, func(p geom.Vec) bool { return s.Space.Reachable(p, y.inside) })
		reported := slices.ContainsFunc(goals, func(p geom.Vec) bool { return s.Space.Connected(p, y.inside) })
		if !reached && !reported {
			s.add(report.CutOffGround, y.inside, fmt.Sprintf("The yard at %s, of about %s square units, can't be reached from any start.",
				s.place(y.inside), report.Number(y.area, 2)))
		}
	}
}

// yards lists the pieces of ground that are more than slivers, the largest first.
func (s *survey) yards() []yard {
	const mostYards = 200
	size := s.Scenario.Bounds.Size()
	var yards []yard
	for _, ring := range s.Space.Outlines() {
		var longest geom.Segment
		area := 0.0
		for i, a := range ring {
			b := ring[(i+1)%len(ring)]
			area += a.Sub(ring[0]).Cross(b.Sub(ring[0])) / 2
			if a.Dist(b) > longest.Len() {
				longest = geom.Segment{A: a, B: b}
			}
		}
		// A ring round an obstacle runs the other way, and its area is negative.
		if area < 1e-4*size.X*size.Y {
			continue
		}
		edge := longest.A.Lerp(longest.B, 0.5)
		inward := longest.B.Sub(longest.A).Perp().Unit()
		if hit, ok := s.Space.Raycast(edge.Add(inward.Scale(s.Report.Tolerance())), edge.Add(inward.Scale(size.Len()))); ok {
			yards = append(yards, yard{edge.Lerp(hit.Point, 0.5), area})
		}
	}
	slices.SortStableFunc(yards, func(a, b yard) int { return cmp.Compare(b.area, a.area) })
	return yards[:min(len(yards), mostYards)]
}
