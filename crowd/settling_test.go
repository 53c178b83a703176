package crowd_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

func TestAFileOfGuardsComesToRestAfterAPush(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(24, 1.2)...)
	var guards []*actor
	var posts []geom.Vec
	for i := range 12 {
		guard := s.add(1, crowd.Agent{At: geom.V(8+0.84*float64(i), 10), Radius: 0.4, Speed: 3, Acceleration: 8})[0]
		guard.speed = 9 // while it is pushed
		guards, posts = append(guards, guard), append(posts, guard.At)
	}
	require.NoError(t, s.Push(geom.V(3, 0), 1, idsOf(guards)...))
	require.NoError(t, s.rest(20))
	for i, guard := range guards {
		assert.InDelta(t, 0, guard.At.Dist(posts[i]), 0.4)
	}
}

func TestTwoGuardsWithOnePostDoNotOustEachOther(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(24, 2.5)...)
	giant := crowd.Agent{At: geom.V(15, 10), Radius: 0.9, Speed: 2}
	first := s.add(1, giant)[0]
	giant.At.X = 10
	second := s.send(1, giant, stayAt(20, 10))[0]
	for second.At.X < 14 {
		s.wait(tick)
	}
	require.NoError(t, s.Stop(second.id))
	s.wait(15)
	for before := [2]geom.Vec{first.At, second.At}; s.now < 40; s.wait(0.5) {
		require.Equal(t, before, [2]geom.Vec{first.At, second.At})
	}
}

func TestOneWhoseTargetHasGoneUnplugsABentPassage(t *testing.T) {
	// Its far door is too narrow for the one who stands in it.
	s := newStage(t, crowd.Config{}, geom.R(11, -1, 19, 8), geom.R(11, 8.9, 15, 21), geom.R(15.9, 7, 19, 14), geom.R(14, 14.6, 19, 21))
	hut := s.build(geom.R(2, 2, 3, 3))
	s.send(1, crowd.Agent{At: geom.V(15.45, 13.5), Radius: 0.4, Speed: 2}, crowd.Goal{Target: hut})
	s.raze(hut)
	a := s.send(1, walker(8, 8), stayAt(25, 14))[0]
	require.NoError(t, s.rest(45))
	assert.InDelta(t, 0, a.At.Dist(geom.V(25, 14)), 0.1)
}

func TestSquadsSettleInOneDeadEndWithoutSendingEachOtherOut(t *testing.T) {
	s := newStage(t, crowd.Config{}, deadEnd(1.1)...)
	s.order(stayAt(18.5, 10), s.add(3, walker(9, 10))...)
	s.order(stayAt(18.6, 10), s.add(3, crowd.Agent{At: geom.V(3, 10), Radius: 0.4, Speed: 2})...)
	require.NoError(t, s.rest(30))
	assert.Equal(t, 6, s.count(crowd.Arrived))
}

func TestVehiclesDoNotCircleTheLinkThatBothWant(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(20, -1, 21, 21))
	s.link(geom.V(10, 10), geom.V(25, 10))
	var pair []*actor
	for _, side := range []float64{-1, 1} {
		way := geom.V(0, side)
		a := s.add(1, crowd.Agent{At: geom.V(10+1.2*side, 10-side), Facing: way, Radius: 0.25, Speed: 5, Acceleration: 8, TurnRate: 360})[0]
		require.NoError(t, s.Steer(a.id, way.Scale(3)))
		pair = append(pair, a)
	}
	s.wait(0.5)
	s.order(stayAt(28, 10), pair...)
	assert.NoError(t, s.finish(12))
}

func TestOneWhoWaitsInTheMudDoesNotSlowItsFormation(t *testing.T) {
	s := newStage(t, crowd.Config{})
	s.zone(geom.R(24, 0, 30, 20), 8, "mud")
	wader := walker(26, 10)
	wader.SpeedByTerrain = true
	squad := append(s.add(8, walker(3, 10)), s.add(1, wader)...)
	require.NoError(t, s.March(stayAt(28, 10), crowd.Formation{}, idsOf(squad)...))
	s.wait(10)
	assert.Greater(t, extent(squad[:8]).Center().X, 16.0)
}

func TestASquadSentToTheEndOfANarrowDeckGathersThere(t *testing.T) {
	for _, from := range []float64{30, 70} {
		f := newFlyover(t, crowd.Config{}, 1.2)
		goal := crowd.Goal{To: geom.V(57.7, 50), Deck: f.bridge}
		f.send(16, crowd.Agent{At: geom.V(from, 50), Radius: 0.4, Speed: 3}, goal)
		f.finish(40)
		for _, body := range f.Bodies() {
			assert.Less(t, body.At.Dist(goal.To), 5.0, "from %g", from)
			assert.False(t, body.Deck == collider.ID{} && f.span.Grow(-0.1).Contains(body.At), "%v is under the bridge", body.At)
		}
	}
}
