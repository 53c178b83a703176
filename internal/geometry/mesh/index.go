package mesh

import (
	"iter"
	"math"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/paged"
)

// An index lists, in order, the faces that touch each cell of a grid. The grid's lines lie
// at quantiles of the vertices, so a village in a vast world gets small cells.
type index struct {
	x, y *axis
	// A tile is a square of cells. It starts with cellsPerTile+1 offsets into the rest of itself.
	tiles paged.Array[[]int32]
	// across is the number of tiles in a row.
	across int
	// faces is how many there were when the lines were drawn.
	faces int32
	// entries is the length of all lists together.
	entries int
}

const (
	tileSide     = 8
	cellsPerTile = tileSide * tileSide
)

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

// maxStrips is what a hint can count.
const maxStrips = math.MaxUint16

// cutsOf parts the lattice at quantiles of some coordinates.
func cutsOf(sorted []int32, strips int) []int32 {
	cuts := []int32{-lattice.Limit}
	for i := 1; i < strips; i++ {
		cuts = append(cuts, sorted[i*len(sorted)/strips])
	}
	return append(slices.Compact(cuts), lattice.Limit+1)
}

func newAxis(cuts []int32) *axis {
	a, strip := &axis{cuts: cuts}, 0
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
	at = min(max(at, -lattice.Limit), lattice.Limit)
	stretch := (at + lattice.Limit) >> stretchShift
	low, high := int(a.hints[stretch]), int(a.hints[stretch+1])
	for low+1 < high {
		if middle := (low + high + 1) / 2; a.cuts[middle] <= at {
			low = middle
		} else {
			high = middle - 1
		}
	}
	// The last step is a toss-up, which a sign bit decides quicker than a branch.
	return low + int(uint32(a.cuts[low+1]-at-1)>>31)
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
	// Cells are about square where the middle four fifths of the ground are, in a world up to 64 times as long as wide.
	spread := func(sorted []int32) float64 { return float64(sorted[len(sorted)*9/10]-sorted[len(sorted)/10]) + 1 }
	aspect := min(max(spread(xs)/spread(ys), 1.0/64), 64)

	// Fans of long slivers cross many cells each; then coarser cells keep the memory linear.
	for cells := float64(m.faces); ; cells /= 16 {
		ix := index{faces: m.faces}
		ix.x, ix.y = newAxis(cutsOf(xs, int(math.Sqrt(cells*aspect))+1)), newAxis(cutsOf(ys, int(math.Sqrt(cells/aspect))+1))
		if ix.enterAll(m, entriesPerFace*int(m.faces)) {
			return ix
		}
	}
}

// entriesPerFace is the most in a new index. A town has about 5.
const entriesPerFace = 32

// mostEntries is how far edits may let an index grow.
func (m *Mesh) mostEntries() int { return 2*entriesPerFace*int(m.faces) + 1<<16 }

// enterAll fills an index that has only its lines. It is false if that takes more than so many entries.
func (ix *index) enterAll(m *Mesh, most int) bool {
	ix.across = tilesAlong(ix.x)
	entries := make([]entry, 0, 6*m.faces)
	for face := range m.Faces() {
		if entries = ix.appendCells(entries, m, face); len(entries) > most {
			return false
		}
	}
	ix.fill(entries)
	return true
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
			entries = append(entries, entry{int32(ix.number(column, row)), face})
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

func tilesAlong(a *axis) int { return (a.strips() + tileSide - 1) / tileSide }

func (ix *index) tileCount() int32 { return int32(ix.across * tilesAlong(ix.y)) }

func (ix *index) fill(entries []entry) {
	const head = cellsPerTile + 1
	ix.entries = len(entries)
	// ends has a place for each cell, and one more before each tile.
	ends := make([]int32, head*ix.tileCount())
	for _, e := range entries {
		ends[e.cell/cellsPerTile*head+e.cell%cellsPerTile+1]++
	}
	for number := range ix.tileCount() {
		offsets := ends[number*head:][:head]
		offsets[0] = head
		for i := range cellsPerTile {
			offsets[i+1] += offsets[i]
		}
		tile := make([]int32, offsets[cellsPerTile])
		copy(tile, offsets)
		*ix.tiles.Edit(number) = tile
	}
	for _, e := range entries {
		next := &ends[e.cell/cellsPerTile*head+e.cell%cellsPerTile]
		(*ix.tiles.At(e.cell / cellsPerTile))[*next] = e.face
		*next++
	}
}

// patch takes out the faces that are gone, from the cells that were theirs, and enters others.
func (ix *index) patch(gone *Set, lost, gained []entry) {
	// A key holds a cell, and under it 0 for a loss, or one more than a face that is gained.
	ix.entries += len(gained) - len(lost)
	keys := make([]uint64, 0, len(lost)+len(gained))
	for _, e := range lost {
		keys = append(keys, uint64(e.cell)<<32)
	}
	for _, e := range gained {
		keys = append(keys, uint64(e.cell)<<32|uint64(e.face+1))
	}
	slices.Sort(keys)
	for len(keys) > 0 {
		number, count, growth := int32(keys[0]>>32)/cellsPerTile, 0, 0
		for ; count < len(keys) && int32(keys[count]>>32)/cellsPerTile == number; count++ {
			if growth++; uint32(keys[count]) == 0 {
				growth -= 2
			}
		}
		old := *ix.tiles.At(number)
		tile := make([]int32, cellsPerTile+1, max(cellsPerTile+1, len(old)+growth))
		// keep copies the cells that stay as they are, up to one.
		next := int32(0)
		keep := func(end int32) {
			for i, shift := next, int32(len(tile))-old[next]; i <= end; i++ {
				tile[i] = old[i] + shift
			}
			tile, next = append(tile, old[old[next]:old[end]]...), end+1
		}
		for rest := len(keys) - count; len(keys) > rest; {
			cell := keys[0] >> 32
			i, loses := int32(cell%cellsPerTile), uint32(keys[0]) == 0
			keep(i)
			for _, face := range old[old[i]:old[i+1]] {
				if !loses || !gone.Has(face) {
					tile = append(tile, face)
				}
			}
			for ; len(keys) > 0 && keys[0]>>32 == cell; keys = keys[1:] {
				if gain := int32(uint32(keys[0])); gain > 0 {
					tile = append(tile, gain-1)
				}
			}
			slices.Sort(tile[tile[i]:])
		}
		keep(cellsPerTile)
		*ix.tiles.Edit(number) = tile
	}
}

func (ix *index) number(column, row int) uint {
	x, y := uint(column), uint(row)
	return (y/tileSide*uint(ix.across)+x/tileSide)*cellsPerTile + y%tileSide*tileSide + x%tileSide
}

func (ix *index) at(column, row int) []int32 {
	cell := ix.number(column, row)
	tile, i := *ix.tiles.At(int32(cell / cellsPerTile)), cell%cellsPerTile
	return tile[tile[i]:tile[i+1]]
}

// span returns over how many columns and rows a box lies.
func (ix *index) span(box lattice.Box) (columns, rows int) {
	return ix.x.strip(box.Max.X) - ix.x.strip(box.Min.X) + 1, ix.y.strip(box.Max.Y) - ix.y.strip(box.Min.Y) + 1
}

func (ix *index) bytes() int {
	total := 4*(len(ix.x.cuts)+len(ix.y.cuts)) + 4*len(ix.x.hints) + ix.tiles.Bytes()
	for number := range ix.tileCount() {
		total += 4 * len(*ix.tiles.At(number))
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
