package crowd_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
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
	dt     float64
	now    float64

	walls, gates map[collider.ID]geom.Rect
	marsh        geom.Rect
	things       []collider.ID
	ids          []crowd.ID
	was          map[crowd.ID]crowd.Body
	riding       map[crowd.ID]bool
	// calmFrom is when those under the last new wall have stepped out, and moved holds those whom the game has just moved.
	calmFrom float64
	moved    map[crowd.ID]bool
	// standing is an order that is given again in every frame.
	standing func()
}

var fieldOfPlay = geom.R(0, 0, 40, 30)

func newGame(t testing.TB, seed uint64) *game {
	g := &game{
		Rand: rand.New(rand.NewPCG(seed, 1)), t: t, world: collider.NewWorld(fieldOfPlay),
		walls: map[collider.ID]geom.Rect{}, gates: map[collider.ID]geom.Rect{},
		was: map[crowd.ID]crowd.Body{}, riding: map[crowd.ID]bool{}, moved: map[crowd.ID]bool{},
	}
	g.dt = pick(g, tick, tick, 1.0/60, 0.1)
	g.config = crowd.Config{Workers: 1, WorkPerStep: pick(g, 0, 0, 150)}
	for range 4 + g.IntN(10) {
		g.build()
	}
	if g.IntN(3) > 0 {
		for _, region := range []collider.Region{{Cost: 0.5, Kind: "road"}, {Cost: 8, Kind: "mud"}, {Cost: 1.2, Kind: "marsh"}} {
			g.marsh = g.box(9)
			region.Shape = collider.Box(g.marsh)
			_, err := g.world.AddRegion(region)
			require.NoError(t, err)
		}
	}
	c, err := crowd.New(g.world.Snapshot(), g.config)
	require.NoError(t, err)
	g.crowds = append(g.crowds, c)
	for range 4 {
		g.spawn()
	}
	return g
}

func pick[T any](g *game, from ...T) T { return from[g.IntN(len(from))] }

func (g *game) point() geom.Vec { return geom.V(40*g.Float64(), 30*g.Float64()) }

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

