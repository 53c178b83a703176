package mesh

import (
	"math/bits"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/work"
)

const (
	// leafLines is the most in a leaf, but for the two exceptions below.
	leafLines = 64
	// Long slivers cross many leaves each. Not splitting what is mostly such keeps the memory linear.
	facesPerLine = 16
	leastShift   = 5
)

func (n *node) splits(at square) bool {
	return n.lines > leafLines && n.faces <= facesPerLine*n.lines && at.shift > leastShift
}

// A filer makes a new version of the index, from the faces that came and went.
type filer struct {
	mesh  *Mesh
	meter *work.Meter
	gone  *Set
	// outlines has each face that is filed, whose corners lie in one list.
	outlines []outline
	corners  []corner
	// levels has the batches of the descent, by the shift of their squares.
	levels [31][4]batch
}

// An outline is a copy of a face, which may be gone by the time that it is filed.
type outline struct {
	face, first int32
	bounds      lattice.Box
	sides       uint8
	lines       uint8
	// sign is −1 for a face that is gone, and else 1.
	sign int8
}

type corner struct {
	lattice.Point
	startsLine bool
}

func (m *Mesh) newIndex(meter *work.Meter, faces []int32) node {
	f := filer{outlines: make([]outline, 0, len(faces)), corners: make([]corner, 0, m.end)}
	f.begin(m, meter)
	for _, face := range faces {
		f.add(face, false)
	}
	return f.file(node{}, &Set{})
}

func (f *filer) begin(m *Mesh, meter *work.Meter) {
	f.mesh, f.meter, f.outlines, f.corners = m, meter, f.outlines[:0], f.corners[:0]
}

func (f *filer) add(face int32, isGone bool) {
	f.meter.Spend(2)
	m := f.mesh
	sides := m.Sides(face)
	o := outline{face: face, first: int32(len(f.corners)), bounds: boundsOf(sides), sides: uint8(len(sides)), sign: 1}
	if isGone {
		o.sign = -1
	}
	region := m.Region(face)
	for i := range sides {
		isLine := sides[i].Twin == None || m.Region(m.FaceOf(sides[i].Twin)) != region
		if isLine {
			o.lines++
		}
		f.corners = append(f.corners, corner{sides[i].From, isLine})
	}
	f.outlines = append(f.outlines, o)
}

// file returns the index with the faces that were added. gone holds those that are gone.
func (f *filer) file(index node, gone *Set) node {
	f.gone = gone
	all := &f.levels[root.shift][0]
	all.clear()
	for i := range f.outlines {
		all.add(int32(i), &f.outlines[i], int32(f.outlines[i].lines))
	}
	index = f.update(index, root, all)
	f.mesh, f.meter = nil, nil
	return index
}

// A batch is the outlines that may touch one node, and what they add to its counts.
type batch struct {
	outlines     []int32
	faces, lines int32
}

func (b *batch) clear() { *b = batch{outlines: b.outlines[:0]} }

func (b *batch) add(i int32, o *outline, lines int32) {
	b.outlines = append(b.outlines, i)
	b.faces += int32(o.sign)
	b.lines += int32(o.sign) * lines
}

// update files a batch under a node.
func (f *filer) update(n node, at square, b *batch) node {
	if len(b.outlines) == 0 {
		return n
	}
	old := n
	n.faces, n.lines = n.faces+b.faces, n.lines+b.lines
	if n.splits(at) != (old.kids != nil) && old.faces > 0 {
		b.outlines = f.appendKept(f.dropGone(b.outlines), &old, at)
		n.kids, n.entries = nil, nil
	}
	if !n.splits(at) {
		n.entries = f.leaf(n.entries, at, b.outlines)
		return n
	}
	var kids [4]node
	if n.kids != nil {
		kids = *n.kids
	}
	batches := &f.levels[at.shift-1]
	f.deal(batches, at, b.outlines)
	for k := range kids {
		kids[k] = f.update(kids[k], at.quarter(k), &batches[k])
	}
	n.kids = &kids
	return n
}

// deal parts outlines among the quarters of a square.
func (f *filer) deal(batches *[4]batch, at square, outlines []int32) {
	for k := range batches {
		batches[k].clear()
	}
	box := at.box()
	for turn, i := range outlines {
		f.meter.Tick(8*turn + 7)
		o := &f.outlines[i]
		first, last := at.quarterOf(o.bounds.Min), at.quarterOf(o.bounds.Max)
		if first == last && box.Contains(o.bounds.Min) && box.Contains(o.bounds.Max) {
			batches[first].add(i, o, int32(o.lines))
			continue
		}
		for k := first; k <= last; k++ {
			if inner := at.quarter(k).box(); f.mayTouch(o, inner) {
				batches[k].add(i, o, f.linesIn(o, inner))
			}
		}
	}
}

