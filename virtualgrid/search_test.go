package virtualgrid

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

func planner(t testing.TB, s *collider.Snapshot, c Config) *Planner {
	t.Helper()
	p, err := New(s, c)
	require.NoError(t, err)
	return p
}

func find(t testing.TB, p *Planner, q gridless.Query) *gridless.Path {
	t.Helper()
	var path gridless.Path
	require.NoError(t, p.FindPath(&path, q))
	return &path
}

// slowCosts is Bellman-Ford from one node, with each step priced by a function.
func slowCosts(g *grid.Grid, first grid.Node, price func(a, b geom.Vec) float64) map[grid.Node]float64 {
	costs := map[grid.Node]float64{first: 0}
	for waiting := []grid.Node{first}; len(waiting) > 0; waiting = waiting[1:] {
		n := waiting[0]
		for _, next := range g.AppendNeighbors(nil, n) {
			cost := costs[n] + price(g.Position(n), g.Position(next))
			if known, ok := costs[next]; !math.IsInf(cost, 1) && (!ok || cost < known*(1-1e-9)) {
				costs[next], waiting = cost, append(waiting, next)
			}
		}
	}
	return costs
}

// overTrips asks each planner for the way between some pairs of nodes, and hands
// the answers to a test with the best cost, or +Inf.
func overTrips(t *testing.T, w *testworld.World, configs []Config, rules *collider.Rules, price func(a, b geom.Vec) float64,
	test func(c Config, path *gridless.Path, best float64, name string)) {
	t.Helper()
	planners := make([]*Planner, len(configs))
	for i, c := range configs {
		planners[i] = planner(t, w.Snapshot(), c)
	}
	g := planners[0].versions.Load()
	first := g.NodeInSight(w.FreePoint(g.Space))
	if first == grid.None || math.IsInf(g.Space.CostAt(g.Position(first), rules), 1) {
		return
	}
	costs := slowCosts(g, first, price)
	for range 12 {
		last := g.NodeInSight(w.FreePoint(g.Space))
		if last == grid.None {
			continue
		}
		best, joined := costs[last]
		if !joined {
			continue
		}
		q := gridless.Query{From: g.Position(first), To: g.Position(last), Rules: rules}
		for i, p := range planners {
			path, name := find(t, p, q), fmt.Sprintf("%s, %+v, from %v to %v", w.Name, configs[i], q.From, q.To)
			require.Equal(t, gridless.Reached, path.Status, name)
			require.Equal(t, q.To, path.Points[len(path.Points)-1], name)
			require.NoError(t, path.Check(g.Space, rules), name)
			test(configs[i], path, best, name)
		}
	}
}

func TestExactSearchesFindTheShortestPath(t *testing.T) {
	for seed := range uint64(21 * *soak) {
		w := testworld.Small(seed)
		if seed%12 == 0 {
			w = testworld.Cave(40, seed)
		}
		c := Config{Spacing: w.Unit() * []float64{0.5, 0.37, 2.0 / 3, 0.15, 1}[seed%5]}
		if seed%3 == 2 {
			c.Lattice = Lattice(1 + seed/3%3)
		}
		var configs []Config
		for _, c.Search = range []Search{AStar, Dijkstra, JumpPoint, Theta} {
			for _, c.Heuristic = range []Heuristic{Tightest, Euclidean, Chebyshev} {
				if c.Validate() == nil && (c.Heuristic == Tightest || c.Search == AStar || c.Search == JumpPoint) {
					configs = append(configs, c)
				}
			}
		}
		overTrips(t, w, configs, nil, geom.Vec.Dist, func(c Config, path *gridless.Path, best float64, name string) {
			if c.Search == Theta {
				require.LessOrEqual(t, path.Length, best+1e-6*c.Spacing, name)
			} else {
				require.InDelta(t, best, path.Length, 1e-6*c.Spacing, name)
			}
		})
	}
}

