package waypoint_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/waypoint"
)

func (d drawing) route(t *testing.T, from, to rune, search waypoint.Search) *waypoint.Route {
	t.Helper()
	return d.ask(t, waypoint.RouteQuery{From: d.id[from], To: d.id[to], Search: search})
}

func (d drawing) ask(t *testing.T, q waypoint.RouteQuery) *waypoint.Route {
	t.Helper()
	var route waypoint.Route
	require.NoError(t, d.FindRoute(&route, q))
	return &route
}

// lettered makes nodes A, B, C and so on, one for each estimate, and edges named as "AC".
func lettered(t *testing.T, estimates []float64, edges map[string]float64) (drawing, map[waypoint.NodeID]float64) {
	t.Helper()
	d, given := drawing{new(waypoint.Graph), map[rune]waypoint.NodeID{}}, map[waypoint.NodeID]float64{}
	for i, estimate := range estimates {
		id, err := d.Add(waypoint.Node{At: geom.V(5, 0).Turn(float64(40 * i))})
		require.NoError(t, err)
		d.id[rune('A'+i)], given[id] = id, estimate
	}
	for ends, cost := range edges {
		require.NoError(t, d.Join(waypoint.Edge{From: d.id[rune(ends[0])], To: d.id[rune(ends[1])], Cost: cost}))
	}
	return d, given
}

// greedyIsNotOptimal is the first graph of Datta, Kaur and Mantri. Their text
// doesn't give H's estimate, nor the costs of AB, AD and DF: we made those up.
func greedyIsNotOptimal(t *testing.T) (drawing, map[waypoint.NodeID]float64) {
	return lettered(t, []float64{40, 32, 25, 35, 19, 17, 0, 10},
		map[string]float64{"AB": 11, "AC": 14, "AD": 7, "DF": 25, "CF": 10, "FG": 20, "CE": 8, "EH": 9, "HG": 10})
}

func TestGreedyTakes44WhereAStarTakes41(t *testing.T) {
	d, estimates := greedyIsNotOptimal(t)
	q := waypoint.RouteQuery{From: d.id['A'], To: d.id['G'], Estimates: estimates}
	best := d.ask(t, q)
	assert.Equal(t, "ACEHG", d.spell(best.Nodes))
	assert.Equal(t, 41.0, best.Cost)
	q.Search = waypoint.Greedy
	greedy := d.ask(t, q)
	assert.Equal(t, "ACFG", d.spell(greedy.Nodes))
	assert.Equal(t, 44.0, greedy.Cost)
	assert.Less(t, greedy.Expanded, best.Expanded)
}

// This is their second graph, in which a greedy walk with no memory goes between
// B and E for ever. We made up all costs, and the edges beyond C.
func TestGreedyBacksOutOfTheDeadEnd(t *testing.T) {
	d, estimates := lettered(t, []float64{366, 250, 253, 374, 244, 193, 178, 98, 0},
		map[string]float64{"AB": 118, "AC": 140, "AD": 75, "BE": 111, "CF": 80, "CG": 99, "FH": 97, "HI": 101, "GI": 211})
	route := d.ask(t, waypoint.RouteQuery{From: d.id['A'], To: d.id['I'], Search: waypoint.Greedy, Estimates: estimates})
	assert.Equal(t, gridless.Reached, route.Status)
	assert.Equal(t, "ACGI", d.spell(route.Nodes))
	assert.Equal(t, len("ABECGI"), route.Expanded, "it tries the dead end, once")
}

func TestAStarIsCheapestWithInconsistentEstimates(t *testing.T) {
	d, estimates := lettered(t, []float64{0, 11, 0, 0}, map[string]float64{"AB": 1, "BC": 1, "AC": 3, "CD": 10})
	assert.Equal(t, "ABCD", d.spell(d.ask(t, waypoint.RouteQuery{To: d.id['D'], Estimates: estimates}).Nodes))
}

func TestAFenceIsCrossedOnlyIfTheWayRoundCostsMore(t *testing.T) {
	for depth, want := range map[int]float64{4: 10, 5: 11} {
		rows := append([]string{"a#b"}, strings.Split(strings.Repeat(". .,", depth-1)+"...", ",")...)
		d := draw(t, rows...)
		assert.Equal(t, want, d.route(t, 'a', 'b', waypoint.AStar).Cost)
		assert.Equal(t, "a#b", d.spell(d.route(t, 'a', 'b', waypoint.BreadthFirst).Nodes))
	}
}

func TestRoutesThatDoNotArrive(t *testing.T) {
	d := draw(t, "abcxd")
	require.NoError(t, d.SetEnabled(d.id['x'], false))
	for _, search := range searches {
		for _, goal := range "xd" {
			route := d.route(t, 'a', goal, search)
			assert.Equal(t, gridless.Nearest, route.Status)
			assert.Equal(t, "abc", d.spell(route.Nodes))
		}
		assert.Equal(t, gridless.Failed, d.route(t, 'x', 'a', search).Status)
		assert.Equal(t, "a", d.spell(d.route(t, 'a', 'a', search).Nodes))

		cut := d.ask(t, waypoint.RouteQuery{From: d.id['a'], To: d.id['c'], Search: search, Budget: 2})
		assert.Equal(t, gridless.OutOfBudget, cut.Status)
		assert.Equal(t, "ab", d.spell(cut.Nodes))
	}
}

