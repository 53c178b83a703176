package grid

import (
	"flag"
	"fmt"
	"math"
	"math/bits"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/testkit/testworld"
)

var soak = flag.Int("soak", 1, "multiplies the number of worlds")

func sampled(t *testing.T, s *collider.Snapshot, c Config) *Grid {
	t.Helper()
	g, err := (&Grid{config: c}).Sync(s)
	require.NoError(t, err)
	return g
}

// overGrids samples small worlds on every lattice, at spacings that put nodes on
// the outlines, and at one that spans several tiles.
func overGrids(t *testing.T, worlds uint64, test func(w *testworld.World, g *Grid, name string)) {
	t.Helper()
	for seed := range worlds * uint64(*soak) {
		w := testworld.Small(seed)
		for i, share := range []float64{2, 1, 2.0 / 3, 0.4, 0.13} {
			c := Config{Spacing: share * w.Unit(), Lattice: Lattice((int(seed/7) + i) % 4), Radius: float64(seed%3/2) * w.Unit() / 3}
			test(w, sampled(t, w.Snapshot(), c), fmt.Sprintf("%s, %+v", w.Name, c))
		}
	}
}

// slowSteps applies the rules of a grid one node at a time. Neighbours are told
// by their distance alone.
func slowSteps(g *Grid, open []bool, x, y int) (steps uint8) {
	isOpen := func(x, y int) bool { return g.All().holds(x, y) && open[g.Node(x, y)] }
	for d := range 8 {
		toX, toY := x+DX[d], y+DY[d]
		if !isOpen(x, y) || !isOpen(toX, toY) {
			continue
		}
		beside := math.Abs(g.At(x, y).Dist(g.At(toX, toY))/g.Spacing-1) < 1e-4
		if (beside || g.Lattice == Eight && isOpen(x, toY) && isOpen(toX, y)) && g.Space.Clear(g.At(x, y), g.At(toX, toY)) {
			steps |= 1 << d
		}
	}
	return steps
}

func TestSamplingAgreesWithTheSpace(t *testing.T) {
	overGrids(t, 14, func(_ *testworld.World, g *Grid, name string) {
		open, steps := make([]bool, g.Len()), make([]uint8, g.Len())
		for n := range Node(g.Len()) {
			p := g.Position(n)
			if open[n] = g.Space.Walkable(p) && !access.OnThinWall(g.Space, p); open[n] != g.Open(n) {
				t.Fatalf("%s: the node at %v is open: %t", name, p, g.Open(n))
			}
		}
		for n := range Node(g.Len()) {
			x, y := g.XY(n)
			if steps[n] = slowSteps(g, open, x, y); steps[n] != g.Steps(n) {
				t.Fatalf("%s: the node at %v has steps %08b, not %08b", name, g.Position(n), g.Steps(n), steps[n])
			}
		}
	})
}

func TestEveryPointOfTheLatticeInBoundsIsANode(t *testing.T) {
	for lattice := range Triangular + 1 {
		for size := 1.0; size < 6; size += 0.1 {
			bounds := geom.R(-3, 7, size-3, size+7)
			l, err := newLayout(bounds, Config{Spacing: 1, Lattice: lattice})
			require.NoError(t, err)
			for i := range 8 {
				assert.False(t, bounds.Contains(l.At(l.Cols, i)) || bounds.Contains(l.At(i, l.Rows)), "lattice %d, size %g", lattice, size)
			}
		}
	}
}

func TestColumnAndRowOfTheLastNodes(t *testing.T) {
	for _, size := range [][2]float64{{1, 65000}, {3, 65000}, {65000, 4129}, {16383, 16384}, {4129, 65000}} {
		l, err := newLayout(geom.R(0, 0, size[0], size[1]), Config{Spacing: 1, MaxNodes: mostNodes})
		require.NoError(t, err)
		for _, x := range []int{0, l.Cols - 1} {
			gotX, gotY := l.XY(l.Node(x, l.Rows-1))
			assert.Equal(t, [2]int{x, l.Rows - 1}, [2]int{gotX, gotY})
		}
	}
}

func requireComponentsOfAFlood(t *testing.T, g *Grid, name string) {
	t.Helper()
	flooded, used := make([]bool, g.Len()), map[int32]bool{}
	for first := range g.OpenNodes {
		if flooded[first] {
			continue
		}
		component := g.Component(first)
		require.False(t, used[component], "%s: two components share a number", name)
		used[component], flooded[first] = true, true
		for stack := []Node{first}; len(stack) > 0; {
			n := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; g.Component(n) != component {
				t.Fatalf("%s: %v and %v are joined", name, g.Position(first), g.Position(n))
			}
			for _, next := range g.AppendNeighbors(nil, n) {
				if !flooded[next] {
					flooded[next], stack = true, append(stack, next)
				}
			}
		}
	}
}

