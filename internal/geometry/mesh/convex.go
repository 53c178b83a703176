package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/work"
)

// Triangles are merged greedily: diagonals go in the order of their rank, each if the
// face stays strictly convex. A rank depends on the two ends alone, so a diagonal's
// fate depends only on those of earlier rank in the faces beside it.

// rankOf puts long diagonals first. Among those of about one length the order is
// scattered, or along a row of tiles each would depend on the one before.
func rankOf(a, b lattice.Point) uint32 {
	length := math.Float32bits(float32(a.Dist(b)))
	return ^(length>>15)<<16 | uint32((a.Key()+b.Key())*0x9e3779b97f4a7c15>>48)
}

// compareDiagonals is a total order, in which the rank comes first.
func compareDiagonals(a, b, c, d lattice.Point) int {
	return cmp.Or(
		cmp.Compare(rankOf(a, b), rankOf(c, d)),
		cmp.Compare(min(a.Key(), b.Key()), min(c.Key(), d.Key())),
		cmp.Compare(max(a.Key(), b.Key()), max(c.Key(), d.Key())))
}

// A turn holds the rank of a diagonal or a portal, over one of its half-edges.
type turn = uint64

func (d *draft) turnOf(e int32) turn { return turn(rankOf(d.ends(e)))<<32 | turn(e) }

func (d *draft) compareTurns(s, t turn) int {
	if s>>32 != t>>32 {
		return cmp.Compare(s, t)
	}
	a, b := d.ends(int32(s))
	p, q := d.ends(int32(t))
	return compareDiagonals(a, b, p, q)
}

// hasTurn picks one half of each diagonal, and the portals that would be diagonals.
func (d *draft) hasTurn(e int32) bool {
	if twin := d.edges[e].twin; twin != None {
		return e < twin && d.isDiagonal(e)
	}
	return d.cavity != nil && d.isOpen(e)
}

func (d *draft) merge() {
	turns := make([]turn, 0, len(d.edges)/2)
	for e := range int32(len(d.edges)) {
		if d.meter.Tick(int(4*e + 3)); d.hasTurn(e) {
			turns = append(turns, d.turnOf(e))
		}
	}
	work.Sort(d.meter, turns)
	for first, end := 0, 1; first < len(turns); first, end = end, end+1 {
		for end < len(turns) && turns[end]>>32 == turns[first]>>32 {
			end++
		}
		if end-first > 1 {
			slices.SortFunc(turns[first:end], d.compareTurns)
		}
	}
	for i := 0; i < len(turns); i++ {
		d.meter.Spend(1)
		e := int32(turns[i])
		if d.edges[e].twin == None {
			if d.portalStays(e) {
				continue
			}
			turns = d.absorbInTurn(turns, i)
		}
		d.tryMerge(e)
	}
}

func (d *draft) tryMerge(e int32) {
	edge := &d.edges[e]
	twin := &d.edges[edge.twin]
	if lattice.Orient(d.before(e), edge.from, d.after(edge.twin)) <= 0 || lattice.Orient(d.before(edge.twin), twin.from, d.after(e)) <= 0 {
		return
	}
	one, other := d.faceOf(e), d.faceOf(edge.twin)
	if one.sides+other.sides-2 > MaxSides {
		return
	}
	other.parent, one.sides = one.parent, one.sides+other.sides-2
	d.link(edge.prev, twin.next)
	d.link(twin.prev, edge.next)
	edge.next, twin.next = None, None
}
