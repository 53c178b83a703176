package mesh

import (
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/overlay"
	"github.com/gridless/gridless/internal/work"
)

// An Outliner returns an outline that is right within a window, or everywhere if that is nil.
type Outliner func(window *bvh.Tree) (Outline, error)

// ErrVast says that a full build would be as quick as a patch.
var ErrVast = errors.New("too much has changed")

// Patched returns a version of the mesh that follows a new outline, which differs
// from the old only in lines that touch the changed boxes. It digs out the faces
// there and fills each cavity anew. It fails if they are too many, or if rounding
// carried a change out of its window; a full build then gives the same mesh.
func (m *Mesh) Patched(meter *work.Meter, changed []lattice.Box, outliner Outliner) (*Mesh, error) {
	if len(changed) == 0 {
		return m, nil
	}
	c := cavities.Get().(*cavity)
	defer func() {
		c.mesh, c.meter = nil, nil
		cavities.Put(c)
	}()
	c.mesh, c.meter, c.most = m, meter, m.mostDug()
	if c.isVast(changed) {
		return nil, ErrVast
	}
	// Cavities grow as they are filled. Once begun, it pays to go on for a while.
	c.most *= 2
	rects := make([]geom.Rect, len(changed))
	for i, box := range changed {
		rects[i] = box.Rect()
	}
	c.mesh, c.places, c.dug = m.fork(), bvh.Sorted(rects), make([]bool, len(changed))
	for first := range changed {
		if c.dug[first] {
			continue
		}
		c.dig(first)
		outline, err := outliner(&c.window)
		if err == nil {
			err = c.fill(outline)
		}
		if err != nil {
			return nil, err
		}
		c.most -= len(c.faces.List)
	}
	return c.mesh, nil
}

// mostDug is how many faces a patch may start from: one costs some five times as much as in
// a build. Below a few hundred, that makes less odds than what planners keep of the old faces.
func (m *Mesh) mostDug() int { return 256 + int(m.faces)/6 }

func (c *cavity) isVast(changed []lattice.Box) bool {
	if len(changed) > c.most {
		return true
	}
	c.faces.Clear()
	for _, box := range changed {
		c.meter.Spend(10)
		for face := range c.mesh.FacesNear(box) {
			if c.mesh.Touches(face, box) && c.faces.Add(face) && len(c.faces.List) > c.most {
				return true
			}
		}
	}
	return false
}

func (m *Mesh) fork() *Mesh {
	next := *m
	next.edges, next.details, next.given, next.districts = m.edges.Fork(), m.details.Fork(), m.given.Fork(), m.districts.Fork()
	return &next
}

// A cavity is the faces that touch some of the places where shapes changed. Only
// lines that touch those places can differ in the next version.
type cavity struct {
	mesh  *Mesh
	meter *work.Meter
	// most is how many more faces the edit may dig.
	most int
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

	// portals gives, for a half-edge just beyond the cavity, the draft's that faces it.
	portals map[int32]int32

	// The rest is scratch.
	rimmed  Outline
	numbers map[lattice.Point]int32
	filer   filer
}

// cavities is a sync.Pool so that what one vast edit needed is not kept for good.
var cavities = sync.Pool{New: func() any { return &cavity{portals: map[int32]int32{}, numbers: map[lattice.Point]int32{}} }}

func boxOf(r geom.Rect) lattice.Box {
	return lattice.Box{Min: lattice.Round(r.Min), Max: lattice.Round(r.Max)}
}

