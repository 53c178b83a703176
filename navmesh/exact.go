package navmesh

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// exactSearch is the state of Polyanya, with which all ground costs the same.
//
// A view's sides are rays through mesh vertices, so every side test is exact
// and floats only order the queue. Views are closed and never of zero width:
// what lies along a ray beyond a corner is seen from that corner. Faces are
// strictly convex, so a turn is never in line with an edge that it looks through.
type exactSearch struct {
	views []view
	// spare lists the places in views that may be used again.
	spare []int32
	fan   []int32
	// straightOnly keeps the search from turning.
	straightOnly bool
}

// A view is what a turn sees through an edge. With no edge, it is all round a link's exit.
type view struct {
	turn, edge  int32
	origin      lattice.Point
	right, left lattice.Point
}

// sameCost is how little, in lattice steps, two ways to a corner may differ and tie.
const sameCost = 1e-6

func (j *job) searchExact() {
	s := &j.exact
	s.views, s.spare = s.views[:0], s.spare[:0]
	for _, start := range j.starts {
		j.lookAround(j.addTurn(turn{start.At.Vec(), 0, none, none, none}), start)
	}
	for j.open.Len() > 0 && j.expanded <= j.budget {
		bound, index := j.open.Pop()
		if bound >= j.best.cost {
			return
		}
		v := s.views[index]
		s.spare = append(s.spare, index)
		switch t := &j.trail[v.turn]; {
		case v.edge == none:
			j.lookAround(v.turn, j.Links[t.link].Exit)
		case (t.edge == none || j.marks[t.edge].value == v.turn) && !j.isOutrun(&v):
			j.expand(v)
		}
	}
}

// isOutrun reports whether all of a view's gate is reached more cheaply by way of
// an end of its edge, so that no best path uses it (Xin and Wang's filter).
func (j *job) isOutrun(v *view) bool {
	next := j.Next(v.edge)
	a, b := j.Edge(next).From.Sub(v.origin), j.Edge(v.edge).From.Sub(v.origin)
	return j.outruns(next, a, v.left, a, b, v.turn) || j.outruns(v.edge, b, v.right, a, b, v.turn)
}

// outruns tries the start of an edge against the gate's far end, which lies on a ray.
func (j *job) outruns(edge int32, at, ray, a, b lattice.Point, turn int32) bool {
	if j.Edge(edge).Flags&mesh.Reflex == 0 {
		return false
	}
	mark := j.marks[j.Corner(edge)]
	if mark.stamp != j.stamp || mark.value == none {
		return false
	}
	far := pointOn(ray, a, b)
	return j.trail[mark.value].cost+float64((far.Dist(at.Vec())+1)*j.leastPrice) < j.trail[turn].cost+float64(far.Len()*j.leastPrice)
}

// lookAround starts views in every direction from a spot, which may be on an edge or a vertex.
func (j *job) lookAround(turn int32, spot mesh.Spot) {
	j.exact.fan = j.AppendFacesAt(j.exact.fan[:0], spot)
	for _, face := range j.exact.fan {
		j.enter(face, view{turn: turn, origin: spot.At})
		sides := j.Sides(face)
		for i := range sides {
			a, b := sides[i].From.Sub(spot.At), sides[(i+1)%len(sides)].From.Sub(spot.At)
			if a.Cross(b) > 0 && j.worthCrossing(&sides[i]) {
				j.queue(view{turn, sides[i].Twin, spot.At, a, b}, a, b)
			}
		}
	}
}

