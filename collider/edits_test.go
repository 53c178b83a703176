package collider_test

import (
	"cmp"
	"maps"
	"math"
	"runtime"
	"slices"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func siteOf(space *collider.Space) *site.Site { return site.Of(space) }

// cornersOf returns where the outline turns. Unlike its walls, that does not depend on how the mesh is cut.
func cornersOf(space *collider.Space) map[lattice.Point]int {
	m, corners := siteOf(space), map[lattice.Point]int{}
	for face := range m.Faces() {
		for i, edge := range m.Sides(face) {
			wall := face + int32(i)
			if at, after := m.Ends(wall); edge.Twin == mesh.None && lattice.Orient(m.Edge(m.WallBefore(wall)).From, at, after) != 0 {
				corners[at]++
			}
		}
	}
	return corners
}

func requireFresh(t *testing.T, space *collider.Space, name string) *collider.Space {
	t.Helper()
	fresh := spaceFor(t, testworld.Rebuilt(space.Snapshot()).Edit(), space.Mover())
	require.True(t, maps.Equal(cornersOf(fresh), cornersOf(space)), "%s: the outline differs from a fresh build's, for %v", name, space.Mover())
	return fresh
}

func TestEditsAreLocalAndGiveAFreshBuildsOutline(t *testing.T) {
	edits, rebuilt := 0, map[string]int{}
	for seed := range uint64(4 * *soak) {
		w := testworld.Small(1000 + seed)
		w.AddRegions(4)
		all := w.Movers()
		spaces := []*collider.Space{spaceFor(t, w.World, all[seed%6]), spaceFor(t, w.World, all[(seed+3)%6])}
		for round := range 30 {
			for range 1 + round%3 {
				w.Stir()
			}
			for i, was := range spaces {
				got := spaceFor(t, w.World, was.Mover())
				want := requireFresh(t, got, w.Name)
				if edits, spaces[i] = edits+1, got; !got.Patched() {
					rebuilt[got.Rebuilt().Error()]++
				}
				changes, ok := got.Changes(was)
				require.True(t, ok)
				for range 10 {
					p := w.AnyPoint()
					require.Equal(t, want.CostAt(p, nil), got.CostAt(p, nil), "%s at %v", w.Name, p)
					changed := slices.ContainsFunc(changes, func(area geom.Rect) bool { return area.Contains(p) })
					require.True(t, changed || was.CostAt(p, nil) == got.CostAt(p, nil), "%s at %v", w.Name, p)
				}
				requireDifferencesListed(t, got, was)
			}
		}
	}
	t.Log(edits, rebuilt)
	total := 0
	for _, count := range rebuilt {
		total += count
	}
	assert.Less(t, total, edits/100)
}

// requireDifferencesListed holds what a site says has changed against a look at everything.
func requireDifferencesListed(t *testing.T, later, earlier *collider.Space) {
	now, before := siteOf(later), siteOf(earlier)
	type version struct {
		*mesh.Mesh
		face int32
	}
	faces, repriced := map[version]bool{}, map[int32]lattice.Box{}
	for label, box := range now.Repriced(before) {
		repriced[label] = box.Union(cmp.Or(repriced[label], box))
	}
	for m, face := range now.Differences(before.Mesh) {
		faces[version{m, face}] = true
	}
	links, differing := slices.Collect(site.ItemsOf(later).ChangedLinks(before)), 0
	for _, pair := range [][2]*collider.Space{{later, earlier}, {earlier, later}} {
		one, other := siteOf(pair[0]), siteOf(pair[1])
		for face := range one.Faces() {
			region := one.Region(face)
			same := other.IsFace(face) && region == other.Region(face) &&
				slices.EqualFunc(one.Sides(face), other.Sides(face), func(a, b mesh.Edge) bool { return a.From == b.From && a.Twin == b.Twin })
			if faces[version{one.Mesh, face}] == same {
				t.Fatalf("face %d is the same: %v", face, same)
			}
			if same && *one.Terrain(region) != *other.Terrain(region) {
				require.Equal(t, repriced[region], repriced[region].Union(one.Bounds(face)))
			}
		}
		theirs := slices.Collect(site.ItemsOf(pair[1]).ChangedLinks(nil))
		for id := range site.ItemsOf(pair[0]).ChangedLinks(nil) {
			if !slices.Contains(theirs, id) {
				require.Contains(t, links, id)
				differing++
			}
		}
	}
	require.Len(t, links, differing)
}

// facesRedone counts the faces that an edit took away or made.
func facesRedone(t *testing.T, w *collider.World, mover collider.Mover, edit func()) (count int) {
	t.Helper()
	before := must(w.Snapshot().SpaceFor(mover))
	edit()
	after := spaceFor(t, w, mover)
	require.NoError(t, after.Rebuilt())
	for range siteOf(after).Differences(siteOf(before).Mesh) {
		count++
	}
	return count
}

// river winds across a world of some side, with so many vertices.
func river(side float64, vertices int) collider.Shape {
	ring := make([]geom.Vec, vertices)
	for i := range vertices / 2 {
		x := side * float64(i) / float64(vertices/2-1)
		y := side/2 + side/8*math.Sin(12*x/side) + 0.05*math.Sin(5*x)
		ring[i], ring[vertices-1-i] = geom.V(x, y-1.5), geom.V(x, y+1.5)
	}
	return collider.Polygon(ring)
}

func TestLargeEditsStayLocal(t *testing.T) {
	onlyInASoak(t)
	w, mover := testworld.Town(1600, 1), collider.Mover{Radius: 0.2, KeepsOff: kinds("water")}
	houses := slices.SortedFunc(maps.Keys(maps.Collect(w.Snapshot().Colliders())), func(a, b collider.ID) int {
		return slices.Compare(must(a.MarshalBinary()), must(b.MarshalBinary()))
	})
	all := len(slices.Collect(siteOf(spaceFor(t, w.World, mover)).Faces()))
	west, east := geom.V(4, 140), geom.V(156, 20)
	var wall collider.ID
	assert.Less(t, facesRedone(t, w.World, mover, func() { wall = must(w.Add(collider.Wall(line(0, 0, 160, 160), 0.5))) }), all/4)
	assert.False(t, spaceFor(t, w.World, mover).Connected(west, east))
	assert.Less(t, facesRedone(t, w.World, mover, func() { require.NoError(t, w.Remove(wall)) }), all/4)
	assert.True(t, spaceFor(t, w.World, mover).Connected(west, east))
	assert.Less(t, facesRedone(t, w.World, mover, func() {
		for i := range 100 {
			require.NoError(t, w.Move(houses[i*13], geom.V(0.1, 0)))
		}
	}), 100*100)

	// Long rings are drawn only in part, whether collider, bank or floor.
	stream := must(w.Add(river(160, 1000).Moved(geom.V(0, 30))))
	must(w.AddRegion(collider.Region{Shape: river(160, 1000), Cost: 3, Kind: "water"}))
	require.NoError(t, w.SetFloor(box(0, 51, 160, 160), river(160, 1000).Moved(geom.V(0, -30))))
	for _, at := range line(21, 101.5, 21, 131.5, 63, 31) {
		assert.Less(t, facesRedone(t, w.World, mover, func() {
			must(w.Add(collider.Circle(at, 1)))
			must(w.AddRegion(collider.Region{Shape: collider.Wall([]geom.Vec{at.Add(geom.V(3, -5)), at.Add(geom.V(3, 2))}, 1), Cost: 1}))
		}), 1000)
	}
	assert.Less(t, facesRedone(t, w.World, mover, func() {
		ring := river(160, 1000).Moved(geom.V(0, 30)).Parts()[0].Points
		ring[200].Y -= 2
		require.NoError(t, w.Replace(stream, collider.Polygon(slices.Delete(ring, 700, 720))))
	}), 1000)
	requireFresh(t, spaceFor(t, w.World, mover), w.Name)
}

func TestTakingUpOnePieceOfARoadLeavesTheRestAlone(t *testing.T) {
	w := collider.NewWorld(geom.R(0, 0, 400, 100))
	var pieces []collider.ID
	for x := 0.0; x < 400; x += 10 {
		pieces = append(pieces, must(w.AddRegion(collider.Region{Shape: collider.Wall(line(x, 50, x+10, 50), 2), Cost: 0.5})))
		must(w.AddRegion(collider.Region{Shape: collider.Wall(line(x, 40, x, 60), 1), Cost: 0.7}))
	}
	before := spaceOf(t, w, 0)
	require.NoError(t, w.Remove(pieces[3]))
	areas, _ := spaceOf(t, w, 0).Changes(before)
	assert.Len(t, areas, 1)
}

func TestAnyNumberOfMoversComeAndGo(t *testing.T) {
	w, held := testworld.Town(9, 1), make([]*collider.Space, 40)
	for round := range 3 {
		w.Change()
		runtime.GC()
		for i := range held {
			held[i] = must(w.Snapshot().Space(float64(i) / 1000))
			require.Equal(t, round > 0, held[i].Patched(), held[i].Rebuilt())
		}
	}
	var passers []weak.Pointer[mesh.Mesh]
	for i := range 100 {
		if i < 50 {
			w.Change()
		}
		passers = append(passers, weak.Make(siteOf(must(w.Snapshot().Space(float64(100+i)/1000))).Mesh))
	}
	runtime.GC()
	assert.LessOrEqual(t, len(slices.DeleteFunc(passers, func(m weak.Pointer[mesh.Mesh]) bool { return m.Value() == nil })), 32)
	runtime.KeepAlive(w)
	runtime.KeepAlive(held)
}

func TestSnapshotsTakenAheadAreDerivedInTurn(t *testing.T) {
	w := testworld.Town(9, 1)
	var snapshots []*collider.Snapshot
	for range 5 {
		w.Change()
		snapshots = append(snapshots, w.Snapshot())
	}
	for i, snapshot := range snapshots {
		assert.Equal(t, i > 0, must(snapshot.Space(0.1)).Patched())
	}
}

func TestABlockOfTilesAtALargeRadius(t *testing.T) {
	square, hook := line(0, 0, 1, 0, 1, 1, 0, 1), line(0, 0, 1, 0, 1, 0.5, 0.5, 0.5, 0.5, 1, 0, 1)
	for _, c := range []struct {
		tile            []geom.Vec
		side            int
		radius, degrees float64
	}{{square, 100, 4, 0}, {square, 60, 20, 26.6}, {hook, 50, 6, 0}} {
		if *soak == 1 {
			c.side /= 3
		}
		w, middle := collider.NewWorld(geom.R(-100, -100, 100, 100)), geom.V(float64(c.side), float64(c.side)).Scale(0.5)
		var ids []collider.ID
		for i := range c.side * c.side {
			var ring []geom.Vec
			for _, p := range c.tile {
				ring = append(ring, p.Add(geom.V(float64(i%c.side), float64(i/c.side))).Sub(middle).Turn(c.degrees))
			}
			ids = append(ids, must(w.Add(collider.Polygon(ring))))
		}
		space := spaceOf(t, w, c.radius)
		assert.Len(t, space.Outlines(), 2)
		for quarter := range 4 {
			out := geom.V(1, 0).Turn(c.degrees + 90*float64(quarter))
			assert.False(t, space.Walkable(out.Scale(middle.X+0.98*c.radius)))
			assert.True(t, space.Walkable(out.Scale(middle.X+1.02*c.radius)))
		}
		require.NoError(t, w.Remove(ids[0]))
		require.NoError(t, spaceOf(t, w, c.radius).Rebuilt())
	}
}

func TestTheFloorIsStreamedByLocalEdits(t *testing.T) {
	onlyInASoak(t)
	w, mover := testworld.Town(1600, 1), collider.Mover{Radius: 0.3}
	var chunks []collider.Shape
	for i := range 64 {
		x, y := float64(i%8*20), float64(i/8*20)
		chunks = append(chunks, box(x, y, x+20, y+20))
	}
	require.NoError(t, w.SetFloor(chunks[:63]...))
	most := siteOf(spaceFor(t, w.World, mover)).FaceCount() / 16
	var last collider.ID
	assert.Less(t, facesRedone(t, w.World, mover, func() { last = must(w.AddFloor(chunks[63])) }), most)
	assert.Less(t, facesRedone(t, w.World, mover, func() { require.NoError(t, w.SetFloor(chunks[1:]...)) }), most)
	assert.Less(t, facesRedone(t, w.World, mover, func() { require.NoError(t, w.Remove(last)) }), most, "SetFloor kept its handle")
	assert.Len(t, w.Snapshot().Floor(), 62)
	requireFresh(t, spaceFor(t, w.World, mover), w.Name)
}
