package flowfield

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// A terminal is a place where walking ends: a point, or a stretch of an outline.
type terminal struct {
	geom.Segment
	goal   geom.Vec
	status gridless.Status
}

// A seed is a node from which a terminal is in reach and in sight. The wave starts there.
type seed struct {
	node     grid.Node
	terminal int32
	time     float64
}

// A flow is a wave with the terminals from which it spreads.
type flow struct {
	wave
	terminals []terminal
	seeds     []seed // in the order of their nodes, once pushed

	latestSeed float64
	seedArea   geom.Rect // outside it no terminal is near
}

func (f *flow) clearTerminals() { f.terminals, f.seeds = f.terminals[:0], f.seeds[:0] }

// addTerminal adds a terminal, and reports whether any node can use it.
func (f *flow) addTerminal(d terminal) bool {
	before := len(f.seeds)
	f.Beside(d.Segment, f.Reach(), func(n grid.Node, foot geom.Vec) {
		if time := f.whole(f.Walk(f.Position(n), foot) / f.Spacing); time < never && f.Allows(n) {
			f.seeds = append(f.seeds, seed{n, int32(len(f.terminals)), time})
		}
	})
	if len(f.seeds) > before {
		f.terminals = append(f.terminals, d)
	}
	return len(f.seeds) > before
}

// addNode makes a node stand in for a goal that can't be reached.
func (f *flow) addNode(n grid.Node, goal geom.Vec) {
	f.seeds = append(f.seeds, seed{node: n, terminal: int32(len(f.terminals))})
	f.terminals = append(f.terminals, terminal{pointAt(f.Position(n)), goal, gridless.Nearest})
}

func pointAt(p geom.Vec) geom.Segment { return geom.Segment{A: p, B: p} }

// sortSeeds leaves each node the seed of its nearest terminal.
func (f *flow) sortSeeds() {
	slices.SortFunc(f.seeds, func(a, b seed) int {
		return cmp.Or(cmp.Compare(a.node, b.node), cmp.Compare(a.time, b.time), cmp.Compare(a.terminal, b.terminal))
	})
	f.seeds = slices.CompactFunc(f.seeds, func(a, b seed) bool { return a.node == b.node })
}

// pushSeeds puts the seeds on the front.
func (f *flow) pushSeeds() {
	f.sortSeeds()
	f.latestSeed, f.seedArea = 0, geom.Rect{}
	for i, s := range f.seeds {
		f.seed(s.node, s.time)
		around := geom.BoundsOf(f.Position(s.node)).Grow(f.Reach() + f.Spacing)
		if i > 0 {
			around = around.Union(f.seedArea)
		}
		f.latestSeed, f.seedArea = max(f.latestSeed, s.time), around
	}
}

// seedsFrom returns the seeds at a node and at all later ones.
func (f *flow) seedsFrom(n grid.Node) []seed {
	i, _ := slices.BinarySearchFunc(f.seeds, n, func(s seed, n grid.Node) int { return cmp.Compare(s.node, n) })
	return f.seeds[i:]
}

// terminalOf returns the terminal to which a node leads straight, or nil.
func (f *flow) terminalOf(n grid.Node) *terminal {
	if f.times[n] <= f.latestSeed {
		if seeds := f.seedsFrom(n); len(seeds) > 0 && seeds[0].node == n && seeds[0].time == f.times[n] {
			return &f.terminals[seeds[0].terminal]
		}
	}
	return nil
}

// appendDescent appends the walk from a node that the wave got to, down to a
// terminal. Each step goes to an earlier node: of the two that a way leads between,
// the one that keeps the walk nearest to the true line of flow.
func (f *flow) appendDescent(points []geom.Vec, n grid.Node) ([]geom.Vec, *terminal) {
	var astray geom.Vec
	for {
		at := f.Position(n)
		points = grid.AppendPoint(points, at)
		if d := f.terminalOf(n); d != nil {
			return grid.AppendPoint(points, d.Nearest(at)), d
		}
		way := f.bestWay(n, 0xff)
		heading, d := way.heading(), way.first
		first, second := astray.Add(stride(way.first)).Sub(heading), astray.Add(stride(way.second)).Sub(heading)
		if astray = first; second.Dot(second) < first.Dot(first) {
			astray, d = second, way.second
		}
		n += f.Offsets[d]
	}
}

// inspect describes the field at every walkable node.
func (f *flow) inspect() *gridless.Insides {
	insides := &gridless.Insides{Spacing: f.Spacing}
	for n := range f.OpenNodes {
		at, heading := f.Position(n), geom.Vec{}
		if d := f.terminalOf(n); d != nil {
			heading = d.Nearest(at).Sub(at)
		} else if f.times[n] < never {
			heading = f.bestWay(n, 0xff).heading()
		}
		insides.Nodes = append(insides.Nodes, at)
		insides.Costs = append(insides.Costs, f.cost(f.times[n]))
		insides.Headings = append(insides.Headings, heading.Unit())
	}
	return insides
}

// cost turns a time into the cost of walking.
func (f *flow) cost(time float64) float64 { return float64(time * f.perTime) }

func (f *flow) bytes() int { return f.wave.bytes() + 56*cap(f.terminals) + 16*cap(f.seeds) }
