package gridless_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/virtualgrid"
)

// frontier is a town of 80 × 80, large enough for long trips. A wall with a gate
// and a river with a ferry part it, and two roads cross it.
func frontier(t *testing.T) (*testworld.World, collider.Mover) {
	w := testworld.Town(400, 2)
	check := func(_ collider.ID, err error) { require.NoError(t, err) }
	check(w.Add(collider.Wall([]geom.Vec{geom.V(24, 0), geom.V(24, 38)}, 0.4)))
	check(w.Add(collider.Wall([]geom.Vec{geom.V(24, 42), geom.V(24, 80)}, 0.4)))
	check(w.AddKind(collider.Box(geom.R(23.8, 38, 24.2, 42)), testworld.Gate))
	check(w.AddRegion(collider.Region{Shape: collider.Box(geom.R(55, 0, 57, 80)), Cost: 4, Kind: testworld.Mud}))
	check(w.AddRegion(collider.Region{Shape: collider.Box(geom.R(0, 39.5, 80, 40.5)), Cost: 0.4, Kind: testworld.Road}))
	check(w.AddRegion(collider.Region{Shape: collider.Wall([]geom.Vec{geom.V(28, 4), geom.V(76, 76)}, 1.2), Cost: 0.6, Kind: testworld.Road}))
	check(w.AddLink(collider.Link{From: geom.V(52, 8), To: geom.V(60, 8), Cost: 3, Kind: testworld.Ferry}))
	return w, collider.Mover{Radius: 0.2, Passes: []collider.Kind{testworld.Gate}, KeepsOff: []collider.Kind{testworld.Mud}}
}

// campaign makes long trips with and without slack, resumes searches and gives
// a crowd orders. Halfway, all is saved and loaded.
func (r record) campaign(t *testing.T) {
	w, soldier := frontier(t)
	var navs [2]*navmesh.Planner
	for i := range navs {
		var err error
		navs[i], err = navmesh.New(w.Snapshot(), navmesh.Config{Mover: &soldier, Slack: []float64{0, 0.03}[i]})
		require.NoError(t, err)
	}
	grid, err := virtualgrid.New(w.Snapshot(), virtualgrid.Config{Mover: &soldier, Spacing: 0.4})
	require.NoError(t, err)
	army := r.muster(t, w, soldier)
	for round := range 8 {
		if w.Change(); round == 4 {
			w.World, army = r.saveAndLoad(t, w.Snapshot(), navs[:], army)
		}
		all := []gridless.Planner{navs[0], navs[1], grid}
		syncAll(t, all, w.Snapshot())
		r.numbers(float64(w.Snapshot().Checksum() >> 11))
		for k := range 3 {
			q := anyQuery(w, 3*round+k)
			for _, p := range all {
				path := find(t, p, q)
				r.path(path)
				for _, c := range path.AppendCrossings(nil, grid.Space(), q.Rules) {
					r.points(c.Enter, c.Leave)
				}
				if resumable, ok := p.(gridless.Resumable); ok {
					r.resume(t, resumable, q)
				}
			}
		}
		r.scatterAndGather(t, navs[round%2], anyQuery(w, round))
		require.NoError(t, army.Sync(w.Snapshot()))
		r.drill(t, army, 25)
	}
}

// scatterAndGather flees from a query's start, and leads from where that ends to its goal by a backward search.
func (r record) scatterAndGather(t *testing.T, nav *navmesh.Planner, q gridless.Query) {
	var path gridless.Path
	require.NoError(t, nav.Flee(&path, q, q.From.Add(geom.V(1, 2)), 15))
	r.path(&path)
	destination, err := nav.Toward(q)
	require.NoError(t, err)
	defer destination.Drop()
	for _, from := range []geom.Vec{q.From, path.Points[len(path.Points)-1]} {
		require.NoError(t, destination.FindPath(&path, from))
		r.path(&path)
	}
}

