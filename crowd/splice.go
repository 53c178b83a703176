package crowd

import "math"

// A search need not go the whole way if a corridor to its goal is near: it leads to a stop of that, and the two are spliced.

// chooseSplice has a search lead only to a corridor that is near: the agent's own, past where it is cut, or a shared one.
func (c *Crowd) chooseSplice(s *search, a *agent) {
	r := &a.route
	k, next := c.candidates(a)[0], int32(0)
	if k != nil && k.point == s.point && k.class == a.class {
		next, _ = nearestLeg(k.stops, a.at)
	} else if k = r.corridor; k != nil && r.need == needMending && r.basis == currentBasis && k.destination == s.destination && k.class == a.class && k.reached && !k.doubted {
		next = min(max(r.next, k.cut), int32(len(k.stops)-1))
	} else {
		return
	}
	gap := a.at.Dist(k.stops[next].at)
	if gap < repairDrift*k.stops[next].toGo && c.spliceInto(s, k, next, 2*gap) {
		s.most = spliceRatio * (float64(gap*a.ground().Dear) + k.stops[next].cost - k.stops[s.joint].cost)
	}
}

// spliceInto aims a search at a stop of a corridor, well beyond another, unless the corridor ends before that.
func (c *Crowd) spliceInto(s *search, k *corridor, after int32, lead float64) bool {
	toGo := k.stops[after].toGo - max(lead, rejoinReach*k.class.radius)
	for i := after; int(i) < len(k.stops)-1; i++ {
		if k.stops[i].toGo <= toGo {
			s.splice, s.joint, s.most = k, i, math.Inf(1)
			k.users++
			return true
		}
	}
	return false
}
