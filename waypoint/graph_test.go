package waypoint_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/waypoint"
)

// A drawing is a graph whose nodes are known by letter.
type drawing struct {
	*waypoint.Graph
	id map[rune]waypoint.NodeID
}

// tile is a unit square that joins its four neighbours.
func tile(at geom.Vec) waypoint.Node {
	node := waypoint.Node{At: at, Shape: new(collider.Box(geom.BoundsOf(at).Grow(0.5)))}
	for _, side := range points(0.5, 0, 0, 0.5, -0.5, 0, 0, -0.5) {
		node.Boundary = append(node.Boundary, at.Add(side))
	}
	return node
}

// draw makes a tile of each character but a space; # is a fence of cost 10.
func draw(t *testing.T, rows ...string) drawing {
	t.Helper()
	d := drawing{new(waypoint.Graph), map[rune]waypoint.NodeID{}}
	for y, row := range rows {
		for x, letter := range row {
			if letter == ' ' {
				continue
			}
			node := tile(geom.V(float64(x), float64(y)))
			if letter == '#' {
				node.Cost = 10
			}
			var err error
			d.id[letter], err = d.Add(node)
			require.NoError(t, err)
		}
	}
	return d
}

func (d drawing) at(letter rune) geom.Vec {
	node, _ := d.Node(d.id[letter])
	return node.At
}

// spell gives the letters of nodes, and a dot for one that has none of its own.
func (d drawing) spell(nodes []waypoint.NodeID) string {
	text := make([]rune, len(nodes))
	for i, node := range nodes {
		text[i] = '.'
		for letter, id := range d.id {
			if id == node {
				text[i] = letter
			}
		}
	}
	return string(text)
}

func TestBoundaryPointsJoinWhileTheyCoincide(t *testing.T) {
	d := draw(t, "ax b")
	a, x, b := d.id['a'], d.id['x'], d.id['b']
	assert.Equal(t, "a", d.spell(d.Neighbors(x)))
	for i := range 10 {
		assert.False(t, d.Joined(x, b))
		require.NoError(t, d.Move(x, geom.V(0.1, 0)))
		assert.False(t, d.Joined(a, x), "after %d moves", i+1)
	}
	assert.True(t, d.Joined(x, b) && d.Joined(b, x), "rounding must not keep them apart")
	under, _ := d.NodeAt(geom.V(2.3, 0))
	assert.Equal(t, x, under, "the shape moves too")

	require.NoError(t, d.SetEnabled(b, false))
	assert.Empty(t, d.Neighbors(x))
	assert.Empty(t, d.Neighbors(b))
	require.NoError(t, d.SetEnabled(b, true))
	assert.Equal(t, "b", d.spell(d.Neighbors(x)))
}

func TestJoinsAreThoseOfComparingEveryPair(t *testing.T) {
	const snap, count = 0.3, 30
	rng := rand.New(rand.NewPCG(1, 2))
	anywhere := func() geom.Vec { return geom.V(rng.Float64()*4-2, rng.Float64()*4-2) }
	g, err := waypoint.NewGraph(snap)
	require.NoError(t, err)
	for range count {
		_, err := g.Add(waypoint.Node{Boundary: []geom.Vec{anywhere(), anywhere()}})
		require.NoError(t, err)
	}
	for range 100 {
		require.NoError(t, g.Move(waypoint.NodeID(rng.IntN(count)), anywhere().Scale(0.2)))
		require.NoError(t, g.Replace(waypoint.NodeID(rng.IntN(count)), waypoint.Node{Boundary: []geom.Vec{anywhere(), anywhere()}, Disabled: rng.IntN(5) == 0}))
		for a, first := range g.Nodes() {
			for b, second := range g.Nodes() {
				touch := false
				for i := range 4 {
					touch = touch || first.Boundary[i/2].Dist(second.Boundary[i%2]) <= snap
				}
				require.Equal(t, touch && a != b && !first.Disabled && !second.Disabled, g.Joined(a, b))
			}
		}
	}
}

