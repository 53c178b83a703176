package flowfield

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// A querySearch answers one query at a time with a field of its own.
type querySearch struct {
	trip    grid.Trip
	flow    flow
	counted int // the bytes of which the Planner knows
}

func (s *querySearch) answer(g *grid.Grid, path *gridless.Path, q gridless.Query, inspecting bool) error {
	trip, flow := &s.trip, &s.flow
	if ok, err := trip.Begin(g, path, q, true); !ok {
		return err
	}
	flow.expanded, flow.trail, flow.recording = 0, flow.trail[:0], inspecting || trip.Forbids
	budget := math.MaxInt
	if q.Budget > 0 {
		budget = q.Budget
	}
	points := append(path.Points, trip.Start)
	inBudget := trip.Status != gridless.OutOfBudget && s.search(budget)
	expanded, status := flow.expanded, trip.Status
	switch {
	case !inBudget:
		status, points = gridless.OutOfBudget, s.appendPartial(points, budget)
	case trip.First == grid.None:
		points = trip.AppendEnd(points)
	default:
		if points, _ = flow.appendDescent(points, trip.First); trip.Status == gridless.Nearest {
			points = trip.AppendEnd(points)
		}
	}
	path.Points = trip.Smooth(points)
	trip.Finish(path, q, status, expanded)
	return nil
}

// search spreads the field to the first node, and reports false if the budget
// runs out.
func (s *querySearch) search(budget int) bool {
	trip, flow := &s.trip, &s.flow
	for settled := false; trip.First != grid.None; settled = true {
		s.seedGoal()
		if inBudget := flow.spread(trip.First, budget); !inBudget || flow.times[trip.First] < never {
			return inBudget
		}
		if settled {
			trip.First, trip.Status = grid.None, gridless.Nearest
			break
		}
		// The rules bar the way. A wave from the start finds what can be got to.
		before := len(flow.trail)
		flow.reset(trip.Pricer)
		flow.seed(trip.First, 0)
		if !flow.spread(grid.None, budget) {
			return false
		}
		trip.Settle(flow.trail[before:], func(n grid.Node) bool { return flow.times[n] < never })
	}
	return true
}

// seedGoal starts a wave at the trip's goal, or at the node that stands in for it.
func (s *querySearch) seedGoal() {
	trip, flow := &s.trip, &s.flow
	flow.reset(trip.Pricer)
	flow.clearTerminals()
	places := trip.Ends
	switch {
	case trip.Last != grid.None && trip.Status != gridless.Reached:
		places = nil
		flow.addNode(trip.Last, trip.Goal)
	case trip.Last != grid.None && trip.InRange:
		flow.addNode(trip.Last, trip.Goal)
		fallthrough
	case trip.InRange || trip.ToRim:
		places = trip.Rim()
	}
	for _, place := range places {
		flow.addTerminal(terminal{place, trip.Goal, gridless.Reached})
	}
	flow.pushSeeds()
}

// appendPartial appends a walk toward the goal, of which a wave from the goal
// that stopped short knows nothing. Among terrain, a wave from the start with the
// same budget finds one, which costs less than the whole trip.
func (s *querySearch) appendPartial(points []geom.Vec, budget int) []geom.Vec {
	trip, flow := &s.trip, &s.flow
	if trip.Even || trip.First == grid.None {
		return s.appendStraight(points)
	}
	before := len(flow.trail)
	flow.reset(trip.Pricer)
	flow.clearTerminals()
	flow.addNode(trip.First, trip.Start)
	flow.pushSeeds()
	flow.expanded, flow.recording = 0, true
	flow.spread(trip.Last, budget)
	if len(flow.trail) == before {
		return points
	}
	first := len(points)
	points, _ = flow.appendDescent(points, trip.NearestOf(flow.trail[before:], trip.Position(trip.Last)))
	slices.Reverse(points[first:])
	return slices.Compact(points)
}

// appendStraight appends the end of the straight walk toward the goal.
func (s *querySearch) appendStraight(points []geom.Vec) []geom.Vec {
	trip := &s.trip
	end := trip.Goal
	if hit, blocked := trip.Space.Raycast(trip.Start, end); blocked {
		end = hit.Point
	}
	if !trip.Passes(trip.Start, end) {
		return points
	}
	return grid.AppendPoint(points, end)
}
