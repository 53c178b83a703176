package navmesh_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
)

// A city is a world of many sectors that is edited at random, with a planner with slack and one without.
type city struct {
	*testworld.World
	rng          *rand.Rand
	exact, quick *navmesh.Planner
	// costs are those of its strips of terrain, if it has any.
	costs []float64
	links bool
}

// newCity is by turns a town, a cave and a maze; even, mild and steep; with links and without.
func newCity(t *testing.T, seed uint64) *city {
	c := &city{rng: rand.New(rand.NewPCG(seed, 9)), costs: [][]float64{nil, mildCosts, steepCosts}[seed%3], links: seed%2 == 1}
	radius := 0.2 * float64(seed/3%2)
	switch seed / 3 % 5 {
	case 2:
		c.World = testworld.Cave(72, seed)
	case 4:
		c.World = testworld.Maze(30, seed)
	default:
		c.World = testworld.Town(400+400*int(seed/2%2), seed)
	}
	if c.costs != nil {
		addStrips(t, c.World.World, c.rng, 20, 70, c.costs)
	}
	c.exact, c.quick = build(t, c.Snapshot(), radius), quick(t, c.Snapshot(), radius)
	if c.links {
		c.AddLinks(4, c.quick.Space())
	}
	return c
}

// addGap lays two walls with a narrow gap each on a sector's border, or either side of it.
func (c *city) addGap(t *testing.T) {
	sector := c.quick.SectorAt(c.AnyPoint())
	along, side := geom.V(1, 0).Turn(90*float64(c.rng.IntN(2))), sector.Size().X
	gap, half := sector.Min.Add(along.Scale(side*float64(c.rng.IntN(5))/4)), c.quick.Space().Radius()*1.03+[]float64{0.002, 0.05, 0.3}[c.rng.IntN(3)]
	if c.rng.IntN(3) == 0 {
		along = along.Perp() // The gap runs along the border.
	}
	for _, offset := range [][]float64{{0}, {-0.5, 0.5}, {0.01}}[c.rng.IntN(3)] {
		middle := gap.Add(along.Perp().Scale(offset))
		for _, way := range []geom.Vec{along, along.Scale(-1)} {
			_, err := c.Add(collider.Wall([]geom.Vec{middle.Add(way.Scale(half)), middle.Add(way.Scale(side * (0.5 + 2*c.rng.Float64())))}, 0))
			require.NoError(t, err)
		}
	}
}

func (c *city) edit(t *testing.T) {
	switch pick := c.rng.IntN(6); {
	case pick < 2:
		c.addGap(t)
	case pick == 2 && c.costs != nil:
		addStrips(t, c.World.World, c.rng, 1, 70, c.costs)
	case pick == 3 && c.links:
		c.AddLinks(1, c.quick.Space())
	case pick == 4 && c.costs != nil:
		changeTerrain(t, c.World, c.quick.Space(), 1+c.rng.IntN(3))
	default:
		c.Change()
	}
	require.NoError(t, c.exact.Sync(c.Snapshot()))
	require.NoError(t, c.quick.Sync(c.Snapshot()))
}

// query asks for a point or a building, by turns under rules, and in range or sight.
func (c *city) query() gridless.Query {
	q := gridless.Query{To: c.AnyPoint(), Rules: []*collider.Rules{
		nil, nil, nil,
		{Forbid: []collider.Kind{testworld.Mud}},
		{Costs: map[collider.Kind]float64{testworld.Road: 3, testworld.Mud: 0.5}},
		{Costs: map[collider.Kind]float64{collider.Ground: 2}, Forbid: []collider.Kind{testworld.Road}},
	}[c.rng.IntN(6)]}
	if c.rng.IntN(4) == 0 {
		q.Target, _ = c.AnyCollider()
	}
	if pick := c.rng.IntN(6); pick < 2 {
		q.Range, q.Sight = 1+7*c.rng.Float64(), []*collider.Mover{nil, {}}[pick]
	}
	return q
}

func unpruned(t *testing.T, p *navmesh.Planner, q gridless.Query) *gridless.Path {
	path, err := p.Unpruned(q)
	require.NoError(t, err)
	return path
}

func toward(t *testing.T, d *navmesh.Destination, from geom.Vec) *gridless.Path {
	var path gridless.Path
	require.NoError(t, d.FindPath(&path, from))
	return &path
}

