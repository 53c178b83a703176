package crowd_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

func TestADoorThatOpensIsNoticedInAFewTicks(t *testing.T) {
	s := newStage(t, crowd.Config{}, passage(1, 2)...)
	door := s.build(geom.R(14.5, 8, 15.5, 12))
	s.send(30, walker(10, 5), stayAt(25, 16))
	for range 2 {
		s.wait(0.2)
		require.Equal(t, 30, s.count(crowd.Unreachable))
		s.raze(door)
		s.wait(4 * tick)
		require.Zero(t, s.count(crowd.Unreachable))
		door = s.build(geom.R(14.5, 8, 15.5, 12))
	}
}

// forest plants 150 trees on the far side of a stage of 200 × 60.
func (s *stage) forest() {
	for i := range 150 {
		_, err := s.world.Add(collider.Circle(geom.V(100+float64(i%15*6), 3+float64(i/15*6)), 1))
		require.NoError(s.t, err)
	}
	s.sync()
}

func TestAFarEditIsSpreadOverStepsAndHoldsUpNoOrder(t *testing.T) {
	const budget = 2000
	s := newStageOf(t, geom.V(200, 60), crowd.Config{WorkPerStep: budget}, geom.R(14, 4, 15, 60))
	hero := s.add(1, walker(10, 10))[0]
	s.forest()
	s.order(stayAt(20, 10), hero)
	s.wait(3 * tick)
	require.Equal(t, crowd.Moving, hero.State)
	require.NotZero(t, s.Lagging())

	_, loaded := loadGameWith(t, saveGame(t, s.Crowd), crowd.Config{WorkPerStep: budget})
	twins := []*crowd.Crowd{loaded, s.Clone()}
	for work := s.Stats().Work; s.Lagging() > 0; work = s.Stats().Work {
		s.wait(tick)
		require.LessOrEqual(t, s.Stats().Work-work, int64(1.5*budget))
		for _, twin := range twins {
			require.NoError(t, twin.Step(tick))
			require.Equal(t, s.Checksum(), twin.Checksum())
		}
	}
}

func TestAnEditThatIsStillBeingTakenInHoldsForThoseWhoComeToIt(t *testing.T) {
	tree := geom.V(106, 9)
	for name, come := range map[string]func(s *stage, hero crowd.ID) (crowd.ID, error){
		"added":      func(s *stage, _ crowd.ID) (crowd.ID, error) { return s.Add(walker(tree.X, tree.Y)) },
		"teleported": func(s *stage, hero crowd.ID) (crowd.ID, error) { return hero, s.Teleport(hero, tree) },
		"steered":    func(s *stage, hero crowd.ID) (crowd.ID, error) { return hero, s.Steer(hero, geom.V(9, 0)) },
	} {
		s := newStageOf(t, geom.V(200, 60), crowd.Config{WorkPerStep: 10})
		hero := s.add(1, runner(94, 9, 9))[0].id
		s.forest()
		id, err := come(s, hero)
		require.NoError(t, err)
		for range 45 {
			body, _ := s.Body(id)
			require.Greater(t, min(body.At.Dist(tree), body.At.Dist(geom.V(100, 9))), 1.249, name)
			require.NoError(t, s.Step(tick))
		}
	}
}

func TestAMoverIsPreparedWithinTheBudget(t *testing.T) {
	s := newStageOf(t, geom.V(200, 60), crowd.Config{})
	s.forest()
	mover, steps := collider.Mover{Radius: 0.7}, 0
	for ready := false; !ready; steps++ {
		var err error
		ready, err = s.Prepare(mover)
		require.NoError(t, err)
		work := s.Stats().Work
		s.wait(tick)
		require.LessOrEqual(t, s.Stats().Work-work, int64(13_000))
		if steps == 2 {
			require.NoError(t, s.Restore(bytes.NewReader(saved(t, s.Crowd))))
		}
	}
	assert.Greater(t, steps, 3)
	a := s.send(1, crowd.Agent{At: geom.V(96, 9), Mover: &mover, Speed: 2}, stayAt(109, 9))[0]
	s.wait(2 * tick)
	assert.Equal(t, crowd.Moving, a.State)
}

func TestTheChecksumTellsOfAnyOneSidedOrder(t *testing.T) {
	s := busyStage(t)
	id := s.actors[0].id
	settings, _ := s.Agent(id)
	settings.Priority++
	for name, order := range map[string]func(*crowd.Crowd) error{
		"send":    func(c *crowd.Crowd) error { return c.Send(stayAt(1, 1), id) },
		"queue":   func(c *crowd.Crowd) error { return c.Queue(stayAt(1, 1), id) },
		"set":     func(c *crowd.Crowd) error { return c.Set(id, settings) },
		"push":    func(c *crowd.Crowd) error { return c.Push(geom.V(1, 0), 1, id) },
		"stop":    func(c *crowd.Crowd) error { return c.Stop(id) },
		"remove":  func(c *crowd.Crowd) error { return c.Remove(id) },
		"step":    func(c *crowd.Crowd) error { return c.Step(tick) },
		"prepare": func(c *crowd.Crowd) error { _, err := c.Prepare(collider.Mover{Radius: 1}); return err },
	} {
		peer := s.Clone()
		require.Equal(t, s.Checksum(), peer.Checksum())
		require.NoError(t, order(peer))
		assert.NotEqual(t, s.Checksum(), peer.Checksum(), name)
	}
}
