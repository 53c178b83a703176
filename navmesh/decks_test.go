package navmesh_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/paulmach/orb/planar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/oracle"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
)

// A tour is a building with a planner that has followed its edits.
type tour struct {
	*testworld.Building
	t           *testing.T
	nav         *navmesh.Planner
	slow        *oracle.Building
	tight, wide float64
	slack       float64
}

func newTour(t *testing.T, seed uint64) tour {
	b := testworld.NewBuilding(seed)
	radius, slack := []float64{0, 0.3, 0.45, 0, 0.3}[seed%5]*b.Unit(), []float64{0, 0.03}[seed/5%2]
	nav, err := navmesh.New(b.Snapshot(), navmesh.Config{Radius: radius, Slack: slack})
	require.NoError(t, err)
	for range 3 {
		b.Edit()
		require.NoError(t, nav.Sync(b.Snapshot()))
	}
	tight, wide := b.Radii(radius)
	return tour{b, t, nav, b.Oracle(), tight, wide, max(slack, 0.01)}
}

// place returns one that is sure to be walkable.
func (o tour) place() (geom.Vec, collider.ID) {
	for {
		if p, deck := o.Place(); o.slow.Walkable(o.At(p, deck), o.wide) {
			return p, deck
		}
	}
}

// find returns a path of which the oracle has walked every leg, on the sheet that it names.
func (o tour) find(q gridless.Query) *gridless.Path {
	path := new(gridless.Path)
	require.NoError(o.t, o.nav.FindPath(path, q))
	o.walk(path, q)
	return path
}

func (o tour) walk(path *gridless.Path, q gridless.Query) {
	require.Len(o.t, path.Decks, len(path.Points), "%s: %+v", o.Name, q)
	require.NoError(o.t, path.Check(o.nav.Space(), nil), "%s: %+v: %+v", o.Name, q, path)
	cost := 0.0
	for i := 1; i < len(path.Points); i++ {
		a, b := path.Points[i-1], path.Points[i]
		middle := o.At(a.Lerp(b, 0.5), path.Decks[i-1])
		for _, end := range []geom.Vec{a, b} {
			there, price, clear := o.slow.Walk(middle, oracle.Point(end), o.tight)
			require.True(o.t, a.Dist(b) < 8*o.slow.Slack || clear && (there.Sheet == middle.Sheet || o.nav.Space().On(path.Decks[i-1]).Walkable(end)), "%s: %+v: leg %d of %+v", o.Name, q, i, path)
			cost += price
		}
	}
	require.InDelta(o.t, cost, path.Cost, 1e-3*cost+40*o.slow.Slack, "%s: %+v: %+v", o.Name, q, path)
}

func TestPathsOnDecksAgainstTheOracle(t *testing.T) {
	crossings := 0
	for seed := range uint64(4 * *soak) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { crossings += tourBuilding(t, seed) })
	}
	assert.Greater(t, crossings, 40**soak)
}

