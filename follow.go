package gridless

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A Step is the outcome of following a path for some distance.
type Step struct {
	// At is where the follower now stands.
	At geom.Vec
	// Left is the distance that was not used, on arriving or at a link.
	Left float64
	// Done is set at the path's end, or within the stopping distance of it.
	Done bool
	// Link, if set, is a link whose entrance the follower has just reached. Play
	// the ride, then go on following from Exit.
	Link collider.ID
	Exit geom.Vec
}

// Advance moves a follower a distance along the path, and reports whether it has
// arrived. Links take no time. The follower never overshoots or doubles back,
// whatever the distance: what is left at one point carries over to the next.
//
//	hero, done = path.Advance(hero, speed*dt)
func (p *Path) Advance(at geom.Vec, dist float64) (geom.Vec, bool) {
	for {
		step := p.Follow(at, dist, 0)
		if step.Link == (collider.ID{}) {
			return step.At, step.Done
		}
		at, dist = step.Exit, step.Left
	}
}

// Follow is [Path.Advance] with more control. It halts at the entrance of each
// link, and for good when stopWithin is all that is left to walk.
func (p *Path) Follow(at geom.Vec, dist, stopWithin float64) Step {
	if !(dist > 0) {
		dist = 0
	}
	if p.passed >= len(p.Points) {
		return Step{At: at, Left: dist, Done: true}
	}
	// One who was blocked starts where the path does, and not through the wall.
	if !p.moved && at == p.standing {
		at = p.Points[0]
	}
	p.moved = true
	step := p.follow(at, dist, stopWithin)
	if p.standing = step.At; step.Link != (collider.ID{}) {
		p.standing = step.Exit
	}
	return step
}

func (p *Path) follow(at geom.Vec, dist, stopWithin float64) Step {
	last, short := p.stop(stopWithin)
	jumps := p.Jumps
	for len(jumps) > 0 && jumps[0].Index < p.passed {
		jumps = jumps[1:]
	}
	for ; p.passed < last; p.passed++ {
		next := p.Points[p.passed+1]
		if len(jumps) > 0 && jumps[0].Index == p.passed {
			p.passed++
			return Step{At: at, Left: dist, Link: jumps[0].Link, Exit: next}
		}
		gap := at.Dist(next)
		if walk := gap - short; p.passed+1 == last && short > 0 && walk <= dist {
			if walk > 0 {
				at, dist = at.Lerp(next, walk/gap), dist-walk
			}
			break
		}
		if gap > dist {
			return Step{At: at.Lerp(next, dist/gap)}
		}
		at, dist = next, dist-gap
	}
	return Step{At: at, Left: dist, Done: true}
}

// stop returns the point toward which the walk ends, and how far short of it.
// A walk never ends before its last link.
func (p *Path) stop(within float64) (last int, short float64) {
	last, first := len(p.Points)-1, p.passed
	if len(p.Jumps) > 0 {
		first = max(first, p.Jumps[len(p.Jumps)-1].Index+1)
	}
	for ; within > 0 && last > first; last-- {
		length := p.Points[last-1].Dist(p.Points[last])
		if length > within || last-1 == p.passed {
			return last, within
		}
		within -= length
	}
	return last, 0
}

// Ahead returns the points that a follower has yet to reach. They are the path's
// own, and good until its next query.
func (p *Path) Ahead() []geom.Vec { return p.Points[min(p.passed+1, len(p.Points)):] }

// position returns where the follower was last left, or the start.
func (p *Path) position() geom.Vec {
	if p.moved {
		return p.standing
	}
	return p.Points[0]
}
