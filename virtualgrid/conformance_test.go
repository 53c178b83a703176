package virtualgrid

import (
	"flag"
	"fmt"
	"testing"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/testkit/conformance"
)

var soak = flag.Int("soak", 1, "multiplies the number of worlds")

func TestConformance(t *testing.T) {
	for i, c := range []Config{
		{},
		{Search: JumpPoint},
		{Search: Theta, ExactEnd: true},
		{Search: Dijkstra, EndNode: NearestNode},
		{Search: BreadthFirst, Lattice: Four},
		{Search: DepthFirst},
		{Search: Greedy, Heuristic: Manhattan},
		{Lattice: Hexagonal, Smooth: true},
		{Lattice: Triangular, ExactEnd: true},
	} {
		t.Run(fmt.Sprintf("%v on %v", c.Search, c.Lattice), func(t *testing.T) {
			traits := conformance.Traits{Grid: true, Worlds: 4, Weighs: c.Search == AStar || c.Search == Dijkstra || c.Search == Theta}
			traits.Wanders = c.Search == DepthFirst || c.Search == Greedy
			if i > 1 {
				traits.Worlds = 2
			}
			if c.Search == DepthFirst {
				traits.Worlds = 1 // Its paths take the oracle long.
			}
			traits.Worlds *= *soak
			conformance.Run(t, func(s *collider.Snapshot, radius float64) (*Planner, error) {
				c := c
				c.Spacing, c.Radius = conformance.Spacing(s), radius
				return New(s, c)
			}, traits)
		})
	}
}
