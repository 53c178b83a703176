package waypoint_test

import (
	"errors"
	"flag"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/conformance"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/waypoint"
)

var soak = flag.Int("soak", 1, "multiplies the number of worlds")

var searches = []waypoint.Search{waypoint.AStar, waypoint.Dijkstra, waypoint.BreadthFirst, waypoint.DepthFirst, waypoint.Greedy}

func builder(search waypoint.Search) func(*collider.Snapshot, float64) (*waypoint.Planner, error) {
	return func(s *collider.Snapshot, radius float64) (*waypoint.Planner, error) {
		return waypoint.New(s, waypoint.Config{Radius: radius, Search: search})
	}
}

func TestConformance(t *testing.T) {
	for _, search := range searches {
		traits := conformance.Traits{Worlds: *soak, Wanders: search == waypoint.DepthFirst || search == waypoint.Greedy}
		if search == waypoint.AStar {
			traits.Worlds = 7 * *soak
		}
		t.Run(search.String(), func(t *testing.T) { conformance.Run(t, builder(search), traits) })
	}
}

func find(t *testing.T, p *waypoint.Planner, q gridless.Query) *gridless.Path {
	t.Helper()
	var path gridless.Path
	require.NoError(t, p.FindPath(&path, q))
	return &path
}

func TestCornersGiveShortestPathsToPoints(t *testing.T) {
	for seed := range uint64(7 * *soak) {
		w := testworld.Small(seed)
		p, err := builder(searches[seed%2])(w.Snapshot(), 0)
		require.NoError(t, err)
		judge := conformance.NewJudge(w.Snapshot(), 0, nil, conformance.Traits{Exact: true})
		for range 16 {
			q := gridless.Query{From: w.Point(), To: w.Point()}
			require.NoError(t, judge.Fault(q, find(t, p, q)), w.Name)
		}
	}
}

// These worlds are large enough that most corners can't see an edit.
func TestSyncGivesTheGraphOfAFreshBuild(t *testing.T) {
	for _, w := range []*testworld.World{testworld.Cave(40, 1), testworld.Town(100, 1), testworld.Maze(10, 1)} {
		p, err := waypoint.New(w.Snapshot(), waypoint.Config{})
		require.NoError(t, err)
		for edit := range 7 * *soak {
			w.Change()
			require.NoError(t, p.Sync(w.Snapshot()))
			fresh, err := waypoint.New(w.Snapshot(), waypoint.Config{})
			require.NoError(t, err)
			for range 20 {
				q := gridless.Query{From: w.AnyPoint(), To: w.AnyPoint()}
				got, want := find(t, p, q), find(t, fresh, q)
				require.InDelta(t, want.Length, got.Length, 1e-4, "%s, edit %d", w.Name, edit)
				require.NoError(t, p.Space().Check(got.Points), "%s, edit %d", w.Name, edit)
			}
		}
	}
}

// level sets a drawn graph in a world of 8 × 4.
func level(t *testing.T, d drawing, radius float64, shapes ...collider.Shape) (*waypoint.Planner, *collider.World) {
	t.Helper()
	w := collider.NewWorld(geom.R(-0.5, -0.5, 7.5, 3.5))
	for _, shape := range shapes {
		_, err := w.Add(shape)
		require.NoError(t, err)
	}
	p, err := waypoint.New(w.Snapshot(), waypoint.Config{Graph: d.Graph, Radius: radius})
	require.NoError(t, err)
	return p, w
}

func points(xy ...float64) (list []geom.Vec) {
	for i := 0; i < len(xy); i += 2 {
		list = append(list, geom.V(xy[i], xy[i+1]))
	}
	return list
}

func TestAPathKeepsToTheAuthoredGraph(t *testing.T) {
	d := draw(t,
		"a.b",
		". .",
		"...")
	across := gridless.Query{From: geom.V(0, 0), To: geom.V(2, 0)}
	short, long := points(0, 0, 1, 0, 2, 0), points(0, 0, 0, 1, 0, 2, 1, 2, 2, 2, 2, 1, 2, 0)
	vertex := collider.Box(geom.R(0.4, 0.2, 0.6, 0.3))
	for name, c := range map[string]struct {
		shapes []collider.Shape
		radius float64
		q      gridless.Query
		want   []geom.Vec
	}{
		"through every node":       {q: across, want: short},
		"on and off":               {q: gridless.Query{From: geom.V(0.1, 0.2), To: geom.V(5, 0)}, want: points(0.1, 0.2, 0, 0, 1, 0, 2, 0, 5, 0)},
		"within one node":          {q: gridless.Query{From: geom.V(0.1, 0.2), To: geom.V(-0.3, 0.3)}, want: points(0.1, 0.2, -0.3, 0.3)},
		"from and to mid-step":     {q: gridless.Query{From: geom.V(0.25, 0), To: geom.V(1.75, 0)}, want: points(0.25, 0, 1, 0, 1.75, 0)},
		"a wall across a join":     {shapes: []collider.Shape{collider.Wall(points(0.5, -1, 0.5, 1), 0)}, q: across, want: long},
		"a wall through a node":    {shapes: []collider.Shape{collider.Wall(points(1, -1, 1, 1), 0)}, q: across, want: long},
		"a vertex beside a join":   {shapes: []collider.Shape{vertex}, radius: 0.1, q: across, want: short},
		"too wide for that vertex": {shapes: []collider.Shape{vertex}, radius: 0.25, q: across, want: long},
	} {
		p, _ := level(t, d, c.radius, c.shapes...)
		path := find(t, p, c.q)
		assert.Equal(t, gridless.Reached, path.Status, name)
		assert.Equal(t, c.want, path.Points, name)
		assert.Zero(t, testing.AllocsPerRun(5, func() { _ = p.FindPath(path, c.q) }), name)
	}
}

