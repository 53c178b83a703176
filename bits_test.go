package gridless_test

import (
	"bytes"
	"cmp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
)

// One peer looks at the world after every edit, saves, loads and rolls back. The other only
// ever gets the shapes of the versions that both sync to.
func TestLookingNeverChangesAPlannersAnswers(t *testing.T) {
	shapesOf := func(s *collider.Snapshot) *collider.Snapshot {
		var file bytes.Buffer
		require.NoError(t, s.SaveShapes(&file))
		w, err := collider.Load(&file)
		require.NoError(t, err)
		return w.Snapshot()
	}
	for seed := range uint64(2 * *soak) {
		b := testworld.NewBuilder(seed, 90)
		mover := b.Movers()[[]int{4, 5, 0, 1, 4}[seed%5]]
		config := navmesh.Config{Mover: &mover, Slack: []float64{0.2, 0, 0.03}[seed%3]}
		var synced [2]*navmesh.Planner
		for round := range 5 {
			kept, ids := b.Snapshot(), slices.Clone(b.IDs)
			for edit := range 4 {
				b.Edit()
				_, err := b.Snapshot().SpaceFor(mover)
				require.NoError(t, err)
				if edit == 1 && round == 2 {
					b.World.World, b.IDs = kept.Edit(), ids
				} else if edit == 1 && round == 3 {
					b.World.World = reloaded(t, b.Snapshot())
				}
			}
			var fresh [2]*navmesh.Planner
			var calls [2]int
			for peer, s := range [2]*collider.Snapshot{b.Snapshot(), shapesOf(b.Snapshot())} {
				var err error
				fresh[peer], err = navmesh.New(s, config)
				require.NoError(t, err)
				synced[peer] = cmp.Or(synced[peer], fresh[peer].Clone())
				for ready := false; !ready; calls[peer]++ {
					ready, err = synced[peer].PrepareSync(s, 200)
					require.NoError(t, err)
				}
				require.NoError(t, synced[peer].Sync(s))
			}
			require.Equal(t, calls[0], calls[1], "%s, round %d: the frames until a sync is ready", b.Name, round)
			for k := range 12 {
				q := anyQuery(b.World, k)
				q.Budget = k / 10 * 30
				require.Equal(t, find(t, fresh[0], q), find(t, fresh[1], q), "%s, round %d: %+v", b.Name, round, q)
				require.Equal(t, find(t, synced[0], q), find(t, synced[1], q), "%s, round %d, synced: %+v", b.Name, round, q)
			}
		}
	}
}
