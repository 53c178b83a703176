package pool_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/internal/pool"
)

// Otherwise a query and its helper would swap scratch, and the second call would grow both again.
func TestNestedUsersEachGetTheirOwnAgain(t *testing.T) {
	var p pool.Of[int]
	outer, inner := p.Get(), p.Get()
	require.NotSame(t, outer, inner)
	p.Put(inner)
	p.Put(outer)
	require.Same(t, outer, p.Get())
	require.Same(t, inner, p.Get())
}
