package contour

import (
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/overlay"
)

// Curves collects curves for an overlay, and remembers the user's points.
type Curves struct {
	overlay.Rings
	// Given has one entry for each of the rings' points.
	Given []*geom.Vec
}

// Add rounds a curve to the lattice and makes it a ring of a layer.
func (s *Curves) Add(curve []Vertex, layer int32) {
	s.Points, s.Given = slices.Grow(s.Points, len(curve)), slices.Grow(s.Given, len(curve))
	for _, v := range curve {
		s.Points, s.Given = append(s.Points, lattice.Round(v.At)), append(s.Given, v.Given)
	}
	s.Close(layer)
}

// vertices returns those of their overlay.
func (s *Curves) vertices(m *overlay.Map) []Vertex {
	vertices := make([]Vertex, len(m.Vertices))
	for i, p := range m.Vertices {
		vertices[i].At = p.Vec()
	}
	for i, vertex := range m.VertexOf {
		if vertex != overlay.NoVertex && s.Given[i] != nil && GivenFirst(s.Given[i], vertices[vertex].Given) {
			vertices[vertex].Given = s.Given[i]
		}
	}
	return vertices
}

// Strokes returns the outline of their overlay, which has two labels, with the greater to its left.
func (s *Curves) Strokes(m *overlay.Map) (strokes []Stroke) {
	vertices := s.vertices(m)
	for _, loop := range m.Loops() {
		ring := make([]Vertex, len(loop))
		for i, vertex := range loop {
			ring[i] = vertices[vertex]
		}
		strokes = append(strokes, Stroke{Ring: ring})
	}
	return strokes
}

// AppendFiller appends a curve that covers a crack and its ends, and so where several meet.
func (s *Curves) AppendFiller(dst []Vertex, crack overlay.Crack) []Vertex {
	out := s.Points[crack.Ends[0]].Sub(s.Points[crack.Ends[1]]).Vec().Unit().Scale(overlay.CrackWidth)
	for _, end := range crack.Ends {
		for _, offset := range [3]geom.Vec{out.Perp().Scale(-1), out, out.Perp()} {
			dst = append(dst, Vertex{s.Points[end].Vec().Add(offset), s.Given[end]})
		}
		out = out.Scale(-1)
	}
	return dst
}

// An Area is a union of polygons and strokes, as users give them.
type Area struct {
	Frame  *lattice.Frame
	curves Curves
	// outerOf has one entry a layer: its own number, or for a hole its polygon's.
	outerOf      []int32
	curve, spare []Vertex
}

// AddPolygon adds what is inside outer and in none of the holes, by the non-zero rule.
func (a *Area) AddPolygon(outer []geom.Vec, holes [][]geom.Vec) {
	layer := int32(len(a.outerOf))
	for _, ring := range append([][]geom.Vec{outer}, holes...) {
		a.curve = slices.Grow(a.curve[:0], len(ring))
		for i := range ring {
			a.curve = append(a.curve, Vertex{a.Frame.In(ring[i]), &ring[i]})
		}
		a.addCurve(layer)
	}
}

// AddStroke adds what a stroke's pen covers.
func (a *Area) AddStroke(s Stroke) {
	a.curve = s.Grow(a.curve[:0], 0, 0)
	a.addCurve(int32(len(a.outerOf)))
}

func (a *Area) addCurve(outer int32) {
	a.curve = Clip(a.curve, a.Frame.Guard, &a.spare)
	a.curves.Add(a.curve, int32(len(a.outerOf)))
	a.outerOf = append(a.outerOf, outer)
}

const (
	outside = iota
	inside
)

// Inside returns strokes that cover the area. Where an outer ring has no
// width, they are thin lines.
func (a *Area) Inside() ([]Stroke, error) {
	isHole := func(w overlay.Winding) bool { return a.outerOf[w.Layer] != w.Layer }
	m, err := a.curves.Overlay(overlay.Options{Label: a.label, Seam: func(label int32, beside, steps []overlay.Winding) bool {
		return label == outside && !slices.ContainsFunc(beside, isHole) && !slices.ContainsFunc(steps, isHole)
	}})
	if err != nil {
		return nil, err
	}
	strokes, vertices := a.curves.Strokes(m), a.curves.vertices(m)
	if len(strokes) == 1 {
		strokes[0].Whole = true
	}
	for _, seam := range m.Seams {
		strokes = append(strokes, Stroke{Ring: []Vertex{vertices[seam.A], vertices[seam.B]}, Thin: true})
	}
	return strokes, nil
}

func (a *Area) label(windings []overlay.Winding) int32 {
	for _, w := range windings {
		isItsHole := func(h overlay.Winding) bool { return h.Layer != w.Layer && a.outerOf[h.Layer] == w.Layer }
		if a.outerOf[w.Layer] == w.Layer && !slices.ContainsFunc(windings, isItsHole) {
			return inside
		}
	}
	return outside
}

// Convex returns the stroke of a ring that is strictly convex and within the guard,
// as most are, and so needs no overlay.
func Convex(frame *lattice.Frame, points []geom.Vec) (Stroke, bool) {
	ring := make([]Vertex, len(points))
	for i := range points {
		at := frame.In(points[i])
		if !frame.Guard.Contains(at) {
			return Stroke{}, false
		}
		ring[i] = Vertex{lattice.Round(at).Vec(), &points[i]}
	}
	if n := len(ring); n > 1 && ring[0].At == ring[n-1].At {
		ring = ring[:n-1]
	}
	n := len(ring)
	if n < 3 {
		return Stroke{}, false
	}
	// A convex ring turns one way throughout, and has one least point.
	lefts, rights, lows := 0, 0, 0
	before, p := lattice.Round(ring[n-2].At), lattice.Round(ring[n-1].At)
	for _, v := range ring {
		after := lattice.Round(v.At)
		if turn := lattice.Orient(before, p, after); turn > 0 {
			lefts++
		} else if turn < 0 {
			rights++
		}
		if p.Less(before) && p.Less(after) {
			lows++
		}
		before, p = p, after
	}
	if rights == n {
		slices.Reverse(ring)
	}
	return Stroke{Ring: ring, Whole: true}, lows == 1 && (lefts == n || rights == n)
}
