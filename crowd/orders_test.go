package crowd_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

func TestAnOrderMayBeRepeatedInEveryFrame(t *testing.T) {
	for name, order := range map[string]func(*stage, []crowd.ID) error{
		"send": func(s *stage, ids []crowd.ID) error { return s.Send(stayAt(20, 10), ids...) },
		"in range": func(s *stage, ids []crowd.ID) error {
			return s.Send(crowd.Goal{To: geom.V(20, 10), Range: 4, Sight: &collider.Mover{}}, ids...)
		},
		"march": func(s *stage, ids []crowd.ID) error { return s.March(stayAt(20, 10), crowd.Formation{}, ids...) },
	} {
		once, always := newStage(t, crowd.Config{}), newStage(t, crowd.Config{})
		ids := idsOf(once.add(12, walker(10, 10)))
		always.add(12, walker(10, 10))
		require.NoError(t, order(once, ids))
		for always.now < 9 {
			require.NoError(t, order(always, ids))
			once.wait(tick)
			always.wait(tick)
		}
		assert.Equal(t, once.actors, always.actors, name)
		assert.Len(t, always.events, 12, name)
		assert.NoError(t, always.rest(0), name)
	}
}

func TestAMovingPointIsFollowedThroughADoorWithFewSearches(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(1, 0.8)...)
	chasers := s.add(15, walker(10, 6))
	for s.now < 18 {
		for _, a := range chasers {
			s.order(stayAt(25, 14+math.Sin(s.now)), a)
		}
		s.wait(tick)
	}
	for _, a := range chasers {
		assert.Greater(t, a.At.X, 22.0)
	}
	assert.Less(t, s.Stats().Searches, 60, "for 540 goals")
	assert.NoError(t, s.rest(26))
}

func TestAnAgentIsChasedUntilItIsGone(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(12, 6, 18, 14))
	thief := s.send(1, walker(10, 15), stayAt(19, 7))[0]
	guard := walker(4, 10)
	guard.Speed = 3
	guards := s.add(5, guard)
	s.order(crowd.Goal{Chase: thief.id}, guards...)
	require.NoError(t, s.rest(20))
	assert.InDelta(t, 0, thief.At.Dist(geom.V(19, 7)), 0.1, "they don't push it about")
	for _, a := range guards {
		assert.Equal(t, crowd.Arrived, a.State)
		assert.Less(t, a.At.Dist(thief.At), 0.25*(2.25+2+2*math.Sqrt(5)), "it is within its spread")
	}
	require.NoError(t, s.Teleport(thief.id, geom.V(5, 5)))
	thief.Body, _ = s.Body(thief.id)
	s.wait(2)
	assert.NotEqual(t, crowd.Arrived, guards[0].State)
	require.NoError(t, s.Remove(thief.id))
	s.wait(tick)
	told := s.told(guards[0])
	assert.Equal(t, []string{"reached", "target gone"}, told[len(told)-2:])
}

func TestAChaserWithNoWayNoticesASmallMoveOfItsQuarry(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(15, -1, 16, 21))
	quarry, a := s.add(1, walker(16.8, 10))[0], s.add(1, walker(10, 10))[0]
	s.order(crowd.Goal{Chase: quarry.id, Range: 2}, a)
	s.wait(4)
	s.order(stayAt(16.6, 10), quarry)
	s.wait(3)
	assert.Equal(t, []string{"no way", "reached"}, s.told(a))
}

func TestAScrumAboutIdleQuarriesComesToRest(t *testing.T) {
	s := newStage(t, crowd.Config{})
	chasers, quarries := s.add(30, walker(15, 10)), s.add(10, walker(20, 10))
	for i, a := range chasers {
		s.order(crowd.Goal{Chase: quarries[i%10].id, Range: 0.7}, a)
	}
	require.NoError(t, s.rest(90))
	for i, a := range chasers {
		assert.Equal(t, a.At.Dist(quarries[i%10].At) <= 0.7, a.State == crowd.Arrived, "chaser %d", i)
	}
	// They are not too tired to follow one who leaves.
	s.order(stayAt(20, 16), quarries[0])
	require.NoError(t, s.rest(s.now+60))
	assert.LessOrEqual(t, chasers[0].At.Dist(quarries[0].At), 0.7)
}

func TestArchersComeInRangeWithAClearLine(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(16, 7, 16.5, 13))
	_, err := s.world.AddKind(collider.Box(geom.R(18, -1, 19, 21)), "river")
	require.NoError(t, err)
	tower := s.build(geom.R(21, 9, 22, 11))
	arrow := &collider.Mover{Passes: []collider.Kind{"river"}}
	sight, err := s.world.Snapshot().SpaceFor(*arrow)
	require.NoError(t, err)
	archers := s.add(20, walker(5, 10))
	s.order(crowd.Goal{To: geom.V(20, 10), Range: 7, Sight: arrow}, archers[:10]...)
	s.order(crowd.Goal{Target: tower, Range: 7, Sight: arrow}, archers[10:]...)
	require.NoError(t, s.rest(25))
	for i, a := range archers {
		mark := geom.V(20, 10)
		if i >= 10 {
			mark = geom.R(21, 9, 22, 11).Nearest(a.At)
		}
		assert.Equal(t, crowd.Arrived, a.State, i)
		assert.InDelta(t, 5.5, a.At.Dist(mark), 1.5001, i)
		assert.True(t, sight.Clear(a.At, mark), i)
	}
}

