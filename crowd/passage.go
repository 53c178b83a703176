package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// Two heavy streams that meet in a gate grind each other to a halt. So where
// agents meet head on, the crowd looks for a passage there, and gives each stream
// half of it or, if it is narrow, has them take turns. Those who wait stand clear of the lane by which the others leave.

// A regime is how a passage is being used.
type regime uint8

const (
	abandoned regime = iota // not at all: its entry is vacant
	unruled                 // traffic is light, and sorts itself out
	twoWay                  // each side keeps to its right half
	oneWay                  // those of one side may enter
	draining                // nobody may, until it is empty
	jammed                  // a turn came to nothing, and for a while there are none
)

// A passage is a narrow stretch between two mouths. A side is the index of the mouth by which agents enter.
type passage struct {
	mouths [2]mouth
	regime regime
	turn   uint8   // the side that has it
	radius float64 // of the agent who found it
	beat   float64 // and that agent's, in seconds
	lanes  float64 // how many such fit abreast
	// since is when the regime began, and lastUse when anyone last came through or was near.
	since, lastUse float64
	census         [2]census
}

type mouth struct {
	across geom.Segment // from wall to wall
	out    geom.Vec     // the unit vector away from the passage
	// lane is the unit vector along which those who leave by it go on, and reach how far out agents heed it.
	lane  geom.Vec
	reach float64
}

func (m *mouth) centre() geom.Vec { return m.across.A.Lerp(m.across.B, 0.5) }

func (p *passage) length() float64 { return p.mouths[0].centre().Dist(p.mouths[1].centre()) }

func (p *passage) bounds() geom.Rect {
	a, b := p.mouths[0].across, p.mouths[1].across
	return geom.BoundsOf(a.A, a.B, b.A, b.B)
}

// A census counts, in each tick, the agents of one side.
type census struct {
	coming, inside int32
	first          int32   // the slot of the one who is farthest on
	distance       float64 // that one's from its mouth
	bulk           float64 // the sum of the squared radii
	priority       int32   // the highest
}

func (n *census) all() int32 { return n.coming + n.inside }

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
	for i := range w.passages {
		p := &w.passages[i]
		if p.regime == abandoned {
			continue
		}
		reach := max(p.mouths[0].reach, p.mouths[1].reach) + float64(2*p.length())
		if a.at.Dist(p.mouths[0].centre()) > reach {
			continue
		}
		side, inward, dist := a.nextCrossing(p, min(reach, nearest))
		switch {
		case side < 0:
		case !inward:
			nearest, a.queue = dist, queuing{role: inside, side: uint8(1 - side), passage: int32(i)}
		case dist < p.mouths[side].reach:
			nearest, a.queue = dist, queuing{role: coming, side: uint8(side), passage: int32(i), distance: dist}
		}
	}
	if was.role == unconcerned {
		if a.queue.role == unconcerned && a.errand == noErrand && a.pace < 2*heldUpPace {
			if n := w.oncomer(a); n != nil && n.group != a.group.index && n.standing.rank > oustedRank && n.gap < 2*a.radius {
				a.errand = toSurvey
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
	for i := r.next; i <= r.last+1 && dist < limit; i++ {
		to, first := r.point(i), math.Inf(1)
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
		if dist, from = dist+from.Dist(to), to; r.isLink(i) {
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

func (c *Crowd) countAtPassage(a *agent) {
	q := &a.queue
	p := &c.passages[q.passage]
	if p.regime == abandoned {
		*q = queuing{}
		return
	}
	if q.role == leaving {
		if q.distance < float64(4*a.radius)+p.mouths[0].across.Len() && a.pace > heldUpPace {
			p.lastUse = c.now
		}
		return
	}
	n := &p.census[q.side]
	if n.all() == 0 {
		n.distance, n.priority = math.Inf(1), a.priority
	}
	if q.distance < n.distance {
		n.first, n.distance = a.id.slot, q.distance
	}
	n.bulk, n.priority = n.bulk+float64(a.radius*a.radius), max(n.priority, a.priority)
	if q.role == inside {
		n.inside++
	} else {
		n.coming++
	}
}

// directTraffic decides whose turn it is at each passage, and looks for a new one where streams have met.
func (c *Crowd) directTraffic() {
	for i := range c.passages {
		if p := &c.passages[i]; p.regime != abandoned {
			c.layLanes(p)
			p.direct(c.now, c.obeys(ruleKeepLane))
			p.census = [2]census{}
		}
	}
	if len(c.slots) > 0 {
		c.survey(&c.agents[c.slots[c.tick%int64(len(c.slots))]])
	}
}

// layLanes points the lane at each mouth along the way of the first who will leave by it.
func (c *Crowd) layLanes(p *passage) {
	for side := range p.mouths {
		m, leavers := &p.mouths[side], &p.census[1-side]
		// Those who wait there stand in about a half disc.
		m.reach = float64(surveyReach*p.radius) + float64(4*math.Sqrt(p.census[side].bulk))
		if leavers.all() == 0 {
			continue
		}
		a := &c.agents[leavers.first]
		far := a.ahead(a.at.Dist(m.centre()) + m.reach)
		if way := far.Sub(m.centre()); way.Dot(m.out) > 0 && way.Len() > m.across.Len() {
			// It turns slowly, so that one stray doesn't sweep it through those who wait.
			m.lane = m.lane.Lerp(way.Unit(), 1.0/16).Unit()
		}
	}
}

func (p *passage) direct(now float64, lanes bool) {
	mine, other := &p.census[p.turn], &p.census[1-p.turn]
	enter := func(r regime) { p.regime, p.since, p.lastUse = r, now, now }
	lasted, unused := (now-p.since)/p.beat, (now-p.lastUse)/p.beat
	switch contested := mine.all() > 0 && other.all() > 0; p.regime {
	case unruled:
		if contested {
			p.lastUse = now
		}
		fewer := float64(min(mine.all(), other.all()))
		if p.lanes >= twoWayLanes && fewer >= p.lanes && lanes {
			enter(twoWay)
		} else if fewer >= heavyTraffic {
			if other.goesBefore(mine) {
				p.turn = 1 - p.turn
			}
			enter(oneWay)
		} else if unused > jammedBeats {
			enter(abandoned)
		}
	case twoWay:
		if !contested {
			enter(unruled)
		} else if unused > jammedBeats+p.length()/p.radius {
			enter(jammed)
		}
	case jammed:
		if lasted > jammedBeats {
			enter(unruled)
		}
	case oneWay, draining:
		switch gap := mine.coming == 0 || mine.distance > other.distance+float64(surveyReach*p.radius); {
		case other.all() == 0:
			if mine.all() == 0 {
				enter(unruled)
			} else {
				enter(oneWay)
			}
		case mine.inside == 0 && (gap || p.regime == draining):
			p.turn = 1 - p.turn
			enter(oneWay)
		case unused > jammedBeats+p.length()/p.radius:
			enter(jammed)
		case p.regime == oneWay && (lasted > longestTurn || other.priority > mine.priority):
			enter(draining)
		}
	}
}

func (n *census) goesBefore(other *census) bool {
	switch {
	case n.priority != other.priority:
		return n.priority > other.priority
	case n.inside != other.inside:
		return n.inside > other.inside
	}
	return n.distance < other.distance
}
