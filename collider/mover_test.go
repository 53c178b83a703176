package collider_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func TestAGateIsThereOnlyForTheOtherTeam(t *testing.T) {
	w, _ := testworld.Yard(box(5, -1, 6, 5), box(5, 7, 6, 13))
	gate := must(w.AddKind(box(5, 5, 6, 7), "red"))
	west, east := geom.V(2, 6), geom.V(9, 6)
	for _, owner := range kinds("red", "blue", "red") {
		require.NoError(t, w.SetKind(gate, owner))
		require.NoError(t, w.Replace(gate, box(5, 5, 6, 7)))
		kind, _ := w.Snapshot().Kind(gate)
		assert.Equal(t, owner, kind)
		for _, team := range kinds("red", "blue") {
			space, open := spaceFor(t, w, collider.Mover{Radius: 0.4, Passes: kinds(team)}), team == owner
			assert.Equal(t, open, space.Check([]geom.Vec{west, east}) == nil)
			assert.Equal(t, open, space.Slide(west, east.Sub(west)) == east)
			assert.Equal(t, open, must(space.WouldCut(box(4, 5, 4.5, 7), west, east)))
			if hit, hits := space.Raycast(west, east); assert.Equal(t, !open, hits) && hits {
				assert.Equal(t, gate, hit.Collider)
			}
		}
	}
}

func TestAShipNeedsWaterUnderItsWholeBody(t *testing.T) {
	w, _ := testworld.Yard()
	for _, water := range []collider.Shape{box(0, 0, 4, 12), box(8, 0, 12, 6), box(8, 6, 12, 12), box(3, 5.9, 9, 6.1)} {
		must(w.AddRegion(collider.Region{Shape: water, Cost: 1, Kind: "water"}))
	}
	ship, toy := collider.Mover{Radius: 1, KeepsTo: kinds("water")}, collider.Mover{Radius: 0.05, KeepsTo: kinds("water")}
	west, east := geom.V(2, 6), geom.V(10, 6)
	assert.False(t, spaceFor(t, w, ship).Reachable(west, east))
	assert.True(t, spaceFor(t, w, ship).Clear(geom.V(9, 2), geom.V(9, 10)), "a seam in the water is no bank")
	assert.True(t, spaceFor(t, w, toy).Clear(west, east))

	walker := collider.Mover{Radius: 0.5, KeepsOff: kinds("water")}
	assert.False(t, spaceFor(t, w, walker).Reachable(geom.V(6, 2), geom.V(6, 10)))
	must(w.AddRegion(collider.Region{Shape: box(5.4, 5, 6.6, 7), Cost: 1, Kind: "bridge"}))
	assert.True(t, spaceFor(t, w, walker).Clear(geom.V(6, 2), geom.V(6, 10)))
	assert.False(t, spaceFor(t, w, walker).Walkable(geom.V(6.2, 6)))
	assert.False(t, spaceFor(t, w, toy).Reachable(west, east))
	assert.True(t, spaceFor(t, w, walker).Patched())
}

func TestEqualMoversShareASpace(t *testing.T) {
	w, _ := testworld.Yard(box(1, 1, 2, 2))
	passes := kinds("b", "a", "b")
	space := spaceFor(t, w, collider.Mover{Radius: 1, Passes: passes})
	passes[0] = "c"
	same := collider.Mover{Radius: 1, Passes: kinds("a", "b")}
	assert.Same(t, space, spaceFor(t, w, same))
	assert.Equal(t, same, space.Mover())
	assert.Same(t, spaceOf(t, w, 1), spaceFor(t, w, collider.Mover{Radius: 1, KeepsTo: []collider.Kind{}}))
	assert.NotSame(t, space, spaceFor(t, w, collider.Mover{Radius: 1, KeepsOff: kinds("a", "b")}))
	assert.Zero(t, testing.AllocsPerRun(10, func() { must(w.Snapshot().SpaceFor(space.Mover())) }))
}

func TestAMoverBesideARadius(t *testing.T) {
	ship := &collider.Mover{Radius: 2, KeepsTo: kinds("water")}
	assert.Equal(t, *ship, must(access.Mover(ship, 0)))
	assert.Equal(t, *ship, must(access.Mover(ship, 2)))
	assert.Equal(t, collider.Mover{Radius: 3}, must(access.Mover((*collider.Mover)(nil), 3)))
	_, err := access.Mover(ship, 1)
	assert.ErrorContains(t, err, "the radius is 1 and the mover's is 2")
	_, err = access.Mover((*collider.Mover)(nil), -1)
	assert.ErrorContains(t, err, "the radius is -1")
}

func TestMoversAgainstTheOracle(t *testing.T) {
	free := 0
	for seed := range uint64(3 * *soak) {
		w := testworld.Small(1100 + seed)
		w.AddRegions(6)
		mover := w.Movers()[seed%4]
		for range 10 {
			spaceFor(t, w.World, mover)
			w.Stir()
		}
		tr := newTrial(t, w, mover)
		var open []geom.Vec
		for range 150 {
			p := w.Point()
			if tr.space.Walkable(p) {
				require.True(t, tr.tight.Walkable(oracle.Point(p)), "%s at %v", w.Name, p)
				open = append(open, p)
			} else if !tr.nearWall(p) {
				require.False(t, tr.wide.Walkable(oracle.Point(p)), "%s at %v", w.Name, p)
			}
		}
		free += len(open)
		for i := 1; i < min(len(open), 12); i++ {
			a, b := open[i-1], open[i]
			if tr.space.Connected(a, b) {
				require.True(t, joined(tr.tight, a, b), "%s, from %v to %v", w.Name, a, b)
			} else {
				require.False(t, joined(tr.wide, a, b), "%s, from %v to %v", w.Name, a, b)
			}
			end := tr.space.Slide(a, b.Sub(a))
			require.True(t, joined(tr.tight, a, end), "%s, from %v to %v", w.Name, a, b)
		}
	}
	assert.Greater(t, free, 50**soak)
}
