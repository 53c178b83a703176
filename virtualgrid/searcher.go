package virtualgrid

import (
	"math"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// An engine is a search loop with its scratch memory.
type engine interface {
	// prepare makes the scratch fit a grid.
	prepare(g *grid.Grid)
	// search looks for a way from s.First to s.Last.
	search(s *searcher) outcome
	// closed reports whether a search that was exhausted got to a node.
	closed(n grid.Node) bool
	// appendBackward appends the way to a node that the last search got to, from
	// that node back to s.First, which it leaves out.
	appendBackward(points []geom.Vec, s *searcher, n grid.Node) []geom.Vec
}

type outcome uint8

const (
	found outcome = iota
	outOfBudget
	exhausted // only rules can cause this, since steps join the two nodes
	tooDear   // costs lie too far apart for the engine, and generalSearch must take over
)

// A searcher runs one query at a time.
type searcher struct {
	grid.Trip
	config *Config

	budget, expanded int
	recording        bool
	trail            []grid.Node // the nodes expanded, if recording

	cheapest cheapestSearch
	general  generalSearch
	jumps    jumpSearch
	counted  int // the bytes of which the Planner knows
}

func (s *searcher) engine() engine {
	switch c := s.config; {
	case c.Search == JumpPoint:
		return &s.jumps
	case c.findsCheapest():
		return &s.cheapest
	}
	return &s.general
}

// expand counts an expansion, or reports false if the budget is spent.
func (s *searcher) expand(n grid.Node) bool {
	if s.expanded == s.budget {
		return false
	}
	s.expanded++
	if s.recording {
		s.trail = append(s.trail, n)
	}
	return true
}

func (s *searcher) answer(g *grid.Grid, path *gridless.Path, q gridless.Query) error {
	s.trail, s.expanded = s.trail[:0], 0
	ok, err := s.Begin(g, path, q, s.config.EndNode == RayCast)
	switch {
	case !ok:
		return err
	case s.Forbids && s.config.Search == JumpPoint:
		return errJumpsForbid
	}
	s.budget, s.recording = math.MaxInt, s.recording || s.Forbids
	if q.Budget > 0 {
		s.budget, s.recording = q.Budget, true
	}

	path.Points = s.appendRoute(append(path.Points[:0], s.Start))
	if s.config.ExactEnd && s.Status != gridless.OutOfBudget {
		path.Points = s.AppendEnd(path.Points)
	}
	if s.config.Smooth || s.config.Search == Theta {
		path.Points = s.Smooth(path.Points)
	}
	path.Finish(g.Space, q, s.Status)
	path.Expanded = s.expanded
	return nil
}

// appendRoute searches, and appends the nodes of the route.
func (s *searcher) appendRoute(points []geom.Vec) []geom.Vec {
	if s.First == grid.None {
		return points
	}
	e := s.engine()
	e.prepare(s.Grid)
	outcome := e.search(s)
	if outcome == tooDear {
		e, s.trail, s.expanded = &s.general, s.trail[:0], 0
		e.prepare(s.Grid)
		outcome = e.search(s)
	}
	switch outcome {
	case outOfBudget:
		s.Last, s.Status = s.NearestOf(s.trail, s.Position(s.Last)), gridless.OutOfBudget
	case exhausted:
		if s.Settle(s.trail, e.closed); s.First == grid.None {
			return points
		}
	}
	points = grid.AppendPoint(points, s.Position(s.First))
	first := len(points)
	points = e.appendBackward(points, s, s.Last)
	slices.Reverse(points[first:])
	return points
}

func (s *searcher) bytes() int {
	return 4*cap(s.trail) + s.cheapest.bytes() + s.general.bytes() + s.jumps.bytes()
}
