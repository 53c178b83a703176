package sectors

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// A sector is shared by all versions in which the faces that touch it are the same.
type sector struct {
	// nodes lists the overlay's: the ends of links, then the portal points.
	nodes []int32
	*tables
	// across has the cell beyond each portal point.
	across []int32
	ground
	cut atomic.Pointer[cut]
}

// A ground is what a sector knows without its neighbours, and however it is cut into faces.
type ground struct {
	plot
	terrains []site.Terrain
	load     load
}

// A cut ties a sector to the mesh. It is a cache.
type cut struct {
	// faces are in order of place. A patch is a joined set of them with one terrain.
	faces   []sectorFace
	patches []patch
	// joins pairs the patches that share an edge.
	joins [][2]int32
	// doors has one for each node, and ends the links of each that has any.
	doors []door
	ends  []links.Ends
}

// cutOf returns a sector's cut, which it surveys if that is missing.
func (ix *Index) cutOf(s *sector) *cut {
	if c := s.cut.Load(); c != nil {
		return c
	}
	b := builders.Get()
	defer builders.Put(b)
	_, c := b.survey(ix, s.plot)
	b.listPorts(ix, s.plot, c)
	s.cut.Store(c)
	return c
}

// renumbered returns a cut without links, for a mesh in which some faces have new numbers.
func (c *cut) renumbered(numbers map[int32]int32) *cut {
	next := &cut{faces: slices.Clone(c.faces), patches: slices.Clone(c.patches), joins: c.joins, doors: c.doors}
	for i, f := range c.faces {
		if number, ok := numbers[f.face]; ok {
			if next.faces[i].face = number; c.patches[f.patch].face == f.face {
				next.patches[f.patch].face = number
			}
		}
	}
	return next
}

type sectorFace struct{ face, patch int32 }

// A patch is known by one of its faces.
type patch struct{ face, terrain int32 }

// A load counts what makes a sector's tables dear to fill. No count is less for a plot than for a part of it.
// outline has each wall that meets the plot, and each side of a border of terrain; own has those that start in it.
type load struct{ outline, own, linkEnds, terrains int }

// A sector has the outline of some eight houses, or of ten under a wide slack, which gives it fewer portal points.
// Larger sectors make edits dearer, and smaller ones routes worse.
const fineOutline, coarseOutline = 230, 280

func (ix *Index) mostOutline() int {
	if ix.slack >= WideSlack {
		return coarseOutline
	}
	return fineOutline
}

// A vertex on a border sees all round, and one on a wall only along its tangents.
const wallLoad, borderLoad = 2, 3

// over reports whether a load is more than so many times what a sector should have.
func (l load) over(outline, times int) bool {
	return l.outline > times*outline || l.linkEnds > times*32 || l.terrains > times*31
}

// isCrowded keeps a graph's points and terrains within what a way can name.
func (s *sector) isCrowded() bool {
	return s.load.over(coarseOutline, 2) || s.load.terrains > 1<<(16-pointBits)
}

// find returns a face's place in the list, or none.
func (s *cut) find(face int32) int32 {
	for i := range s.faces {
		if s.faces[i].face == face {
			return int32(i)
		}
	}
	return none
}

func (s *cut) terrainOf(local int32) int32 { return s.patches[s.faces[local].patch].terrain }

// coarsenessOf returns what it costs to walk from one portal point to the next on a sector's dearest ground.
func (ix *Index) coarsenessOf(s *sector) float64 {
	if len(s.terrains) == 0 {
		return 0
	}
	return float64(ix.spacingIn(s.plot) * s.terrains[len(s.terrains)-1].Cost)
}

// A sortedFace has a key of its first vertex.
type sortedFace struct {
	first uint64
	face  int32
}

