package hubs

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/gridless/gridless/internal/geometry/lattice"
)

// A packer lays a graph and its labels out as an index.
type packer struct {
	*Index
	*bakery
	graph *graph
	// swings has one for each entry.
	swings []angle
}

// bytesWithoutLabels returns the most that an index takes beside what its trees add.
func (g *graph) bytesWithoutLabels() int {
	total := sizeOf[room](len(g.rooms)) + sizeOf[Corner](len(g.corners)) + sizeOf[lattice.Point](len(g.corners)) +
		sizeOf[shelf](len(g.fans)+1) + sizeOf[[]edge](len(g.fans))
	for w := range g.fans {
		total += sizeOf[cone](len(g.sights[w])) + sizeOf[outlook](len(g.openings[w])) + sizeOf[edge](len(g.core[w]))
	}
	return total
}

// bytes returns what a tree adds to an index.
func (t tree) bytes() int {
	isParent, parents := make([]bool, len(t)), 0
	for _, twig := range t[1:] {
		if !isParent[twig.parent] {
			isParent[twig.parent], parents = true, parents+1
		}
	}
	return sizeOf[entry](len(t)-1) + sizeOf[step](parents)
}

func (b *bakery) pack(g *graph, trees []tree, complete bool) (*Index, error) {
	x := &Index{mesh: g.mesh, countBits: uint8(min(32-bits.Len(uint(len(g.fans))), 30)), shelves: make([]shelf, len(g.fans)+1)}
	x.places, x.corners = make([]lattice.Point, 0, len(g.corners)), make([]Corner, 0, len(g.corners))
	for _, c := range g.corners {
		x.places = append(x.places, c.at)
		x.corners = append(x.corners, Corner{g.mesh.Turn(c.wall, c.at.Vec(), c.at.Vec()), c.wall})
	}
	longest := 0.0
	for _, t := range trees {
		longest = max(longest, slices.MaxFunc(t, func(a, b twig) int { return cmp.Compare(a.dist, b.dist) }).dist)
	}
	x.unit = (longest + float64(3*g.mesh.Frame.Guard.Diagonal())) / math.MaxInt32
	x.perUnit = 1 / x.unit
	p := packer{Index: x, bakery: b, graph: g}
	if err := p.packEntries(trees); err != nil {
		return nil, err
	}
	p.packOpenings(g.openings)
	if !complete {
		p.packRest(trees)
	}
	return x, p.packRooms()
}

// packRest keeps the edges of the core that no hub is an end of.
func (p *packer) packRest(trees []tree) {
	g, isHub := p.graph, make([]bool, len(p.places))
	for _, t := range trees {
		isHub[t[0].back.corner()] = true
	}
	p.rest = make([][]edge, len(g.core))
	for w, fan := range g.core {
		if !isHub[wedge(w).corner()] {
			p.rest[w] = slices.DeleteFunc(slices.Clone(fan), func(e edge) bool { return isHub[e.onward.corner()] })
		}
	}
	g.countTaut(p.rest)
}

func (p *packer) packEntries(trees []tree) error {
	for _, t := range trees {
		for _, twig := range t[1:] {
			p.shelves[twig.back].entry++
		}
	}
	for w := range p.shelves[1:] {
		p.shelves[w+1].entry += p.shelves[w].entry
	}
	total := p.shelves[len(p.shelves)-1].entry
	p.entries, p.swings = make([]entry, total), make([]angle, total)
	var steps []int32
	for _, t := range trees {
		steps = p.packSteps(steps, t)
		for _, twig := range t[1:] {
			p.shelves[twig.back].entry--
			place := p.shelves[twig.back].entry
			p.entries[place] = entry{t[0].back.corner(), p.count(twig.dist), steps[twig.parent]}
			p.swings[place] = p.graph.swing(twig.back, p.graph.heading(twig.back.corner(), t[twig.parent].back.corner()))
		}
	}
	p.steps = slices.Clone(p.steps)
	return p.each(len(p.shelves)-1, func(_, w int) {
		first, end := p.shelves[w].entry, p.shelves[w+1].entry
		sort.Sort(bySwing{p.entries[first:end], p.swings[first:end]})
	})
}

// packSteps adds a step for each twig that has children, and returns their
// places by twig. A way to the hub mostly runs through neighbouring memory.
func (p *packer) packSteps(places []int32, t tree) []int32 {
	places = append(places[:0], slices.Repeat([]int32{none}, len(t))...)
	for i := len(t) - 1; i > 0; i-- {
		first, up := len(p.steps), t[i].parent
		for ; up != none && places[up] == none; up = t[up].parent {
			places[up] = int32(len(p.steps))
			p.steps = append(p.steps, step{t[up].back.corner(), places[up] + 1})
		}
		if last := len(p.steps) - 1; last >= first {
			if p.steps[last].next = none; up != none {
				p.steps[last].next = places[up]
			}
		}
	}
	return places
}

type bySwing struct {
	entries []entry
	swings  []angle
}

func (s bySwing) Len() int { return len(s.entries) }

func (s bySwing) Less(i, j int) bool {
	return s.swings[i] < s.swings[j] || s.swings[i] == s.swings[j] && s.entries[i].hub < s.entries[j].hub
}

func (s bySwing) Swap(i, j int) {
	s.entries[i], s.entries[j], s.swings[i], s.swings[j] = s.entries[j], s.entries[i], s.swings[j], s.swings[i]
}

// tautEntries returns how many of a wedge's entries swing no more than a limit.
func (p *packer) tautEntries(w wedge, limit angle) int32 {
	swings := p.swings[p.shelves[w].entry:p.shelves[w+1].entry]
	return int32(sort.Search(len(swings), func(i int) bool { return swings[i] > limit }))
}

func (p *packer) packOpenings(openings [][]edge) {
	for w, fan := range openings {
		p.shelves[w+1].opening = p.shelves[w].opening + uint32(len(fan))
	}
	p.openings = make([]outlook, 0, p.shelves[len(openings)].opening)
	for w, fan := range openings {
		for _, e := range fan {
			p.openings = append(p.openings, p.outlook(e.onward, p.tautEntries(e.onward, p.graph.limitAfter(wedge(w), &e))))
		}
	}
}
