package waypoint

import (
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/queue"
	"github.com/gridless/gridless/internal/resolve"
)

// A querySearch is one query's state, and keeps its memory for the next. It
// measures in the world's units.
type querySearch struct {
	*network
	// insides, if set, records the nodes that are expanded.
	insides *gridless.Insides

	ends resolve.Goal
	// goal is the query's; end is a point at which the walk can surely end.
	start, goal, end geom.Vec
	// entries lead from the start onto the graph, and exits are the nodes at which to get off, in order.
	entries []arc
	exits   []NodeID
	// entry is the authored node under the start, or else the nearest in sight.
	entry NodeID

	frontier frontier
	tangents tangentFinder
	nearby   queue.Queue
	spots    []mesh.Spot
	way      []NodeID
}

// answer writes the walk from a walkable start into the path.
func (s *querySearch) answer(path *gridless.Path, q gridless.Query, start geom.Vec, config *Config) gridless.Status {
	if !s.ends.Set(s.space, q, start, path.Goal) {
		return gridless.Failed
	}
	if s.start, s.goal, s.end = start, path.Goal, path.Goal; !s.ends.AsGiven {
		s.end = s.site.Frame.Out(s.ends.Ends[0].At.Vec())
	}
	s.way = s.way[:0]
	end, status := start, gridless.Reached
	if !s.ends.StartsThere() {
		if s.authored {
			s.attachToGraph()
		}
		var direct bool
		if end, direct = s.shortcut(); !direct {
			if !s.authored {
				s.attachToCorners()
			}
			if len(s.entries) == 0 {
				return gridless.Failed
			}
			end, status = s.search(config, q.Budget)
			path.Expanded = s.frontier.expanded
		}
	}
	s.report(path, end)
	if status == gridless.Reached && !s.ends.Reaches {
		return gridless.Nearest
	}
	return status
}

func (s *querySearch) toBuilding() bool { return len(s.ends.Stretches) > 0 }

// goalPoint is what the search steers by: a building's centre, or else the end.
func (s *querySearch) goalPoint() geom.Vec {
	if s.toBuilding() {
		return s.goal
	}
	return s.end
}

// shortcut returns the end of a walk that needs no node, if there is one.
func (s *querySearch) shortcut() (geom.Vec, bool) {
	if s.authored && len(s.exits) == 0 {
		return geom.Vec{}, false
	}
	end, ok := s.lastLeg(s.ends.Starts, s.start)
	return end, ok && (!s.authored || s.entry == s.exits[0] || s.isOn(s.start, s.vertices[s.exits[0]].at, end))
}

// lastLeg returns where a straight walk from a point can end the trip, if it can.
func (s *querySearch) lastLeg(footing []mesh.Spot, from geom.Vec) (geom.Vec, bool) {
	if at, ok := s.touch(footing, from); ok {
		return at, true
	}
	return s.end, s.clear(footing, from, s.end)
}

// touch returns where a walk straight at the building's centre meets it, if it does.
func (s *querySearch) touch(footing []mesh.Spot, from geom.Vec) (geom.Vec, bool) {
	if !s.toBuilding() {
		return geom.Vec{}, false
	}
	end, wall := s.site.Cast(footing, s.line(from, s.goal))
	return s.site.Frame.Out(end.At.Vec()), s.ends.Touches(wall, end.At.Vec())
}

func (s *querySearch) clear(footing []mesh.Spot, from, to geom.Vec) bool {
	s.spots = s.site.Walk(s.spots[:0], footing, s.line(from, to))
	return len(s.spots) > 0
}

func (s *querySearch) line(a, b geom.Vec) geom.Segment {
	return geom.Segment{A: s.site.Frame.In(a), B: s.site.Frame.In(b)}
}

// search fills in the way, and returns where the walk ends.
func (s *querySearch) search(config *Config, budget int) (end geom.Vec, status gridless.Status) {
	f, h := &s.frontier, newHeuristic(s.goalPoint(), s.leastPrice, config.Estimates)
	h.note(none, s.start)
	f.begin(config.Search, len(s.vertices), budget)
	for _, step := range s.entries {
		f.offer(none, step, h.estimate(step.to, s.vertices[step.to].at))
	}
	for node, ok := f.next(); ok; node, ok = f.next() {
		p := &s.vertices[node]
		if h.note(node, p.at); s.insides != nil {
			s.insides.Searched = append(s.insides.Searched, p.at)
		}
		if at, ok := s.leave(node); ok && f.finish(node, p.at.Dist(at)+at.Dist(h.goal)) {
			if end = at; s.authored {
				break
			}
		}
		for _, step := range p.arcs {
			f.offer(node, step, h.estimate(step.to, s.vertices[step.to].at))
		}
	}
	last, status := h.outcome(f)
	if s.way = f.appendWay(s.way, last); status == gridless.Reached {
		return end, status
	} else if last != none {
		return s.vertices[last].at, status
	}
	return s.start, status
}

// leave returns where the walk ends if it gets off at a node, and whether it may.
func (s *querySearch) leave(node NodeID) (geom.Vec, bool) {
	_, isExit := slices.BinarySearch(s.exits, node)
	if p := &s.vertices[node]; isExit || !s.authored {
		if at, ok := s.touch([]mesh.Spot{p.spot}, p.at); ok {
			return at, true
		}
	}
	return s.end, isExit
}

// report writes the way into the path. It keeps every authored node, even in a straight row.
func (s *querySearch) report(path *gridless.Path, end geom.Vec) {
	points := append(path.Points, s.start)
	for _, node := range s.way {
		points = append(points, s.vertices[node].at)
	}
	if points = append(points, end); s.authored {
		path.Points = s.withoutSpur(slices.Compact(points))
	} else {
		path.Points = access.Tidy(s.space, points)
	}
}
