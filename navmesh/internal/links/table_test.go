package links_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh/internal/links"
	"github.com/gridless/gridless/navmesh/internal/search/searchtest"
)

func TestTableFollowsEdits(t *testing.T) {
	w := testworld.Town(36, 1)
	w.AddLinks(20, searchtest.Space(t, w.World, 0.2))
	table := links.New(searchtest.Space(t, w.World, 0.2))
	require.Positive(t, table.Len())
	for range 40 {
		w.Change()
		space, before := searchtest.Space(t, w.World, 0.2), table.Len()
		var changes []links.Change
		table, changes = table.Updated(space)
		require.NoError(t, table.Validate())
		if table.Len() != before {
			assert.Contains(t, matters(changes), true)
		}
	}
}

func matters(changes []links.Change) (all []bool) {
	for _, c := range changes {
		all = append(all, c.Matters)
	}
	return all
}
