package collider_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func TestCrossingsAndRegionAtAgainstEachRegion(t *testing.T) {
	inside := 0
	for seed := range uint64(14 * *soak) {
		w := testworld.Small(1500 + seed)
		w.AddRegions(6)
		space, slack := spaceFor(t, w.World, collider.Mover{Passes: kinds("")}), 1e-4*w.Unit()
		for range 20 {
			points := []geom.Vec{w.AnyPoint(), w.AnyPoint(), w.AnyPoint()}
			if space.Check(points) != nil {
				continue
			}
			first, length := points[0].Dist(points[1]), oracle.Length(walk(points...))
			at := func(walked float64) geom.Vec {
				if walked < first {
					return points[0].Lerp(points[1], walked/first)
				}
				return points[1].Lerp(points[2], (walked-first)/(length-first))
			}
			crossings := space.AppendCrossings(nil, points, nil)
			for i, c := range crossings {
				require.InDelta(t, 0, at(c.From).Dist(c.Enter)+at(c.To).Dist(c.Leave), slack)
				require.True(t, i == 0 || crossings[i-1].To <= c.From && (crossings[i-1].Region != c.Region || c.From-crossings[i-1].To > 0))
			}
			for i := range 60 {
				var got, want collider.ID
				walked, near := length*(float64(i)+0.5)/60, false
				for id, region := range w.Snapshot().Regions() {
					winding, dist := probe(region.Shape.Parts()[0].Points, at(walked))
					if near = near || dist < slack; winding != 0 {
						want, inside = id, inside+1
					}
				}
				for _, c := range crossings {
					if c.From <= walked && walked <= c.To {
						got = c.Region
					}
				}
				top, found := w.Snapshot().RegionAt(at(walked))
				require.True(t, near || got == want && top == want && found == (want != collider.ID{}), "%s at %v", w.Name, at(walked))
			}
		}
	}
	assert.Greater(t, inside, 1000)
}

func TestCrossingsAtBorders(t *testing.T) {
	w, _ := testworld.Yard()
	road := must(w.AddRegion(collider.Region{Shape: box(2, 2, 6, 4), Cost: 0.5, Kind: "road"}))
	must(w.AddRegion(collider.Region{Shape: box(2, 6, 6, 8), Cost: 3, Kind: "mud"}))
	space := spaceOf(t, w, 0)
	crossings := space.AppendCrossings(nil, line(0, 2, 4, 2, 4, 2, 4, 5), nil)
	require.Len(t, crossings, 1)
	assert.Equal(t, road, crossings[0].Region)
	assert.Equal(t, collider.Kind("road"), crossings[0].Kind)
	requireAt(t, geom.V(2, 6), geom.V(crossings[0].From, crossings[0].To))
	assert.Empty(t, space.AppendCrossings(nil, line(1, 3, 3, 1), nil), "a touch")
	assert.Empty(t, space.AppendCrossings(nil, line(0, 6, 9, 6), nil), "the dearer side")
	assert.Len(t, space.AppendCrossings(nil, line(0, 6, 9, 6), &collider.Rules{Costs: map[collider.Kind]float64{"mud": 0.1}}), 1)
	assert.Empty(t, space.AppendCrossings(nil, line(3, 3, math.NaN(), 1), nil))
}

func turned(degrees float64, coordinates ...float64) []geom.Vec {
	points := line(coordinates...)
	for i, p := range points {
		points[i] = p.Sub(geom.V(6, 6)).Turn(degrees).Add(geom.V(6, 6))
	}
	return points
}

func requireCost(t *testing.T, w *collider.World, want float64, points []geom.Vec) {
	t.Helper()
	data, _ := testworld.Data(w.Snapshot(), 0, nil)
	require.InDelta(t, want, oracle.New(data).Cost(walk(points...)), 1e-4, "the oracle, for %v", points)
	require.InDelta(t, want, spaceOf(t, w, 0).Cost(points[0], points[1], nil), 1e-4, "%v", points)
}

func TestAColliderHidesTheRegionsThatShareItsEdge(t *testing.T) {
	for degrees := 0.0; degrees < 90; degrees += 13 {
		w, _ := testworld.Yard()
		shape := collider.Polygon(turned(degrees, 4, 4, 8, 4, 8, 8, 4, 8))
		house := must(w.Add(shape))
		for _, cost := range []float64{0.4, 0.3, 0.3, 0.2, 0.1} {
			must(w.AddRegion(collider.Region{Shape: shape, Cost: cost}))
			requireCost(t, w, 4, turned(degrees, 4, 4, 8, 4))
		}
		require.NoError(t, w.Remove(house))
		requireCost(t, w, 0.4, turned(degrees, 4, 4, 8, 4))
		must(w.Add(shape))
		requireCost(t, w, 4, turned(degrees, 8, 4, 8, 8))
	}
}