// expand carries a view across its face, and on for as long as it doesn't split.
func (j *job) expand(v view) {
	for j.spend() {
		index := int(j.Edge(v.edge).Index)
		face := v.edge - int32(index)
		sides := j.Sides(face)
		if j.mayHold(face) || j.watch != nil {
			j.enter(face, v)
		}
		if j.budget < math.MaxInt {
			from, to := j.Ends(v.edge)
			j.keepHope(v.turn, v.gate(to.Sub(v.origin), from.Sub(v.origin)), j.leastPrice)
		}
		// The far sides run from the view's right round to its left.
		i := after(index, sides)
		a := sides[i].From.Sub(v.origin)
		aOffRight := v.right.Cross(a)
		if aOffRight == 0 && sides[i].Flags&mesh.Reflex != 0 {
			j.turnRight(&v, face, i)
		}
		if v.left.Cross(sides[index].From.Sub(v.origin)) == 0 && sides[index].Flags&mesh.Reflex != 0 {
			j.turnLeft(&v, face, index)
		}
		var (
			onward           view
			onwardA, onwardB lattice.Point
			count            int
		)
		for i != index {
			next := after(i, sides)
			b := sides[next].From.Sub(v.origin)
			bOffRight, bOffLeft := v.right.Cross(b), v.left.Cross(b)
			if bOffRight > 0 && j.worthCrossing(&sides[i]) {
				if count++; count > 1 {
					j.queue(onward, onwardA, onwardB)
				}
				onward, onwardA, onwardB = view{v.turn, sides[i].Twin, v.origin, v.right, v.left}, a, b
				if aOffRight >= 0 {
					onward.right = a
				}
				if bOffLeft <= 0 {
					onward.left = b
				}
			}
			if bOffLeft >= 0 {
				break
			}
			i, a, aOffRight = next, b, bOffRight
		}
		if count != 1 {
			if count > 1 {
				j.queue(onward, onwardA, onwardB)
			}
			return
		}
		v = onward
	}
}

func after(i int, sides []mesh.Edge) int {
	if i+1 == len(sides) {
		return 0
	}
	return i + 1
}

func before(i int, sides []mesh.Edge) int {
	if i == 0 {
		return len(sides) - 1
	}
	return i - 1
}

// turnRight looks round the corner at which a view's right ray enters a face,
// through all the faces that fan out from it behind the ray.
func (j *job) turnRight(v *view, face int32, i int) {
	sides := j.Sides(face)
	at := sides[i].From
	if behind := v.right.Cross(sides[after(i, sides)].From.Sub(at)); behind > 0 || behind == 0 && sides[i].Twin == none {
		return
	}
	turn := j.turnAt(face+int32(i), at, v)
	for first := true; turn != none; first = false {
		if j.mayHold(face) || j.watch != nil {
			j.enter(face, view{turn: turn, origin: at})
		}
		k := after(i, sides)
		for a, last := sides[k].From.Sub(at), before(i, sides); k != last && (!first || v.right.Cross(a) < 0); {
			next := after(k, sides)
			b := sides[next].From.Sub(at)
			if j.worthCrossing(&sides[k]) {
				left := b
				if first && v.right.Cross(b) > 0 {
					left = v.right
				}
				j.queue(view{turn, sides[k].Twin, at, a, left}, a, b)
			}
			k, a = next, b
		}
		if !j.worthCrossing(&sides[i]) {
			return
		}
		twin := sides[i].Twin
		face = j.FaceOf(twin)
		sides = j.Sides(face)
		i = after(int(twin-face), sides)
	}
}

// turnLeft is turnRight's mirror image.
func (j *job) turnLeft(v *view, face int32, i int) {
	sides := j.Sides(face)
	at, last := sides[i].From, before(i, sides)
	if behind := v.left.Cross(sides[last].From.Sub(at)); behind < 0 || behind == 0 && sides[last].Twin == none {
		return
	}
	turn := j.turnAt(face+int32(i), at, v)
	for first := true; turn != none; first = false {
		if j.mayHold(face) || j.watch != nil {
			j.enter(face, view{turn: turn, origin: at})
		}
		for k, b := before(last, sides), sides[last].From.Sub(at); k != i && (!first || v.left.Cross(b) > 0); k = before(k, sides) {
			a := sides[k].From.Sub(at)
			if j.worthCrossing(&sides[k]) {
				right := a
				if first && v.left.Cross(a) < 0 {
					right = v.left
				}
				j.queue(view{turn, sides[k].Twin, at, right, b}, a, b)
			}
			b = a
		}
		if !j.worthCrossing(&sides[last]) {
			return
		}
		twin := sides[last].Twin
		face = j.FaceOf(twin)
		sides, i = j.Sides(face), int(twin-face)
		last = before(i, sides)
	}
}

// turnAt adds a turn at the start of an edge, unless its corner has been reached
// as cheaply. Ties may go: wherever this way would lead, the other does too, or
// can be pulled tighter.
func (j *job) turnAt(edge int32, at lattice.Point, v *view) int32 {
	if j.exact.straightOnly {
		return none
	}
	corner := j.Corner(edge)
	cost := j.trail[v.turn].cost + float64(v.origin.Dist(at)*j.leastPrice)
	mark := &j.marks[corner]
	if mark.stamp == j.stamp && j.trail[mark.value].cost <= cost+float64(sameCost*j.leastPrice) {
		return none
	}
	mark.stamp, mark.value = j.stamp, j.addTurn(turn{at.Vec(), cost, v.turn, corner, none})
	return mark.value
}

