package crowd_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

func (s *stage) passedAt(a *actor) (points []geom.Vec) {
	for _, e := range s.events {
		if e.Agent == a.id && e.Kind == crowd.Passed {
			points = append(points, e.At)
		}
	}
	return points
}

func TestQueuedGoalsArePassedAtSpeed(t *testing.T) {
	for _, count := range []int{1, 12} {
		s := newStage(t, crowd.Config{}, geom.R(12, 7, 18, 13))
		group, corners := s.add(count, walker(4, 4)), []geom.Vec{{X: 25, Y: 4}, {X: 25, Y: 16}, {X: 5, Y: 16}}
		for _, corner := range corners {
			for range 2 { // the second adds nothing
				require.NoError(t, s.Queue(crowd.Goal{To: corner}, idsOf(group)...))
			}
		}
		assert.Equal(t, []crowd.Goal{{To: corners[1]}, {To: corners[2]}}, s.AppendGoals(nil, group[0].id))
		for s.now < 22 {
			s.wait(tick)
			require.True(t, count > 1 || group[0].Velocity.Len() > 1.99, "it slows at %v", group[0].At)
		}
		require.NoError(t, s.rest(34))
		for _, a := range group {
			assert.Equal(t, []string{"passed", "passed", "reached"}, s.told(a))
			assert.Equal(t, corners[:2], s.passedAt(a))
		}
	}
}

func TestAQueueGoesOnFromAGoalThatIsCutOffOrGone(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(15, -1, 16, 21))
	mill, a := s.build(geom.R(4, 15, 6, 17)), s.add(1, walker(10, 4))[0]
	for _, goal := range []crowd.Goal{stayAt(25, 4), {Target: mill}, stayAt(4, 4)} {
		require.NoError(t, s.Queue(goal, a.id))
	}
	s.raze(mill)
	s.wait(12)
	assert.Equal(t, []string{"no way", "target gone", "reached"}, s.told(a))
	assert.InDelta(t, 0, a.At.Dist(geom.V(4, 4)), 1e-4)
}

func TestAPatrolGoesRoundUntilAnotherOrder(t *testing.T) {
	for _, marches := range []bool{false, true} {
		s := newStage(t, crowd.Config{})
		squad, round := s.add(4, walker(8, 6)), []crowd.Goal{stayAt(18, 6), stayAt(18, 14), stayAt(8, 6)}
		if marches {
			require.NoError(t, s.March(round[0], crowd.Formation{}, idsOf(squad)...))
		}
		for s.now < 35 {
			require.NoError(t, s.Patrol(round, idsOf(squad)...))
			s.wait(tick)
			require.Zero(t, s.count(crowd.Arrived))
			require.True(t, !marches || extent(squad).Diagonal() < 2.2, "the formation comes apart at %.1f s", s.now)
		}
		for i, at := range s.passedAt(squad[0]) {
			assert.Equal(t, round[i%3].To, at)
		}
		assert.GreaterOrEqual(t, len(s.passedAt(squad[0])), 6)
		s.order(stayAt(25, 10), squad...)
		assert.NoError(t, s.rest(50))
	}
}

func TestAPatrolThatIsWalledInSeldomSearches(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(15, -1, 16, 21))
	require.NoError(t, s.Patrol([]crowd.Goal{stayAt(20, 10), stayAt(25, 10)}, s.add(1, walker(14, 10))[0].id))
	s.wait(10)
	assert.Less(t, s.Stats().Searches, 12)
}

func TestAVehicleRoundsTheCornersOfItsPatrol(t *testing.T) {
	for _, acceleration := range []float64{0, 4} {
		s, tank := newStage(t, crowd.Config{}), walker(8, 6)
		tank.Acceleration, tank.TurnRate = acceleration, 120
		a := s.add(1, tank)[0]
		require.NoError(t, s.Patrol([]crowd.Goal{stayAt(18, 6), stayAt(18, 14), stayAt(8, 6)}, a.id))
		s.wait(1)
		slowest := tank.Speed
		for s.now < 36 {
			s.wait(tick)
			slowest = min(slowest, a.Velocity.Len())
			require.Equal(t, crowd.Moving, a.State, "at %.2f s", s.now)
		}
		assert.Greater(t, slowest, 0.7*tank.Speed, "with an acceleration of %g", acceleration)
		assert.GreaterOrEqual(t, len(s.passedAt(a)), 6)
	}
}
