package lattice

import "github.com/gridless/gridless/geom"

// Box is an upright rectangle with its edges.
type Box struct{ Min, Max Point }

// BoxOf returns the least box that holds a and b.
func BoxOf(a, b Point) Box {
	return Box{Point{min(a.X, b.X), min(a.Y, b.Y)}, Point{max(a.X, b.X), max(a.Y, b.Y)}}
}

// Around returns a box that holds r, as far as the Limit allows.
func Around(r geom.Rect) Box {
	r = r.Grow(1)
	return Box{Round(r.Min), Round(r.Max)}
}

// Rect returns b as floats.
func (b Box) Rect() geom.Rect { return geom.Rect{Min: b.Min.Vec(), Max: b.Max.Vec()} }

// Contains reports whether p is in b.
func (b Box) Contains(p Point) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X && b.Min.Y <= p.Y && p.Y <= b.Max.Y
}

// Intersects reports whether b and c share a point.
func (b Box) Intersects(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Union returns the least box that holds b and c.
func (b Box) Union(c Box) Box {
	return Box{Point{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)}, Point{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)}}
}

// Grow returns b with each edge moved outward.
func (b Box) Grow(margin int32) Box {
	return Box{Point{b.Min.X - margin, b.Min.Y - margin}, Point{b.Max.X + margin, b.Max.Y + margin}}
}

// RightOf reports whether all of b is strictly right of the line from p to q.
func (b Box) RightOf(p, q Point) bool {
	leftmost := b.Min
	if q.X > p.X {
		leftmost.Y = b.Max.Y
	}
	if q.Y < p.Y {
		leftmost.X = b.Max.X
	}
	return Orient(p, q, leftmost) < 0
}

// Meets reports whether the segment pq has a point in b.
func (b Box) Meets(p, q Point) bool {
	return b.Intersects(BoxOf(p, q)) && !b.RightOf(p, q) && !b.RightOf(q, p)
}

// Overlaps reports whether b and c share an area.
func (b Box) Overlaps(c Box) bool {
	return b.Min.X < c.Max.X && c.Min.X < b.Max.X && b.Min.Y < c.Max.Y && c.Min.Y < b.Max.Y
}
