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

// grazes reports whether a line through the corner keeps both walls to one side.
// A shortest path uses no other.
func (c *corner) grazes(direction lattice.Point) bool {
	return cmp.Compare(direction.Cross(c.before), 0)*cmp.Compare(direction.Cross(c.after), 0) >= 0
}

// cornerNetwork joins the corners that see and graze each other. It takes over
// what still holds of an older network, which may be nil.
func cornerNetwork(space *collider.Space, old *network) *network {
	n := &network{space: space, Site: site.Of[collider.ID](space), leastPrice: 1}
	n.findCorners()
	kept := n.inherit(old)
	var eye eye
	var arcs []arc
	for i := range n.posts {
		if kept[i] {
			continue
		}
		p, c := &n.posts[i], &n.corners[i]
		arcs = arcs[:0]
		for _, to := range eye.look(n, p.spot) {
			if other := &n.posts[to]; int(to) != i && c.grazes(other.spot.At.Sub(p.spot.At)) {
				arcs = append(arcs, arc{to, p.at.Dist(other.at)})
			}
		}
		p.arcs, c.seen = slices.Clone(arcs), eye.seen
	}
	return n
}

// findCorners numbers the corners by place, so that no search's choice among
// equals depends on how the mesh was cut.
func (n *network) findCorners() {
	var walls []int32
	for face := range n.Faces() {
		for i, edge := range n.Sides(face) {
			if edge.Twin == mesh.None && edge.Flags&mesh.Reflex != 0 {
				walls = append(walls, face+int32(i))
			}
		}
	}
	slices.SortFunc(walls, func(a, b int32) int { return byPlace(n.Edge(a).From, n.Edge(b).From) })
	n.posts, n.corners = make([]post, len(walls)), make([]corner, len(walls))
	n.postOf = slices.Repeat([]int32{int32(none)}, n.Size())
	for i, wall := range walls {
		at, next := n.Ends(wall)
		n.postOf[wall] = int32(i)
		n.posts[i] = post{at: n.Frame.Out(at.Vec()), spot: mesh.Spot{Face: n.FaceOf(wall), At: at}}
		n.corners[i] = corner{before: n.Edge(n.WallBefore(wall)).From.Sub(at), after: next.Sub(at)}
	}
}

func byPlace(a, b lattice.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// inherit copies the arcs of the corners that see nothing new, and says which those are.
func (n *network) inherit(old *network) []bool {
	kept := make([]bool, len(n.posts))
	if old == nil {
		return kept
	}
	changes, ok := n.space.Changes(old.space)
	if !ok {
		return kept
	}
	heirs := n.heirsOf(old)
	for i, heir := range heirs {
		seen := old.corners[i].seen
		area := n.Frame.RectOut(seen.Grow(lattice.Tolerance).Rect())
		if heir == none || slices.ContainsFunc(changes, func(r geom.Rect) bool { return r.Intersects(area) }) {
			continue
		}
		arcs := slices.Clone(old.posts[i].arcs)
		for k := range arcs {
			arcs[k].to = heirs[arcs[k].to]
		}
		n.posts[heir].arcs, n.corners[heir].seen = arcs, seen
		kept[heir] = !n.posts[heir].leadsTo(none)
	}
	return kept
}

// heirsOf returns for each corner of an older network the same one here, or none.
func (n *network) heirsOf(old *network) []NodeID {
	heirs, next := slices.Repeat([]NodeID{none}, len(old.posts)), 0
	for i := range old.posts {
		at, c := old.posts[i].spot.At, &old.corners[i]
		for next < len(n.posts) && byPlace(n.posts[next].spot.At, at) < 0 {
			next++
		}
		if next < len(n.posts) && n.posts[next].spot.At == at && n.corners[next].before == c.before && n.corners[next].after == c.after {
			heirs[i] = NodeID(next)
		}
	}
	return heirs
}
