package oracle

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// perches returns free points that stand for p: some on every patch of ground
// that p touches.
func (o *Oracle) perches(p Point) []Point {
	var perches []Point
	near := o.wallsAt(p, o.give)
	for _, w := range near {
		left, right := w.beside(w.foot(p), o.standOff)
		perches = append(perches, left, right)
	}
	perches = slices.DeleteFunc(append(perches, p), func(q Point) bool { return !o.free(q) })
	for _, end := range o.ends(near) {
		if end.to(p) <= 2*o.give {
			perches = append(perches, o.wedgePoints(end, 1e-3)...)
		}
	}
	return perches
}

// Walkable reports whether p is on free ground or on its outline.
func (o *Oracle) Walkable(p Point) bool { return len(o.perches(p)) > 0 }

// TwoSided reports whether separate patches of ground touch p, as on a thin
// wall or a point contact. A walk from or to such a point may take either side.
func (o *Oracle) TwoSided(p Point) bool {
	perches := o.perches(p)
	return len(perches) > 1 && len(o.follow(perches[:1], edge{p, p})) < len(perches)
}

// Check says what is wrong with a walk, if anything. A walk is valid if one
// that touches nothing runs right beside it all the way.
func (o *Oracle) Check(walk []Point) error {
	if len(walk) == 0 {
		return errors.New("the walk has no points")
	}
	beside := o.perches(walk[0])
	if len(beside) == 0 {
		return fmt.Errorf("the walk starts at %v, which is blocked", walk[0])
	}
	for i, step := range lineEdges(walk) {
		if beside = o.follow(beside, step); len(beside) == 0 {
			return fmt.Errorf("step %d, from %v to %v, is blocked", i, step.a, step.b)
		}
	}
	return nil
}

// follow returns the perches of a step's end that can be reached from some of
// its start without leaving the step's side.
func (o *Oracle) follow(from []Point, step edge) []Point {
	ends := o.perches(step.b)
	waiting := slices.Clone(ends)
	for _, c := range o.corners {
		if step.to(c) <= 2*o.give {
			waiting = append(waiting, c)
		}
	}
	for reached := slices.Clone(from); len(reached) > 0; reached = reached[1:] {
		waiting = slices.DeleteFunc(waiting, func(p Point) bool {
			seen := o.clear(reached[0], p)
			if seen {
				reached = append(reached, p)
			}
			return seen
		})
	}
	return slices.DeleteFunc(ends, func(p Point) bool { return slices.Contains(waiting, p) })
}

// Clearance returns the least distance from a valid walk to any collider, floor
// edge or bound, with true curves and without the agent's radius.
func (o *Oracle) Clearance(walk []Point) float64 {
	least := math.Inf(1)
	for _, step := range lineEdges(walk) {
		for _, c := range o.cores {
			for _, e := range c.edges {
				if !step.farFrom(e, max(0, least+c.radius)) {
					least = min(least, step.toEdge(e)-c.radius)
				}
			}
		}
	}
	return least
}

// Gap returns the distance from a walkable point to a collider, with true
// curves and without the agent's radius.
func (o *Oracle) Gap(p Point, collider int) float64 {
	least := math.Inf(1)
	for _, polygon := range o.world.Colliders[collider].Polygons {
		for _, e := range polygon.edges() {
			least = min(least, e.to(p))
		}
	}
	for _, s := range o.world.Colliders[collider].Strokes {
		for _, e := range lineEdges(s.Line) {
			least = min(least, e.to(p)-s.Radius)
		}
	}
	return least
}

// Length returns the length of a walk.
func Length(walk []Point) float64 {
	total := 0.0
	for _, step := range lineEdges(walk) {
		total += step.length()
	}
	return total
}
