package sectors

import (
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/wire"
	"github.com/gridless/gridless/internal/work"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// A damage is how much of a sector an edit has made out of date. Each takes in those before it.
type damage uint8

const (
	// renumbered: some of its faces have other numbers. Which do differs from peer to
	// peer, so nothing but a cache may follow from it, and no counted work.
	renumbered damage = iota + 1
	// recut: the same ground is cut into other faces. Its nodes, and so the potentials, still hold.
	recut
	// reshaped: its walls, terrain or links differ.
	reshaped
)

// A census counts things of an earlier mesh down and those of a later one up, by their hashes.
type census map[wire.Hash]int32

// A differing is a face that one of two meshes has under some number, and the other not.
type differing struct {
	site *links.Site
	face int32
	hash wire.Hash
}

// manyFaces is the number from which the faces that an edit changed are taken for their boxes.
// An edit within a ring of posts changes thousands of slivers, each of which runs through many sectors.
const manyFaces = 512

// assess returns the damage that each cell has taken. That of one with children is their least.
// It also returns the new numbers of the faces that were only renumbered.
func assess(meter *work.Meter, ix *Index, site *links.Site, changes []links.Change) ([]damage, map[int32]int32) {
	a := assessor{ix, make([]damage, ix.cellPool.end)}
	// How many faces were only renumbered differs between peers. This takes a third of the mesh's work, which doesn't.
	allowance := meter.Allow(int(meter.Spent() / 3))
	var list []differing
	faces, outline := census{}, census{}
	for m, face := range site.Differences(ix.site.Mesh) {
		d, count := differing{site: site, face: face}, int32(1)
		if m != site.Mesh {
			d.site, count = ix.site, -1
		}
		d.hash = d.digest(func(_, _ lattice.Point, hash wire.Hash) { outline[hash] += count })
		faces[d.hash] += count
		allowance.Spend(3)
		list = append(list, d)
	}
	recutFaces, later, numbers := 0, map[wire.Hash]int32{}, map[int32]int32{}
	for _, d := range list {
		if faces[d.hash] != 0 {
			recutFaces++
		} else if d.site == site {
			later[d.hash] = d.face
		}
	}
	for _, d := range list {
		allowance.Spend(3)
		if faces[d.hash] == 0 {
			if d.site != site {
				numbers[d.face] = later[d.hash]
				a.markFace(d.site.Mesh, d.face, renumbered, len(list) > manyFaces)
			}
			continue
		}
		a.markFace(d.site.Mesh, d.face, recut, recutFaces > manyFaces)
		d.digest(func(from, to lattice.Point, hash wire.Hash) {
			if outline[hash] != 0 {
				a.mark(0, lattice.BoxOf(from, to).Grow(1), reshaped, func(box lattice.Box) bool { return box.Meets(from, to) })
			}
		})
	}
	for region, box := range site.Repriced(ix.site) {
		for face := range site.FacesNear(box) {
			if site.Region(face) == region {
				a.markFace(site.Mesh, face, reshaped, false)
			}
		}
	}
	for _, c := range changes {
		d := renumbered
		if c.Matters {
			d = reshaped
		}
		a.mark(0, lattice.BoxOf(c.At, c.At), d, nil)
	}
	allowance.Close()
	return a.damages, numbers
}

// digest returns a hash of a face's shape and terrain, and visits those of its sides that are walls or borders.
func (d *differing) digest(outline func(from, to lattice.Point, hash wire.Hash)) wire.Hash {
	m, region := d.site, d.site.Region(d.face)
	ground := hashOf(m, d.face)
	sides, whole := m.Sides(d.face), ground
	last := &sides[len(sides)-1]
	for i := range sides {
		whole = whole.Word(last.From.Key())
		if isOutline(m, region, last) {
			hash := ground.Word(last.From.Key()).Word(sides[i].From.Key())
			if last.Twin != none {
				hash = hash.Word(uint64(m.Sheet(m.FaceOf(last.Twin))))
			}
			whole = whole.Word(uint64(hash))
			outline(last.From, sides[i].From, hash)
		}
		last = &sides[i]
	}
	return whole
}

// groundAt digests the sheets and terrains that lie at a point.
func groundAt(m *links.Site, at lattice.Point) (sum wire.Hash) {
	var seen []int32
	for face := range m.FacesNear(lattice.BoxOf(at, at)) {
		if region := m.Region(face); !slices.Contains(seen, region) && m.Holds(face, at) {
			seen, sum = append(seen, region), sum+hashOf(m, face)
		}
	}
	return sum
}

type assessor struct {
	*Index
	damages []damage
}

func hashOf(m *links.Site, face int32) wire.Hash {
	terrain := m.Terrain(m.Region(face))
	return wire.Hash(m.Sheet(face)).Float(terrain.Cost).Text(terrain.Kind)
}

func (a *assessor) markFace(m *mesh.Mesh, face int32, d damage, byBox bool) {
	if byBox {
		a.mark(0, m.Bounds(face).Grow(1), d, nil)
	} else {
		a.mark(0, m.Bounds(face).Grow(1), d, func(box lattice.Box) bool { return m.Touches(face, box) })
	}
}

// mark raises the damage of the leaves under a cell that hold a point of a box, and pass a test if there is one.
func (a *assessor) mark(index int32, box lattice.Box, d damage, touches func(lattice.Box) bool) {
	if a.damages[index] >= d {
		return
	}
	switch c := a.cells.At(index); {
	case !c.meets(box):
	case c.children != 0:
		a.mark(c.children, box, d, touches)
		a.mark(c.children+1, box, d, touches)
		a.damages[index] = min(a.damages[c.children], a.damages[c.children+1])
	case touches == nil || touches(c.box()):
		a.damages[index] = d
	}
}
