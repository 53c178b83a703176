package crowd_test

import (
	"bytes"
	"errors"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/obstacletrace"
	"github.com/gridless/gridless/virtualgrid"
	"github.com/gridless/gridless/waypoint"
)

func TestALoneAgentLosesNoTimeAtAnyTimeStep(t *testing.T) {
	for _, dt := range []float64{0.001, tick, 0.25, 3} {
		s := newStage(t, crowd.Config{}, geom.R(10, 4, 12, 21), geom.R(18, -1, 20, 16))
		nav, err := navmesh.New(s.world.Snapshot(), navmesh.Config{Radius: 0.25})
		require.NoError(t, err)
		length, _, err := nav.Distance(gridless.Query{From: geom.V(3, 10), To: geom.V(27, 10)})
		require.NoError(t, err)

		s.dt = dt
		a := s.send(1, walker(3, 10), stayAt(27, 10))[0]
		require.NoError(t, s.finish(1.01*length/2+2*dt), "dt %g", dt)
		assert.InDelta(t, 0, a.At.Dist(geom.V(27, 10)), 1e-5, "dt %g", dt)
	}
}

func TestAnyPlannerWillDo(t *testing.T) {
	for name, planner := range map[string]func(*collider.Snapshot, collider.Mover) (gridless.Planner, error){
		"flow field": byField.PlannerFor,
		"grid": func(w *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return virtualgrid.New(w, virtualgrid.Config{Mover: &mover, Spacing: 0.3})
		},
		"tracing": func(w *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return obstacletrace.New(w, obstacletrace.Config{Mover: &mover})
		},
		"waypoints": func(w *collider.Snapshot, mover collider.Mover) (gridless.Planner, error) {
			return waypoint.New(w, waypoint.Config{Mover: &mover})
		},
	} {
		s := newStage(t, crowd.Config{PlannerFor: planner}, passage(1, 1.5)...)
		s.send(15, walker(5, 4), stayAt(25, 16))
		s.send(15, walker(25, 4), leaveAt(5, 16))
		assert.NoError(t, s.finish(60), name)
		assert.Equal(t, 15, s.Len(), name)
	}
}

func TestThoseWhoShareAGoalComeToRest(t *testing.T) {
	s := newStage(t, crowd.Config{})
	group := s.send(80, walker(6, 10), stayAt(22, 10))
	require.NoError(t, s.finish(30))
	s.wait(8)
	var places []geom.Vec
	for _, a := range group {
		places = append(places, a.At)
	}
	for range 60 {
		s.wait(tick)
		for i, a := range group {
			require.Equal(t, crowd.Body{At: places[i], Radius: 0.25, State: crowd.Arrived}, a.Body)
		}
	}
}

func TestThoseWhoStandAreWalkedRound(t *testing.T) {
	s := newStage(t, crowd.Config{})
	standing := s.add(19, walker(15, 10))
	s.send(1, walker(5, 10), stayAt(25, 10))
	for s.now < 13 {
		s.wait(tick)
		for _, a := range standing {
			require.Zero(t, a.Velocity)
		}
	}
	assert.NoError(t, s.finish(14))
}

func TestThoseWhoBlockAPassageMakeWayAndSettleAgain(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(4, 1.55)...)
	s.add(25, walker(15, 10))
	s.send(6, walker(4, 10), leaveAt(26, 10))
	require.NoError(t, s.finish(90))
	s.wait(120)
	for _, a := range s.actors[:25] {
		assert.Zero(t, a.Velocity)
	}
}

func TestStoppedAgentsStayUntilSentAgain(t *testing.T) {
	s := newStage(t, crowd.Config{})
	a := s.send(1, walker(5, 10), stayAt(25, 10))[0]
	s.wait(2)
	stoppedAt := a.At
	require.NoError(t, s.Stop(a.id))
	s.wait(2)
	assert.Equal(t, crowd.Body{At: stoppedAt, Radius: 0.25, State: crowd.Arrived}, a.Body)
	require.NoError(t, s.Send(a.goal, a.id))
	require.NoError(t, s.finish(13))
	require.NoError(t, s.Remove(a.id))
	assert.ErrorIs(t, s.Stop(a.id), collider.ErrStale)
}

