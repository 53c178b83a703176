package sectors

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// A sector is shared by all versions in which the faces that touch it are the same.
type sector struct {
	// nodes lists the overlay's: the ends of links, with as many ends, then the portal points.
	nodes []int32
	plain atomic.Pointer[table]
	ends  []links.Ends
	// across has the cell beyond each portal point.
	across []int32
	square

	// faces are in order. A patch is a joined set of them with one terrain.
	faces    []sectorFace
	patches  []patch
	terrains []site.Terrain
	// joins pairs the patches that share an edge, and portPatches has each node's.
	joins       [][2]int32
	portPatches []int32
	load        load

	mutex    sync.Mutex
	repriced []*table
}

type sectorFace struct{ face, patch int32 }

// A patch is known by one of its faces.
type patch struct{ face, terrain int32 }

// A load counts what makes a sector's tables dear to fill.
type load struct{ halfEdges, crossings, linkEnds, terrains int }

// over reports whether a load is more than so many times what a sector should have.
// A parent of four ideal sectors is, and one that is merely denser than most is not.
func (l load) over(times int) bool {
	return l.halfEdges > times*idealLoad*5/2 || l.crossings > times*160 || l.linkEnds > times*32 || l.terrains > times*31
}

// isCrowded keeps a graph's nodes under 2¹⁶, and its terrains under 2⁸.
func (s *sector) isCrowded() bool { return s.load.over(8) }

// find returns a face's place in the list, or none.
func (s *sector) find(face int32) int32 {
	low, high := 0, len(s.faces)
	for low < high {
		if middle := (low + high) / 2; s.faces[middle].face < face {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low < len(s.faces) && s.faces[low].face == face {
		return int32(low)
	}
	return none
}

func (s *sector) terrainOf(local int32) int32 { return s.patches[s.faces[local].patch].terrain }

// portsPerSide is how many portal points an open border has.
const portsPerSide = 5

// spacing returns the most that two portal points of one stretch of the border are apart.
func (s square) spacing() float64 { return float64(s.side) / portsPerSide }

// survey lists a square's faces and patches. It returns nil if the square may be split, and should.
func (b *builder) survey(ix *Index, sq square, maySplit bool) *sector {
	m, box, s := ix.site, sq.box(), &sector{square: sq}
	b.numbers.Clear()
	b.faces, b.spots = b.faces[:0], b.spots[:0]
	for face := range m.FacesNear(box) {
		if _, seen := b.numbers.Add(face, 0); seen || !m.Touches(face, box) {
			continue
		}
		b.faces = append(b.faces, face)
		sides, region := m.Sides(face), m.Region(face)
		last := &sides[len(sides)-1]
		for i := range sides {
			if from, to := sq.holds(last.From), sq.holds(sides[i].From); from && to {
				s.load.halfEdges++
			} else if (last.Twin == none || m.Region(m.FaceOf(last.Twin)) < region) && box.Meets(last.From, sides[i].From) {
				s.load.crossings++
			} else if from {
				s.load.halfEdges++
			}
			last = &sides[i]
		}
		b.addLinkEnds(ix, sq, face)
		if terrain := m.Terrain(region); !slices.Contains(s.terrains, *terrain) {
			s.terrains = append(s.terrains, *terrain)
		}
		if s.load.linkEnds, s.load.terrains = len(b.spots), len(s.terrains); maySplit && s.load.over(1) {
			return nil
		}
	}
	slices.Sort(b.faces)
	slices.SortFunc(s.terrains, func(a, b site.Terrain) int { return cmp.Or(cmp.Compare(a.Cost, b.Cost), cmp.Compare(a.Kind, b.Kind)) })
	b.findPatches(ix, s)
	return s
}

// addLinkEnds adds, once each and in order, the points of a face and a square at which links end.
func (b *builder) addLinkEnds(ix *Index, sq square, face int32) {
	ends, first := ix.links.At(face), len(b.spots)
	if ends == nil {
		return
	}
	for _, link := range ends.Out {
		if sq.holds(link.Entry.At) {
			b.spots = append(b.spots, link.Entry.At)
		}
	}
	for _, link := range ends.In {
		if sq.holds(link.Exit.At) {
			b.spots = append(b.spots, link.Exit.At)
		}
	}
	slices.SortFunc(b.spots[first:], comparePoints)
	b.spots = b.spots[:first+len(slices.Compact(b.spots[first:]))]
}

func comparePoints(a, b lattice.Point) int {
	return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
}

func (b *builder) findPatches(ix *Index, s *sector) {
	m := ix.site
	s.faces = make([]sectorFace, len(b.faces))
	b.numbers.Clear()
	for i, face := range b.faces {
		s.faces[i] = sectorFace{face, none}
		b.numbers.Add(face, int32(i))
	}
	for first := range s.faces {
		if s.faces[first].patch != none {
			continue
		}
		number, terrain := int32(len(s.patches)), m.Terrain(m.Region(s.faces[first].face))
		s.patches, s.faces[first].patch = append(s.patches, patch{s.faces[first].face, int32(slices.Index(s.terrains, *terrain))}), number
		for stack := append(b.faces[:0], s.faces[first].face); len(stack) > 0; {
			face := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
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
				case len(s.terrains) == 1 || *m.Terrain(m.Region(next)) == *terrain:
					s.faces[local].patch, stack = number, append(stack, next)
				}
			}
		}
	}
}

