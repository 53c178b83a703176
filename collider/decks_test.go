package collider_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func TestDecksAgainstTheOracle(t *testing.T) {
	crossed := 0
	for seed := uint64(*firstSeed); seed < uint64(*firstSeed+3**soak); seed++ {
		b := testworld.NewBuilding(seed)
		radius := []float64{0, 0.3, 0.45, 0.02, 0.3}[seed%5] * b.Unit()
		for range 4 {
			b.Edit()
			got := spaceOf(t, b.World.World, radius)
			require.True(t, bytes.Equal(meshOf(must(b.Snapshot().Fresh().Space(radius))), meshOf(got)), b.Name)
		}
		space, slow := spaceOf(t, loaded(t, saved(t, b.Snapshot())), radius), b.Oracle()
		tight, wide := b.Radii(radius)
		var open []oracle.Place
		var places []collider.Place
		for range 150 {
			p, deck := b.Place()
			at, on := b.At(p, deck), space.On(deck)
			if !slow.Walkable(at, wide) {
				require.True(t, !on.Walkable(p) || slow.Walkable(at, tight), "%s: %v is blocked", b.Name, at)
				continue
			}
			require.True(t, on.Walkable(p), "%s: %v is walkable", b.Name, at)
			open, places = append(open, at), append(places, on.Locate(p))

			to, _ := b.Place()
			hit, hits := on.Raycast(p, to)
			if hits {
				_, _, clear := slow.Walk(at, oracle.Point(to), wide)
				beyond, _, _ := slow.Walk(at, oracle.Point(to), 0)
				require.False(t, clear && slow.Walkable(beyond, wide), "%s: nothing stops a ray from %v to %v", b.Name, at, to)
				to = p.Lerp(hit.Point, max(0, 1-4*slow.Slack/hit.Dist))
			}
			end, cost, clear := slow.Walk(at, oracle.Point(to), tight)
			require.True(t, clear && slow.Walkable(end, tight), "%s: a ray from %v can't get to %v", b.Name, at, to)
			require.InDelta(t, cost, on.Cost(p, to, nil), 20*slow.Slack, "%s: from %v to %v", b.Name, at, to)
			// What stops a ray may stand on the very seam.
			seam, _ := space.On(b.Sheets()[end.Sheet]).Nearest(hit.Point)
			require.True(t, end == b.At(to, hit.Deck) || hits && seam.Dist(hit.Point) < 4*slow.Slack, "%s: a ray from %v ends at %v, not %v", b.Name, at, end, hit)
			if end.Sheet != at.Sheet {
				crossed++
			}

			slid, onto := on.Move(p, to.Sub(p).Turn(20).Scale(1.2))
			require.True(t, space.On(onto).Locate(slid).Reaches(on.Locate(p)), "%s: from %v to %v", b.Name, at, slid)
			wall, _ := on.NearestWall(p)
			require.True(t, slow.Walkable(at, tight+0.97*wall.Dist) && !slow.Walkable(at, wide+1.03*wall.Dist), "%s: the nearest wall to %v is not at %v", b.Name, at, wall.Point)
		}
		if seed%4 != 0 {
			continue
		}
		sure, possible := slow.Cheapest(open[0], open[1:12], wide), slow.Cheapest(open[0], open[1:12], max(0.8*tight, 3*slow.Slack))
		for i := range sure {
			reaches := places[0].Reaches(places[i+1])
			require.True(t, reaches && !math.IsInf(possible[i], 1) || !reaches && math.IsInf(sure[i], 1), "%s: from %v to %v", b.Name, open[0], open[i+1])
		}
	}
	assert.Greater(t, crossed, 13**soak)
}

// bridged has a river from x = 5 to 7, and a bridge along y = 6 that ends on its very banks.
func bridged() (*collider.World, collider.ID) {
	w, _ := testworld.Yard(box(5, -1, 7, 13))
	return w, must(w.AddDeck(collider.Deck{Name: "bridge", Floor: box(5, 5, 7, 7), Height: collider.Flat(1), Seams: []collider.Seam{
		{From: geom.V(5, 5), To: geom.V(5, 7)}, {From: geom.V(7, 5), To: geom.V(7, 7)}}}))
}

