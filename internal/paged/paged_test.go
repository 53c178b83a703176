package paged

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAForkSharesWhatItLeavesAlone(t *testing.T) {
	var first Array[int]
	*first.Edit(1), *first.Edit(3 * PageSize) = 10, 20
	second := first.Fork()
	*second.Edit(1), *second.Edit(5 * PageSize) = 11, 30

	assert.Equal(t, []int{10, 0, 0}, []int{first.Get(1), first.Get(PageSize), first.Get(5 * PageSize)})
	assert.Same(t, first.Page(3*PageSize), second.Page(3*PageSize))
	assert.Equal(t, map[int]int{11: 10, 30: 0}, maps.Collect(Differences(&second, &first)))
}
