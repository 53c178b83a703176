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
	// begin opens s.First.
	begin(s *searcher)
	// run looks for a way to s.Last. After a pause it goes on as if there had been none.
	run(s *searcher) outcome
	// closed reports whether a search that was exhausted got to a node.
	closed(n grid.Node) bool
	// appendBackward appends the way to a node that the search got to, from that
	// node back to s.First, which it leaves out.
	appendBackward(points []geom.Vec, s *searcher, n grid.Node) []geom.Vec
}

type outcome uint8

const (
	found     outcome = iota
	paused            // the searcher's limit of expansions is reached
	exhausted         // steps join the two nodes, and rules don't
	tooDear           // costs lie too far apart for the engine, and generalSearch must take over
)

// A searcher runs one query at a time. It is a [gridless.Search].
type searcher struct {
	grid.Trip
	planner *Planner // nil while the searcher is idle
	config  *Config
	query   gridless.Query
	// grounded is false if there is no ground to start on.
	grounded, done bool
	// ranged is set if the search ends at any node in the trip's area.
	ranged bool

	// expanded counts up to limit in one call, and up to budget in all.
	expanded, limit, budget int
	recording               bool
	trail                   []grid.Node // the nodes expanded, if recording
	// nearest is, of the first few on the trail, the node nearest to Last.
	nearest  grid.Node
	compared int

	engine   engine
	cheapest cheapestSearch
	general  generalSearch
	jumps    jumpSearch
	scratch  gridless.Path
	counted  int // the bytes of which the Planner knows
}

func (s *searcher) firstEngine() engine {
	switch c := s.config; {
	case c.Search == JumpPoint:
		return &s.jumps
	case c.findsCheapest():
		return &s.cheapest
	}
	return &s.general
}

func (s *searcher) answer(g *grid.Grid, path *gridless.Path, q gridless.Query) error {
	if err := s.begin(g, path, q); err != nil {
		return err
	}
	s.Resume(math.MaxInt)
	s.write(path)
	return nil
}

// begin checks a query, empties the path, and readies the search.
func (s *searcher) begin(g *grid.Grid, path *gridless.Path, q gridless.Query) (err error) {
	s.query, s.expanded, s.budget, s.trail, s.done = q, 0, math.MaxInt, s.trail[:0], true
	if s.grounded, err = s.Begin(g, path, q, s.config.EndNode == RayCast); err != nil {
		return err
	}
	if s.config.Search == JumpPoint && g.Priced(q.Rules).Forbids {
		return errJumpsForbid
	}
	if !s.grounded || s.First == grid.None {
		return nil
	}
	if q.Budget > 0 {
		s.budget = q.Budget
	}
	s.done, s.recording = false, s.recording || s.Forbids || q.Budget > 0
	// Where no step leads to the area, the path is to be that of the plain goal.
	s.ranged = s.InRange || s.ToRim
	s.use(s.firstEngine())
	return nil
}

func (s *searcher) use(e engine) {
	s.engine, s.trail, s.nearest, s.compared = e, s.trail[:0], s.First, 0
	e.prepare(s.Grid)
	e.begin(s)
}

// endsAt reports whether the search ends at a node that it has found the way to.
func (s *searcher) endsAt(n grid.Node) bool { return n == s.Last || s.ranged && s.EndsInRange(n) }

// expand counts an expansion, or reports false if the search must pause.
func (s *searcher) expand(n grid.Node) bool {
	if s.expanded == s.limit {
		return false
	}
	s.expanded++
	if s.recording {
		s.trail = append(s.trail, n)
	}
	return true
}

func (s *searcher) Resume(expansions int) (spent int, done bool) {
	if s.done {
		return 0, true
	}
	before := s.expanded
	s.limit = before + min(max(expansions, 0), s.budget-before)
	outcome := s.engine.run(s)
	if outcome == tooDear {
		s.use(&s.general)
		outcome = s.engine.run(s)
	}
	switch s.done = outcome != paused || s.expanded == s.budget; {
	case !s.done, outcome == found:
	case outcome == paused || s.Status == gridless.OutOfBudget:
		s.Last, s.Status = s.mostPromising(), gridless.OutOfBudget
	default:
		s.Settle(s.trail, s.engine.closed)
	}
	return s.expanded - before, s.done
}

// mostPromising returns the expanded node that is nearest to Last. A search that
// weighs has got there at no greater cost than the whole trip's.
func (s *searcher) mostPromising() grid.Node {
	goal := s.Position(s.Last)
	if n := s.NearestOf(s.trail[s.compared:], goal); n != grid.None && s.Position(n).Dist(goal) < s.Position(s.nearest).Dist(goal) {
		s.nearest = n
	}
	s.compared = len(s.trail)
	return s.nearest
}

func (s *searcher) Path(path *gridless.Path) {
	if _, _, err := path.Begin(s.Space, s.query); err == nil {
		s.write(path)
	}
}

// write fills in a path that has been begun.
func (s *searcher) write(path *gridless.Path) {
	if !s.grounded {
		return
	}
	last, status := s.Last, s.Status
	if !s.done {
		last, status = s.mostPromising(), gridless.OutOfBudget
	}
	points := append(path.Points, s.Start)
	if s.First != grid.None {
		points = grid.AppendPoint(points, s.Position(s.First))
		first := len(points)
		points = s.engine.appendBackward(points, s, last)
		slices.Reverse(points[first:])
	}
	if (s.config.ExactEnd || s.ToRim) && status != gridless.OutOfBudget {
		points = s.AppendEnd(points)
	}
	if points = s.WithoutBackstep(points); s.config.Smooth || s.config.Search == Theta {
		points = s.Smooth(points)
	}
	path.Points = points
	s.Finish(path, s.query, status, s.expanded)
}

func (s *searcher) Drop() {
	p := s.planner
	if p == nil {
		return
	}
	if bytes := s.bytes(); bytes != s.counted {
		p.scratchBytes.Add(int64(bytes - s.counted))
		s.counted = bytes
	}
	s.End()
	s.planner, s.query, s.done = nil, gridless.Query{}, true
	p.searchers.Put(s)
}

func (s *searcher) bytes() int {
	return 4*cap(s.trail) + s.cheapest.bytes() + s.general.bytes() + s.jumps.bytes()
}
