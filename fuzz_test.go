package gridless_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/conformance"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/virtualgrid"
)

// A script reads a fuzzer's bytes as edits and queries. Its points lie on a coarse
// lattice or a hair off it, so that shapes touch, and all but touch.
type script struct{ bytes []byte }

func (s *script) pick(choices int) int {
	if len(s.bytes) == 0 {
		return 0
	}
	choice := int(s.bytes[0]) % choices
	s.bytes = s.bytes[1:]
	return choice
}

func (s *script) coordinate() float64 {
	n := s.pick(256)
	return float64(n%16-1) + [16]float64{8: 0.5, 1.0 / 3, 3e-8, -1e-7, 2.5e-7, -1e-6, 1e-3, 1e4}[n/16]
}

func (s *script) point() geom.Vec { return geom.V(s.coordinate(), s.coordinate()) }

func (s *script) points(least int) []geom.Vec {
	points := make([]geom.Vec, least+s.pick(4))
	for i := range points {
		points[i] = s.point()
	}
	return points
}

func (s *script) size() float64 { return []float64{0, 1e-7, 0.25, 0.5, 1, 2}[s.pick(6)] }

func (s *script) shape() collider.Shape {
	switch s.pick(5) {
	case 0:
		return collider.TurnedBox(geom.BoundsOf(s.point(), s.point()), float64(15*s.pick(4)))
	case 1:
		return collider.Wall(s.points(2), s.size())
	case 2:
		return collider.Circle(s.point(), s.size())
	case 3:
		return collider.Polygon(s.points(3), s.points(3))
	}
	return collider.Polygon(s.points(3))
}

func (s *script) kind() collider.Kind { return []collider.Kind{"", "a", "b"}[s.pick(3)] }

func (s *script) mover() *collider.Mover {
	m := &collider.Mover{Radius: s.size() / 2}
	switch s.pick(4) {
	case 1:
		m.Passes = []collider.Kind{"a"}
	case 2:
		m.Passes, m.KeepsOff = []collider.Kind{"b"}, []collider.Kind{"a"}
	case 3:
		m.KeepsTo = []collider.Kind{collider.Ground, "a"}
	}
	return m
}

// query may have a target, a range, a sight and a budget.
func (s *script) query(snapshot *collider.Snapshot, ids []collider.ID) gridless.Query {
	q := gridless.Query{From: s.point(), To: s.point()}
	if _, ok := snapshot.Collider(append(ids, collider.ID{})[0]); ok && s.pick(3) == 0 {
		q.Target = ids[0]
	}
	if q.Range = []float64{0, 0, 1e-7, 1, 3, math.Inf(1)}[s.pick(6)]; q.Range > 0 && s.pick(2) == 1 {
		q.Sight = s.mover()
	}
	q.Budget = []int{3: 1, 20}[s.pick(5)]
	return q
}

func (s *script) edit(t *testing.T, w *collider.World, ids []collider.ID) []collider.ID {
	var id collider.ID
	var err error
	switch choice := s.pick(10); {
	case choice == 0 && len(ids) > 0:
		require.NoError(t, w.Remove(ids[0]))
		return ids[1:]
	case choice == 1 && len(ids) > 0:
		require.NoError(t, w.Move(ids[s.pick(len(ids))], s.point().Sub(geom.V(6, 6))))
		return ids
	case choice == 2:
		require.NoError(t, w.SetFloor(s.shape(), s.shape()))
		return ids
	case choice == 3:
		id, err = w.AddRegion(collider.Region{Shape: s.shape(), Cost: 0.25 + s.size(), Kind: s.kind()})
	case choice == 4:
		id, err = w.AddLink(collider.Link{From: s.point(), To: s.point(), Cost: s.size(), OneWay: s.pick(2) == 0})
	case choice == 9 && len(ids) > 0:
		require.NoError(t, w.SetKind(ids[s.pick(len(ids))], s.kind()))
		return ids
	default:
		id, err = w.AddKind(s.shape(), s.kind())
	}
	require.NoError(t, err)
	return append(ids, id)
}

func addSeeds(f *testing.F) {
	f.Add([]byte("\x00\x05\x00\x03\x03\x06\x06\x00\x01\x01\x09\x09\x05\x01\x00\x06\x06\x06\x0d\x00\x01\x08\x0b\x08"))
	f.Add([]byte("\x02Any bytes make some world: boxes, walls, circles, regions, links and floors; \xa3\xb4\xc5\xd6\xe7\xf8 go off the lattice."))
}

