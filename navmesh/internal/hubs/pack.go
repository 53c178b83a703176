package hubs

import (
	"cmp"
	"slices"
	"sort"

	"github.com/gridless/gridless/internal/geometry/lattice"
)

// A packer lays a graph and its labels out as an index.
type packer struct {
	*Index
	*builder
	graph *graph
	// bearings has one for each entry.
	bearings []angle
}

// bytesWithoutLabels returns the most that an index takes beside what its trees add.
func (g *graph) bytesWithoutLabels() int {
	// Gaps in the faces' numbers take buckets too. They depend on history, so they get a fixed allowance of a half.
	total := sizeOf[bucket](g.sides/2+1) + sizeOf[Corner](len(g.corners)) + sizeOf[lattice.Point](len(g.corners)) +
		sizeOf[labelStart](len(g.fans)+1) + sizeOf[[]edge](len(g.fans))
	for w := range g.fans {
		total += sizeOf[cone](len(g.swept[w])) + sizeOf[labelRef](len(g.firstEdges[w])) + sizeOf[edge](len(g.core[w]))
	}
	return total
}

// bytes returns what a tree adds to an index.
func (t tree) bytes() int {
	isParent, parents := make([]bool, len(t)), 0
	for _, node := range t[1:] {
		if !isParent[node.parent] {
			isParent[node.parent], parents = true, parents+1
		}
	}
	return sizeOf[entry](len(t)-1) + sizeOf[step](parents)
}

func (b *builder) pack(g *graph, trees []tree, complete bool) (*Index, error) {
	x := newIndex(g)
	longest := 0.0
	for _, t := range trees {
		longest = max(longest, slices.MaxFunc(t, func(a, b treeNode) int { return cmp.Compare(a.dist, b.dist) }).dist)
	}
	x.unit = unitFor(g.mesh, longest)
	x.perUnit = 1 / x.unit
	p := packer{Index: x, builder: b, graph: g}
	if err := p.packEntries(trees); err != nil {
		return nil, err
	}
	p.packFirstEdges(g.firstEdges)
	if !complete {
		p.packRest(trees)
	}
	return x, p.packBuckets()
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
		for _, node := range t[1:] {
			p.starts[node.back].entry++
		}
	}
	for w := range p.starts[1:] {
		p.starts[w+1].entry += p.starts[w].entry
	}
	total := p.starts[len(p.starts)-1].entry
	p.entries, p.bearings = make([]entry, total), make([]angle, total)
	var steps []int32
	for _, t := range trees {
		steps = p.packSteps(steps, t)
		for _, node := range t[1:] {
			p.starts[node.back].entry--
			place := p.starts[node.back].entry
			p.entries[place] = entry{t[0].back.corner(), p.count(node.dist), steps[node.parent]}
			p.bearings[place] = p.graph.bearing(node.back, p.graph.heading(node.back.corner(), t[node.parent].back.corner()))
		}
	}
	p.steps = slices.Clone(p.steps)
	return p.each(len(p.starts)-1, func(_, w int) {
		first, end := p.starts[w].entry, p.starts[w+1].entry
		sort.Sort(byBearing{p.entries[first:end], p.bearings[first:end]})
	})
}

// packSteps adds a step for each node that has children, and returns their
// places by node. A way to the hub mostly runs through neighbouring memory.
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

type byBearing struct {
	entries  []entry
	bearings []angle
}

func (s byBearing) Len() int { return len(s.entries) }

func (s byBearing) Less(i, j int) bool {
	return s.bearings[i] < s.bearings[j] || s.bearings[i] == s.bearings[j] && s.entries[i].hub < s.entries[j].hub
}

func (s byBearing) Swap(i, j int) {
	s.entries[i], s.entries[j], s.bearings[i], s.bearings[j] = s.entries[j], s.entries[i], s.bearings[j], s.bearings[i]
}

// tautEntries returns how many of a wedge's entries have a bearing within a limit.
func (p *packer) tautEntries(w wedge, limit angle) int32 {
	bearings := p.bearings[p.starts[w].entry:p.starts[w+1].entry]
	return int32(sort.Search(len(bearings), func(i int) bool { return bearings[i] > limit }))
}

func (p *packer) packFirstEdges(firstEdges [][]edge) {
	for w, fan := range firstEdges {
		p.starts[w+1].firstEdge = p.starts[w].firstEdge + uint32(len(fan))
	}
	p.firstEdges = make([]labelRef, 0, p.starts[len(firstEdges)].firstEdge)
	for w, fan := range firstEdges {
		for _, e := range fan {
			p.firstEdges = append(p.firstEdges, p.labelRef(e.onward, p.tautEntries(e.onward, p.graph.limitAfter(wedge(w), &e))))
		}
	}
}
