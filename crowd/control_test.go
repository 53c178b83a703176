package crowd_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

func TestAChangedAgentKeepsItsOrder(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(1, 1)...)
	a := s.send(1, walker(5, 4), stayAt(25, 16))[0]
	s.wait(1)
	s.change(a, func(a *crowd.Agent) { a.Speed = 1 })
	s.wait(1)
	assert.InDelta(t, 1, a.Velocity.Len(), 1e-9)

	s.change(a, func(a *crowd.Agent) { a.Radius, a.Speed = 0.6, 4 })
	require.NoError(t, s.rest(10))
	assert.Equal(t, crowd.Unreachable, a.State, "it is too wide for the door")
	s.change(a, func(a *crowd.Agent) { a.Radius = 0.4 })
	require.NoError(t, s.finish(15))
	assert.Equal(t, []string{"no way", "reached"}, s.told(a))
	goal, _ := s.Goal(a.id)
	assert.Equal(t, a.goal, goal)
}

func TestAMoverPassesItsOwnGate(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(1, 2)...)
	_, err := s.world.AddKind(collider.Box(geom.R(14.5, 8, 15.5, 12)), "gate")
	require.NoError(t, err)
	s.sync()
	key := &collider.Mover{Radius: 0.25, Passes: []collider.Kind{"gate"}}
	friend := s.send(1, crowd.Agent{At: geom.V(10, 5), Speed: 4, Mover: key}, stayAt(20, 5))[0]
	foe := s.send(1, walker(10, 15), stayAt(20, 15))[0]
	require.NoError(t, s.rest(10))
	assert.Equal(t, []crowd.State{crowd.Arrived, crowd.Unreachable}, []crowd.State{friend.State, foe.State})
	s.change(foe, func(a *crowd.Agent) { a.Mover = key })
	require.NoError(t, s.rest(20))
	assert.InDelta(t, 0, foe.At.Dist(geom.V(20, 15)), 1e-4)

}

func TestATeleportedAgentGoesOnFromThere(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(1, 1)...)
	s.add(7, walker(20, 16))
	a := s.send(1, walker(5, 4), stayAt(25, 16))[0]
	s.wait(1)
	require.NoError(t, s.Teleport(a.id, geom.V(20, 16)))
	a.Body, _ = s.Body(a.id)
	assert.InDelta(t, 1, a.At.Dist(geom.V(20, 16)), 0.3, "beside those who are there")
	assert.NoError(t, s.finish(5.5))
}

func TestAHeroIsSteeredThroughAThrongAndAlongAWall(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(20, -1, 21, 21))
	throng, hero := s.add(40, walker(12, 10)), s.add(1, walker(6, 10))[0]
	post := throng[0].At
	require.NoError(t, s.Steer(hero.id, geom.V(50, 0)))
	s.wait(9)
	assert.InDelta(t, 19.75, hero.At.X, 1e-3)
	require.NoError(t, s.Steer(hero.id, geom.V(1, 1)))
	s.wait(1)
	assert.InDelta(t, 0, hero.Velocity.Dist(geom.V(0, 1)), 1e-3)

	require.NoError(t, s.Steer(hero.id, geom.Vec{}))
	s.wait(tick)
	stands := hero.At
	s.send(5, walker(19.75, 3), leaveAt(19.75, 18))
	require.NoError(t, s.rest(40))
	assert.Equal(t, stands, hero.At, "nobody pushes it")
	assert.InDelta(t, 0, throng[0].At.Dist(post), 0.6)
}

func TestTheHigherPriorityGoesFirst(t *testing.T) {
	for _, priority := range []int{-1, 1} {
		s := newStage(t, crowd.Config{}, passage(8, 0.8)...)
		king := walker(9, 10)
		king.Priority = priority
		a, b := s.send(1, king, stayAt(25, 10))[0], s.send(1, walker(20, 10), stayAt(4, 10))[0]
		require.NoError(t, s.finish(30))
		assert.Equal(t, map[int]crowd.ID{1: a.id, -1: b.id}[priority], s.events[0].Agent)
	}
}

func TestABlockadeHolds(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(1, 2)...)
	var guards []*actor
	for _, y := range []float64{9.4, 10, 10.6} {
		guard := walker(15, y)
		guard.HoldsGround = true
		guards = append(guards, s.add(1, guard)...)
	}
	raiders := s.send(12, walker(10, 10), stayAt(22, 10))
	require.NoError(t, s.rest(90))
	assert.Equal(t, geom.V(15, 10), guards[1].At)
	for _, a := range raiders {
		assert.Less(t, a.At.X, 15.0)
		assert.Equal(t, []string{"blocked"}, s.told(a))
	}
	require.NoError(t, s.Remove(guards[1].id))
	assert.NoError(t, s.finish(s.now+25), "they try again")
}

func TestOneWhoIsPushedAgainstABlockadeGivesUp(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(6, 0.6)...)
	guard, urgent := walker(15, 10), walker(13, 10)
	guard.HoldsGround, urgent.Priority = true, 1
	s.add(1, guard)
	s.send(1, walker(14, 10), stayAt(25, 10))
	s.send(1, urgent, stayAt(25, 12))
	require.NoError(t, s.rest(40))
	assert.Equal(t, 2, s.count(crowd.Unreachable))
}

func TestABlockadeIsGoneRoundByAnotherDoor(t *testing.T) {
	s := newStage(t, crowd.Config{}, geom.R(14.5, -1, 15.5, 9.6), geom.R(14.5, 10.4, 15.5, 17), geom.R(14.5, 18, 15.5, 21))
	guard := walker(15, 10)
	guard.HoldsGround = true
	s.add(1, guard)
	s.send(4, walker(10, 10), stayAt(20, 10))
	assert.NoError(t, s.finish(45))
}