func TestSearchesAgainstFloydWarshall(t *testing.T) {
	const count = 14
	for seed := range uint64(40) {
		rng, d := rand.New(rand.NewPCG(seed, 3)), drawing{Graph: new(waypoint.Graph)}
		var nodes [count]waypoint.Node
		var cost, steps [count][count]float64
		for i := range nodes {
			nodes[i] = waypoint.Node{At: geom.V(rng.Float64()*10, rng.Float64()*10), Cost: 0.2 + rng.Float64()*3}
			_, err := d.Add(nodes[i])
			require.NoError(t, err)
			for k := range nodes {
				if i != k {
					cost[i][k], steps[i][k] = math.Inf(1), math.Inf(1)
				}
			}
		}
		for range 24 {
			a, b := rng.IntN(count), rng.IntN(count-1)
			b = (a + 1 + b) % count
			edge := waypoint.Edge{From: waypoint.NodeID(a), To: waypoint.NodeID(b), OneWay: rng.IntN(3) == 0}
			price := nodes[a].At.Dist(nodes[b].At) * (nodes[a].Cost + nodes[b].Cost) / 2
			if rng.IntN(4) == 0 {
				edge.Cost = 0.1 + rng.Float64()*5
				price = edge.Cost
			}
			require.NoError(t, d.Join(edge))
			if cost[a][b], steps[a][b] = min(cost[a][b], price), 1; !edge.OneWay {
				cost[b][a], steps[b][a] = min(cost[b][a], price), 1
			}
		}
		direct := cost
		for i := range count * count * count {
			via, a, b := i/count/count, i/count%count, i%count
			cost[a][b], steps[a][b] = min(cost[a][b], cost[a][via]+cost[via][b]), min(steps[a][b], steps[a][via]+steps[via][b])
		}
		for i := range count * count {
			a, b, search := i/count, i%count, searches[rng.IntN(len(searches))]
			route := d.ask(t, waypoint.RouteQuery{From: waypoint.NodeID(a), To: waypoint.NodeID(b), Search: search})
			total := 0.0
			for k, node := range route.Nodes[1:] {
				total += direct[route.Nodes[k]][node]
			}
			require.InDelta(t, total, route.Cost, 1e-9, "seed %d, %v", seed, search)
			require.Equal(t, !math.IsInf(cost[a][b], 1), route.Status == gridless.Reached, "seed %d, %v", seed, search)
			switch last := route.Nodes[len(route.Nodes)-1]; search {
			case waypoint.AStar, waypoint.Dijkstra:
				require.InDelta(t, cost[a][last], route.Cost, 1e-6, "seed %d, %v", seed, search)
			case waypoint.BreadthFirst:
				require.Len(t, route.Nodes, int(steps[a][last])+1, "seed %d", seed)
			}
		}
	}
}

func TestAWarmRouteAllocatesNothing(t *testing.T) {
	d := draw(t, "a..", ".#.", "..b")
	q := waypoint.RouteQuery{From: d.id['a'], To: d.id['b'], Estimates: map[waypoint.NodeID]float64{1: 2}}
	route := d.ask(t, q)
	assert.Zero(t, testing.AllocsPerRun(10, func() { _ = d.FindRoute(route, q) }))
}

func TestBadRouteQueries(t *testing.T) {
	d := draw(t, "ab")
	for want, q := range map[string]waypoint.RouteQuery{
		"no node 7":                  {From: 7},
		"no node -2":                 {To: -2},
		"search 5":                   {Search: 5},
		"Budget is -1":               {Budget: -1},
		"node 0: the estimate is -3": {Estimates: map[waypoint.NodeID]float64{0: -3, 1: math.NaN()}},
	} {
		route := d.route(t, 'a', 'b', waypoint.AStar)
		assert.ErrorContains(t, d.FindRoute(route, q), want)
		assert.Equal(t, gridless.Failed, route.Status)
		assert.Empty(t, route.Nodes)
	}
	assert.Error(t, d.FindRoute(nil, waypoint.RouteQuery{}))
}

func TestSearchesAsText(t *testing.T) {
	var got waypoint.Search
	for _, search := range searches {
		text, err := search.MarshalText()
		require.NoError(t, err)
		require.NoError(t, got.UnmarshalText([]byte(strings.ToUpper(string(text)))))
		assert.Equal(t, search, got)
	}
	assert.ErrorContains(t, got.UnmarshalText([]byte("jps")), "choose from astar, dijkstra, bfs, dfs, greedy")
}
