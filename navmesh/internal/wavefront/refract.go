package wavefront

import (
	"math"

	"github.com/gridless/gridless/geom"
)

// A refraction is a window at a border, with the price beyond it. Like a profile, it measures in lengths of the edge.
type refraction struct {
	window
	line geom.Segment
	// rate is the cost of the edge's length at the price beyond, and ratio the price before over that.
	length, price, rate, ratio float64
}

// A sample is the incoming wave at a point of the border. sine is that of the angle at which it goes on.
type sample struct{ t, distance, cost, sine float64 }

func (r *refraction) sample(t float64) sample {
	distance := r.distance(t)
	return sample{t, distance, r.cost + float64(r.window.rate*distance), min(max(float64(r.ratio*(t-r.foot))/distance, -1), 1)}
}

// refract carries a window over a border.
func (e *Engine) refract(w window, line geom.Segment, length, price float64) {
	r := refraction{w, line, length, price, float64(price * length), e.sources[w.source].price / price}
	a, b := r.sample(w.from), r.sample(w.to)
	if r.ratio > 1 {
		// Past the critical angle it is cheaper to cross earlier, and run along the border.
		critical := w.depth / math.Sqrt(float64(r.ratio*r.ratio)-1)
		low, high := w.foot-critical, w.foot+critical
		if w.to < low || w.from > high {
			return
		}
		if w.from <= low {
			a = r.sample(low)
			a.sine = -1
		}
		if w.to >= high {
			b = r.sample(high)
			b.sine = 1
		}
	}
	e.match(&r, a, b)
}

// match sends on the part of a wave between two samples, in as many pieces as keep it within the tolerance.
func (e *Engine) match(r *refraction, a, b sample) {
	mismatch, width, rise := e.sources[r.source].mismatch, b.t-a.t, (b.cost-a.cost)/r.rate
	// Half of what is left, so that some is left for every later border; but a step is always allowed.
	allowed := max((float64(Tolerance*min(a.cost, b.cost))-mismatch)/2/r.rate, 1/r.length)
	switch {
	case b.sine == 1 && width-rise <= allowed && (a.sine > -1 || width <= allowed):
		e.queueFan(r, a, 1, width-rise)
		return
	case a.sine == -1 && width+rise <= allowed && b.sine < 1:
		e.queueFan(r, b, -1, width+rise)
		return
	case a.sine > -1 && b.sine < 1:
		if fitted, wrong := r.fit(a, b); wrong <= allowed || width <= allowed {
			e.insertVirtual(r.source, r.edge, r.line, span{a.t, b.t}, fitted, r.price, float64(min(wrong, width)*r.rate))
			return
		}
	}
	// The bisector of the incoming rays, kept off the ends so that the halves shrink.
	share := min(max(a.distance/(a.distance+b.distance), 0.125), 0.875)
	middle := r.sample(a.t + float64(width*share))
	if middle.t <= a.t || middle.t >= b.t {
		return
	}
	e.match(r, a, middle)
	e.match(r, middle, b)
}

// A plane wave stands for one whose source is so many widths of its window away,
// where it is flat to 1e-5, or farthest lattice steps if that is nearer.
const planeWidths, farthest = 1e5, 1 << 40

// fit returns a profile that is exact at both samples, and how far it is off
// between them. Its rays at the ends spread at least as wide as the true ones, so
// the pieces of a wave overlap and leave nothing unlit.
func (r *refraction) fit(a, b sample) (fitted profile, wrong float64) {
	width := b.t - a.t
	slope := min(max((b.cost-a.cost)/r.rate/width, a.sine), b.sine)
	// A source on a's ray fits b at the distance spread/(slope − a.sine), and likewise
	// from b. The nearer of the two has the wider fan.
	spread := float64(width*(1-float64(slope*slope))) / 2
	fromA, fromB := spread/(slope-a.sine), spread/(b.sine-slope)
	switch {
	case !(min(fromA, fromB+float64(width*-slope)) < min(planeWidths*width, farthest/r.length)):
		return plane(a.t, b.t, a.cost, slope, r.rate, r.length), float64(width*(b.sine-a.sine)) / 4
	case fromA+float64(width*slope) <= fromB:
		fitted = along(a.t, a.cost, a.sine, fromA, r.rate)
	default:
		fitted = along(b.t, b.cost, b.sine, fromB, r.rate)
	}
	// Two convex curves with the same ends differ by no more than the deeper sags.
	turn := (b.t-fitted.foot)/fitted.distance(b.t) - (a.t-fitted.foot)/fitted.distance(a.t)
	wrong = float64(width*turn) / 4
	// Where both are smooth, the difference is a cubic that peaks at a third of the width.
	if max(a.distance, b.distance) < 2*min(a.distance, b.distance) && width < min(a.distance, b.distance) {
		peak := 0.0
		for _, t := range [2]float64{a.t + width/3, b.t - width/3} {
			peak = max(peak, math.Abs(r.at(t)-fitted.at(t)))
		}
		wrong = min(wrong, float64(1.5*peak)/r.rate)
	}
	return fitted, wrong
}

// along returns the profile of a source at a distance back along the ray that leaves t.
func along(t, cost, sine, distance, rate float64) profile {
	return profile{cost - float64(rate*distance), rate, t - float64(sine*distance), float64(distance * math.Sqrt(1-float64(sine*sine)))}
}

// plane returns the profile of a wave that costs so much at from, and leaves at one angle.
func plane(from, to, cost, sine, rate, length float64) profile {
	p := along(float64((from+to)/2), 0, sine, min(planeWidths*(to-from), farthest/length), rate)
	p.cost = cost - float64(rate*p.distance(from))
	return p
}

// insertVirtual adds a window whose profile is that of a source which is not really there.
func (e *Engine) insertVirtual(parent, edge int32, line geom.Segment, s span, p profile, price, mismatch float64) {
	way := line.B.Sub(line.A)
	at, known := line.A.Add(way.Scale(p.foot)).Sub(way.Perp().Scale(p.depth)), len(e.windows)
	virtual := source{
		at: at, cost: p.cost, price: price, mismatch: e.sources[parent].mismatch + mismatch,
		aperture: geom.Segment{A: pointAt(line, s.from), B: pointAt(line, s.to)}, parent: parent, corner: none, face: none,
	}
	if !e.admits(&virtual, virtual.aperture, price) {
		return
	}
	added := e.addSource(virtual)
	if e.insert(window{profile: p, span: s, source: added, edge: edge}, line); len(e.windows) == known {
		e.sources = e.sources[:added]
	}
}

// queueFan replaces the last of a wave before the critical angle with a root at a
// sample, which lights from that sample's ray round to one direction of the border.
func (e *Engine) queueFan(r *refraction, s sample, direction, wrong float64) {
	at, way := pointAt(r.line, s.t), r.line.B.Sub(r.line.A).Scale(1/r.length)
	root := e.addRoot(r.source, at, r.price)
	e.sources[root].mismatch += float64(wrong * r.rate)
	ray := way.Scale(s.sine).Add(way.Perp().Scale(math.Sqrt(1 - float64(s.sine*s.sine))))
	f := fan{root: root, face: e.FaceOf(r.edge), side: int(e.Edge(r.edge).Index), right: way, left: ray}
	if direction < 0 {
		f.right, f.left = ray, way.Scale(-1)
	}
	e.fans = append(e.fans, f)
	e.pushPoint(fanEntry, int32(len(e.fans)-1), at, s.cost)
}
