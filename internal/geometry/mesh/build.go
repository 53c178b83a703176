package mesh

import (
	"math"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/paged"
	"github.com/gridless/gridless/internal/work"
)

// unknown marks the corner or district of a face that has only just been installed.
const unknown = -2

// Build makes the mesh of a whole outline.
func Build(meter *work.Meter, frame *lattice.Frame, outline Outline) (*Mesh, error) {
	d, err := newDraft(meter, outline)
	if err != nil {
		return nil, err
	}
	d.merge()
	m := Empty(frame)
	faces := m.install(d)
	m.connect(meter, faces, nil)
	m.markDeadEnds(meter, faces)
	m.index = m.newIndex(meter, faces)
	return m, nil
}

// Empty returns a mesh with no faces.
func Empty(frame *lattice.Frame) *Mesh {
	m := &Mesh{Frame: frame}
	for length := range m.free {
		m.free[length] = None
	}
	return m
}

// install copies a draft's faces into the mesh and joins them to those beyond its portals.
func (m *Mesh) install(d *draft) []int32 {
	faces := d.faces()
	placed := make([]int32, len(d.edges))
	for i, e := range faces {
		d.meter.Spend(1)
		t := d.faceOf(e)
		faces[i] = m.allocate(int32(t.sides))
		edges, details := m.editFace(faces[i], t.sides)
		flags := m.claim(t.label, t.sheet)
		for index := range t.sides {
			edges[index], details[index] = Edge{d.edges[e].from, None, index, t.sides, flags}, detail{unknown, unknown}
			placed[e], e = faces[i]+int32(index), d.edges[e].next
		}
		details[1].ofFace, details[2].ofFace = t.label, t.sheet
	}
	for e := range d.edges {
		d.meter.Tick(4*e + 3)
		switch edge, id := &d.edges[e], placed[e]; {
		case edge.next == None:
		case edge.twin != None:
			m.edges.Edit(id).Twin = placed[edge.twin]
		default:
			m.installLine(id, &d.lines[edge.line])
		}
	}
	if m.HasDecks() {
		m.markSeams(faces)
	}
	for _, face := range faces {
		d.meter.Spend(1)
		for i := range m.Sides(face) {
			if e := face + int32(i); m.Corner(e) == unknown {
				m.nameCorner(e)
			}
		}
	}
	return faces
}

// claim counts a new face in, and returns the flags that all its edges have.
func (m *Mesh) claim(label, sheet int32) (flags Flags) {
	if label != 0 {
		flags |= inRegion
	}
	if label <= math.MaxUint8 {
		flags |= Flags(label) << labelShift
	}
	if sheet != 0 {
		flags |= onDeck
		m.deckFaces++
	}
	return flags
}

func (m *Mesh) markSeams(faces []int32) {
	for _, face := range faces {
		for i, edge := range m.Sides(face) {
			if edge.Twin != None && m.Sheet(m.FaceOf(edge.Twin)) != m.Sheet(face) {
				m.edges.Edit(face + int32(i)).Flags |= Seam
			}
		}
	}
}

// installLine gives a half-edge what its wall or portal has.
func (m *Mesh) installLine(e int32, line *Line) {
	if line.portal {
		m.edges.Edit(e).Twin, m.edges.Edit(line.beyond).Twin = line.beyond, e
		return
	}
	if line.Given == nil {
		return
	}
	*m.given.Edit(e) = *line.Given
	m.edges.Edit(e).Flags |= given
	if line.Thin {
		m.edges.Edit(e).Flags |= thin
	}
}

// editFace returns the run of a face, for writing.
func (m *Mesh) editFace(face int32, sides uint8) ([]Edge, []detail) {
	return m.edges.EditPage(face)[face%paged.PageSize:][:sides], paged.EditPage(&m.details, face)[face%paged.PageSize:][:sides]
}

// nameCorner sets the corner, and whether it is Reflex, in all the half-edges
// that fan out from the start of e.
func (m *Mesh) nameCorner(e int32) {
	first, corner, reflex := e, int32(None), Flags(0)
	for m.Edge(first).Twin != None {
		if first = m.Next(m.Edge(first).Twin); first == e {
			break
		}
	}
	if m.Edge(first).Twin == None {
		corner = first
		if at, after := m.Ends(first); lattice.Orient(m.Edge(m.WallBefore(first)).From, at, after) < 0 {
			reflex = Reflex
		}
	}
	for e = first; e != None; {
		if m.Corner(e) != corner {
			m.details.Edit(e).corner = corner
		}
		if flags := m.Edge(e).Flags; flags&Reflex != reflex {
			m.edges.Edit(e).Flags = flags ^ Reflex
		}
		if e = m.Edge(m.Prev(e)).Twin; e == first {
			break
		}
	}
}

// allocate finds room for a face within one page.
func (m *Mesh) allocate(sides int32) int32 {
	m.faces++
	if face := m.free[sides]; face != None {
		m.free[sides] = m.Edge(face).Twin
		return face
	}
	if room := paged.PageSize - m.end%paged.PageSize; room < sides {
		m.end += room
	}
	m.end += sides
	return m.end - sides
}

func (m *Mesh) release(face int32) {
	m.faces--
	if m.Sheet(face) != 0 {
		m.deckFaces--
	}
	sides := m.Edge(face).Sides
	clear(m.edges.EditPage(face)[face%paged.PageSize:][:sides])
	m.edges.Edit(face).Twin, m.free[sides] = m.free[sides], face
}
