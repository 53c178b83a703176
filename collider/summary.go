package collider

import (
	"slices"
	"strings"

	"github.com/gridless/gridless/internal/geometry/site"
)

// A summary tells of all regions, or all links, under one node of a tree. Versions
// share nodes, so after an edit only those of one branch are summed again.
type summary struct {
	// kinds is sorted, and has each kind's least cost.
	kinds []site.Terrain
	depth int32
}

var noSummary summary

func (q *quad) summary() *summary {
	if q == nil {
		return &noSummary
	}
	if known := q.summed.Load(); known != nil {
		return known
	}
	s := &summary{}
	for _, it := range q.items {
		s.kinds, s.depth = append(s.kinds, it.terrain()), max(s.depth, it.depth)
	}
	if q.kids != nil {
		for _, kid := range q.kids {
			s.kinds, s.depth = append(s.kinds, kid.summary().kinds...), max(s.depth, kid.summary().depth)
		}
	}
	slices.SortFunc(s.kinds, byKind)
	s.kinds = leastOfKinds(nil, s.kinds)
	q.summed.Store(s)
	return s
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
	if it.link != nil {
		return site.Terrain{Kind: string(it.link.Kind), Cost: it.link.Price()}
	}
	return site.Terrain{Kind: string(it.region.Kind), Cost: it.region.Cost}
}
