package mesh

import (
	"errors"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/overlay"
)

// A Cavity is the faces of a mesh that touch the places where shapes changed.
// Only lines that touch those places can differ in the next version.
type Cavity struct {
	mesh    *Mesh
	changed []lattice.Box
	faces   Set
	// stale holds the walls and borders that touch a changed place.
	stale []int32
	// Window holds those lines whole. An outline that is right within it can fill the cavity.
	Window lattice.Box
}

// Dig starts a cavity at a changed place.
func (m *Mesh) Dig(changed lattice.Box) *Cavity {
	c := &Cavity{mesh: m, Window: changed}
	c.Widen(changed)
	return c
}

// Widen adds another changed place.
func (c *Cavity) Widen(changed lattice.Box) {
	m := c.mesh
	c.changed, c.Window = append(c.changed, changed), c.Window.Union(changed.Grow(lattice.Skin))
	for face := range m.FacesNear(changed) {
		if m.Touches(face, changed) {
			c.faces.Add(face)
		}
	}
	c.stale = c.stale[:0]
	for _, face := range c.faces.List {
		for i := range m.Sides(face) {
			e := face + int32(i)
			if a, b := m.Ends(e); m.Region(face) > m.labelBeyond(e) && c.touches(a, b) {
				c.stale, c.Window = append(c.stale, e), c.Window.Union(lattice.BoxOf(a, b).Grow(lattice.Skin))
			}
		}
	}
}

func (m *Mesh) labelBeyond(e int32) int32 {
	if twin := m.Edge(e).Twin; twin != None {
		return m.Region(m.FaceOf(twin))
	}
	return Solid
}

func (c *Cavity) touches(a, b lattice.Point) bool {
	return slices.ContainsFunc(c.changed, func(box lattice.Box) bool { return box.Meets(a, b) })
}

// Fill returns a mesh in which the cavity follows a new outline. It fails if
// rounding carried the change out of the window; a full build then serves.
func (c *Cavity) Fill(outline Outline) (*Mesh, error) {
	rim, err := c.rim(outline)
	if err != nil {
		return nil, err
	}
	d, err := newDraft(rim)
	if err != nil {
		return nil, err
	}
	old := c.mesh
	m := *old
	m.edges, m.details, m.given = old.edges.Fork(), old.details.Fork(), old.given.Fork()
	for _, face := range c.faces.List {
		m.release(face)
	}
	faces := m.install(d)

	var portals []int32
	for _, line := range d.lines {
		if line.portal {
			portals = append(portals, line.beyond)
		}
	}
	m.nameIslands(faces)
	m.mendIslands(portals)
	m.markDeadEnds(append(m.reopenDeadEnds(portals), faces...))
	if m.faces > 2*m.index.faces+64 {
		m.index = newIndex(&m)
	} else {
		m.index = m.index.patched(old, &c.faces, &m, faces)
	}
	return &m, nil
}

// rim joins what stays of the cavity's lines, and its portals, to the new lines.
func (c *Cavity) rim(outline Outline) (Outline, error) {
	m := c.mesh
	var rim Outline
	numbers := map[lattice.Point]int32{}
	add := func(a, b lattice.Point, line Line) {
		for i, p := range [2]lattice.Point{a, b} {
			number, known := numbers[p]
			if !known {
				number = int32(len(rim.Vertices))
				numbers[p], rim.Vertices = number, append(rim.Vertices, p)
			}
			*[2]*int32{&line.A, &line.B}[i] = number
		}
		rim.Lines = append(rim.Lines, line)
	}
	for _, face := range c.faces.List {
		for i, edge := range m.Sides(face) {
			e := face + int32(i)
			a, b := m.Ends(e)
			line := Line{Border: overlay.Border{Left: m.Region(face), Right: m.labelBeyond(e)}}
			if edge.Twin != None && !c.faces.Has(m.FaceOf(edge.Twin)) {
				line.Right, line.portal, line.beyond = Solid, true, edge.Twin
			} else if line.Left <= line.Right || c.touches(a, b) {
				continue
			} else if edge.Flags&given != 0 {
				line.Given, line.Thin = m.given.At(e), edge.Flags&thin != 0
			}
			add(a, b, line)
		}
	}
	for _, line := range outline.Lines {
		a, b := outline.Vertices[line.A], outline.Vertices[line.B]
		within := c.Window.Contains(a) && c.Window.Contains(b)
		touches := c.touches(a, b)
		if touches && !within {
			return Outline{}, errors.New("a new line leaves the window")
		}
		if touches || within && c.wasStale(a, b) {
			add(a, b, line)
		}
	}
	return rim, nil
}

// wasStale reports whether ab is a piece of a stale line, which may have been
// joined from several that go straight on.
func (c *Cavity) wasStale(a, b lattice.Point) bool {
	return slices.ContainsFunc(c.stale, func(e int32) bool {
		from, to := c.mesh.Ends(e)
		return lattice.OnSegment(from, to, a) && lattice.OnSegment(from, to, b)
	})
}

// IsVast reports whether a full build would be as quick as filling the cavity.
func (c *Cavity) IsVast() bool { return len(c.faces.List) > 1024+int(c.mesh.faces)/4 }
