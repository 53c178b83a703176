package waypoint

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// attachToCorners gets on and off at every corner in sight.
func (s *querySearch) attachToCorners() {
	s.entries, s.exits = s.entries[:0], s.cornersInSight(s.exits[:0], s.ends.Starts)
	for _, node := range s.exits {
		s.enterAt(node)
	}
	s.exits = s.cornersInSight(s.exits[:0], s.ends.Ends)
}

func (s *querySearch) enterAt(node NodeID) {
	s.entries = append(s.entries, arc{node, s.start.Dist(s.vertices[node].at)})
}

func (s *querySearch) cornersInSight(dst []NodeID, footing []mesh.Spot) []NodeID {
	for _, spot := range footing {
		dst = append(dst, s.tangents.find(s.network, spot)...)
	}
	slices.Sort(dst)
	return dst
}

// attachToGraph gets on at one node, or at the ends of the joins that the start is
// on, and off at one node, if there are such.
func (s *querySearch) attachToGraph() {
	s.entries, s.exits = s.entries[:0], s.exits[:0]
	s.entry = s.nodeFor(s.start, func(p *vertex) bool { return s.clear(s.ends.Starts, s.start, p.at) })
	if s.entry != none && !s.enterOnJoins() {
		s.enterAt(s.entry)
	}
	if s.hasVanished(s.goal) {
		return
	}
	exit := s.nodeFor(s.goalPoint(), func(p *vertex) bool {
		_, ok := s.lastLeg([]mesh.Spot{p.spot}, p.at)
		return ok
	})
	if exit != none {
		s.exits = append(s.exits, exit)
	}
}

// enterOnJoins lets a start in mid-step go on, whatever other node is nearer, so
// that one who plans again in every frame arrives. It reports whether the start is on any join.
func (s *querySearch) enterOnJoins() bool {
	if s.start.Dist(s.vertices[s.entry].at) <= s.space.Tolerance() {
		return false
	}
	for i := range s.vertices {
		for _, step := range s.vertices[i].arcs {
			if from, to := s.vertices[i].at, s.vertices[step.to].at; s.isOn(s.start, from, to) {
				s.entries = append(s.entries, arc{step.to, float64(step.cost * (s.start.Dist(to) / from.Dist(to)))})
			}
		}
	}
	return len(s.entries) > 0
}

// isOn reports whether a point is on a step, and can go on to its end.
func (s *querySearch) isOn(p, from, to geom.Vec) bool {
	return geom.Segment{A: from, B: to}.Dist(p) <= s.space.Tolerance() && !access.OnThinWall(s.space, p) && s.space.Clear(p, to)
}

// hasVanished reports whether a point belongs to a disabled node and to no other.
func (s *querySearch) hasVanished(p geom.Vec) bool {
	claims := func(disabled bool) bool {
		return pick(s.nodes, p, disabled) != none ||
			slices.ContainsFunc(s.nodes, func(e entry) bool { return e.At == p && e.Disabled == disabled })
	}
	return claims(true) && !claims(false)
}

// nodeFor returns the node under a point or else the nearest, of those that are
// in use and in sight.
func (s *querySearch) nodeFor(p geom.Vec, inSight func(*vertex) bool) NodeID {
	if id := pick(s.nodes, p, false); id != none && s.vertices[id].inUse() && inSight(&s.vertices[id]) {
		return id
	}
	s.nearby.Clear()
	island := s.site.Island(s.ends.Starts[0].Face)
	for id := range s.vertices {
		if vertex := &s.vertices[id]; vertex.inUse() && s.site.Island(vertex.spot.Face) == island {
			s.nearby.Push(vertex.at.Dist(p), int32(id))
		}
	}
	for s.nearby.Len() > 0 {
		if _, id := s.nearby.Pop(); inSight(&s.vertices[id]) {
			return NodeID(id)
		}
	}
	return none
}

// withoutSpur drops the last node if the end is already on the step to it.
func (s *querySearch) withoutSpur(points []geom.Vec) []geom.Vec {
	if n := len(points); n > 2 && s.isOn(points[n-1], points[n-2], points[n-3]) {
		points = slices.Delete(points, n-2, n-1)
	}
	return slices.Compact(points)
}
