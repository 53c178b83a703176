package mesh

import (
	"math"
	"math/bits"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// A strip is the rectangle that reaches a width beyond a line on all four sides.
// In its frame, X is the distance along the line and Y that to the left of it.
type strip struct {
	origin, ahead geom.Vec
	length, width float64
	// start and end are the line's on the lattice. A point is surely outside the
	// strip's width if its orientation from them is beyond clear.
	start, end lattice.Point
	clear      int64
	// At the very end of a seam, a line may take the deck or pass by it. It passes by, and sets
	// passedSeam, unless takesSeams is set.
	takesSeams, passedSeam bool
}

func newStrip(line geom.Segment, width float64) strip {
	along := line.B.Sub(line.A)
	s := strip{origin: line.A, ahead: geom.V(1, 0), length: along.Len(), width: width, start: lattice.Round(line.A), end: lattice.Round(line.B), clear: math.MaxInt64}
	if s.length > 0 {
		s.ahead = along.Scale(1 / s.length)
	}
	// Rounding the ends turns the line by under 2 in its length, and no vertex is 2 Limits away.
	if s.length > jog && s.end.Vec().Dist(line.B) < 1 {
		s.clear = int64(float64((width+1)*(s.length+2)) + 4*lattice.Limit)
	}
	return s
}

func (s *strip) along(p lattice.Point) float64 { return s.ahead.Dot(p.Vec().Sub(s.origin)) }

func (s *strip) across(p lattice.Point) float64 { return s.ahead.Cross(p.Vec().Sub(s.origin)) }

// sideOf is 1 left of the strip, 2 right of it, and 0 within its width.
func (s *strip) sideOf(across float64) uint64 {
	return math.Float64bits(s.width-across)>>63 | math.Float64bits(s.width+across)>>63<<1
}

// clip cuts an edge, which must not lie all to one side, off at the strip's sides.
func (s *strip) clip(a, b geom.Vec) (geom.Vec, geom.Vec) {
	slope := (b.X - a.X) / (b.Y - a.Y)
	if math.Abs(a.Y) > s.width {
		y := math.Copysign(s.width, a.Y)
		a = geom.Vec{X: a.X + float64((y-a.Y)*slope), Y: y}
	}
	if math.Abs(b.Y) > s.width {
		y := math.Copysign(s.width, b.Y)
		b = geom.Vec{X: b.X + float64((y-b.Y)*slope), Y: y}
	}
	return a, b
}

// A span is the stretch of a line that runs in or beside a face, or several of one region.
type span struct {
	Run
	// side is +1 or −1 if the face keeps to the left or the right of the line. It is set only among thin walls.
	side int32
}

// An entrance is the half-edge by which a face is entered.
type entrance struct {
	face, edge int32
	// marked is set if the face is already in the set of those seen.
	marked bool
	// from is where the edge begins along the strip, if it cuts that and is crossed forward; else +Inf.
	from float64
}

// passThrough skips the faces that a strip crosses from one cutting edge to another,
// into a face of the same region. Most are such, and whole numbers tell so quickly.
func (m *Mesh) passThrough(st *strip, in *entrance) (sides []Edge, region int32) {
	ahead := st.end.Sub(st.start)
	sides, region = m.Sides(in.face), m.Region(in.face)
	for in.from <= math.MaxFloat64 {
		// The entrance runs from left to right, and the way out is the next edge that runs back.
		exit, next, right, left := 0, int(in.edge-in.face), int64(0), int64(0)
		for range sides {
			if exit, next, right = next, next+1, left; next == len(sides) {
				next = 0
			}
			if left = ahead.Cross(sides[next].From.Sub(st.start)); left >= 0 {
				break
			}
		}
		twin := sides[exit].Twin
		if left <= st.clear || right >= -st.clear || twin == None || lattice.Orient(sides[exit].From, sides[next].From, st.end) >= 0 {
			break
		}
		face := m.FaceOf(twin)
		if m.Region(face) != region {
			break
		}
		in.face, in.edge, sides = face, twin, m.Sides(face)
	}
	return sides, region
}

// sweepStrip lists the spans of the faces that are joined to the starts within a strip.
// An edge that crosses from side to side cuts the strip in two, so no flood comes
// round to it again: only faces with a vertex in the strip need be marked as seen.
func (m *Mesh) sweepStrip(s *scratch, st *strip, starts []Spot) {
	spans, open, width := s.spans[:0], s.entrances[:0], st.width
	s.hugged = s.hugged[:0]
	for _, spot := range starts {
		if s.Add(spot.Face) {
			open = append(open, entrance{spot.Face, None, true, math.Inf(1)})
		}
	}
	for len(open) > 0 {
		in := open[len(open)-1]
		open = open[:len(open)-1]
		sides, region := m.passThrough(st, &in)
		from, to, known := in.from, math.Inf(-1), len(open)
		left, right, entered := false, false, uint64(0)
		if in.from <= math.MaxFloat64 {
			left, right, entered = true, true, 1<<(2*(in.edge-in.face))
		}
		// Two bits for each vertex tell its side, so that the edges that meet the strip are found with no branch.
		var begins uint64
		for i := len(sides) - 1; i >= 0; i-- {
			begins = begins<<2 | st.sideOf(st.across(sides[i].From))
		}
		const lowBits = 0x5555_5555_5555_5555
		last := 2 * (len(sides) - 1)
		ends := begins>>2 | begins&3<<last
		same := begins & ends
		for meeting := ^(same | same>>1 | entered) & lowBits & (2<<last - 1); meeting != 0; meeting &= meeting - 1 {
			bit := bits.TrailingZeros64(meeting)
			i, cuts := bit/2, (begins|ends)>>bit&3 == 3
			p, q := sides[i].From, sides[0].From
			if bit < last {
				q = sides[i+1].From
			}
			a, b := geom.Vec{X: st.along(p), Y: st.across(p)}, geom.Vec{X: st.along(q), Y: st.across(q)}
			if !cuts && !in.marked {
				if in.marked = s.Add(in.face); !in.marked {
					open, from = open[:known], math.Inf(1)
					break
				}
			}
			a, b = st.clip(a, b)
			low, high := min(a.X, b.X), max(a.X, b.X)
			from, to = min(from, low), max(to, high)
			twin := sides[i].Twin
			if m.ThinWalls {
				if left, right = left || max(a.Y, b.Y) >= 0, right || min(a.Y, b.Y) <= 0; twin == None && high-low > 2*width {
					s.hugged = append(s.hugged, geom.Segment{A: a, B: b})
				}
			}
			if sides[i].Flags&Seam != 0 && !cuts && !st.takesSeams && a.Dist(b) < 8*width {
				st.passedSeam = true
			} else if twin != None && in.face+int32(i) != in.edge && high >= -width && low <= st.length+width {
				if next := m.FaceOf(twin); cuts && a.Y < 0 {
					open = append(open, entrance{next, twin, false, low})
				} else if cuts || s.Add(next) {
					open = append(open, entrance{next, twin, !cuts, math.Inf(1)})
				}
			}
		}
		if from > to {
			continue
		}
		one := span{Run: Run{From: from - width, To: to + width, Region: region}}
		if left && !right {
			one.side = 1
		} else if right && !left {
			one.side = -1
		}
		if n := len(spans) - 1; n >= 0 && spans[n].Region == one.Region && spans[n].side == one.side && one.From <= spans[n].To && spans[n].From <= one.To {
			spans[n].From, spans[n].To = min(spans[n].From, one.From), max(spans[n].To, one.To)
		} else {
			spans = append(spans, one)
		}
	}
	s.spans, s.entrances = spans, open
	s.shadeThinWalls()
}

// shadeThinWalls takes from the spans what lies behind a thin wall that the line
// hugs, and that the flood reached round the wall's end. A line on the wall's very
// middle may be walked on either side, and keeps both.
func (s *scratch) shadeThinWalls() {
	offset := func(wall geom.Segment, x float64) float64 {
		return wall.A.Lerp(wall.B, (x-wall.A.X)/(wall.B.X-wall.A.X)).Y
	}
	for _, left := range s.hugged {
		if left.A.X > left.B.X {
			continue
		}
		for _, right := range s.hugged {
			// Free ground lies left of a wall, so a thin wall's right face runs backward.
			from, to := max(left.A.X, right.B.X), min(left.B.X, right.A.X)
			if from >= to || offset(left, from) <= offset(right, from) {
				continue
			}
			first, last := offset(left, from)+offset(right, from), offset(left, to)+offset(right, to)
			if math.Abs(last) > math.Abs(first) {
				first = last
			}
			// The sum is two skins for a line on one face, and under 3 from rounding for one on the middle.
			if math.Abs(first) > lattice.Skin {
				s.occlude(int32(math.Copysign(1, first)), from, to)
			}
		}
	}
}

// occlude cuts a stretch out of the spans on one side of the line.
func (s *scratch) occlude(side int32, from, to float64) {
	for i := range s.spans {
		if one := s.spans[i]; one.side == side && one.From < to && from < one.To {
			if s.spans[i].To, one.From = from, to; one.From < one.To {
				s.spans = append(s.spans, one)
			}
		}
	}
}
