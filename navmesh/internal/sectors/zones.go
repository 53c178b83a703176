package sectors

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/disjoint"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// Zones are the connected pieces of the ground that some rules allow.
type Zones struct {
	ix *Index
	// The patches of a cell are numbered from its first.
	first, zones []int32
}

// Zones joins the sectors' patches, in time that goes by the sectors and not by the faces.
func (ix *Index) Zones(rules *collider.Rules) *Zones {
	z := &Zones{ix: ix, first: make([]int32, ix.cellPool.end)}
	for index, s := range ix.sectors {
		z.first[index] = int32(len(z.zones))
		for _, p := range ix.cutOf(s).patches {
			zone := int32(len(z.zones))
			if access.Price(rules, collider.Kind(s.terrains[p.terrain].Kind), 1) == infinity {
				zone = none
			}
			z.zones = append(z.zones, zone)
		}
	}
	for index, s := range ix.sectors {
		for _, pair := range ix.cutOf(s).joins {
			z.join(z.first[index]+pair[0], z.first[index]+pair[1])
		}
		for port, id := range s.nodes {
			if n := ix.nodes.At(id); n.cells[1] == index {
				z.join(z.first[index]+ix.cutOf(s).patchAt(int32(port)), z.first[n.cells[0]]+ix.cutOf(ix.sectorOf(n.cells[0])).patchAt(int32(n.ports[0])))
			}
		}
	}
	for i, zone := range z.zones {
		if zone != none {
			z.zones[i] = z.zones[zone]
		}
	}
	return z
}

func (s *cut) patchAt(port int32) int32 { return s.faces[s.doors[port].local].patch }

func (z *Zones) join(a, b int32) {
	if z.zones[a] != none && z.zones[b] != none {
		disjoint.Sets(z.zones).Join(a, b)
	}
}

// Of returns the zone of a face, or None if it is forbidden.
func (z *Zones) Of(face int32) int32 {
	index := z.ix.cellAt(z.ix.site.Edge(face).From.Vec())
	s := z.ix.cutOf(z.ix.sectorOf(index))
	return z.zones[z.first[index]+s.faces[s.find(face)].patch]
}

// A Cell names a plot of the tree. The whole world is 0.
type Cell = int32

// Plot returns the extent of a cell, and the first of its two children if it has any.
func (ix *Index) Plot(c Cell) (extent geom.Rect, children Cell, isLeaf bool) {
	at := ix.cells.At(c)
	return at.rect(), at.children, at.children == 0
}

// AddFaces adds the faces of a leaf whose patches are wanted. Of each patch, one face is asked about.
func (ix *Index) AddFaces(set *mesh.Set, c Cell, wanted func(face int32) bool) {
	s := ix.cutOf(ix.sectorOf(c))
	for number, p := range s.patches {
		if !wanted(p.face) {
			continue
		}
		for _, f := range s.faces {
			if int(f.patch) == number {
				set.Add(f.face)
			}
		}
	}
}
