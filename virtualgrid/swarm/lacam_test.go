package swarm_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/virtualgrid/swarm"
)

var soak = flag.Int("soak", 1, "multiplies the number of worlds")

func TestValidatorCatchesEachKindOfConflict(t *testing.T) {
	p := drawn(`... ..#`)
	before := frame{1: {0, 0}, 2: {1, 0}}
	assert.NoError(t, p.conflict(before, frame{1: {1, 0}, 2: {2, 0}}, false), "following")
	assert.ErrorContains(t, p.conflict(before, frame{1: {1, 0}, 2: {0, 0}}, false), "through")
	assert.ErrorContains(t, p.conflict(before, frame{1: {1, 1}, 2: {0, 1}}, true), "through")
	assert.ErrorContains(t, p.conflict(before, frame{1: {1, 0}, 2: {1, 0}}, false), "two agents")
	assert.ErrorContains(t, p.conflict(before, frame{1: {1, 1}, 2: {1, 0}}, false), "leaps")
	assert.ErrorContains(t, p.conflict(before, frame{1: {0, 0}, 2: {2, 1}}, true), "wall")
}

func TestLaCAMSolvesCorridorsAndDeadEnds(t *testing.T) {
	for name, p := range map[string]puzzle{
		"a corridor with a niche":  drawn(`a.......b ######.##`, `B.......A`),
		"a dead end in reverse":    drawn(`..##### ....abc ..#####`, `. ....CBA`),
		"one at home in the way":   drawn(`a...b...A #.#######`, `....B`),
		"three against three":      drawn(`a.#####.d b.......e c.#####.f`, `D.#####.A E.......B F.#####.C`),
		"a full ring that rotates": drawn(`abc h#d gfe`, `HAB G#C FED`),
		"a tunnel to reorder":      drawn(`.### a... b### c### d###`, `. D C B A`),
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(5) {
				_, frames := p.solve(t, swarm.Config{Seed: seed})
				assert.True(t, p.isSolvedBy(frames), "seed %d", seed)
			}
		})
	}
}

// isSolvable tries every joint move from every placing that can be reached.
func isSolvable(p puzzle) bool {
	type placing [3]cell
	asFrame := func(c placing) frame { return frame{1: c[0], 2: c[1], 3: c[2]} }
	queue := []placing{placing(p.starts)}
	seen := map[placing]bool{queue[0]: true}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, a := range append(p.beside(at[0]), at[0]) {
			for _, b := range append(p.beside(at[1]), at[1]) {
				for _, c := range append(p.beside(at[2]), at[2]) {
					if next := (placing{a, b, c}); !seen[next] && p.conflict(asFrame(at), asFrame(next), false) == nil {
						seen[next], queue = true, append(queue, next)
					}
				}
			}
		}
	}
	return seen[placing(p.goals)]
}

func TestLaCAMSolvesWhateverCanBeSolved(t *testing.T) {
	random, outcomes := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for range 40 * *soak {
		p := scattered(random, 4, 0.42, 3)
		if len(p.starts) < 3 {
			continue
		}
		_, frames := p.solve(t, swarm.Config{})
		solvable := isSolvable(p)
		require.Equal(t, solvable, p.isSolvedBy(frames), "%+v", p)
		outcomes[solvable]++
	}
	assert.Greater(t, outcomes[true], 5**soak)
	assert.Greater(t, outcomes[false], 5**soak)
}

func TestLaCAMBringsADenseSwarmHome(t *testing.T) {
	p := scattered(rand.New(rand.NewPCG(3, 4)), 32, 0.1, 400)
	for _, diagonals := range []bool{false, true} {
		s := p.setUp(t, p.world(t).Snapshot(), swarm.Config{Diagonals: diagonals})
		bound, frames := lowerBound(t, s), p.play(t, s, diagonals)
		assert.True(t, p.isSolvedBy(frames))
		assert.LessOrEqual(t, float64(sumOfCosts(frames)), 2.3*float64(bound))
	}
}

func TestASmallBudgetStillGetsThere(t *testing.T) {
	p := scattered(rand.New(rand.NewPCG(5, 6)), 24, 0.05, 20)
	_, frames := p.solve(t, swarm.Config{Budget: 500})
	assert.True(t, p.isSolvedBy(frames))
}

func TestTheSeedDecidesTheMoves(t *testing.T) {
	p := scattered(rand.New(rand.NewPCG(7, 8)), 12, 0.1, 40)
	_, first := p.solve(t, swarm.Config{Seed: 1})
	_, again := p.solve(t, swarm.Config{Seed: 1})
	_, other := p.solve(t, swarm.Config{Seed: 2})
	assert.Equal(t, first, again)
	assert.NotEqual(t, first, other)
}

func TestASharedGoalInADeadEndFillsFromTheBack(t *testing.T) {
	p := drawn(`abc##### ........ def#####`)
	p.goals = slices.Repeat([]cell{{7, 1}}, 6)
	_, frames := p.solve(t, swarm.Config{})
	var ends []cell
	for _, c := range frames[len(frames)-1] {
		ends = append(ends, c)
	}
	assert.ElementsMatch(t, []cell{{2, 1}, {3, 1}, {4, 1}, {5, 1}, {6, 1}, {7, 1}}, ends)
	assert.Less(t, len(frames), 20)
}