// queue adds a view through the edge from a to b, which are relative to its origin.
func (j *job) queue(v view, a, b lattice.Point) {
	var rest float64
	if len(j.aims) == 1 {
		rest = max(0, float64(v.distanceThrough(a, b, j.aims[0].at)*j.leastPrice)+j.leastRest)
	} else {
		rest = j.estimateThrough(v.origin.Vec(), v.gate(a, b))
	}
	j.push(v, j.trail[v.turn].cost+rest)
}

func (j *job) push(v view, bound float64) {
	if bound >= j.best.cost {
		return
	}
	s := &j.exact
	index := int32(len(s.views))
	if n := len(s.spare) - 1; n >= 0 {
		index, s.spare = s.spare[n], s.spare[:n]
		s.views[index] = v
	} else {
		s.views = append(s.views, v)
	}
	j.open.Push(bound, index)
}

// distanceThrough returns the length of the shortest way from the origin through
// the view's part of an edge to a point, other walls aside.
func (v *view) distanceThrough(a, b lattice.Point, to geom.Vec) float64 {
	to = to.Sub(v.origin.Vec())
	along := b.Sub(a).Vec()
	// A point on this side of the edge is as far as its mirror image.
	if depth := along.Cross(to.Sub(a.Vec())); depth > 0 {
		to = to.Sub(along.Perp().Scale(2 * depth / along.Dot(along)))
	}
	ray := v.right
	if ray.Vec().Cross(to) >= 0 {
		if ray = v.left; ray.Vec().Cross(to) <= 0 {
			return to.Len()
		}
	}
	end := pointOn(ray, a, b)
	return end.Len() + end.Dist(to)
}

// pointOn returns where a ray from the origin meets the edge from a to b.
func pointOn(ray, a, b lattice.Point) geom.Vec {
	if ray == a || ray == b {
		return ray.Vec()
	}
	return ray.Vec().Scale(float64(a.Cross(b)) / float64(ray.Cross(b.Sub(a))))
}

// gate returns the view's part of an edge.
func (v *view) gate(a, b lattice.Point) geom.Segment {
	origin := v.origin.Vec()
	return geom.Segment{A: origin.Add(pointOn(v.right, a, b)), B: origin.Add(pointOn(v.left, a, b))}
}

// enter tries the goals in a face. A view with no rays takes in all of it.
func (j *job) enter(face int32, v view) {
	if j.watch != nil {
		j.watch(face)
	}
	origin := v.origin.Vec()
	first, end := j.in(face)
	for index := first; index < end; index++ {
		at, ok := j.endOn(&j.list[index], &v)
		if !ok {
			continue
		}
		cost := j.trail[v.turn].cost + float64(origin.Dist(at)*j.leastPrice)
		if exit := j.arrive(index, v.turn, at, cost); exit != none {
			j.push(view{turn: exit, edge: none}, j.trail[exit].cost+j.estimate(j.trail[exit].at))
		}
	}
}

// endOn returns the best point of a goal that a view takes in, if there is any.
func (j *job) endOn(g *goal, v *view) (geom.Vec, bool) {
	seen, ok := v.clip(g.Segment)
	switch {
	case !ok:
		return geom.Vec{}, false
	case j.toCenter && g.isWall:
		return bestOn(seen, v.origin.Vec(), j.wishes[g.wish].at), true
	}
	return seen.Nearest(v.origin.Vec()), true
}

// clip returns the part of a segment that is between the view's rays.
func (v *view) clip(s geom.Segment) (geom.Segment, bool) {
	if s.A == s.B {
		p := lattice.Round(s.A).Sub(v.origin)
		return s, v.right.Cross(p) >= 0 && v.left.Cross(p) <= 0
	}
	for _, inward := range [2]geom.Vec{v.right.Vec().Perp(), v.left.Vec().Perp().Scale(-1)} {
		switch a, b := s.A.Sub(v.origin.Vec()).Dot(inward), s.B.Sub(v.origin.Vec()).Dot(inward); {
		case a < 0 && b < 0:
			return s, false
		case a < 0:
			s.A = s.A.Lerp(s.B, a/(a-b))
		case b < 0:
			s.B = s.A.Lerp(s.B, a/(a-b))
		}
	}
	return s, true
}
