package sectors

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// A port is a node as one sector has it. side is 1 in the higher of two sectors.
type port struct {
	place
	side int
}

// A door is what a sector keeps of a port: the place of its face in the list, and how far the piece of
// border that it stands for reaches to either side, along x or y.
type door struct {
	local      int32
	xWay, yWay float32
}

func (d door) leeway() geom.Vec { return geom.V(float64(d.xWay), float64(d.yWay)) }

// portsPerSide is how many portal points an open border has.
const portsPerSide = 5

// spacing returns the most that two portal points of one stretch of the border are apart.
func (p plot) spacing() float64 { return p.side() / portsPerSide }

// A chord is where a face crosses a border. next is the face beyond its high end, or none.
type chord struct {
	low, high         float64
	local, face, next int32
}

// listPorts returns the nodes of a leaf, and fills in their links and doors. Two
// neighbours find the same portal points, as those depend only on the faces along their border.
func (b *builder) listPorts(ix *Index, s *sector) []port {
	b.ports, b.doors, b.across = b.ports[:0], b.doors[:0], b.across[:0]
	for local := 0; local < len(s.faces) && s.load.linkEnds > 0; local++ {
		b.addLinkPorts(ix, s, int32(local))
	}
	ix.neighbours(s.plot, func(neighbour int32, c *cell, axis, high int) {
		line := coordinate(s.corner, axis) + int32(high)*coordinate(s.size, axis)
		from := max(coordinate(s.corner, 1-axis), coordinate(c.corner, 1-axis))
		to := from + min(coordinate(s.size, 1-axis), coordinate(c.size, 1-axis))
		b.listChords(ix, s, axis, line, float64(from)-0.5, float64(to)-0.5)
		for chords := b.chords; len(chords) > 0; {
			count := gatherStretch(s, chords)
			b.addPortalPoints(chords[:count], min(s.spacing(), c.spacing()), float64(line)-0.5, axis, 1-high)
			chords = chords[count:]
		}
		for len(b.across) < len(b.ports) {
			b.across = append(b.across, neighbour)
		}
	})
	s.doors, s.across = slices.Clone(b.doors), slices.Clone(b.across)
	return slices.Clone(b.ports)
}

func (b *builder) addLinkPorts(ix *Index, s *sector, local int32) {
	face, first := s.faces[local].face, len(s.ends)
	b.spots = b.spots[:0]
	if b.addLinkEnds(ix, s.plot, face); len(b.spots) == 0 {
		return
	}
	for _, at := range b.spots {
		b.ports = append(b.ports, port{place: place{at.Vec(), face}})
		b.doors, b.across, s.ends = append(b.doors, door{local: local}), append(b.across, none), append(s.ends, links.Ends{})
	}
	for _, link := range ix.links.At(face).Out {
		if i, here := slices.BinarySearchFunc(b.spots, link.Entry.At, comparePoints); here {
			s.ends[first+i].Out = append(s.ends[first+i].Out, link)
		}
	}
	for _, link := range ix.links.At(face).In {
		if i, here := slices.BinarySearchFunc(b.spots, link.Exit.At, comparePoints); here {
			s.ends[first+i].In = append(s.ends[first+i].In, link)
		}
	}
}

// gatherStretch moves to the front the chords that go on from the first over one terrain, and counts them.
func gatherStretch(s *sector, chords []chord) int {
	for count := 1; ; count++ {
		next := chords[count-1].next
		i := slices.IndexFunc(chords[count:], func(c chord) bool { return c.face == next })
		if i < 0 || s.terrainOf(chords[count+i].local) != s.terrainOf(chords[0].local) {
			return count
		}
		found := chords[count+i]
		copy(chords[count+1:], chords[count:count+i])
		chords[count] = found
	}
}

// addPortalPoints spaces points evenly along a stretch of the border that runs at some x or y.
func (b *builder) addPortalPoints(stretch []chord, spacing, line float64, axis, side int) {
	low, length := stretch[0].low, stretch[len(stretch)-1].high-stretch[0].low
	points := max(1, math.Ceil(length/spacing-0.25))
	for i := 0.5; i < points; i++ {
		along := low + float64(length*i)/points
		for len(stretch) > 1 && stretch[0].high < along {
			stretch = stretch[1:]
		}
		at, d := geom.V(line, along), door{stretch[0].local, 0, float32(length / points / 2)}
		if axis == 1 {
			at, d.xWay, d.yWay = geom.V(along, line), d.yWay, 0
		}
		b.ports, b.doors = append(b.ports, port{place{at, stretch[0].face}, side}), append(b.doors, d)
	}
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
		return cmp.Or(cmp.Compare(a.low, b.low), cmp.Compare(a.high, b.high), cmp.Compare(a.local, b.local))
	})
}
