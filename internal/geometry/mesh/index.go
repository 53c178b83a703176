package mesh

import (
	"iter"
	"math"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
)

// An index lists the faces that touch each cell of a grid. The grid's lines lie
// at quantiles of the vertices, so a village in a vast world gets small cells.
type index struct {
	x, y *axis
	// A page starts with cellsPerPage+1 offsets into the rest of itself.
	pages [][]int32
	// faces is how many there were when the lines were drawn.
	faces int32
}

const cellsPerPage = 64

type axis struct {
	// Strip i runs from cuts[i] up to, and without, cuts[i+1].
	cuts []int32
	// hints gives the strip at the start of each equal stretch of the lattice.
	hints [stretches + 1]uint16
}

const (
	stretchShift = 19
	stretches    = 2*lattice.Limit>>stretchShift + 1
)

func newAxis(sorted []int32, strips int) *axis {
	a := &axis{cuts: []int32{-lattice.Limit}}
	for i := 1; i < strips; i++ {
		a.cuts = append(a.cuts, sorted[i*len(sorted)/strips])
	}
	a.cuts = append(slices.Compact(a.cuts), lattice.Limit+1)
	strip := 0
	for i := range a.hints {
		for strip+1 < a.strips() && int(a.cuts[strip+1]) <= i<<stretchShift-lattice.Limit {
			strip++
		}
		a.hints[i] = uint16(strip)
	}
	return a
}

func (a *axis) strips() int { return len(a.cuts) - 1 }

func (a *axis) strip(at int32) int {
	stretch := (min(max(at, -lattice.Limit), lattice.Limit) + lattice.Limit) >> stretchShift
	low, high := int(a.hints[stretch]), int(a.hints[stretch+1])
	for low < high {
		if middle := (low + high + 1) / 2; a.cuts[middle] <= at {
			low = middle
		} else {
			high = middle - 1
		}
	}
	return low
}

type entry struct{ cell, face int32 }

func newIndex(m *Mesh) index {
	xs, ys := []int32{0}, []int32{0}
	count, stride := 0, int(m.faces)/8192+1
	for face := range m.Faces() {
		if count++; count%stride == 0 {
			p := m.Sides(face)[count%3].From
			xs, ys = append(xs, p.X), append(ys, p.Y)
		}
	}
	slices.Sort(xs)
	slices.Sort(ys)
	spread := func(sorted []int32) float64 { return float64(sorted[len(sorted)*9/10]-sorted[len(sorted)/10]) + 1 }
	aspect := min(max(spread(xs)/spread(ys), 1.0/64), 64)

	// Fans of long slivers cross many cells each; then coarser cells keep the memory linear.
	entries := make([]entry, 0, 6*m.faces)
	for cells := float64(m.faces); ; cells /= 16 {
		ix := index{faces: m.faces}
		ix.x, ix.y = newAxis(xs, int(math.Sqrt(cells*aspect))+1), newAxis(ys, int(math.Sqrt(cells/aspect))+1)
		entries = entries[:0]
		fits := func() bool { return len(entries) <= 32*int(m.faces) }
		for face := range m.Faces() {
			if entries = ix.appendCells(entries, m, face); !fits() {
				break
			}
		}
		if fits() {
			ix.fill(entries)
			return ix
		}
	}
}

// appendCells lists the cells that a face touches, and perhaps a few beside them.
func (ix *index) appendCells(entries []entry, m *Mesh, face int32) []entry {
	sides := m.Sides(face)
	box := boundsOf(sides)
	left, right, top, bottom := ix.x.strip(box.Min.X), ix.x.strip(box.Max.X), ix.y.strip(box.Min.Y), ix.y.strip(box.Max.Y)
	for row := top; row <= bottom; row++ {
		first, last := left, right
		if left < right && top < bottom {
			low, high := spanBetween(sides, ix.y.cuts[row], ix.y.cuts[row+1])
			first, last = max(left, ix.x.strip(low)), min(right, ix.x.strip(high))
		}
		for column := first; column <= last; column++ {
			entries = append(entries, entry{int32(row*ix.x.strips() + column), face})
		}
	}
	return entries
}

