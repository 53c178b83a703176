package mesh

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/cdt"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// A patch must cut the ground as a build would, so a cavity absorbs the face beyond each
// portal that a build would not have: first for the triangulation, then for the merging.
// The triangles of such a face need no storing, as those of a convex polygon follow from its corners.

// isOpen reports whether a half-edge is a portal with the same label on both sides.
func (d *draft) isOpen(e int32) bool {
	if d.edges[e].twin != None {
		return false
	}
	m, line := d.cavity.mesh, &d.lines[d.edges[e].line]
	return line.portal && m.Region(m.FaceOf(line.beyond)) == d.label(e)
}

func (d *draft) beyond(portal int32) int32 { return d.lines[d.edges[portal].line].beyond }

// makeDelaunay grows the cavity until its portals are locally Delaunay. Every
// triangle then is one of the whole outline's triangulation.
func (d *draft) makeDelaunay() error {
	c := d.cavity
	var suspects, failed []int32
	for e := range int32(len(d.edges)) {
		if edge := &d.edges[e]; edge.twin == None && d.lines[edge.line].portal {
			c.portals[d.beyond(e)], suspects = e, append(suspects, e)
		}
	}
	for len(suspects) > 0 {
		failed = failed[:0]
		for _, e := range suspects {
			if d.isOpen(e) && d.encroached(e) {
				failed = append(failed, e)
			}
		}
		suspects = suspects[:0]
		for _, e := range failed {
			if d.edges[e].twin == None {
				suspects = d.absorb(suspects, c.mesh.FaceOf(d.beyond(e)))
			}
		}
		if len(c.faces.List) > c.most {
			return ErrVast
		}
		suspects = d.flip(suspects, 0)
	}
	return nil
}

// encroached reports whether the face beyond a portal reaches into the circle of the triangle before it.
func (d *draft) encroached(portal int32) bool {
	m := d.cavity.mesh
	a, b := d.ends(portal)
	for _, edge := range m.Sides(m.FaceOf(d.beyond(portal))) {
		if edge.From != a && edge.From != b && lattice.InCircle(a, b, d.before(portal), edge.From) {
			return true
		}
	}
	return false
}

// absorb adds a face of the mesh to the cavity, as a fan of triangles, and appends its half-edges.
func (d *draft) absorb(dst []int32, face int32) []int32 {
	c, m := d.cavity, d.cavity.mesh
	c.faces.Add(face)
	sides := m.Sides(face)
	d.meter.Spend(2 * len(sides))
	for i := 1; i+1 < len(sides); i++ {
		own, first := int32(len(d.triangles)), int32(len(d.edges))
		d.triangles = append(d.triangles, triangle{own, m.Region(face), m.Sheet(face), 3})
		for side, corner := range [3]int{0, i, i + 1} {
			e := first + int32(side)
			d.edges, dst = append(d.edges, draftEdge{sides[corner].From, None, cdt.Next(e), cdt.Prev(e), own, None}), append(dst, e)
		}
		if i == 1 {
			d.adopt(first, face)
		} else {
			d.edges[first].twin, d.edges[first-1].twin = first-1, first
		}
		d.adopt(first+1, face+int32(i))
		if i+2 == len(sides) {
			d.adopt(first+2, face+int32(i+1))
		}
	}
	return dst
}

// adopt makes a half-edge of the draft what one of the mesh was: a wall, a portal, or the far side of one.
func (d *draft) adopt(e, old int32) {
	c, m := d.cavity, d.cavity.mesh
	if twin, inside := c.portals[old]; inside {
		delete(c.portals, old)
		d.edges[e].twin, d.edges[twin].twin = twin, e
		return
	}
	line := Line{beyond: m.Edge(old).Twin}
	if line.portal = line.beyond != None; line.portal {
		c.portals[line.beyond] = e
	} else {
		line.Given, line.Thin = m.copyOfGiven(old)
	}
	d.edges[e].line, d.lines = int32(len(d.lines)), append(d.lines, line)
}

// flip restores the Delaunay property from some half-edges on (Lawson, 1977), among those
// from first on. It returns the walls and portals among them, and those whose triangle changed.
func (d *draft) flip(stack []int32, first int32) (portals []int32) {
	for len(stack) > 0 {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		edge, twin := d.edges[e], d.edges[e].twin
		if twin < first {
			portals = append(portals, e)
			continue
		}
		other := d.edges[twin]
		if !d.isDiagonal(e) || !lattice.InCircle(edge.from, other.from, d.before(e), d.before(twin)) {
			continue
		}
		d.edges[e].from, d.edges[twin].from = d.edges[other.prev].from, d.edges[edge.prev].from
		for _, ring := range [2][3]int32{{e, edge.prev, other.next}, {twin, other.prev, edge.next}} {
			d.link(ring[0], ring[1])
			d.link(ring[1], ring[2])
			d.link(ring[2], ring[0])
			d.edges[ring[2]].triangle = d.edges[ring[0]].triangle
			stack = append(stack, ring[1], ring[2])
		}
	}
	return portals
}

// portalStays reports whether a build would keep a portal whose turn has come, for a corner's sake.
func (d *draft) portalStays(portal int32) bool {
	m, beyond := d.cavity.mesh, d.beyond(portal)
	a, b := d.ends(portal)
	return lattice.Orient(d.before(portal), a, m.nextInTurn(m.Next(beyond), 1)) <= 0 ||
		lattice.Orient(m.nextInTurn(beyond, -1), b, d.after(portal)) <= 0
}

// nextInTurn returns the corner that came after the start of a half-edge (step 1), or before
// it (step −1), in the part of its face that was merged when the side on its other hand had its turn.
func (m *Mesh) nextInTurn(e int32, step int) lattice.Point {
	sides := m.Sides(m.FaceOf(e))
	corner := func(i int) lattice.Point {
		return sides[(int(m.Edge(e).Index)+len(sides)+step*i)%len(sides)].From
	}
	pivot, last := corner(0), len(sides)-1
	for chord := last; ; {
		apex := 1
		for i := 2; i < chord; i++ {
			a, b := corner(chord), pivot
			if step < 0 {
				a, b = b, a
			}
			if lattice.InCircle(a, b, corner(apex), corner(i)) {
				apex = i
			}
		}
		if chord = apex; apex == 1 || compareDiagonals(pivot, corner(apex), pivot, corner(last)) > 0 {
			return corner(apex)
		}
	}
}

// absorbInTurn absorbs the face beyond the portal whose turn it is, merged as far as it
// was by then, and enters the turns that it has yet to have.
func (d *draft) absorbInTurn(turns []turn, now int) []turn {
	first := int32(len(d.edges))
	added := d.absorb(nil, d.cavity.mesh.FaceOf(d.beyond(int32(turns[now]))))
	// The sides are Delaunay already, and those that face the cavity have turns of their own.
	added = slices.DeleteFunc(added, func(e int32) bool { return d.edges[e].twin != None && d.edges[e].twin < first })
	d.flip(slices.Clone(added), first)
	var past []int32
	for _, e := range added {
		if !d.hasTurn(e) {
			continue
		}
		t := d.turnOf(e)
		if d.compareTurns(t, turns[now]) > 0 {
			i, _ := slices.BinarySearchFunc(turns[now+1:], t, d.compareTurns)
			turns = slices.Insert(turns, now+1+i, t)
		} else if d.edges[e].twin != None {
			past = append(past, e)
		}
	}
	for _, e := range past {
		d.tryMerge(e)
	}
	return turns
}
