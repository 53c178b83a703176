package testworld_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func TestASeedGivesOneWorld(t *testing.T) {
	made := func(seed uint64) (oracle.World, geom.Vec) {
		w := testworld.Small(seed)
		for range 5 {
			w.Change()
		}
		w.AddRegions(2)
		data, _ := testworld.Data(w.Snapshot(), 0, nil)
		return data, w.Point()
	}
	for seed := range uint64(14) {
		world, point := made(seed)
		again, pointAgain := made(seed)
		other, _ := made(seed + 84)
		assert.Equal(t, world, again)
		assert.Equal(t, point, pointAgain)
		assert.NotEqual(t, world, other)
	}
}

func TestEveryRoomOfAMazeIsReached(t *testing.T) {
	data, _ := testworld.Data(testworld.Maze(4, 1).Snapshot(), 0, nil)
	o := oracle.New(data)
	for room := range 16 {
		_, ok := o.Shortest(oracle.Point{X: 1.5, Y: 1.5}, oracle.Point{X: float64(room%4*2) + 1.5, Y: float64(room/4*2) + 1.5})
		assert.True(t, ok, "room %d", room)
	}
}

func TestATownsBuildingsStandApart(t *testing.T) {
	buildings := slices.Collect(maps.Values(maps.Collect(testworld.Town(30, 1).Snapshot().Colliders())))
	require.Len(t, buildings, 30)
	for i, a := range buildings {
		for _, b := range buildings[:i] {
			assert.False(t, a.Bounds().Grow(0.59).Intersects(b.Bounds()), "%v and %v", a.Bounds(), b.Bounds())
		}
	}
}