func TestComponentsAreThoseOfAFlood(t *testing.T) {
	overGrids(t, 7, func(_ *testworld.World, g *Grid, name string) { requireComponentsOfAFlood(t, g, name) })
	cave := testworld.Cave(100, 1).Snapshot()
	for lattice := range Triangular + 1 {
		requireComponentsOfAFlood(t, sampled(t, cave, Config{Spacing: 0.7, Lattice: lattice}), "cave")
	}
}

func TestNearestNodes(t *testing.T) {
	overGrids(t, 7, func(w *testworld.World, g *Grid, name string) {
		var nodes []Node
		for n := range g.OpenNodes {
			nodes = append(nodes, n)
		}
		least := func(p geom.Vec, accept func(Node) bool) float64 {
			dist := math.Inf(1)
			for _, n := range nodes {
				if d := g.Position(n).Dist(p); d < dist && accept(n) {
					dist = d
				}
			}
			return dist
		}
		distance := func(n Node, p geom.Vec) float64 {
			if n == None {
				return math.Inf(1)
			}
			return g.Position(n).Dist(p)
		}
		for i := range min(4, len(nodes)) {
			p, component := w.Point(), g.Component(nodes[i*len(nodes)/4])
			accept := func(n Node) bool { return i%2 == 0 || n%7 == 0 }
			want := least(p, func(n Node) bool { return g.Component(n) == component && accept(n) })
			require.Equal(t, want, distance(g.NearestIn(component, p, accept), p), "%s: near %v", name, p)

			p = w.FreePoint(g.Space)
			want = least(p, func(n Node) bool { return distance(n, p) <= startReach*g.Spacing && g.Space.Clear(g.Position(n), p) })
			require.Equal(t, want, distance(g.NodeInSight(p), p), "%s: in sight of %v", name, p)
		}
	})
}

func TestStepsCostWhatTheSpaceSays(t *testing.T) {
	for seed := range uint64(6 * *soak) {
		w := testworld.Small(seed)
		w.AddRegions(4)
		for _, shape := range []collider.Shape{
			collider.Circle(w.AnyPoint(), 3*w.Unit()),
			collider.Wall([]geom.Vec{w.AnyPoint(), w.AnyPoint(), w.AnyPoint()}, float64(1+seed%3)*w.Unit()/2),
		} {
			_, err := w.AddRegion(collider.Region{Shape: shape, Cost: 1, Kind: "lawn"})
			require.NoError(t, err)
		}
		// At two thirds of a unit, steps run along the borders of the regions.
		g := sampled(t, w.Snapshot(), Config{Spacing: w.Unit() / []float64{1.5, 1.5, 1, 2, 3, 5}[seed%6], Lattice: Lattice(seed % 4), Terrain: true})
		for _, rules := range []*collider.Rules{nil, {Costs: map[collider.Kind]float64{testworld.Mud: 0.25}, Forbid: []collider.Kind{"lawn"}}} {
			prices := g.Priced(rules)
			for n := range g.OpenNodes {
				x, y := g.XY(n)
				for steps := g.Steps(n); steps != 0; steps &= steps - 1 {
					d := bits.TrailingZeros8(steps)
					want, got := g.Space.Cost(g.Position(n), g.Position(n+g.Offsets[d]), rules), prices.Mean(prices.PricesAt(x, y), x, y, d)*g.Lengths[d]*g.Spacing
					if got != want && !(math.Abs(got/want-1) < 1e-5) {
						t.Fatalf("%s, rules %v: step %d from %v costs %g, not %g", w.Name, rules, d, g.Position(n), got, want)
					}
				}
			}
		}
	}
}

func TestViewpointAgreesWithTheSpace(t *testing.T) {
	rules := &collider.Rules{Costs: map[collider.Kind]float64{testworld.Road: 7}, Forbid: []collider.Kind{testworld.Mud}}
	for seed := range uint64(11 * *soak) {
		w := testworld.Small(seed)
		w.AddRegions(4)
		_, err := w.AddRegion(collider.Region{Shape: collider.Circle(w.AnyPoint(), 2*w.Unit()), Cost: 2})
		require.NoError(t, err)
		g := sampled(t, w.Snapshot(), Config{Spacing: w.Unit() / []float64{0.5, 1.5, 2.7, 7}[seed%4], Terrain: true, NearWalls: true})
		prices := g.Priced([]*collider.Rules{nil, rules, nil}[seed%3])
		for range 150 {
			var look Viewpoint
			at := w.Point()
			if !prices.LookFrom(&look, at) {
				require.False(t, g.Space.Walkable(at), "%s at %v", w.Name, at)
				continue
			}
			for y := look.Nodes.Y0; y <= look.Nodes.Y1; y++ {
				for x := look.Nodes.X0; x <= look.Nodes.X1; x++ {
					node := g.At(x, y)
					if !g.OpenAt(x, y) || node == at {
						continue
					}
					sees := g.Space.Clear(at, node)
					if look.Sees(x, y) != sees {
						t.Fatalf("%s: from %v, %v is in sight: %t", w.Name, at, node, !sees)
					}
					if got, want := look.Mean(x, y), g.meanCost(at, node, prices.Rules); sees && got != want && !(math.Abs(got/want-1) < 1e-3) {
						t.Fatalf("%s: from %v to %v a unit costs %g, not %g", w.Name, at, node, got, want)
					}
				}
			}
		}
	}
}

