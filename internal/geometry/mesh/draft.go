package mesh

import (
	"errors"
	"slices"

	"github.com/gridless/gridless/internal/geometry/cdt"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/work"
)

// A draft is free ground that is not yet in a mesh. It starts as the constrained Delaunay
// triangulation of an outline, and is then merged into convex faces.
type draft struct {
	meter     *work.Meter
	edges     []draftEdge
	triangles []triangle
	lines     []Line
	// cavity is what the draft is to fill. It is nil for a whole mesh.
	cavity *cavity
}

// A draftEdge is a half-edge. Its next is None once it has been merged away.
type draftEdge struct {
	from             lattice.Point
	twin, next, prev int32
	triangle         int32
	// line is the wall or the portal that it lies on, if it has no twin.
	line int32
}

// A triangle stands for a face if it is its own parent.
type triangle struct {
	parent, label, sheet int32
	sides                uint8
}

var errLeak = errors.New("the outline is not closed")

func newDraft(meter *work.Meter, outline Outline) (*draft, error) {
	d := &draft{meter: meter}
	for own := range outline.sheets {
		if err := d.addSheet(own.simplified(meter)); err != nil {
			return nil, err
		}
	}
	return d, d.stitch()
}

func (d *draft) addSheet(outline Outline) error {
	if len(outline.Lines) == 0 {
		return nil
	}
	t, first := cdt.New(d.meter, outline.Vertices), len(d.lines)
	for i, line := range outline.Lines {
		d.meter.Spend(1)
		e, err := t.Constrain(line.A, line.B)
		if err != nil {
			return err
		}
		if t.Mark[e] != cdt.None {
			return errLeak
		}
		// A mark is twice the number of a line, plus one on its right.
		t.Mark[e], t.Mark[t.Twin[e]] = int32(2*(first+i)), int32(2*(first+i)+1)
	}
	if first == 0 {
		d.lines = outline.Lines
	} else {
		d.lines = append(d.lines, outline.Lines...)
	}
	labels, err := d.paint(t)
	if err == nil {
		d.take(t, labels, outline.Lines[0].Sheet)
	}
	return err
}

// stitch makes twins of the two sides of each seam.
func (d *draft) stitch() error {
	type side struct {
		from, to    lattice.Point
		sheet, onto int32
	}
	if !slices.ContainsFunc(d.lines, func(line Line) bool { return line.isSeam() }) {
		return nil
	}
	loose := map[side]int32{}
	for e := range int32(len(d.edges)) {
		if d.edges[e].twin != None || !d.lines[d.edges[e].line].isSeam() {
			continue
		}
		line := &d.lines[d.edges[e].line]
		from, to := d.ends(e)
		if twin, found := loose[side{to, from, line.Onto, line.Sheet}]; found {
			d.edges[e].twin, d.edges[twin].twin = twin, e
			delete(loose, side{to, from, line.Onto, line.Sheet})
		} else {
			loose[side{from, to, line.Sheet, line.Onto}] = e
		}
	}
	if len(loose) > 0 {
		return errors.New("a seam has only one side")
	}
	return nil
}

func (d *draft) labelBeside(mark int32) int32 {
	if mark&1 == 0 {
		return d.lines[mark/2].Left
	}
	return d.lines[mark/2].Right
}

// paint spreads the lines' labels over the triangles, and checks that they agree.
func (d *draft) paint(t *cdt.Triangulation) (labels []int32, err error) {
	labels = slices.Repeat([]int32{Solid}, len(t.Origin)/3)
	var stack []int32
	painted := 0
	for seed, mark := range t.Mark {
		if mark == cdt.None || labels[seed/3] != Solid || d.labelBeside(mark) == Solid {
			continue
		}
		label := d.labelBeside(mark)
		labels[seed/3] = label
		for stack = append(stack, int32(seed/3)); len(stack) > 0; painted++ {
			d.meter.Tick(16*painted + 15)
			triangle := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for e := 3 * triangle; e < 3*triangle+3; e++ {
				twin, mark := t.Twin[e], t.Mark[e]
				if twin == cdt.None || mark != cdt.None && d.labelBeside(mark) != label {
					return nil, errLeak
				}
				if mark == cdt.None && labels[twin/3] == Solid {
					labels[twin/3] = label
					stack = append(stack, twin/3)
				}
			}
		}
	}
	return labels, nil
}

// take copies the free triangles. Those that lie near each other come near each
// other, and so will their faces, which keeps a search in the cache.
func (d *draft) take(t *cdt.Triangulation, labels []int32, sheet int32) {
	starts := make([]int32, len(t.Points)+1)
	starts[0] = int32(len(d.triangles))
	for i, label := range labels {
		if label != Solid {
			starts[t.Origin[3*i]+1]++
		}
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	count, renamed := starts[len(t.Points)], make([]int32, len(labels))
	for i, label := range labels {
		if label != Solid {
			renamed[i] = starts[t.Origin[3*i]]
			starts[t.Origin[3*i]]++
		}
	}
	const spare = 32 // A cavity takes in a few faces more.
	more := int(count) - len(d.triangles) + spare
	d.edges, d.triangles = slices.Grow(d.edges, 3*more)[:3*count], slices.Grow(d.triangles, more)[:count]
	for i, label := range labels {
		if d.meter.Tick(16*i + 15); label == Solid {
			continue
		}
		own := renamed[i]
		d.triangles[own] = triangle{own, label, sheet, 3}
		for side := range int32(3) {
			e, id := int32(3*i)+side, 3*own+side
			edge := draftEdge{t.Points[t.Origin[e]], None, cdt.Next(id), cdt.Prev(id), own, t.Mark[e] >> 1}
			if twin := t.Twin[e]; labels[twin/3] != Solid {
				edge.twin = 3*renamed[twin/3] + twin%3
			}
			d.edges[id] = edge
		}
	}
}

func (d *draft) ends(e int32) (from, to lattice.Point) {
	return d.edges[e].from, d.edges[d.edges[e].next].from
}

// before returns the point that comes before a half-edge in its face: in a triangle, the apex.
func (d *draft) before(e int32) lattice.Point { return d.edges[d.edges[e].prev].from }

// after returns the point that comes after a half-edge in its face.
func (d *draft) after(e int32) lattice.Point {
	return d.edges[d.edges[d.edges[e].next].next].from
}

func (d *draft) label(e int32) int32 { return d.triangles[d.edges[e].triangle].label }

// isDiagonal reports whether a half-edge lies within the draft, and on no line of the outline.
func (d *draft) isDiagonal(e int32) bool {
	twin := d.edges[e].twin
	return twin != None && d.label(e) == d.label(twin)
}

func (d *draft) link(e, next int32) { d.edges[e].next, d.edges[next].prev = next, e }

func (d *draft) faceOf(e int32) *triangle {
	t := &d.triangles[d.edges[e].triangle]
	for parent := &d.triangles[t.parent]; parent != t; parent = &d.triangles[t.parent] {
		t.parent = parent.parent
		t = parent
	}
	return t
}

// faces returns the half-edge that starts at the least point of each face.
func (d *draft) faces() (firsts []int32) {
	firsts = make([]int32, 0, len(d.triangles))
	for e := range d.edges {
		d.meter.Tick(8*e + 7)
		if edge := &d.edges[e]; edge.next != None && edge.from.Less(d.edges[edge.next].from) && edge.from.Less(d.before(int32(e))) {
			firsts = append(firsts, int32(e))
		}
	}
	return firsts
}