// FuzzEdits holds that any shapes build, and that an edited mesh is as a fresh one.
func FuzzEdits(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, bytes []byte) {
		s, w := script{bytes[:min(len(bytes), 300)]}, collider.NewWorld(geom.R(0, 0, 12, 12))
		config := navmesh.Config{Mover: s.mover()}
		nav, err := navmesh.New(w.Snapshot(), config)
		require.NoError(t, err)
		for ids := []collider.ID(nil); len(s.bytes) > 0; {
			ids = s.edit(t, w, ids)
			require.NoError(t, nav.Sync(w.Snapshot()))
			fresh, err := navmesh.New(testworld.Rebuilt(w.Snapshot()), config)
			require.NoError(t, err)
			// Off the lattice, an end has one side.
			q := gridless.Query{From: s.point().Add(geom.V(0.1234, 0.2718)), To: s.point().Add(geom.V(0.3141, 0.1618))}
			if want, got := find(t, fresh, q), find(t, nav, q); fresh.Space().Reachable(q.From, q.To) || nav.Space().Reachable(q.From, q.To) {
				require.Equal(t, gridless.Reached, want.Status)
				require.Equal(t, gridless.Reached, got.Status)
				require.InDelta(t, want.Cost, got.Cost, 0.01*want.Cost+1e-4, "%v, afresh %v", got.Points, want.Points)
			}
		}
	})
}

// FuzzQueries holds that every planner's path can be walked, that it is in range if
// it says so, that a search in slices gives it too, and that none beats the navmesh's.
func FuzzQueries(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, bytes []byte) {
		s, w := script{bytes[:min(len(bytes), 300)]}, collider.NewWorld(geom.R(0, 0, 12, 12))
		mover := s.mover()
		nav, all := planners(t, w.Snapshot(), *mover)
		baked, err := navmesh.New(w.Snapshot(), navmesh.Config{Mover: mover})
		require.NoError(t, err)
		quick, err := navmesh.New(w.Snapshot(), navmesh.Config{Mover: mover, Slack: 0.03})
		require.NoError(t, err)
		all = append(all, baked, quick)
		for ids := []collider.ID(nil); len(s.bytes) > 0; {
			ids = s.edit(t, w, s.edit(t, w, ids))
			syncAll(t, all, w.Snapshot())
			require.NoError(t, baked.Bake(t.Context(), navmesh.BakeConfig{}))
			q, least := s.query(w.Snapshot(), ids), math.Inf(-1)
			for i, p := range all {
				path := find(t, p, q)
				require.NoError(t, path.Check(nav.Space(), nil), "planner %d: %v", i, path.Points)
				if resumable, ok := p.(gridless.Resumable); ok {
					require.Equal(t, path, inSlices(t, resumable, q, 1+s.pick(9)), "planner %d", i)
				}
				if path.Status != gridless.Reached {
					continue
				}
				end := path.Points[len(path.Points)-1]
				if q.Range > 0 {
					requireInRange(t, w.Snapshot(), q, end)
				} else if end == q.To && q.Target == (collider.ID{}) {
					if i == 0 {
						least = path.Cost
					}
					require.LessOrEqual(t, least, 1.01*path.Cost+1e-4, "planner %d: %v", i, path.Points)
				}
			}
		}
	})
}

func requireInRange(t *testing.T, s *collider.Snapshot, q gridless.Query, end geom.Vec) {
	// A range is never less than a few times the tolerance.
	reach := max(q.Range, 1e-6*s.Bounds().Diagonal())
	if shape, ok := s.Collider(q.Target); ok {
		require.LessOrEqual(t, shape.Bounds().Nearest(end).Dist(end), reach+1e-7, "%+v", q)
		return
	}
	require.LessOrEqual(t, end.Dist(q.To), reach, "%+v", q)
	if q.Sight != nil {
		sight, err := s.SpaceFor(*q.Sight)
		require.NoError(t, err)
		require.True(t, sight.Clear(end, q.To), "%+v from %v", q, end)
	}
}

// FuzzLateJoiner holds that planners built on a loaded world answer as those that followed every edit.
func FuzzLateJoiner(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, bytes []byte) {
		s, w := script{bytes[:min(len(bytes), 200)]}, collider.NewWorld(geom.R(0, 0, 12, 12))
		mover := *s.mover()
		hosts := unsavedPlanners(t, w.Snapshot(), mover)
		var queries []gridless.Query
		for ids := []collider.ID(nil); len(s.bytes) > 0; {
			ids = s.edit(t, w, ids)
			syncAll(t, hosts, w.Snapshot())
			queries = append(queries, s.query(w.Snapshot(), nil))
		}
		loaded := reloaded(t, w.Snapshot()).Snapshot()
		for _, lattice := range []virtualgrid.Lattice{virtualgrid.Eight, virtualgrid.Hexagonal} {
			if _, err := virtualgrid.New(loaded, virtualgrid.Config{Mover: &mover, Spacing: conformance.Spacing(loaded), Lattice: lattice}); err != nil {
				t.Skip("a new grid with no node is refused")
			}
		}
		for i, p := range unsavedPlanners(t, loaded, mover) {
			for _, q := range queries {
				require.Equal(t, find(t, hosts[i], q), find(t, p, q), "planner %d: %+v", i, q)
			}
		}
	})
}