func TestThoseWhoQueueLongTakeTheNextDoor(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(14.5, -1, 15.5, 9.7), geom.R(14.5, 10.3, 15.5, 14), geom.R(14.5, 15, 15.5, 21))
	group, byNextDoor := s.send(120, walker(5, 10), leaveAt(25, 10)), map[crowd.ID]bool{}
	for s.Len() > 0 && s.now < 90 {
		s.wait(tick)
		for _, a := range group {
			if geom.R(14.5, 14, 15.5, 15).Contains(a.At) {
				byNextDoor[a.id] = true
			}
		}
	}
	assert.Zero(t, s.Len())
	assert.Greater(t, len(byNextDoor), 10)
}

func TestAGateOpensAndShuts(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(1, 3)...)
	gate := s.build(geom.R(14.5, 8, 15.5, 12))
	s.calmFrom = 0
	group := s.send(10, walker(5, 10), stayAt(25, 10))
	s.wait(10)
	assert.Equal(t, 10, s.count(crowd.Unreachable))
	assert.Greater(t, group[0].At.X, 12.0, "it goes as near as it can")
	s.raze(gate)
	assert.NoError(t, s.finish(25))
}

func TestAShortcutThatOpensIsTaken(t *testing.T) {
	s := newStage(t, crowd.Config{})
	wall := s.build(geom.R(14, 1, 16, 21))
	s.send(5, walker(10, 18), leaveAt(20, 18))
	s.wait(1)
	s.raze(wall)
	assert.NoError(t, s.finish(8))
}

func TestAgentsStepOutFromUnderANewBuilding(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(16, -1, 16.1, 21))
	s.add(30, walker(14, 10))
	s.build(geom.R(12.5, 8, 16, 12))
	s.wait(3)
	for _, a := range s.actors {
		assert.Less(t, a.At.X, 16.0, "nobody is put through the wall")
	}
}

func TestAgentsKeepToTheirTerrain(t *testing.T) {
	mud := geom.R(10, 4, 20, 20)
	for _, rules := range []*collider.Rules{nil, {Forbid: []collider.Kind{"mud"}}} {
		s := newStage(t, crowd.Config{})
		_, err := s.world.AddRegion(collider.Region{Shape: collider.Box(mud), Cost: 10, Kind: "mud"})
		require.NoError(t, err)
		s.sync()
		cart := walker(5, 12)
		cart.Rules = rules
		group := s.send(12, cart, leaveAt(25, 12))
		for s.Len() > 0 && s.now < 30 {
			s.wait(tick)
			for _, a := range group {
				require.False(t, mud.Grow(-1e-4).Contains(a.At), "%v", a.At)
			}
		}
		assert.Zero(t, s.Len())
	}
}

func TestAgentsRideLinks(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(13, -1, 17, 21))
	ferry, err := s.world.AddLink(collider.Link{From: geom.V(12, 10), To: geom.V(18, 10)})
	require.NoError(t, err)
	s.sync()
	group := s.send(8, walker(5, 10), stayAt(25, 10))
	s.wait(5)
	assert.Equal(t, ferry, group[0].Link)
	assert.NoError(t, s.finish(30))
	assert.Equal(t, []string{"took link", "left link", "reached"}, s.told(group[0]))
}

func TestWalkingToABuilding(t *testing.T) {
	s := newStage(t, crowd.Config{})
	mill := s.build(geom.R(20, 8, 24, 12))
	group := s.add(12, walker(5, 10))
	for _, a := range group {
		require.NoError(t, s.Send(crowd.Goal{Target: mill}, a.id))
	}
	s.wait(1)
	assert.NotEmpty(t, s.AppendRoute(nil, group[0].id))
	require.NoError(t, s.finish(20))
	for _, a := range group {
		assert.Less(t, geom.R(20, 8, 24, 12).Nearest(a.At).Dist(a.At), 0.25*(3+2*math.Sqrt(12)))
	}
}

func TestResultsAreTheSameOnAnyNumberOfCores(t *testing.T) {
	play := func(workers int) (bodies []crowd.Body) {
		s := newStage(t, crowd.Config{Workers: workers}, passage(1, 4)...)
		s.send(400, walker(8, 10), stayAt(22, 10))
		s.send(400, walker(22, 10), stayAt(8, 10))
		for range 150 {
			require.NoError(t, s.Step(tick))
		}
		for _, body := range s.Bodies() {
			bodies = append(bodies, body)
		}
		return bodies
	}
	assert.Equal(t, play(1), play(4))
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	s := newStage(t, crowd.Config{Workers: 2})
	s.send(300, walker(6, 10), leaveAt(29, 10))
	s.send(300, walker(24, 10), leaveAt(1, 10))
	s.wait(2)
	assert.Zero(t, testing.AllocsPerRun(30, func() { _ = s.Step(tick) }))
}

