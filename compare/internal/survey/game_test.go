package survey

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// The review joins flat sheets at their seams. What it then reaches must be what the world with its decks does.
func TestReachOverDecksIsThatOfTheWorld(t *testing.T) {
	box := func(x, y, w, h float64) collider.Shape { return collider.Box(geom.R(x, y, x+w, y+h)) }
	upright := func(x, y, h float64, onto string) scenario.Seam {
		return scenario.Seam{From: geom.V(x, y), To: geom.V(x, y+h), Onto: onto}
	}
	reached := map[bool]int{}
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 0))
		width, landing := 0.6+2*rng.Float64(), 0.1+rng.Float64()
		s := &scenario.Scenario{
			Bounds: geom.R(0, 0, 20, 10), Radius: []float64{0, 0.4, 0.4}[seed%3],
			Colliders: []scenario.Collider{{Shape: box(9, 0, 2, 10)}},
			Places:    []scenario.Place{{At: geom.V(1, 1), Role: scenario.Spawn}},
			Decks: []scenario.Deck{
				{Name: "west", Floor: []collider.Shape{box(5, 4, 5, width)}, Seams: []scenario.Seam{upright(5, 4, width, ""), upright(10, 4, width, "landing")}},
				{Name: "landing", Floor: []collider.Shape{box(10, 4, landing, width)}},
				{Name: "east", Floor: []collider.Shape{box(10+landing, 4, 5-landing, width)}, Seams: []scenario.Seam{upright(15, 4, width, ""), upright(10+landing, 4, width, "landing")}},
			},
		}
		if seed%2 == 0 {
			s.Decks[1].Seams = []scenario.Seam{upright(10, 4, width, "west")}
		}
		for range 5 {
			crate := box([]float64{4, 14}[rng.IntN(2)]+1.6*rng.Float64(), 3.5+3*rng.Float64(), 0.4, 0.4)
			s.Colliders = append(s.Colliders, scenario.Collider{Shape: crate, Deck: []string{"", "", "west", "east"}[rng.IntN(4)]})
		}
		game, err := Chart([]*scenario.Scenario{s}, nil, func(int) {})
		require.NoError(t, err)
		world, err := s.World()
		require.NoError(t, err)
		space, err := world.Snapshot().Space(s.Radius)
		require.NoError(t, err)
		want := space.Reachable(geom.V(1, 1), geom.V(19, 9))
		assert.Equal(t, want, game.Levels[0].Sheets[0].Reaches(geom.V(19, 9)), seed)
		reached[want]++
	}
	assert.Greater(t, min(reached[true], reached[false]), 3)
}
