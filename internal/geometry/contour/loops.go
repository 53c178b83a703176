package contour

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/paulmach/orb"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// leastJog is the size, in lattice steps, under which a jog is no part of an outline. It is less than a skin.
const leastJog = 2

// Polygons joins the segments of an outline, which have the inside to their left, and returns it in world units.
// Ends need only meet to within rounding. It sorts the segments.
func Polygons(segments []geom.Segment, frame *lattice.Frame) orb.MultiPolygon {
	var outers, holes []loop
	var ring []geom.Vec
	next := chain(segments)
	for first := range segments {
		ring = ring[:0]
		for i := first; next[i] >= 0; {
			ring = append(ring, segments[i].A)
			i, next[i] = next[i], -1
		}
		if l := newLoop(ring); l.area > 0 {
			outers = append(outers, l)
		} else if l.area < 0 {
			holes = append(holes, l)
		}
	}
	// A hole belongs to the smallest ring round it.
	slices.SortStableFunc(outers, func(a, b loop) int { return cmp.Compare(b.area, a.area) })
	polygons := make(orb.MultiPolygon, len(outers))
	for i, outer := range outers {
		polygons[i] = orb.Polygon{outer.ring(frame)}
	}
	for _, hole := range holes {
		for i, outer := range slices.Backward(outers) {
			if outer.area > -hole.area && outer.bounds.Contains(hole.inner) && (i == 0 || Winding(outer.curve, hole.inner) != 0) {
				polygons[i] = append(polygons[i], hole.ring(frame))
				break
			}
		}
	}
	return polygons
}

// chain returns, for each segment, the one that follows it: that whose start is nearest to its end.
// The closest matches are made first, so that a loose end takes no start that is another's.
func chain(segments []geom.Segment) (next []int) {
	slices.SortFunc(segments, func(a, b geom.Segment) int {
		if a.A.X != b.A.X {
			return cmp.Compare(a.A.X, b.A.X)
		}
		return cmp.Compare(a.A.Y, b.A.Y)
	})
	next, isTaken := slices.Repeat([]int{-1}, len(segments)), make([]bool, len(segments))
	for reach, left := 1.0/1024, len(segments); left > 0; reach *= 16 {
		for i, s := range segments {
			if next[i] >= 0 {
				continue
			}
			k, least := sort.Search(len(segments), func(k int) bool { return segments[k].A.X >= s.B.X-reach }), reach
			for ; k < len(segments) && segments[k].A.X <= s.B.X+reach; k++ {
				if off := math.Abs(segments[k].A.X-s.B.X) + math.Abs(segments[k].A.Y-s.B.Y); off < least && !isTaken[k] {
					next[i], least = k, off
				}
			}
			if next[i] >= 0 {
				isTaken[next[i]], left = true, left-1
			}
		}
	}
	return next
}

// A loop has no area if it is a mere speck or crack.
type loop struct {
	curve  []Vertex
	bounds geom.Rect
	area   float64
	// inner is a point of the loop that no other one touches.
	inner geom.Vec
}

func newLoop(ring []geom.Vec) (l loop) {
	if len(ring) < 3 {
		return l
	}
	perimeter, longest, origin := 0.0, 0.0, ring[0]
	l.bounds = geom.BoundsOf(ring...)
	for i, at := range ring {
		next := ring[(i+1)%len(ring)]
		length := at.Dist(next)
		l.area, perimeter = l.area+float64(at.Sub(origin).Cross(next.Sub(origin))/2), perimeter+length
		if length > longest {
			longest, l.inner = length, at.Lerp(next, 0.5)
		}
		if n := len(l.curve); n == 0 || (geom.Segment{A: l.curve[n-1].At, B: next}).Dist(at) > leastJog {
			l.curve = append(l.curve, Vertex{At: at})
		}
	}
	if len(l.curve) < 3 || math.Abs(l.area) < perimeter/2 {
		l.area = 0
	}
	return l
}

func (l loop) ring(frame *lattice.Frame) orb.Ring {
	ring := make(orb.Ring, 0, len(l.curve)+1)
	for _, v := range l.curve {
		ring = append(ring, frame.Out(v.At).Point())
	}
	return append(ring, ring[0])
}

// Winding returns how often a closed curve runs to the left round a point.
func Winding(curve []Vertex, p geom.Vec) (winding int) {
	for i, v := range curve {
		winding += lattice.Winds(v.At.Sub(p), curve[(i+1)%len(curve)].At.Sub(p))
	}
	return winding
}
