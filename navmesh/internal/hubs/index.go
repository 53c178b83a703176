package hubs

import (
	"math"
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
	rooms   []room
	cones   []cone
	// shelves has one more than there are wedges, to end the last.
	shelves  []shelf
	entries  []entry
	openings []outlook
	steps    []step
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

// An outlook is a wedge and, in its low bits, how many of the wedge's entries
// and then openings may be taut. A few that aren't do no harm: all are real ways.
type outlook uint32

// A shelf is where a wedge's entries and openings begin. Both are in order of swing.
type shelf struct{ entry, opening uint32 }

type entry struct {
	hub  int32
	dist uint32
	// next is the first step toward the hub.
	next int32
}

// A step is a corner on the way to a hub, which is the last.
type step struct{ corner, next int32 }

// Bytes returns the memory that the index takes.
func (x *Index) Bytes() int {
	total := sizeOf[lattice.Point](len(x.places)) + sizeOf[Corner](len(x.corners)) + sizeOf[room](len(x.rooms)) +
		sizeOf[cone](len(x.cones)) + sizeOf[shelf](len(x.shelves)) + sizeOf[entry](len(x.entries)) +
		sizeOf[outlook](len(x.openings)) + sizeOf[step](len(x.steps)) + sizeOf[[]edge](len(x.rest))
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

func (x *Index) outlook(w wedge, count int32) outlook {
	return outlook(w)<<x.countBits | outlook(min(count, 1<<x.countBits-1))
}

func (x *Index) wedgeOf(o outlook) wedge { return wedge(o >> (x.countBits & 31)) }

// shelved returns the run of entries that an outlook takes in, and how many
// openings beyond them. A count too large for its bits stands for all.
func (x *Index) shelved(o outlook) (first, end, openings uint32) {
	most := uint32(1)<<(x.countBits&31) - 1
	count := uint32(o) & most
	if count == most {
		count = math.MaxInt32
	}
	shelves := x.shelves[x.wedgeOf(o):][:2]
	first = shelves[0].entry
	end = min(first+count, shelves[1].entry)
	return first, end, min(first+count-end, shelves[1].opening-shelves[0].opening)
}

func (x *Index) count(length float64) uint32 { return uint32(int64(float64(length*x.perUnit) + 0.5)) }