// resume records the first few slices of a search, each with its partial path.
func (r record) resume(t *testing.T, p gridless.Resumable, q gridless.Query) {
	search, err := p.Start(q)
	require.NoError(t, err)
	defer search.Drop()
	var path gridless.Path
	for range 3 {
		spent, _ := search.Resume(40)
		search.Path(&path)
		r.numbers(float64(spent))
		r.path(&path)
	}
}

// muster has a squad march through the gate, archers close on a building, and one chase another.
func (r record) muster(t *testing.T, w *testworld.World, soldier collider.Mover) *crowd.Crowd {
	army, err := crowd.New(w.Snapshot(), crowd.Config{})
	require.NoError(t, err)
	squad, err := army.AddGroup(crowd.Agent{At: geom.V(16, 40), Mover: &soldier, Speed: 3, SpeedByTerrain: true}, 16)
	require.NoError(t, err)
	archers, err := army.AddGroup(crowd.Agent{At: geom.V(36, 40), Radius: 0.25, Speed: 2, Acceleration: 6, Priority: 1}, 9)
	require.NoError(t, err)
	require.NoError(t, army.March(crowd.Goal{To: geom.V(40, 40)}, crowd.Formation{Files: 2}, squad...))
	for keep := range w.Snapshot().CollidersNear(geom.R(41, 49, 43, 51)) {
		require.NoError(t, army.Send(crowd.Goal{Target: keep, Range: 4, Sight: arrow}, archers[1:]...))
	}
	require.NoError(t, army.Send(crowd.Goal{Chase: squad[0]}, archers[0]))
	return army
}

func (r record) drill(t *testing.T, army *crowd.Crowd, ticks int) {
	for range ticks {
		require.NoError(t, army.Step(1.0/20))
		for _, body := range army.Bodies() {
			r.points(body.At)
		}
	}
}

// saveAndLoad records the bytes of the saves too, as a file goes from one platform to another.
func (r record) saveAndLoad(t *testing.T, s *collider.Snapshot, navs []*navmesh.Planner, army *crowd.Crowd) (*collider.World, *crowd.Crowd) {
	require.NoError(t, army.Sync(s))
	var file bytes.Buffer
	require.NoError(t, s.Save(&file))
	for _, nav := range navs {
		require.NoError(t, nav.Sync(s))
		require.NoError(t, nav.Save(&file))
	}
	require.NoError(t, army.Save(&file))
	r.Write(file.Bytes())

	w, err := collider.Load(&file)
	require.NoError(t, err)
	for i := range navs {
		navs[i], err = navmesh.Load(&file, w.Snapshot())
		require.NoError(t, err)
	}
	army, err = crowd.New(w.Snapshot(), crowd.Config{})
	require.NoError(t, err)
	require.NoError(t, army.Restore(&file))
	return w, army
}

// openFixtures plays on from saves that were written on amd64.
func (r record) openFixtures(t *testing.T) {
	w, rest := openSave(t, "crowd/testdata/version1.save")
	army, err := crowd.New(w.Snapshot(), crowd.Config{})
	require.NoError(t, err)
	require.NoError(t, army.Restore(rest))
	r.drill(t, army, 100)

	w, _ = openSave(t, "collider/testdata/version1.world")
	_, all := planners(t, w.Snapshot(), collider.Mover{Radius: 0.3, Passes: []collider.Kind{"gate"}, KeepsOff: []collider.Kind{"water"}})
	bounds := w.Snapshot().Bounds()
	for range 2 {
		for _, p := range all {
			r.path(find(t, p, gridless.Query{From: bounds.Min, To: bounds.Max}))
		}
		_, err = w.Add(collider.Circle(bounds.Center(), 1))
		require.NoError(t, err)
		syncAll(t, all, w.Snapshot())
	}
}

// openSave loads the world that a file starts with, and returns what follows it.
func openSave(t *testing.T, name string) (*collider.World, *bytes.Reader) {
	file, err := os.ReadFile(name)
	require.NoError(t, err)
	rest := bytes.NewReader(file)
	w, err := collider.Load(rest)
	require.NoError(t, err)
	return w, rest
}
