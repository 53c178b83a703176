package crowd_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

func TestAGiantGetsThroughAndGuardsGoBack(t *testing.T) {
	for _, lane := range []float64{1.7, 2, 2.2, 3} {
		s := newStage(t, crowd.Config{}, passage(10, lane)...)
		var posts []geom.Vec
		for i := range 6 {
			posts = append(posts, geom.V(14+float64(i/2), 9.6+0.8*float64(i%2)))
			s.add(1, walker(posts[i].X, posts[i].Y))
		}
		giant := s.send(1, crowd.Agent{At: geom.V(6, 10), Radius: 0.75, Speed: 1.5}, stayAt(27, 10))[0]
		for giant.At.X < 26 {
			s.wait(tick)
			require.Less(t, s.now, 1.5*20/1.5, "a lane of %g", lane)
		}
		require.NoError(t, s.rest(40), "a lane of %g", lane)
		for i, post := range posts {
			assert.InDelta(t, 0, s.actors[i].At.Dist(post), 0.07, "a lane of %g", lane)
		}
	}
}

func TestTwoWhoAllButFitAbreastDontWedge(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(6, 1)...)
	s.send(1, crowd.Agent{At: geom.V(14.95, 9.7), Radius: 0.2, Speed: 2}, leaveAt(25, 9.7))
	s.send(1, crowd.Agent{At: geom.V(15, 10.2), Radius: 0.3, Speed: 1.5}, leaveAt(5, 10.2))
	assert.NoError(t, s.finish(20))
}

func TestAnArchAtABendIsBroken(t *testing.T) {
	// Of eighty variants, this is the one in which two who give way lean on each other.
	s := jams["single file with bends"](director{Rand: rand.New(rand.NewPCG(42, 0)), t: t, config: byField, leave: true})
	assert.NoError(t, s.finish(60))
}

func TestRidersGetOffACrowdedLink(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(13, -1, 17, 21))
	s.link(geom.V(12, 10), geom.V(18, 10))
	s.send(20, walker(9, 10), stayAt(18, 10))
	s.send(20, walker(20, 10), stayAt(5, 10))
	assert.NoError(t, s.finish(30))
}

func TestNobodyIsPutOnForbiddenGroundOrBeyondIt(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(0.5, 2)...)
	s.zone(geom.R(14.75, 9, 15.25, 11), 1, "gate")
	foe := walker(14.9, 10)
	foe.Rules = &collider.Rules{Forbid: []collider.Kind{"gate"}}
	s.add(30, foe)
	s.build(geom.R(13, 9, 14.75, 11))
	s.wait(1)
	for _, a := range s.actors {
		assert.Less(t, a.At.X, 14.7501)
	}
	s.zone(geom.R(11, 5, 15, 15), 1, "gate")
	s.calmFrom = s.now + 0.6
	s.wait(1)
	for _, a := range s.actors {
		assert.False(t, geom.R(11, 5, 30, 15).Grow(-1e-4).Contains(a.At), "%v", a.At)
	}
}

func TestNobodyIsPutIntoASealedPocket(t *testing.T) {
	s := newStage(t, crowd.Config{})
	s.add(1, walker(13.5, 10))
	yard := geom.R(14, 9, 16, 11)
	outer, inner := yard.Grow(3).Corners(), yard.Corners()
	_, err := s.world.Add(collider.Polygon(outer[:], inner[:]))
	require.NoError(t, err)
	s.sync()
	s.calmFrom = 0.6
	s.add(3, walker(16.5, 10))
	s.wait(1)
	for _, a := range s.actors {
		assert.Greater(t, distanceToBox(yard, a.At), 3.0)
	}
	assert.True(t, yard.Contains(s.add(1, walker(14.1, 10))[0].At), "but one may be put there on purpose")
}

func TestAYardWithNoRoomSaysSo(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(-1, 3, 4, 4), geom.R(3, -1, 4, 4))
	s.add(20, walker(1.5, 1.5))
	shed := s.build(geom.R(1.1, 0, 3, 3))
	require.NoError(t, s.rest(2))
	assert.InDelta(t, 11, s.count(crowd.Crammed), 2)
	for _, a := range s.actors {
		assert.Less(t, a.At.X, 1.1)
	}
	s.raze(shed)
	s.calmFrom = s.now + 0.6
	require.NoError(t, s.rest(5))
	assert.Equal(t, 20, s.count(crowd.Arrived))
}

func TestThoseWhoCantAllGetInComeToRest(t *testing.T) {
	// A room for a dozen, behind a door.
	s := newStage(t, crowd.Config{}, geom.R(14, 8, 17, 9), geom.R(14, 11, 17, 12), geom.R(17, 8, 18, 12), geom.R(14, 8, 15, 9.6), geom.R(14, 10.4, 15, 12))
	s.order(stayAt(16, 10), s.add(30, walker(8, 10))...)
	assert.NoError(t, s.rest(60))

	// The way in is shut when some have their places.
	for i := range 10 * *soak {
		s = newStage(t, crowd.Config{}, passage(1, 1)...)
		s.order(stayAt(17, 10), s.add(30, walker(10, 10))...)
		s.wait(2 + 0.5*float64(i)/float64(*soak))
		s.build(geom.R(14.5, 9, 15.5, 11))
		require.NoError(t, s.rest(30))
		for _, a := range s.actors {
			assert.Equal(t, a.At.X > 15, a.State == crowd.Arrived, "try %d: %v", i, a.At)
		}
	}
}
