package taut

import (
	"slices"

	"github.com/gridless/gridless/geom"
)

// A post is an end of some portals in a row, of which it names the last.
type post struct {
	at     geom.Vec
	portal int32
	// side is −1 to the walker's right, and 1 to the left.
	side int32
}

// listPosts lists a start, the ends of some portals, and a goal.
func (s *Straightener) listPosts(from geom.Vec, first, end int32, to geom.Vec) []post {
	posts := append(slices.Grow(s.posts[:0], 2*int(end-first)+2), post{at: from})
	right, left := 0, 0
	for i := first; i < end; i++ {
		p := &s.portals[i]
		if right == 0 || posts[right].at != p.A {
			right, posts = len(posts), append(posts, post{at: p.A, side: -1})
		}
		if left == 0 || posts[left].at != p.B {
			left, posts = len(posts), append(posts, post{at: p.B, side: 1})
		}
		posts[right].portal, posts[left].portal = i, i
	}
	s.posts = append(posts, post{to, end, -1})
	return s.posts
}

// funnel appends the bends of the shortest walk from the last point, through some portals, to another.
func (s *Straightener) funnel(first, end int32, to geom.Vec, price float64) {
	if first == end {
		return
	}
	posts := s.listPosts(s.points[len(s.points)-1].At, first, end, to)
	s.deque = slices.Grow(s.deque[:0], 3*len(posts))[:3*len(posts)]
	for _, i := range findBends(posts, s.deque[len(posts):], s.deque[:0]) {
		p := &posts[i]
		s.points = append(s.points, point{portal: p.portal})
		step := &s.points[len(s.points)-1].Step
		step.At, step.Price, step.Corner, step.Face = p.at, price, s.cornerOf(&s.portals[p.portal], p.side < 0), none
	}
}

// findBends appends the posts at which the shortest walk bends, by the method of Lee and Preparata (1984).
// The deque has the right chain under the apex, and the left one over it.
func findBends(posts []post, deque, bends []int32) []int32 {
	apex := len(posts)
	tips := [2]int{apex, apex}
	deque[apex] = 0
	for i := 1; i < len(posts); i++ {
		at, side := posts[i].at, int(posts[i].side)
		own, sign := (side+1)>>1&1, float64(side)
		tip := tips[own]
		for last := posts[deque[tip]].at; tip != apex; tip -= side {
			before := posts[deque[tip-side]].at
			if sign*last.Sub(before).Cross(at.Sub(before)) > 0 {
				break
			}
			last = before
		}
		// The funnel may close over the other chain.
		for ; tip == apex && apex != tips[own^1]; tip, apex = tip-side, apex-side {
			from, next := posts[deque[apex]].at, deque[apex-side]
			a, b := posts[next].at.Sub(from), at.Sub(from)
			// A funnel whose apex is on a portal is half a turn wide, and rounding must not make that look like none.
			if cross := float64(sign * b.Cross(a)); cross <= 0 || cross <= -1e-9*a.Dot(b) {
				break
			}
			bends = append(bends, next)
		}
		tips[own], deque[tip+side] = tip+side, int32(i)
	}
	for i := apex - 1; i > tips[0]; i-- {
		bends = append(bends, deque[i])
	}
	return bends
}