func TestThoseWhoFindNoRoomInRangeSaySo(t *testing.T) {
	s := newStage(t, crowd.Config{})
	ogre, mob := s.add(1, walker(15, 10))[0], s.add(14, walker(10, 10))
	s.order(crowd.Goal{Chase: ogre.id, Range: 0.8}, mob...)
	require.NoError(t, s.rest(30))
	for _, a := range mob {
		told := s.told(a)
		assert.Equal(t, map[bool]string{true: "reached", false: "no room"}[a.At.Dist(ogre.At) <= 0.8], told[len(told)-1])
	}
	assert.GreaterOrEqual(t, s.count(crowd.Arrived), 6)
}

func TestABuildingIsSurrounded(t *testing.T) {
	keep := geom.R(18, 7, 24, 13)
	for _, c := range []struct {
		count, sides int
		surround     bool
	}{{4, 1, false}, {4, 4, true}, {30, 4, false}} {
		s := newStage(t, crowd.Config{})
		group, sides := s.add(c.count, walker(10, 10)), map[geom.Vec]bool{}
		s.order(crowd.Goal{Target: s.build(keep), Surround: c.surround}, group...)
		require.NoError(t, s.rest(20), "%+v", c)
		for _, a := range group {
			assert.InDelta(t, 0.25, distanceToBox(keep, a.At), 0.07, "%+v", c)
			if off := a.At.Sub(keep.Center()); math.Abs(off.X) > math.Abs(off.Y) {
				sides[geom.V(math.Copysign(1, off.X), 0)] = true
			} else {
				sides[geom.V(0, math.Copysign(1, off.Y))] = true
			}
		}
		assert.Len(t, sides, c.sides, "%+v", c)
	}
}

func TestThoseWhoseTargetHasGoneAskNoMoreForIt(t *testing.T) {
	s := newStage(t, crowd.Config{})
	mill, group := s.build(geom.R(20, 9, 22, 11)), s.add(12, walker(10, 10))
	s.order(crowd.Goal{Target: mill}, group...)
	s.wait(1)
	s.raze(mill)
	s.wait(tick)
	s.build(geom.BoundsOf(group[0].At).Grow(0.5))
	s.send(1, crowd.Agent{At: geom.V(7, 10), Radius: 1, Speed: 3}, leaveAt(20, 10))
	require.NoError(t, s.rest(15))
	for _, a := range group {
		assert.Equal(t, []string{"target gone"}, s.told(a))
	}
}

func TestLargeGroupsSettleAboutAnyGoal(t *testing.T) {
	s := newStage(t, crowd.Config{})
	s.order(crowd.Goal{Target: s.build(geom.R(20, 9, 22, 11))}, s.add(120, walker(10, 10))...)
	assert.NoError(t, s.rest(28))

	s = newStage(t, crowd.Config{})
	group := s.add(120, walker(8, 10))
	s.order(crowd.Goal{To: geom.V(22, 10), Within: 4}, group...)
	assert.NoError(t, s.rest(16))
	for _, a := range group {
		assert.Greater(t, a.At.Dist(geom.V(22, 10)), 3.5)
	}
}

func TestOneSearchServesAGroupAndANewOrderGoesFirst(t *testing.T) {
	var houses []geom.Rect
	for i := range 24 {
		corner := geom.V(float64(8+i%6*3+i/6%2), float64(2+i/6*4))
		houses = append(houses, geom.Rect{Min: corner, Max: corner.Add(geom.V(1.5, 2.5))})
	}
	s := newStage(t, crowd.Config{WorkPerStep: 150}, houses...)
	army := s.add(60, walker(4, 4))
	s.order(stayAt(28, 16), army...)
	for work := int64(0); s.Stats().Plans < 60; work = s.Stats().Work {
		s.wait(tick)
		require.LessOrEqual(t, s.Stats().Work-work, int64(2*150))
	}
	assert.LessOrEqual(t, s.Stats().Searches, 3)

	for i, a := range army {
		s.order(stayAt(28, 1+0.3*float64(i)), a)
	}
	s.wait(tick)
	hero := s.send(1, walker(3, 18), stayAt(27, 2))[0]
	s.wait(6 * tick)
	assert.NotEmpty(t, s.AppendRoute(nil, hero.id))
	assert.Less(t, s.Stats().Plans, 90)
}

func TestAFarCartCostsNoPlans(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(14, 12, 16, 17))
	cart := s.build(geom.R(1, 1, 2, 2))
	s.send(20, walker(5, 15), stayAt(25, 15))
	s.wait(tick)
	before := s.Stats().Plans
	for range 90 {
		require.NoError(t, s.world.Move(cart, geom.V(0.1, 0)))
		s.sync()
		s.wait(tick)
	}
	assert.Equal(t, before, s.Stats().Plans)
}

func TestAnOrderDoesNotWaitForAFarCart(t *testing.T) {
	s := newStageOf(t, geom.V(100, 60), crowd.Config{}, geom.R(14, 4, 15, 60))
	s.zone(geom.R(3, 3, 8, 5), 4, "mud")
	cart, unit := s.build(geom.R(80, 50, 81, 51)), s.add(1, walker(10, 10))[0]
	for frame := range 30 {
		require.NoError(t, s.world.Move(cart, geom.V(0.1, 0)))
		s.sync()
		s.order(stayAt(20, 10+10*float64(frame%2)), unit)
		s.wait(tick)
		require.NotEqual(t, crowd.Waiting, unit.State, "frame %d", frame)
	}

	// What it has not seen can't mislead it, even far from the straight way.
	s = newStageOf(t, geom.V(100, 60), crowd.Config{}, geom.R(14, -1, 15, 50))
	s.zone(geom.R(3, 3, 8, 5), 4, "mud")
	gate, unit := s.build(geom.R(14, 50, 15, 61)), s.add(1, walker(10, 10))[0]
	s.raze(gate)
	s.order(stayAt(20, 10), unit)
	require.NoError(t, s.finish(60))
	assert.Equal(t, []string{"reached"}, s.told(unit))
}
