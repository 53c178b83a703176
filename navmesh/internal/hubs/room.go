package hubs

import (
	"math"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// A room lists the cones in which corners see into one face.
type room struct {
	// The cones from first lead on to other corners. Those from pockets up to end
	// lead only into the shade, and a query whose other end isn't there skips them.
	first, pockets, end uint32
	// gate is the only portal of a nook, or none. A nook lists only its own
	// corners, and sees the rest in the cones of the face beyond its gate.
	gate  int32
	shade lattice.Box
}

type cone struct {
	right, width angle
	// onward is where a path that comes to the corner from the face may go.
	onward outlook
}

// roomOf is unique because a face is named by the first of at least three half-edges.
func roomOf(face int32) uint32 { return uint32(face) / 3 }

var nowhere = lattice.Box{Min: lattice.Point{X: math.MaxInt32, Y: math.MaxInt32}, Max: lattice.Point{X: math.MinInt32, Y: math.MinInt32}}

func newRoom(m *mesh.Mesh, face int32) room {
	r, portals := room{gate: none, shade: nowhere}, 0
	for i, side := range m.Sides(face) {
		if side.Twin != none {
			r.gate, portals = face+int32(i), portals+1
		}
	}
	if portals > 1 {
		r.gate = none
	}
	return r
}

// firstSwing returns the swing of a fan's first edge, or more than any.
func firstSwing(fan []edge) angle {
	if len(fan) == 0 {
		return math.MaxUint32
	}
	return fan[0].swing
}

// pocketSwing returns the swing under which a path leaves a wedge by no edge of the core and no opening.
func (g *graph) pocketSwing(w wedge) angle {
	return min(firstSwing(g.core[w]), firstSwing(g.openings[w]))
}

// shades bounds, for each wedge, where a path can end that leaves it under the
// pocket swing. Such a path takes at most one edge, which no other can follow.
func (g *graph) shades() []lattice.Box {
	extents := make([]lattice.Box, len(g.rooms))
	for face := range g.mesh.Faces() {
		box := g.mesh.Bounds(face)
		for _, side := range g.mesh.Sides(face) {
			if side.Twin != none && g.isNook(g.mesh.FaceOf(side.Twin)) {
				box = box.Union(g.mesh.Bounds(g.mesh.FaceOf(side.Twin)))
			}
		}
		extents[roomOf(face)] = box
	}
	seenUnder := func(w wedge, swing angle) lattice.Box {
		box := nowhere
		for _, s := range g.sights[w] {
			if min(g.swing(w, s.right), g.swing(w, s.left)) < swing {
				box = box.Union(extents[roomOf(s.face)])
			}
		}
		return box
	}
	ends, shades := make([]lattice.Box, len(g.fans)), make([]lattice.Box, len(g.fans))
	for w, fan := range g.fans {
		ends[w] = seenUnder(wedge(w), firstSwing(fan))
	}
	for w, fan := range g.fans {
		swing := g.pocketSwing(wedge(w))
		shades[w] = seenUnder(wedge(w), swing)
		for i := 0; i < len(fan) && fan[i].swing < swing; i++ {
			shades[w] = shades[w].Union(ends[fan[i].onward])
		}
	}
	return shades
}

// packRooms turns each corner's sights into the cones of the faces.
func (p *packer) packRooms() error {
	g, shades := p.graph, p.graph.shades()
	p.rooms = g.rooms
	for _, sights := range g.sights {
		for _, s := range sights {
			p.rooms[roomOf(s.face)].end++
		}
	}
	// A room fills from both ends, and first counts up for now.
	total := uint32(0)
	for i := range p.rooms {
		r := &p.rooms[i]
		r.first, total = total, total+r.end
		r.pockets, r.end = total, total
	}
	p.cones = make([]cone, total)
	for w, sights := range g.sights {
		if err := p.Halt(); err != nil {
			return err
		}
		onward := wedge(w).opposite()
		for _, s := range sights {
			r, c := &p.rooms[roomOf(s.face)], cone{s.right, s.left - s.right, p.outlook(onward, 0)}
			if limit := max(g.tautLimit(onward, s.right+halfTurn), g.tautLimit(onward, s.left+halfTurn)); limit < g.pocketSwing(onward) {
				r.pockets, r.shade = r.pockets-1, r.shade.Union(shades[onward])
				p.cones[r.pockets] = c
			} else {
				c.onward = p.outlook(onward, p.tautEntries(onward, limit)+within(g.openings[onward], limit))
				p.cones[r.first] = c
				r.first++
			}
		}
	}
	total = 0
	for i := range p.rooms {
		p.rooms[i].first, total = total, p.rooms[i].end
	}
	return nil
}

// conesOf returns the cones of a face that matter if the other end of the path is in a box.
func (x *Index) conesOf(face int32, other lattice.Box) []cone {
	r := &x.rooms[roomOf(face)]
	if r.shade.Intersects(other) {
		return x.cones[r.first:r.end]
	}
	return x.cones[r.first:r.pockets]
}
