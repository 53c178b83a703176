package collider

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"github.com/gridless/gridless/geom"
)

// A Shape is an area or a line on the ground: the union of its parts. It never
// changes, and shares no memory with the slices it was made from. Making one
// can't fail; a [World] refuses a bad one with the error of [Shape.Validate].
type Shape struct{ parts []Part }

// A Part is one polygon, circle or wall of a [Shape].
type Part struct {
	Form Form
	// Points is a polygon's outer ring, a circle's centre, or a wall's line.
	Points []geom.Vec
	// Holes are the rings cut out of a polygon.
	Holes [][]geom.Vec
	// Radius is a circle's radius, or half a wall's width.
	Radius float64
}

// Form tells how to read a [Part].
type Form uint8

// The forms of a part.
const (
	PolygonForm Form = iota
	CircleForm
	WallForm
)

// String returns "polygon", "circle" or "wall".
func (f Form) String() string {
	switch f {
	case CircleForm:
		return "circle"
	case WallForm:
		return "wall"
	}
	return "polygon"
}

// Polygon is the area inside outer and inside none of the holes. A ring may
// run either way, repeat points and cross itself (the non-zero rule). Where
// the outer ring has no width, it is a thin wall.
func Polygon(outer []geom.Vec, holes ...[]geom.Vec) Shape {
	return Shape{[]Part{Part{Points: outer, Holes: holes}.clone()}}
}

// Box is an upright rectangle.
func Box(r geom.Rect) Shape {
	corners := r.Corners()
	return Shape{[]Part{{Points: corners[:]}}}
}

// TurnedBox is a rectangle turned about its centre, +X toward +Y.
func TurnedBox(r geom.Rect, degrees float64) Shape {
	box, center := Box(r), r.Center()
	if degrees != 0 {
		for i, p := range box.parts[0].Points {
			box.parts[0].Points[i] = center.Add(p.Sub(center).Turn(degrees))
		}
	}
	return box
}

// Circle is a disc. It may act up to 2% larger than stated, never smaller.
func Circle(center geom.Vec, radius float64) Shape {
	return Shape{[]Part{{Form: CircleForm, Points: []geom.Vec{center}, Radius: radius}}}
}

// Wall is a line through the points, never filled even if it closes. With a
// width it has round ends and joints. With none it still can't be crossed.
func Wall(points []geom.Vec, width float64) Shape {
	return Shape{[]Part{{Form: WallForm, Points: slices.Clone(points), Radius: float64(width / 2)}}}
}

// Union is one shape that covers all the given ones.
func Union(shapes ...Shape) Shape {
	var all Shape
	for _, s := range shapes {
		all.parts = append(all.parts, s.parts...)
	}
	return all
}

// FromOrb converts any orb geometry. Rings, polygons and bounds are areas,
// line strings are thin walls, and points are circles of radius 0.
func FromOrb(g orb.Geometry) Shape {
	switch g := g.(type) {
	case orb.Point:
		return Circle(geom.FromPoint(g), 0)
	case orb.LineString:
		return Wall(geom.FromPoints(g), 0)
	case orb.Ring:
		return Polygon(geom.FromPoints(g))
	case orb.Bound:
		return Box(geom.FromBound(g))
	case orb.Polygon:
		if len(g) == 0 {
			return Shape{}
		}
		part := Part{Points: geom.FromPoints(g[0])}
		for _, hole := range g[1:] {
			part.Holes = append(part.Holes, geom.FromPoints(hole))
		}
		return Shape{[]Part{part}}
	case orb.MultiPoint:
		return unionOfOrb(g)
	case orb.MultiLineString:
		return unionOfOrb(g)
	case orb.MultiPolygon:
		return unionOfOrb(g)
	case orb.Collection:
		return unionOfOrb(g)
	}
	return Shape{}
}

func unionOfOrb[G orb.Geometry](members []G) Shape {
	var all Shape
	for _, g := range members {
		all.parts = append(all.parts, FromOrb(g).parts...)
	}
	return all
}

// Parts returns a copy of the shape's parts, for drawing or saving it.
func (s Shape) Parts() []Part {
	parts := make([]Part, len(s.parts))
	for i, part := range s.parts {
		parts[i] = part.clone()
	}
	return parts
}

func (p Part) clone() Part {
	p.Points, p.Holes = slices.Clone(p.Points), slices.Clone(p.Holes)
	for i, hole := range p.Holes {
		p.Holes[i] = slices.Clone(hole)
	}
	return p
}

// Moved returns the shape shifted by a displacement.
func (s Shape) Moved(by geom.Vec) Shape {
	parts := s.Parts()
	for _, part := range parts {
		for _, ring := range part.rings() {
			for i := range ring {
				ring[i] = ring[i].Add(by)
			}
		}
	}
	return Shape{parts}
}

func (p Part) rings() [][]geom.Vec { return append([][]geom.Vec{p.Points}, p.Holes...) }

// Bounds returns the least rectangle that holds the shape.
func (s Shape) Bounds() geom.Rect {
	var all geom.Rect
	for i, part := range s.parts {
		if r := geom.BoundsOf(part.Points...).Grow(part.Radius); i == 0 {
			all = r
		} else {
			all = all.Union(r)
		}
	}
	return all
}

// Validate says what, if anything, keeps the shape out of a world.
func (s Shape) Validate() error {
	if len(s.parts) == 0 {
		return errors.New("the shape is empty")
	}
	for i, part := range s.parts {
		if err := part.validate(); err != nil && len(s.parts) > 1 {
			return fmt.Errorf("part %d: %w", i, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (p Part) validate() error {
	if !(p.Radius >= 0) || math.IsInf(p.Radius, 0) {
		if p.Form == WallForm {
			return fmt.Errorf("the wall's width is %g; it must be a finite number, 0 or more", 2*p.Radius)
		}
		return fmt.Errorf("the circle's radius is %g; it must be a finite number, 0 or more", p.Radius)
	}
	least := [...]int{PolygonForm: 3, CircleForm: 1, WallForm: 2}[p.Form]
	for r := range 1 + len(p.Holes) {
		ring := p.Points
		if r > 0 {
			ring = p.Holes[r-1]
		}
		name := func() string {
			if r > 0 {
				return fmt.Sprintf("hole %d", r-1)
			}
			return "the " + p.Form.String()
		}
		if len(ring) < least {
			return fmt.Errorf("%s needs at least %d points, and has %d", name(), least, len(ring))
		}
		for i, point := range ring {
			if !point.IsFinite() {
				return fmt.Errorf("point %d of %s is %v; coordinates must be finite", i, name(), point)
			}
		}
	}
	return nil
}