func TestWhatNarrowsASeam(t *testing.T) {
	west, east := geom.V(2, 6), geom.V(10, 6)
	for _, radius := range []float64{0, 0.4} {
		for name, c := range map[string]struct {
			onDeck bool
			shape  collider.Shape
			open   bool
		}{
			"a crate before it":             {false, box(4.5, 5, 5, 7), false},
			"a crate on the deck":           {true, box(5, 5, 5.5, 7), false},
			"an abutment":                   {false, box(5, 5, 5.5, 7), true},
			"what overhangs the deck's end": {true, box(4.5, 5, 5, 7), true},
			"a door of no width":            {false, collider.Wall(line(5, 4, 5, 8), 0), false},
			"one on the deck":               {true, collider.Wall(line(7, 5, 7, 7), 0), false},
			"a fence under the deck":        {false, collider.Wall(line(5, 6, 7, 6), 0), true},
		} {
			w, bridge := bridged()
			must(w.AddOn(map[bool]collider.ID{true: bridge}[c.onDeck], c.shape, ""))
			space := spaceOf(t, w, radius)
			assert.Equal(t, [2]bool{c.open, c.open}, [2]bool{space.Clear(west, east), space.Reachable(west, east)}, "%s, at radius %g", name, radius)
		}
	}
	w, bridge := bridged()
	must(w.Add(box(4, 5, 5, 6)))
	must(w.AddOn(bridge, box(5, 6, 6, 7), ""))
	assert.False(t, spaceOf(t, w, 0).Reachable(west, east), "two crates that touch at a point of the seam")
}

func TestMoversAndDecks(t *testing.T) {
	w, bridge := bridged()
	west, east := geom.V(2, 6), geom.V(10, 6)
	walker, cart := collider.Mover{Radius: 0.4, KeepsOff: kinds("water")}, collider.Mover{Radius: 0.4, KeepsOff: kinds(collider.Decks)}
	must(w.AddRegion(collider.Region{Shape: box(5, 0, 7, 12), Cost: 1, Kind: "water"}))
	assert.True(t, spaceFor(t, w, walker).Clear(west, east))
	assert.False(t, spaceFor(t, w, cart).Reachable(west, east))
	assert.False(t, spaceFor(t, w, cart).On(bridge).Walkable(geom.V(6, 6)))
	puddle := must(w.AddRegion(collider.Region{Shape: box(5, 5, 5.2, 7), Cost: 2, Kind: "water", Deck: bridge}))
	assert.False(t, spaceFor(t, w, walker).Walkable(geom.V(4.8, 6)))
	crossings := spaceOf(t, w, 0).AppendCrossings(nil, []geom.Vec{west, geom.V(6, 6), east}, nil)
	require.Len(t, crossings, 1)
	assert.Equal(t, puddle, crossings[0].Region)

	require.NoError(t, w.Remove(bridge))
	assert.ErrorIs(t, w.Remove(puddle), collider.ErrStale)
	assert.False(t, spaceFor(t, w, walker).On(bridge).Walkable(geom.V(6, 6)))
	assert.True(t, spaceFor(t, w, walker).Patched())
}

func TestQuestionsOnADeck(t *testing.T) {
	w, bridge := bridged()
	crate := must(w.AddOn(bridge, box(6.5, 5, 6.9, 5.5), ""))
	space := spaceOf(t, w, 0)
	on := space.On(bridge)
	assert.Same(t, space, on.On(collider.ID{}))
	assert.Equal(t, []collider.ID{crate}, w.Snapshot().On(bridge).CollidersAt(geom.V(6.6, 5.2)))
	assert.NotContains(t, w.Snapshot().CollidersAt(geom.V(6.6, 5.2)), crate)
	hit, _ := space.Raycast(geom.V(1, 5.2), geom.V(11, 5.2))
	assert.Equal(t, [2]collider.ID{crate, bridge}, [2]collider.ID{hit.Collider, hit.Deck})
	winding, _ := probe(space.AppendVisible(nil, geom.V(1, 6), 0), geom.V(11, 6))
	assert.Equal(t, 1, winding, "sight goes on across seams")
	assert.Len(t, on.Outlines(), 1)
	assert.True(t, must(on.Fits(box(5, 6, 6, 7))))
	assert.False(t, must(on.Fits(box(4.9, 6, 6, 6.5))))
	assert.False(t, must(space.Fits(box(3, 5.5, 5.1, 6))))
	assert.True(t, must(on.WouldCut(box(6, 4, 6.1, 8), geom.V(5.5, 6), geom.V(6.5, 6))))
	stroll, _ := on.RandomPoint(rand.New(rand.NewPCG(1, 1)), geom.V(6, 6), 0)
	assert.True(t, on.Walkable(stroll))
	near, _ := on.Nearest(geom.V(1, 6))
	requireAt(t, geom.V(5, 6), near)
	assert.Zero(t, testing.AllocsPerRun(10, func() { space.On(bridge).Move(geom.V(6, 6), geom.V(-3, 0.3)) }))
}

