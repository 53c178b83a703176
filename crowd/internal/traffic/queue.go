package traffic

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A role is what an agent is doing at a passage.
type role uint8

const (
	unconcerned role = iota
	coming           // its route leads in, and it may go on
	waiting          // it may not
	clearing         // and it is in the way of those who may
	inside
	leaving // it has come through, and is in the lane beyond
)

// A Ticket is an agent's part at a passage.
type Ticket struct {
	role     role
	side     uint8
	hasTurn  bool
	passage  int32
	distance float64 // along its route to its mouth; 0 inside
}

// Concerns reports whether the agent has a part at any passage.
func (q *Ticket) Concerns() bool { return q.role != unconcerned }

// IsWaiting reports whether it waits for its turn.
func (q *Ticket) IsWaiting() bool { return q.role == waiting || q.role == clearing }

// Ranks is the number of ranks that a ticket can give. They are these, lowest first.
const Ranks = passingTurn + 1

const (
	waitingTurn = iota
	noTurn
	clearingTurn
	passingTurn
)

// Rank returns what the ticket adds to an agent's right of way.
func (q *Ticket) Rank() int32 {
	switch {
	case q.role == waiting:
		return waitingTurn
	case q.role == clearing:
		return clearingTurn
	case q.hasTurn:
		return passingTurn
	}
	return noTurn
}

// Watch returns an agent's part at the next passage on its way, given the part that it had.
func (c *Control) Watch(a *Walker, was Ticket) (q Ticket) {
	nearest := math.Inf(1)
	for i := range c.passages {
		p := &c.passages[i]
		reach, near := p.catches(a.At)
		if !near {
			continue
		}
		side, inward, dist := a.nextCrossing(p, min(reach, nearest))
		switch {
		case side < 0:
		case !inward && p.mouths[1-side].isBeside(a.At, a.Radius):
			nearest, q = dist, Ticket{role: coming, side: uint8(1 - side), passage: int32(i)}
		case !inward:
			nearest, q = dist, Ticket{role: inside, side: uint8(1 - side), passage: int32(i)}
		case dist < p.mouths[side].reach:
			nearest, q = dist, Ticket{role: coming, side: uint8(side), passage: int32(i), distance: dist}
		}
	}
	if was.role == unconcerned {
		return q
	}
	// One who has come through clears the lane before it minds the next passage.
	p := &c.passages[was.passage]
	if m := &p.mouths[1-was.side]; (q.role == unconcerned || q.passage != was.passage && q.role != inside && q.distance > 4*a.Radius) &&
		(was.hasTurn && p.regime != abandoned || p.regime == twoWay) && a.At.Dist(m.centre()) < m.reach && a.At.Sub(m.centre()).Dot(m.out) > 0 {
		q = Ticket{role: leaving, side: was.side, hasTurn: true, passage: was.passage, distance: a.At.Dist(m.centre())}
	}
	return q
}

// nextCrossing returns the mouth that the agent's route crosses first, within a
// limit, or -1; whether that is on the way in; and how far along the route it is.
func (a *Walker) nextCrossing(p *passage, limit float64) (mouth int, inward bool, dist float64) {
	r, from, sheet := a.Route, a.At, a.Ground.Sheet()
	i := r.Next
	if r.Astray {
		i-- // its via comes first
	}
	for ; i <= r.Last+1 && dist < limit; i++ {
		to, first := r.Via, math.Inf(1)
		if i >= r.Next {
			to = r.Point(i)
		}
		mouth = -1
		sheets := [2]int32{sheet, sheet}
		if a.Ground.HasDecks() {
			sheet = r.Spot(max(i, r.Next)).Sheet
			sheets[1] = sheet
		}
		for side := range p.mouths {
			m := &p.mouths[side]
			before, after := from.Sub(m.across.A).Dot(m.out), to.Sub(m.across.A).Dot(m.out)
			if (before > 0) == (after > 0) || !slices.Contains(sheets[:], m.sheet) {
				continue
			}
			if t := before / (before - after); t < first && m.across.Dist(from.Lerp(to, t)) < a.Radius {
				mouth, inward, first = side, before > 0, t
			}
		}
		if mouth >= 0 {
			if dist += float64(first * from.Dist(to)); dist < limit {
				return mouth, inward, dist
			}
			break
		}
		if dist, from = dist+from.Dist(to), to; i >= r.Next && r.IsLink(i) {
			break
		}
	}
	return -1, false, 0
}

// Await returns the velocity of an agent that must wait at its passage, and whether it must. It is queued if another is close ahead.
func (c *Control) Await(a *Walker, q *Ticket, preferred geom.Vec, queued bool) (geom.Vec, bool) {
	p := &c.passages[q.passage]
	m, ruled := &p.mouths[q.side], p.regime == oneWay || p.regime == draining
	if q.IsWaiting() {
		q.role = coming
	}
	if p.regime == twoWay {
		return a.keepLane(p, q, preferred), true
	}
	if q.role == leaving {
		return preferred, false
	}
	q.hasTurn = ruled && q.side == p.turn && (q.role == inside || p.regime == oneWay)
	if q.hasTurn || !ruled || q.role == inside {
		return preferred, false
	}
	q.role = waiting
	offset := a.At.Sub(m.centre())
	aside, half := m.lane.Perp(), float64(m.across.Len()/2)+p.radius+float64((1+laneGap)*a.Radius)
	lateral := offset.Dot(aside)
	if lateral < 0 {
		aside, lateral = aside.Scale(-1), -lateral
	}
	if c.NoClearing {
		half = 0
	}
	if lateral < half && offset.Dot(m.lane) > -half {
		q.role = clearing
		if g := a.Ground; !g.CanWalk(a.At, a.At.Add(aside.Scale(half-lateral))) {
			if g.CanWalk(a.At, a.At.Sub(aside.Scale(half+lateral))) {
				return aside.Scale(-a.Speed), true
			}
			return aside.Add(m.lane).Unit().Scale(a.Speed), true
		}
		return aside.Scale(a.Speed), true
	}
	// It closes up, but leaves the room that those in the lane need to get out of it.
	if lateral < half+a.Radius || q.distance < 2*a.Radius || queued {
		return geom.Vec{}, true
	}
	return preferred, true
}

// keepLane turns a velocity so that the agent comes to the right of the passage's middle, and stays there.
func (a *Walker) keepLane(p *passage, q *Ticket, v geom.Vec) geom.Vec {
	m := &p.mouths[q.side]
	way := m.lane.Scale(-1)
	if far := &p.mouths[1-q.side]; q.role == leaving {
		m, way = far, far.lane
	} else if q.role == inside {
		if way = m.out.Scale(-1); a.At.Dist(far.centre()) < a.At.Dist(m.centre()) {
			m, way = far, far.out
		}
	}
	right := way.Perp()
	lateral := a.At.Sub(m.centre()).Dot(right)/a.Radius - 1
	// Those who are on the wrong side have the right of way, to get out of it.
	if q.hasTurn = lateral < 0; lateral > 1 || v.Dot(way) <= 0 {
		return v
	}
	return v.Sub(right.Scale(min(0, v.Dot(right)))).Unit().Add(right.Scale(min(-lateral+0.5, 2))).Unit().Scale(v.Len())
}