// requireTaut fails if a point of a path could be left out at a gain.
func requireTaut(t *testing.T, space *collider.Space, q gridless.Query, path *gridless.Path, what string) {
	for i := 1; i+1 < len(path.Points) && len(path.Jumps) == 0; i++ {
		a, b, c := path.Points[i-1], path.Points[i], path.Points[i+1]
		// A little way into each leg, so that this is about the bend and not about another way round.
		// A point on a wall of no width is on both its sides, and so sees round any tip.
		reach := min(0.01, a.Dist(b)/2, b.Dist(c)/2)
		a, c = b.Add(a.Sub(b).Unit().Scale(reach)), b.Add(c.Sub(b).Unit().Scale(reach))
		if bent := space.Cost(a, b, q.Rules) + space.Cost(b, c, q.Rules); reach > 0.005 && space.Clear(a, c) && !slices.ContainsFunc([]geom.Vec{a, b, c}, func(p geom.Vec) bool { return access.OnThinWall(space, p) }) {
			assert.Greater(t, space.Cost(a, c, q.Rules), 0.98*bent, "%s: a needless bend in %v", what, path.Points[i-1:i+2])
		}
	}
}

func TestSlackHoldsThroughEdits(t *testing.T) {
	var exact, quick [3]worst
	for seed := range uint64(3 * *soak) {
		c := newCity(t, seed)
		for round := range 6 {
			for range 3 {
				c.edit(t)
			}
			if round%5 == 0 {
				require.NoError(t, c.quick.Validate(), "seed %d", seed)
			}
			q := c.query()
			for range 2 * min(*soak, 32) {
				q.From = c.FreePoint(c.exact.Space())
				what := func() string {
					return fmt.Sprintf("seed %d, round %d, %v to %v %v, %+v", seed, round, q.From, q.To, q.Target, q.Rules)
				}
				best := unpruned(t, c.exact, q)
				paths := []*gridless.Path{find(t, c.exact, q), find(t, c.quick, q), best}
				least := math.Inf(1)
				for i, path := range paths {
					require.Equal(t, best.Status, path.Status, what())
					require.NoError(t, path.Check(c.exact.Space(), q.Rules), what())
					requireTaut(t, c.exact.Space(), q, path, []string{"exact", "quick", "unpruned"}[i]+", "+what())
					least = min(least, judged(c.exact.Space(), q, path))
				}
				if allowed := 0.01; best.Status != gridless.Failed && least > 0 {
					if c.costs == nil {
						allowed = 0
					}
					exact[seed%3].holds(t, max(judged(c.exact.Space(), q, paths[0]), judged(c.exact.Space(), q, best)), least, allowed, what)
					quick[seed%3].holds(t, judged(c.exact.Space(), q, paths[1]), least, slack, what)
				}
			}
		}
	}
	for i, ground := range []string{"even", "mild", "steep"} {
		t.Logf("%s ground. No slack: %v. Slack: %v", ground, &exact[i], &quick[i])
	}
}

// judged returns what a path is judged by: its cost and, on reaching a building, the way on to its centroid.
func judged(space *collider.Space, q gridless.Query, path *gridless.Path) float64 {
	if path.Status != gridless.Reached || q.Target == (collider.ID{}) || q.Range > 0 {
		return path.Cost
	}
	price := 1.0
	if !space.Snapshot().HasRegions() {
		price = access.Price(q.Rules, collider.Ground, 1)
	}
	return path.Cost + price*path.Points[len(path.Points)-1].Dist(path.Goal)
}

// The ends of a maze's blind alleys are vertices of the mesh, and so lie in several faces.
func TestSlackHoldsToTheNearestOfSomeCorners(t *testing.T) {
	w := testworld.Maze(30, 237)
	exact, p := build(t, w.Snapshot(), 0.2), quick(t, w.Snapshot(), 0.2)
	var want, got gridless.Path
	for range 150 * *soak {
		var corners []navmesh.Goal
		for _, wall := range p.Space().AppendWalls(nil, geom.BoundsOf(w.AnyPoint()).Grow(4)) {
			side, next := wall.Segment(), wall.Next().Segment()
			if math.Abs(side.B.Sub(side.A).Unit().Dot(next.B.Sub(next.A).Unit())) < 0.1 && len(corners) < 4 {
				corners = append(corners, navmesh.Goal{To: side.B})
			}
		}
		if q := (gridless.Query{From: w.FreePoint(p.Space())}); len(corners) > 0 {
			_, err := exact.FindNearest(&want, q, corners)
			require.NoError(t, err)
			_, err = p.FindNearest(&got, q, corners)
			require.NoError(t, err)
			require.LessOrEqual(t, got.Cost, (1+slack)*want.Cost+slackOf(w.Snapshot()), "from %v to %v", q.From, corners)
		}
	}
}

// The best way follows a road that houses keep breaking, so that the index overprices arc after arc of it.
func TestARoadThroughHousesIsNotPruned(t *testing.T) {
	c := newCity(t, 4)
	for range 2 {
		for range 3 {
			c.edit(t)
		}
		c.query()
		for range 64 {
			c.FreePoint(c.exact.Space())
		}
	}
	q := gridless.Query{From: geom.V(9.962088493009995, 79.74100331903438), To: geom.V(48.24372414319587, 52.681212414745495)}
	assert.InEpsilon(t, unpruned(t, c.exact, q).Cost, find(t, c.exact, q).Cost, 0.01)
}
