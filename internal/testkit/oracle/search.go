package oracle

import (
	"cmp"
	"math"
	"slices"
)

func (o *Oracle) footGraph() *graph {
	if o.onFoot == nil {
		o.onFoot = o.newGraph(o.corners, nil, edge.length)
	}
	return o.onFoot
}

// Shortest returns the length of the shortest walk between two walkable points,
// links and costs aside, and whether there is one.
func (o *Oracle) Shortest(from, to Point) (float64, bool) {
	g := o.footGraph()
	end := g.arrive(g.spread(from), to)
	return end.cost, end.parent != nil
}

// NearestWalkable returns p if it is walkable, or else a walkable point nearest
// to it. It reports false if nothing is walkable.
func (o *Oracle) NearestWalkable(p Point) (Point, bool) { return o.nearest(p, o.Walkable) }

// NearestReachable returns p if it can be reached from a walkable point, on
// foot or by links and whatever the cost, or else the nearest point that can.
func (o *Oracle) NearestReachable(from, p Point) (Point, bool) {
	g := o.footGraph()
	if len(o.world.Links) > 0 {
		if o.withLinks == nil {
			o.withLinks = o.newGraph(o.corners, o.world.Links, edge.length)
		}
		g = o.withLinks
	}
	visits := g.spread(from)
	return o.nearest(p, func(q Point) bool { return g.arrive(visits, q).parent != nil })
}

func (o *Oracle) nearest(p Point, accept func(Point) bool) (Point, bool) {
	if accept(p) {
		return p, true
	}
	candidates := make([]Point, 0, len(o.walls))
	for _, w := range o.walls {
		candidates = append(candidates, w.foot(p))
	}
	slices.SortStableFunc(candidates, func(a, b Point) int { return cmp.Compare(a.to(p), b.to(p)) })
	if i := slices.IndexFunc(candidates, accept); i >= 0 {
		return candidates[i], true
	}
	return Point{}, false
}

// ToCollider returns the least travel + error of a walk that ends on a
// collider's grown outline, the error being the distance left to centre. It
// reports false if no stretch of that outline can be reached on foot; a lone
// point of it does not count.
func (o *Oracle) ToCollider(from Point, collider int, centre Point) (float64, bool) {
	var outline []edge
	for _, s := range o.solids[collider] {
		outline = append(outline, s.outline...)
	}
	visits, best := o.footGraph().spread(from), math.Inf(1)
	for _, w := range o.walls {
		if !touches(outline, w.at(0.5), o.keepOff) {
			continue
		}
		for _, v := range visits {
			end := w.halfway(v.at, centre)
			total := v.cost + v.at.to(end) + end.to(centre)
			if total < best && slices.ContainsFunc(o.perches(end), func(p Point) bool {
				return o.clear(v.at, p) && o.skirts(p, w)
			}) {
				best = total
			}
		}
	}
	return best, !math.IsInf(best, 1)
}

// skirts reports whether one can walk from p, beside a wall, to that wall's middle.
func (o *Oracle) skirts(p Point, w edge) bool {
	return len(o.follow([]Point{p}, edge{p, w.at(0.5)})) > 0
}

// halfway returns the point of e through which the way from p to q is shortest.
func (e edge) halfway(p, q Point) Point {
	offP, offQ := math.Abs(e.side(p)), math.Abs(e.side(q))
	if offP+offQ == 0 {
		return e.foot(p)
	}
	return e.foot(edge{p, q}.at(offP / (offP + offQ)))
}
