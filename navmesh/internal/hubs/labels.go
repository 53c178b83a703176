package hubs

import (
	"math"

	"github.com/gridless/gridless/internal/queue"
)

// A tree holds shortest paths from its first node's corner, parents before children.
type tree []treeNode

type treeNode struct {
	dist float64
	// back is the wedge by which the way to the root leaves the node's corner.
	back   wedge
	parent int32
}

// A labelling is the hubs chosen so far, and the corners' distances to them.
// Any shortest path that touches a hub has one that both its ends know.
type labelling struct {
	core [][]edge
	// ranks numbers the hubs in the order chosen; other corners have unranked.
	ranks []int32
	// labels is indexed by corner, and trees by rank.
	labels [][]hubDistance
	trees  []tree
}

const unranked = math.MaxInt32

type hubDistance struct {
	dist float64
	rank int32
}

// A treeSearch is the pruned Dijkstra search over the paths that no better hub covers.
type treeSearch struct {
	*labelling
	open       queue.Queue
	tentatives []tentative
	stamp      uint32
	// fromRoot is the root's distance to each hub by rank, or +Inf.
	fromRoot []float64
	tree     tree
}

// A tentative is the best way yet to a corner.
type tentative struct {
	dist         float64
	onward       wedge
	taut, parent int32
	stamp        uint32
	// node is its place in the tree, once it has one.
	node   int32
	queued bool
}

func newTreeSearch(l *labelling) *treeSearch {
	g := &treeSearch{labelling: l, tentatives: make([]tentative, len(l.ranks)), fromRoot: make([]float64, len(l.ranks))}
	for i := range g.fromRoot {
		g.fromRoot[i] = math.Inf(1)
	}
	return g
}

// grow returns a corner's tree, which is good until the next call.
func (g *treeSearch) grow(root int32) tree {
	g.stamp++
	for _, k := range g.labels[root] {
		g.fromRoot[k.rank] = k.dist
	}
	g.tree = append(g.tree[:0], treeNode{back: wedge(2 * root), parent: none})
	g.tentatives[root] = tentative{stamp: g.stamp}
	g.reach(g.core[2*root], 0)
	g.reach(g.core[2*root+1], 0)
	for g.open.Len() > 0 {
		_, corner := g.open.Pop()
		b := &g.tentatives[corner]
		if !b.queued {
			continue
		}
		if b.queued = false; b.node == none && (g.ranks[corner] < g.ranks[root] || g.covered(corner, b.dist)) {
			continue
		}
		// The queue rounds its keys, so a node may yet be bettered by a hair. It
		// stays for its children's sake, beside the better one.
		b.node = int32(len(g.tree))
		g.tree = append(g.tree, treeNode{b.dist, b.onward.opposite(), b.parent})
		g.reach(g.core[b.onward][:b.taut], b.node)
	}
	for _, k := range g.labels[root] {
		g.fromRoot[k.rank] = math.Inf(1)
	}
	return g.tree
}

func (g *treeSearch) reach(fan []edge, parent int32) {
	from := g.tree[parent].dist
	for i := range fan {
		e := &fan[i]
		b, dist := &g.tentatives[e.onward.corner()], from+e.length
		if b.stamp != g.stamp {
			b.stamp, b.node = g.stamp, none
		} else if withTies(dist) >= b.dist {
			continue
		}
		b.dist, b.onward, b.taut, b.parent, b.queued = dist, e.onward, e.taut, parent, true
		g.open.Push(dist, e.onward.corner())
	}
}

// withTies returns the longest distance that differs from one only by rounding:
// 32 units in the last place.
func withTies(dist float64) float64 { return dist * (1 + 0x1p-48) }

// covered reports whether the way from the root by some hub to a corner is no longer than dist.
func (g *treeSearch) covered(corner int32, dist float64) bool {
	dist = withTies(dist)
	for _, k := range g.labels[corner] {
		if g.fromRoot[k.rank]+k.dist <= dist {
			return true
		}
	}
	return false
}

// adopt makes a tree's root a hub in the labels of all its corners.
func (l *labelling) adopt(t tree) {
	rank := int32(len(l.trees))
	l.trees = append(l.trees, t)
	for _, node := range t[1:] {
		label := &l.labels[node.back.corner()]
		*label = append(*label, hubDistance{node.dist, rank})
	}
}