func TestSyncTakesInTheGraphsEdits(t *testing.T) {
	d := draw(t, "a.x.b")
	p, w := level(t, d, 0)
	across := gridless.Query{From: geom.V(0, 0), To: geom.V(4, 0)}
	require.NoError(t, d.SetEnabled(d.id['x'], false))
	assert.Equal(t, gridless.Reached, find(t, p, across).Status, "until Sync it has its own copy")

	require.NoError(t, p.Sync(w.Snapshot()))
	for _, across.To = range points(4, 0, 2, 0, 1.8, 0.1) {
		path := find(t, p, across)
		assert.Equal(t, gridless.Nearest, path.Status)
		assert.Equal(t, points(0, 0, 1, 0), path.Points)
	}
	insides, err := p.Inspect(across)
	require.NoError(t, err)
	assert.Equal(t, points(0, 0, 1, 0, 3, 0, 4, 0), insides.Nodes)
	assert.Equal(t, points(0, 0, 1, 0), insides.Searched)
	assert.Len(t, insides.Edges, 2)
}

func TestAGraphLeadsUpToABuilding(t *testing.T) {
	p, w := level(t, draw(t, "...", "  ."), 0, collider.Box(geom.R(4, 0, 6, 2)))
	path := find(t, p, gridless.Query{Target: w.Snapshot().CollidersAt(geom.V(5, 1))[0]})
	assert.Equal(t, gridless.Reached, path.Status)
	require.Len(t, path.Points, 5)
	assert.Equal(t, points(0, 0, 1, 0, 2, 0, 2, 1), path.Points[:4])
	assert.InDelta(t, 0, path.Points[4].Dist(geom.V(4, 1)), 1e-5)
}

func TestWithNoNodeInSightThereIsNoPath(t *testing.T) {
	p, _ := level(t, draw(t, ".."), 0, collider.Wall(points(3, -1, 3, 3), 0))
	path := find(t, p, gridless.Query{From: geom.V(4, 0)})
	assert.Equal(t, gridless.Failed, path.Status)
	assert.Empty(t, path.Points)
}

func TestPathsOverAnyGraphAreWalkable(t *testing.T) {
	for seed := range uint64(7 * *soak) {
		w, g := testworld.Small(seed), new(waypoint.Graph)
		for id := range waypoint.NodeID(40) {
			_, err := g.Add(waypoint.Node{At: w.Point()})
			require.NoError(t, err)
			for other := range id {
				require.NoError(t, g.Join(waypoint.Edge{From: id, To: other}))
			}
		}
		p, err := waypoint.New(w.Snapshot(), waypoint.Config{Graph: g, Search: searches[seed%5]})
		require.NoError(t, err)
		judge := conformance.NewJudge(w.Snapshot(), 0, nil, conformance.Traits{})
		for i := range 16 {
			q := gridless.Query{From: w.Point(), To: w.Point()}
			if i%4 == 0 {
				q.Target, _ = w.AnyCollider()
			}
			if err := judge.Fault(q, find(t, p, q)); !errors.Is(err, conformance.ErrFellShort) {
				require.NoError(t, err, w.Name)
			}
		}
	}
}

func TestAPlannerUsesGivenEstimates(t *testing.T) {
	d, estimates := greedyIsNotOptimal(t)
	w := collider.NewWorld(geom.R(-10, -10, 10, 10))
	for search, want := range map[waypoint.Search]string{waypoint.Greedy: "ACFG", waypoint.AStar: "ACEHG"} {
		p, err := waypoint.New(w.Snapshot(), waypoint.Config{Graph: d.Graph, Search: search, Estimates: estimates})
		require.NoError(t, err)
		var places []geom.Vec
		for _, letter := range want {
			places = append(places, d.at(letter))
		}
		assert.Equal(t, places, find(t, p, gridless.Query{From: d.at('A'), To: d.at('G')}).Points, search)
	}
}

func TestBadConfigsAndRulesAreRefused(t *testing.T) {
	world := collider.NewWorld(geom.R(0, 0, 1, 1)).Snapshot()
	for want, config := range map[string]waypoint.Config{
		"search 9":  {Search: 9},
		"no Graph":  {Estimates: map[waypoint.NodeID]float64{0: 1}},
		"no node 3": {Graph: new(waypoint.Graph), Estimates: map[waypoint.NodeID]float64{3: 1}},
	} {
		_, err := waypoint.New(world, config)
		assert.ErrorContains(t, err, want)
	}
	p, err := waypoint.New(world, waypoint.Config{})
	require.NoError(t, err)
	assert.ErrorIs(t, p.FindPath(new(gridless.Path), gridless.Query{Rules: &collider.Rules{Forbid: []collider.Kind{"mud"}}}), errors.ErrUnsupported)
}

func BenchmarkFindPath(b *testing.B) {
	for _, w := range []*testworld.World{testworld.Town(1000, 1), testworld.Cave(200, 1), testworld.Maze(50, 1)} {
		b.Run(w.Name, func(b *testing.B) { conformance.Benchmark(b, w, builder(waypoint.AStar)) })
	}
}

func BenchmarkCorners(b *testing.B) {
	w := testworld.Town(1000, 1)
	p, err := waypoint.New(w.Snapshot(), waypoint.Config{})
	require.NoError(b, err)
	b.Run("New", func(b *testing.B) {
		for b.Loop() {
			_, err := waypoint.New(w.Snapshot(), waypoint.Config{})
			require.NoError(b, err)
		}
	})
	b.Run("Sync", func(b *testing.B) {
		for b.Loop() {
			w.Change()
			require.NoError(b, p.Sync(w.Snapshot()))
		}
	})
}
