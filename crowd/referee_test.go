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
		p := g.players[e.Agent]
		if e.Kind == crowd.GaveUp {
			p.reason = e.Reason
		}
		if e.Kind == crowd.TookLink || e.Kind == crowd.LeftLink {
			if p.riding == (e.Kind == crowd.TookLink) {
				return 0, fmt.Errorf("%v: %v twice", e.Agent, e.Kind)
			}
			p.riding, p.moved = e.Kind == crowd.TookLink, true
		}
	}
	onFoot := make([]*player, 0, 256)
	for id, body := range c.Bodies() {
		for _, twin := range g.crowds[1:] {
			if other, _ := twin.Body(id); other != body {
				return 0, fmt.Errorf("%v is %+v, and its twin %+v", id, body, other)
			}
		}
		if body.Velocity != (geom.Vec{}) || body.State == crowd.Moving || body.State == crowd.Waiting {
			stirring++
		}
		p := g.players[id]
		if p.riding != (body.Link != collider.ID{}) {
			return 0, fmt.Errorf("%v: its events and its link disagree", id)
		}
		was, walked := p.was, !p.moved && g.now > p.pushedUntil && p.was.State != crowd.Crammed
		p.was, p.At, p.Deck, p.moved = body, body.At, body.Deck, false
		if g.now < g.calmFrom || p.riding || body.State == crowd.Crammed {
			continue
		}
		if err := g.judge(p, body, was, walked); err != nil {
			return 0, fmt.Errorf("%v at %v %w", id, body.At, err)
		}
		for _, other := range onFoot {
			if off, least := other.At.Sub(p.At), 0.999*(other.Radius+p.Radius); off.Dot(off) < least*least && g.collide(p, other) {
				return 0, fmt.Errorf("%v at %v overlaps %v at %v", id, body.At, other.id, other.At)
			}
		}
		onFoot = append(onFoot, p)
	}
	return stirring, nil
}

// isUnderBridge is false on a seam.
func (g *game) isUnderBridge(p *player) bool {
	return g.bridge != collider.ID{} && p.Deck != g.bridge && g.span.Grow(-1e-3).Contains(p.At)
}

func (g *game) collide(a, b *player) bool {
	if a.Ignores>>b.Layer&1 != 0 || b.Ignores>>a.Layer&1 != 0 {
		return false
	}
	for _, seam := range g.seams() {
		share := (seam.A.X - a.At.X) / (b.At.X - a.At.X)
		y := a.At.Y + share*(b.At.Y-a.At.Y)
		if g.bridge != (collider.ID{}) && share >= -1e-3 && share <= 1.001 && y >= seam.A.Y && y <= seam.B.Y {
			isBehind := func(p *player) bool {
				return p.Deck != g.bridge && (p.At.X-seam.A.X)*math.Copysign(1, g.span.Center().X-seam.A.X) > 1e-3
			}
			return !isBehind(a) && !isBehind(b)
		}
	}
	return a.Deck == b.Deck
}

// room returns how far an agent's centre is from all that is solid to it.
func (g *game) room(p *player) float64 {
	room, solids := min(p.At.X, 40-p.At.X, p.At.Y, 30-p.At.Y), g.solids
	if p.Mover != nil {
		solids = solids[:len(g.walls)]
	}
	isInLine := g.bridge != collider.ID{} && p.At.Y > g.span.Min.Y && p.At.Y < g.span.Max.Y
	isOnBridge, isAtSeam := p.Deck != collider.ID{}, isInLine && !g.isUnderBridge(p)
	if isOnBridge {
		if p.Deck != g.bridge || !g.span.Grow(1e-3).Contains(p.At) {
			return 0
		}
		room = min(p.At.Y-g.span.Min.Y, g.span.Max.Y-p.At.Y)
	}
	for _, seam := range g.seams() {
		if g.isUnderBridge(p) {
			room = min(room, seam.Dist(p.At))
		} else if g.bridge != (collider.ID{}) {
			room = min(room, seam.A.Dist(p.At), seam.B.Dist(p.At))
		}
	}
	for _, box := range solids {
		if !box.Grow(p.Radius).Contains(p.At) {
			continue
		}
		// What is under the bridge is nothing to those on it, or before it.
		if isAtSeam && p.At.X < g.span.Center().X {
			box.Max.X = min(box.Max.X, g.span.Min.X)
		} else if isAtSeam {
			box.Min.X = max(box.Min.X, g.span.Max.X)
		}
		if box.Min.X < box.Max.X {
			room = min(room, distanceToBox(box, p.At))
		}
	}
	return room
}

