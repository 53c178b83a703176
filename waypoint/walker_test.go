package waypoint_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/waypoint"
)

// setOut returns a walker that has come some way from a toward d, in a row of four.
func setOut(t *testing.T, dist float64) (drawing, *waypoint.Walker) {
	t.Helper()
	d := draw(t, "abcd", " e")
	w, err := d.NewWalker(d.id['a'])
	require.NoError(t, err)
	require.NoError(t, w.Follow(d.route(t, 'a', 'd', waypoint.AStar)))
	require.Equal(t, waypoint.Walking, w.Advance(dist))
	return d, w
}

func step(t *testing.T, w *waypoint.Walker, dist float64, want waypoint.State, x, y float64) {
	t.Helper()
	assert.Equal(t, want.String(), w.Advance(dist).String())
	assert.InDelta(t, 0, w.At().Dist(geom.V(x, y)), 1e-12, "it is at %v", w.At())
}

func TestAWalkerGoesFromNodeToNode(t *testing.T) {
	d, w := setOut(t, 0.5)
	step(t, w, 1.25, waypoint.Walking, 1.75, 0)
	assert.Equal(t, d.id['b'], w.Node())
	assert.Equal(t, "cd", d.spell(w.Ahead()))
	step(t, w, math.NaN(), waypoint.Walking, 1.75, 0)
	step(t, w, -1, waypoint.Walking, 1.75, 0)
	step(t, w, math.Inf(1), waypoint.Arrived, 3, 0)
	step(t, w, 1, waypoint.Arrived, 3, 0)
}

func TestAWalkerStopsOnTheLastGoodNode(t *testing.T) {
	for name, breakAtC := range map[string]func(drawing) error{
		"vanished":   func(d drawing) error { return d.SetEnabled(d.id['c'], false) },
		"moved away": func(d drawing) error { return d.Move(d.id['c'], geom.V(0, -5)) },
	} {
		t.Run(name+" ahead", func(t *testing.T) {
			d, w := setOut(t, 0.25)
			require.NoError(t, breakAtC(d))
			step(t, w, 0.5, waypoint.Walking, 0.75, 0)
			step(t, w, 10, waypoint.Stopped, 1, 0)
			require.NoError(t, d.Replace(d.id['c'], tile(geom.V(2, 0))))
			step(t, w, 10, waypoint.Stopped, 1, 0)
			require.NoError(t, w.Follow(d.route(t, 'b', 'd', waypoint.AStar)))
			step(t, w, 10, waypoint.Arrived, 3, 0)
		})
		t.Run(name+" in mid-step", func(t *testing.T) {
			d, w := setOut(t, 1.75)
			require.NoError(t, breakAtC(d))
			step(t, w, 0.5, waypoint.Walking, 1.25, 0)
			step(t, w, 10, waypoint.Stopped, 1, 0)
		})
	}
}

func TestAWalkerMindsOnlyTheNextStep(t *testing.T) {
	d, w := setOut(t, 0.25)
	require.NoError(t, d.SetEnabled(d.id['c'], false))
	step(t, w, 0.5, waypoint.Walking, 0.75, 0)
	require.NoError(t, d.SetEnabled(d.id['c'], true))
	require.NoError(t, d.SetEnabled(d.id['a'], false))
	step(t, w, 10, waypoint.Arrived, 3, 0)
}

func TestAWalkerIsStrandedWhileItsNodeIsGone(t *testing.T) {
	d, w := setOut(t, 1)
	require.NoError(t, d.SetEnabled(d.id['b'], false))
	step(t, w, 10, waypoint.Stranded, 1, 0)
	require.NoError(t, d.SetEnabled(d.id['b'], true))
	step(t, w, 10, waypoint.Stopped, 1, 0)
}

func TestAWalkerRidesItsNode(t *testing.T) {
	d, w := setOut(t, 1)
	require.NoError(t, d.Move(d.id['b'], geom.V(0, -3)))
	step(t, w, 1, waypoint.Stopped, 1, -3)
}

func TestANewRouteInMidStep(t *testing.T) {
	d, w := setOut(t, 1.5)
	require.NoError(t, w.Follow(d.route(t, 'b', 'c', waypoint.AStar)))
	step(t, w, 0.25, waypoint.Walking, 1.75, 0)
	require.NoError(t, w.Follow(d.route(t, 'b', 'e', waypoint.AStar)))
	step(t, w, 0.5, waypoint.Walking, 1.25, 0)
	step(t, w, 0.5, waypoint.Walking, 1, 0.25)

	assert.ErrorContains(t, w.Follow(d.route(t, 'a', 'd', waypoint.AStar)), "starts at node 0")
	assert.ErrorContains(t, w.Follow(&waypoint.Route{Nodes: []waypoint.NodeID{1, 99}}), "no node 99")
	assert.Error(t, w.Follow(new(waypoint.Route)))
	step(t, w, 10, waypoint.Arrived, 1, 1)
}
