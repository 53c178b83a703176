package crowd

import (
	"math"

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

// queuing is an agent's part at a passage.
type queuing struct {
	role     role
	side     uint8
	hasTurn  bool
	passage  int32
	distance float64 // along its route to its mouth; 0 inside
}

func (q *queuing) isWaiting() bool { return q.role == waiting || q.role == clearing }

func (q *queuing) turnRank() int {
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

// watchTraffic finds the agent's part at the next passage on its way, or asks for a survey if it has met a stream.
func (w *worker) watchTraffic(a *agent) {
	was := a.queue
	if a.queue = (queuing{}); a.stage != underWay || !w.obeys(ruleTakeTurns) {
		return
	}
	nearest := math.Inf(1)
	for i, catchment := range w.catchments {
		if off := a.at.Sub(catchment.at); off.Dot(off) >= catchment.radius*catchment.radius {
			continue
		}
		p := &w.passages[i]
		side, inward, dist := a.nextCrossing(p, min(catchment.radius, nearest))
		switch {
		case side < 0:
		case !inward && p.mouths[1-side].isBeside(a.at, a.radius):
			nearest, a.queue = dist, queuing{role: coming, side: uint8(1 - side), passage: int32(i)}
		case !inward:
			nearest, a.queue = dist, queuing{role: inside, side: uint8(1 - side), passage: int32(i)}
		case dist < p.mouths[side].reach:
			nearest, a.queue = dist, queuing{role: coming, side: uint8(side), passage: int32(i), distance: dist}
		}
	}
	if was.role == unconcerned {
		if a.queue.role == unconcerned && a.task == noTask && a.pace < 2*heldUpPace {
			if n := w.oncomer(a); n != nil && n.group != a.group.index && n.standing.rank > oustedRank && n.gap < 2*a.radius {
				a.task = toSurvey
			}
		}
		return
	}
	// One who has come through clears the lane before it minds the next passage.
	p := &w.passages[was.passage]
	if m := &p.mouths[1-was.side]; (a.queue.role == unconcerned || a.queue.passage != was.passage && a.queue.role != inside && a.queue.distance > 4*a.radius) &&
		(was.hasTurn && p.regime != abandoned || p.regime == twoWay) && a.at.Dist(m.centre()) < m.reach && a.at.Sub(m.centre()).Dot(m.out) > 0 {
		a.queue = queuing{role: leaving, side: was.side, hasTurn: true, passage: was.passage, distance: a.at.Dist(m.centre())}
	}
}

// nextCrossing returns the mouth that the agent's route crosses first, within a
// limit, or -1; whether that is on the way in; and how far along the route it is.
func (a *agent) nextCrossing(p *passage, limit float64) (mouth int, inward bool, dist float64) {
	r, from := &a.route, a.at
	i := r.next
	if r.astray {
		i-- // its via comes first
	}
	for ; i <= r.last+1 && dist < limit; i++ {
		to, first := r.via, math.Inf(1)
		if i >= r.next {
			to = r.point(i)
		}
		mouth = -1
		for side := range p.mouths {
			m := &p.mouths[side]
			before, after := from.Sub(m.across.A).Dot(m.out), to.Sub(m.across.A).Dot(m.out)
			if (before > 0) == (after > 0) {
				continue
			}
			if t := before / (before - after); t < first && m.across.Dist(from.Lerp(to, t)) < a.radius {
				mouth, inward, first = side, before > 0, t
			}
		}
		if mouth >= 0 {
			if dist += float64(first * from.Dist(to)); dist < limit {
				return mouth, inward, dist
			}
			break
		}
		if dist, from = dist+from.Dist(to), to; i >= r.next && r.isLink(i) {
			break
		}
	}
	return -1, false, 0
}

// awaitTurn returns the velocity of an agent that must wait at its passage, and whether it must.
func (w *worker) awaitTurn(a *agent, preferred geom.Vec) (geom.Vec, bool) {
	q := &a.queue
	p := &w.passages[q.passage]
	m, ruled := &p.mouths[q.side], p.regime == oneWay || p.regime == draining
	if q.isWaiting() {
		q.role = coming
	}
	if p.regime == twoWay {
		return a.keepLane(p, preferred), true
	}
	if q.role == leaving {
		return preferred, false
	}
	q.hasTurn = ruled && q.side == p.turn && (q.role == inside || p.regime == oneWay)
	if q.hasTurn || !ruled || q.role == inside {
		return preferred, false
	}
	q.role = waiting
	offset := a.at.Sub(m.centre())
	aside, half := m.lane.Perp(), float64(m.across.Len()/2)+p.radius+float64((1+queueGap)*a.radius)
	lateral := offset.Dot(aside)
	if lateral < 0 {
		aside, lateral = aside.Scale(-1), -lateral
	}
	if !w.obeys(ruleClearMouth) {
		half = 0
	}
	if lateral < half && offset.Dot(m.lane) > -half {
		q.role = clearing
		if g := a.ground(); !g.CanWalk(a.at, a.at.Add(aside.Scale(half-lateral))) {
			if g.CanWalk(a.at, a.at.Sub(aside.Scale(half+lateral))) {
				return aside.Scale(-a.speed), true
			}
			return aside.Add(m.lane).Unit().Scale(a.speed), true
		}
		return aside.Scale(a.speed), true
	}
	// It closes up, but leaves the room that those in the lane need to get out of it.
	if lateral < half+a.radius || q.distance < 2*a.radius {
		return geom.Vec{}, true
	}
	for i := range w.near {
		if n := &w.near[i]; n.gap < 1.5*a.radius && n.toward.Dot(preferred) > 0 {
			return geom.Vec{}, true
		}
	}
	return preferred, true
}

// keepLane turns a velocity so that the agent comes to the right of the passage's middle, and stays there.
func (a *agent) keepLane(p *passage, v geom.Vec) geom.Vec {
	q := &a.queue
	m := &p.mouths[q.side]
	way := m.lane.Scale(-1)
	if far := &p.mouths[1-q.side]; q.role == leaving {
		m, way = far, far.lane
	} else if q.role == inside {
		if way = m.out.Scale(-1); a.at.Dist(far.centre()) < a.at.Dist(m.centre()) {
			m, way = far, far.out
		}
	}
	right := way.Perp()
	lateral := a.at.Sub(m.centre()).Dot(right)/a.radius - 1
	// Those who are on the wrong side have the right of way, to get out of it.
	if q.hasTurn = lateral < 0; lateral > 1 || v.Dot(way) <= 0 {
		return v
	}
	return v.Sub(right.Scale(min(0, v.Dot(right)))).Unit().Add(right.Scale(min(-lateral+0.5, 2))).Unit().Scale(v.Len())
}
