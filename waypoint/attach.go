package waypoint

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// attachToCorners gets on and off at every corner in sight.
func (j *job) attachToCorners() {
	j.entries, j.exits = j.entries[:0], j.cornersInSight(j.exits[:0], j.ends.Starts)
	for _, node := range j.exits {
		j.enterAt(node)
	}
	j.exits = j.cornersInSight(j.exits[:0], j.ends.Ends)
}

func (j *job) enterAt(node NodeID) {
	j.entries = append(j.entries, arc{node, j.start.Dist(j.vertices[node].at)})
}

func (j *job) cornersInSight(dst []NodeID, footing []mesh.Spot) []NodeID {
	for _, spot := range footing {
		dst = append(dst, j.tangents.find(j.network, spot)...)
	}
	slices.Sort(dst)
	return dst
}

// attachToGraph gets on at one node, or at the ends of the joins that the start is
// on, and off at one node, if there are such.
func (j *job) attachToGraph() {
	j.entries, j.exits = j.entries[:0], j.exits[:0]
	j.entry = j.nodeFor(j.start, func(p *vertex) bool { return j.clear(j.ends.Starts, j.start, p.at) })
	if j.entry != none && !j.enterOnJoins() {
		j.enterAt(j.entry)
	}
	if j.hasVanished(j.goal) {
		return
	}
	exit := j.nodeFor(j.mark(), func(p *vertex) bool {
		_, ok := j.lastLeg([]mesh.Spot{p.spot}, p.at)
		return ok
	})
	if exit != none {
		j.exits = append(j.exits, exit)
	}
}

// enterOnJoins lets a start in mid-step go on, whatever other node is nearer, so
// that one who plans again in every frame arrives. It reports whether the start is on any join.
func (j *job) enterOnJoins() bool {
	if j.start.Dist(j.vertices[j.entry].at) <= j.space.Tolerance() {
		return false
	}
	for i := range j.vertices {
		for _, step := range j.vertices[i].arcs {
			if from, to := j.vertices[i].at, j.vertices[step.to].at; j.isOn(j.start, from, to) {
				j.entries = append(j.entries, arc{step.to, float64(step.cost * (j.start.Dist(to) / from.Dist(to)))})
			}
		}
	}
	return len(j.entries) > 0
}

// isOn reports whether a point is on a step, and can go on to its end.
func (j *job) isOn(p, from, to geom.Vec) bool {
	return geom.Segment{A: from, B: to}.Dist(p) <= j.space.Tolerance() && !j.space.OnThinWall(p) && j.space.Clear(p, to)
}

// hasVanished reports whether a point belongs to a disabled node and to no other.
func (j *job) hasVanished(p geom.Vec) bool {
	claims := func(disabled bool) bool {
		return pick(j.nodes, p, disabled) != none ||
			slices.ContainsFunc(j.nodes, func(e entry) bool { return e.At == p && e.Disabled == disabled })
	}
	return claims(true) && !claims(false)
}

// nodeFor returns the node under a point or else the nearest, of those that are
// in use and in sight.
func (j *job) nodeFor(p geom.Vec, inSight func(*vertex) bool) NodeID {
	if id := pick(j.nodes, p, false); id != none && j.vertices[id].inUse() && inSight(&j.vertices[id]) {
		return id
	}
	j.nearby.Clear()
	island := j.Island(j.ends.Starts[0].Face)
	for id := range j.vertices {
		if vertex := &j.vertices[id]; vertex.inUse() && j.Island(vertex.spot.Face) == island {
			j.nearby.Push(vertex.at.Dist(p), int32(id))
		}
	}
	for j.nearby.Len() > 0 {
		if _, id := j.nearby.Pop(); inSight(&j.vertices[id]) {
			return NodeID(id)
		}
	}
	return none
}

// withoutSpur drops the last node if the end is already on the step to it.
func (j *job) withoutSpur(points []geom.Vec) []geom.Vec {
	if n := len(points); n > 2 && j.isOn(points[n-1], points[n-2], points[n-3]) {
		points = slices.Delete(points, n-2, n-1)
	}
	return slices.Compact(points)
}
