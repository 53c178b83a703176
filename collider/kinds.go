package collider

import (
	"slices"
	"strings"

	"github.com/gridless/gridless/internal/geometry/site"
)

// kinds returns, sorted, the kinds of the regions or links in a tree, each with its least
// cost. Versions share nodes, so after an edit only those of one branch are summed again.
func (q *quad) kinds() []site.Terrain {
	if q == nil {
		return nil
	}
	if known := q.summed.Load(); known != nil {
		return *known
	}
	var kinds []site.Terrain
	for _, it := range q.items {
		kinds = append(kinds, it.terrain())
	}
	slices.SortFunc(kinds, byKind)
	if kinds = leastOfKinds(nil, kinds); q.kids != nil {
		for _, kid := range q.kids {
			kinds = leastOfKinds(kinds, kid.kinds())
		}
	}
	q.summed.Store(new(kinds))
	return kinds
}

func byKind(a, b site.Terrain) int { return strings.Compare(a.Kind, b.Kind) }

// leastOfKinds merges two sorted lists, and keeps each kind once, with its least cost.
func leastOfKinds(a, b []site.Terrain) (merged []site.Terrain) {
	for len(a)+len(b) > 0 {
		if len(a) == 0 || len(b) > 0 && byKind(b[0], a[0]) < 0 {
			a, b = b, a
		}
		if last := len(merged) - 1; last >= 0 && merged[last].Kind == a[0].Kind {
			merged[last].Cost = min(merged[last].Cost, a[0].Cost)
		} else {
			merged = append(merged, a[0])
		}
		a = a[1:]
	}
	return merged
}

// terrain returns the kind and the cost of a region or a link.
func (it *item) terrain() site.Terrain {
	if it.deck != nil {
		return openGround
	}
	if it.link != nil {
		return site.Terrain{Kind: string(it.link.Kind), Cost: it.link.Price()}
	}
	return site.Terrain{Kind: string(it.region.Kind), Cost: it.region.Cost}
}
