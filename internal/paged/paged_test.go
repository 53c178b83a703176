package paged

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAForkSharesWhatItLeavesAlone(t *testing.T) {
	var first Array[int]
	*first.Edit(1), *first.Edit(3 * PageSize) = 10, 20
	second := first.Fork()
	*second.Edit(1), *second.Edit(5 * PageSize) = 11, 30

	assert.Equal(t, []int{10, 0, 0}, []int{first.Get(1), first.Get(PageSize), first.Get(5 * PageSize)})
	assert.Same(t, first.At(3*PageSize), second.At(3*PageSize))
	assert.Equal(t, map[int]int{11: 10, 30: 0}, maps.Collect(Differences(&second, &first)))
}

func TestForksAgainstCopies(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	versions, copies := []*Flat[int]{{}}, []map[int32]int{{}}
	for len(versions) < 40 {
		parent := rng.IntN(len(versions))
		fork, copied := versions[parent].Fork(), maps.Clone(copies[parent])
		for range 3 {
			i := rng.Int32N(4)*directorySize*PageSize + rng.Int32N(3*PageSize)
			copied[i] = rng.Int()
			*fork.Edit(i) = copied[i]
		}
		versions, copies = append(versions, &fork), append(copies, copied)
	}
	for v, version := range versions {
		written := 0
		for range Differences(&version.Array, &Array[int]{}) {
			written++
		}
		assert.Equal(t, len(copies[v]), written)
		for i, want := range copies[v] {
			assert.Equal(t, [2]int{want, want}, [2]int{*version.At(i), version.Get(i)})
		}
	}
}
