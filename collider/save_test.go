package collider_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/internal/wire"
)

func saved(t testing.TB, s *collider.Snapshot) []byte {
	var file bytes.Buffer
	require.NoError(t, s.Save(&file))
	return file.Bytes()
}

func shapesOf(s *collider.Snapshot) []byte {
	var file bytes.Buffer
	check(s.SaveShapes(&file))
	return file.Bytes()
}

func loaded(t testing.TB, file []byte) *collider.World {
	w, err := collider.Load(bytes.NewReader(file))
	require.NoError(t, err)
	return w
}

// play makes edits that the world's dice pick. Its movers ask at their own pace, so some lag behind.
func play(t testing.TB, w *testworld.World, from, to int) {
	for turn := from; turn < to; turn++ {
		w.Stir()
		for i, mover := range w.Movers()[:4] {
			if turn%(i+1) == 0 {
				spaceFor(t, w.World, mover)
			}
		}
	}
}

// A save holds all that an answer depends on, so worlds that save alike answer alike.
func TestALateJoinerAndARollbackKeepInStep(t *testing.T) {
	for seed := range uint64(2 * *soak) {
		host, guest := testworld.Small(1200+seed), testworld.Small(1200+seed)
		play(t, host, 0, 11)
		play(t, guest, 0, 11)
		file := saved(t, host.Snapshot())
		guest.World = loaded(t, file)
		require.True(t, bytes.Equal(file, saved(t, guest.Snapshot())))
		require.Equal(t, host.Snapshot().Checksum(), guest.Snapshot().Checksum())
		play(t, host, 11, 18)
		play(t, guest, 11, 18)

		// The version to roll back to is kept before any mover has asked for it.
		host.Stir()
		guest.Stir()
		agreed := guest.Snapshot()
		for _, mover := range guest.Movers() {
			must(guest.Add(collider.Circle(agreed.Bounds().Center(), guest.Unit())))
			spaceFor(t, guest.World, mover)
		}
		require.NotEqual(t, agreed.Checksum(), guest.Snapshot().Checksum())
		guest.World = agreed.Edit()
		for _, mover := range host.Movers()[3:5] {
			spaceFor(t, host.World, mover)
			spaceFor(t, guest.World, mover)
		}
		play(t, host, 18, 25)
		play(t, guest, 18, 25)
		require.True(t, bytes.Equal(shapesOf(host.Snapshot()), shapesOf(guest.Snapshot())), host.Name)
		near := func(w *testworld.World) (ids []collider.ID) {
			for id := range w.Snapshot().CollidersNear(agreed.Bounds()) {
				ids = append(ids, id)
			}
			return ids
		}
		require.Equal(t, near(host), near(guest))
		for _, mover := range host.Movers() {
			here, there := spaceFor(t, host.World, mover), spaceFor(t, guest.World, mover)
			for range 10 {
				a, b := host.Point(), host.Point()
				require.Equal(t, here.Slide(a, b.Sub(a)), there.Slide(a, b.Sub(a)))
				require.Equal(t, here.Cost(a, b, nil), there.Cost(a, b, nil))
				require.Equal(t, here.Reachable(a, b), there.Reachable(a, b))
			}
		}
	}
}

func TestHandlesCanBeStored(t *testing.T) {
	w, printed := testworld.Tiles(1), map[string]collider.ID{}
	ids := []collider.ID{{}}
	for range 60 {
		w.Stir()
		s := w.Snapshot()
		ids = slices.AppendSeq(slices.AppendSeq(slices.AppendSeq(ids, maps.Keys(maps.Collect(s.Colliders()))), maps.Keys(maps.Collect(s.Regions()))), maps.Keys(maps.Collect(s.Links())))
		ids = append(ids, must(s.Edit().Add(w.Piece())))
	}
	for _, id := range ids {
		if other, known := printed[id.String()]; known {
			require.Equal(t, other, id)
			continue
		}
		printed[id.String()] = id
		var keyed map[collider.ID]collider.ID
		require.NoError(t, json.Unmarshal(must(json.Marshal(map[collider.ID]collider.ID{id: id})), &keyed))
		require.Equal(t, map[collider.ID]collider.ID{id: id}, keyed)
		read := ids[1]
		require.NoError(t, read.UnmarshalBinary(must(id.MarshalBinary())))
		require.Equal(t, id, read)
	}
	for _, text := range []string{"collider 3", "tower 0.1.000000", "link 0.1.0", "link 5.1.000000", "link -1.1.000000", "link 0.1.000000 "} {
		assert.ErrorContains(t, new(collider.ID).UnmarshalText([]byte(text)), "is not a handle", text)
	}
	assert.ErrorContains(t, new(collider.ID).UnmarshalBinary([]byte{1}), "13 bytes")
	assert.ErrorContains(t, new(collider.ID).UnmarshalBinary(bytes.Repeat([]byte{9}, 13)), "not a handle")
}

