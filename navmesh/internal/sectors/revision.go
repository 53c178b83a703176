package sectors

// A Revision is an index that has been surveyed after an edit. Filling its tables is
// most of the work that is left, and can be done a slice at a time.
type Revision struct {
	next         *Index
	rebuilt      []int32
	hadLandmarks bool

	// The tables are filled up to this row of this one of rebuilt.
	filled int
	row    int32
	// credit is the work that has been granted and not yet done.
	credit int
}

// Work is in what takes about as long as an expansion of a search. A survey takes revisionWork,
// and sectorWork for each sector. A graph takes one unit for graphArcs of its arcs, and a row one for rowArcs.
const revisionWork, sectorWork, graphArcs, rowArcs = 1000, 300, 1, 16

// MostWork is more than any revision takes.
const MostWork = 1<<30 - 1

// Advance does about so much more work, up to MostWork, and reports whether Finish has little left to do.
// That depends only on the sum of the work, and not on how it was sliced.
func (r *Revision) Advance(work int) bool {
	ix := r.next
	if !ix.hasLandmarks() {
		return true
	}
	b := builders.Get()
	defer builders.Put(b)
	for r.credit = min(r.credit+work, MostWork); r.credit > 0 && r.filled < len(r.rebuilt); {
		s := ix.sectorOf(r.rebuilt[r.filled])
		if int(r.row) == len(s.nodes) {
			r.filled, r.row = r.filled+1, 0
			continue
		}
		t := ix.plainTable(s, b)
		if r.row == 0 {
			r.credit -= len(t.graph.arcs) / graphArcs
		}
		t.row(r.row, b)
		r.credit, r.row = r.credit-len(t.graph.arcs)/rowArcs, r.row+1
	}
	// Mending the landmarks takes about as long as the survey did.
	return r.filled == len(r.rebuilt) && r.credit >= sectorWork*len(r.rebuilt)
}

// Finish does the rest, on all cores, and returns the index. It may be called once.
func (r *Revision) Finish() *Index {
	if r.next.hasLandmarks() {
		r.next.fill(r.rebuilt[r.filled:])
		r.next.mendLandmarks(r.rebuilt, r.hadLandmarks)
	}
	return r.next
}
