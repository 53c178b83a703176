package mesh

import (
	"errors"
	"sync"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/overlay"
)

// An Outliner returns an outline that is right within a window, or everywhere if that is nil.
type Outliner func(window *bvh.Tree) (Outline, error)

// ErrVast says that a full build would be as quick as a patch.
var ErrVast = errors.New("too much has changed")

// Patched returns a version of the mesh that follows a new outline, which differs
// from the old only in lines that touch the changed boxes. It digs out the faces
// there and fills each cavity anew. It fails if they are too many, or if rounding
// carried a change out of its window; a full build then serves.
func (m *Mesh) Patched(changed []lattice.Box, outliner Outliner) (*Mesh, error) {
	if len(changed) == 0 {
		return m, nil
	}
	// A face costs about three times as much in a patch as in a build, and a box digs some ten.
	budget := 1024 + int(m.faces)/3
	if len(changed) > budget/4 {
		return nil, ErrVast
	}
	rects := make([]geom.Rect, len(changed))
	for i, box := range changed {
		rects[i] = box.Rect()
	}
	c := cavities.Get().(*cavity)
	defer func() {
		c.mesh = nil
		cavities.Put(c)
	}()
	c.mesh, c.places, c.dug = m.fork(), bvh.Sorted(rects), make([]bool, len(changed))
	for first := range changed {
		if c.dug[first] {
			continue
		}
		if !c.dig(first, budget) {
			return nil, ErrVast
		}
		budget -= len(c.faces.List)
		outline, err := outliner(&c.window)
		if err == nil {
			err = c.fill(outline)
		}
		if err != nil {
			return nil, err
		}
	}
	return c.mesh, nil
}

func (m *Mesh) fork() *Mesh {
	next := *m
	next.edges, next.details, next.given, next.index.tiles = m.edges.Fork(), m.details.Fork(), m.given.Fork(), m.index.tiles.Fork()
	next.districts = m.districts.Fork()
	return &next
}

// A cavity is the faces that touch some of the places where shapes changed. Only
// lines that touch those places can differ in the next version.
type cavity struct {
	mesh *Mesh
	// places holds all of an edit's, and dug tells which a cavity has taken.
	places bvh.Tree
	dug    []bool

	changed bvh.Tree
	faces   Set
	// districts holds those of the faces.
	districts Set
	// stale holds the walls and borders that touch a changed place.
	stale Set
	// window holds those lines whole. An outline that is right within it can fill the cavity.
	window bvh.Tree

	// The rest is scratch.
	rimmed       Outline
	lost, gained []entry
}

// cavities is a sync.Pool so that what one vast edit needed is not kept for good.
var cavities = sync.Pool{New: func() any { return new(cavity) }}

func boxOf(r geom.Rect) lattice.Box {
	return lattice.Box{Min: lattice.Round(r.Min), Max: lattice.Round(r.Max)}
}

// dig starts at one place, and is false if it takes more than so many faces.
func (c *cavity) dig(first, most int) bool {
	m, changed, window := c.mesh, append(c.changed.Leaves[:0], c.places.Leaves[first]), c.window.Leaves[:0]
	c.faces.Clear()
	c.stale.Clear()
	c.dug[first] = true
	for i := 0; i < len(changed); i++ {
		box, known := boxOf(changed[i]), len(window)
		window = append(window, changed[i].Grow(lattice.Skin))
		for face := range m.FacesNear(box) {
			if !m.Touches(face, box) {
				continue
			}
			if c.faces.Add(face); len(c.faces.List) > most {
				return false
			}
			for k := range m.Sides(face) {
				if e := face + int32(k); m.Region(face) > m.labelBeyond(e) && box.Meets(m.Ends(e)) && c.stale.Add(e) {
					if a, b := m.Ends(e); !box.Contains(a) || !box.Contains(b) {
						window = m.appendAlong(window, m.Segment(e))
					}
				}
			}
		}
		// Within the window all must be new at once, or lines would not meet.
		for _, part := range window[known:] {
			c.places.Search(part.Intersects, func(place int) bool {
				if !c.dug[place] {
					c.dug[place], changed = true, append(changed, c.places.Leaves[place])
				}
				return true
			})
		}
	}
	c.changed, c.window = bvh.Sorted(changed), bvh.Sorted(window)
	return true
}

func (m *Mesh) labelBeyond(e int32) int32 {
	if twin := m.Edge(e).Twin; twin != None {
		return m.Region(m.FaceOf(twin))
	}
	return Solid
}

// fill makes the cavity follow a new outline.
func (c *cavity) fill(outline Outline) error {
	rim, err := c.rim(outline)
	if err != nil {
		return err
	}
	d, err := newDraft(rim)
	if err != nil {
		return err
	}
	m := c.mesh
	lost, gained := c.lost[:0], c.gained[:0]
	c.districts.Clear()
	for _, face := range c.faces.List {
		lost = m.index.appendCells(lost, m, face)
		c.districts.Add(m.districtOf(face))
		m.release(face)
	}
	m.dissolve(&c.districts)
	faces := m.install(d)

	var portals []int32
	for _, line := range d.lines {
		if line.portal {
			portals = append(portals, line.beyond)
		}
	}
	m.connect(faces, c.districts.List)
	m.markDeadEnds(append(m.reopenDeadEnds(portals), faces...))
	for _, face := range faces {
		gained = m.index.appendCells(gained, m, face)
	}
	if c.lost, c.gained = lost, gained; m.faces > 2*m.index.faces+64 || m.index.entries+len(gained)-len(lost) > m.mostEntries() {
		m.index = newIndex(m)
	} else {
		m.index.patch(&c.faces, lost, gained)
	}
	return nil
}

// rim joins what stays of the cavity's lines, and its portals, to the new lines.
func (c *cavity) rim(outline Outline) (Outline, error) {
	m := c.mesh
	rim := Outline{c.rimmed.Vertices[:0], c.rimmed.Lines[:0]}
	numbers := make(map[lattice.Point]int32, 4*len(c.faces.List))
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
			} else if line.Left <= line.Right || c.stale.Has(e) {
				continue
			} else if edge.Flags&given != 0 {
				line.Given, line.Thin = new(*m.given.At(e)), edge.Flags&thin != 0
			}
			add(a, b, line)
		}
	}
	bounds := make([]geom.Rect, len(c.stale.List))
	for i, e := range c.stale.List {
		bounds[i] = lattice.BoxOf(m.Ends(e)).Rect()
	}
	stale := bvh.New(bounds)
	for _, line := range outline.Lines {
		a, b := outline.Vertices[line.A], outline.Vertices[line.B]
		near := lattice.BoxOf(a, b).Rect().Intersects
		touches := !c.changed.Search(near, func(i int) bool { return !boxOf(c.changed.Leaves[i]).Meets(a, b) })
		if touches && !(c.window.Intersects(geom.BoundsOf(a.Vec())) && c.window.Intersects(geom.BoundsOf(b.Vec()))) {
			return Outline{}, errors.New("a new line leaves the window")
		}
		// A stale line may have been joined from several that go straight on.
		if touches || !stale.Search(near, func(i int) bool {
			from, to := m.Ends(c.stale.List[i])
			return !lattice.OnSegment(from, to, a) || !lattice.OnSegment(from, to, b)
		}) {
			add(a, b, line)
		}
	}
	c.rimmed = rim
	return rim, nil
}
