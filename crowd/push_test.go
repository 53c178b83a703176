package crowd_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

// playUnjudged steps with no referee, who would take a push for speeding.
func (s *stage) playUnjudged(seconds float64) {
	s.calmFrom = s.now + seconds + s.dt
	s.wait(seconds - s.dt/2)
}

func TestAPushMovesByItsVectorAtAnyTimeStep(t *testing.T) {
	for _, dt := range []float64{0.004, tick, 0.5} {
		for _, seconds := range []float64{0, 0.5} {
			s := newStage(t, crowd.Config{})
			s.dt = dt
			a := s.add(1, walker(10, 10))[0]
			require.NoError(t, s.Push(geom.V(3, 0), seconds, a.id))
			require.NoError(t, s.Push(geom.V(0, 1), seconds, a.id))
			s.playUnjudged(max(seconds, dt))
			assert.InDelta(t, 0, a.At.Dist(geom.V(13, 11)), 1e-6, "%g s in steps of %g", seconds, dt)
			require.NoError(t, s.rest(5))
			assert.InDelta(t, 0, a.At.Dist(geom.V(10, 10)), 0.07, "it goes back")
		}
	}
}

func TestAPushMindsWallsAndBodiesAndTheOrderStays(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(15, 5, 15.01, 15))
	pack := s.send(30, walker(11, 10), stayAt(25, 10))
	from := extent(pack).Center()
	for _, a := range pack {
		s.change(a, func(a *crowd.Agent) { a.Speed = 0 })
		a.speed = 20
	}
	require.NoError(t, s.Push(geom.V(2, 0), 0.2, idsOf(pack)...))
	s.wait(0.3)
	assert.InDelta(t, 2, extent(pack).Center().X-from.X, 0.01, "a blast moves a packed group as one")
	require.NoError(t, s.Push(geom.V(5, 0), 0.3, idsOf(pack)...))
	s.wait(0.4)
	assert.InDelta(t, 14.75, extent(pack).Max.X, 0.001)
	assert.Equal(t, 30, s.count(crowd.Waiting))
	for _, a := range pack {
		s.change(a, func(a *crowd.Agent) { a.Speed = 2 })
	}
	assert.NoError(t, s.finish(25))
}

func TestAConveyorCarriesThoseWhoStandAndAddsToThoseWhoWalk(t *testing.T) {
	s := newStage(t, crowd.Config{})
	stands, walks := s.add(1, walker(5, 5))[0], s.send(1, walker(5, 15), stayAt(28, 15))[0]
	for range 60 {
		require.NoError(t, s.Push(geom.V(tick, 0), 0, stands.id, walks.id))
		s.playUnjudged(tick)
	}
	assert.InDelta(t, 7, stands.At.X, 1e-6)
	assert.InDelta(t, 11, walks.At.X, 1e-6)
}

func TestThoseWhomARootedAgentBlocksGoOnWhenItIsFreed(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(4, 0.6)...)
	first, second := s.send(1, walker(15, 10), leaveAt(25, 10))[0], s.send(1, walker(10, 10), leaveAt(25, 10))[0]
	s.change(first, func(a *crowd.Agent) { a.Speed = 0 })
	s.wait(30)
	assert.Equal(t, geom.V(15, 10), first.At)
	assert.Equal(t, []string{"blocked"}, s.told(second))
	s.change(first, func(a *crowd.Agent) { a.Speed = 2 })
	assert.NoError(t, s.finish(40))
}

func TestFlyersPassOverGuardsAndNotThroughEachOther(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(1, 0.8)...)
	guard, flyer := walker(15, 10), walker(10, 10)
	guard.HoldsGround, flyer.Layer, flyer.Ignores = true, 1, 1<<0
	_, err := s.Add(guard) // unknown to the referee
	require.NoError(t, err)
	flyers := s.send(6, flyer, stayAt(20, 10))
	require.NoError(t, s.finish(12))
	settings, _ := s.Agent(flyers[0].id)
	assert.Equal(t, []int{1, 1}, []int{settings.Layer, int(settings.Ignores)})
}

func TestThoseWhoIgnoreAllJustFollowTheirRoutesAndSeldomThink(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(10, 4, 12, 21), geom.R(18, -1, 20, 16))
	s.zone(geom.R(12, 0, 18, 20), 2, "mud")
	citizen := walker(3, 10)
	citizen.Ignores, citizen.SpeedByTerrain = crowd.AllLayers, true
	ids := make([]crowd.ID, 20)
	for i := range ids {
		ids[i], _ = s.Add(citizen)
	}
	require.NoError(t, s.Send(stayAt(27, 10), ids...))
	planner, err := s.Planner(collider.Mover{Radius: 0.25})
	require.NoError(t, err)
	var path gridless.Path
	require.NoError(t, planner.FindPath(&path, gridless.Query{From: citizen.At, To: geom.V(27, 10)}))
	ticks, thoughts := 0.0, 0
	for ; len(s.events) < len(ids) && ticks < 2000; ticks++ {
		s.wait(tick)
		thoughts += s.Thinking()
	}
	assert.InEpsilon(t, path.Cost/2, ticks*tick, 0.02)
	assert.Less(t, float64(thoughts), 0.1*ticks*float64(len(ids)))
	assert.Len(t, s.AppendInCircle(nil, geom.V(27, 10), 0), len(ids))
}

func TestASteeredHeroTakesALinkInItsOwnTime(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(13, -1, 17, 21))
	rope, err := s.world.AddLink(collider.Link{From: geom.V(12, 10), To: geom.V(18, 10), Cost: 100, Seconds: 1, OneWay: true})
	require.NoError(t, err)
	s.sync()
	hero := s.add(1, walker(10, 10))[0]
	require.NoError(t, s.Steer(hero.id, geom.V(2, 0)))
	take := func() bool {
		took, err := s.TakeLink(hero.id, rope)
		require.NoError(t, err)
		return took
	}
	assert.False(t, take(), "it is too far off")
	s.wait(1)
	require.True(t, take())
	s.wait(0.5)
	assert.Equal(t, rope, hero.Link)
	assert.Empty(t, s.AppendInRect(nil, geom.R(0, 0, 30, 20)), "a rider is in no area")
	s.wait(0.7)
	assert.Equal(t, []string{"took link", "left link"}, s.told(hero))
	assert.Equal(t, geom.V(2, 0), hero.Velocity)
	assert.False(t, take(), "it is one way")
}