func TestEdges(t *testing.T) {
	d := draw(t, "ab c")
	a, b, c := d.id['a'], d.id['b'], d.id['c']
	require.NoError(t, d.Join(waypoint.Edge{From: b, To: c, OneWay: true}))
	assert.True(t, d.Joined(b, c))
	assert.False(t, d.Joined(c, b))
	assert.Equal(t, 3.0, d.route(t, 'a', 'c', waypoint.AStar).Cost)

	require.NoError(t, d.Join(waypoint.Edge{From: a, To: b, Cost: 7}))
	assert.Equal(t, 9.0, d.route(t, 'a', 'c', waypoint.AStar).Cost, "the edge takes the boundary's place")
	require.NoError(t, d.Unjoin(b, a))
	require.NoError(t, d.Unjoin(c, b))
	assert.Equal(t, "a", d.spell(d.Neighbors(b)))
}

func TestNodeUnderAClick(t *testing.T) {
	g := new(waypoint.Graph)
	for _, node := range []waypoint.Node{
		{At: geom.V(1, 1), Shape: new(collider.Polygon(points(0, 0, 6, 0, 6, 6, 0, 6), points(2, 2, 4, 2, 4, 4, 2, 4)))},
		{At: geom.V(6, 6), Shape: new(collider.Circle(geom.V(6, 6), 1))},
		{At: geom.V(10, 0), Shape: new(collider.Wall(points(10, 0, 10, 4, 14, 4), 1))},
		{At: geom.V(20, 0)},
		{At: geom.V(0, 0), Shape: new(collider.Box(geom.R(-1, -1, 1, 1))), Disabled: true},
	} {
		_, err := g.Add(node)
		require.NoError(t, err)
	}
	const nothing = -1
	for click, want := range map[geom.Vec]waypoint.NodeID{
		{X: 0, Y: 0}: 0, {X: 5, Y: 3}: 0, {X: 6, Y: 1}: 0, {X: 2, Y: 3}: 0, {X: 3, Y: 3}: nothing, {X: -0.5, Y: 0}: nothing,
		{X: 5.6, Y: 5.6}: 1, {X: 6.9, Y: 6.9}: nothing, {X: 12, Y: 4.4}: 2, {X: 12, Y: 2}: nothing, {X: 20, Y: 0}: nothing,
		{X: math.NaN()}: nothing,
	} {
		got, ok := g.NodeAt(click)
		if assert.Equal(t, want != nothing, ok, click); ok {
			assert.Equal(t, want, got, click)
		}
	}
}

func TestBadEditsAreNamedAndChangeNothing(t *testing.T) {
	d := draw(t, "ab")
	before, _ := d.Node(0)
	_, badSnap := waypoint.NewGraph(-1)
	_, badNode := d.Add(waypoint.Node{Cost: -2})
	_, badWalker := d.NewWalker(8)
	for want, err := range map[string]error{
		"snap is -1":              badSnap,
		"node 2: the cost is -2":  badNode,
		"no node 8":               badWalker,
		"no node 2":               d.SetEnabled(2, true),
		"no node -1":              d.Move(-1, geom.Vec{}),
		"no node 5":               d.Unjoin(0, 5),
		"no node 6":               d.Join(waypoint.Edge{To: 6}),
		"node 0 to itself":        d.Join(waypoint.Edge{}),
		"the cost is NaN":         d.Join(waypoint.Edge{To: 1, Cost: math.NaN()}),
		"position is (NaN":        d.Move(0, geom.V(math.NaN(), 0)),
		"boundary point is (+Inf": d.Replace(0, waypoint.Node{Boundary: points(math.Inf(1), 0)}),
		"radius":                  d.Replace(0, waypoint.Node{Shape: new(collider.Circle(geom.Vec{}, -1))}),
	} {
		assert.ErrorContains(t, err, want)
	}
	after, _ := d.Node(0)
	assert.Equal(t, before, after)
	assert.True(t, d.Joined(0, 1))

	clear(after.Boundary)
	again, _ := d.Node(0)
	assert.Equal(t, before, again, "a node that is handed out is a copy")
}