func TestExtremeTimeStepsLeaveACrowdThatCanBeRestored(t *testing.T) {
	s := newStage(t, crowd.Config{})
	s.send(2, walker(5, 5), stayAt(9, 5))
	for _, dt := range []float64{math.SmallestNonzeroFloat64, math.MaxFloat64, math.MaxFloat64} {
		require.NoError(t, s.Step(dt))
		require.NoError(t, s.Restore(bytes.NewReader(saved(t, s.Crowd))), "%g", dt)
	}
}

func TestBadInputIsNamedAndChangesNothing(t *testing.T) {
	s := newStage(t, crowd.Config{})
	group, nan := s.add(2, walker(5, 5)), math.NaN()
	stays, gone := group[0].id, group[1].id
	require.NoError(t, s.Remove(gone))
	add := func(a crowd.Agent, count int) error { _, err := s.AddGroup(a, count); return err }
	for want, err := range map[string]error{
		"radius is 0":             add(crowd.Agent{Speed: 1}, 1),
		"at least 3e-12":          add(crowd.Agent{Radius: 1e-300, Speed: 1}, 2),
		"speed is NaN":            add(crowd.Agent{Radius: 1, Speed: nan}, 1),
		"is at (NaN, 0)":          add(walker(nan, 0), 1),
		"count is -1":             add(walker(1, 1), -1),
		"no room":                 add(crowd.Agent{Radius: 4, Speed: 1}, 50),
		"goal is at (NaN":         s.Send(stayAt(nan, 0), stays),
		"Within is -1":            s.Send(crowd.Goal{Within: -1}, stays),
		"there is no agent":       s.Send(stayAt(9, 9), stays, gone),
		"was removed":             s.Remove(gone),
		"time step is -1":         s.Step(-1),
		"both Within and a Range": s.Send(crowd.Goal{Within: 1, Range: 1}, stays),
		"Sight but no Range":      s.Send(crowd.Goal{Sight: &collider.Mover{}}, stays),
		"needs a Target":          s.Send(crowd.Goal{Surround: true}, stays),
		"chase itself":            s.Send(crowd.Goal{Chase: stays}, stays),
		"in the formation twice":  s.March(stayAt(9, 9), crowd.Formation{}, stays, stays),
		"slot 0 is (NaN":          s.March(stayAt(9, 9), crowd.Formation{Slots: []geom.Vec{{X: nan}}}, stays),
		"shape is Shape(7)":       s.March(stayAt(9, 9), crowd.Formation{Shape: 7}, stays),
		"velocity is (NaN":        s.Steer(stays, geom.V(nan, 0)),
		"teleport to is (NaN":     s.Teleport(stays, geom.V(nan, 0)),
		"TurnRate -1":             s.Set(stays, crowd.Agent{Radius: 1, Speed: 1, TurnRate: -1}),
		"with a radius of 11":     s.Set(stays, crowd.Agent{Radius: 11, Speed: 1}),
		"give only the mover's":   add(crowd.Agent{Radius: 1, Speed: 1, Mover: &collider.Mover{Radius: 2}}, 1),
		"Layer is 16":             add(crowd.Agent{Radius: 1, Layer: 16}, 1),
		"goal's Facing is (NaN":   s.Send(crowd.Goal{Facing: geom.V(nan, 0)}, stays),
		"push is by (NaN":         s.Push(geom.V(nan, 0), 1, stays),
		"give at least 2":         s.Patrol([]crowd.Goal{stayAt(9, 9)}, stays),
		"goal 1 of the patrol":    s.Patrol([]crowd.Goal{stayAt(9, 9), stayAt(nan, 0)}, stays),
		"Range is -1":             s.Queue(crowd.Goal{Range: -1}, stays),
		"snapshot is nil":         s.Sync(nil),
	} {
		assert.ErrorContains(t, err, want)
	}
	s.wait(1)
	assert.Equal(t, 1, s.Len())
	assert.Equal(t, geom.V(5, 5), group[0].At)

	refusal := errors.New("no planner today")
	s = newStage(t, crowd.Config{PlannerFor: func(*collider.Snapshot, collider.Mover) (gridless.Planner, error) { return nil, refusal }})
	assert.ErrorIs(t, add(walker(1, 1), 1), refusal)
}