// dig starts at one place.
func (c *cavity) dig(first int) {
	m, changed, window := c.mesh, append(c.changed.Leaves[:0], c.places.Leaves[first]), c.window.Leaves[:0]
	c.faces.Clear()
	c.stale.Clear()
	c.dug[first] = true
	for i := 0; i < len(changed); i++ {
		box, known := boxOf(changed[i]), len(window)
		window = append(window, changed[i].Grow(lattice.Skin))
		for face := range m.FacesNear(box) {
			if c.meter.Spend(1); !m.Touches(face, box) {
				continue
			}
			c.faces.Add(face)
			for k := range m.Sides(face) {
				if e := face + int32(k); m.isLine(e) && box.Meets(m.Ends(e)) && c.stale.Add(e) {
					window = c.followLine(window, e, box)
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
}

// followLine adds to the window a stale line that leaves a box, and to the cavity the
// faces round its ends: the new line may go straight on into the next, and be joined to it.
func (c *cavity) followLine(window []geom.Rect, e int32, box lattice.Box) []geom.Rect {
	m := c.mesh
	if a, b := m.Ends(e); box.Contains(a) && box.Contains(b) {
		return window
	}
	m.addFan(&c.faces, e)
	m.addFan(&c.faces, m.Next(e))
	// Either direction gives the same boxes.
	a, b := m.Ends(e)
	if b.Less(a) {
		a, b = b, a
	}
	return m.appendAlong(window, geom.Segment{A: a.Vec(), B: b.Vec()})
}

// addFan adds the faces that are joined round the start of a half-edge.
func (m *Mesh) addFan(faces *Set, e int32) {
	first := e
	if corner := m.Corner(e); corner != None {
		first = corner
	}
	for e = first; e != None; {
		faces.Add(m.FaceOf(e))
		if e = m.Edge(m.Prev(e)).Twin; e == first {
			break
		}
	}
}

// labelBeyond keeps to the sheet: nothing of it lies beyond a seam.
func (m *Mesh) labelBeyond(e int32) int32 {
	if edge := m.Edge(e); !edge.EndsSheet() {
		return m.Region(m.FaceOf(edge.Twin))
	}
	return Solid
}

// isLine reports whether a half-edge is a line of the outline, in the direction that it has there.
func (m *Mesh) isLine(e int32) bool { return m.Region(m.FaceOf(e)) > m.labelBeyond(e) }

// fill makes the cavity follow a new outline.
func (c *cavity) fill(outline Outline) error {
	rim, err := c.rim(outline)
	if err != nil {
		return err
	}
	d, err := newDraft(c.meter, rim)
	if err != nil {
		return err
	}
	d.cavity = c
	clear(c.portals)
	if err := d.makeDelaunay(); err != nil {
		return err
	}
	d.merge()

	m := c.mesh
	c.filer.begin(m, c.meter)
	c.districts.Clear()
	for _, face := range c.faces.List {
		c.filer.add(face, true)
		c.districts.Add(m.districtOf(face))
	}
	for _, face := range c.faces.List {
		m.release(face)
	}
	m.dissolve(&c.districts)
	faces := m.install(d)
	// How far these two go depends on the mesh's history, so they are not counted.
	m.connect(nil, faces, c.districts.List)
	m.markDeadEnds(nil, append(m.reopenDeadEnds(slices.Sorted(maps.Keys(c.portals))), faces...))
	for _, face := range faces {
		c.filer.add(face, false)
	}
	m.index = c.filer.file(m.index, &c.faces)
	return nil
}

// rim joins what stays of the cavity's lines, and its portals, to the new lines.
func (c *cavity) rim(outline Outline) (Outline, error) {
	m := c.mesh
	rim := Outline{c.rimmed.Vertices[:0], c.rimmed.Lines[:0]}
	numbers := c.numbers
	clear(numbers)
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
		c.meter.Spend(2)
		for i, edge := range m.Sides(face) {
			e := face + int32(i)
			a, b := m.Ends(e)
			line := Line{Border: overlay.Border{Left: m.Region(face), Right: m.labelBeyond(e)}, Sheet: m.Sheet(face), Onto: m.Sheet(face)}
			switch {
			case edge.Twin != None && !c.faces.Has(m.FaceOf(edge.Twin)):
				line.Right, line.portal, line.beyond = Solid, true, edge.Twin
			case !m.isLine(e) || c.stale.Has(e):
				continue
			case edge.Flags&Seam != 0:
				line.Onto = m.Sheet(m.FaceOf(edge.Twin))
			default:
				line.Given, line.Thin = m.copyOfGiven(e)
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
		c.meter.Spend(2)
		near := lattice.BoxOf(a, b).Rect().Intersects
		touches := !c.changed.Search(near, func(i int) bool { return !boxOf(c.changed.Leaves[i]).Meets(a, b) })
		if touches && !(c.window.Intersects(geom.BoundsOf(a.Vec())) && c.window.Intersects(geom.BoundsOf(b.Vec()))) {
			return Outline{}, errors.New("a new line leaves the window")
		}
		// A stale line may have been joined from several that go straight on.
		if touches || !stale.Search(near, func(i int) bool {
			from, to := m.Ends(c.stale.List[i])
			return m.Sheet(m.FaceOf(c.stale.List[i])) != line.Sheet || !lattice.OnSegment(from, to, a) || !lattice.OnSegment(from, to, b)
		}) {
			add(a, b, line)
		}
	}
	c.rimmed = rim
	return rim, nil
}
