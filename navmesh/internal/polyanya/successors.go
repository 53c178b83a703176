package polyanya

import (
	"math/bits"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// lookAround starts nodes in every direction from a spot, which may be on an edge or a vertex.
func (e *Engine) lookAround(root int32, spot mesh.Spot) {
	e.fan = e.AppendFacesAt(e.fan[:0], spot)
	for _, face := range e.fan {
		if !e.mayEnter(face) {
			continue
		}
		e.enter(face, root, Cone{Apex: spot.At})
		sides := e.Sides(face)
		for i := range sides {
			a, b := sides[i].From.Sub(spot.At), sides[(i+1)%len(sides)].From.Sub(spot.At)
			if a.Cross(b) > 0 && e.mayCross(&sides[i]) {
				e.queue(node{root, sides[i].Twin, Cone{spot.At, a, b}}, a, b)
			}
		}
	}
}

// expand carries a node across its face, and on for as long as it doesn't split.
// It is false if the meter stopped it.
func (e *Engine) expand(n node) bool {
	for e.Meter.Spend() {
		if n.edge == none {
			e.lookAround(n.root, e.roots[n.root].link.Exit)
			return true
		}
		sides, entry := e.rings.Around(n.edge)
		face := n.edge - int32(entry)
		if e.looksAtAll || e.Goals.MayHold(face) {
			e.visit(n, face)
		}
		// The far sides run from the node's right round to its left. A ray that enters
		// at a corner, and lights the side next to it, has nothing behind it.
		near := mesh.After(entry, sides)
		first, end, open, flags := n.light(sides, near)
		if first != near && sides[near].Flags&mesh.Reflex != 0 && n.Right.Cross(sides[near].From.Sub(n.Apex)) == 0 {
			e.turnRight(n.root, n.Apex, n.Right, face, sides, near)
		}
		if end != entry && sides[entry].Flags&mesh.Reflex != 0 && n.Left.Cross(sides[entry].From.Sub(n.Apex)) == 0 {
			e.turnLeft(n.root, n.Apex, n.Left, face, sides, entry)
		}
		if flags&mesh.DeadEnd != 0 || e.Mixed {
			open = e.crossable(sides, open)
		}
		if open == 0 || open&(open-1) != 0 {
			for ; open != 0; open &= open - 1 {
				e.queueSide(n, sides, bits.TrailingZeros32(open))
			}
			return true
		}
		i := bits.TrailingZeros32(open)
		next := mesh.After(i, sides)
		a, b := sides[i].From.Sub(n.Apex), sides[next].From.Sub(n.Apex)
		if n.edge = sides[i].Twin; i != first {
			n.Right = a
		}
		if next != end {
			n.Left = b
		}
		// A weighted search seldom comes back to a node that looks past the goal.
		if e.Slack > 0 && !n.holds(e.toward) {
			e.queue(n, a, b)
			return true
		}
	}
	e.held = n
	return false
}

func (e *Engine) visit(n node, face int32) {
	if e.Matters(face) {
		e.enter(face, n.root, n.Cone)
	}
	if e.KeepsPartial {
		e.keepPartial(n)
	}
}

// light finds the sides that a cone lights, from its right, which is at or after some side: first, up to end.
// open has a bit for each that is no wall, and flags are those of all.
func (c Cone) light(sides []mesh.Edge, from int) (first, end int, open uint32, flags mesh.Flags) {
	first, end = from, mesh.After(from, sides)
	for c.Right.Cross(sides[end].From.Sub(c.Apex)) <= 0 {
		first, end = end, mesh.After(end, sides)
	}
	for i := first; ; i, end = end, mesh.After(end, sides) {
		open |= ^uint32(sides[i].Twin) >> 31 << (i & 31)
		flags |= sides[i].Flags
		if c.Left.Cross(sides[end].From.Sub(c.Apex)) >= 0 {
			return first, end, open, flags
		}
	}
}

// crossable returns those of a set of sides that may be crossed.
func (e *Engine) crossable(sides []mesh.Edge, set uint32) uint32 {
	for left := set; left != 0; left &= left - 1 {
		if !e.mayCross(&sides[bits.TrailingZeros32(left)]) {
			set &^= left & -left
		}
	}
	return set
}

// queueSide queues what a node lights of a side.
func (e *Engine) queueSide(n node, sides []mesh.Edge, from int) {
	a, b := sides[from].From.Sub(n.Apex), sides[mesh.After(from, sides)].From.Sub(n.Apex)
	if n.edge = sides[from].Twin; n.Right.Cross(a) >= 0 {
		n.Right = a
	}
	if n.Left.Cross(b) <= 0 {
		n.Left = b
	}
	e.queue(n, a, b)
}

// turnRight looks round the corner at which a node's right ray enters a face,
// through all the faces that fan out from it behind the ray.
func (e *Engine) turnRight(from int32, apex, ray lattice.Point, face int32, sides []mesh.Edge, i int) {
	at := sides[i].From
	if behind := ray.Cross(sides[mesh.After(i, sides)].From.Sub(at)); behind > 0 || behind == 0 && sides[i].Twin == none {
		return
	}
	root := e.turnAt(face+int32(i), at, from, apex)
	for first := true; root != none; first = false {
		if e.Matters(face) {
			// Only what is behind the ray, or a weighted search could end on a walk that isn't taut.
			cone := Cone{Apex: at}
			if first {
				cone.Left = ray
			}
			e.enter(face, root, cone)
		}
		k := mesh.After(i, sides)
		for a, last := sides[k].From.Sub(at), mesh.Before(i, sides); k != last && (!first || ray.Cross(a) < 0); {
			next := mesh.After(k, sides)
			b := sides[next].From.Sub(at)
			if e.mayCross(&sides[k]) {
				left := b
				if first && ray.Cross(b) > 0 {
					left = ray
				}
				e.queue(node{root, sides[k].Twin, Cone{at, a, left}}, a, b)
			}
			k, a = next, b
		}
		if !e.mayCross(&sides[i]) {
			return
		}
		twin := sides[i].Twin
		sides, i = e.rings.Around(twin)
		face, i = twin-int32(i), mesh.After(i, sides)
	}
}

// turnLeft is turnRight's mirror image.
func (e *Engine) turnLeft(from int32, apex, ray lattice.Point, face int32, sides []mesh.Edge, i int) {
	at, last := sides[i].From, mesh.Before(i, sides)
	if behind := ray.Cross(sides[last].From.Sub(at)); behind < 0 || behind == 0 && sides[last].Twin == none {
		return
	}
	root := e.turnAt(face+int32(i), at, from, apex)
	for first := true; root != none; first = false {
		if e.Matters(face) {
			cone := Cone{Apex: at}
			if first {
				cone.Right = ray
			}
			e.enter(face, root, cone)
		}
		for k, b := mesh.Before(last, sides), sides[last].From.Sub(at); k != i && (!first || ray.Cross(b) > 0); k = mesh.Before(k, sides) {
			a := sides[k].From.Sub(at)
			if e.mayCross(&sides[k]) {
				right := a
				if first && ray.Cross(a) < 0 {
					right = ray
				}
				e.queue(node{root, sides[k].Twin, Cone{at, right, b}}, a, b)
			}
			b = a
		}
		if !e.mayCross(&sides[last]) {
			return
		}
		twin := sides[last].Twin
		sides, i = e.rings.Around(twin)
		face, last = twin-int32(i), mesh.Before(i, sides)
	}
}

// turnAt adds a root at the start of an edge, unless its corner has been reached
// as cheaply. Ties may go: wherever this way would lead, the other does too, or
// can be pulled tighter.
func (e *Engine) turnAt(edge int32, at lattice.Point, from int32, apex lattice.Point) int32 {
	if e.StraightOnly {
		return none
	}
	key, cost := e.keyOf(edge, at), e.roots[from].cost+float64(apex.Dist(at)*e.Rate)
	place := e.corners.find(key)
	rival := e.corners.slots[place].root
	if rival != 0 && e.roots[rival].cost <= cost+float64(sameCost*e.Rate) {
		return none
	}
	floor := 0.0
	if e.Lessons != nil {
		floor = max(e.roots[from].floor, cost+e.Lessons.rest(e.Corner(edge)))
	}
	added := e.addRoot(root{at: at.Vec(), cost: cost, floor: floor, parent: from, edge: edge, face: none})
	if rival == 0 {
		e.corners.add(place, cornerSlot{key, added})
	} else {
		e.roots[rival].isBeaten, e.corners.slots[place].root = true, added
	}
	return added
}

func (e *Engine) mayCross(edge *mesh.Edge) bool {
	if edge.Flags&mesh.DeadEnd == 0 && !e.Mixed {
		return edge.Twin != none
	}
	return e.mayCrossInto(edge)
}

// mayCrossInto is apart so that mayCross is inlined.
func (e *Engine) mayCrossInto(edge *mesh.Edge) bool {
	return e.WorthCrossing(edge) && e.mayEnter(e.FaceOf(edge.Twin))
}
