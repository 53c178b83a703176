package geom

import "github.com/paulmach/orb"

// FromPoint converts an orb point.
func FromPoint(p orb.Point) Vec { return Vec{p[0], p[1]} }

// FromPoints converts an orb ring, line string or multi-point.
func FromPoints(points []orb.Point) []Vec {
	out := make([]Vec, len(points))
	for i, p := range points {
		out[i] = FromPoint(p)
	}
	return out
}

// FromBound converts an orb bound.
func FromBound(b orb.Bound) Rect { return Rect{FromPoint(b.Min), FromPoint(b.Max)} }

// Point converts v to an orb point.
func (v Vec) Point() orb.Point { return orb.Point{v.X, v.Y} }

// Bound converts r to an orb bound.
func (r Rect) Bound() orb.Bound { return orb.Bound{Min: r.Min.Point(), Max: r.Max.Point()} }

// LineString converts points to an orb line string.
func LineString(points []Vec) orb.LineString {
	out := make(orb.LineString, len(points))
	for i, p := range points {
		out[i] = p.Point()
	}
	return out
}