func TestAHandleFromAnAbandonedFutureIsStale(t *testing.T) {
	w, _ := testworld.Yard(box(1, 1, 2, 2))
	agreed := w.Snapshot()
	guessed := must(w.Add(box(3, 3, 4, 4)))
	assert.Equal(t, guessed, must(agreed.Edit().Add(box(3, 3, 4, 4))))
	other := agreed.Edit()
	must(other.Add(box(5, 5, 6, 6)))
	assert.ErrorIs(t, other.Remove(guessed), collider.ErrStale)
}

func TestTheChecksumTellsOfEveryEdit(t *testing.T) {
	w, ids := testworld.Yard(box(1, 1, 2, 2), box(3, 3, 4, 4))
	region, link := must(w.AddRegion(collider.Region{Shape: box(0, 0, 5, 5), Cost: 2})), must(w.AddLink(collider.Link{To: geom.V(1, 0)}))
	start := w.Snapshot()
	sums := map[uint64]bool{start.Checksum(): true}
	for i, edit := range []func(w *collider.World) error{
		func(w *collider.World) error { return w.Move(ids[0], geom.V(1e-15, 0)) },
		func(w *collider.World) error { return w.SetKind(ids[0], "gate") },
		func(w *collider.World) error { return w.SetKind(region, "gate") },
		func(w *collider.World) error { return w.SetKind(link, "gate") },
		func(w *collider.World) error { return w.SetFloor(box(0, 0, 9, 9)) },
		func(w *collider.World) error { return w.Remove(must(w.Add(box(0, 0, 1, 1)))) },
		func(w *collider.World) error {
			return w.ReplaceRegion(region, collider.Region{Shape: box(0, 0, 5, 5), Cost: 3})
		},
		func(w *collider.World) error {
			return w.ReplaceLink(link, collider.Link{To: geom.V(1, 0), OneWay: true})
		},
		func(w *collider.World) error { _ = w.Remove(ids[0]); return w.Remove(ids[1]) },
		func(w *collider.World) error { _ = w.Remove(ids[1]); return w.Remove(ids[0]) },
	} {
		w := start.Edit()
		require.NoError(t, edit(w))
		require.False(t, sums[w.Snapshot().Checksum()], "edit %d", i)
		sums[w.Snapshot().Checksum()] = true
	}
	require.NoError(t, w.Move(ids[0], geom.V(1, 0)))
	require.NoError(t, w.Move(ids[0], geom.V(-1, 0)))
	assert.Equal(t, start.Checksum(), w.Snapshot().Checksum())
}

// The fixtures were written on amd64. Never write one again: add one for each new version.
var fixtures = []string{"testdata/version1.world", "testdata/version2.world"}

var writeFixture = flag.Bool("write-fixture", false, "write the saved world, if it is not there")

func fixtureWorld(t testing.TB) *collider.World {
	w, ids := testworld.Yard(box(5, -1, 6, 5), box(8, 1, 9, 2), collider.Wall(line(5.5, 7, 5.5, 13), 0), collider.Circle(geom.V(9, 9), 0.5),
		collider.Polygon(line(1, 1, 4, 1, 4, 4, 1, 4), line(2, 2, 3, 2, 3, 3)))
	require.NoError(t, w.SetFloor(box(0, 0, 12, 11)))
	must(w.AddKind(box(5, 5, 6, 7), "gate"))
	must(w.AddRegion(collider.Region{Shape: box(0, 8, 3, 12), Cost: 3, Kind: "water"}))
	must(w.AddLink(collider.Link{From: geom.V(1, 6), To: geom.V(11, 1), Cost: 2, OneWay: true, Kind: "ferry"}))
	spaceOf(t, w, 0)
	spaceFor(t, w, soldier)
	require.NoError(t, w.Remove(ids[1]))
	spaceFor(t, w, soldier)
	return w
}

var soldier = collider.Mover{Radius: 0.3, Passes: kinds("gate"), KeepsOff: kinds("water")}

