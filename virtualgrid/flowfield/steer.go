package flowfield

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/internal/grid"
)

// Direction returns the unit vector along which to walk from a point, at any
// angle. It points at [Field.Next], so never into a wall. At a goal it is zero.
// It reports false if the point is blocked, or no goal can be reached from it.
func (f *Field) Direction(at geom.Vec) (geom.Vec, bool) {
	if h := f.headingAt(at); h != (heading{}) {
		return h.unit(), true
	}
	next, ok := f.flow.lookAround(at)
	if !ok {
		return geom.Vec{}, false
	}
	return next.point.Sub(at).Unit(), true
}

// Next returns a place further along the flow to which the straight walk is
// clear and allowed. It is at least half a spacing away, except at a tight
// corner or just before a goal. At a goal, and with false, it is the point itself.
func (f *Field) Next(at geom.Vec) (geom.Vec, bool) {
	if h := f.headingAt(at); h != (heading{}) {
		return at.Add(h.unit().Scale(f.flow.Spacing / 2)), true
	}
	next, ok := f.flow.lookAround(at)
	return next.point, ok
}

// Advance walks a distance along the flow, round any corners on the way, and
// reports whether that arrives. Where the field offers no way, it stays.
func (f *Field) Advance(at geom.Vec, dist float64) (geom.Vec, bool) {
	for range 4*f.flow.Len() + 4 { // more hops than any walk has
		next, ok := f.Next(at)
		length := next.Dist(at)
		switch {
		case !ok || next == at:
			return at, ok
		case !(dist > 0):
			return at, false
		case dist < length:
			return at.Lerp(next, dist/length), false
		}
		at, dist = next, dist-length
	}
	return at, false
}

// Cost returns the cost of walking from a point to its goal, or +Inf if the
// field offers no way. It is an estimate, good to about a spacing for each
// corner on the way.
func (f *Field) Cost(at geom.Vec) float64 {
	if f.headingAt(at) != (heading{}) {
		return f.flow.cost(f.flow.timeAt(at))
	}
	if next, ok := f.flow.lookAround(at); ok {
		return next.rest + f.flow.Walk(at, next.point)
	}
	return never
}

// A candidate is a node or a terminal to walk to.
type candidate struct {
	point    geom.Vec
	rest     float64 // the cost from there on
	score    float64
	node     grid.Node
	terminal *terminal
}

// walkWeight is how much the walk to a candidate counts against it. Some step from
// every node lowers the cost by more than this share of its own (cos 22.5° at
// the least), so a node never beats the one after it, and nobody dithers about one.
const walkWeight = 0.9

// lookAround picks the best candidate that is in sight of a point.
func (f *flow) lookAround(at geom.Vec) (best candidate, ok bool) {
	best = candidate{point: at, score: never}
	var look grid.Viewpoint
	if !f.LookFrom(&look, at) {
		return best, false
	}
	if f.seedArea.Contains(at) {
		if f.tryTerminals(&best, at, look.Nodes); best.terminal != nil && best.point.Dist(at) <= f.Space.Tolerance() {
			best.point = at
			return best, true
		}
	}
	f.tryNodes(&best, at, &look)
	if best.score == never && !math.IsInf(f.Space.CostAt(at, f.Rules), 1) {
		if n := f.NodeInSight(at); n != grid.None && f.Position(n) != at {
			f.try(&best, at, f.candidateAt(n, at))
		}
	}
	return best, best.score < never
}

func (f *flow) candidateAt(n grid.Node, from geom.Vec) candidate {
	s := candidate{point: f.Position(n), rest: f.cost(f.times[n]), node: n}
	s.score = s.rest + float64(walkWeight*f.Least*s.point.Dist(from))
	return s
}

// try makes a candidate the best if it is. Its score so far is a lower bound.
func (f *flow) try(best *candidate, at geom.Vec, s candidate) {
	if s.score < best.score && !f.Even {
		s.score = s.rest + float64(walkWeight*f.Walk(at, s.point))
	}
	if s.score < best.score && f.Space.Clear(at, s.point) {
		*best = s
	}
}

// tryTerminals tries the terminals of the seeds that are in reach.
func (f *flow) tryTerminals(best *candidate, at geom.Vec, about grid.Box) {
	const further = 2
	tried := int32(-1)
	for row := max(about.Y0-further, 0); row <= min(about.Y1+further, f.Rows-1); row++ {
		for _, s := range f.seedsFrom(f.Node(max(about.X0-further, 0), row)) {
			if s.node > f.Node(min(about.X1+further, f.Cols-1), row) {
				break
			}
			if d := &f.terminals[s.terminal]; s.terminal != tried {
				foot := d.Nearest(at)
				f.try(best, at, candidate{point: foot, score: walkWeight * f.Least * foot.Dist(at), terminal: d})
				tried = s.terminal
			}
		}
	}
}

// tryNodes tries the sixteen nodes about a point, the most promising first, so
// that one line test is usually enough.
func (f *flow) tryNodes(best *candidate, at geom.Vec, look *grid.Viewpoint) {
	// Each is a bound on a node's score as a time, with its place in the low bits.
	var bounds [16]uint64
	about, pace := look.Nodes, walkWeight*f.Least*f.scale
	var across [4]float64
	for i := range across {
		offset := float64(about.X0+i) - look.Local.X
		across[i] = float64(offset * offset)
	}
	for j := range 4 {
		times := &[4]float64{never, never, never, never}
		if y := about.Y0 + j; y <= about.Y1 {
			if row := f.times[f.Node(about.X0, y) : f.Node(about.X1, y)+1]; len(row) == 4 {
				times = (*[4]float64)(row)
			} else {
				copy(times[:], row)
			}
		}
		down := float64(about.Y0+j) - look.Local.Y
		down = float64(down * down)
		for i := range 4 {
			bounds[4*j+i] = math.Float64bits(times[i]+float64(pace*math.Sqrt(across[i]+down)))&^15 | uint64(4*j+i)
		}
	}
	first := leastOf(&bounds)
	for f.cost(math.Float64frombits(first&^15)) < best.score {
		x, y := about.X0+int(first&3), about.Y0+int(first>>2&3)
		if point := f.At(x, y); point != at && look.Sees(x, y) {
			n, unit := f.Node(x, y), f.Least
			if !f.Even {
				unit = look.Mean(x, y)
			}
			rest := f.cost(f.times[n])
			if score := rest + float64(walkWeight*unit*point.Dist(at)); score < best.score {
				*best = candidate{point: point, rest: rest, score: score, node: n}
			}
			if unit == f.Least {
				return
			}
		}
		bounds[first&15] = math.Float64bits(never)
		first = leastOf(&bounds)
	}
}

func leastOf(b *[16]uint64) uint64 {
	return min(min(b[0], b[1], b[2], b[3]), min(b[4], b[5], b[6], b[7]), min(b[8], b[9], b[10], b[11]), min(b[12], b[13], b[14], b[15]))
}