func TestSyncEqualsAFreshGrid(t *testing.T) {
	for seed := range uint64(2 * *soak) {
		w := testworld.Town(36, seed)
		c := Config{Spacing: 0.125, Radius: float64(seed%2) * 0.2, Lattice: Lattice(max(0, int(seed%8)-4)), Terrain: true}
		c.Jumps, c.NearWalls = c.Lattice == Eight, c.Lattice == Eight
		g := sampled(t, w.Snapshot(), c)
		for round := range 12 {
			if w.Stir(); round%5 == 4 {
				w.AddRegions(1)
			}
			var err error
			g, err = g.Sync(w.Snapshot())
			require.NoError(t, err)
			fresh := sampled(t, w.Snapshot(), c)
			for i, tile := range fresh.Tiles {
				require.True(t, assert.ObjectsAreEqual(tile, g.Tiles[i]), "%s, round %d: tile %d differs", w.Name, round, i)
			}
			require.True(t, assert.ObjectsAreEqual(fresh.Jumps, g.Jumps), "%s, round %d: the jumps differ", w.Name, round)
			require.Equal(t, fresh.components, g.components, "%s, round %d", w.Name, round)
		}
	}
}

func TestSyncSamplesOnlyNearTheEdit(t *testing.T) {
	w := testworld.Town(400, 1)
	before := sampled(t, w.Snapshot(), Config{Spacing: 0.125})
	_, err := w.Add(collider.Circle(geom.V(40, 40), 1.5))
	require.NoError(t, err)
	after, err := before.Sync(w.Snapshot())
	require.NoError(t, err)
	fresh := 0
	for i := range after.Tiles {
		if after.Tiles[i] != before.Tiles[i] {
			fresh++
		}
	}
	assert.Len(t, after.Tiles, 100)
	assert.Positive(t, fresh)
	assert.LessOrEqual(t, fresh, 9)
}

func TestRefusalsNameASpacingThatFits(t *testing.T) {
	islet := collider.NewWorld(geom.R(0, 0, 100, 100))
	require.NoError(t, islet.SetFloor(collider.Box(geom.R(31.1, 31.1, 31.8, 31.8))))
	empty := func(width, height float64) *collider.Snapshot {
		return collider.NewWorld(geom.R(0, 0, width, height)).Snapshot()
	}
	for name, c := range map[string]struct {
		*collider.Snapshot
		Config
	}{
		"too many nodes":  {empty(800, 600), Config{Spacing: 0.1, MaxNodes: 50000}},
		"absurdly many":   {empty(800, 600), Config{Spacing: 5e-324, MaxNodes: 1000, Lattice: Hexagonal}},
		"too long a side": {empty(1e6, 30), Config{Spacing: 10}},
		"no node":         {islet.Snapshot(), Config{Spacing: 20}},
		"absurdly coarse": {empty(1e-3, 1e-3), Config{Spacing: 1e300}},
	} {
		_, err := New(c.Snapshot, c.Config)
		require.Error(t, err, name)
		advice := regexp.MustCompile(`spacing (\S+) fits$`).FindStringSubmatch(err.Error())
		require.Len(t, advice, 2, "%s: %v", name, err)
		c.Spacing, err = strconv.ParseFloat(advice[1], 64)
		require.NoError(t, err)
		_, err = New(c.Snapshot, c.Config)
		assert.NoError(t, err, name)
	}
}

func TestPickedSpacingIsRound(t *testing.T) {
	for size, want := range map[geom.Vec]float64{{X: 20, Y: 12}: 0.05, {X: 800, Y: 600}: 5, {X: 0.002, Y: 0.001}: 5e-6, {X: 5000, Y: 8}: 0.5} {
		l, err := newLayout(geom.Rect{Max: size}, Config{})
		require.NoError(t, err)
		assert.Equal(t, want, l.Spacing, "%v", size)
	}
}
