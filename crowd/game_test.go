package crowd_test

import (
	"bytes"
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

// A game is played at random on a field of 40 × 30. It has a referee who shares no
// geometry with the library and, from some tick on, a twin that must do just the same.
type game struct {
	*rand.Rand
	t     testing.TB
	world *collider.World
	// crowds holds the crowd, and then its twins.
	crowds []*crowd.Crowd
	config crowd.Config
	// isLarge is set if they react as slowly as thousands do.
	isLarge bool
	dt      float64
	now     float64

	walls, gates map[collider.ID]geom.Rect
	marsh        geom.Rect
	things       []collider.ID
	ids          []crowd.ID
	players      map[crowd.ID]*player
	// solids lists the walls, and then the gates, as of the last sync.
	solids []geom.Rect
	// calmFrom is when those under the last new wall have stepped out.
	calmFrom float64
	// standing is an order that is given again in every frame.
	standing func()
	// doors holds the collider in each doorway that is shut.
	doorways []geom.Rect
	doors    []collider.ID
	// Some games have a span, over which a bridge is built and pulled down. Its seams are its left and right sides.
	span   geom.Rect
	bridge collider.ID
	// over is set when all are at rest at the end.
	over bool
}

// A player is what the referee knows of an agent.
type player struct {
	crowd.Agent
	id  crowd.ID
	was crowd.Body
	// moved is set if the game has just moved it, and marched if its order is a formation's.
	riding, moved, marched bool
	squad                  []crowd.ID // those with whom it got its order
	reason                 crowd.Reason
	pushedUntil            float64
}

var fieldOfPlay = geom.R(0, 0, 40, 30)

func newGame(t testing.TB, seed uint64) *game {
	g := &game{
		Rand: rand.New(rand.NewPCG(seed, 1)), t: t, world: collider.NewWorld(fieldOfPlay),
		walls: map[collider.ID]geom.Rect{}, gates: map[collider.ID]geom.Rect{}, players: map[crowd.ID]*player{},
	}
	g.dt = pick(g, tick, tick, 1.0/60, 0.1)
	g.config = crowd.Config{Workers: 1, WorkPerStep: pick(g, 0, 0, 300), Slack: pick(g, 0.0, 0, 0, crowd.NoSlack)}
	for range 4 + g.IntN(10) {
		g.build()
	}
	if g.IntN(4) > 0 {
		g.partition()
	}
	if g.IntN(3) > 0 {
		for _, region := range []collider.Region{{Cost: 0.5, Kind: "road"}, {Cost: 8, Kind: "mud"}, {Cost: 1.2, Kind: "marsh"}} {
			g.marsh = g.box(9)
			region.Shape = collider.Box(g.marsh)
			_, err := g.world.AddRegion(region)
			require.NoError(t, err)
		}
	}
	if seed%4 == 3 {
		corner := geom.V(6+10*g.Float64(), 2+20*g.Float64())
		g.span = geom.Rect{Min: corner, Max: corner.Add(geom.V(6+12*g.Float64(), pick(g, 1.2, 2.5, 5)))}
		g.toggleBridge()
	}
	c, err := crowd.New(g.world.Snapshot(), g.config)
	require.NoError(t, err)
	g.isLarge = seed%3 != 0
	g.enlist(c)
	g.listSolids()
	for range 4 {
		g.spawn()
	}
	return g
}

func (g *game) enlist(c *crowd.Crowd) {
	if g.isLarge {
		c.ActLarge()
	}
	g.crowds = append(g.crowds, c)
}

func pick[T any](g *game, from ...T) T { return from[g.IntN(len(from))] }

func (g *game) point() geom.Vec { return geom.V(40*g.Float64(), 30*g.Float64()) }

// place returns a point of the ground or, one time in three, of the bridge.
func (g *game) place() (geom.Vec, collider.ID) {
	p := g.point()
	if g.bridge == (collider.ID{}) || g.IntN(3) > 0 {
		return p, collider.ID{}
	}
	return g.span.Min.Add(geom.V(p.X/40*g.span.Size().X, p.Y/30*g.span.Size().Y)), g.bridge
}

func (g *game) seams() [2]geom.Segment {
	low, high := g.span.Min, g.span.Max
	return [2]geom.Segment{{A: low, B: geom.V(low.X, high.Y)}, {A: geom.V(high.X, low.Y), B: high}}
}

func (g *game) toggleBridge() {
	if g.bridge != (collider.ID{}) {
		require.NoError(g.t, g.world.Remove(g.bridge))
		g.bridge = collider.ID{}
		return
	}
	deck := collider.Deck{Floor: collider.Box(g.span), Height: collider.Flat(3)}
	for _, s := range g.seams() {
		deck.Seams = append(deck.Seams, collider.Seam{From: s.A, To: s.B})
	}
	var err error
	g.bridge, err = g.world.AddDeck(deck)
	require.NoError(g.t, err)
}

func (g *game) box(most float64) geom.Rect {
	corner := g.point()
	return geom.Rect{Min: corner, Max: corner.Add(geom.V(0.2+most*g.Float64(), 0.2+most*g.Float64()))}
}

// do does the same to every crowd. Only a lack of room may go wrong.
func (g *game) do(act func(c *crowd.Crowd) error) {
	for _, c := range g.crowds {
		if err := act(c); err != nil {
			require.ErrorIs(g.t, err, crowd.ErrNoRoom)
		}
	}
}

func (g *game) build() {
	box, kind, into := g.box(pick(g, 3.0, 6)), collider.Kind(""), g.walls
	switch g.IntN(5) {
	case 0:
		kind, into = "gate", g.gates
	case 1:
		box.Max = box.Min.Add(pick(g, geom.V(0.3, 16), geom.V(16, 0.3)))
	}
	id, err := g.world.AddKind(collider.Box(box), kind)
	require.NoError(g.t, err)
	into[id], g.things = box, append(g.things, id)
}

// partition puts a wall with two doorways across the field.
func (g *game) partition() {
	x, top := 12+16*g.Float64(), -1.0
	for _, y := range []float64{5 + 5*g.Float64(), 18 + 5*g.Float64(), 31} {
		wall, width := geom.R(x, top, x+1, y), pick(g, 1.2, 2, 3)
		id, err := g.world.Add(collider.Box(wall))
		require.NoError(g.t, err)
		if g.walls[id], top = wall, y+width; y < 31 {
			g.doorways, g.doors = append(g.doorways, geom.R(x+0.4, y, x+0.6, top)), append(g.doors, collider.ID{})
		}
	}
}

// swing opens a door, or shuts it.
func (g *game) swing(i int) {
	door := g.doors[i]
	g.doors[i] = collider.ID{}
	if door != (collider.ID{}) {
		require.NoError(g.t, g.world.Remove(door))
		delete(g.walls, door)
	} else {
		id, err := g.world.Add(collider.Box(g.doorways[i]))
		require.NoError(g.t, err)
		g.doors[i], g.walls[id] = id, g.doorways[i]
	}
	g.sync()
}

func (g *game) listSolids() {
	g.solids = slices.AppendSeq(slices.Collect(maps.Values(g.walls)), maps.Values(g.gates))
}

func (g *game) sync() {
	g.listSolids()
	g.calmFrom = g.now + 0.5 + 2*g.dt
	g.do(func(c *crowd.Crowd) error { return c.Sync(g.world.Snapshot()) })
}

func (g *game) edit() {
	switch i := g.IntN(len(g.things) + 1); {
	case g.span != geom.Rect{} && g.IntN(5) == 0:
		g.toggleBridge()
	case i == len(g.things) || g.IntN(3) == 0:
		g.build()
	case g.IntN(3) == 0:
		id, err := g.world.AddLink(collider.Link{From: g.point(), To: g.point(), Cost: pick(g, 0.0, 2), Seconds: pick(g, 0, 0, 0.5), OneWay: g.IntN(3) == 0})
		require.NoError(g.t, err)
		g.things = append(g.things, id)
	case g.IntN(2) == 0:
		id, by := g.things[i], geom.V(g.Float64(), 0).Turn(360*g.Float64())
		require.NoError(g.t, g.world.Move(id, by))
		for _, boxes := range []map[collider.ID]geom.Rect{g.walls, g.gates} {
			if box, ok := boxes[id]; ok {
				boxes[id] = geom.Rect{Min: box.Min.Add(by), Max: box.Max.Add(by)}
			}
		}
	default:
		require.NoError(g.t, g.world.Remove(g.things[i]))
		delete(g.walls, g.things[i])
		delete(g.gates, g.things[i])
		g.things = slices.Delete(g.things, i, i+1)
	}
	g.sync()
}

func (g *game) settings() crowd.Agent {
	at, deck := g.place()
	a := crowd.Agent{
		At: at, Deck: deck, Radius: pick(g, 0.25, 0.25, 0.4, 0.9), Speed: pick(g, 2.0, 3, 5), Priority: pick(g, 0, 0, 0, 1, -1),
		HoldsGround: g.IntN(8) == 0, SpeedByTerrain: g.IntN(4) == 0, Acceleration: pick(g, 0, 0, 0, 8.0), TurnRate: pick(g, 0, 0, 0, 360.0),
	}
	switch g.IntN(12) {
	case 0:
		a.Ignores = crowd.AllLayers
	case 1:
		a.Layer, a.Ignores = 1, 1<<0
	}
	switch g.IntN(5) {
	case 0:
		a.Rules = &collider.Rules{Forbid: []collider.Kind{"marsh"}}
	case 1:
		a.Mover = &collider.Mover{Radius: a.Radius, Passes: []collider.Kind{"gate"}}
	}
	return a
}

func (g *game) spawn() {
	a, count, before := g.settings(), 1+g.IntN(14), len(g.ids)
	if a.Radius > 0.5 {
		count = 1 + count/6
	}
	g.do(func(c *crowd.Crowd) error {
		ids, err := c.AddGroup(a, count)
		g.ids = append(g.ids[:before], ids...)
		return err
	})
	for _, id := range g.ids[before:] {
		g.players[id] = &player{Agent: a, id: id, moved: true}
	}
}

func (g *game) set(id crowd.ID, settings crowd.Agent) {
	g.do(func(c *crowd.Crowd) error { return c.Set(id, settings) })
	g.players[id].Agent, _ = g.crowds[0].Agent(id)
}

// alive returns those of some agents that are still there.
func (g *game) alive(ids []crowd.ID) []crowd.ID {
	return slices.DeleteFunc(slices.Clone(ids), func(id crowd.ID) bool { _, in := g.crowds[0].Body(id); return !in })
}

func (g *game) goal(others []crowd.ID) crowd.Goal {
	var goal crowd.Goal
	goal.To, goal.Deck = g.place()
	if g.IntN(4) == 0 && len(others) > 0 {
		goal.Chase = pick(g, others...)
	} else if len(g.things) > 0 && g.IntN(3) == 0 {
		if id := pick(g, g.things...); g.walls[id] != g.gates[id] {
			goal.Target = id
		}
	}
	switch g.IntN(8) {
	case 0:
		goal.Within = 3 * g.Float64()
	case 1:
		goal.Range, goal.Sight = 1+6*g.Float64(), pick(g, nil, &collider.Mover{Passes: []collider.Kind{"gate"}})
	case 2:
		goal.Leave, goal.Within = true, 0.5
	case 3:
		goal.Facing = geom.V(0, -1)
	}
	return goal
}

func (g *game) act() {
	if g.ids = g.alive(g.ids); len(g.ids) == 0 {
		g.spawn()
		return
	}
	first := g.IntN(len(g.ids))
	squad := slices.Clone(g.ids[first:min(len(g.ids), first+1+g.IntN(24))])
	// A chase leads only to those before the squad, so that nobody runs in a circle for ever.
	one, goal := squad[0], g.goal(g.ids[:first])
	point, deck := g.place()
	formation := crowd.Formation{Shape: pick(g, crowd.Box, crowd.Line, crowd.Column), Facing: pick(g, geom.Vec{}, geom.V(0, 1))}
	order := func(marches bool, give func(c *crowd.Crowd) error) {
		for _, id := range squad {
			g.players[id].squad, g.players[id].marched = squad, marches
		}
		g.do(give)
	}
	switch g.IntN(22) {
	case 0:
		g.spawn()
	case 1, 2:
		g.edit()
	case 3:
		g.do(func(c *crowd.Crowd) error { return c.Remove(one) })
	case 4:
		settings := g.settings()
		settings.Speed *= pick(g, 0.0, 1, 1)
		g.set(one, settings)
		g.players[one].moved = true
	case 5:
		g.do(func(c *crowd.Crowd) error { return c.TeleportOnto(one, point, deck) })
		g.players[one].moved = true
	case 6:
		g.do(func(c *crowd.Crowd) error { return c.Steer(one, point.Sub(fieldOfPlay.Center())) })
	case 7:
		g.do(func(c *crowd.Crowd) error { return c.Stop(squad...) })
	case 8:
		marches := g.IntN(3) == 0
		g.standing = func() {
			moving := crowd.Goal{To: point.Add(geom.V(3, 0).Turn(40 * g.now))}
			order(marches, func(c *crowd.Crowd) error {
				if marches {
					return c.March(moving, formation, g.alive(squad)...)
				}
				return c.Send(moving, g.alive(squad)...)
			})
		}
	case 9, 10, 11:
		if g.IntN(4) == 0 {
			for i := range squad {
				formation.Slots = append(formation.Slots, geom.V(-2*float64(i/2), float64(2*(i%2)-1)*float64(1+i/2)))
			}
		}
		order(true, func(c *crowd.Crowd) error { return c.March(goal, formation, squad...) })
	case 12, 13:
		g.do(func(c *crowd.Crowd) error { return c.Queue(goal, squad...) })
	case 14:
		round := []crowd.Goal{goal, {To: point, Deck: deck}, {To: g.point()}}
		g.do(func(c *crowd.Crowd) error { return c.Patrol(round, squad...) })
	case 15:
		by, seconds := geom.V(4*g.Float64(), 0).Turn(360*g.Float64()), pick(g, 0, 0.2, 1)
		for _, id := range squad {
			g.players[id].pushedUntil = g.now + 1 + 2*g.dt
		}
		g.do(func(c *crowd.Crowd) error { return c.Push(by, seconds, squad...) })
	case 16:
		for id, link := range g.world.Snapshot().Links() {
			g.do(func(c *crowd.Crowd) error {
				err := c.Teleport(one, link.From)
				_, refusal := c.TakeLink(one, id)
				return cmp.Or(refusal, err)
			})
			g.players[one].moved = true
			break
		}
	case 17:
		mover := collider.Mover{Radius: pick(g, 0.25, 0.4, 0.9)}
		g.do(func(c *crowd.Crowd) error { _, err := c.Prepare(mover); return err })
	default:
		goal.Surround = g.IntN(3) == 0 && (goal.Chase != crowd.ID{} || goal.Target != collider.ID{} && goal.Range == 0)
		order(false, func(c *crowd.Crowd) error { return c.Send(goal, squad...) })
	}
}

// meddle does what must leave no trace, so not to the twins: it asks who is in a circle, and for a planner, and sets what is already so.
func (g *game) meddle() {
	c, centre := g.crowds[0], fieldOfPlay.Center().Add(geom.V(8, 0).Turn(500*g.now))
	var want []crowd.ID
	for id, body := range c.Bodies() {
		if body.At.Dist(centre) <= 9+body.Radius && body.Link == (collider.ID{}) {
			want = append(want, id)
		}
	}
	if got := c.AppendInCircle(nil, centre, 9); !slices.Equal(want, got) {
		g.t.Fatalf("at %.2f s the circle holds %v, not %v", g.now, want, got)
	}
	if int(g.now)%8 == 7 {
		_, err := c.Planner(collider.Mover{Radius: 0.4})
		require.NoError(g.t, err)
	}
	for _, id := range want {
		settings, _ := c.Agent(id)
		require.NoError(g.t, c.Set(id, settings))
	}
}

func saved(t testing.TB, c *crowd.Crowd) []byte {
	var file bytes.Buffer
	require.NoError(t, c.Save(&file))
	return file.Bytes()
}

// twin adds a clone and a restored copy, which the crowd's own doings must not disturb.
func (g *game) twin() {
	c := g.crowds[0]
	clone := c.Clone()
	restored, err := crowd.New(g.world.Snapshot(), g.config)
	require.NoError(g.t, err)
	require.NoError(g.t, restored.Restore(bytes.NewReader(saved(g.t, c.Clone()))))
	g.enlist(clone)
	g.enlist(restored)
}