func TestASaveOfVersionAnyOpens(t *testing.T) {
	latest := fixtures[len(fixtures)-1]
	if _, err := os.Stat(latest); err != nil && *writeFixture {
		require.NoError(t, os.WriteFile(latest, saved(t, fixtureWorld(t).Snapshot()), 0o666))
	}
	for _, fixture := range fixtures {
		t.Run(fixture, func(t *testing.T) { checkFixture(t, loaded(t, must(os.ReadFile(fixture)))) })
	}
}

func checkFixture(t *testing.T, w *collider.World) {
	assert.Equal(t, shapesOf(fixtureWorld(t).Snapshot()), shapesOf(w.Snapshot()))
	assert.Equal(t, fixtureWorld(t).Snapshot().Checksum(), w.Snapshot().Checksum())
	var gate collider.ID
	require.NoError(t, gate.UnmarshalText([]byte("collider 5.6.b31058")))
	west, east := geom.V(4, 6), geom.V(8, 6)
	assert.True(t, spaceFor(t, w, soldier).Clear(west, east))
	require.NoError(t, w.SetKind(gate, "enemy's gate"))
	stopped, plain := spaceFor(t, w, soldier), spaceOf(t, w, 0)
	assert.True(t, stopped.Patched())
	assert.False(t, stopped.Connected(west, east))
	assert.True(t, stopped.Reachable(west, east))
	assert.InDelta(t, 4, plain.Cost(geom.V(1, 7), geom.V(1, 9), nil), 1e-5)
	assert.Equal(t, []uint64{0xcc44103e385bc6db, 0xe6c2439d024d7c80, 0xf91c8fbfba95822d}, []uint64{w.Snapshot().Checksum(), siteOf(stopped).Fingerprint(), siteOf(plain).Fingerprint()})
}

func TestBadSavesAreRefused(t *testing.T) {
	file := saved(t, fixtureWorld(t).Snapshot())
	body := wire.Body(file)
	for at := 0; at < len(file); at += 37 {
		damaged := slices.Clone(file)
		damaged[at] ^= 0x10
		for _, bad := range [][]byte{damaged, file[:at], collider.WorldFormat.Seal(body[:min(at, len(body)-1)])} {
			_, err := collider.Load(bytes.NewReader(bad))
			require.ErrorContains(t, err, "saved world", "at %d", at)
		}
		forged := slices.Clone(body)
		forged[at%len(body)] ^= 1 << (at % 8)
		useIfItLoads(t, forged)
	}
	assert.ErrorContains(t, new(collider.Snapshot).Save(&bytes.Buffer{}), "no snapshot")
}

// useIfItLoads gives a body a right checksum. Whatever then loads must stand questions and edits.
func useIfItLoads(t *testing.T, body []byte) {
	w, err := collider.Load(bytes.NewReader(collider.WorldFormat.Seal(body)))
	if err != nil {
		return
	}
	for round := range 2 {
		for _, mover := range []collider.Mover{{}, soldier} {
			space, err := w.Snapshot().SpaceFor(mover)
			if err != nil {
				continue
			}
			require.NoError(t, space.Validate())
			a, b := space.Slide(geom.V(1, 6), geom.V(9, 4)), geom.V(11, 1)
			require.Positive(t, space.CostAt(geom.V(1, 9), nil))
			space.Reachable(a, b)
			space.AppendCrossings(nil, []geom.Vec{a, geom.V(1, 10)}, nil)
			space.AppendVisible(nil, a, 0)
			space.NearestConnected(b, a)
		}
		for id := range w.Snapshot().Regions() {
			require.NoError(t, w.Remove(id))
		}
		_, _ = w.Add(box(4, 4, 7+float64(round), 8))
	}
	saved(t, w.Snapshot())
}

// Fuzz it with -fuzzminimizetime 0, or all the time goes into shrinking the first new save.
func FuzzLoad(f *testing.F) {
	f.Add(wire.Body(saved(f, fixtureWorld(f).Snapshot())))
	w, _ := testworld.Yard(box(2, 2, 3, 3))
	spaceOf(f, w, 0)
	f.Add(wire.Body(saved(f, w.Snapshot())))
	f.Fuzz(useIfItLoads)
}

func TestSavingDuringEdits(t *testing.T) {
	w := testworld.Tiles(2)
	var group sync.WaitGroup
	for range 6 {
		w.Stir()
		snapshot := w.Snapshot()
		for _, mover := range w.Movers()[:3] {
			group.Go(func() { assert.NoError(t, must(snapshot.SpaceFor(mover)).Validate()) })
		}
		group.Go(func() { assert.Equal(t, snapshot.Checksum(), loaded(t, saved(t, snapshot)).Snapshot().Checksum()) })
	}
	group.Wait()
}