func TestAClickFindsTheTopmostSheet(t *testing.T) {
	w, bridge := bridged()
	slope := collider.Slope(geom.V(8, 2), 0, geom.V(8, 6), 2)
	ramp := must(w.AddDeck(collider.Deck{Floor: box(8, 1, 10, 8), Height: slope}))
	must(w.AddDeck(collider.Deck{Floor: box(0, 0, 4, 4), Height: collider.Flat(-1)}))
	iso := geom.Iso{TileWidth: 64, TileHeight: 32, Origin: geom.V(400, 50), Rise: 20}
	for p, deck := range map[geom.Vec]collider.ID{{X: 6, Y: 6}: bridge, {X: 9, Y: 1.5}: ramp, {X: 9, Y: 4}: ramp, {X: 9, Y: 7}: ramp, {X: 2, Y: 2}: {}} {
		at, got := w.Snapshot().Pick(iso, iso.Raised(p, w.Snapshot().On(deck).Height().At(p)))
		requireAt(t, p, at)
		assert.Equal(t, deck, got)
	}
}

func TestBadDecksAreRefusedWithThePlace(t *testing.T) {
	w, bridge := bridged()
	gone := must(w.AddDeck(collider.Deck{Floor: box(1, 1, 2, 2)}))
	require.NoError(t, w.Remove(gone))
	before := w.Snapshot()
	add := func(floor collider.Shape, onto collider.ID, ends ...float64) error {
		return errorOf(w.AddDeck(collider.Deck{Name: "pier", Floor: floor, Seams: []collider.Seam{{From: line(ends...)[0], To: line(ends...)[1], Onto: onto}}}))
	}
	for want, err := range map[string]error{
		`deck "pier": seam 0, from (1, 1) to (4, 1): it is off the deck's outline at {3 1}`: add(box(1, 1, 3, 3), collider.ID{}, 1, 1, 4, 1),
		"off the deck's outline at {2 1}":          add(box(1, 1, 3, 3), collider.ID{}, 2, 1, 2, 3),
		"it has no length":                         add(box(1, 1, 3, 3), collider.ID{}, 1, 1, 1, 1),
		"must be finite":                           add(box(1, 1, 3, 3), collider.ID{}, 1, 1, math.NaN(), 1),
		"onto nothing: stale handle":               add(box(1, 1, 3, 3), gone, 1, 1, 3, 1),
		`onto nothing: deck "bridge" has no floor`: add(box(1, 1, 3, 3), bridge, 1, 1, 3, 1),
		"onto nothing: the ground has no floor":    add(box(0, 0, 3, 3), collider.ID{}, 0, 0, 3, 0),
		`overlaps seam 0 of deck "bridge"`:         add(box(5, 6, 6, 9), collider.ID{}, 5, 6, 5, 9),
		"its floor: the shape is empty":            errorOf(w.AddDeck(collider.Deck{})),
		"a slope needs two points":                 errorOf(w.AddDeck(collider.Deck{Floor: box(1, 1, 2, 2), Height: collider.Height{AtTo: 1}})),
		"new collider: stale handle":               errorOf(w.AddOn(gone, box(1, 1, 2, 2), "")),
		"new link: stale handle":                   errorOf(w.AddLink(collider.Link{ToDeck: gone})),
		"use ReplaceDeck":                          w.Move(bridge, geom.V(1, 0)),
	} {
		assert.ErrorContains(t, err, want)
	}
	assert.Same(t, before, w.Snapshot())
}

// An editor rounds a seam's ends, so that they miss a slanted outline by a little.
func TestASeamThatMissesItsOutlineByAHairStillJoins(t *testing.T) {
	for degrees := 1.0; degrees < 360; degrees += 37 {
		w, _ := testworld.Yard(collider.Polygon(turned(degrees, 5, -9, 7, -9, 7, 21, 5, 21)))
		floor := turned(degrees, 5, 5, 7, 5, 7, 7, 5, 7)
		rounded := func(p geom.Vec) geom.Vec { return geom.V(math.Round(p.X*1e4), math.Round(p.Y*1e4)).Scale(1e-4) }
		must(w.AddDeck(collider.Deck{Floor: collider.Polygon(floor), Seams: []collider.Seam{
			{From: rounded(floor[0]), To: rounded(floor[3])}, {From: rounded(floor[1]), To: rounded(floor[2])}}}))
		for _, radius := range []float64{0, 0.5} {
			assert.NoError(t, spaceOf(t, w, radius).Check(turned(degrees, 2, 6, 10, 6)), "at %g°", degrees)
		}
	}
}
