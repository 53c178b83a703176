// Package conformance is the test suite that every planner passes. A planner's
// own test calls [Run].
package conformance

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
)

// Planner is the face that all the planners have.
type Planner interface {
	gridless.Planner
	gridless.Inspector
	Space() *collider.Space
	Bytes() int
}

// Traits say what a planner promises beyond valid paths and true statuses.
type Traits struct {
	// Grid planners are built with [Spacing]. They may end three spacings short,
	// and miss a narrow way on up to 15% of trips. Any other planner must arrive
	// whenever a way exists, and otherwise end at the nearest point.
	Grid bool
	// Exact planners find the shortest path or, if they weigh, one within 1% of
	// the cheapest.
	Exact bool
	// Weighs is set for planners that heed costs.
	Weighs bool
	// Links is set for planners that take links.
	Links bool
	// Slack is the share by which an Exact planner's path may be dearer than the best.
	Slack float64
	// Wanders is set for searches whose path from further along need not be the
	// rest of the path, nor any better: one who follows them afresh in every frame may never arrive.
	Wanders bool
	// Worlds is how many worlds each property is tried on; 0 stands for 14.
	Worlds int
}

// Spacing is the spacing with which to build a grid planner for this suite.
func Spacing(s *collider.Snapshot) float64 { return s.Bounds().Size().X / 60 }

// Run puts the planners that build makes through the whole suite.
func Run[P Planner](t *testing.T, build func(s *collider.Snapshot, radius float64) (P, error), traits Traits) {
	if traits.Worlds == 0 {
		traits.Worlds = 14
	}
	s := suite{traits, func(s *collider.Snapshot, radius float64) (Planner, error) { return build(s, radius) }}
	t.Run("Traps", s.traps)
	t.Run("NoGround", s.noGround)
	t.Run("Worlds", s.worlds)
	t.Run("Radius", s.radius)
	t.Run("Terrain", s.terrain)
	t.Run("Rules", s.rules)
	t.Run("Links", s.links)
	t.Run("Sync", s.sync)
	t.Run("QueriesDuringSync", s.queriesDuringSync)
	t.Run("Budget", s.budget)
	t.Run("Resume", s.resume)
	t.Run("Replanning", s.replanning)
	t.Run("Bank", s.bank)
	t.Run("BudgetAmongTerrain", s.budgetAmongTerrain)
	t.Run("RangeTraps", s.rangeTraps)
	t.Run("Range", s.ranges)
	t.Run("BadInput", s.badInput)
	t.Run("Allocations", s.allocations)
	t.Run("Inspect", s.inspect)
}

type suite struct {
	Traits
	build func(*collider.Snapshot, float64) (Planner, error)
}

func (s suite) planner(t *testing.T, snapshot *collider.Snapshot, radius float64) Planner {
	t.Helper()
	p, err := s.build(snapshot, radius)
	require.NoError(t, err)
	return p
}

func find(t *testing.T, p Planner, q gridless.Query) *gridless.Path {
	t.Helper()
	var path gridless.Path
	require.NoError(t, p.FindPath(&path, q), "from %v to %v", q.From, q.To)
	return &path
}
