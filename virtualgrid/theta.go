package virtualgrid

import (
	"math"
	"math/bits"

	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// straighten is the one line test that Theta* spends on a node as it leaves the
// frontier. It reports false if the node is not to be expanded yet.
//
// On even ground the search is Lazy Theta*: a node is opened as if it saw its
// neighbour's parent, and put right here if it doesn't. With terrain a line's
// cost can't be guessed, so it is opened by a step and shortened here. Either
// way no node is expanded at a greater cost than A* would give it.
func (e *generalSearch) straighten(s *searcher, n grid.Node) bool {
	at, v := s.Position(n), &e.visits[n]
	if !s.Even {
		before := e.visits[v.parent].parent
		from := s.Position(before)
		if cost := e.visits[before].cost + s.Walk(from, at); cost <= v.cost*(1+grid.CostRounding) && !math.IsInf(cost, 1) && s.Space.Clear(from, at) {
			v.parent, v.cost = before, cost
		}
		return true
	}
	if len(e.best) > 0 && e.rank(s, n, v.cost).Key > e.best[0].Key {
		return false // put right since this entry was made, and a later one waits
	}
	steps, parent, cost := s.Steps(n), grid.None, math.Inf(1)
	for ; steps != 0; steps &= steps - 1 {
		beside := n + s.Offsets[bits.TrailingZeros8(steps)]
		if beside == v.parent {
			return true
		}
		if e.closed(beside) {
			if through := e.visits[beside].cost + s.Walk(s.Position(beside), at); through < cost || parent == grid.None {
				parent, cost = beside, through
			}
		}
	}
	if n == s.First || s.Space.Clear(s.Position(v.parent), at) {
		return true
	}
	e.open(s, n, parent, cost)
	return false
}
