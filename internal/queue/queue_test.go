package queue_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/internal/queue"
)

func TestAgainstSorting(t *testing.T) {
	type entry struct {
		key   float64
		value int32
	}
	rng := rand.New(rand.NewPCG(1, 1))
	var q queue.Queue
	var sorted []entry
	for range 5000 {
		if len(sorted) == 0 || rng.IntN(100) < 52 {
			e := entry{float64(rng.IntN(40)) / 4, rng.Int32N(queue.Limit)}
			q.Push(e.key, e.value)
			sorted = append(sorted, e)
			slices.SortFunc(sorted, func(a, b entry) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.value, b.value)) })
			continue
		}
		key, value := q.Pop()
		require.Equal(t, sorted[0], entry{key, value})
		sorted = sorted[1:]
		require.Equal(t, len(sorted), q.Len())
	}
}
