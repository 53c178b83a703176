package queue_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/virtualgrid/internal/queue"
)

func TestPopsInOrderOfKeyThenRest(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var heap queue.Heap
	var sorted []queue.Entry
	for i := range 4000 {
		if len(heap) == 0 || rng.IntN(4000) > i {
			e := queue.Entry{rng.Uint64N(8) << 61, rng.Uint64()}
			heap.Push(e)
			at, _ := slices.BinarySearchFunc(sorted, e, func(a, b queue.Entry) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Rest, b.Rest)) })
			sorted = slices.Insert(sorted, at, e)
			continue
		}
		require.Equal(t, sorted[0], heap.Pop())
		sorted = sorted[1:]
	}
}
