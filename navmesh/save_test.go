package navmesh_test

import (
	"bytes"
	"flag"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/internal/wire"
	"github.com/gridless/gridless/navmesh"
)

var writeFixtures = flag.Bool("write-fixtures", false, "write the saves of the current version into testdata")

func saved(t testing.TB, things ...interface{ Save(io.Writer) error }) []byte {
	var file bytes.Buffer
	for _, thing := range things {
		require.NoError(t, thing.Save(&file))
	}
	return file.Bytes()
}

func load(t testing.TB, file []byte) (*collider.World, *navmesh.Planner) {
	src := bytes.NewReader(file)
	w, err := collider.Load(src)
	require.NoError(t, err)
	p, err := navmesh.Load(src, w.Snapshot())
	require.NoError(t, err)
	require.Zero(t, src.Len())
	return w, p
}

func reloaded(t testing.TB, p *navmesh.Planner) *navmesh.Planner {
	loaded, err := navmesh.Load(bytes.NewReader(saved(t, p)), p.Space().Snapshot())
	require.NoError(t, err)
	return loaded
}

func TestLateJoinerAnswersAlikeThroughEdits(t *testing.T) {
	for seed := range uint64(*soak) {
		c := newCity(t, 1+seed)
		for range 6 {
			c.edit(t)
		}
		w, joiner := load(t, saved(t, c.Snapshot(), c.quick))
		for round := range 12 {
			for range 5 {
				q := c.query()
				q.From = c.Point()
				require.Equal(t, find(t, c.quick, q), find(t, joiner, q), "seed %d, round %d, %+v", seed, round, q)
			}
			shape, from, to := c.Piece(), c.AnyPoint(), c.AnyPoint()
			gone, _ := c.AnyCollider()
			for _, peer := range []*collider.World{c.World.World, w} {
				var err error
				switch round % 4 {
				case 0:
					_, err = peer.Add(shape)
				case 1:
					err = peer.Remove(gone)
				case 2:
					_, err = peer.AddRegion(collider.Region{Shape: collider.Wall([]geom.Vec{from, from.Lerp(to, 0.3)}, 1), Cost: 0.3})
				default:
					_, err = peer.AddLink(collider.Link{From: from, To: to, Cost: 3})
				}
				require.NoError(t, err)
			}
			require.NoError(t, c.quick.Sync(c.Snapshot()))
			require.NoError(t, joiner.Sync(w.Snapshot()))
		}
		require.Equal(t, saved(t, c.quick), saved(t, joiner))
		require.NoError(t, joiner.Validate())
	}
}

// fixtures has a planner with an index and one with a bake.
func fixtures(t testing.TB) map[string]*navmesh.Planner {
	town := testworld.Town(16, 1)
	baked := bake(t, town.Snapshot(), 0, navmesh.BakeConfig{})
	town = testworld.Town(64, 1)
	town.AddRegions(5)
	indexed, err := navmesh.New(town.Snapshot(), navmesh.Config{Slack: slack, Mover: &collider.Mover{Passes: []collider.Kind{"gate"}}})
	require.NoError(t, err)
	return map[string]*navmesh.Planner{"baked": baked, "indexed": indexed}
}

func TestSavesOfEveryVersionOpen(t *testing.T) {
	if *writeFixtures {
		for name, p := range fixtures(t) {
			require.NoError(t, os.WriteFile("testdata/version2."+name, saved(t, p.Space().Snapshot(), p), 0o644))
		}
	}
	for _, version := range []string{"version1", "version2"} {
		for name, want := range map[string]float64{"baked": 21.860217286136205, "indexed": 44.75950820257892} {
			file, err := os.ReadFile("testdata/" + version + "." + name)
			require.NoError(t, err)
			w, p := load(t, file)
			require.NoError(t, p.Validate())
			assert.Equal(t, name == "baked", p.Baked())
			q := gridless.Query{From: geom.V(0.3, 1), To: w.Snapshot().Bounds().Max}
			assert.InEpsilon(t, want, find(t, p, q).Cost, map[string]float64{"baked": 1e-12, "indexed": slack}[name], "%s.%s", version, name)
		}
	}
}

func TestBadSavesAreRefusedWithTheCause(t *testing.T) {
	planners := fixtures(t)
	p := planners["indexed"]
	file, snapshot := saved(t, p), p.Space().Snapshot()
	refusal := func(file []byte, snapshot *collider.Snapshot) error {
		loaded, err := navmesh.Load(bytes.NewReader(file), snapshot)
		assert.Nil(t, loaded)
		return err
	}
	assert.ErrorContains(t, refusal(file, planners["baked"].Space().Snapshot()), "another world")
	assert.ErrorContains(t, refusal(file, nil), "no snapshot")
	assert.ErrorContains(t, refusal(saved(t, snapshot), snapshot), "planner")
	assert.ErrorContains(t, refusal(wire.Format{Magic: "GRIDLSnv", Version: 3}.Seal(wire.Body(file)), snapshot), "version")
	assert.Error(t, refusal(navmesh.Format.Seal(append(slices.Clone(wire.Body(file)), 0)), snapshot))
	for at := 0; at < len(file); at += 1 + len(file)/40 {
		damaged := slices.Clone(file)
		damaged[at] ^= 0x10
		assert.Error(t, refusal(damaged, snapshot))
		assert.Error(t, refusal(file[:at], snapshot))
	}
}

func FuzzLoad(f *testing.F) {
	var snapshots []*collider.Snapshot
	for _, name := range []string{"baked", "indexed"} {
		p := fixtures(f)[name]
		snapshots = append(snapshots, p.Space().Snapshot())
		f.Add(wire.Body(saved(f, p)))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, snapshot := range snapshots {
			p, err := navmesh.Load(bytes.NewReader(navmesh.Format.Seal(body)), snapshot)
			if err != nil {
				continue
			}
			q := gridless.Query{From: geom.V(0.3, 1), To: snapshot.Bounds().Max}
			require.NotEqual(t, gridless.OutOfBudget, find(t, p, q).Status)
			w := snapshot.Edit()
			_, err = w.Add(box(3, 3, 9, 4))
			require.NoError(t, err)
			require.NoError(t, p.Sync(w.Snapshot()))
			require.NoError(t, find(t, p, q).Check(p.Space(), nil))
		}
	})
}
