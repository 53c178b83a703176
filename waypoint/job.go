package waypoint

import (
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/queue"
	"github.com/gridless/gridless/internal/resolve"
)

// A job is one query's state, and keeps its memory for the next. It measures in
// the world's units.
type job struct {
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
func (j *job) answer(path *gridless.Path, q gridless.Query, start geom.Vec, config *Config) gridless.Status {
	if !j.ends.Set(j.space, q, start, path.Goal) {
		return gridless.Failed
	}
	if j.start, j.goal, j.end = start, path.Goal, path.Goal; !j.ends.AsGiven {
		j.end = j.Frame.Out(j.ends.Ends[0].At.Vec())
	}
	j.way = j.way[:0]
	end, status := start, gridless.Reached
	if !j.ends.StartsThere() {
		if j.authored {
			j.attachToGraph()
		}
		var direct bool
		if end, direct = j.shortcut(); !direct {
			if !j.authored {
				j.attachToCorners()
			}
			if len(j.entries) == 0 {
				return gridless.Failed
			}
			end, status = j.search(config, q.Budget)
			path.Expanded = j.frontier.expanded
		}
	}
	j.report(path, end)
	if status == gridless.Reached && !j.ends.Reaches {
		return gridless.Nearest
	}
	return status
}

func (j *job) toBuilding() bool { return len(j.ends.Stretches) > 0 }

// mark is what the search steers by: a building's centre, or else the end.
func (j *job) mark() geom.Vec {
	if j.toBuilding() {
		return j.goal
	}
	return j.end
}

// shortcut returns the end of a walk that needs no node, if there is one.
func (j *job) shortcut() (geom.Vec, bool) {
	if j.authored && len(j.exits) == 0 {
		return geom.Vec{}, false
	}
	end, ok := j.lastLeg(j.ends.Starts, j.start)
	return end, ok && (!j.authored || j.entry == j.exits[0] || j.isOn(j.start, j.vertices[j.exits[0]].at, end))
}

// lastLeg returns where a straight walk from a point can end the trip, if it can.
func (j *job) lastLeg(footing []mesh.Spot, from geom.Vec) (geom.Vec, bool) {
	if at, ok := j.touch(footing, from); ok {
		return at, true
	}
	return j.end, j.clear(footing, from, j.end)
}

// touch returns where a walk straight at the building's centre meets it, if it does.
func (j *job) touch(footing []mesh.Spot, from geom.Vec) (geom.Vec, bool) {
	if !j.toBuilding() {
		return geom.Vec{}, false
	}
	end, wall := j.Cast(footing, j.line(from, j.goal))
	return j.Frame.Out(end.At.Vec()), j.ends.Touches(wall, end.At.Vec())
}

func (j *job) clear(footing []mesh.Spot, from, to geom.Vec) bool {
	j.spots = j.Walk(j.spots[:0], footing, j.line(from, to))
	return len(j.spots) > 0
}

func (j *job) line(a, b geom.Vec) geom.Segment {
	return geom.Segment{A: j.Frame.In(a), B: j.Frame.In(b)}
}

// search fills in the way, and returns where the walk ends.
func (j *job) search(config *Config, budget int) (end geom.Vec, status gridless.Status) {
	f, h := &j.frontier, newHeuristic(j.mark(), j.leastPrice, config.Estimates)
	h.note(none, j.start)
	f.begin(config.Search, len(j.vertices), budget)
	for _, step := range j.entries {
		f.offer(none, step, h.estimate(step.to, j.vertices[step.to].at))
	}
	for node, ok := f.next(); ok; node, ok = f.next() {
		p := &j.vertices[node]
		if h.note(node, p.at); j.insides != nil {
			j.insides.Searched = append(j.insides.Searched, p.at)
		}
		if at, ok := j.leave(node); ok && f.finish(node, p.at.Dist(at)+at.Dist(h.goal)) {
			if end = at; j.authored {
				break
			}
		}
		for _, step := range p.arcs {
			f.offer(node, step, h.estimate(step.to, j.vertices[step.to].at))
		}
	}
	last, status := h.outcome(f)
	if j.way = f.appendWay(j.way, last); status == gridless.Reached {
		return end, status
	} else if last != none {
		return j.vertices[last].at, status
	}
	return j.start, status
}

// leave returns where the walk ends if it gets off at a node, and whether it may.
func (j *job) leave(node NodeID) (geom.Vec, bool) {
	_, isExit := slices.BinarySearch(j.exits, node)
	if p := &j.vertices[node]; isExit || !j.authored {
		if at, ok := j.touch([]mesh.Spot{p.spot}, p.at); ok {
			return at, true
		}
	}
	return j.end, isExit
}

// report writes the way into the path. It keeps every authored node, even in a straight row.
func (j *job) report(path *gridless.Path, end geom.Vec) {
	points := append(path.Points, j.start)
	for _, node := range j.way {
		points = append(points, j.vertices[node].at)
	}
	if points = append(points, end); j.authored {
		path.Points = j.withoutSpur(slices.Compact(points))
	} else {
		path.Points = j.space.Tidy(points)
	}
}