// tourBuilding asks all kinds of trip from one place, and counts the points that lie on other sheets.
func tourBuilding(t *testing.T, seed uint64) (crossings int) {
	o := newTour(t, seed)
	from, fromDeck := o.place()
	var goals []navmesh.Goal
	var places []oracle.Place
	for range 14 {
		to, deck := o.place()
		goals, places = append(goals, navmesh.Goal{To: to, Deck: deck}), append(places, o.At(to, deck))
	}
	known, least := o.slow.Cheapest(o.At(from, fromDeck), places, o.wide), math.Inf(1)
	limit := 12 * o.Unit()
	within, err := o.nav.WithinOn(fromDeck, from, limit, nil)
	require.NoError(t, err)
	for i, goal := range goals {
		q := gridless.Query{From: from, FromDeck: fromDeck, To: goal.To, ToDeck: goal.Deck}
		path := o.find(q)
		if path.Status != gridless.Reached {
			require.True(t, math.IsInf(known[i], 1), "%s: %+v can be reached", o.Name, q)
			o.requireNearest(path, q)
			continue
		}
		least, crossings = min(least, path.Cost), crossings+len(path.Decks)-countOf(path.Decks, fromDeck)
		require.LessOrEqual(t, path.Cost, known[i]*(1+o.slack)+8*o.slow.Slack, "%s: %+v", o.Name, q)
		require.Equal(t, goal.Deck, path.Decks[len(path.Decks)-1])
		if inside := planar.MultiPolygonContains(within[goal.Deck], goal.To.Point()); math.Abs(path.Cost/limit-1) > 0.04 {
			require.Equal(t, path.Cost < limit, inside, "%s: %+v costs %g", o.Name, q, path.Cost)
		}
		toward, err := o.nav.Toward(q)
		require.NoError(t, err)
		var shared gridless.Path
		require.NoError(t, toward.FindPathOn(&shared, fromDeck, from))
		require.InDelta(t, path.Cost, shared.Cost, o.slack*path.Cost)
		o.requireRanges(path, q)
		o.requireLimits(path, q)
	}
	var path gridless.Path
	q := gridless.Query{From: from, FromDeck: fromDeck}
	index, err := o.nav.FindNearest(&path, q, goals)
	require.NoError(t, err)
	if o.walk(&path, q); path.Status == gridless.Reached {
		require.InDelta(t, least, path.Cost, o.slack*least)
		require.Equal(t, goals[index].Deck, path.Decks[len(path.Decks)-1])
	}
	require.NoError(t, o.nav.Flee(&path, q, goals[0].To, limit))
	o.walk(&path, q)
	require.LessOrEqual(t, path.Cost, limit*1.001)
	for id := range o.Snapshot().On(goals[0].Deck).Colliders() {
		q.Target = id
		if path := o.find(q); path.Status == gridless.Reached {
			gap, _ := o.nav.Space().On(path.Decks[len(path.Decks)-1]).NearestWall(path.Points[len(path.Points)-1])
			require.Less(t, gap.Dist, 8*o.slow.Slack, "%s: %+v", o.Name, q)
		}
	}
	return crossings
}

func countOf(decks []collider.ID, deck collider.ID) (n int) {
	for _, other := range decks {
		if other == deck {
			n++
		}
	}
	return n
}

// requireNearest tries other places that can be reached: none is nearer to the goal, or else on its sheet.
func (o tour) requireNearest(path *gridless.Path, q gridless.Query) {
	space, last := o.nav.Space(), len(path.Points)-1
	end := space.On(path.Decks[last]).Locate(path.Points[last])
	isOwn := space.On(q.ToDeck).Locate(path.Points[last]).Reaches(end)
	for range 200 {
		if p, deck := o.Place(); space.On(deck).Locate(p).Reaches(end) {
			require.True(o.t, isOwn || deck != q.ToDeck, "%s: %+v could end on its sheet", o.Name, q)
			require.True(o.t, isOwn && deck != q.ToDeck || p.Dist(q.To) > path.Points[last].Dist(q.To)-o.slow.Slack, "%s: %+v: %v is nearer", o.Name, q, p)
		}
	}
}

// requireRanges holds a trip into range against the whole trip: it ends in range, and no later than that first comes there.
func (o tour) requireRanges(whole *gridless.Path, q gridless.Query) {
	for _, q.Sight = range []*collider.Mover{nil, {}} {
		q.Range = 3 * o.Unit()
		sees := func(p geom.Vec, deck collider.ID, to geom.Vec, margin float64) bool {
			end, _, clear := o.slow.Walk(o.At(p, deck), oracle.Point(to), margin)
			return p.Dist(q.To) <= q.Range-margin && (q.Sight == nil || clear && end == o.At(to, q.ToDeck))
		}
		path := o.find(q)
		last := len(path.Points) - 1
		require.Equal(o.t, gridless.Reached, path.Status, "%s: %+v", o.Name, q)
		// At the edge of a shadow, or on a seam, a hair decides. The oracle takes a line that passes
		// within its slack of a seam's end to miss the seam, so the line's far end is moved too.
		seen := false
		for turn := 0.0; turn < 360 && !seen; turn += 15 {
			for _, step := range []float64{0.02 * o.Unit(), 3 * o.slow.Slack} {
				near, aim := path.Points[last].Add(geom.V(step, 0).Turn(turn)), q.To.Add(geom.V(3*o.slow.Slack, 0).Turn(turn))
				for _, deck := range o.Sheets() {
					joined := deck == path.Decks[last] || o.nav.Space().On(path.Decks[last]).Clear(path.Points[last], near) && !o.nav.Space().On(path.Decks[last]).Walkable(near)
					seen = seen || joined && (sees(near, deck, q.To, 0) || sees(near, deck, aim, 0))
				}
			}
		}
		require.True(o.t, seen, "%s: %+v: %+v", o.Name, q, path)
		cost := 0.0
		for i := 1; i < len(whole.Points); i++ {
			a, b, on := whole.Points[i-1], whole.Points[i], o.nav.Space().On(whole.Decks[i-1])
			if middle := a.Lerp(b, 0.5); sees(middle, whole.Decks[i-1], q.To, 0.02*o.Unit()) {
				require.LessOrEqual(o.t, path.Cost, (cost+on.Cost(a, middle, nil))*(1+o.slack)+0.05*o.Unit(), "%s: %+v", o.Name, q)
			}
			cost += on.Cost(a, b, nil)
		}
	}
}