// A port is a node as one sector has it. side is 1 in the higher of two sectors.
type port struct {
	place
	leeway geom.Vec
	side   int
}

// A chord is where a face crosses a border. next is the face beyond its high end, or none.
type chord struct {
	low, high         float64
	local, face, next int32
}

// listPorts returns the nodes of a leaf, and fills in their links and patches. Two
// neighbours find the same portal points, as those depend only on the faces along their border.
func (b *builder) listPorts(ix *Index, index int32) (ports []port) {
	s := ix.sectorOf(index)
	for _, f := range s.faces {
		b.spots = b.spots[:0]
		b.addLinkEnds(ix, s.square, f.face)
		first := len(s.ends)
		for _, at := range b.spots {
			ports, s.ends, s.across = append(ports, port{place: place{at.Vec(), f.face}}), append(s.ends, links.Ends{}), append(s.across, none)
		}
		if len(b.spots) == 0 {
			continue
		}
		for _, link := range ix.links.At(f.face).Out {
			if i, here := slices.BinarySearchFunc(b.spots, link.Entry.At, comparePoints); here {
				s.ends[first+i].Out = append(s.ends[first+i].Out, link)
			}
		}
		for _, link := range ix.links.At(f.face).In {
			if i, here := slices.BinarySearchFunc(b.spots, link.Exit.At, comparePoints); here {
				s.ends[first+i].In = append(s.ends[first+i].In, link)
			}
		}
	}
	ix.neighbours(s.square, func(neighbour int32, c *cell, axis, high int) {
		smaller := s.square
		if c.side < s.side {
			smaller = c.square
		}
		line := coordinate(s.corner, axis) + int32(high)*s.side
		from := float64(coordinate(smaller.corner, 1-axis)) - 0.5
		b.listChords(ix, s, axis, line, from, from+float64(smaller.side))
		for chords := b.chords; len(chords) > 0; {
			// A stretch is free all along, and of one terrain.
			count := 1
			for count < len(chords) && chords[count-1].next == chords[count].face && s.terrainOf(chords[count].local) == s.terrainOf(chords[0].local) {
				count++
			}
			low, length := chords[0].low, chords[count-1].high-chords[0].low
			points := max(1, math.Ceil(length/smaller.spacing()-1e-9))
			for i, k := 0.5, 0; i < points; i++ {
				along := low + float64(length*i)/points
				for k+1 < count && chords[k].high < along {
					k++
				}
				at, leeway := geom.V(float64(line)-0.5, along), geom.V(0, length/points/2)
				if axis == 1 {
					at, leeway = geom.V(at.Y, at.X), geom.V(leeway.Y, 0)
				}
				ports, s.across = append(ports, port{place{at, chords[k].face}, leeway, 1 - high}), append(s.across, neighbour)
			}
			chords = chords[count:]
		}
	})
	s.portPatches = make([]int32, len(ports))
	for i, p := range ports {
		s.portPatches[i] = s.faces[s.find(p.face)].patch
	}
	return ports
}

func coordinate(p lattice.Point, axis int) int32 {
	if axis == 0 {
		return p.X
	}
	return p.Y
}

// listChords finds, in order, where the faces cross the part of the border before a line of the lattice.
func (b *builder) listChords(ix *Index, s *sector, axis int, line int32, from, to float64) {
	b.chords = b.chords[:0]
	for local, f := range s.faces {
		sides, c := ix.site.Sides(f.face), chord{infinity, -infinity, int32(local), f.face, none}
		last := &sides[len(sides)-1]
		for i := range sides {
			if p, q := last.From, sides[i].From; (coordinate(p, axis) < line) != (coordinate(q, axis) < line) {
				// Both halves of an edge must give the same bits.
				if coordinate(q, axis) < line {
					p, q = q, p
				}
				way := q.Sub(p)
				at := float64(coordinate(p, 1-axis)) + float64(float64(coordinate(way, 1-axis))*(float64(line-coordinate(p, axis))-0.5))/float64(coordinate(way, axis))
				if c.low = min(c.low, at); at > c.high {
					if c.high, c.next = at, none; last.Twin != none {
						c.next = ix.site.FaceOf(last.Twin)
					}
				}
			}
			last = &sides[i]
		}
		if c.low < to && c.high > from {
			c.low, c.high = max(c.low, from), min(c.high, to)
			b.chords = append(b.chords, c)
		}
	}
	slices.SortFunc(b.chords, func(a, b chord) int {
		return cmp.Or(cmp.Compare(a.low, b.low), cmp.Compare(a.high, b.high), cmp.Compare(a.face, b.face))
	})
}

func (s *sector) bytes() int {
	total := 256 + 12*len(s.nodes) + 8*(len(s.faces)+len(s.patches)+len(s.joins)) + 24*len(s.terrains) + 64*len(s.ends)
	if t := s.plain.Load(); t != nil {
		total += t.graph.bytes() + t.bytes()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, t := range s.repriced {
		total += t.bytes()
	}
	return total
}