func TestJumpPointsMatchAStarAmongManyThinWalls(t *testing.T) {
	for seed := range uint64(3 * *soak) {
		w := testworld.Town(36, seed)
		for range 60 {
			at := w.AnyPoint()
			_, err := w.Add(collider.Wall([]geom.Vec{at, at.Lerp(w.AnyPoint(), 0.02*float64(1+seed))}, 0))
			require.NoError(t, err)
		}
		c := Config{Spacing: 0.15 + 0.03*float64(seed)}
		plain := planner(t, w.Snapshot(), c)
		c.Search = JumpPoint
		jumping := planner(t, w.Snapshot(), c)
		for range 150 {
			q := gridless.Query{From: w.AnyPoint(), To: w.AnyPoint()}
			want, got := find(t, plain, q), find(t, jumping, q)
			require.Equal(t, want.Status, got.Status)
			require.InDelta(t, want.Length, got.Length, 1e-9, "%s, from %v to %v", w.Name, q.From, q.To)
			require.NoError(t, jumping.Space().Check(got.Points))
		}
	}
}

func TestWeighingSearchesFindTheCheapestPath(t *testing.T) {
	for seed := range uint64(9 * *soak) {
		w := testworld.Small(seed)
		w.AddRegions(5)
		space, err := w.Snapshot().Space(0)
		require.NoError(t, err)
		rules := []*collider.Rules{nil, {Costs: map[collider.Kind]float64{testworld.Mud: 0.2, collider.Ground: 2}}, {Forbid: []collider.Kind{testworld.Mud}}}[seed%3]
		c := Config{Spacing: 0.43 * w.Unit(), Lattice: Lattice(seed % 4)}
		var configs []Config
		for _, c.Search = range []Search{AStar, Dijkstra, Theta, Greedy, BreadthFirst, DepthFirst} {
			configs = append(configs, c)
		}
		c.Search, c.Smooth = AStar, true
		price := func(a, b geom.Vec) float64 { return space.Cost(a, b, rules) }
		overTrips(t, w, append(configs, c), rules, price, func(c Config, path *gridless.Path, best float64, name string) {
			switch {
			case c.Search == Theta || c.Smooth:
				require.LessOrEqual(t, path.Cost, best*(1+1e-5), name)
			case c.Search == AStar || c.Search == Dijkstra:
				require.InDelta(t, best, path.Cost, 1e-5*best, name)
			default:
				require.GreaterOrEqual(t, path.Cost, best*(1-1e-5), name)
			}
		})
	}
}

func TestBreadthFirstTakesTheFewestSteps(t *testing.T) {
	for seed := range uint64(16) {
		w := testworld.Small(seed)
		configs := []Config{{Spacing: 0.4 * w.Unit(), Search: BreadthFirst, Lattice: Lattice(seed % 4)}}
		overTrips(t, w, configs, nil, func(_, _ geom.Vec) float64 { return 1 }, func(_ Config, path *gridless.Path, best float64, name string) {
			require.Len(t, path.Points, int(best)+1, name)
		})
	}
}

func TestTightestHeuristicWastesNothingInTheOpen(t *testing.T) {
	open, q := collider.NewWorld(geom.R(0, 0, 80, 80)).Snapshot(), gridless.Query{From: geom.V(3.5, 70.5), To: geom.V(71.5, 31.5)}
	for _, lattice := range []Lattice{Eight, Four, Hexagonal, Triangular} {
		path := find(t, planner(t, open, Config{Spacing: 1, Lattice: lattice}), q)
		assert.Less(t, path.Expanded, len(path.Points), "%v", lattice)
	}
	assert.Equal(t, []geom.Vec{q.From, q.To}, find(t, planner(t, open, Config{Spacing: 1, Search: Theta}), q).Points)
}

func TestMarksOutliveTheirAges(t *testing.T) {
	maze := testworld.Maze(3, 1).Snapshot()
	q := gridless.Query{From: geom.V(1.5, 1.5), To: geom.V(5.5, 5.5)}
	for _, heuristic := range []Heuristic{Octile, Manhattan} {
		p := planner(t, maze, Config{Spacing: 1, Heuristic: heuristic})
		path := find(t, p, q)
		want := path.Length
		s := p.searchers.Get()
		s.general.opened = math.MaxUint32 - 9
		p.searchers.Put(s)
		for range 1<<16/markDirections + 10 {
			q.From, q.To = q.To, q.From
			if err := p.FindPath(path, q); err != nil || path.Length != want {
				t.Fatalf("%v: length %g, not %g; error %v", heuristic, path.Length, want, err)
			}
		}
	}
}
