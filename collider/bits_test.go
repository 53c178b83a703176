package collider_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/internal/wire"
)

// meshOf holds every face in its order, with its flags, its label and the user's points.
func meshOf(space *collider.Space) []byte {
	var w wire.Writer
	var file bytes.Buffer
	siteOf(space).Save(&w)
	check(collider.WorldFormat.Write(&file, &w))
	return file.Bytes()
}

func answersOf(space *collider.Space, a, b geom.Vec) string {
	at, _ := space.Nearest(a)
	near, _ := space.NearestConnected(at, b)
	hit, _ := space.Raycast(at, b)
	wall, _ := space.NearestWall(at)
	stroll, _ := space.RandomPoint(rand.New(rand.NewPCG(1, 1)), at, a.Dist(b)/50)
	var walls []geom.Segment
	for _, w := range space.AppendWalls(nil, geom.BoundsOf(a, a.Lerp(b, 0.2))) {
		walls = append(walls, w.Segment())
	}
	return fmt.Sprint(at, near, hit.Point, hit.Normal, hit.Collider, wall.Point, wall.Wall.Segment(), stroll, walls, space.Slide(at, b.Sub(a)),
		space.Cost(a, b, nil), space.AppendVisible(nil, at, a.Dist(b)/4), space.AppendCrossings(nil, []geom.Vec{at, hit.Point}, nil))
}

func TestAnEditedSpaceIsAFreshOneToTheBit(t *testing.T) {
	patched, failed := 0, map[string]int{}
	for seed := uint64(*firstSeed); seed < uint64(*firstSeed+3**soak); seed++ {
		b := testworld.NewBuilder(seed, 100)
		movers := []collider.Mover{b.Movers()[seed%6], b.Movers()[4+seed/6%2]}
		kept, keptIDs := b.Snapshot(), b.IDs
		for round := range 14 {
			for range 1 + round%3 {
				b.Edit()
			}
			switch round {
			case 4:
				kept, keptIDs = b.Snapshot(), slices.Clone(b.IDs)
			case 7:
				b.World.World, b.IDs = kept.Edit(), keptIDs
			case 10:
				b.World.World = loaded(t, saved(t, b.Snapshot()))
			}
			for _, mover := range movers[round%2:] {
				got, want := spaceFor(t, b.World.World, mover), must(b.Snapshot().Fresh().SpaceFor(mover))
				require.True(t, bytes.Equal(meshOf(want), meshOf(got)), "%s, round %d, for %v", b.Name, round, mover)
				if got.Patched() {
					patched++
				} else if round != 10 && round > 1 && got.Rebuilt() != collider.ErrVast {
					failed[got.Rebuilt().Error()]++
				}
				for range 3 {
					p, q := b.Point(), b.Point()
					require.Equal(t, answersOf(want, p, q), answersOf(got, p, q), "%s, round %d, for %v", b.Name, round, mover)
				}
			}
		}
	}
	t.Log(patched, failed)
	assert.Greater(t, patched, 30**soak)
	assert.LessOrEqual(t, len(failed), patched/100)
}

func TestPreparingCountsAlikeWhateverWasAsked(t *testing.T) {
	prepare := func(s *collider.Snapshot, mover collider.Mover, since *collider.Space) (space *collider.Space, total int) {
		p := s.Prepare(mover, since)
		for done := false; !done; {
			var spent int
			spent, done = p.Resume(300)
			total += spent
		}
		space = must(p.Space())
		require.Same(t, must(s.SpaceFor(mover)), space)
		return space, total
	}
	for seed := range uint64(*soak) {
		peers := [3]*testworld.Builder{testworld.NewBuilder(seed, 80), testworld.NewBuilder(seed, 80), testworld.NewBuilder(seed, 80)}
		var spaces [3]*collider.Space
		mover := peers[0].Movers()[seed%6]
		for round := range 6 {
			var totals [3]int
			for i, b := range peers {
				// The first peer asks nothing. The second looks after each edit, and the third has just loaded.
				for range 1 + round%3 {
					if b.Edit(); i == 1 {
						spaceFor(t, b.World.World, mover)
					}
				}
				if i == 2 {
					b.World.World = loaded(t, saved(t, b.Snapshot()))
				}
				spaces[i], totals[i] = prepare(b.Snapshot(), mover, spaces[i])
			}
			require.Equal(t, [3]int{totals[0], totals[0], totals[0]}, totals, "%s, round %d", peers[0].Name, round)
			require.True(t, round > 0 || totals[0] > 1000)
		}
	}
	_, err := new(collider.Snapshot).Prepare(collider.Mover{}, nil).Space()
	assert.ErrorContains(t, err, "no snapshot")
}
