package overlay

import "github.com/gridless/gridless/internal/geometry/lattice"

// Rings is a set of closed curves, each in a layer. The zero Rings is empty.
type Rings struct {
	// Points holds the rings one after the other. Append a ring's, then call Close.
	Points []lattice.Point
	rings  []ring
}

type ring struct{ first, end, layer int32 }

// Close makes a ring of the points appended since the last call.
func (r *Rings) Close(layer int32) {
	first := int32(0)
	if len(r.rings) > 0 {
		first = r.rings[len(r.rings)-1].end
	}
	r.rings = append(r.rings, ring{first, int32(len(r.Points)), layer})
}

func (r ring) after(i int32) int32 {
	if i+1 == r.end {
		return r.first
	}
	return i + 1
}

// segments lists the edges that have a length.
func (r *Rings) segments() []segment {
	segments := make([]segment, 0, len(r.Points))
	for _, ring := range r.rings {
		for i := ring.first; i < ring.end; i++ {
			if a, b := r.Points[i], r.Points[ring.after(i)]; a != b {
				segments = append(segments, segment{a, b, i})
			}
		}
	}
	return segments
}

// A stop is a vertex that a segment is bent through.
type stop struct {
	segment, vertex int32
	// along orders the stops of one segment.
	along int64
}

func compareStops(a, b stop) int {
	if a.segment != b.segment {
		return int(a.segment - b.segment)
	}
	if a.along != b.along {
		return int((a.along-b.along)>>63 | 1)
	}
	return int(a.vertex - b.vertex)
}

func (s *segment) stopAt(p lattice.Point, vertex int32) stop {
	return stop{s.index, vertex, s.b.Sub(s.a).Dot(p.Sub(s.a))}
}
