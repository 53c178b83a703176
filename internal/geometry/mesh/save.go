package mesh

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/paged"
	"github.com/gridless/gridless/internal/wire"
)

// A save holds what depends on the history of edits: the faces with their numbers,
// their flags, the free lists and the index's lines. That is checked on loading. All
// else is worked out again, and so can't be wrong.

const (
	// An edge is saved as its point, its twin and its savedFlags.
	edgeBytes  = 4 + 4 + 4 + 1
	savedFlags = Reflex | DeadEnd | WayOut | given | thin
)

var le = binary.LittleEndian

// Save appends the mesh.
func (m *Mesh) Save(w *wire.Writer) {
	// sides has an entry for each face, and a 0 for each unused half-edge.
	sides, regions, edges := make([]uint8, 0, m.faces), make([]int32, 0, m.faces), 0
	for face := int32(0); face < m.end; face += max(1, int32(m.Edge(face).Sides)) {
		if sides = append(sides, m.Edge(face).Sides); m.Edge(face).Sides > 0 {
			regions, edges = append(regions, m.Region(face)), edges+len(m.Sides(face))
		}
	}
	wire.PutSlice(w, sides)
	wire.PutSlice(w, regions)
	var points []float64
	data := w.Raw(edges * edgeBytes)
	for face := range m.Faces() {
		for i, edge := range m.Sides(face) {
			le.PutUint32(data, uint32(edge.From.X))
			le.PutUint32(data[4:], uint32(edge.From.Y))
			le.PutUint32(data[8:], uint32(edge.Twin))
			data[12], data = uint8(edge.Flags&savedFlags), data[edgeBytes:]
			if edge.Flags&given != 0 {
				p := m.given.At(face + int32(i))
				points = append(points, p.X, p.Y)
			}
		}
	}
	wire.PutSlice(w, points)
	for _, head := range m.free[3:] {
		var runs []int32
		for run := head; run != None; run = m.Edge(run).Twin {
			runs = append(runs, run)
		}
		wire.PutSlice(w, runs)
	}
	w.Int32(m.index.faces)
	wire.PutSlice(w, m.index.x.cuts)
	wire.PutSlice(w, m.index.y.cuts)
}

// Fingerprint digests the faces with their numbers, twins and regions, so that what
// was made for one mesh can tell another. It takes time by the size of the mesh.
func (m *Mesh) Fingerprint() (sum uint64) {
	for face := range m.Faces() {
		h := wire.Hash(uint64(face)<<32 | uint64(m.Region(face)))
		for _, edge := range m.Sides(face) {
			h = (h + wire.Hash(uint32(edge.Twin))).Word(uint64(uint32(edge.From.X))<<32 | uint64(uint32(edge.From.Y)))
		}
		sum += uint64(h)
	}
	return sum
}

// Load reads what Save wrote, and checks it. isRegion tells which labels there are.
// It returns nil just if the reader has failed.
func Load(r *wire.Reader, frame *lattice.Frame, isRegion func(label int32) bool) *Mesh {
	m := &Mesh{Frame: frame}
	faces, err := m.readFaces(r, isRegion)
	r.Fail(err)
	for _, step := range []func(*wire.Reader) error{m.readFreeLists, m.readIndexLines, func(*wire.Reader) error { return m.validateFaces() }} {
		if r.Err() == nil {
			r.Fail(step(r))
		}
	}
	if r.Err() != nil {
		return nil
	}
	// The index is half of what is left to do, and reads nothing that the rest writes.
	indexed := make(chan bool)
	go func() { indexed <- m.index.enterAll(m, m.mostEntries()) }()
	r.Fail(m.validateDeadEnds())
	r.Fail(m.traceCorners(faces))
	if m.connect(faces, nil); !<-indexed {
		r.Fail(errors.New("the index does not suit the faces"))
	}
	if r.Err() != nil {
		return nil
	}
	return m
}