func (g *game) judge(a *player, body, was crowd.Body, walked bool) error {
	room, speed := g.room(a), a.Speed
	if a.SpeedByTerrain {
		speed *= 2 // on the road
	}
	switch {
	case !(room >= 0.999*body.Radius):
		return fmt.Errorf("is in a wall, by %g", body.Radius-room)
	case a.Rules != nil && a.Deck == collider.ID{} && g.marsh.Size().X > 0 && g.marsh.Grow(-1e-4).Contains(body.At):
		return fmt.Errorf("is on forbidden ground, %v", g.marsh)
	case walked && body.At.Dist(was.At) > 1.0001*max(speed, was.Velocity.Len())*g.dt:
		return fmt.Errorf("outruns its speed of %g from %v", speed, was.At)
	case body.State == crowd.Arrived && (body != was || g.over):
		return g.isThere(a)
	}
	return nil
}

// isThere holds an agent that says it has arrived against its goal. It allows twice the usual spread, as walls squeeze a group.
func (g *game) isThere(a *player) error {
	c := g.crowds[0]
	goal, sent := c.Goal(a.id)
	// A quarry may have jumped away within this very step.
	if !sent || goal.Chase != (crowd.ID{}) && !g.over {
		return nil
	}
	off := a.At.Dist(goal.To)
	if quarry, ok := c.Body(goal.Chase); ok {
		off = a.At.Dist(quarry.At) - quarry.Radius
	} else if goal.Target != (collider.ID{}) {
		off = distanceToBox(cmp.Or(g.walls[goal.Target], g.gates[goal.Target]), a.At)
	} else if seams := g.seams(); a.Deck != goal.Deck && goal.Range == 0 {
		off = min(seams[0].Dist(a.At)+seams[0].Dist(goal.To), seams[1].Dist(a.At)+seams[1].Dist(goal.To))
	}
	if off <= goal.Within+goal.Range+4*a.Radius {
		return nil
	}
	bulk, largest, count := 0.0, a.Radius, 0
	for other, body := range c.Bodies() {
		if theirs, _ := c.Goal(other); slices.Contains(a.squad, other) || theirs.To == goal.To && theirs.Target == goal.Target && theirs.Chase == goal.Chase {
			bulk, largest, count = bulk+body.Radius*body.Radius, max(largest, body.Radius), count+1
		}
	}
	leeway := goal.Within + goal.Range + 4*(largest+math.Sqrt(bulk))
	if a.marched {
		leeway += 1.5 * float64(max(count, len(a.squad))) * max(largest, 1)
	}
	if off > leeway {
		return fmt.Errorf("says that it has arrived, %.3g from its goal %+v", off, goal)
	}
	return nil
}

// hasExcuse reports whether an agent that has given up, with all at rest, was right to.
func (g *game) hasExcuse(id crowd.ID) error {
	c := g.crowds[0]
	a := g.players[id]
	goal, _ := c.Goal(id)
	q := gridless.Query{From: a.At, FromDeck: a.Deck, To: goal.To, ToDeck: goal.Deck, Target: goal.Target, Range: goal.Range, Sight: goal.Sight, Rules: a.Rules}
	quarry, lives := c.Body(goal.Chase)
	if _, stands := g.world.Snapshot().Collider(goal.Target); goal.Target != (collider.ID{}) && !stands || goal.Chase != (crowd.ID{}) && !lives {
		return nil
	} else if lives {
		q.To, q.ToDeck = quarry.At, quarry.Deck
	} else if goal.Deck != (collider.ID{}) && goal.Deck != g.bridge {
		return nil
	}
	nav, err := navmesh.New(g.world.Snapshot(), navmesh.Config{Radius: a.Radius, Mover: a.Mover})
	require.NoError(g.t, err)
	var path gridless.Path
	require.NoError(g.t, nav.FindPath(&path, q))
	reason := a.reason
	// Those who have come before it may have taken all the room.
	isCrowdedOut := (reason == crowd.NoRoom || reason == crowd.Blocked) && g.isThere(a) == nil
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
		g.set(id, a)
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
