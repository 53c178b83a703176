package oracle

import (
	"math"
	"slices"
)

// A Point converts to and from geom.Vec, and shares no code with it.
type Point struct{ X, Y float64 }

func (p Point) plus(q Point) Point    { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float64) Point { return Point{p.X * k, p.Y * k} }
func (p Point) dot(q Point) float64   { return p.X*q.X + p.Y*q.Y }
func (p Point) cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }
func (p Point) to(q Point) float64    { return math.Sqrt(p.minus(q).dot(p.minus(q))) }

func polar(angle, length float64) Point {
	return Point{length * math.Cos(angle), length * math.Sin(angle)}
}

// An edge is the straight line from a to b.
type edge struct{ a, b Point }

func (e edge) length() float64      { return e.a.to(e.b) }
func (e edge) at(t float64) Point   { return e.a.plus(e.b.minus(e.a).times(t)) }
func (e edge) side(p Point) float64 { return e.b.minus(e.a).cross(p.minus(e.a)) }
func (e edge) foot(p Point) Point   { return e.at(e.share(p)) }
func (e edge) to(p Point) float64   { return e.foot(p).to(p) }

// share tells how far along e, from 0 to 1, the point nearest to p lies.
func (e edge) share(p Point) float64 {
	d := e.b.minus(e.a)
	if d.dot(d) == 0 {
		return 0
	}
	return max(0, min(1, p.minus(e.a).dot(d)/d.dot(d)))
}

// beside returns the two points at a distance from p, at right angles to e.
func (e edge) beside(p Point, distance float64) (Point, Point) {
	n := Point{e.a.Y - e.b.Y, e.b.X - e.a.X}.times(distance / e.length())
	return p.plus(n), p.minus(n)
}

// crossing tells how far along e it passes from one side of f to the other.
func (e edge) crossing(f edge) (float64, bool) {
	a, b := f.side(e.a), f.side(e.b)
	if a*b >= 0 || e.side(f.a)*e.side(f.b) >= 0 {
		return 0, false
	}
	t := a / (a - b)
	// Between edges in one line, rounding alone decides the four signs.
	return t, f.to(e.at(t)) <= 1e-6*f.length()
}

func (e edge) toEdge(f edge) float64 {
	if _, crosses := e.crossing(f); crosses {
		return 0
	}
	return min(e.to(f.a), e.to(f.b), f.to(e.a), f.to(e.b))
}

// farFrom is a cheap proof that two edges stay more than margin apart.
func (e edge) farFrom(f edge, margin float64) bool {
	apart := func(a, b, c, d float64) bool {
		return a+margin < c && a+margin < d && b+margin < c && b+margin < d ||
			c+margin < a && c+margin < b && d+margin < a && d+margin < b
	}
	return apart(e.a.X, e.b.X, f.a.X, f.b.X) || apart(e.a.Y, e.b.Y, f.a.Y, f.b.Y)
}

// mayTouch is false only if p is more than margin from the box that e spans.
func (e edge) mayTouch(p Point, margin float64) bool {
	return (e.a.X-p.X)*(e.b.X-p.X) <= margin*(margin+math.Abs(e.b.X-e.a.X)) && (e.a.Y-p.Y)*(e.b.Y-p.Y) <= margin*(margin+math.Abs(e.b.Y-e.a.Y))
}

// cut divides e wherever one of the others crosses it or ends within weld of it.
func (e edge) cut(others []edge, weld float64) []edge {
	shares, margin := append(make([]float64, 0, 16), 0, 1), weld*e.length()
	for _, f := range others {
		if s, t := e.side(f.a), e.side(f.b); s > margin && t > margin || s < -margin && t < -margin || e.farFrom(f, weld) {
			continue
		}
		if t, crosses := e.crossing(f); crosses {
			shares = append(shares, t)
		}
		for _, end := range []Point{f.a, f.b} {
			if e.to(end) <= weld {
				shares = append(shares, e.share(end))
			}
		}
	}
	slices.Sort(shares)
	var pieces []edge
	from := e.a
	for _, t := range shares {
		if to := e.at(t); from.to(to) > weld {
			pieces, from = append(pieces, edge{from, to}), to
		}
	}
	return pieces
}

func touches(edges []edge, p Point, margin float64) bool {
	return slices.ContainsFunc(edges, func(e edge) bool {
		return e.mayTouch(p, margin) && e.to(p) <= margin
	})
}

// lineEdges returns the steps of an open line; of a lone point, one of no length.
func lineEdges(line []Point) []edge {
	if len(line) == 1 {
		return []edge{{line[0], line[0]}}
	}
	var edges []edge
	for i := 1; i < len(line); i++ {
		edges = append(edges, edge{line[i-1], line[i]})
	}
	return edges
}

func ringEdges(rings ...[]Point) []edge {
	var edges []edge
	for _, ring := range rings {
		for i, p := range ring {
			edges = append(edges, edge{p, ring[(i+1)%len(ring)]})
		}
	}
	return edges
}

// winds applies the non-zero rule.
func winds(ring []Point, p Point) bool {
	turns := 0
	for i, a := range ring {
		e := edge{a, ring[(i+1)%len(ring)]}
		if e.a.Y <= p.Y && e.b.Y > p.Y && e.side(p) > 0 {
			turns++
		} else if e.a.Y > p.Y && e.b.Y <= p.Y && e.side(p) < 0 {
			turns--
		}
	}
	return turns != 0
}
