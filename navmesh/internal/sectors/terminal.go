package sectors

import (
	"slices"

	"github.com/gridless/gridless/navmesh/internal/search"
)

// terminals are the sectors at one end of a trip, with the costs between that end and their nodes.
type terminals struct {
	list   []terminal
	byCell search.Numbers
}

type terminal struct {
	cell    int32
	samples []sample
	// plain has the costs between the end and each node, and ports those as the search now prices them.
	// Until the terminal is attached, table is nil and they are mere bounds.
	plain, ports []float64
	table        *table
	// seeds are the points of the graph that the samples see. If isSpread, a search from those has
	// found costs and ways to all points, and origins has the seed at each that is one. If not,
	// origins has the seed that the table's way from each node leads to.
	seeds    []seed
	isSpread bool
	costs    []float64
	ways     []way
	origins  []int32
	feet     []search.Step
}

// A seed with no sample is a node at which ways begin.
type seed struct {
	point, sample int32
	// foot, unless it is 0, is one more than the place in feet of the step between the two.
	foot int32
	cost float64
	// doubt is that of its leg, once it has been asked for.
	doubt float64
}

// A sample is a point at which a walk may start or end, for a cost of its own.
type sample struct {
	place
	cost float64
	// radius is how far from it a walk may truly end.
	radius float64
	// price is that of its ground.
	price float64
}

func (t *terminals) clear() {
	for i := range t.list {
		t.list[i].table = nil
	}
	t.list = t.list[:0]
	t.byCell.Clear()
}

func (t *terminals) add(ix *Index, s sample, mayThin bool) {
	index := ix.cellAt(s.at)
	if mayThin && ix.cutOf(ix.sectorOf(index)).find(s.face) == none {
		return
	}
	i, known := t.byCell.Add(index, int32(len(t.list)))
	if !known {
		t.list = slices.Grow(t.list, 1)[:i+1]
		t.list[i].cell, t.list[i].samples = index, t.list[i].samples[:0]
	}
	// One sample stands for others that are near, in its face or the next.
	near := ix.spacingIn(ix.cells.At(index).plot) / 4
	if mayThin {
		s.radius = near
	}
	for _, other := range t.list[i].samples {
		if mayThin && other.at.Dist(s.at) < near && (other.face == s.face || ix.adjoins(other.face, s.face)) {
			return
		}
	}
	t.list[i].samples = append(t.list[i].samples, s)
}

func (ix *Index) adjoins(face, other int32) bool {
	for _, side := range ix.site.Sides(face) {
		if side.Twin != none && ix.site.FaceOf(side.Twin) == other {
			return ix.site.Region(face) == ix.site.Region(other)
		}
	}
	return false
}

func (t *terminals) setStarts(ix *Index, p *search.Problem) {
	t.clear()
	for _, start := range p.Starts {
		t.add(ix, sample{place: place{start.At.Vec(), start.Face}, price: p.Price(start.Face)}, false)
	}
}

// setGoals samples a stretch four times as closely as portal points stand.
func (t *terminals) setGoals(ix *Index, p *search.Problem) {
	goals := &p.Goals
	t.clear()
	for i := range goals.Pieces {
		piece := &goals.Pieces[i]
		for along, length := 0.0, piece.Len(); ; {
			at := piece.A
			if along > 0 {
				at = piece.A.Lerp(piece.B, along/length)
			}
			if t.add(ix, sample{place: place{at, piece.Face}, cost: goals.Remainder(at), price: p.Price(piece.Face)}, piece.IsStretch); along == length {
				break
			}
			along = min(length, along+float64(ix.spacingIn(ix.cells.At(ix.cellAt(at)).plot)/4))
		}
	}
}
