package waypoint

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// attachToCorners gets on and off at every corner in sight.
func (j *job) attachToCorners() {
	j.entries, j.exits = j.cornersInSight(j.entries[:0], j.ends.Starts), j.cornersInSight(j.exits[:0], j.ends.Ends)
}

func (j *job) cornersInSight(dst []NodeID, footing []mesh.Spot) []NodeID {
	for _, spot := range footing {
		dst = append(dst, j.tangents.find(j.network, spot)...)
	}
	slices.Sort(dst)
	return dst
}

// attachToGraph gets on at one node and off at one, if there are such.
func (j *job) attachToGraph() {
	j.entries, j.exits = j.entries[:0], j.exits[:0]
	entry := j.nodeFor(j.start, func(p *vertex) bool { return j.clear(j.ends.Starts, j.start, p.at) })
	if entry != none {
		j.entries = append(j.entries, entry)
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

// withoutSpurs drops the first node if the start is already on the step from it,
// and the last likewise, so that one who plans again in mid-step doesn't turn back.
func (j *job) withoutSpurs(points []geom.Vec) []geom.Vec {
	isSpur := func(tip, node, next geom.Vec) bool {
		return geom.Segment{A: node, B: next}.Dist(tip) <= j.space.Tolerance() && !j.space.OnThinWall(tip) && j.space.Clear(tip, next)
	}
	if len(points) > 2 && isSpur(points[0], points[1], points[2]) {
		points = slices.Delete(points, 1, 2)
	}
	if n := len(points); n > 2 && isSpur(points[n-1], points[n-2], points[n-3]) {
		points = slices.Delete(points, n-2, n-1)
	}
	return slices.Compact(points)
}
