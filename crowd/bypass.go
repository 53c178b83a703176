package crowd

import (
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/geom"
)

// Planners know nothing of agents, so all take one lane and leave the next empty.
// One who has long been held up tries the route from a point to one side.

// bypass is an agent's memory of that.
type bypass struct {
	wanted bool
	tries  int32
	lost   float64 // the beats for which it has been held up since its last try
}

func (a *agent) wantsBypass() bool { return a.bypass.wanted && a.route.need == needReview }

func (w *worker) noteHoldUp(a *agent) {
	b := &a.bypass
	if a.wantsBypass() && a.pace > 2*heldUpPace && a.stalled < skirtingBeats {
		b.wanted, a.route.need = false, needNothing // it has got going before its turn came
	}
	if a.stalled < contentBeats && a.pace >= heldUpPace || a.stage != underWay || a.placing == placed || a.placing == inRank ||
		a.route.need != needNothing || a.reason != 0 || !w.obeys(ruleBypass) {
		return
	}
	// On a last leg there is no corner to miss, and others are walked round, unless they bar the way.
	if !a.route.walksOn() && a.stalled < shoveBeats {
		return
	}
	if b.lost += w.beats; b.lost > bypassBeats/2 {
		b.wanted, b.lost = true, 0
		b.tries++
		a.route.ask(needReview)
	}
}

// bypassStart returns the point to try from: to the right and the left by turns, and ever farther.
func (a *agent) bypassStart() geom.Vec {
	radii := [...]float64{8, -8, 16, -16, 32, -32, 64, -64}[(a.bypass.tries-1)&7]
	to := a.at.Add(a.route.target.Sub(a.at).Unit().Perp().Scale(radii * a.radius))
	to, _, _ = a.ground().Cast(a.at, to)
	return to
}

// isWorthBypass reports whether a path, and the stops after it, keep clear of the
// jam and take less extra time than half of what the agent has lost.
func (a *agent) isWorthBypass(path *gridless.Path, tail []stop) bool {
	cost := a.ground().Cost(a.at, path.Points[0]) + path.Cost
	if len(tail) > 0 {
		cost += tail[0].cost
	}
	jam, lost := a.route.target, float64(float64(a.bypass.tries)*bypassBeats/2*a.radius)
	if !a.route.walksOn() {
		jam = a.ahead(2 * a.radius)
	}
	if a.conduct == skirting && a.stalled > shoveBeats {
		lost = math.MaxFloat32 // it is up against those who hold their ground, and waiting won't help
	}
	if !(cost <= a.costToGo()+lost/2) {
		return false
	}
	for i, to := range path.Points {
		if (geom.Segment{A: path.Points[max(i-1, 0)], B: to}).Dist(jam) < 4*a.radius {
			return false
		}
	}
	return true
}
