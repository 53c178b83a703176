package overlay

import (
	"fmt"
	"slices"

	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/work"
)

// The crossings that one overlay may hold: so many, and so many more an edge.
const (
	freeCrossings    = 1_000_000
	crossingsPerEdge = 4
)

// A snapper does snap rounding (Hobby, 1999): each end and each crossing makes
// its pixel a vertex, and each segment is bent through the vertices whose
// pixels it meets. The pieces cross nowhere. What becomes of a segment in one
// place depends on nothing far away, which is what lets an edit stay local.
type snapper struct {
	vertices []lattice.Point
	meter    *work.Meter
	// vertexOf gives the vertex of each ring point that starts a segment.
	vertexOf []int32
	stops    []stop
	// spare counts down the crossings still allowed.
	spare   int
	crowded map[lattice.Point]int32
}

func snap(meter *work.Meter, rings *Rings) (*snapper, error) {
	segments := rings.segments()
	allowed := freeCrossings + crossingsPerEdge*len(segments)
	s := &snapper{
		vertices: make([]lattice.Point, 0, len(segments)+len(segments)/8+4),
		meter:    meter,
		vertexOf: slices.Repeat([]int32{NoVertex}, len(rings.Points)),
		spare:    allowed,
	}
	forEachLeaf(meter, segments, 1, s.snapCell)
	if s.spare < 0 {
		return nil, fmt.Errorf("outlines cross each other more than %d times (the limit is %d, and %d more an edge)", allowed, freeCrossings, crossingsPerEdge)
	}
	work.SortFunc(meter, s.stops, compareStops)
	return s, nil
}

func (s *snapper) snapCell(cell lattice.Box, segments []segment) bool {
	first := len(s.vertices)
	s.crowded = nil
	for i := range segments {
		if seg := &segments[i]; cell.Contains(seg.a) {
			s.vertexOf[seg.index] = s.vertexAt(seg.a, first)
		}
	}
	for i := range segments {
		one := &segments[i]
		s.meter.Spend(1 + i/32)
		box := one.box()
		for j := range segments[:i] {
			other := &segments[j]
			if !box.Intersects(other.box()) {
				continue
			}
			if p, ok := lattice.Crossing(one.a, one.b, other.a, other.b); ok && cell.Contains(p) {
				s.vertexAt(p, first)
				if s.spare--; s.spare < 0 {
					return false
				}
			}
		}
	}
	for i := range segments {
		seg := &segments[i]
		box := seg.box()
		for v, p := range s.vertices[first:] {
			if box.Contains(p) && p != seg.a && p != seg.b && lattice.MeetsPixel(seg.a, seg.b, p) {
				s.stops = append(s.stops, seg.stopAt(p, int32(first+v)))
			}
		}
	}
	return true
}

// vertexAt finds p among the vertices from first on, or adds it.
func (s *snapper) vertexAt(p lattice.Point, first int) int32 {
	const scanned = 64
	if i := slices.Index(s.vertices[first:min(len(s.vertices), first+scanned)], p); i >= 0 {
		return int32(first + i)
	}
	vertex := int32(len(s.vertices))
	if len(s.vertices)-first >= scanned {
		if known, ok := s.crowded[p]; ok {
			return known
		}
		if s.crowded == nil {
			s.crowded = map[lattice.Point]int32{}
		}
		s.crowded[p] = vertex
	}
	s.vertices = append(s.vertices, p)
	return vertex
}

// forEachPiece visits the rounded rings, piece by piece.
func (s *snapper) forEachPiece(rings *Rings, visit func(from, to, layer int32) error) error {
	stops := s.stops
	for _, ring := range rings.rings {
		start, at := int32(-1), int32(-1)
		reach := func(vertex int32) (err error) {
			if at < 0 {
				start = vertex
			} else {
				err = visit(at, vertex, ring.layer)
			}
			at = vertex
			return err
		}
		for i := ring.first; i < ring.end; i++ {
			if rings.Points[i] == rings.Points[ring.after(i)] {
				continue
			}
			if err := reach(s.vertexOf[i]); err != nil {
				return err
			}
			for ; len(stops) > 0 && stops[0].segment == i; stops = stops[1:] {
				if err := reach(stops[0].vertex); err != nil {
					return err
				}
			}
		}
		if start >= 0 {
			if err := reach(start); err != nil {
				return err
			}
		}
	}
	return nil
}
