package sectors

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// A graph joins the points of a sector that see each other over one terrain. In
// order, they are the overlay's nodes, vertices and Steiner points on the borders of
// terrain, reflex vertices, and feet of perpendiculars on those borders.
type graph struct {
	points []geom.Vec
	// doors has one for each node, and chain the next node of its face.
	doors []door
	chain []int32
	// radii has, for each point on a border, how far from it a way may truly cross.
	radii []float32
	// walls has, for each reflex vertex, the directions of the wall that leaves it and of the one that leads to it.
	walls [][2]lattice.Point
	// corners names the first of those by its place in a cut.
	corners []localEdge
	// The arcs of point i run from starts[i] up to starts[i+1].
	starts []int32
	arcs   []arc
	// slots has one for each half-edge of the sector's faces, and faces where each face's begin.
	slots []slot
	faces []graphFace
	// steiners has one for each slot, in a sector with several terrains.
	steiners []run
	// reflex is the first point that is a reflex vertex.
	reflex int32
	// junctions are the points at which a border of terrain meets a wall. Only an index with no slack keeps them.
	junctions []int32
}

func (g *graph) endAt(point int32) end {
	if int(point) < len(g.doors) {
		return end{at: g.points[point], leeway: g.doors[point].leeway()}
	}
	return end{at: g.points[point], radius: g.radiusAt(point)}
}

func (g *graph) radiusAt(point int32) float64 {
	if i := uint(int(point) - len(g.doors)); i < uint(len(g.radii)) {
		return float64(g.radii[i])
	}
	return 0
}

type localEdge struct{ local, side uint16 }

type graphFace struct{ slots, nodes int32 }

type slot struct {
	// beyond is the place of the next face, or closed, or border.
	beyond int16
	// vertex is the point at the half-edge's start.
	vertex uint16
}

// A run is the Steiner points along a half-edge.
type run struct{ first, end uint16 }

const (
	// closed is a wall or an edge outside the sector; border lies between two terrains.
	closed, border = -1, -2
	noPoint        = math.MaxUint16
)

// An arc is one of a pair.
type arc struct {
	to way
	// span is a float of 5 and 11 bits, from half a step of the lattice on. It is up to 0.05% too low.
	span uint16
}

const spanShift, leastSpan = 52 - 11, 1022 << 52

// No arc is free, so the arcs back from a point never form a loop.
func newArc(to, terrain int32, length float64) arc {
	span := (math.Float64bits(max(length, 0.5)) - leastSpan) >> spanShift
	return arc{way(terrain<<pointBits | to), uint16(min(span, math.MaxUint16))}
}

func (a arc) length() float64 { return math.Float64frombits(uint64(a.span)<<spanShift + leastSpan) }

// A way is the first leg of one back to where a search began: its terrain, over the point that it leads to.
type way uint16

const (
	pointBits = 11
	// mostPoints leaves room for seeded, the way of a point at which the search began.
	mostPoints     = 1<<pointBits - 1
	seeded     way = mostPoints
)

func (w way) point() int32   { return int32(w & mostPoints) }
func (w way) terrain() int32 { return int32(w >> pointBits) }

func (g *graph) bytes() int {
	return 16*(len(g.points)+len(g.walls)) + 4*(len(g.starts)+len(g.radii)+len(g.chain)+len(g.corners)+len(g.slots)+len(g.steiners)+len(g.arcs)+len(g.junctions)) + 8*len(g.faces)
}

// cornerAt returns the mesh's name for a reflex point, by a cut. It is none for other points, and with no cut.
func (g *graph) cornerAt(point int32, c *cut) int32 {
	if i := uint32(point - g.reflex); c != nil && int(i) < len(g.corners) {
		return c.faces[g.corners[i].local].face + int32(g.corners[i].side)
	}
	return none
}
