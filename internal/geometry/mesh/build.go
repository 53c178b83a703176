package mesh

import (
	"github.com/gridless/gridless/internal/geometry/cdt"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/paged"
)

// unknown marks the corner or district of a face that has only just been installed.
const unknown = -2

// Build makes the mesh of a whole outline.
func Build(frame *lattice.Frame, outline Outline) (*Mesh, error) {
	d, err := newDraft(outline)
	if err != nil {
		return nil, err
	}
	m := &Mesh{Frame: frame}
	for length := range m.free {
		m.free[length] = None
	}
	faces := m.install(d)
	m.connect(faces, nil)
	m.markDeadEnds(faces)
	m.index = newIndex(m)
	return m, nil
}

// install copies a draft's faces into the mesh and joins them to those beyond its portals.
func (m *Mesh) install(d *draft) []int32 {
	firsts := d.faces()
	faces := make([]int32, len(firsts))
	placed := d.prev // The draft needs it no more.
	for i, e := range firsts {
		sides := d.sides[d.faceOf(e)]
		faces[i] = m.allocate(int32(sides))
		edges, details := m.editFace(faces[i], sides)
		region, flags := d.label[e/3], Flags(0)
		if region != 0 {
			flags = inRegion
		}
		for index := range sides {
			edges[index], details[index] = Edge{d.point(e), None, index, sides, flags}, detail{unknown, unknown}
			placed[e], e = faces[i]+int32(index), d.next[e]
		}
		details[1].ofFace = region
	}
	for e, next := range d.next {
		if next == None {
			continue
		}
		id, twin := placed[e], d.Twin[e]
		if d.Mark[e] == cdt.None || d.label[twin/3] != Solid {
			m.edges.Edit(id).Twin = placed[twin]
		} else if line := &d.lines[d.Mark[e]/2]; line.portal {
			m.edges.Edit(id).Twin, m.edges.Edit(line.beyond).Twin = line.beyond, id
		} else if line.Given != nil {
			*m.given.Edit(id) = *line.Given
			if m.edges.Edit(id).Flags |= given; line.Thin {
				m.edges.Edit(id).Flags |= thin
			}
		}
	}
	for _, face := range faces {
		for i := range m.Sides(face) {
			if e := face + int32(i); m.Corner(e) == unknown {
				m.nameCorner(e)
			}
		}
	}
	return faces
}

// editFace returns the run of a face, for writing.
func (m *Mesh) editFace(face int32, sides uint8) ([]Edge, []detail) {
	return m.edges.EditPage(face)[face%paged.PageSize:][:sides], m.details.EditPage(face)[face%paged.PageSize:][:sides]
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
	sides := m.Edge(face).Sides
	clear(m.edges.EditPage(face)[face%paged.PageSize:][:sides])
	m.edges.Edit(face).Twin, m.free[sides] = m.free[sides], face
}
