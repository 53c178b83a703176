package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// Avoidance alone jams wherever someone must go backward for another to pass.
// So at close quarters each agent shows the velocity that it intends, and those
// with weaker claims keep out of its way. One who must move for that borrows the
// claim, for just that move, and so clears its own way in turn.

// A stance is what an agent shows to its neighbours.
type stance struct {
	claim   claim
	intent  geom.Vec
	heading geom.Vec // the unit vector along its route
	// loan is the claim for which it is giving way, and retreat the least velocity
	// that does so.
	loan    claim
	retreat geom.Vec
	pace    float64 // the share of its wish that it has lately got
	shoves  bool    // even those at rest must make way
}

// manners is an agent's standing with its neighbours. Times are in beats.
type manners struct {
	stance
	since float64 // the time, in seconds, from which its claim counts

	least     float64  // the least that it has had to go
	fruitless float64  // the time since then
	insists   float64  // the time for which it goes on shoving
	deference float64  // the time for which it goes on giving way unshoved
	cornered  float64  // the time for which it has had no way to give
	anchor    geom.Vec // where that time began
	revolts   float64  // how often it has taken the right of way for that reason
	detour    detour
	narrows
}

func newManners(since float64) manners {
	return manners{stance: stance{claim: noClaim, loan: noClaim, pace: 1}, since: since, least: math.Inf(1)}
}

const (
	// heldUpPace is the pace below which an agent is held up.
	heldUpPace = 0.4
	// yieldingGap is the gap, in radii, at which one begins to give way.
	yieldingGap = 1.5
	// queueGap is the gap, in radii, that one leaves to those who go first. It is
	// the slack in which a throng can give way.
	queueGap = 0.4
	// corneredBeats is how long one tries in vain to give way before it takes it.
	corneredBeats = 12
)

// A duty is the velocities that keep an agent out of the way of a better claim.
type duty struct {
	halfPlane
	claim claim
	to    *neighbour
	push  geom.Vec // the velocity to make way for
}

// listDuties fills w.duties, best claim first.
func (w *worker) listDuties(a *agent) {
	duties := w.duties[:0]
	for i := range w.near {
		n := &w.near[i]
		if n.gap >= 2*yieldingGap*a.radius {
			break
		}
		claim, v := n.claim, n.intent
		if n.loan.beats(a.claim) && n.loan.owner != a.id.slot {
			if !claim.beats(a.claim) {
				v = n.retreat
			}
			claim = n.loan
		} else if !claim.beats(a.claim) || a.resting && !n.shoves {
			continue
		}
		urgency := min(n.speed/(yieldingGap*a.radius), 0.5/w.dt)
		normal, least := escape(n, a.radius+n.radius, v.Scale(-1), urgency)
		// The other can only close half a gap in a tick, so it needs that much more.
		least += float64(max(0, v.Dot(normal)) * w.dt * urgency)
		if least < 0 {
			least = min(0, least+float64(queueGap*a.radius*urgency))
		}
		if least <= -a.speed {
			continue
		}
		place := len(duties)
		duties = append(duties, duty{})
		for ; place > 0 && claim.beats(duties[place-1].claim); place-- {
			duties[place] = duties[place-1]
		}
		duties[place] = duty{halfPlane{normal, least}, claim, n, v}
	}
	w.duties = duties
}

// giveWay sets the agent's stance: its intent is as near its wish as better claims allow.
func (w *worker) giveWay(a *agent, wish geom.Vec) {
	a.claim, a.loan, a.retreat = a.ownClaim(w.perLength), noClaim, geom.Vec{}
	a.deference = max(0, a.deference-w.beats)
	w.listDuties(a)
	for i := range w.duties {
		d := &w.duties[i]
		if a.dodging <= 0 {
			w.backOut(a, d)
		}
		if d.least > a.speed/100 {
			w.retreat(a, d)
			break
		}
	}
	if a.resting {
		return
	}
	w.planes = w.planes[:maxWalls]
	for i := range w.duties {
		w.planes = append(w.planes, w.duties[i].halfPlane)
	}
	a.intent = w.solve(a, maxWalls, wish)
}

// retreat works out the least move that does a duty, or as much of it as walls allow.
func (w *worker) retreat(a *agent, d *duty) {
	asked := d.least
	w.planes = w.planes[:maxWalls]
	v := w.solve(a, maxWalls, d.normal.Scale(100*a.speed))
	most := v.Dot(d.normal)
	if most > 0 {
		d.least = min(d.least, 0.99*most)
		a.retreat = v.Scale(d.least / most)
	}
	a.loan = d.claim.borrowed()
	a.resting, a.deference = false, 2
	a.madeRoom = a.sharesGoal(d.to.figure)
	if asked > a.speed/4 && a.heading.Dot(d.push) < 0 && !a.hasArrived {
		w.noteCornered(a, d.claim)
	}
}

// noteCornered lets one who can't give way, as in a dead end, go first instead. It
// waits longer each time, so two who can never pass come to stand nearly still.
func (w *worker) noteCornered(a *agent, by claim) {
	patience := corneredBeats * (1 + a.revolts)
	if a.hemmedIn <= 0 {
		patience *= 4
	}
	if a.cornered += w.beats; a.cornered > patience {
		a.outbid(by, w.perLength)
		a.cornered = 0
		a.revolts++
	}
}

// takeStock notes how well the agent's step met its wish, and whether it must shove.
func (w *worker) takeStock(a *agent, wish geom.Vec) {
	if a.at.Dist(a.anchor) > 1.5*a.radius {
		a.anchor, a.cornered = a.at, 0
	}
	a.hemmedIn -= w.beats
	if squared := wish.Dot(wish); squared > 0 {
		a.pace = max(0, min(1, a.pace+float64((a.velocity.Dot(wish)/squared-a.pace)*w.beats)))
	}
	toGo := a.toGo()
	if toGo < a.least-a.radius {
		a.least, a.fruitless = toGo, 0
	} else {
		a.fruitless += w.beats
	}
	if a.insists -= w.beats; a.pace < heldUpPace || a.fruitless > fruitlessBeats {
		a.insists = 4
	}
	a.shoves = a.insists > 0 && !(a.hasArrived && a.isNearEnough(toGo) && !a.placed)
}
