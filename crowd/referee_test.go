package crowd_test

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
)

func distanceToBox(box geom.Rect, p geom.Vec) float64 {
	x, y := max(box.Min.X-p.X, 0, p.X-box.Max.X), max(box.Min.Y-p.Y, 0, p.Y-box.Max.Y)
	return math.Sqrt(x*x + y*y)
}

// step returns how many agents are not at rest, and any breach of the rules.
func (g *game) step() (stirring int, err error) {
	g.do(func(c *crowd.Crowd) error { return c.Step(g.dt) })
	g.now += g.dt
	c := g.crowds[0]
	for _, twin := range g.crowds[1:] {
		if twin.Checksum() != c.Checksum() || !slices.Equal(c.Events(), twin.Events()) {
			return 0, errors.New("a twin's checksum or events differ")
		}
	}
	for _, e := range c.Events() {
		if e.Kind == crowd.GaveUp {
			g.reasons[e.Agent] = e.Reason
		}
		if e.Kind == crowd.TookLink || e.Kind == crowd.LeftLink {
			if g.riding[e.Agent] == (e.Kind == crowd.TookLink) {
				return 0, fmt.Errorf("%v: %v twice", e.Agent, e.Kind)
			}
			g.riding[e.Agent], g.moved[e.Agent] = e.Kind == crowd.TookLink, true
		}
	}
	type solid struct {
		crowd.Agent
		id crowd.ID
	}
	var onFoot []solid
	for id, body := range c.Bodies() {
		for _, twin := range g.crowds[1:] {
			if other, _ := twin.Body(id); other != body {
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
		a, _ := c.Agent(id)
		if err := g.judge(id, a, body, was, known && !g.moved[id] && g.now > g.pushedUntil[id] && was.State != crowd.Crammed); err != nil {
			return 0, fmt.Errorf("%v at %v %w", id, body.At, err)
		}
		for i := range onFoot {
			other := &onFoot[i]
			if math.Abs(other.At.X-a.At.X) < 2 && other.At.Dist(a.At) < 0.999*(other.Radius+a.Radius) && a.Ignores>>other.Layer&1 == 0 && other.Ignores>>a.Layer&1 == 0 {
				return 0, fmt.Errorf("%v at %v overlaps %v at %v", id, body.At, other.id, other.At)
			}
		}
		onFoot = append(onFoot, solid{a, id})
	}
	clear(g.moved)
	return stirring, nil
}

func (g *game) judge(id crowd.ID, a crowd.Agent, body, was crowd.Body, walked bool) error {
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
	case body.State == crowd.Arrived && (body != was || g.over):
		return g.isThere(id, a)
	}
	return nil
}

// isThere holds an agent that says it has arrived against its goal. It allows twice the usual spread, as walls squeeze a group.
func (g *game) isThere(id crowd.ID, a crowd.Agent) error {
	c := g.crowds[0]
	goal, sent := c.Goal(id)
	// A quarry may have jumped away within this very step.
	if !sent || goal.Chase != (crowd.ID{}) && !g.over {
		return nil
	}
	off := a.At.Dist(goal.To)
	if quarry, ok := c.Body(goal.Chase); ok {
		off = a.At.Dist(quarry.At) - quarry.Radius
	} else if goal.Target != (collider.ID{}) {
		off = distanceToBox(cmp.Or(g.walls[goal.Target], g.gates[goal.Target]), a.At)
	}
	bulk, largest, count := 0.0, a.Radius, 0
	for other, body := range c.Bodies() {
		if theirs, _ := c.Goal(other); slices.Contains(g.squads[id], other) || theirs.To == goal.To && theirs.Target == goal.Target && theirs.Chase == goal.Chase {
			bulk, largest, count = bulk+body.Radius*body.Radius, max(largest, body.Radius), count+1
		}
	}
	leeway := goal.Within + goal.Range + 4*(largest+math.Sqrt(bulk))
	if g.marched[id] {
		leeway += 1.5 * float64(max(count, len(g.squads[id]))) * max(largest, 1)
	}
	if off > leeway {
		return fmt.Errorf("says that it has arrived, %.3g from its goal %+v", off, goal)
	}
	return nil
}

// hasExcuse reports whether an agent that has given up, with all at rest, was right to.
func (g *game) hasExcuse(id crowd.ID) error {
	c := g.crowds[0]
	a, _ := c.Agent(id)
	goal, _ := c.Goal(id)
	q := gridless.Query{From: a.At, To: goal.To, Target: goal.Target, Range: goal.Range, Sight: goal.Sight, Rules: a.Rules}
	quarry, lives := c.Body(goal.Chase)
	if _, stands := g.world.Snapshot().Collider(goal.Target); goal.Target != (collider.ID{}) && !stands || goal.Chase != (crowd.ID{}) && !lives {
		return nil
	} else if lives {
		q.To = quarry.At
	}
	nav, err := navmesh.New(g.world.Snapshot(), navmesh.Config{Radius: a.Radius, Mover: a.Mover})
	require.NoError(g.t, err)
	var path gridless.Path
	require.NoError(g.t, nav.FindPath(&path, q))
	reason := g.reasons[id]
	// Those who have come before it may have taken all the room.
	isCrowdedOut := (reason == crowd.NoRoom || reason == crowd.Blocked) && g.isThere(id, a) == nil
	if path.Status == gridless.Reached && !isCrowdedOut {
		return fmt.Errorf("%v at %v has given up (%v), though a way of %.3g leads to %+v", id, a.At, reason, path.Length, goal)
	}
	return nil
}

// play plays for some seconds, and then lets all come to rest.
func (g *game) play(seconds float64) error {
	// One game in three has twins.
	twinAt, inFlux := 3*seconds*g.Float64(), g.IntN(2) == 0
	for g.now < seconds {
		if g.Float64() < 3*g.dt {
			g.act()
			g.meddle()
		}
		if i := g.IntN(int(2 / g.dt)); i < len(g.doors) {
			g.swing(i)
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
	return g.end(seconds + 400)
}

// end opens the doors, and ends what would go on or bar the way for ever. Then all who have a way must get there, and come to rest.
func (g *game) end(deadline float64) error {
	c := g.crowds[0]
	for i, door := range g.doors {
		if door != (collider.ID{}) {
			g.swing(i)
		}
	}
	for _, id := range g.alive(g.ids) {
		a, _ := c.Agent(id)
		a.HoldsGround, a.Speed = false, cmp.Or(a.Speed, 2)
		require.NoError(g.t, c.Set(id, a))
		goal, sent := c.Goal(id)
		if !sent || slices.ContainsFunc(c.AppendGoals(nil, id), func(next crowd.Goal) bool { return next.To == goal.To }) {
			require.NoError(g.t, c.Stop(id))
		}
	}
	var verdict error
	for still := 0.0; ; {
		stirring, err := g.step()
		if still += g.dt; stirring > 0 {
			still = 0
		}
		switch {
		case err != nil:
			return fmt.Errorf("at %.2f s: %w", g.now, err)
		case g.now > deadline:
			return cmp.Or(verdict, errors.New("some never come to rest"))
		case still < 2:
			continue
		}
		g.over = true
		_, verdict = g.step()
		for id, body := range c.Bodies() {
			if body.State == crowd.Unreachable {
				verdict = cmp.Or(verdict, g.hasExcuse(id))
			}
		}
		// One whom others have blocked may yet try again.
		if g.over, still = false, -8; verdict == nil {
			return nil
		}
	}
}

var firstGame = flag.Uint64("first-game", 0, "the seed of the first random game")

func TestARandomGameKeepsTheRules(t *testing.T) {
	for seed := range uint64(5 * *soak) {
		assert.NoError(t, newGame(t, *firstGame+seed).play(20), "game %d", *firstGame+seed)
	}
}
