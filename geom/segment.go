package geom

// Segment is the straight line from A to B.
type Segment struct{ A, B Vec }

// Len returns the length of s.
func (s Segment) Len() float64 { return s.A.Dist(s.B) }

// Nearest returns the point of s that is nearest to p.
func (s Segment) Nearest(p Vec) Vec {
	along := s.B.Sub(s.A)
	reach, whole := p.Sub(s.A).Dot(along), along.Dot(along)
	switch {
	case reach <= 0:
		return s.A
	case reach >= whole:
		return s.B
	}
	return s.A.Add(along.Scale(reach / whole))
}

// Dist returns the distance from p to the nearest point of s.
func (s Segment) Dist(p Vec) float64 { return p.Dist(s.Nearest(p)) }
