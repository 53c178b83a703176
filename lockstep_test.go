package gridless_test

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/testkit/testworld"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/virtualgrid/swarm"
)

// pinnedHash covers every bit of the answers below. A change to an algorithm may
// change it; a change of platform never may. .ci/run tries four.
const pinnedHash = "53f33b18766033978a5d865bb9cb7629"

func TestSameBitsOnEveryPlatform(t *testing.T) {
	r := record{sha256.New()}
	worlds, want := uint64(21), pinnedHash
	if *soak == 1 {
		worlds, want = 1, pinnedSample
	}
	for seed := range worlds {
		r.play(t, testworld.Small(seed), seed)
	}
	r.march(t, testworld.Town(36, 1))
	r.campaign(t)
	for seed := range uint64(3) {
		r.climb(t, testworld.NewBuilding(seed))
	}
	r.openFixtures(t)
	assert.Equal(t, want, fmt.Sprintf("%x", r.Sum(nil)[:16]))
}

// pinnedSample is the hash with fewer worlds. It stands in for pinnedHash unless -soak is given.
const pinnedSample = "882b4fa3d8b9b562e0ee3358d1f6dc70"

type record struct{ hash.Hash }

func (r record) numbers(numbers ...float64) {
	for _, n := range numbers {
		r.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(n)))
	}
}

func (r record) path(path *gridless.Path) {
	r.numbers(float64(path.Status), path.Length, path.Cost, float64(path.Expanded))
	r.points(path.Points...)
	r.points(path.Goal)
}

func (r record) points(points ...geom.Vec) {
	for _, p := range points {
		r.numbers(p.X, p.Y)
	}
}

// play makes 60 edits, with 400 queries and 300 questions between them.
func (r record) play(t *testing.T, w *testworld.World, seed uint64) {
	mover := collider.Mover{Radius: float64(float64(seed%3) * 0.09 * w.Unit())}
	if seed%4 == 3 {
		mover = w.Movers()[seed/4%2]
	}
	nav, all := planners(t, w.Snapshot(), mover)
	rng := rand.New(rand.NewPCG(seed, 0))
	for round := range 10 {
		for range 6 {
			if round < 8 {
				w.Change()
			} else {
				w.Stir()
			}
			require.NoError(t, nav.Sync(w.Snapshot()))
		}
		switch round {
		case 3:
			require.NoError(t, nav.Bake(t.Context(), navmesh.BakeConfig{}))
		case 5:
			w.AddLinks(2, nav.Space())
		case 7:
			w.AddRegions(4)
		}
		syncAll(t, all, w.Snapshot())
		for i := range 5 {
			q := anyQuery(w, 5*round+i)
			for _, p := range all {
				path := find(t, p, q)
				r.path(path)
				at, _ := path.Advance(q.From, path.Length/3)
				r.points(at)
			}
			r.ask(t, nav, rng, q.From, q.To)
		}
	}
}

func (r record) ask(t *testing.T, nav *navmesh.Planner, rng *rand.Rand, a, b geom.Vec) {
	space := nav.Space()
	near, _ := space.Nearest(a)
	hit, _ := space.Raycast(near, b)
	random, _ := space.RandomPoint(rng, near, a.Dist(b))
	r.points(near, hit.Point, hit.Normal, random, space.Slide(a, b.Sub(a)), geom.Iso{TileWidth: 63, TileHeight: 31}.ToGround(a))
	wall, _ := space.NearestWall(near)
	r.points(append(space.AppendVisible(nil, near, a.Dist(b)), wall.Point)...)
	polygons, err := nav.Within(a, a.Dist(b)/4, nil)
	require.NoError(t, err)
	for _, polygon := range polygons {
		r.points(geom.FromPoints(polygon[0])...)
	}
}

// march sends a crowd and a swarm both ways through a town that changes.
func (r record) march(t *testing.T, w *testworld.World) {
	c, err := crowd.New(w.Snapshot(), crowd.Config{})
	require.NoError(t, err)
	s, err := swarm.New(w.Snapshot(), swarm.Config{Spacing: 0.5})
	require.NoError(t, err)
	ends := []geom.Vec{geom.V(4, 4), geom.V(20, 20)}
	for i, from := range ends {
		bodies, err := c.AddGroup(crowd.Agent{At: from, Radius: []float64{0.2, 0.3}[i], Speed: 3}, 30)
		require.NoError(t, err)
		require.NoError(t, c.Send(crowd.Goal{To: ends[1-i]}, bodies...))
		members, err := s.AddGroup(from, 30)
		require.NoError(t, err)
		require.NoError(t, s.Send(swarm.Goal{To: ends[1-i]}, members...))
	}
	for tick := range 500 {
		if tick%50 == 49 {
			w.Change()
			require.NoError(t, c.Sync(w.Snapshot()))
			require.NoError(t, s.Sync(w.Snapshot()))
		}
		require.NoError(t, c.Step(1.0/30))
		for _, body := range c.Bodies() {
			r.points(body.At)
		}
		_, err := s.Step()
		require.NoError(t, err)
		for _, body := range s.Bodies() {
			r.points(body.At)
		}
	}
}

// climb has paths, slides and a patrol cross the seams of a building that changes.
func (r record) climb(t *testing.T, b *testworld.Building) {
	nav, err := navmesh.New(b.Snapshot(), navmesh.Config{Radius: 0.3, Slack: 0.2})
	require.NoError(t, err)
	guards, err := crowd.New(b.Snapshot(), crowd.Config{})
	require.NoError(t, err)
	ids, err := guards.AddGroup(crowd.Agent{At: geom.V(12, 3), Radius: 0.3, Speed: 4}, 6)
	require.NoError(t, err)
	for range 6 {
		b.Edit()
		require.NoError(t, errors.Join(nav.Sync(b.Snapshot()), guards.Sync(b.Snapshot())))
		var q gridless.Query
		q.From, q.FromDeck = b.Place()
		q.To, q.ToDeck = b.Place()
		path := find(t, nav, q)
		r.path(path)
		path.Advance(q.From, path.Length/2)
		_, height := path.Where()
		slid, _ := nav.Space().On(q.FromDeck).Move(q.From, q.To.Sub(q.From))
		r.numbers(height, slid.X, slid.Y)
		require.NoError(t, guards.Patrol([]crowd.Goal{{To: q.To, Deck: q.ToDeck}, {To: q.From, Deck: q.FromDeck}}, ids...))
		r.drill(t, guards, 40)
		r.numbers(float64(guards.Checksum() >> 11))
	}
}
