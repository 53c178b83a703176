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
	if heading, _, ok := f.flow.slope(at); ok {
		return heading, true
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
	if heading, _, ok := f.flow.slope(at); ok {
		return at.Add(heading.Scale(f.flow.Spacing / 2)), true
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
	if _, time, ok := f.flow.slope(at); ok {
		return f.flow.cost(time)
	}
	if next, ok := f.flow.lookAround(at); ok {
		return next.rest + f.flow.Walk(at, next.point)
	}
	return never
}

// slope interpolates the times of the four nodes about a point, and returns the
// way down. It reports false near a wall, a border or a goal, and on a ridge,
// where two routes part.
func (f *flow) slope(at geom.Vec) (heading geom.Vec, time float64, ok bool) {
	local := f.Local(at)
	if !(local.X >= 0 && local.Y >= 0 && local.X < float64(f.Cols-1) && local.Y < float64(f.Rows-1)) {
		return heading, 0, false
	}
	x, y := int(local.X), int(local.Y)
	above, below := f.times[y*f.Cols+x:][:2], f.times[(y+1)*f.Cols+x:][:2]
	if !f.Roomy(x, y) || above[0] <= f.latestSeed {
		return heading, 0, false
	}
	u, v := local.X-float64(x), local.Y-float64(y)
	top, bottom := above[0]-above[1], below[0]-below[1]
	upper, lower := above[0]-float64(u*top), below[0]-float64(u*bottom)
	fall := geom.V(top+float64(v*(bottom-top)), upper-lower)
	unit := f.Least
	if !f.Even {
		unit = f.PricesAt(x, y).Unit
	}
	steepness := fall.Len()
	if !(steepness > 0.9*unit*f.scale && steepness < never) {
		return heading, 0, false
	}
	heading = fall.Scale(1 / steepness)
	if f.Forbids && math.IsInf(f.Walk(at, at.Add(heading.Scale(f.Spacing/2))), 1) {
		return heading, 0, false
	}
	return heading, upper - float64(v*fall.Y), true
}

// A stop is a node or a door to walk to.
type stop struct {
	point geom.Vec
	rest  float64 // the cost from there on
	score float64
	node  grid.Node
	door  *door
}

// eagerness is how much the walk to a stop counts against it. Some step from
// every node lowers the cost by more than this share of its own (cos 22.5° at
// the least), so a node never beats the one after it, and nobody dithers about one.
const eagerness = 0.9

// lookAround picks the best stop that is in sight of a point.
func (f *flow) lookAround(at geom.Vec) (best stop, ok bool) {
	best = stop{point: at, score: never}
	if !f.Space.Snapshot().Bounds().Grow(f.Space.Tolerance()).Contains(at) {
		return best, false
	}
	local := f.Local(at)
	x, y := int(math.Floor(local.X)), int(math.Floor(local.Y))
	if f.seedArea.Contains(at) {
		if f.tryDoors(&best, at, x, y); best.door != nil && best.point.Dist(at) <= f.Space.Tolerance() {
			best.point = at
			return best, true
		}
	}
	f.tryNodes(&best, at, x, y)
	if best.score == never && !math.IsInf(f.Space.CostAt(at, f.Rules), 1) {
		if n := f.NodeInSight(at); n != grid.None && f.Position(n) != at {
			f.try(&best, at, f.stopAt(n, at))
		}
	}
	return best, best.score < never
}

func (f *flow) stopAt(n grid.Node, from geom.Vec) stop {
	s := stop{point: f.Position(n), rest: f.cost(f.times[n]), node: n}
	s.score = s.rest + float64(eagerness*f.Least*s.point.Dist(from))
	return s
}

// try makes a stop the best if it is. Its score so far is a lower bound.
func (f *flow) try(best *stop, at geom.Vec, s stop) {
	if s.score < best.score && !f.Even {
		s.score = s.rest + float64(eagerness*f.Walk(at, s.point))
	}
	if s.score < best.score && f.Space.Clear(at, s.point) {
		*best = s
	}
}

// tryDoors tries the doors of the seeds that are in reach.
func (f *flow) tryDoors(best *stop, at geom.Vec, x, y int) {
	const around = 3
	tried := int32(-1)
	for row := max(y-around, 0); row <= min(y+around+1, f.Rows-1); row++ {
		for _, s := range f.seedsFrom(f.Node(max(x-around, 0), row)) {
			if s.node > f.Node(min(x+around+1, f.Cols-1), row) {
				break
			}
			if d := &f.doors[s.door]; s.door != tried {
				foot := d.Nearest(at)
				f.try(best, at, stop{point: foot, score: eagerness * f.Least * foot.Dist(at), door: d})
				tried = s.door
			}
		}
	}
}

// tryNodes tries the sixteen nodes about a point, the most promising first, so
// that one line test is usually enough.
func (f *flow) tryNodes(best *stop, at geom.Vec, x, y int) {
	var nodes [16]grid.Node
	var bounds [16]float64
	count, local, pace := 0, f.Local(at), eagerness*f.Least*f.scale
	for row := max(y-1, 0); row <= min(y+2, f.Rows-1); row++ {
		for col := max(x-1, 0); col <= min(x+2, f.Cols-1); col++ {
			if n := f.Node(col, row); f.times[n] < never {
				nodes[count&15], bounds[count&15] = n, f.times[n]+float64(pace*local.Dist(geom.V(float64(col), float64(row))))
				count++
			}
		}
	}
	for ; count > 0; count-- {
		first := 0
		for i := 1; i < count; i++ {
			if bounds[i] < bounds[first] {
				first = i
			}
		}
		s := f.stopAt(nodes[first], at)
		if s.score >= best.score {
			return
		}
		if s.point != at {
			f.try(best, at, s)
		}
		nodes[first], bounds[first] = nodes[count-1], bounds[count-1]
	}
}
