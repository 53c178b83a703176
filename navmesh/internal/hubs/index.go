package hubs

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// An Index is a finished bake. It never changes.
type Index struct {
	mesh *mesh.Mesh
	// places and corners are indexed by a corner's number.
	places  []lattice.Point
	corners []Corner
	buckets []bucket
	cones   []cone
	// starts has one more than there are wedges, to end the last.
	starts     []labelStart
	entries    []entry
	firstEdges []labelRef
	steps      []step
	// rest holds by wedge the edges that a query must still search, if the
	// budget ran out before the hubs covered every path.
	rest [][]edge
	// unit is the length, in lattice steps, in which entries count. Half a path
	// takes no more than 31 bits.
	unit, perUnit float64
	countBits     uint8
}

// A Corner is one at which a path may turn.
type Corner struct {
	// Turn is where a path reports it, in world units, unless the world has thin walls.
	Turn geom.Vec
	Wall int32
}

// A labelRef names a wedge's label and, in its low bits, how many of its entries
// and then of the wedge's first edges may be taut.
// A few that aren't do no harm: all are real ways.
type labelRef uint32

// A labelStart is where a wedge's entries and first edges begin. Both are in order of bearing.
type labelStart struct{ entry, firstEdge uint32 }

// An entry of a wedge's label is the distance to one hub, in the index's unit.
type entry struct {
	hub  int32
	dist uint32
	// next is the first step toward the hub.
	next int32
}

// A step is a corner on the way to a hub, which is the last.
type step struct{ corner, next int32 }

// newIndex returns an index with all that follows from the mesh alone, and no cones or labels.
func newIndex(g *graph) *Index {
	x := &Index{mesh: g.mesh, buckets: g.buckets, starts: make([]labelStart, len(g.fans)+1)}
	x.countBits = uint8(min(32-bits.Len(uint(len(g.fans))), 30))
	x.places, x.corners = make([]lattice.Point, len(g.corners)), make([]Corner, len(g.corners))
	for i, c := range g.corners {
		x.places[i], x.corners[i] = c.at, Corner{g.mesh.Turn(c.wall, c.at.Vec(), c.at.Vec()), c.wall}
	}
	return x
}

// unitFor returns the unit in which half a path fits 31 bits: the longest way to
// a hub, a leg to a corner and a first edge, and a diagonal to spare.
func unitFor(m *mesh.Mesh, longest float64) float64 {
	return (longest + float64(3*m.Frame.Guard.Diagonal())) / math.MaxInt32
}

// Bytes returns the memory that the index takes.
func (x *Index) Bytes() int {
	total := sizeOf[lattice.Point](len(x.places)) + sizeOf[Corner](len(x.corners)) + sizeOf[bucket](len(x.buckets)) +
		sizeOf[cone](len(x.cones)) + sizeOf[labelStart](len(x.starts)) + sizeOf[entry](len(x.entries)) +
		sizeOf[labelRef](len(x.firstEdges)) + sizeOf[step](len(x.steps)) + sizeOf[[]edge](len(x.rest))
	for _, fan := range x.rest {
		total += sizeOf[edge](len(fan))
	}
	return total
}

func sizeOf[T any](count int) int {
	var element T
	return count * int(unsafe.Sizeof(element))
}

// Complete reports whether the hubs cover every path, so that no query searches.
func (x *Index) Complete() bool { return x.rest == nil }

// Corner returns a corner of a route.
func (x *Index) Corner(number int32) *Corner { return &x.corners[number] }

// Place returns where a corner lies on the lattice.
func (x *Index) Place(number int32) lattice.Point { return x.places[number] }

func (x *Index) labelRef(w wedge, count int32) labelRef {
	return labelRef(w)<<x.countBits | labelRef(min(count, 1<<x.countBits-1))
}

func (x *Index) wedgeOf(o labelRef) wedge { return wedge(o >> (x.countBits & 31)) }

// tautRun returns the run of entries that a labelRef takes in, and how many
// first edges beyond them. A count too large for its bits stands for all.
func (x *Index) tautRun(o labelRef) (first, end, firstEdges uint32) {
	most := uint32(1)<<(x.countBits&31) - 1
	count := uint32(o) & most
	if count == most {
		count = math.MaxInt32
	}
	starts := x.starts[x.wedgeOf(o):][:2]
	first = starts[0].entry
	end = min(first+count, starts[1].entry)
	return first, end, min(first+count-end, starts[1].firstEdge-starts[0].firstEdge)
}

func (x *Index) count(length float64) uint32 { return uint32(int64(float64(length*x.perUnit) + 0.5)) }