// survey lists a plot's faces and patches. It returns nil if the plot may be split, and should.
func (b *builder) survey(ix *Index, p plot) (*ground, *cut) {
	m, box, s := ix.site, p.box(), &ground{plot: p}
	b.numbers.Clear()
	b.sorted, b.spots = b.sorted[:0], b.spots[:0]
	lastRegion := int32(none)
	for face := range m.FacesNear(box) {
		if _, seen := b.numbers.Add(face, 0); seen || !m.Touches(face, box) {
			continue
		}
		sides := m.Sides(face)
		b.sorted = append(b.sorted, sortedFace{sides[0].From.Key(), face})
		s.addOutline(m, face)
		b.addLinkEnds(ix, p, face)
		if region := m.Region(face); region != lastRegion {
			if terrain := m.Terrain(region); !slices.Contains(s.terrains, *terrain) {
				s.terrains = append(s.terrains, *terrain)
			}
			lastRegion = region
		}
		s.load.linkEnds, s.load.terrains = len(b.spots), len(s.terrains)
		if s.load.over(ix.mostOutline(), 1) && p.canSplit() {
			return nil, nil
		}
	}
	slices.SortFunc(b.sorted, func(a, b sortedFace) int {
		if a.first != b.first {
			return cmp.Compare(a.first, b.first)
		}
		return m.Compare(a.face, b.face)
	})
	slices.SortFunc(s.terrains, func(a, b site.Terrain) int { return cmp.Or(cmp.Compare(a.Cost, b.Cost), cmp.Compare(a.Kind, b.Kind)) })
	return s, b.findPatches(m, s.terrains)
}

func (s *ground) addOutline(m *links.Site, face int32) {
	sides, region := m.Sides(face), m.Region(face)
	last := &sides[len(sides)-1]
	for i := range sides {
		if isOutline(m, region, last) {
			weight := wallLoad
			if !last.EndsSheet() {
				weight = borderLoad
			}
			if s.holds(last.From) {
				s.load.own += weight
				s.load.outline += weight
			} else if s.box().Meets(last.From, sides[i].From) {
				s.load.outline += weight
			}
		}
		last = &sides[i]
	}
}

// isOutline reports whether a side of a face in some region is a wall, a seam or a border of terrain.
func isOutline(m *links.Site, region int32, side *mesh.Edge) bool {
	return side.EndsSheet() || !sameTerrain(m, region, m.Region(m.FaceOf(side.Twin)))
}

func sameTerrain(m *links.Site, a, b int32) bool { return a == b || *m.Terrain(a) == *m.Terrain(b) }

// addLinkEnds adds, once each, the spots of a face and a plot at which links end.
func (b *builder) addLinkEnds(ix *Index, p plot, face int32) {
	if ix.links.Len() == 0 || ix.links.At(face) == nil {
		return
	}
	ends, first := ix.links.At(face), len(b.spots)
	add := func(end mesh.Spot) {
		if p.holds(end.At) {
			b.spots = append(b.spots, end)
		}
	}
	for _, link := range ends.Out {
		add(link.Entry)
	}
	for _, link := range ends.In {
		add(link.Exit)
	}
	slices.SortFunc(b.spots[first:], compareSpots)
	b.spots = b.spots[:first+len(slices.Compact(b.spots[first:]))]
}

func compareSpots(a, b mesh.Spot) int { return comparePoints(a.At, b.At) }

func (b *builder) findPatches(m *links.Site, terrains []site.Terrain) *cut {
	s := &cut{faces: make([]sectorFace, len(b.sorted))}
	b.numbers.Clear()
	for i, f := range b.sorted {
		s.faces[i] = sectorFace{f.face, none}
		b.numbers.Add(f.face, int32(i))
	}
	for first := range s.faces {
		if s.faces[first].patch != none {
			continue
		}
		number, region := int32(len(s.patches)), m.Region(s.faces[first].face)
		s.patches = append(s.patches, patch{s.faces[first].face, int32(slices.Index(terrains, *m.Terrain(region)))})
		s.faces[first].patch = number
		for b.stack = append(b.stack[:0], s.faces[first].face); len(b.stack) > 0; {
			face := b.stack[len(b.stack)-1]
			b.stack = b.stack[:len(b.stack)-1]
			for _, side := range m.Sides(face) {
				if side.Twin == none {
					continue
				}
				next := m.FaceOf(side.Twin)
				switch local := b.numbers.Get(next); {
				case local == none || s.faces[local].patch == number:
				case s.faces[local].patch != none:
					if join := [2]int32{s.faces[local].patch, number}; !slices.Contains(s.joins[max(0, len(s.joins)-8):], join) {
						s.joins = append(s.joins, join)
					}
				case sameTerrain(m, region, m.Region(next)):
					s.faces[local].patch, b.stack = number, append(b.stack, next)
				}
			}
		}
	}
	return s
}

func (s *sector) bytes() int {
	total := 256 + 8*len(s.nodes) + 24*len(s.terrains) + s.tables.bytes()
	if c := s.cut.Load(); c != nil {
		total += 8*(len(c.faces)+len(c.patches)+len(c.joins)) + 12*len(c.doors) + 48*len(c.ends)
	}
	return total
}
