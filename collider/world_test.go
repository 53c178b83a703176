package collider_test

import (
	"maps"
	"math"
	"testing"

	"github.com/paulmach/orb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

func errorOf(_ collider.ID, err error) error { return err }

func TestBadValuesAreNamedAndChangeNothing(t *testing.T) {
	w, ids := testworld.Yard(box(1, 1, 2, 2), box(3, 3, 4, 4))
	_, strangers := testworld.Yard(box(1, 1, 2, 3))
	require.NoError(t, w.Remove(ids[1]))
	_, err := w.Add(box(5, 5, 6, 6)) // It takes the slot of the one removed.
	require.NoError(t, err)
	before, nan, square, name := w.Snapshot(), math.NaN(), box(1, 1, 2, 2), ids[0].String()

	for want, err := range map[string]error{
		"the shape is empty":        errorOf(w.Add(collider.Shape{})),
		"at least 3 points":         errorOf(w.Add(collider.Polygon(line(0, 0, 1, 1)))),
		"point 1 of hole 0 is (NaN": errorOf(w.Add(collider.Polygon(line(0, 0, 9, 0, 9, 9), line(1, 1, nan, 1, 2, 2)))),
		"part 1: the circle's":      errorOf(w.Add(collider.Union(square, collider.Circle(geom.V(1, 1), -1)))),
		"width is +Inf":             errorOf(w.Add(collider.Wall(line(0, 0, 1, 1), math.Inf(1)))),
		"are its units":             errorOf(w.Add(box(0, 0, 1e30, 1))),
		"region: the cost is 0":     errorOf(w.AddRegion(collider.Region{Shape: square})),
		"region: the cost is NaN":   errorOf(w.AddRegion(collider.Region{Shape: square, Cost: nan})),
		"link: the cost is -1":      errorOf(w.AddLink(collider.Link{Cost: -1})),
		"is Free and also":          errorOf(w.AddLink(collider.Link{Cost: 1, Free: true})),
		"runs from (NaN, 0)":        errorOf(w.AddLink(collider.Link{From: geom.V(nan, 0)})),
		"can't move collider 0":     w.Move(ids[0], geom.V(0, nan)),
		name + ": the shape is":     w.Replace(ids[0], collider.Shape{}),
		name + " is not a link":     w.ReplaceLink(ids[0], collider.Link{}),
		"floor shape 1":             w.SetFloor(square, collider.Shape{}),
	} {
		assert.ErrorContains(t, err, want)
	}
	for _, stale := range []collider.ID{{}, ids[1], strangers[0]} {
		assert.ErrorIs(t, w.Remove(stale), collider.ErrStale)
		assert.ErrorIs(t, w.Move(stale, geom.V(1, 0)), collider.ErrStale)
		assert.ErrorIs(t, w.Replace(stale, square), collider.ErrStale)
	}
	for _, radius := range []float64{-1, nan, math.Inf(1)} {
		_, err := before.Space(radius)
		assert.ErrorContains(t, err, "the radius is")
	}
	assert.Same(t, before, w.Snapshot())
	assert.ErrorContains(t, (&collider.Rules{Costs: map[collider.Kind]float64{"mud": 0}}).Validate(), `"mud" the cost 0`)
}

func TestUnfitBounds(t *testing.T) {
	for _, w := range []*collider.World{
		{},
		collider.NewWorld(geom.Rect{}),
		collider.NewWorld(geom.R(0, 0, math.NaN(), 1)),
		collider.NewWorld(geom.R(0, 0, 1e200, 1)),
		collider.NewWorld(geom.R(1e15, 0, 1e15+1, 1)),
	} {
		assert.ErrorContains(t, w.Err(), "bounds")
		assert.ErrorContains(t, errorOf(w.Add(box(0, 0, 1, 1))), "bounds")
		_, err := w.Snapshot().Space(0)
		assert.ErrorContains(t, err, "bounds")
	}
}

func TestSnapshotsNeverChange(t *testing.T) {
	ring := line(2, 2, 4, 2, 4, 4, 2, 4)
	w, ids := testworld.Yard(collider.Polygon(ring))
	first, center := w.Snapshot(), geom.V(3, 3)
	ring[2] = geom.V(2, 2)
	require.NoError(t, w.Move(ids[0], geom.V(5, 0)))
	branch := first.Edit()
	require.NoError(t, branch.Remove(ids[0]))

	assert.Equal(t, ids, first.CollidersAt(center))
	assert.Equal(t, ids, w.Snapshot().CollidersAt(geom.V(8, 3)))
	assert.Empty(t, maps.Collect(branch.Snapshot().Colliders()))
	assert.True(t, spaceOf(t, w, 0).Walkable(center))
	assert.False(t, spaceOf(t, first.Edit(), 0).Walkable(center))
}

func TestCentroid(t *testing.T) {
	for want, shape := range map[geom.Vec]collider.Shape{
		geom.V(2, 3):         collider.TurnedBox(geom.R(0, 2, 4, 4), 30),
		geom.V(5, 5):         collider.Circle(geom.V(5, 5), 2),
		geom.V(1, 1):         collider.Polygon(line(0, 0, 0, 3, 3, 0, 0, 0)),
		geom.V(1.5, 0.5):     collider.Wall(line(0, 0, 2, 0, 2, 2), 0),
		geom.V(1.5, 1):       collider.Union(box(0, 0, 2, 2), box(1, 0, 3, 2), box(1, 0, 3, 2)),
		geom.V(2+1.0/7, 2):   collider.Polygon(line(0, 0, 4, 0, 4, 4, 0, 4), line(0.5, 1, 1.5, 1, 1.5, 3, 0.5, 3)),
		geom.V(1e7+1, 1e7+1): box(1e7, 1e7, 1e7+2, 1e7+2),
	} {
		requireAt(t, want, shape.Centroid())
	}
}

func TestFromOrb(t *testing.T) {
	square := func(low, high float64) orb.Ring { return geom.R(low, low, high, high).Bound().ToRing() }
	w, _ := testworld.Yard(collider.FromOrb(orb.Collection{
		orb.MultiPolygon{{square(1, 5), square(2, 4)}},
		orb.MultiLineString{{{6, 0}, {6, 12}}},
		orb.MultiPoint{{9, 2}},
		orb.Bound{Min: orb.Point{8, 8}, Max: orb.Point{9, 9}},
		square(10, 11),
	}))
	space := spaceOf(t, w, 0.1)
	for _, blocked := range line(1.5, 1.5, 6.05, 7, 9, 2.05, 8.5, 8.5, 10.5, 10.5) {
		assert.False(t, space.Walkable(blocked), "%v", blocked)
	}
	assert.True(t, space.Walkable(geom.V(3, 3)))
	for _, empty := range []orb.Geometry{nil, orb.Polygon{}, orb.Collection{nil}} {
		assert.Error(t, collider.FromOrb(empty).Validate())
	}
}
