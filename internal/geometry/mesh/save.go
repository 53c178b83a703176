package mesh

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/paged"
	"github.com/gridless/gridless/internal/wire"
)

// A save holds the faces in their order, with no gaps, so equal meshes save alike. They are
// checked on loading. All else is worked out again, and so can't be wrong.

const (
	// An edge is saved as its point, its twin and its savedFlags.
	edgeBytes  = 4 + 4 + 4 + 1
	savedFlags = Reflex | DeadEnd | WayOut | given | thin | Seam
)

var le = binary.LittleEndian

// Save appends the mesh.
func (m *Mesh) Save(w *wire.Writer) {
	faces := slices.AppendSeq(make([]int32, 0, m.faces), m.Faces())
	sides, regions, edges := make([]uint8, len(faces)), make([]int32, 2*len(faces)), 0
	// packed numbers the faces as loading will.
	packed, renamed := Empty(nil), make([]int32, m.end)
	for i, face := range faces {
		sides[i], regions[i], regions[len(faces)+i] = m.Edge(face).Sides, m.Region(face), m.Sheet(face)
		renamed[face] = packed.allocate(int32(sides[i]))
		edges += int(sides[i])
	}
	wire.PutSlice(w, sides)
	if !m.HasDecks() {
		regions = regions[:len(faces)]
	}
	wire.PutSlice(w, regions[:len(faces)])
	wire.PutSlice(w, regions[len(faces):])
	var points []float64
	data := w.Raw(edges * edgeBytes)
	for _, face := range faces {
		for i, edge := range m.Sides(face) {
			if edge.Twin != None {
				edge.Twin = renamed[m.FaceOf(edge.Twin)] + int32(m.Edge(edge.Twin).Index)
			}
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
}

// Fingerprint digests the faces, whatever their numbers, so that what was made for one
// mesh can tell another. It takes time by the size of the mesh.
func (m *Mesh) Fingerprint() (sum uint64) {
	for face := range m.stored {
		h := wire.Hash(m.Sheet(face))
		for _, edge := range m.Sides(face) {
			h = (h + wire.Hash(edge.Flags%(1<<labelShift))).Word(edge.From.Key())
		}
		sum += uint64(h)
	}
	return sum
}

// Load reads what Save wrote, and checks it. exists tells which labels there are on which sheet.
// It returns nil just if the reader has failed.
func Load(r *wire.Reader, frame *lattice.Frame, exists func(label, sheet int32) bool) *Mesh {
	m := Empty(frame)
	faces, err := m.readFaces(r, exists)
	if r.Fail(err); r.Err() == nil {
		r.Fail(m.validateFaces())
	}
	if r.Err() != nil {
		return nil
	}
	// The index is half of what is left to do, and reads nothing that the rest writes.
	indexed := make(chan node)
	go func() { indexed <- m.newIndex(nil, faces) }()
	r.Fail(m.validateDeadEnds())
	r.Fail(m.traceCorners(faces))
	m.connect(nil, faces, nil)
	if m.index = <-indexed; r.Err() != nil {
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

func (m *Mesh) readFaces(r *wire.Reader, exists func(label, sheet int32) bool) (faces []int32, err error) {
	sides, regions, sheets, edges := wire.Slice[uint8](r), wire.Slice[int32](r), wire.Slice[int32](r), 0
	if len(regions) != len(sides) || sheets != nil && len(sheets) != len(sides) {
		return nil, errors.New("the mesh has not one region and one sheet for each face")
	}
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
		if count < 3 || count > MaxSides {
			return nil, fmt.Errorf("a face can't have %d sides", count)
		}
		face := m.allocate(int32(count))
		page, details, at := m.edges.EditPage(face), paged.EditPage(&m.details, face), face%paged.PageSize
		region, sheet := regions[len(faces)], int32(0)
		if sheets != nil {
			sheet = sheets[len(faces)]
		}
		if !exists(region, sheet) {
			return nil, fmt.Errorf("face %d is in no region of the world", face)
		}
		own := m.claim(region, sheet)
		faces = append(faces, face)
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
		details[face%paged.PageSize+1].ofFace, details[face%paged.PageSize+2].ofFace = region, sheet
	}
	if len(points) > 0 {
		return nil, errors.New("the mesh has points left over")
	}
	return faces, nil
}
