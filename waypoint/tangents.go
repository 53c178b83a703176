package waypoint

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/visibility"
)

// A tangentFinder finds the corners to which a tangent line leads from a point.
type tangentFinder struct {
	sweep   visibility.Sweep
	network *network
	from    lattice.Point
	found   []NodeID
	// seen holds all the ground that the last sweep saw.
	seen lattice.Box
}

// find returns the corners in order. One that is seen only along a tangent to a
// nearer one may be left out.
func (f *tangentFinder) find(n *network, from mesh.Spot) []NodeID {
	f.network, f.from, f.found, f.seen = n, from.At, f.found[:0], lattice.BoxOf(from.At, from.At)
	f.sweep.Around(n.site.Mesh, from, f)
	f.network = nil
	slices.Sort(f.found)
	return slices.Compact(f.found)
}

func (f *tangentFinder) Corner(edge int32) {
	n := f.network
	if id := n.vertexOf[n.site.Corner(edge)]; n.corners[id].isTangent(n.site.Edge(edge).From.Sub(f.from)) {
		f.found = append(f.found, NodeID(id))
	}
}

func (f *tangentFinder) Window(w visibility.Window) bool {
	if f.network.site.Edge(w.Edge).Twin == mesh.None {
		f.seen = f.seen.Union(lattice.BoxOf(f.network.site.Ends(w.Edge)))
	}
	return true
}
