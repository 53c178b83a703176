package grid

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/gridless/gridless/geom"
)

const (
	blockShift  = 2
	blocksAside = tileSide >> blockShift
	mostListed  = 24 // past this many edges in a block, the Space is as quick
	// leastSlant is how far, in cells, a line must move across an edge to cross it
	// at a point. A flatter one runs in the border's blur for long.
	leastSlant = 1.0 / 32
)

// An edge is a wall or a border, measured in columns and rows.
type edge struct {
	geom.Segment
	normal geom.Vec
}

// edges lists, for each block of 4 × 4 cells of a tile, the edges that pass among
// the nodes about those cells. Nil is none.
type edges struct {
	all     []edge
	first   [blocksAside*blocksAside + 1]uint16
	listed  []uint16
	crowded [blocksAside]uint16 // the blocks with too many to list
}

func (s *sampler) listEdges(borders []geom.Segment) *edges {
	if len(borders) == 0 {
		return nil
	}
	// The order in which the mesh lists them may change with an edit some way off.
	slices.SortFunc(borders, func(a, b geom.Segment) int {
		return cmp.Or(cmp.Compare(a.A.Y, b.A.Y), cmp.Compare(a.A.X, b.A.X), cmp.Compare(a.B.Y, b.B.Y), cmp.Compare(a.B.X, b.B.X))
	})
	e, lists := new(edges), &s.lists
	for i := range lists {
		lists[i] = lists[i][:0]
	}
	for _, b := range borders {
		var blocks [blocksAside]uint16
		band := s.along(b, geom.R(-1, -1, 2, 2).Grow(2*s.epsilon()/s.Spacing), s.box)
		for y := band.Y0; y <= band.Y1; y++ {
			if x0, x1 := band.cols(y); x0 <= x1 {
				blocks[y&TileMask>>blockShift] |= uint16(2<<(x1&TileMask>>blockShift) - 1<<(x0&TileMask>>blockShift))
			}
		}
		wanted := false
		for row, columns := range blocks {
			for ; columns != 0; columns &= columns - 1 {
				if list := &lists[row*blocksAside+bits.TrailingZeros16(columns)]; len(*list) < mostListed {
					*list, wanted = append(*list, uint16(len(e.all))), true
				} else {
					e.crowded[row] |= columns & -columns
				}
			}
		}
		if wanted {
			local := geom.Segment{A: s.Local(b.A), B: s.Local(b.B)}
			e.all = append(e.all, edge{local, local.B.Sub(local.A).Unit().Perp()})
		}
	}
	if len(e.all) == 0 {
		return nil
	}
	for i, list := range lists {
		e.listed = append(e.listed, list...)
		e.first[i+1] = uint16(len(e.listed))
	}
	return e
}

func (e *edges) bytes() int {
	if e == nil {
		return 0
	}
	return int(unsafe.Sizeof(*e)) + cap(e.all)*int(unsafe.Sizeof(edge{})) + 2*cap(e.listed)
}

// A crossing is what the listed edges tell of a short line.
type crossing uint8

const (
	crossesNone crossing = iota
	crossesOne
	crossesSome
	unsure
)

// cross follows a line from a point of a cell to one of the sixteen nodes about
// it. If it crosses just one edge, it also returns the share that lies before that.
func (e *edges) cross(x, y int, from, to geom.Vec, epsilon float64) (found crossing, share float64) {
	if e == nil {
		return crossesNone, 0
	}
	row, column := y&TileMask>>blockShift, x&TileMask>>blockShift
	if e.crowded[row]>>column&1 != 0 {
		return unsure, 0
	}
	block, way := row*blocksAside+column, to.Sub(from)
	for _, i := range e.listed[e.first[block]:e.first[block+1]] {
		edge := &e.all[i]
		start := edge.A.Sub(from)
		before, after := edge.normal.Dot(start), edge.normal.Dot(edge.A.Sub(to))
		if oneSide(before, after, epsilon) {
			continue
		}
		a, b := way.Cross(start), way.Cross(edge.B.Sub(from))
		switch aside := 3 * epsilon; { // no such line is three cells long
		case oneSide(a, b, aside):
		case oneSide(before, -after, epsilon) && math.Abs(before-after) > leastSlant && oneSide(a, -b, aside):
			found, share = min(found+1, crossesSome), before/(before-after)
		default:
			return unsure, 0
		}
	}
	return found, share
}

// A Viewpoint is a point from which to look at the sixteen nodes about it. It answers
// as the Space would, but asks it only where the tile's own lists leave a doubt.
// It needs Config.NearWalls.
type Viewpoint struct {
	// Local is the point in columns and rows.
	Local geom.Vec
	// Nodes are those about it.
	Nodes Box

	prices *Pricer
	point  geom.Vec
	tile   *Tile
	x, y   int
	unit   float64 // the cost of the ground at the point; 0 until found, NaN if unsure
}

// LookFrom sets up a Viewpoint. It reports false for a point far out of bounds.
func (p *Pricer) LookFrom(l *Viewpoint, at geom.Vec) bool {
	local := p.Local(at)
	if !(local.X > -1 && local.Y > -1 && local.X < float64(p.Cols+1) && local.Y < float64(p.Rows+1)) {
		return false
	}
	x, y := min(int(local.X), p.Cols-1), min(int(local.Y), p.Rows-1)
	l.Local, l.Nodes = local, p.All().Meet(Box{x - 1, y - 1, x + 2, y + 2})
	l.prices, l.point, l.tile, l.x, l.y, l.unit = p, at, p.Tile(x, y), x, y, 0
	return true
}

func (l *Viewpoint) cross(e *edges, x, y int) (crossing, float64) {
	return e.cross(l.x, l.y, l.Local, geom.V(float64(x), float64(y)), l.prices.localEpsilon)
}

// Sees reports whether the straight walk to a walkable node is clear.
func (l *Viewpoint) Sees(x, y int) bool {
	if found, _ := l.cross(l.tile.walls, x, y); found != unsure {
		return found == crossesNone
	}
	return l.prices.Space.Clear(l.point, l.prices.At(x, y))
}

// Mean returns the cost of a unit of length on the way to a node that it sees.
func (l *Viewpoint) Mean(x, y int) float64 {
	p := l.prices
	switch found, share := l.cross(l.tile.borders, x, y); {
	case found == crossesNone:
		return p.PricesAt(x, y).Unit
	case found == crossesOne && !math.IsNaN(l.ownUnit()):
		return float64(share*l.unit) + float64((1-share)*p.PricesAt(x, y).Unit)
	}
	return p.meanCost(l.point, p.At(x, y), p.Rules)
}

// ownUnit takes the cost at the point from a node on the same ground.
func (l *Viewpoint) ownUnit() float64 {
	for i := 0; i < 4 && l.unit == 0; i++ {
		if x, y := l.x+i&1, l.y+i>>1; l.Nodes.holds(x, y) && l.prices.OpenAt(x, y) {
			border, _ := l.cross(l.tile.borders, x, y)
			if wall, _ := l.cross(l.tile.walls, x, y); border == crossesNone && wall == crossesNone {
				l.unit = l.prices.PricesAt(x, y).Unit
			}
		}
	}
	if l.unit == 0 {
		l.unit = math.NaN()
	}
	return l.unit
}
