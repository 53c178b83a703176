package geom

import "fmt"

// Rect is an upright rectangle. Its edges belong to it.
type Rect struct{ Min, Max Vec }

// R returns the rectangle with corners (x0, y0) and (x1, y1), in either order.
func R(x0, y0, x1, y1 float64) Rect {
	return Rect{Vec{min(x0, x1), min(y0, y1)}, Vec{max(x0, x1), max(y0, y1)}}
}

// BoundsOf returns the least rectangle that holds the points; of none, the zero Rect.
func BoundsOf(points ...Vec) Rect {
	if len(points) == 0 {
		return Rect{}
	}
	r := Rect{points[0], points[0]}
	for _, p := range points[1:] {
		r = r.Union(Rect{p, p})
	}
	return r
}

// Size returns the width and the height.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Center returns the middle of r.
func (r Rect) Center() Vec { return r.Min.Lerp(r.Max, 0.5) }

// Diagonal returns the distance between opposite corners.
func (r Rect) Diagonal() float64 { return r.Min.Dist(r.Max) }

// Corners returns the corners from Min on, going toward +X first.
func (r Rect) Corners() [4]Vec {
	return [4]Vec{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
}

// Contains reports whether p is in r or on its edge.
func (r Rect) Contains(p Vec) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Intersects reports whether r and s overlap or touch.
func (r Rect) Intersects(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}

// Union returns the least rectangle that holds both r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{Vec{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)}, Vec{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)}}
}

// Grow returns r with each edge moved outward by margin.
func (r Rect) Grow(margin float64) Rect {
	margin = float64(margin) // The caller's product must not fuse with these sums.
	return Rect{Vec{r.Min.X - margin, r.Min.Y - margin}, Vec{r.Max.X + margin, r.Max.Y + margin}}
}

// Nearest returns the point of r that is nearest to p.
func (r Rect) Nearest(p Vec) Vec {
	return Vec{min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y)}
}

// String formats r as "[min x, min y, max x, max y]".
func (r Rect) String() string {
	return fmt.Sprintf("[%g, %g, %g, %g]", r.Min.X, r.Min.Y, r.Max.X, r.Max.Y)
}