func (f *filer) dropGone(outlines []int32) []int32 {
	return slices.DeleteFunc(outlines, func(i int32) bool { return f.outlines[i].sign < 0 })
}

// appendKept appends the faces under a node that stay, for it to be split or joined.
func (f *filer) appendKept(dst []int32, old *node, at square) []int32 {
	var seen Set
	old.leavesIn(at, new(at.box()), func(leaf *node, _ square) bool {
		for _, e := range leaf.entries {
			if !f.gone.Has(e.face) && seen.Add(e.face) {
				dst = append(dst, int32(len(f.outlines)))
				f.add(e.face, false)
			}
		}
		return true
	})
	return dst
}

func (f *filer) linesIn(o *outline, box lattice.Box) (lines int32) {
	for _, c := range f.corners[o.first:][:o.sides] {
		if c.startsLine && box.Contains(c.Point) {
			lines++
		}
	}
	return lines
}

// mayTouch is true of one of a box's quarters at least, if it is of the box.
func (f *filer) mayTouch(o *outline, box lattice.Box) bool {
	if !box.Intersects(o.bounds) {
		return false
	}
	corners := f.corners[o.first:][:o.sides]
	last := corners[len(corners)-1].Point
	if box.Contains(last) {
		return true
	}
	// A sliver may pass between the last lattice points of one quarter and the first of the next.
	box.Max.X, box.Max.Y = box.Max.X+1, box.Max.Y+1
	for _, c := range corners {
		if box.RightOf(last, c.Point) {
			return false
		}
		last = c.Point
	}
	return true
}

// leaf returns a leaf's entries without the faces that are gone, and with those that came.
func (f *filer) leaf(old []entry, at square, outlines []int32) []entry {
	fresh := f.dropGone(outlines)
	lost := len(outlines) - len(fresh)
	work.SortFunc(f.meter, fresh, func(i, j int32) int {
		a, b := &f.outlines[i], &f.outlines[j]
		if p, q := f.corners[a.first].Point, f.corners[b.first].Point; p != q {
			return compareZ(p, q)
		}
		return f.mesh.Compare(a.face, b.face)
	})
	entries := make([]entry, 0, len(old)-lost+len(fresh))
	take := func() {
		o := &f.outlines[fresh[0]]
		entries, fresh = append(entries, entry{o.face, f.cellsOf(o, at)}), fresh[1:]
	}
	for _, e := range old {
		if lost > 0 && f.gone.Has(e.face) {
			continue
		}
		for len(fresh) > 0 && f.mesh.Compare(f.outlines[fresh[0]].face, e.face) < 0 {
			take()
		}
		entries = append(entries, e)
	}
	for len(fresh) > 0 {
		take()
	}
	return entries
}

// cellsOf returns the cells that a face touches, and perhaps a few beside them.
func (f *filer) cellsOf(o *outline, at square) (touched cells) {
	boxed, top, bottom := at.cells(o.bounds), at.row(o.bounds.Min.Y), at.row(o.bounds.Max.Y)
	if bits.OnesCount32(uint32(boxed)) <= 3 {
		return boxed
	}
	height := int32(1) << (at.shift - rowShift)
	for row := top; row <= bottom; row++ {
		y := at.min.Y + row*height
		if low, high := spanBetween(f.corners[o.first:][:o.sides], y, y+height); high >= at.min.X && low <= at.box().Max.X+1 {
			touched |= at.between(low, high) << (columns * row)
		}
	}
	return touched & boxed
}

// spanBetween bounds the x of a face between two heights.
func spanBetween(corners []corner, top, bottom int32) (low, high int32) {
	low, high = lattice.Limit, -lattice.Limit
	last := corners[len(corners)-1].Point
	for _, c := range corners {
		a, b := last, c.Point
		if last = b; a.Y > b.Y {
			a, b = b, a
		}
		if b.Y < top || a.Y > bottom {
			continue
		}
		from, to := a.X, b.X
		if a.Y < top {
			from = a.X + int32(float64(b.X-a.X)*float64(top-a.Y)/float64(b.Y-a.Y))
		}
		if b.Y > bottom {
			to = a.X + int32(float64(b.X-a.X)*float64(bottom-a.Y)/float64(b.Y-a.Y))
		}
		low, high = min(low, from-2, to-2), max(high, from+2, to+2)
	}
	return low, high
}
