package navmesh

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// weightedSearch is the state of the search through terrain.
//
// As in Polyanya, windows carry what a turn sees from face to face, so paths run
// straight over even ground. But a window may also bend at either of its ends,
// and at a border it refracts by Snell's law. That would breed windows without
// end, so each edge has a few posts, and a window lives only while it is the
// cheapest way to one of them.
type weightedSearch struct {
	windows []window
	// posts lie edge by edge. The mark on a half-edge points to its first.
	posts []post
	// queued counts the windows that have been queued or followed, and followed
	// those that in a row have skipped the queue.
	queued, followed int
	// spacing is the distance wanted between posts within focus of the start.
	spacing, focus float64
	// sweep, if set, opens all dead ends and is told of each window that is expanded.
	sweep func(face int32, p passage)
}

// A window is the part of an edge that a turn sees across ground of one price.
// With no edge, it is all round a link's exit.
type window struct {
	// gate's end A is to the right, as seen from the turn.
	gate       geom.Segment
	price      float64
	turn, edge int32
	// posts counts those to which the window is the cheapest way.
	posts int32
}

const (
	mostFollowed = 6
	// onEdge is how near to a line, in lattice steps, a turn counts as on it.
	onEdge = 1e-3
)

// tripLength returns about how far the nearest goal is.
func (j *job) tripLength() float64 {
	from, least := j.starts[0].At.Vec(), math.Inf(1)
	for _, a := range j.aims {
		least = min(least, max(from.Dist(a.at), a.rest/j.leastPrice))
	}
	return least
}

func (j *job) searchWeighted(focus float64) {
	s := &j.weighted
	s.windows, s.posts = s.windows[:0], s.posts[:0]
	s.focus, s.spacing = focus, max(focus/postsPerTrip, 1)
	for _, start := range j.starts {
		j.spreadAround(j.addTurn(turn{start.At.Vec(), 0, none, none, none}), start)
	}
	s.queued, s.followed = 0, 0
	for index := j.nextWindow(); index != none; index = j.nextWindow() {
		switch w := s.windows[index]; {
		case w.edge == none:
			j.spreadAround(w.turn, j.Links[j.trail[w.turn].link].Exit)
		case w.posts == 0:
		case !j.spend():
			return
		default:
			if j.budget < math.MaxInt && len(j.aims) > 0 {
				j.keepHope(w.turn, w.gate, w.price)
			}
			j.spread(j.FaceOf(w.edge), &w)
		}
	}
}

// nextWindow queues the new windows and returns the most promising, or none. A
// lone successor goes on at once, for a few faces: that is quicker than the queue.
func (j *job) nextWindow() int32 {
	s := &j.weighted
	if s.queued+1 == len(s.windows) && s.followed < mostFollowed && s.windows[s.queued].edge != none && s.sweep == nil {
		s.queued, s.followed = s.queued+1, s.followed+1
		return int32(s.queued - 1)
	}
	for s.followed = 0; s.queued < len(s.windows); s.queued++ {
		if bound := j.boundOf(&s.windows[s.queued]); bound < j.best.cost {
			j.open.Push(bound, int32(s.queued))
		}
	}
	if j.open.Len() > 0 {
		if bound, index := j.open.Pop(); bound < j.best.cost {
			return index
		}
	}
	return none
}

func (j *job) spreadAround(turn int32, spot mesh.Spot) {
	j.exact.fan = j.AppendFacesAt(j.exact.fan[:0], spot)
	at := spot.At.Vec()
	for _, face := range j.exact.fan {
		if j.allows(face) {
			j.spread(face, &window{gate: geom.Segment{A: at, B: at}, price: j.priceOf(face), turn: turn, edge: none})
		}
	}
}

// A passage is a window on its way into a face.
type passage struct {
	window
	origin geom.Vec
	cost   float64
	// beyond is the price in the face.
	beyond float64
	// straight is set if the turn sees into the face, between the rays right and left.
	straight    bool
	right, left geom.Vec
	// bends holds the turns at the gate's ends, once they are needed.
	bends [2]int32
}

// spread offers what a window reaches to the goals and posts of its face.
func (j *job) spread(face int32, w *window) {
	t := &j.trail[w.turn]
	p := passage{window: *w, origin: t.at, cost: t.cost, beyond: j.priceOf(face), bends: [2]int32{none, none}}
	p.right, p.left = w.gate.A.Sub(p.origin), w.gate.B.Sub(p.origin)
	p.straight = p.beyond == w.price && p.right.Cross(p.left) > onEdge*w.gate.Len()
	if j.watch != nil {
		j.watch(face)
	}
	if s := &j.weighted; s.sweep != nil {
		s.sweep(face, p)
	}
	if j.mayHold(face) {
		j.tryGoals(face, &p)
	}
	sides := j.Sides(face)
	for i := range sides {
		edge, e := &sides[i], face+int32(i)
		if edge.Twin == none || j.weighted.sweep == nil && !j.worthCrossing(edge) {
			continue
		}
		// The edge that was crossed is worth another look only to run along its cheaper side.
		if e == w.edge && p.beyond >= w.price || j.forbidding && !j.allows(j.FaceOf(edge.Twin)) {
			continue
		}
		whole := geom.Segment{A: edge.From.Vec(), B: sides[after(i, sides)].From.Vec()}
		switch posts := j.postsOf(e, edge, whole, &p); {
		case !p.mayImprove(posts):
		case p.straight:
			j.lookThrough(&p, edge.Twin, whole, posts)
		default:
			j.refractThrough(&p, edge.Twin, whole, posts)
		}
	}
}

