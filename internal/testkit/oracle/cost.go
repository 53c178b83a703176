package oracle

import (
	"cmp"
	"math"
	"slices"
)

// borderSteps is how many border points there are to a diagonal's length.
const borderSteps = 64

// Cost returns what a valid walk costs: along a border, on the cheaper side.
func (o *Oracle) Cost(walk []Point) float64 {
	total := 0.0
	for _, step := range lineEdges(walk) {
		total += o.stepCost(step)
	}
	return total
}

func (o *Oracle) stepCost(step edge) float64 {
	total := 0.0
	for _, piece := range step.cut(o.borders, o.give) {
		left, right := piece.beside(piece.at(0.5), o.give)
		if cost := o.costAt(left); cost == o.costAt(right) {
			total += cost * piece.length()
			continue
		}
		for _, part := range piece.cut(o.walls, o.give) {
			total += o.borderCost(part) * part.length()
		}
	}
	return total
}

// borderCost is that of a border's cheaper side, unless only the other is free,
// or the walk is beside a thin wall and on the other.
func (o *Oracle) borderCost(part edge) float64 {
	cheap, dear := part.beside(part.at(0.5), o.give)
	if o.costAt(cheap) > o.costAt(dear) {
		cheap, dear = dear, cheap
	}
	if middle := part.at(0.5); o.free(dear) && (!o.free(cheap) || o.free(middle) && !o.clear(middle, cheap)) {
		return o.costAt(dear)
	}
	return o.costAt(cheap)
}

func (o *Oracle) costAt(p Point) float64 {
	for _, r := range slices.Backward(o.world.Regions) {
		if r.Polygon.holds(p) {
			return r.Cost
		}
	}
	return cmp.Or(o.world.GroundCost, 1)
}

// Cheapest returns the cost of the best way found between two walkable points,
// through regions and links, and whether there is one. It is the cost of a real
// way, so never under the optimum. The search runs over points spread along
// the regions' borders, then again over ever closer ones near those it took.
func (o *Oracle) Cheapest(from, to Point) (float64, bool) {
	spacing := o.diagonal / borderSteps
	if o.withCosts == nil {
		o.withCosts = o.newGraph(slices.Concat(o.corners, o.borderPoints(spacing)), o.world.Links, o.stepCost)
	}
	best := o.withCosts.arrive(o.withCosts.spread(from), to)
	for round := 0; round < 5 && len(o.borders) > 0 && best.parent != nil; round++ {
		spacing /= 3
		var nodes []Point
		for v := best.parent; v != nil; v = v.parent {
			nodes = append(append(nodes, v.at), o.borderPointsNear(v.at, spacing)...)
		}
		g := o.newGraph(nodes, o.world.Links, o.stepCost)
		best = g.arrive(g.spread(from), to)
	}
	return best.cost, best.parent != nil
}

func (o *Oracle) borderPoints(spacing float64) []Point {
	var spots []edge
	others := slices.Concat(o.borders, o.walls)
	for _, border := range o.borders {
		for _, piece := range border.cut(others, o.give) {
			steps := math.Ceil(piece.length() / spacing)
			for i := 0.0; i < steps; i++ {
				spots = append(spots, edge{piece.at(i / steps), piece.at((i + 1) / steps)})
			}
		}
	}
	var points []Point
	for _, p := range o.ends(spots) {
		points = append(points, o.perches(p)...)
	}
	return points
}

func (o *Oracle) borderPointsNear(p Point, spacing float64) []Point {
	var points []Point
	for _, border := range o.borders {
		if border.to(p) > o.give || border.length() == 0 {
			continue
		}
		for _, steps := range []float64{-3, -2, -1, 1, 2, 3} {
			if t := border.share(p) + steps*spacing/border.length(); t > 0 && t < 1 {
				points = append(points, o.perches(border.at(t))...)
			}
		}
	}
	return points
}
