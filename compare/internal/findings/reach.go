package findings

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/compare/internal/report"
	"github.com/gridless/gridless/geom"
)

// badEnds finds the starts that are blocked, and the goals that are blocked or cut off.
func (s *survey) badEnds() {
	for i, trip := range s.Scenario.Trips {
		best := s.Best[i]
		if len(best.Points) == 0 {
			s.add(report.BlockedStart, trip.From, s.trip(i)+" has no ground to start on.", i)
			continue
		}
		if !s.Space.Walkable(trip.From) {
			s.add(report.BlockedStart, trip.From, fmt.Sprintf("%s starts %s, at %s, so its paths begin at %s.",
				s.trip(i), s.whatBlocks(trip.From), s.place(trip.From), s.place(best.Points[0])), i)
		}
		if best.Status == gridless.Reached {
			continue
		}
		nearest := "The nearest one can get is " + s.place(best.Points[len(best.Points)-1]) + "."
		switch {
		case trip.Target != "":
			s.add(report.UnreachableGoal, trip.To, fmt.Sprintf("%s can't reach %s: no way leads up to it. %s", s.trip(i), report.Quote(trip.Target), nearest), i)
		case !s.Space.Walkable(trip.To):
			s.add(report.BlockedGoal, trip.To, fmt.Sprintf("%s ends %s, at %s. %s", s.trip(i), s.whatBlocks(trip.To), s.place(trip.To), nearest), i)
		case trip.Rules.Forbids() && s.Space.Reachable(best.Points[0], trip.To):
			s.add(report.UnreachableGoal, trip.To, fmt.Sprintf("%s can't reach %s: its rules forbid every way there. %s", s.trip(i), s.place(trip.To), nearest), i)
		default:
			s.add(report.UnreachableGoal, trip.To, fmt.Sprintf("%s can't reach %s: that ground is cut off from its start. %s", s.trip(i), s.place(trip.To), nearest), i)
		}
	}
}

// whatBlocks says why a point is not walkable.
func (s *survey) whatBlocks(p geom.Vec) string {
	world := s.World.Snapshot()
	switch ids := world.CollidersAt(p); {
	case s.bare.Walkable(p):
		return "too near an edge for radius " + report.Number(s.Scenario.Radius, 4)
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
	for i, best := range s.Best {
		if len(best.Points) > 0 && !slices.ContainsFunc(starts, func(p geom.Vec) bool { return s.Space.Connected(p, best.Points[0]) }) {
			starts = append(starts, best.Points[0])
		}
		if best.Status != gridless.Reached {
			goals = append(goals, s.Scenario.Trips[i].To)
		}
	}
	for _, group := range s.Scenario.Groups {
		if start, ok := s.Space.Nearest(group.From); ok {
			starts = append(starts, start)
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
