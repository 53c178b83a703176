package mask

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/cells"
	"github.com/gridless/gridless/scenario/internal/source"
)

// outline traces pixels, and straightens the staircases of their outline.
//
// Each pixel has a post near its centre, each edge between two pixels is crossed by a
// gate from post to post, and the new outline passes through every gate in turn. So it
// stays within a pixel of the old, every post keeps its side, and a line or a gap one
// pixel wide keeps its meaning. Douglas and Peucker's method promises only the first.
//
// The outline is cut at the junctions where three labels meet, and each stretch is
// straightened by itself, the same from either side: no sliver opens between two colours.
func (m *mask) outline(runs []cells.Run) (shapes []collider.Shape) {
	for _, patch := range cells.TraceJoiningCorners(runs) {
		for i := range patch {
			if patch[i] = m.straighten(patch[i]); !m.at.Spend(source.Vertices, len(patch[i])) {
				return nil
			}
		}
		shapes = append(shapes, patch.Shape())
	}
	return shapes
}

func (m *mask) label(x, y int) label {
	if x < 0 || y < 0 || x >= m.size.X || y >= m.size.Y {
		return outside
	}
	return m.labels[y*m.size.X+x]
}

// isJunction reports whether more than two stretches end at a corner of pixels. Those of one
// label that meet only there are joined, unless that would part another label that matters.
func (m *mask) isJunction(p image.Point) bool {
	around := [4]label{m.label(p.X-1, p.Y-1), m.label(p.X, p.Y-1), m.label(p.X, p.Y), m.label(p.X-1, p.Y)}
	edges := 0
	for i, l := range around {
		if l != around[(i+1)%4] {
			edges++
		}
	}
	if (p.X == 0 || p.X == m.size.X) && (p.Y == 0 || p.Y == m.size.Y) { // Else a way would open round the picture's corner.
		return true
	}
	chequered := around[0] == around[2] && around[1] == around[3]
	return edges > 2 && (!chequered || m.keepsCorners || around[0] != blank && around[1] != blank)
}

