package crowd

import (
	"math"

	"github.com/gridless/gridless/crowd/internal/traffic"
	"github.com/gridless/gridless/geom"
)

// A priority is a right of way. Within a rank it grows with the age of the agent's
// order and as its way shortens. So whoever goes first gains on the one who backs
// off, a stream through a door keeps its turn for a while, and nobody waits for ever.
type priority struct {
	rank  int32
	owner int32   // the slot of the agent whose priority it is
	heirs int32   // how often it has been inherited
	due   float64 // in seconds; the earliest goes first
}

// Ranks, lowest first. That of an agent under way is usualRank, plus its
// Priority times the number of traffic's ranks, plus its rank there.
const (
	noRank       = iota
	homewardRank // it has arrived, and only wants its spot back
	oustedRank   // it has arrived, and has been pushed too far off; or it has no way
	usualRank    = oustedRank + 1 + mostPriority*traffic.Ranks
	steeredRank  = usualRank + (mostPriority+1)*traffic.Ranks
	exitRank     = steeredRank + 1 // of a rider who waits to get off a link
)

var noPriority = priority{owner: -1}

func (p *priority) beats(q *priority) bool {
	switch {
	case p.owner == q.owner:
		return p.heirs < q.heirs
	case p.rank != q.rank:
		return p.rank > q.rank
	case p.due != q.due:
		return p.due < q.due
	}
	return p.owner < q.owner
}

func (p priority) handedOn() priority {
	if p.heirs++; p.heirs > mostHeirs {
		return noPriority
	}
	return p
}

// conduct is an agent's state of right of way. A later one overrides an earlier,
// and each lapses some beats after its cause.
type conduct uint8

const (
	proceeding conduct = iota
	skirting           // it goes round others who stand
	shoving            // it has found no way round them
	yielding           // it moves out of the way of a higher priority
	backingOut         // it does so where two can't pass
)

// A stance is what an agent shows to its neighbours.
type stance struct {
	standing priority
	// inherited is the priority for which it is giving way, and retreat the least velocity that does so.
	inherited priority
	intent    geom.Vec
	retreat   geom.Vec
	heading   geom.Vec // the unit vector along its route
	pace      float64  // the share of its preferred velocity that it has lately got
	shoves    bool     // even those at rest must make way
}

// rightOfWay is an agent's standing with its neighbours. Times are in beats.
type rightOfWay struct {
	stance
	conduct conduct
	// side is the one on which it skirts: 1 for its right, -1 for its left, 0 while it is free to choose.
	side  int32
	turns int32   // how often a wall has made it change sides
	lapse float64 // the time until its conduct lapses
	since float64 // when, in seconds, its priority began to grow

	least   float64 // the least that it has had to go
	stalled float64 // the time since then

	cornered   float64  // the time for which it has had no way to give
	corner     geom.Vec // where that time began
	revolts    int32    // how often it has taken the right of way for that reason
	seizedRank int32    // the rank that it has taken so
	outbreak   float64  // the time that is left of the last revolt, in which even its quarry must make way
	bypass     bypass
}

func newRightOfWay(since float64) rightOfWay {
	return rightOfWay{stance: stance{standing: noPriority, inherited: noPriority, pace: 1}, since: since, least: math.Inf(1)}
}

// behave takes up a conduct for some beats, unless the present one overrides it.
func (r *rightOfWay) behave(c conduct, beats float64) {
	if c >= r.conduct {
		r.conduct, r.lapse = c, beats
	}
}

func (r *rightOfWay) outlast(beats float64) {
	if r.outbreak > 0 {
		r.outbreak = max(0, r.outbreak-beats)
	}
	if r.conduct == proceeding {
		return
	}
	if r.lapse -= beats; r.lapse <= 0 {
		r.conduct, r.side, r.turns = proceeding, 0, 0
	}
}

func (r *rightOfWay) isGivingWay() bool { return r.conduct >= yielding }

func (r *rightOfWay) makeHeadway() { r.least, r.stalled = math.Inf(1), 0 }

func (w *worker) ownPriority(a *agent) priority {
	if a.mode == resting {
		return noPriority
	}
	p := priority{owner: a.id.slot, due: a.since + float64(w.perLength*a.toGo())}
	switch {
	case a.isWornOut() && a.seizedRank == noRank:
		return noPriority
	case a.group.jostled && a.scuffled > contentBeats:
		p.rank = max(homewardRank, a.seizedRank) // it has shoved enough
	case a.stage == underWay && (a.reason != 0 || a.awaitsRoute()):
		p.rank = max(oustedRank, a.seizedRank) // or one who is too wide for a door, or waits for a route, would plug it
	case a.stage == underWay:
		p.rank = max(usualRank+a.priority*traffic.Ranks+a.queue.Rank(), a.seizedRank)
	case a.isAtPlace() || a.isRestless():
		return noPriority
	case a.group.isIdle():
		// Whoever has been away longest gets home first, so that they don't oust each other by turns.
		p.rank, p.due = homewardRank, a.since
	case a.isNearEnough():
		p.rank = homewardRank
	default:
		p.rank = oustedRank
	}
	// A chaser goes after its quarry in this sense too, or an escort would hem its leader in.
	if f := &w.figures[a.id.slot]; f.quarry >= 0 && !f.breaksOut {
		if q := &w.figures[f.quarry].standing; q.rank > oustedRank && !q.beats(&p) {
			p.rank, p.due = q.rank, q.due+float64(w.perLength*a.toGo())
		}
	}
	return p
}

// takeStock notes how well the agent's step met its preference, and whether it must shove.
func (w *worker) takeStock(a *agent, preferred geom.Vec) {
	if a.cornered > 0 && a.At.Dist(a.corner) > 1.5*a.Radius {
		a.cornered = 0
	}
	if squared := preferred.Dot(preferred); squared > 0 {
		a.pace = max(0, min(1, a.pace+float64((a.Velocity.Dot(preferred)/squared-a.pace)*min(w.elapsed, 1))))
	}
	if toGo := a.toGo(); toGo < a.least-a.Radius {
		a.least, a.stalled = toGo, 0
	} else if a.queue.IsWaiting() || a.basis == noBasis || a.keepsUp || a.placing == inRank && a.At.Dist(a.place) < 2*a.Radius {
		a.stalled = 0
	} else {
		a.stalled += w.elapsed
	}
	insists := a.pace < heldUpPace || a.stalled > shoveBeats
	// One who is as good as there has no cause to disturb others.
	a.shoves = (insists || a.conduct == shoving) && w.obeys(ruleShove) && !a.isAtPlace() && !(a.stage == arrived && a.placing != placed && a.isNearEnough())
	w.noteHoldUp(a)
	w.noteUnrest(a)
}