func (g *game) edit() {
	switch i := g.IntN(len(g.things) + 1); {
	case i == len(g.things) || g.IntN(3) == 0:
		g.build()
	case g.IntN(3) == 0:
		id, err := g.world.AddLink(collider.Link{From: g.point(), To: g.point(), Cost: pick(g, 0.0, 2), OneWay: g.IntN(3) == 0})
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
	g.calmFrom = g.now + 0.5 + 2*g.dt
	g.do(func(c *crowd.Crowd) error { return c.Sync(g.world.Snapshot()) })
}

func (g *game) settings() crowd.Agent {
	a := crowd.Agent{
		At: g.point(), Radius: pick(g, 0.25, 0.25, 0.4, 0.9), Speed: pick(g, 2.0, 3, 5), Priority: pick(g, 0, 0, 0, 1, -1),
		HoldsGround: g.IntN(8) == 0, SpeedByTerrain: g.IntN(4) == 0, Acceleration: pick(g, 0, 0, 0, 8.0), TurnRate: pick(g, 0, 0, 0, 360.0),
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
}

// alive returns those of some agents that are still there.
func (g *game) alive(ids []crowd.ID) []crowd.ID {
	return slices.DeleteFunc(slices.Clone(ids), func(id crowd.ID) bool { _, in := g.crowds[0].Body(id); return !in })
}

func (g *game) goal(others []crowd.ID) crowd.Goal {
	goal := crowd.Goal{To: g.point()}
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
	one, goal, point := squad[0], g.goal(g.ids[:first]), g.point()
	formation := crowd.Formation{Shape: pick(g, crowd.Box, crowd.Line, crowd.Column), Facing: pick(g, geom.Vec{}, geom.V(0, 1))}
	switch g.IntN(16) {
	case 0:
		g.spawn()
	case 1, 2:
		g.edit()
	case 3:
		g.do(func(c *crowd.Crowd) error { return c.Remove(one) })
	case 4:
		settings := g.settings()
		g.do(func(c *crowd.Crowd) error { return c.Set(one, settings) })
		g.moved[one] = true
	case 5:
		g.do(func(c *crowd.Crowd) error { return c.Teleport(one, point) })
		g.moved[one] = true
	case 6:
		g.do(func(c *crowd.Crowd) error { return c.Steer(one, point.Sub(fieldOfPlay.Center())) })
	case 7:
		g.do(func(c *crowd.Crowd) error { return c.Stop(squad...) })
	case 8:
		marches := g.IntN(3) == 0
		g.standing = func() {
			moving := crowd.Goal{To: point.Add(geom.V(3, 0).Turn(40 * g.now))}
			g.do(func(c *crowd.Crowd) error {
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
		g.do(func(c *crowd.Crowd) error { return c.March(goal, formation, squad...) })
	default:
		g.do(func(c *crowd.Crowd) error { return c.Send(goal, squad...) })
	}
}

// meddle does what must leave no trace, so not to the twins: it asks who is in a circle, and sets what is already so.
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
	g.crowds = append(g.crowds, clone, restored)
}

func distanceToBox(box geom.Rect, p geom.Vec) float64 {
	x, y := max(box.Min.X-p.X, 0, p.X-box.Max.X), max(box.Min.Y-p.Y, 0, p.Y-box.Max.Y)
	return math.Sqrt(x*x + y*y)
}

// step returns how many agents are not at rest, and any breach of the rules.
func (g *game) step() (stirring int, err error) {
	g.do(func(c *crowd.Crowd) error { return c.Step(g.dt) })
	g.now += g.dt
	c := g.crowds[0]
	for _, e := range c.Events() {
		if e.Kind == crowd.TookLink || e.Kind == crowd.LeftLink {
			if g.riding[e.Agent] == (e.Kind == crowd.TookLink) {
				return 0, fmt.Errorf("%v: %v twice", e.Agent, e.Kind)
			}
			g.riding[e.Agent], g.moved[e.Agent] = e.Kind == crowd.TookLink, true
		}
	}
	var onFoot []crowd.Body
	for id, body := range c.Bodies() {
		for _, twin := range g.crowds[1:] {
			if other, _ := twin.Body(id); other != body || !slices.Equal(c.Events(), twin.Events()) {
				return 0, fmt.Errorf("%v is %+v, and its twin %+v", id, body, other)
			}
		}
		if body.Velocity != (geom.Vec{}) || body.State == crowd.Moving || body.State == crowd.Waiting {
			stirring++
		}
		if g.riding[id] != (body.Link != collider.ID{}) {
			return 0, fmt.Errorf("%v: its events and its link disagree", id)
		}
		was, known := g.was[id]
		if g.was[id] = body; g.now < g.calmFrom || g.riding[id] || body.State == crowd.Crammed {
			continue
		}
		if err := g.judge(id, body, was, known && !g.moved[id] && was.State != crowd.Crammed); err != nil {
			return 0, fmt.Errorf("%v at %v %w", id, body.At, err)
		}
		for _, other := range onFoot {
			if other.At.Dist(body.At) < 0.999*(other.Radius+body.Radius) {
				return 0, fmt.Errorf("%v at %v overlaps the one at %v", id, body.At, other.At)
			}
		}
		onFoot = append(onFoot, body)
	}
	clear(g.moved)
	return stirring, nil
}

func (g *game) judge(id crowd.ID, body, was crowd.Body, walked bool) error {
	a, _ := g.crowds[0].Agent(id)
	room := min(body.At.X, 40-body.At.X, body.At.Y, 30-body.At.Y)
	for _, box := range g.walls {
		room = min(room, distanceToBox(box, body.At))
	}
	for _, box := range g.gates {
		if a.Mover == nil {
			room = min(room, distanceToBox(box, body.At))
		}
	}
	if a.SpeedByTerrain {
		a.Speed *= 2 // on the road
	}
	switch {
	case !(room >= 0.999*body.Radius):
		return fmt.Errorf("is in a wall, by %g", body.Radius-room)
	case a.Rules != nil && g.marsh.Size().X > 0 && g.marsh.Grow(-1e-4).Contains(body.At):
		return fmt.Errorf("is on forbidden ground, %v", g.marsh)
	case walked && body.At.Dist(was.At) > 1.0001*max(a.Speed, was.Velocity.Len())*g.dt:
		return fmt.Errorf("outruns its speed of %g from %v", a.Speed, was.At)
	}
	return nil
}

// play plays for some seconds, and then lets all come to rest.
func (g *game) play(seconds float64) error {
	twinAt, inFlux := seconds*g.Float64(), g.IntN(2) == 0
	for g.now < seconds {
		if g.Float64() < 3*g.dt {
			g.act()
			g.meddle()
		}
		if g.standing != nil {
			g.standing()
		}
		// About then the world is in flux, so that the twins are made of searches and planners that it has overtaken.
		if inFlux && math.Abs(g.now-twinAt) < 0.3 && g.IntN(3) == 0 {
			g.edit()
			g.act()
		}
		if g.now >= twinAt && len(g.crowds) == 1 {
			g.twin()
		}
		if _, err := g.step(); err != nil {
			return fmt.Errorf("at %.2f s: %w", g.now, err)
		}
	}
	for _, twin := range g.crowds[1:] {
		if !bytes.Equal(saved(g.t, g.crowds[0]), saved(g.t, twin)) {
			return fmt.Errorf("a twin's save differs")
		}
	}
	g.crowds = g.crowds[:1]
	for _, id := range g.alive(g.ids) {
		if _, sent := g.crowds[0].Goal(id); !sent {
			require.NoError(g.t, g.crowds[0].Stop(id))
		}
	}
	for still := 0.0; still < 3; still += g.dt {
		stirring, err := g.step()
		switch {
		case err != nil:
			return fmt.Errorf("at %.2f s: %w", g.now, err)
		case stirring > 0 && g.now > seconds+400:
			return fmt.Errorf("%d agents never come to rest", stirring)
		case stirring > 0:
			still = 0
		}
	}
	return nil
}

func TestARandomGameKeepsTheRules(t *testing.T) {
	for seed := range uint64(8 * *soak) {
		assert.NoError(t, newGame(t, seed).play(20), "game %d", seed)
	}
}
