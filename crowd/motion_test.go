package crowd_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

func runner(x, y, speed float64) crowd.Agent {
	return crowd.Agent{At: geom.V(x, y), Radius: 0.25, Speed: speed}
}

func TestAFollowerCatchesUpAndThenKeepsPace(t *testing.T) {
	for _, goal := range []crowd.Goal{{}, {Within: 2}, {Range: 2}} {
		for _, byPoint := range []bool{false, true} {
			s := newStage(t, crowd.Config{})
			hero, pet := s.send(1, walker(5, 10), stayAt(29, 10))[0], s.add(1, runner(1, 10, 4))[0]
			for s.now < 11 && (!byPoint || goal != crowd.Goal{}) {
				order := goal
				if order.Chase = hero.id; byPoint {
					order.Chase, order.To = crowd.ID{}, hero.At
				}
				s.order(order, pet)
				if s.wait(tick); s.now > 4 {
					require.InDelta(t, 2, pet.Velocity.Len(), 0.1, "%+v at %.1f s", order, s.now)
					require.Equal(t, crowd.Arrived, pet.State)
					require.Equal(t, []string{"reached"}, s.told(pet))
				}
			}
		}
	}
}

func TestAttackersFillTheRingAndFaceTheirQuarry(t *testing.T) {
	for _, c := range []struct {
		count    int
		surround bool
	}{{8, false}, {4, true}} {
		s := newStage(t, crowd.Config{})
		hero, pack := s.add(1, walker(15, 10))[0], s.add(c.count, walker(8, 10))
		s.order(crowd.Goal{Chase: hero.id, Range: 0.75, Surround: c.surround}, pack...)
		require.NoError(t, s.rest(15))
		var sum geom.Vec
		for _, a := range pack {
			assert.Equal(t, crowd.Arrived, a.State)
			assert.InDelta(t, 1, s.Facing(a.id).Dot(hero.At.Sub(a.At).Unit()), 0.01)
			sum = sum.Add(a.At.Sub(hero.At))
		}
		assert.Less(t, sum.Len(), 0.5, "they stand all round")
	}
}

func TestAnAgentEndsFacingAsItWasTold(t *testing.T) {
	s := newStage(t, crowd.Config{})
	tank := walker(5, 10)
	tank.TurnRate = 90
	a := s.send(1, tank, crowd.Goal{To: geom.V(9, 10), Facing: geom.V(0, -5)})[0]
	s.wait(4)
	assert.Equal(t, geom.V(0, -1), s.Facing(a.id))
}

func TestALeaderGetsOutOfItsEscort(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(20, 1.65)...)
	leader := s.send(1, walker(4, 10), stayAt(22, 10))[0]
	s.order(crowd.Goal{Chase: leader.id, Range: 1.5}, s.add(24, walker(2, 10))...)
	s.wait(14)
	s.order(stayAt(3, 10), leader)
	s.wait(16)
	assert.Equal(t, []string{"reached", "reached"}, s.told(leader))
}

func TestAHeroDoesNotDriveBackOneWhoHoldsItsGround(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(20, 1)...)
	hero, boss := s.add(1, walker(10, 10))[0], s.add(1, crowd.Agent{At: geom.V(15, 10), Radius: 0.45, Speed: 1, HoldsGround: true})[0]
	s.order(crowd.Goal{Chase: hero.id}, boss)
	require.NoError(t, s.Steer(hero.id, geom.V(2, 0)))
	s.wait(6)
	assert.Less(t, boss.At.X, 15.0)
}

func TestRidersOvertakeWalkers(t *testing.T) {
	s := newStage(t, crowd.Config{})
	riders := s.add(6, runner(2, 10, 2.5))
	s.order(stayAt(28, 10), append(s.add(20, runner(7, 10, 0.7)), riders...)...)
	s.wait(11)
	assert.Greater(t, extent(riders).Min.X, 23.0)
}

func TestFacingIsSteadyInAQueue(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(2, 1.5)...)
	queue, jerks := s.send(40, walker(10, 10), leaveAt(22, 10)), 0
	facings := map[crowd.ID]geom.Vec{}
	for s.now < 12 {
		s.wait(tick)
		for _, a := range queue {
			facing := s.Facing(a.id)
			if !a.gone && cmp.Or(facings[a.id], facing).Dot(facing) < 0.7 {
				jerks++
			}
			facings[a.id] = facing
		}
	}
	assert.Less(t, jerks, len(queue)/4, "turns of over 45° in one frame")
}

func TestThoseWhoOverflowAYardAppearAtItsDoor(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(10, 8, 14, 8.1), geom.R(10, 12, 14, 12.1), geom.R(10, 8, 10.1, 12), geom.R(14, 8, 14.1, 9.6), geom.R(14, 10.4, 14.1, 12.1))
	for _, a := range s.add(75, walker(10.5, 10)) {
		assert.True(t, geom.R(10, 8, 14, 12).Contains(a.At) || a.At.Dist(geom.V(14, 10)) < 2.6, "%v", a.At)
	}
}

func TestAFormationKeepsItsPace(t *testing.T) {
	march := func(f crowd.Formation, soldier crowd.Agent, road geom.Rect) float64 {
		s := newStage(t, crowd.Config{})
		if road != (geom.Rect{}) {
			s.zone(road, 0.6, "road")
		}
		squad := s.add(9, soldier)
		require.NoError(t, s.March(stayAt(25, 10), f, idsOf(squad)...))
		farthest := 0.0
		for s.now == 0 || s.count(crowd.Arrived) < len(squad) && s.now < 60 {
			s.playUnjudged(tick)
			farthest = max(farthest, extent(squad).Center().X)
		}
		assert.Less(t, farthest, 25.25, "it overshoots")
		return s.now
	}
	soldier, tank := walker(5, 10), walker(5, 10)
	soldier.SpeedByTerrain, tank.Acceleration, tank.TurnRate = true, 1.5, 90
	assert.Less(t, march(crowd.Formation{Spacing: 0.53}, soldier, geom.Rect{}), 11.5, "close")
	assert.Less(t, march(crowd.Formation{}, tank, geom.Rect{}), 15.0, "with acceleration")
	for shape, gain := range map[crowd.Shape]float64{crowd.Box: 0.9, crowd.Column: 0.9, crowd.Line: 1.05} {
		f := crowd.Formation{Shape: shape}
		grass := march(f, soldier, geom.Rect{})
		assert.Less(t, march(f, soldier, geom.R(6, 9.4, 24, 10.6)), gain*grass, "%v on a road", shape)
		assert.Less(t, march(f, soldier, geom.R(6, 10.5, 24, 11.2)), 1.05*grass, "%v on a narrow road", shape)
		assert.Less(t, march(f, soldier, geom.R(6, 12.4, 24, 13.6)), 1.05*grass, "%v beside a road", shape)
	}
}

func TestPlanningGoesByGameTime(t *testing.T) {
	plans := func(dt float64) int {
		s := newStage(t, crowd.Config{WorkPerStep: 300}, passage(1, 2)...)
		for i, a := range s.add(150, walker(6, 5)) {
			s.order(stayAt(20+float64(i%10), 1+float64(i/10)/4), a)
		}
		for range int(1/dt + 0.5) {
			require.NoError(t, s.Step(dt))
		}
		return s.Stats().Searches
	}
	usual := plans(tick)
	require.Less(t, usual, 100, "the budget is no limit")
	for _, dt := range []float64{0.002, 0.125, 0.5} {
		assert.InEpsilon(t, usual, plans(dt), 0.2, "in steps of %g s", dt)
	}
}
