package waypoint

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

// A corner juts out into free ground.
type corner struct {
	// before and after run from the corner along its two walls.
	before, after lattice.Point
	// seen holds all the ground that can be seen from it.
	seen lattice.Box
}

// isTangent reports whether a line through the corner keeps both walls to one side.
// A shortest path uses no other.
func (c *corner) isTangent(direction lattice.Point) bool {
	return cmp.Compare(direction.Cross(c.before), 0)*cmp.Compare(direction.Cross(c.after), 0) >= 0
}

// cornerNetwork joins the corners that see each other along a line tangent to both.
// It takes over what still holds of an older network, which may be nil.
func cornerNetwork(space *collider.Space, old *network) *network {
	n := &network{space: space, site: site.Of(space), leastPrice: 1}
	n.findCorners()
	kept := n.inherit(old)
	var tangents tangentFinder
	var arcs []arc
	for i := range n.vertices {
		if kept[i] {
			continue
		}
		p, c := &n.vertices[i], &n.corners[i]
		arcs = arcs[:0]
		for _, to := range tangents.find(n, p.spot) {
			if other := &n.vertices[to]; int(to) != i && c.isTangent(other.spot.At.Sub(p.spot.At)) {
				arcs = append(arcs, arc{to, p.at.Dist(other.at)})
			}
		}
		p.arcs, c.seen = slices.Clone(arcs), tangents.seen
	}
	return n
}

// findCorners numbers the corners by place, so that those of two versions match in one pass.
func (n *network) findCorners() {
	var walls []int32
	for face := range n.site.Faces() {
		for i, edge := range n.site.Sides(face) {
			if edge.Twin == mesh.None && edge.Flags&mesh.Reflex != 0 {
				walls = append(walls, face+int32(i))
			}
		}
	}
	slices.SortStableFunc(walls, func(a, b int32) int { return n.site.Edge(a).From.Compare(n.site.Edge(b).From) })
	n.vertices, n.corners = make([]vertex, len(walls)), make([]corner, len(walls))
	n.vertexOf = slices.Repeat([]int32{int32(none)}, n.site.Size())
	for i, wall := range walls {
		at, next := n.site.Ends(wall)
		n.vertexOf[wall] = int32(i)
		n.vertices[i] = vertex{at: n.site.Frame.Out(at.Vec()), spot: mesh.Spot{Face: n.site.FaceOf(wall), At: at}}
		n.corners[i] = corner{before: n.site.Edge(n.site.WallBefore(wall)).From.Sub(at), after: next.Sub(at)}
	}
}

// inherit copies the arcs of the corners that see nothing new, and says which those are.
func (n *network) inherit(old *network) []bool {
	kept := make([]bool, len(n.vertices))
	if old == nil {
		return kept
	}
	changes, ok := n.space.Changes(old.space)
	if !ok {
		return kept
	}
	matches := n.matchCorners(old)
	for i, match := range matches {
		seen := old.corners[i].seen
		area := n.site.Frame.RectOut(seen.Grow(lattice.Tolerance).Rect())
		if match == none || slices.ContainsFunc(changes, func(r geom.Rect) bool { return r.Intersects(area) }) {
			continue
		}
		arcs := slices.Clone(old.vertices[i].arcs)
		for k := range arcs {
			arcs[k].to = matches[arcs[k].to]
		}
		n.vertices[match].arcs, n.corners[match].seen = arcs, seen
		kept[match] = !n.vertices[match].leadsTo(none)
	}
	return kept
}

// matchCorners returns for each corner of an older network the same one here, or none.
func (n *network) matchCorners(old *network) []NodeID {
	matches, next := slices.Repeat([]NodeID{none}, len(old.vertices)), 0
	for i := range old.vertices {
		at, c := old.vertices[i].spot.At, &old.corners[i]
		for next < len(n.vertices) && n.vertices[next].spot.At.Less(at) {
			next++
		}
		if next < len(n.vertices) && n.vertices[next].spot.At == at && n.corners[next].before == c.before && n.corners[next].after == c.after {
			matches[i] = NodeID(next)
		}
	}
	return matches
}