// spanBetween bounds the x of a face between two heights.
func spanBetween(sides []Edge, top, bottom int32) (low, high int32) {
	low, high = lattice.Limit, -lattice.Limit
	last := sides[len(sides)-1].From
	for i := range sides {
		a, b := last, sides[i].From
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

func (ix *index) fill(entries []entry) {
	ix.pages = make([][]int32, ix.x.strips()*ix.y.strips()/cellsPerPage+1)
	starts := make([]int32, len(ix.pages)+1)
	for _, e := range entries {
		starts[e.cell/cellsPerPage+1]++
	}
	for i := range ix.pages {
		starts[i+1] += starts[i]
	}
	sorted, next := make([]entry, len(entries)), slices.Clone(starts)
	for _, e := range entries {
		sorted[next[e.cell/cellsPerPage]] = e
		next[e.cell/cellsPerPage]++
	}
	for i := range ix.pages {
		ix.pages[i] = newPage(sorted[starts[i]:starts[i+1]])
	}
}

func newPage(entries []entry) []int32 {
	page := make([]int32, cellsPerPage+1+len(entries))
	for _, e := range entries {
		page[e.cell%cellsPerPage]++
	}
	end := int32(cellsPerPage + 1)
	for i := range cellsPerPage + 1 {
		end += page[i]
		page[i] = end
	}
	for _, e := range slices.Backward(entries) {
		page[e.cell%cellsPerPage]--
		page[page[e.cell%cellsPerPage]] = e.face
	}
	return page
}

// patched returns the index with faces of the old mesh gone and some of the new added.
func (ix index) patched(old *Mesh, gone *Set, m *Mesh, added []int32) index {
	var entries []entry
	for _, face := range gone.List {
		entries = ix.appendCells(entries, old, face)
	}
	lost := len(entries)
	for _, face := range added {
		entries = ix.appendCells(entries, m, face)
	}
	gains := map[int32][]entry{}
	for i, e := range entries {
		gain := gains[e.cell/cellsPerPage]
		if i >= lost {
			gain = append(gain, e)
		}
		gains[e.cell/cellsPerPage] = gain
	}
	ix.pages = slices.Clone(ix.pages)
	for number, gain := range gains {
		entries = append(entries[:0], gain...)
		for cell := number * cellsPerPage; cell < (number+1)*cellsPerPage; cell++ {
			for _, face := range ix.cell(int(cell)) {
				if !gone.Has(face) {
					entries = append(entries, entry{cell, face})
				}
			}
		}
		ix.pages[number] = newPage(entries)
	}
	return ix
}

func (ix *index) cell(number int) []int32 {
	page, i := ix.pages[uint(number)/cellsPerPage], uint(number)%cellsPerPage
	return page[page[i]:page[i+1]]
}

func (ix *index) at(column, row int) []int32 { return ix.cell(row*ix.x.strips() + column) }

func (ix *index) bytes() int {
	total := 4*(len(ix.x.cuts)+len(ix.y.cuts)) + 4*len(ix.x.hints) + 24*len(ix.pages)
	for _, page := range ix.pages {
		total += 4 * len(page)
	}
	return total
}

// Locate returns a face that holds p, or None.
func (m *Mesh) Locate(p lattice.Point) int32 {
	for _, face := range m.index.at(m.index.x.strip(p.X), m.index.y.strip(p.Y)) {
		if m.Holds(face, p) {
			return face
		}
	}
	return None
}

// FacesNear yields each face that touches the box, some of them often, and a few others.
func (m *Mesh) FacesNear(box lattice.Box) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		ix := &m.index
		left, right := ix.x.strip(box.Min.X), ix.x.strip(box.Max.X)
		for row, bottom := ix.y.strip(box.Min.Y), ix.y.strip(box.Max.Y); row <= bottom; row++ {
			for column := left; column <= right; column++ {
				for _, face := range ix.at(column, row) {
					if !yield(face) {
						return
					}
				}
			}
		}
	}
}
