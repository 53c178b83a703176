package swarm_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/virtualgrid/swarm"
)

var inTurn = []swarm.Method{swarm.AStar, swarm.BFS}

func requireNoStepsBack(t *testing.T, frames []frame) {
	for i := 2; i < len(frames); i++ {
		for id, at := range frames[i] {
			require.False(t, at == frames[i-2][id] && at != frames[i-1][id], "agent %d steps straight back at step %d", id, i)
		}
	}
}

func TestThreeRobotsInTheStudysMaze(t *testing.T) {
	p := drawn(`
		ab...#....
		c....#....
		.#..#.....
		..........
		..........
		.#.#......
		....#.....
		..........
		..........
		..........`)
	p.goals = slices.Repeat([]cell{{9, 9}}, 3)
	for _, method := range inTurn {
		s, frames := p.solve(t, swarm.Config{Method: method})
		assert.ElementsMatch(t, []cell{{9, 9}, {8, 9}, {9, 8}}, slices.Collect(maps.Values(frames[len(frames)-1])), method)
		assert.LessOrEqual(t, len(frames)-1, 19, method)
		requireNoStepsBack(t, frames)
		for _, body := range s.Bodies() {
			assert.Equal(t, swarm.Arrived, body.State)
		}
	}
}

func TestALoneAgentTakesAShortestWay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 60 {
		p, config := scattered(random, 16, 0.3, 1), swarm.Config{Method: swarm.Method(i % 3), Diagonals: i%2 == 0}
		s := p.setUp(t, p.world(t).Snapshot(), config)
		bound, frames := lowerBound(t, s), p.play(t, s, config.Diagonals)
		require.True(t, p.isSolvedBy(frames))
		require.Equal(t, bound, sumOfCosts(frames), "%+v", config)
	}
}

func TestAgentsInTurnGoRoundEachOther(t *testing.T) {
	p := drawn(`a.....b .#####. .......`, `B.....A`)
	for _, method := range inTurn {
		_, frames := p.solve(t, swarm.Config{Method: method})
		assert.True(t, p.isSolvedBy(frames), method)
		requireNoStepsBack(t, frames)
	}
}

func TestAgentsInTurnStandStillWhenStuck(t *testing.T) {
	p := drawn(`a.......b #.#######`, `B.......A`)
	for _, method := range inTurn {
		s, frames := p.solve(t, swarm.Config{Method: method})
		assert.Less(t, len(frames), 6)
		for _, body := range s.Bodies() {
			assert.Equal(t, swarm.Waiting, body.State)
		}
	}
}

func TestAgentsInTurnKeepTheRulesInAThrong(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for i := range 24 {
		p := scattered(random, 14, 0.15, 30)
		s, frames := p.solve(t, swarm.Config{Method: inTurn[i%2], Diagonals: i%4 < 2})
		requireNoStepsBack(t, frames)
		// Nobody makes way, so some are stuck; but only those whom others wall off.
		for id, body := range s.Bodies() {
			if body.State == swarm.Arrived {
				continue
			}
			walled := puzzle{rows: slices.Clone(p.rows)}
			for other, at := range frames[len(frames)-1] {
				if row := walled.rows[at.y]; other != id {
					walled.rows[at.y] = row[:at.x] + "#" + row[at.x+1:]
				}
			}
			assert.NotContains(t, walled.connectedTo(cellAt(body.At)), p.goals[id-1], "puzzle %d, agent %d", i, id)
		}
	}
}
