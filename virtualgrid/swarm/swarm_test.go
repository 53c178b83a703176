package swarm_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/swarm"
)

func eachMethod(t *testing.T, test func(t *testing.T, config swarm.Config)) {
	for _, method := range []swarm.Method{swarm.LaCAM, swarm.AStar, swarm.BFS} {
		t.Run(method.String(), func(t *testing.T) { test(t, swarm.Config{Method: method}) })
	}
}

func states(s *swarm.Swarm) (all []swarm.State) {
	for _, body := range s.Bodies() {
		all = append(all, body.State)
	}
	return all
}

func TestLeaversPassThroughOneGoal(t *testing.T) {
	eachMethod(t, func(t *testing.T, config swarm.Config) {
		p := drawn(`ab### cd... ef###`)
		p.goals, p.leave = slices.Repeat([]cell{{4, 1}}, 6), true
		s, frames := p.solve(t, config)
		assert.Empty(t, states(s))
		for id := range frames[0] {
			assert.True(t, slices.ContainsFunc(frames, func(f frame) bool { return f[id] == cell{4, 1} }), "agent %d", id)
		}
		assert.LessOrEqual(t, len(frames), 12)
	})
}

func TestAGateOpensTheWay(t *testing.T) {
	eachMethod(t, func(t *testing.T, config swarm.Config) {
		p := drawn(`a..#..A ....... b..#..B`)
		world := p.world(t)
		gate, err := world.Add(cell{3, 1}.box())
		require.NoError(t, err)
		s := p.setUp(t, world.Snapshot(), config)
		frames := p.play(t, s, false)
		assert.Equal(t, frame{1: {2, 0}, 2: {2, 2}}, frames[len(frames)-1])
		assert.Equal(t, []swarm.State{swarm.Unreachable, swarm.Unreachable}, states(s))

		require.NoError(t, world.Remove(gate))
		require.NoError(t, s.Sync(world.Snapshot()))
		assert.True(t, p.isSolvedBy(p.play(t, s, false)))
		assert.Equal(t, []swarm.State{swarm.Arrived, swarm.Arrived}, states(s))
	})
}

func TestAnAgentThatIsBuiltOverTakesAFreeNode(t *testing.T) {
	eachMethod(t, func(t *testing.T, config swarm.Config) {
		p := drawn(`ab...A c....B .....C`)
		world := p.world(t)
		s := p.setUp(t, world.Snapshot(), config)
		_, err := world.Add(cell{0, 0}.box())
		require.NoError(t, err)
		require.NoError(t, s.Sync(world.Snapshot()))
		p.rows[0] = "#....."

		now := frameOf(s)
		require.NoError(t, p.conflict(now, now, false))
		assert.Equal(t, []cell{{1, 0}, {0, 1}}, []cell{now[2], now[3]}, "the others stay")
		assert.True(t, p.isSolvedBy(p.play(t, s, false)))
	})
}

func TestOrdersMayChangeUnderWay(t *testing.T) {
	eachMethod(t, func(t *testing.T, config swarm.Config) {
		p := drawn(`a....A b....B c....C`)
		s := p.setUp(t, p.world(t).Snapshot(), config)
		_, err := s.Step()
		require.NoError(t, err)
		assert.Equal(t, []swarm.State{swarm.Moving, swarm.Moving, swarm.Moving}, states(s))
		require.NoError(t, s.Remove(1))
		require.NoError(t, s.Send(swarm.Goal{To: cell{0, 0}.centre()}, 2))
		frames := p.play(t, s, false)
		assert.Equal(t, frame{2: {0, 0}, 3: {5, 2}}, frames[len(frames)-1])
	})
}

func TestAThinWallHolds(t *testing.T) {
	p := drawn(`aA ..`)
	world := p.world(t)
	_, err := world.Add(collider.Wall([]geom.Vec{{X: 1, Y: 0}, {X: 1, Y: 1}}, 0))
	require.NoError(t, err)
	frames := p.play(t, p.setUp(t, world.Snapshot(), swarm.Config{}), false)
	assert.Equal(t, []frame{{1: {0, 0}}, {1: {0, 1}}, {1: {1, 1}}, {1: {1, 0}}}, frames)
}

func TestBadInputIsRefused(t *testing.T) {
	world := drawn(`.. ..`).world(t)
	for want, config := range map[string]swarm.Config{
		"Method(7)": {Method: 7}, "Budget": {Budget: -1}, "pacing": {Spacing: -1}, "adius": {Radius: math.NaN()},
	} {
		_, err := swarm.New(world.Snapshot(), config)
		assert.ErrorContains(t, err, want)
	}
	_, err := swarm.New(nil, swarm.Config{})
	assert.ErrorContains(t, err, "nil")

	s, err := swarm.New(world.Snapshot(), swarm.Config{Spacing: 1})
	require.NoError(t, err)
	_, err = s.AddGroup(geom.V(1, 1), 5)
	assert.ErrorIs(t, err, swarm.ErrNoRoom)
	assert.Empty(t, states(s))
	_, err = s.Add(geom.V(math.Inf(1), 0))
	assert.ErrorContains(t, err, "not finite")
	ids, err := s.AddGroup(geom.V(1, 1), 4)
	require.NoError(t, err)
	assert.ErrorContains(t, s.Send(swarm.Goal{To: geom.V(math.NaN(), 0)}, ids...), "not finite")
	assert.ErrorContains(t, s.Send(swarm.Goal{}, 1, 9), "no agent 9")
	assert.ErrorContains(t, s.Remove(0), "no agent 0")

	before := frameOf(s)
	_, err = world.Add(cell{0, 0}.box())
	require.NoError(t, err)
	assert.ErrorIs(t, s.Sync(world.Snapshot()), swarm.ErrNoRoom)
	assert.Equal(t, before, frameOf(s))
}