func TestAWalkAlongAThinWallPaysForItsOwnSide(t *testing.T) {
	for degrees := 0.0; degrees < 360; degrees += 23 {
		w, _ := testworld.Yard(collider.Wall(turned(degrees, 3, 6, 9, 6), 0))
		must(w.AddRegion(collider.Region{Shape: collider.Polygon(turned(degrees, 2, 6, 10, 6, 10, 8, 2, 8)), Cost: 0.1}))
		space := spaceOf(t, w, 0)
		for side, want := range map[float64]float64{5: 6, 7: 0.6} {
			// A path that hugs such a wall runs from corner to corner of its skin.
			hit, _ := space.NearestWall(turned(degrees, 6, side)[0])
			requireCost(t, w, want, []geom.Vec{hit.Wall.Segment().A, hit.Wall.Segment().B})
			requireCost(t, w, want, []geom.Vec{hit.Wall.Segment().B, hit.Wall.Segment().A})
		}
		requireCost(t, w, 0.4, turned(degrees, 4, 6, 8, 6))
	}
}

func TestKindsAndTheirLeastCostsFollowEdits(t *testing.T) {
	w := testworld.Tiles(3)
	w.AddRegions(40)
	for range 200 {
		w.Stir()
		least := [2]map[string]float64{{"ground": 1}, {}}
		note := func(costs map[string]float64, kind collider.Kind, cost float64) {
			if known, ok := costs[string(kind)]; !ok || cost < known {
				costs[string(kind)] = cost
			}
		}
		for _, region := range w.Snapshot().Regions() {
			note(least[0], region.Kind, region.Cost)
		}
		for _, link := range w.Snapshot().Links() {
			note(least[1], link.Kind, link.Price())
		}
		// So wide a mover has no ground, which spares the mesh.
		s := siteOf(must(w.Snapshot().Space(1e9)))
		for i, list := range [2][]site.Terrain{s.RegionKinds(), s.LinkKinds()} {
			require.Len(t, list, len(least[i]))
			for _, terrain := range list {
				require.Equal(t, least[i][terrain.Kind], terrain.Cost)
			}
		}
	}
}

func TestAColliderHidesAnyNumberOfRegions(t *testing.T) {
	for step := range min(3**soak-1, 9) {
		degrees := 11 * float64(step)
		w, _ := testworld.Yard()
		house := must(w.Add(collider.Polygon(turned(degrees, 4, 4, 8, 4, 8, 8, 4, 8))))
		for i := range 20 {
			// Each shares the house's south and west edges, with corners of its own. Some stick out to the north.
			x, y := 8-0.1*float64(i%7), 7+0.7*float64(i%4)
			must(w.AddRegion(collider.Region{Shape: collider.Polygon(turned(degrees, 4, 4, x, 4, x, y, 4, y)), Cost: 0.1 + 0.01*float64(i)}))
			requireCost(t, w, 4, turned(degrees, 4, 4, 8, 4))
			requireCost(t, w, 2, turned(degrees, 4, 4, 4, 6))
		}
		requireCost(t, w, 0.29, turned(degrees, 5, 8, 6, 8))
		require.NoError(t, w.Remove(house))
		requireCost(t, w, 0.29, turned(degrees, 5, 4, 6, 4))
	}
}

func TestTilesOfOneTerrainCostWhatTheirOutlineCosts(t *testing.T) {
	tiled, whole := collider.NewWorld(geom.R(0, 0, 50, 50)), collider.NewWorld(geom.R(0, 0, 50, 50))
	ids := map[geom.Vec]collider.ID{}
	for _, w := range []*collider.World{tiled, whole} {
		must(w.Add(collider.TurnedBox(geom.R(10, 10, 30, 14), 20)))
		must(w.AddRegion(collider.Region{Shape: box(2, 2, 48, 48), Cost: 2}))
	}
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(1600) {
		x, y := float64(5+i%40), float64(5+i/40)
		ids[geom.V(x, y)] = must(tiled.AddRegion(collider.Region{Shape: box(x, y, x+1, y+1), Cost: 3, Kind: "mud"}))
	}
	must(whole.AddRegion(collider.Region{Shape: box(5, 5, 45, 45), Cost: 3, Kind: "mud"}))
	space := spaceOf(t, tiled, 0.3)
	assert.Equal(t, siteOf(spaceOf(t, whole, 0.3)).Fingerprint(), siteOf(space).Fingerprint())

	crossings := space.AppendCrossings(nil, line(5.5, 40.5, 8.5, 40.5), nil)
	require.Len(t, crossings, 4)
	for i, c := range crossings {
		assert.Equal(t, ids[geom.V(float64(5+i), 40)], c.Region)
	}
}