// requireLimits tries a trip on a budget, and with the mud forbidden.
func (o tour) requireLimits(whole *gridless.Path, q gridless.Query) {
	q.Budget = 1 + whole.Expanded/2
	o.find(q)
	q.Budget, q.Rules = 0, &collider.Rules{Forbid: []collider.Kind{testworld.Mud}}
	var dry gridless.Path
	require.NoError(o.t, o.nav.FindPath(&dry, q))
	require.NoError(o.t, dry.Check(o.nav.Space(), q.Rules), "%s: %+v: %+v", o.Name, q, dry)
	if whole.Check(o.nav.Space(), q.Rules) == nil && !o.squeezes(whole) {
		require.Equal(o.t, gridless.Reached, dry.Status, "%s: %+v", o.Name, q)
		require.LessOrEqual(o.t, dry.Cost, whole.Length*(1+o.slack)+8*o.slow.Slack, "%s: %+v", o.Name, q)
	}
}

// squeezes reports whether a path turns where a region touches a wall. Forbidding the region shuts that way, though Check lets a path touch both.
func (o tour) squeezes(path *gridless.Path) bool {
	for i, p := range path.Points {
		wall, found := o.nav.Space().On(path.Decks[i]).NearestWall(p)
		if found && wall.Dist < o.slow.Slack && o.slow.IsOnABorder(oracle.Point(p)) {
			return true
		}
	}
	return false
}

func TestAFollowerCrossesABridgeAndTakesALift(t *testing.T) {
	w, _ := testworld.Yard(collider.Box(geom.R(5, -1, 7, 13)))
	bridge, err := w.AddDeck(collider.Deck{Floor: collider.Box(geom.R(4, 5, 8, 7)), Height: collider.Slope(geom.V(4, 0), 0, geom.V(8, 0), 2),
		Seams: []collider.Seam{{From: geom.V(4, 5), To: geom.V(4, 7)}, {From: geom.V(8, 5), To: geom.V(8, 7)}}})
	require.NoError(t, err)
	roof, err := w.AddDeck(collider.Deck{Name: "roof", Floor: collider.Box(geom.R(9, 4, 11, 8)), Height: collider.Flat(5)})
	require.NoError(t, err)
	nav, err := navmesh.New(w.Snapshot(), navmesh.Config{Radius: 0.2})
	require.NoError(t, err)
	require.NoError(t, nav.Bake(t.Context(), navmesh.BakeConfig{}))
	var path gridless.Path
	q := gridless.Query{From: geom.V(1, 6), To: geom.V(10, 7), ToDeck: roof}
	require.NoError(t, nav.FindPath(&path, q))
	assert.Equal(t, gridless.Nearest, path.Status)
	assert.InDelta(t, 0, path.Points[len(path.Points)-1].Dist(q.To), 1e-4, "it ends under the goal")

	_, err = w.AddLink(collider.Link{From: geom.V(10, 6), To: geom.V(10, 6), ToDeck: roof, Cost: 1})
	require.NoError(t, err)
	require.NoError(t, nav.Sync(w.Snapshot()))
	require.NoError(t, nav.FindPath(&path, q))
	assert.Equal(t, []collider.ID{{}, bridge, {}, {}, roof, roof}, path.Decks)
	hero, _ := path.Advance(q.From, 5)
	deck, height := path.Where()
	assert.Equal(t, bridge, deck)
	assert.InDelta(t, 1, height, 1e-4)
	path.Advance(hero, 50)
	deck, height = path.Where()
	assert.Equal(t, roof, deck)
	assert.Equal(t, 5.0, height)

	require.NoError(t, nav.FindPath(&path, q))
	require.NoError(t, w.Remove(bridge))
	require.NoError(t, nav.Sync(w.Snapshot()))
	assert.ErrorIs(t, path.Check(nav.Space(), nil), collider.ErrBlocked)
	assert.ErrorIs(t, nav.FindPath(&path, gridless.Query{FromDeck: bridge}), collider.ErrStale)
}
