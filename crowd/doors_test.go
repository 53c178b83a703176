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

func TestNobodyIsLeftBehindADoorThatSwings(t *testing.T) {
	for shutAt := 1.0; shutAt < 7; shutAt += 0.5 {
		s := newStage(t, crowd.Config{}, passage(2, 1.5)...)
		s.send(40, walker(9, 10), stayAt(26, 10))
		s.wait(shutAt)
		for range 1 + int(2*shutAt)%3 {
			door := s.build(geom.R(14.9, 9, 15.1, 11))
			s.wait(0.6)
			s.raze(door)
			s.wait(2)
		}
		assert.NoError(t, s.finish(60), "shut at %g s", shutAt)
	}
}

func TestTheGamesPlannerIsKeptInSyncAndLeavesNoTrace(t *testing.T) {
	plain, asking := busyStage(t), busyStage(t)
	var planners []gridless.Planner
	for _, radius := range []float64{0.25, 0.7} {
		planner, err := asking.Planner(collider.Mover{Radius: radius})
		require.NoError(t, err)
		planners = append(planners, planner)
	}
	playOn(t, plain.world, plain.Crowd)
	playOn(t, asking.world, asking.Crowd)
	assert.Equal(t, saved(t, plain.Crowd), saved(t, asking.Crowd))
	for _, planner := range planners {
		var path gridless.Path
		require.NoError(t, planner.FindPath(&path, gridless.Query{From: geom.V(17, 9), To: geom.V(21, 9)}))
		assert.Greater(t, path.Length, 4.5, "it knows of the tower")
	}
}
