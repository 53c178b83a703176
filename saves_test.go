package gridless_test

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/virtualgrid/flowfield"
)

var soak = flag.Int("soak", 1, "multiplies the number of worlds")

// A host's planners have followed every edit. One who joins late loads the world
// and builds new ones, and both then make the same edits.
func TestALateJoinersPlannersAnswerAsTheHosts(t *testing.T) {
	for seed := range uint64(2 * *soak) {
		host, joiner := testworld.Small(seed), testworld.Small(seed)
		mover := host.Movers()[[]int{5, 0, 4, 1}[seed%4]]
		hosts := unsavedPlanners(t, host.Snapshot(), mover)
		goals := flowfield.Goals{Points: []geom.Vec{host.Snapshot().Bounds().Center()}}
		if seed%3 == 1 {
			goals.Rules = cheapMud
		}
		fields := []*flowfield.Field{fieldOf(t, hosts, goals)}
		var joiners []gridless.Planner
		for round := range 8 {
			for range 3 {
				host.Stir()
				joiner.Stir()
			}
			syncAll(t, hosts, host.Snapshot())
			if round == 4 {
				joiner.World = reloaded(t, host.Snapshot())
				joiners = unsavedPlanners(t, joiner.Snapshot(), mover)
				fields = append(fields, fieldOf(t, joiners, goals))
			}
			syncAll(t, joiners, joiner.Snapshot())
			for _, field := range fields {
				field.Repair()
			}
			for k := range 6 {
				q := anyQuery(host, k)
				require.Equal(t, q, anyQuery(joiner, k))
				for i, p := range hosts {
					if want := find(t, p, q); joiners != nil {
						require.Equal(t, want, find(t, joiners[i], q), "%s, round %d, planner %d: %+v", host.Name, round, i, q)
					}
				}
			}
			if joiners != nil {
				want, got := fields[0].Inspect(), fields[1].Inspect()
				for i, node := range want.Nodes {
					if want.Costs[i] != got.Costs[i] || want.Headings[i] != got.Headings[i] {
						t.Fatalf("%s, round %d: at %v the fields cost %v and %v, toward %v and %v", host.Name, round, node, want.Costs[i], got.Costs[i], want.Headings[i], got.Headings[i])
					}
				}
			}
		}
	}
}

func fieldOf(t *testing.T, planners []gridless.Planner, goals flowfield.Goals) (field *flowfield.Field) {
	for _, p := range planners {
		if flows, ok := p.(*flowfield.Planner); ok {
			var err error
			field, err = flows.NewField(goals)
			require.NoError(t, err)
		}
	}
	return field
}