// traceCorners names the corners of a loaded mesh, and checks which are marked Reflex.
func (m *Mesh) traceCorners(faces []int32) error {
	// unmatched counts the marks that no reflex corner accounts for.
	unmatched := 0
	for _, face := range faces {
		sides := m.Sides(face)
		for i := range sides {
			if unmatched += int(sides[i].Flags & Reflex); sides[i].Twin != None {
				continue
			}
			wall, mark := face+int32(i), sides[i].Flags&Reflex
			before := &sides[i]
			for e := wall; e != None; e = before.Twin {
				if m.Edge(e).Flags&Reflex != mark {
					return fmt.Errorf("the corner of wall %d is marked in part", wall)
				}
				m.details.Edit(e).corner, before, unmatched = wall, m.Edge(m.Prev(e)), unmatched-int(mark)
			}
			if reflex := lattice.Orient(before.From, sides[i].From, m.Edge(m.Next(wall)).From) < 0; reflex != (mark != 0) {
				return fmt.Errorf("the corner of wall %d is marked wrongly", wall)
			}
		}
	}
	if unmatched != 0 {
		return errors.New("a point that no wall touches is marked as a corner")
	}
	return nil
}

func (m *Mesh) readFaces(r *wire.Reader, isRegion func(int32) bool) (faces []int32, err error) {
	sides, regions, edges := wire.Slice[uint8](r), wire.Slice[int32](r), 0
	for _, count := range sides {
		if edges += int(count); edges > wire.MaxBytes/edgeBytes || len(sides) > wire.MaxBytes/2 {
			return nil, errors.New("the mesh has too many edges")
		}
	}
	data := r.Raw(edges * edgeBytes)
	points := wire.Slice[float64](r)
	if r.Err() != nil {
		return nil, nil
	}
	faces = make([]int32, 0, len(regions))
	for _, count := range sides {
		face, at := m.end, int(m.end%paged.PageSize)
		page, details := m.edges.EditPage(face), m.details.EditPage(face)
		if m.end += max(1, int32(count)); count == 0 {
			continue
		}
		if count < 3 || count > MaxSides || at+int(count) > paged.PageSize {
			return nil, fmt.Errorf("face %d can't have %d sides", face, count)
		}
		if len(faces) == len(regions) || regions[len(faces)] != 0 && !isRegion(regions[len(faces)]) {
			return nil, fmt.Errorf("face %d is in no region of the world", face)
		}
		region, own := regions[len(faces)], Flags(0)
		if faces = append(faces, face); region != 0 {
			own = inRegion
		}
		for i := range count {
			flags := Flags(data[12])
			page[at] = Edge{lattice.Point{X: int32(le.Uint32(data)), Y: int32(le.Uint32(data[4:]))}, int32(le.Uint32(data[8:])), i, count, flags | own}
			details[at], data, at = detail{None, unknown}, data[edgeBytes:], at+1
			if flags&^savedFlags != 0 || flags&given != 0 && len(points) < 2 {
				return nil, fmt.Errorf("an edge of face %d has the flags %#x", face, flags)
			} else if flags&given != 0 {
				p := m.given.Edit(face + int32(i))
				p.X, p.Y, points = points[0], points[1], points[2:]
			}
		}
		details[face%paged.PageSize+1].ofFace = region
	}
	if m.faces = int32(len(faces)); len(faces) < len(regions) || len(points) > 0 {
		return nil, errors.New("the mesh has regions or points left over")
	}
	return faces, nil
}

func (m *Mesh) readFreeLists(r *wire.Reader) error {
	for sides := range m.free {
		if m.free[sides] = None; sides < 3 {
			continue
		}
		last := &m.free[sides]
		for _, run := range wire.Slice[int32](r) {
			if run < 0 || run >= m.end || m.Edge(run).Sides > 0 {
				return fmt.Errorf("the free run %d is not free", run)
			}
			*last, last = run, &m.edges.Edit(run).Twin
			*last = None
		}
	}
	return m.validateFreeLists()
}

func (m *Mesh) readIndexLines(r *wire.Reader) error {
	faces, xs, ys := r.Int32(), wire.Slice[int32](r), wire.Slice[int32](r)
	for _, cuts := range [2][]int32{xs, ys} {
		if len(cuts) < 2 || len(cuts) > maxStrips+1 || cuts[0] != -lattice.Limit || cuts[len(cuts)-1] != lattice.Limit+1 {
			return errors.New("the index does not span the lattice")
		}
		for i, cut := range cuts[1:] {
			if cut <= cuts[i] {
				return errors.New("the index's lines are out of order")
			}
		}
	}
	// There was a cell for each face, and the faces' half-edges are still counted in end.
	if faces < 0 || faces > m.end || int64(len(xs)-1)*int64(len(ys)-1) > 2*int64(m.end)+64 {
		return errors.New("the index has too many cells")
	}
	m.index = index{x: newAxis(xs), y: newAxis(ys), faces: faces}
	return nil
}
