package workload

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// A Game is a kind of world, and of trips in it.
type Game struct {
	// Kind is a Growth, whose Size is in houses, or else a kind of land, whose Size is its side in tiles.
	Kind string
	Size int
	// Distance is how far a trip goes in a straight line; 0 is anywhere.
	Distance float64
}

// Games are those that the benchmarks play.
var Games = []Game{
	{"open", 1000, 0}, {"open", 10000, 0}, {"open", 10000, 20}, {"walled", 1000, 0}, {"walled", 10000, 0},
	{"roads", 100, 0}, {"roads", 1000, 0}, {"roads", 1000, 20}, {"roads", 10000, 0},
	{"tiles", 256, 0}, {"tiles", 256, 20}, {"board", 64, 0}, {"splines", 256, 0}, {"islands", 256, 0},
	{"forest", 224, 0}, {"cave", 256, 0}, {"maze", 128, 0}, {"villages", 400, 0},
}

func (g Game) String() string {
	if g.Distance > 0 {
		return fmt.Sprintf("%s-%d-short", g.Kind, g.Size)
	}
	return fmt.Sprintf("%s-%d", g.Kind, g.Size)
}

// New returns the game's world. In one that is no town, edits build huts and raze them.
func (g Game) New(b testing.TB, seed uint64) *City {
	for growth := range Metro + 1 {
		if growth.String() == g.Kind {
			return newCity(b, growth, g.Size, seed)
		}
	}
	return &City{World: lands[g.Kind](seed, g.Size), b: b, rng: rand.New(rand.NewPCG(seed, 9)), Side: float64(g.Size)}
}