func TestAccelerationAndTurningAreLimited(t *testing.T) {
	for _, limits := range [][2]float64{{2, 0}, {0, 90}, {3, 120}} {
		s := newStage(t, crowd.Config{})
		tank := crowd.Agent{At: geom.V(15, 10), Radius: 0.5, Speed: 3, Acceleration: limits[0], TurnRate: limits[1], Facing: geom.V(0, -2)}
		a := s.send(1, tank, stayAt(8, 13))[0]
		for turned := false; s.now == 0 || a.State != crowd.Arrived; {
			if s.now > 2.5 && !turned {
				s.order(stayAt(22, 12), a)
				turned = true
			}
			velocity, facing := a.Velocity, s.Facing(a.id)
			s.wait(tick)
			require.Less(t, s.now, 16.0, "%v", limits)
			if tank.Acceleration > 0 {
				require.LessOrEqual(t, a.Velocity.Dist(velocity), 1.001*tank.Acceleration*tick, "%v", limits)
			}
			if now := s.Facing(a.id); tank.TurnRate > 0 {
				require.LessOrEqual(t, math.Abs(math.Atan2(facing.Cross(now), facing.Dot(now))), 1.001*tank.TurnRate*tick*math.Pi/180, "%v", limits)
			}
		}
		assert.InDelta(t, 0, a.At.Dist(geom.V(22, 12)), 0.01, "%v", limits)
		assert.Greater(t, s.Facing(a.id).X, 0.9, "%v", limits)
	}
}

func TestARoadIsQuickerWithSpeedByTerrain(t *testing.T) {
	s := newStage(t, crowd.Config{})
	s.zone(geom.R(0, 12, 30, 13), 0.5, "road")
	cart := walker(2, 10)
	cart.SpeedByTerrain = true
	a := s.send(1, cart, stayAt(28, 10))[0]
	a.speed *= 2
	planner, err := s.Planner(collider.Mover{Radius: 0.25})
	require.NoError(t, err)
	var path gridless.Path
	require.NoError(t, planner.FindPath(&path, gridless.Query{From: cart.At, To: a.goal.To}))
	assert.Less(t, path.Cost, 17.0)
	assert.NoError(t, s.finish(1.03*path.Cost/2))
}

func TestAFastAgentKeepsItsSpeedRoundCorners(t *testing.T) {
	var walls []geom.Rect
	for x := 3.0; x < 27; x += 2 {
		walls = append(walls, geom.R(x, -1, x+0.2, 10.3), geom.R(x+1, 9.7, x+1.2, 21))
	}
	s := newStage(t, crowd.Config{}, walls...)
	a := s.send(1, crowd.Agent{At: geom.V(1, 10), Radius: 0.1, Speed: 60}, stayAt(29, 10))[0]
	planner, err := s.Planner(collider.Mover{Radius: 0.1})
	require.NoError(t, err)
	var path gridless.Path
	require.NoError(t, planner.FindPath(&path, gridless.Query{From: a.At, To: a.goal.To}))
	assert.NoError(t, s.finish(path.Length/60+2*tick))
}

func TestAgentsAreFoundInCirclesAndRectangles(t *testing.T) {
	g := newGame(t, 3)
	for range 200 {
		g.act()
		c := g.crowds[0]
		if g.IntN(2) == 0 {
			require.NoError(t, c.Step(tick))
		}
		centre, radius, drag := g.point(), 12*g.Float64(), geom.Rect{Min: g.point(), Max: g.point()}
		var inCircle, inRect []crowd.ID
		onFoot := 0
		for id, body := range c.Bodies() {
			if body.Link != (collider.ID{}) {
				continue
			}
			onFoot++
			if body.At.Dist(centre) <= radius+body.Radius {
				inCircle = append(inCircle, id)
			}
			if distanceToBox(geom.BoundsOf(drag.Min, drag.Max), body.At) <= body.Radius {
				inRect = append(inRect, id)
			}
		}
		require.Equal(t, inCircle, c.AppendInCircle(nil, centre, radius))
		require.Equal(t, inRect, c.AppendInRect(nil, drag))
		require.Len(t, c.AppendInCircle(nil, centre, math.Inf(1)), onFoot)
	}
}

func TestIDsCanBeStored(t *testing.T) {
	s := newStage(t, crowd.Config{})
	id := s.add(3, walker(5, 5))[2].id
	text, err := json.Marshal(map[crowd.ID]crowd.ID{id: {}})
	require.NoError(t, err)
	var read map[crowd.ID]crowd.ID
	require.NoError(t, json.Unmarshal(text, &read))
	assert.Equal(t, map[crowd.ID]crowd.ID{id: {}}, read)
	assert.ErrorContains(t, id.UnmarshalText([]byte("-1.2")), `"-1.2" is not an agent's ID`)
}

func TestARiderWhoGrowsAsItStepsOffIsToldOfLeavingTheLink(t *testing.T) {
	for ticks := range 20 {
		s := newStage(t, crowd.Config{}, geom.R(13, -1, 13.5, 21))
		s.link(geom.V(12.7, 10), geom.V(13.8, 10))
		guard := walker(13.8, 10)
		guard.HoldsGround = true
		s.add(1, guard)
		rider := s.send(1, walker(12.7, 10), stayAt(20, 10))[0]
		s.wait(0.4 + float64(ticks)*tick)
		giant := walker(0, 0)
		giant.Radius = 1
		require.NoError(t, s.Set(rider.id, giant))
		rider.Body, _ = s.Body(rider.id)
		require.NoError(t, s.rest(30))
		require.Equal(t, []string{"took link", "left link", "reached"}, s.told(rider), "after %d ticks", ticks)
	}
}
