package crowd

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// Avoidance alone jams wherever someone must go backward for another to pass.
// So an agent that is held up shoves: whoever is in its way, and has a weaker
// claim, moves off, and borrows its claim to clear the way for itself in turn.
// The oldest order thus always gets through, and every order is the oldest in time.

// A claim is a right of way.
type claim struct {
	ticket int64
	toGo   float64
}

// lastTicket is held by those who have arrived.
const lastTicket = math.MaxInt64

func (c claim) beats(d claim) bool {
	return c.ticket < d.ticket || c.ticket == d.ticket && c.toGo < d.toGo
}

// manners is an agent's standing with its neighbours. Times are in beats.
type manners struct {
	ticket  int64
	claim   claim    // its own, or a better one that it has borrowed
	heading geom.Vec // the unit vector along which it means to go
	shoves  bool

	pace      float64 // the share of its wish that it has lately got
	least     float64 // the least that it has had to go
	fruitless float64 // the time since then
	insists   float64 // the time for which it goes on shoving
	deference float64 // the time for which it goes on giving way unshoved
	cornered  float64 // the time for which it has had no way to give
	detour    detour
}

const (
	// heldUpPace is the pace below which an agent is held up.
	heldUpPace = 0.4
	// yieldingGap is the widest gap across which one gives way, in radii.
	yieldingGap = 1.5
	// corneredBeats is how long one tries in vain to give way before it takes it.
	corneredBeats = 16
)

// giveWay changes the wish so as to get out of the way of a better claim.
func (w *worker) giveWay(a *agent, wish geom.Vec) geom.Vec {
	beats := w.dt / a.beat(w.dt)
	a.claim = claim{a.ticket, a.toGo()}
	if a.resting {
		a.claim.toGo = math.Inf(1)
	}
	pusher := w.strongestPusher(a)
	if pusher == nil {
		a.cornered = max(0, a.cornered-beats)
		if a.deference = max(0, a.deference-beats); a.deference > 0 && a.hasArrived {
			return geom.Vec{}
		}
		return wish
	}
	a.claim = claim{pusher.claim.ticket, pusher.claim.toGo + float64(a.speed*w.dt)}
	away := pusher.toward.Scale(-1)
	haste := min(1, 2-float64(2*pusher.gap/(yieldingGap*a.radius))) * min(a.speed, pusher.speed)
	least := haste * max(0.3, pusher.heading.Dot(away))
	if wish.Dot(away) >= least {
		return wish
	}
	a.resting, a.deference = false, 2
	w.noteCornered(a, pusher, beats)

	aside := pusher.heading.Perp()
	if aside.Dot(away) <= 0 {
		aside = aside.Scale(-1)
	}
	wish = wish.Add(aside.Scale(haste))
	// Walls may leave no way to give that fast; any way is then better than none.
	for range 3 {
		w.planes = append(w.planes[:maxWalls], halfPlane{away, least})
		if v := w.solve(a, maxWalls, wish); v.Dot(away) > least/2 {
			return v
		}
		least /= 3
	}
	return away.Scale(haste)
}

// strongestPusher returns the neighbour with the best claim of those that beat
// a's own and are about to walk into it, or nil.
func (w *worker) strongestPusher(a *agent) *neighbour {
	var pusher *neighbour
	best := a.claim
	for i := range w.near {
		n := &w.near[i]
		if n.gap >= yieldingGap*a.radius {
			break
		}
		if (n.shoves || a.deference > 0 && !a.hasArrived) && n.claim.beats(best) && n.heading.Dot(n.toward) < -0.05 &&
			math.Abs(n.heading.Cross(n.toward))*n.dist < a.radius+n.radius {
			pusher, best = n, n.claim
		}
	}
	return pusher
}

// noteCornered lets an agent that can't give way, as in a dead end, go first instead.
func (w *worker) noteCornered(a *agent, pusher *neighbour, beats float64) {
	if a.pace > 0.1 {
		a.cornered = max(0, a.cornered-beats)
		return
	}
	if a.cornered += beats; a.cornered > corneredBeats && !a.hasArrived {
		a.ticket, a.cornered = pusher.claim.ticket-1, 0
	}
}

// takeStock notes how well the agent's step met its wish, and whether it must shove.
func (w *worker) takeStock(a *agent, wish geom.Vec) {
	beats, speed := w.dt/a.beat(w.dt), wish.Len()
	a.heading = wish.Scale(1 / speed)
	a.pace += float64((a.velocity.Dot(a.heading)/speed - a.pace) * beats)
	if toGo := a.toGo(); toGo < a.least-a.radius {
		a.least, a.fruitless = toGo, 0
	} else {
		a.fruitless += beats
	}
	if a.insists -= beats; a.pace < heldUpPace || a.fruitless > fruitlessBeats {
		a.insists = 4
	}
	a.shoves = a.insists > 0 || a.pressing
	if a.deference == 0 && !a.pressing && a.mayRest(a.toGo()) && w.isAmongOwn(a) {
		a.shoves = false
	}
}

// isAmongOwn reports whether all who touch a, ahead of it, share its goal.
func (w *worker) isAmongOwn(a *agent) bool {
	for i := range w.near {
		n := &w.near[i]
		if n.gap > a.radius/2 {
			break
		}
		if n.toward.Dot(a.heading) > 0 && !a.sharesGoal(n.figure) {
			return false
		}
	}
	return true
}
