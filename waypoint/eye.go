package waypoint

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// An eye finds the corners in sight of a point by following cones of view from
// face to face, exactly and in time that grows only with what is seen.
type eye struct {
	at    lattice.Point
	found []NodeID
	// seen holds the faces that the last look entered.
	seen  lattice.Box
	faces []int32
	cones []cone
}

// A cone is the view into a face through one of its half-edges, between two directions.
type cone struct {
	entry       int32
	right, left lattice.Point
}

// look returns, in order, the corners that a line from a spot can graze. A corner
// seen only along a line that grazes a nearer one may be left out.
func (e *eye) look(n *network, from mesh.Spot) []NodeID {
	e.at, e.found, e.seen = from.At, e.found[:0], lattice.BoxOf(from.At, from.At)
	e.faces = n.AppendFacesAt(e.faces[:0], from)
	for _, face := range e.faces {
		if !n.Holds(face, e.at) {
			continue
		}
		for i := range n.Sides(face) {
			edge := face + int32(i)
			a, b := n.Ends(edge)
			e.seen = e.seen.Union(lattice.BoxOf(a, a))
			e.see(n, edge)
			e.lookThrough(n, edge, a.Sub(e.at), b.Sub(e.at))
		}
	}
	for len(e.cones) > 0 {
		c := e.cones[len(e.cones)-1]
		e.cones = e.cones[:len(e.cones)-1]
		e.cross(n, c)
	}
	slices.Sort(e.found)
	return slices.Compact(e.found)
}

// cross goes round a face from the cone's right to its left.
func (e *eye) cross(n *network, c cone) {
	for edge := n.Next(c.entry); edge != c.entry; edge = n.Next(edge) {
		from, to := n.Ends(edge)
		right, left := from.Sub(e.at), to.Sub(e.at)
		if c.right.Cross(right) >= 0 && right.Cross(c.left) >= 0 {
			e.see(n, edge)
		}
		e.seen = e.seen.Union(lattice.BoxOf(to, to))
		if right.Cross(left) <= 0 {
			continue
		}
		if c.right.Cross(right) < 0 {
			right = c.right
		}
		if left.Cross(c.left) < 0 {
			left = c.left
		}
		e.lookThrough(n, edge, right, left)
	}
}

func (e *eye) lookThrough(n *network, edge int32, right, left lattice.Point) {
	if twin := n.Edge(edge).Twin; twin != mesh.None && right.Cross(left) > 0 {
		e.cones = append(e.cones, cone{twin, right, left})
	}
}

// see notes the first point of a half-edge, if it is a corner that can be grazed from here.
func (e *eye) see(n *network, edge int32) {
	if half := n.Edge(edge); half.Flags&mesh.Reflex != 0 {
		if id := n.postOf[n.Corner(edge)]; n.corners[id].grazes(half.From.Sub(e.at)) {
			e.found = append(e.found, NodeID(id))
		}
	}
}
