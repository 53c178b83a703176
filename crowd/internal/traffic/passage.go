// Package traffic keeps opposed streams moving. Two heavy ones that meet in a gate grind each
// other to a halt. So where agents meet head on it looks for a passage, and gives each stream half of
// it or, if it is narrow, has them take turns. Those who wait stand clear of the lane by which the others leave.
package traffic

import (
	"math"
	"slices"

	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/crowd/internal/ground"
	"github.com/gridless/gridless/crowd/internal/proximity"
	"github.com/gridless/gridless/geom"
)

// Lengths are in radii, and times in beats, the time in which an agent walks its radius.
const (
	// widestPassage is the greatest width that counts as a passage.
	widestPassage = 64
	// surveyReach is how far along its route one who meets a stream looks for the passage.
	surveyReach = 24
	// heavyTraffic is how many agents on each side make them take turns.
	heavyTraffic = 28
	// twoWayLanes is how many must fit abreast for the streams to have half each, in place of turns.
	twoWayLanes = 5
	// longestTurn is how long one stream may keep the other waiting.
	longestTurn = 600
	// jammedBeats is how long a turn may pass nobody before it is given up.
	jammedBeats = 160
	// laneGap is what those who wait leave beside the lane.
	laneGap = 0.4
	// flowingPace is the share of its speed from which one counts as getting through.
	flowingPace = 0.4
)

// A Control is the passages of one crowd.
type Control struct {
	// Tests take these rules out, to show what they are for.
	NoLanes, NoClearing bool

	passages []passage
}

// A Walker is what traffic knows of an agent.
type Walker struct {
	At, Heading         geom.Vec
	Radius, Speed, Pace float64
	Priority            int32
	Route               *corridor.Route
	Ground              *ground.Ground
}

// Clone returns a control that goes on as this one would.
func (c *Control) Clone() Control {
	twin := *c
	twin.passages = slices.Clone(c.passages)
	return twin
}

// Forget abandons the passages that an edit touches.
func (c *Control) Forget(touches func(geom.Rect) bool) {
	for i := range c.passages {
		if p := &c.passages[i]; touches(p.bounds()) {
			p.regime = abandoned
		}
	}
}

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
	catchment      proximity.Disc
}

type mouth struct {
	across geom.Segment // from wall to wall
	sheet  int32
	out    geom.Vec // the unit vector away from the passage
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

func (p *passage) width() float64 { return float64(2 * p.radius * p.lanes) }

func (p *passage) bounds() geom.Rect {
	a, b := p.mouths[0].across, p.mouths[1].across
	return geom.BoundsOf(a.A, a.B, b.A, b.B)
}

// catches reports whether one at a point may have to heed the passage, and within what way.
func (p *passage) catches(at geom.Vec) (reach float64, ok bool) {
	off := at.Sub(p.catchment.At)
	return p.catchment.Radius, p.regime != abandoned && off.Dot(off) < p.catchment.Radius*p.catchment.Radius
}

func (p *passage) measure() {
	p.catchment = proximity.Disc{At: p.mouths[0].centre(), Radius: max(p.mouths[0].reach, p.mouths[1].reach) + float64(2*p.length())}
}

// A census counts the agents of one side.
type census struct {
	coming, inside int32
	first          Walker  // the one who is farthest on
	distance       float64 // that one's from its mouth
	bulk           float64 // the sum of the squared radii
	priority       int32   // the highest
}

func (n *census) all() int32 { return n.coming + n.inside }

// Count enters an agent with a ticket in the census.
func (c *Control) Count(a *Walker, q *Ticket, now float64) {
	p := &c.passages[q.passage]
	if p.regime == abandoned {
		*q = Ticket{}
		return
	}
	if q.role == leaving {
		if q.distance < float64(4*a.Radius)+p.mouths[0].across.Len() && a.Pace > flowingPace {
			p.lastUse = now
		}
		return
	}
	n := &p.census[q.side]
	if n.all() == 0 {
		n.distance, n.priority = math.Inf(1), a.Priority
	}
	if q.distance < n.distance {
		n.first, n.distance = *a, q.distance
	}
	n.bulk, n.priority = n.bulk+float64(a.Radius*a.Radius), max(n.priority, a.Priority)
	if q.role == inside {
		n.inside++
	} else {
		n.coming++
	}
}

// CensusTicks is how often a census is to be taken.
const CensusTicks = 4

// IsInUse reports whether there are any passages.
func (c *Control) IsInUse() bool {
	return slices.ContainsFunc(c.passages, func(p passage) bool { return p.regime != abandoned })
}

// Direct ends a census: it decides whose turn it is at each passage.
func (c *Control) Direct(now float64) {
	for i := range c.passages {
		p := &c.passages[i]
		if p.regime != abandoned {
			p.layLanes()
			p.direct(now, !c.NoLanes)
			p.measure()
		}
		p.census = [2]census{}
	}
}

// layLanes points the lane at each mouth along the way of the first who will leave by it.
func (p *passage) layLanes() {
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
		a := &leavers.first
		far := a.Route.Ahead(a.At, a.At.Dist(m.centre())+m.reach)
		if way := far.Sub(m.centre()); way.Dot(m.out) > 0 && way.Len() > m.across.Len() {
			// It turns slowly, so that one stray doesn't sweep it through those who wait.
			m.lane = m.lane.Lerp(way.Unit(), 1.0/4).Unit()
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
