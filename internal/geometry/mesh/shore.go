package mesh

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/work"
)

// Shores visits closed rings of half-edges that have all the walls near some boxes, each
// between its true neighbours. Near the boxes, they wind round just the free ground;
// further off they are closed through portals. With no boxes they are the whole outline.
func (m *Mesh) Shores(meter *work.Meter, near []lattice.Box, visit func(ring []int32)) {
	var faces Set
	if near == nil {
		near = []lattice.Box{root.box()}
	}
	for _, box := range near {
		for face := range m.FacesNear(box) {
			if meter.Spend(1); !m.Touches(face, box) {
				continue
			}
			faces.Add(face)
			for i, edge := range m.Sides(face) {
				wall := face + int32(i)
				if a, b := m.Ends(wall); edge.Twin == None && box.Meets(a, b) && !(box.Contains(a) && box.Contains(b)) {
					m.addFan(&faces, wall)
					m.addFan(&faces, m.Next(wall))
				}
			}
		}
	}
	m.TraceRims(meter, &faces, visit)
}

// TraceRims visits the closed rings of half-edges round some faces. A ring keeps to one
// sheet, with those faces to its left, and is good until visit returns.
func (m *Mesh) TraceRims(meter *work.Meter, faces *Set, visit func(ring []int32)) {
	isInner := func(e int32) bool { return !m.Edge(e).EndsSheet() && faces.Has(m.FaceOf(m.Edge(e).Twin)) }
	var traced Set
	var ring []int32
	for _, face := range faces.List {
		meter.Spend(1)
		for i := range m.Sides(face) {
			ring = ring[:0]
			for e := face + int32(i); !isInner(e) && traced.Add(e); {
				ring = append(ring, e)
				for e = m.Next(e); isInner(e); {
					e = m.Next(m.Edge(e).Twin)
				}
			}
			if len(ring) > 0 {
				visit(ring)
			}
		}
	}
}

// ChangedWalls returns, in order, the walls that only one of two meshes has, and their neighbours.
func (m *Mesh) ChangedWalls(earlier *Mesh) (changed [][2]lattice.Point) {
	type wall struct {
		*Mesh
		edge int32
	}
	var walls []wall
	type place struct {
		geom.Segment
		sheet int32
	}
	versions := map[place]int{}
	for owner, face := range m.Differences(earlier) {
		for i, edge := range owner.Sides(face) {
			if e := face + int32(i); edge.Twin == None {
				walls = append(walls, wall{owner, e})
				versions[place{owner.Segment(e), owner.Sheet(face)}]++
			}
		}
	}
	for _, w := range walls {
		if versions[place{w.Segment(w.edge), w.Sheet(w.FaceOf(w.edge))}] > 1 {
			continue
		}
		for _, e := range [3]int32{w.WallBefore(w.edge), w.edge, w.WallAfter(w.edge)} {
			from, to := w.Ends(e)
			changed = append(changed, [2]lattice.Point{from, to})
		}
	}
	slices.SortFunc(changed, func(a, b [2]lattice.Point) int { return cmp.Or(a[0].Compare(b[0]), a[1].Compare(b[1])) })
	return slices.Compact(changed)
}
