package bvh_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/bvh"
)

func TestSearchesAgainstEveryLeaf(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	anyRect := func() geom.Rect { return geom.BoundsOf(geom.V(rng.Float64(), rng.Float64())).Grow(0.03) }
	for _, count := range []int{0, 1, 8, 9, 64, 65, 700} {
		leaves := make([]geom.Rect, count)
		for i := range leaves {
			leaves[i] = anyRect()
		}
		tree := bvh.Sorted(leaves)
		for range 30 {
			r, next := anyRect(), 0
			var want, found, parted []int
			for i, leaf := range leaves {
				if leaf.Intersects(r) {
					want = append(want, i)
				}
			}
			tree.Search(r.Intersects, func(i int) bool { found = append(found, i); return true })
			tree.Partition(r.Intersects, func(first, end int, wanted bool) {
				require.Equal(t, next, first)
				if next = end; wanted {
					parted = append(parted, first)
				}
			})
			require.Equal(t, want, found)
			require.Equal(t, want, parted)
			require.Equal(t, count, next)
			require.Equal(t, want != nil, tree.Intersects(r))
		}
	}
}
