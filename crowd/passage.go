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

// isBeside reports whether a point lies off an end of the mouth and just behind its line, as of one who comes along the wall.
func (m *mouth) isBeside(p geom.Vec, radius float64) bool {
	offset := p.Sub(m.centre())
	return offset.Dot(m.out) > -radius && math.Abs(offset.Cross(m.out)) > m.across.Len()/2
}

func (p *passage) length() float64 { return p.mouths[0].centre().Dist(p.mouths[1].centre()) }

func (p *passage) bounds() geom.Rect {
	a, b := p.mouths[0].across, p.mouths[1].across
	return geom.BoundsOf(a.A, a.B, b.A, b.B)
}

// listCatchments notes, for each passage, the disc in which agents may have to heed it in this tick.
func (c *Crowd) listCatchments() {
	c.catchments = resized(c.catchments, len(c.passages))
	for i := range c.passages {
		p := &c.passages[i]
		if c.catchments[i] = (disc{}); p.regime != abandoned {
			c.catchments[i] = disc{p.mouths[0].centre(), max(p.mouths[0].reach, p.mouths[1].reach) + float64(2*p.length())}
		}
	}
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
		reach := float64(surveyReach*p.radius) + float64(4*math.Sqrt(p.census[side].bulk))
		if p.regime == twoWay {
			// In a lane they stand in a file, whose tail the other stream would drive back if it were left out.
			reach = max(m.reach, float64(1.5*reach))
		}
		m.reach = reach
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