// lookThrough offers an edge's posts the straight way, or else that round an end of the gate.
func (j *job) lookThrough(p *passage, twin int32, whole geom.Segment, posts []post) {
	const right, left, ahead = 0, 1, 2
	made := [3]int32{none, none, none}
	seen, sees := p.clip(whole)
	// An edge that runs along the right ray is hidden, and is reached round the right end.
	hiddenRight := !sees && p.right.Cross(whole.B.Sub(p.origin)) <= 0
	ends := [2]geom.Vec{p.gate.A, p.gate.B}
	var reach [2]float64
	for i := range posts {
		post := &posts[i]
		toPost, way := post.at.Sub(p.origin), ahead
		if hiddenRight || sees && p.right.Cross(toPost) < 0 {
			way = right
		} else if p.left.Cross(toPost) > 0 || !sees {
			way = left
		}
		length := toPost.Len()
		if p.cost+float64(length*p.price) >= post.cost {
			continue
		}
		if way != ahead {
			if reach[way] == 0 {
				reach[way] = p.origin.Dist(ends[way])
			}
			length = reach[way] + ends[way].Dist(post.at)
		}
		cost := p.cost + float64(length*p.price)
		if !improves(cost, post.cost) {
			continue
		}
		if made[way] == none && way == ahead {
			made[way] = j.openWindow(window{gate: seen, price: p.price, turn: p.turn, edge: twin})
		} else if made[way] == none {
			made[way] = j.openWindow(window{gate: whole, price: p.price, turn: j.bendAt(p, way), edge: twin})
		}
		j.claim(post, cost, made[way])
	}
	// A narrow view may pass between two posts, and must not be lost for that.
	if sees && made[ahead] == none && made[right] != none && made[left] != none {
		j.openWindow(window{gate: seen, price: p.price, turn: p.turn, edge: twin, posts: 1})
	}
}

// clip returns the part of an edge between the passage's rays, if it has any length.
func (p *passage) clip(s geom.Segment) (geom.Segment, bool) {
	a, b := s.A.Sub(p.origin), s.B.Sub(p.origin)
	aRight, bRight, aLeft, bLeft := p.right.Cross(a), p.right.Cross(b), p.left.Cross(a), p.left.Cross(b)
	if bRight <= 0 || aLeft >= 0 {
		return s, false
	}
	seen := s
	if aRight < 0 {
		seen.A = s.A.Lerp(s.B, aRight/(aRight-bRight))
	}
	if bLeft > 0 {
		seen.B = s.A.Lerp(s.B, aLeft/(aLeft-bLeft))
	}
	return seen, true
}

// refractThrough offers each of an edge's posts the way by the best point of the gate.
func (j *job) refractThrough(p *passage, twin int32, whole geom.Segment, posts []post) {
	made, last := int32(none), geom.Vec{}
	for i := range posts {
		post := &posts[i]
		if p.cost+float64(p.origin.Dist(post.at)*min(p.price, p.beyond)) >= post.cost {
			continue
		}
		via, cost := p.wayTo(post.at)
		if !improves(cost, post.cost) {
			continue
		}
		if made == none || via != last {
			made, last = j.openWindow(window{gate: whole, price: p.beyond, turn: j.turnOnGate(p, via), edge: twin}), via
		}
		j.claim(post, cost, made)
	}
}

// wayTo returns where the cheapest way to a point of the face passes the gate, and its cost.
func (p *passage) wayTo(to geom.Vec) (via geom.Vec, cost float64) {
	via = refract(p.gate, p.origin, to, p.price, p.beyond)
	return via, p.cost + float64(p.origin.Dist(via)*p.price) + float64(via.Dist(to)*p.beyond)
}

func (j *job) turnOnGate(p *passage, via geom.Vec) int32 {
	switch {
	case via.Dist(p.origin) <= onEdge:
		return p.turn
	case via == p.gate.A:
		return j.bendAt(p, 0)
	case via == p.gate.B:
		return j.bendAt(p, 1)
	}
	return j.addTurn(turn{via, p.cost + float64(p.origin.Dist(via)*p.price), p.turn, p.edge, none})
}

func (j *job) bendAt(p *passage, end int) int32 {
	if p.bends[end] == none {
		at := [2]geom.Vec{p.gate.A, p.gate.B}[end]
		p.bends[end] = j.addTurn(turn{at, p.cost + float64(p.origin.Dist(at)*p.price), p.turn, p.edge, none})
	}
	return p.bends[end]
}

func (j *job) openWindow(w window) int32 {
	j.weighted.windows = append(j.weighted.windows, w)
	return int32(len(j.weighted.windows) - 1)
}

// boundOf returns a cost that no path through a window undercuts.
func (j *job) boundOf(w *window) float64 {
	t := &j.trail[w.turn]
	if w.edge == none {
		return t.cost + j.estimate(t.at)
	}
	return t.cost + j.estimateThrough(t.at, w.gate) + float64((w.price-j.leastPrice)*w.gate.Dist(t.at))
}

// tryGoals offers a window to the goals in its face.
func (j *job) tryGoals(face int32, p *passage) {
	first, end := j.in(face)
	for index := first; index < end; index++ {
		g := &j.list[index]
		at := leastOn(g.Segment, func(at geom.Vec) float64 {
			_, cost := p.wayTo(at)
			return cost + j.errorAt(g, at)
		})
		via, cost := p.wayTo(at)
		if cost >= j.best.cost || g.link != none && !improves(cost, g.cost) {
			continue
		}
		from := p.turn
		if !p.straight || via == p.gate.A || via == p.gate.B {
			from = j.turnOnGate(p, via)
		}
		if exit := j.arrive(index, from, at, cost); exit != none {
			j.openWindow(window{turn: exit, edge: none})
		}
	}
}