func compare(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

func vec(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }

func (m *mask) straighten(ring []geom.Vec) (straight []geom.Vec) {
	var steps []image.Point
	for i, from := range ring {
		to := ring[(i+1)%len(ring)]
		for p, step := from, to.Sub(from).Unit(); p != to; p = p.Add(step) {
			steps = append(steps, image.Pt(int(p.X), int(p.Y)))
		}
	}
	start := slices.IndexFunc(steps, m.isJunction)
	if start < 0 && len(ring) == 4 {
		return ring
	} else if start < 0 {
		start = slices.Index(steps, slices.MinFunc(steps, compare))
	}
	steps = slices.Concat(steps[start:], steps[:start+1])
	for from, to := 0, 1; to < len(steps); to++ {
		if to == len(steps)-1 || m.isJunction(steps[to]) {
			straight, from = append(straight, m.straightenStretch(steps[from : to+1])[1:]...), to
		}
	}
	return straight
}

// straightenStretch keeps both ends of a stretch, given by its unit steps, and its true corners.
func (m *mask) straightenStretch(steps []image.Point) []geom.Vec {
	last := len(steps) - 1
	if cmp.Or(compare(steps[0], steps[last]), compare(steps[1], steps[last-1])) > 0 {
		steps = slices.Clone(steps)
		slices.Reverse(steps)
		points := m.straightenStretch(steps)
		slices.Reverse(points)
		return points
	}
	points, from := []geom.Vec{vec(steps[0])}, 0
	for _, to := range append(trueCorners(steps), last) {
		points, from = m.threadGates(points, steps[from:to+1]), to
	}
	return points
}

// trueCorners returns the indexes of the corners that are no steps of a staircase: those between
// two long sides, and those of the short side in which a line or a slot ends.
func trueCorners(steps []image.Point) (found []int) {
	const long = 3
	turns := []int{0}
	for i := 1; i < len(steps)-1; i++ {
		if steps[i].Sub(steps[i-1]) != steps[i+1].Sub(steps[i]) {
			turns = append(turns, i)
		}
	}
	turns = append(turns, len(steps)-1)
	// Side k runs from turn k to the next. Only a closed stretch has any before its first, or after its last.
	sides, closed := len(turns)-1, steps[0] == steps[len(steps)-1]
	side := func(k int) geom.Vec {
		if !closed && (k < 0 || k >= sides) {
			return geom.Vec{}
		}
		k = (k + sides) % sides
		return vec(steps[turns[k+1]].Sub(steps[turns[k]]))
	}
	isLong := func(k int) bool { return side(k).Len() >= long }
	isEnd := func(k int) bool { return isLong(k-1) && isLong(k+1) && side(k-1).Dot(side(k+1)) < 0 }
	for k := 1; k < len(turns)-1; k++ {
		if isLong(k-1) && isLong(k) || isEnd(k-1) || isEnd(k) {
			found = append(found, turns[k])
		}
	}
	return found
}

const (
	// give is how far a post may stand from its pixel's centre, along each axis. Up to
	// a quarter, the four posts about a corner are sure to make a convex cell.
	give = 0.25
	// gateReach is how much of a gate is open, so that what is one pixel wide keeps some width.
	gateReach = 15.0 / 16
)

// post returns a pixel's centre or, at the edge of something thick, a point farther in.
// That leaves room for one straight line past a long staircase.
func (m *mask) post(centre geom.Vec) geom.Vec {
	x, y := int(math.Floor(centre.X)), int(math.Floor(centre.Y))
	// Bit 5 × row + column is set where the 5 × 5 pixels about this one are like it.
	own, like := m.label(x, y), uint(0)
	for row := range 5 {
		var line [5]label
		if y := y + row - 2; x >= 2 && x+2 < m.size.X && y >= 0 && y < m.size.Y {
			line = [5]label(m.labels[y*m.size.X+x-2:])
		} else {
			line = [5]label{m.label(x-2, y), m.label(x-1, y), m.label(x, y), m.label(x+1, y), m.label(x+2, y)}
		}
		for column, l := range line {
			like |= isLike(l, own) << (5*row + column)
		}
	}
	// What is left are the pixels that are wholly among their like. Those next to this one draw the post.
	like &= like << 1 & (like >> 1)
	like &= like << 5 & (like >> 5)
	const column, row = 0b00010_00010_00010_00000, 0b01110_00000
	inward := image.Pt(
		bits.OnesCount(like&(column<<2))-bits.OnesCount(like&column), bits.OnesCount(like&(row<<10))-bits.OnesCount(like&row))
	return centre.Add(vec(inward).Scale(give / float64(max(1, inward.X, -inward.X, inward.Y, -inward.Y))))
}

func isLike(l, own label) uint {
	if l == own || l == outside {
		return 1
	}
	return 0
}

// A gate runs from middle − across on the left to middle + across on the right.
type gate struct{ middle, across geom.Vec }

func (m *mask) gate(from, to image.Point) gate {
	middle, across := vec(from.Add(to)).Scale(0.5), vec(to.Sub(from)).Perp().Scale(0.5)
	left, right := m.post(middle.Sub(across)), m.post(middle.Add(across))
	return gate{left.Lerp(right, 0.5), right.Sub(left).Scale(gateReach / 2)}
}

// threadGates goes on from the first of some steps to the last. Each time it goes to the farthest
// middle of a gate that can be seen through all the gates before it, which a narrowing cone tells.
func (m *mask) threadGates(points []geom.Vec, steps []image.Point) []geom.Vec {
	last := len(steps) - 1
	gates := make([]gate, len(steps))
	for i := range last {
		gates[i] = m.gate(steps[i], steps[i+1])
	}
	gates[last].middle = vec(steps[last])
	for next := 0; next <= last; {
		from := points[len(points)-1]
		var left, right, farthest geom.Vec
		for first, i := next, next; i <= last; i++ {
			middle, across := gates[i].middle, gates[i].across
			toward := middle.Sub(from)
			gateLeft, gateRight := toward.Sub(across), toward.Add(across)
			if i > first && (gateLeft.Cross(gateRight) < 0 || left.Cross(gateRight) < 0 || gateLeft.Cross(right) < 0) {
				break
			}
			if i == first || left.Cross(toward) >= 0 && toward.Cross(right) >= 0 {
				farthest, next = middle, i+1
			}
			if i == first || left.Cross(gateLeft) > 0 {
				left = gateLeft
			}
			if i == first || gateRight.Cross(right) > 0 {
				right = gateRight
			}
		}
		points = append(points, farthest)
	}
	return points
}
