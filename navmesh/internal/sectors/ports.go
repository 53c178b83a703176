package sectors

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// A port is a node as one sector has it. side is 1 in the higher of two sectors.
type port struct {
	at    geom.Vec
	sheet int32
	side  int
	// across is the cell beyond a portal point.
	across int32
}

// A door is what a sector keeps of a port: the place of its face in the list, and how far the piece of
// border that it stands for reaches to either side, along x or y.
type door struct {
	local      int32
	xWay, yWay float32
}

func (d door) leeway() geom.Vec { return geom.V(float64(d.xWay), float64(d.yWay)) }

// WideSlack is the least that covers the overlay's error on a trip of a sector or two.
const WideSlack = 0.15

// An open border has finePorts portal points, or coarsePorts under a wide slack.
const finePorts, coarsePorts = 5.2, 3.7

// spacingIn returns the most that two portal points of one stretch of a plot's border are apart.
func (ix *Index) spacingIn(p plot) float64 {
	if ix.slack >= WideSlack {
		return p.side() / coarsePorts
	}
	return p.side() / finePorts
}

// A chord is where a face crosses a border. next is the face beyond its high end on its sheet, or none.
type chord struct {
	low, high         float64
	local, face, next int32
}

// listPorts returns the nodes of a leaf, and fills in their links and doors. Two
// neighbours find the same portal points, as those depend only on the faces along their border.
func (b *builder) listPorts(ix *Index, p plot, s *cut) []port {
	b.ports, b.doors, b.spots = b.ports[:0], b.doors[:0], b.spots[:0]
	for i := 0; i < len(s.faces) && ix.links.Len() > 0; i++ {
		b.addLinkEnds(ix, p, s.faces[i].face)
	}
	slices.SortStableFunc(b.spots, func(a, b mesh.Spot) int {
		return cmp.Or(compareSpots(a, b), cmp.Compare(ix.site.Sheet(a.Face), ix.site.Sheet(b.Face)))
	})
	s.ends = nil
	for _, spot := range b.spots {
		b.ports, b.doors = append(b.ports, port{at: spot.At.Vec(), sheet: ix.site.Sheet(spot.Face), across: none}), append(b.doors, door{local: s.find(spot.Face)})
		all := ix.links.At(spot.Face)
		s.ends = append(s.ends, links.Ends{
			Out: slices.DeleteFunc(slices.Clone(all.Out), func(l *links.Link) bool { return l.Entry != spot }),
			In:  slices.DeleteFunc(slices.Clone(all.In), func(l *links.Link) bool { return l.Exit != spot }),
		})
	}
	ix.neighbours(p, func(neighbour int32, c *cell, axis, high int) {
		line := coordinate(p.corner, axis) + int32(high)*coordinate(p.size, axis)
		from := max(coordinate(p.corner, 1-axis), coordinate(c.corner, 1-axis))
		to := from + min(coordinate(p.size, 1-axis), coordinate(c.size, 1-axis))
		b.listChords(ix, s, axis, line, float64(from)-0.5, float64(to)-0.5)
		least := infinity
		for _, c := range b.chords {
			least = min(least, ix.costOf(c.face))
		}
		for chords := b.chords; len(chords) > 0; {
			count := gatherStretch(s, chords)
			b.addPortalPoints(chords[:count], min(ix.spacingIn(p), ix.spacingIn(c.plot)), ix.costOf(chords[0].face)/min(least, 1), float64(line)-0.5, axis, port{sheet: ix.site.Sheet(chords[0].face), side: 1 - high, across: neighbour})
			chords = chords[count:]
		}
	})
	s.doors = slices.Clone(b.doors)
	return b.ports
}

func (ix *Index) costOf(face int32) float64 { return ix.site.Terrain(ix.site.Region(face)).Cost }

// gatherStretch moves to the front the chords that go on from the first over one terrain, and counts them.
func gatherStretch(s *cut, chords []chord) int {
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

// Ground is steep if it costs so many times what the cheapest on its border does, or open ground.
const steepContrast = 3.5

// addPortalPoints spaces points evenly along a stretch of the border that runs at some x or y. A way spends as little
// as it can on steep ground, so it crosses that at an end of the stretch, by a wall or by cheaper ground.
func (b *builder) addPortalPoints(stretch []chord, spacing, contrast, line float64, axis int, p port) {
	low, length := stretch[0].low, stretch[len(stretch)-1].high-stretch[0].low
	points, first := max(1, math.Ceil(length/spacing-0.25)), 0.5
	if contrast >= steepContrast && length > spacing/8 {
		points, first = min(math.Ceil(2*length/spacing-0.25), points+2), 0
		points = max(points, 1)
		low, length = low+float64(length/1024), float64(length*(1-1.0/512))
	}
	for i := first; i <= points; i++ {
		along := low + float64(length*i)/points
		for len(stretch) > 1 && stretch[0].high < along {
			stretch = stretch[1:]
		}
		at, d := geom.V(line, along), door{stretch[0].local, 0, float32(length / points / 2)}
		if axis == 1 {
			at, d.xWay, d.yWay = geom.V(along, line), d.yWay, 0
		}
		p.at = at
		b.ports, b.doors = append(b.ports, p), append(b.doors, d)
	}
}

// listChords finds, in order, where the faces cross the part of the border before a line of the lattice.
func (b *builder) listChords(ix *Index, s *cut, axis int, line int32, from, to float64) {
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
					if c.high, c.next = at, none; !last.EndsSheet() {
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
		return cmp.Or(cmp.Compare(a.low, b.low), cmp.Compare(ix.site.Sheet(a.face), ix.site.Sheet(b.face)), cmp.Compare(a.high, b.high), cmp.Compare(a.local, b.local))
	})
}
