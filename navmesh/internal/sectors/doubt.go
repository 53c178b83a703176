package sectors

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// The overlay overprices a way, since its routes must pass given points: a portal point where
// the way crosses a sector's border, a Steiner point or a vertex where it crosses one of terrain.
// The doubt of a route is the most that this can have added to it.
//
// Take a leg of the best way, and move its ends along their borders to those points:
//
//	        ·P'        P' is the portal point, and P the true crossing
//	      ╱ │
//	   ╱ φ  │          The leg grows by the move's part along it, and by |BP'|·(1 − cos φ).
//	B·──────·P───
//
// The first parts of two legs that meet cancel, or the way would not have been the best: that is
// Snell's law. So the route costs at most the sum of the second parts more, each at its leg's price.
// We know the route and not the way, so φ is taken as great as the points' leeway allows.
//
// All crossings are never at their worst at once. So an arc is granted the typicalShare of its doubt outright.
// Of the rest, d, it is granted d²/scale, and all if d is over the scale, which goes by the trip. One crossing
// that is badly off thus counts in full, and many that are a little off count little, as they average out.
// What an arc is not granted is at most a quarter of the scale. The trip has a reserve for that.
//
// The doubt is derived. These shares are measured, by TestSlackHoldsInEveryKindOfWorld.
const (
	typicalShare = 0.08
	reserve      = 0.025
	// The best way may pass on the other side of something, and bend nearer to the border than the route.
	// unseenShare of a portal point's leeway stands for that.
	unseenShare = 0.2
)

// scaleFor returns the scale of doubt for a trip of some cost. The more slack and the more crossings
// it has, the more of those must err at once to use the slack up. Without terrain, all doubt is
// at portal points: there is less of it, and it comes true more often.
func scaleFor(cost, slack float64, crossings int, isUneven bool) float64 {
	share := slack
	if isUneven {
		share = float64(max(0.04, min(2.5, 25*slack)*slack) * math.Sqrt(max(1, float64(crossings)/6)))
	}
	return max(float64(cost*share), leastScale)
}

// A scale of 0 would stand for no doubt at all.
const leastScale = 1e-300

// scaleAt returns the scale for an end of the trip, whose ground costs so many times the trip's mean. A way can
// keep off dear ground everywhere else. So there the end's doubt is not one of many alike, and comes true.
func scaleAt(scale, dearness float64) float64 {
	const alike = 3
	over := max(1, dearness/alike)
	return max(scale/over/over, leastScale)
}

// An end is one of a leg. The true one may be off by up to a vector either way, and by a radius.
type end struct {
	at, leeway geom.Vec
	radius     float64
}

// legDoubt returns the doubt of a leg at a price of 1.
func legDoubt(a, b *end) float64 {
	aLeeway, bLeeway := a.leeway.X+a.leeway.Y, b.leeway.X+b.leeway.Y
	if aLeeway+bLeeway+a.radius+b.radius == 0 {
		return 0
	}
	length := max(a.at.Dist(b.at), search.OnLine)
	way, unseen := b.at.Sub(a.at).Scale(1/length), float64(unseenShare*(aLeeway+bLeeway))
	aside := math.Abs(way.Cross(a.leeway)) + math.Abs(way.Cross(b.leeway)) + a.radius + b.radius
	if aside < length*1e-6 {
		return unseen
	}
	// A bend within the leeway says nothing of how the way goes on, which may be along the border.
	if aLeeway > length || bLeeway > length {
		unseen += max(aLeeway, bLeeway) - length
	}
	ahead := length - math.Abs(way.Dot(a.leeway)) - math.Abs(way.Dot(b.leeway))
	if ahead <= 0 {
		return unseen + length
	}
	return unseen + float64(length*(1-ahead/math.Sqrt(float64(ahead*ahead)+float64(aside*aside))))
}

// junctionLeg returns the length that the overlay gives a leg from where a border of terrain meets a wall to a portal point.
// A way that the wall pushes off its terrain hugs the wall until it is back. If it crosses a sector's border in between,
// the route goes out to the portal point and returns. That error is sure, so a leg that runs along the border is spared it outright.
func junctionLeg(junction geom.Vec, portal end) float64 {
	piece := geom.Segment{A: portal.at.Sub(portal.leeway), B: portal.at.Add(portal.leeway)}
	length, least := junction.Dist(portal.at), junction.Dist(piece.Nearest(junction))
	if 2*least < length {
		return least
	}
	return length
}

// hugsWall reports whether the way from a point leaves its terrain just to get round a wall. A road
// through houses is a chain of such arcs, whose errors all have one cause, and so don't average out.
func (g *graph) hugsWall(ways []way, point int32) bool {
	const offAndOn = 2
	changes, meetsWall, turnsCorner := 0, false, false
	for w := ways[point]; w != seeded && len(g.junctions) > 0 && changes <= offAndOn; {
		at := w.point()
		meetsWall = meetsWall || slices.Contains(g.junctions, at)
		turnsCorner = turnsCorner || uint32(at-g.reflex) < uint32(len(g.walls))
		if next := ways[at]; next != seeded && next.terrain() != w.terrain() {
			changes++
		}
		w = ways[at]
	}
	return meetsWall && turnsCorner && changes <= offAndOn
}

// doubts works out those of the ways that a search of a graph has found, each part of them once.
type doubts struct {
	*table
	ways []way
	// from, if set, is the terminal that the search began at. If not, it began at a node.
	from *terminal
	// known has, for a point, the doubt of its way if that passes just there, and if it may pass beside; or −1.
	known [][2]float64
}

func (d *doubts) begin(t *table, ways []way, from *terminal) {
	d.table, d.ways, d.from, d.known = t, ways, from, resized(d.known, len(ways))
	for i := range d.known {
		d.known[i] = [2]float64{-1, -1}
	}
}

// of returns the doubt of the way from a point, which it may pass beside.
func (d *doubts) of(point int32) float64 { return d.beyond(point, 1) }

func (d *doubts) beyond(point int32, loose int) float64 {
	if doubt := d.known[point][loose]; doubt >= 0 {
		return doubt
	}
	g, w, doubt := d.graph, d.ways[point], 0.0
	a := end{at: g.points[point]}
	if loose == 1 {
		a = g.endAt(point)
	}
	switch next := w.point(); {
	case w == seeded && d.from != nil:
		doubt = d.from.sampleAt(point).doubtTo(&a)
	case w == seeded:
	case d.ways[next] == seeded || d.ways[next].terrain() != w.terrain():
		b := g.endAt(next)
		doubt = d.beyond(next, 1) + float64(d.prices[w.terrain()]*legDoubt(&a, &b))
	default:
		// A way passes just by a point at which it keeps to its terrain. A border between equal prices must be crossed at a point too.
		if doubt = d.beyond(next, 0); loose == 1 {
			doubt += float64(d.prices[w.terrain()] * legDoubt(&a, &end{at: g.points[next]}))
		}
	}
	d.known[point][loose] = doubt
	return doubt
}

// doubtTo returns that of the leg from a sample.
func (s *sample) doubtTo(b *end) float64 {
	return float64(s.price * legDoubt(&end{at: s.at, radius: s.radius}, b))
}

// An entry is the cost of an arc less the typical share of its doubt, as the high 24 bits of a
// float64: all its range, and up to entryRounding of itself too low. The low 8 have the rest of the doubt, as a share of that.
type entry uint32

const entryRounding = 1.0 / (1 << 12)

// newEntry grants an arc all of its doubt if that is not one of many alike.
func newEntry(cost, doubt float64, isSingular bool) entry {
	share := 0.0
	if doubt = min(doubt, cost); doubt > 0 {
		granted := float64(typicalShare * doubt)
		if isSingular {
			granted = float64(doubt * 255 / 256)
		}
		cost -= granted
		share = min(math.Ceil(256*(doubt-granted)/cost), 255)
	}
	return entry(math.Float64bits(cost)>>32)&^255 | entry(share)
}

func (e entry) cost() float64 { return math.Float64frombits(uint64(e&^255) << 32) }

// A pricing turns an entry's low bits into a factor on its cost.
type pricing [256]float64

func newPricing(doubts float64) (p pricing) {
	for i := range p {
		p[i] = 1 + float64(doubts*float64(i)/256)
	}
	return p
}

// inFull adds back what an entry has been granted, and atLeast grants it all its doubt.
var inFull, atLeast = newPricing(typicalShare / (1 - typicalShare)), newPricing(-1)

func (e entry) by(p *pricing) float64 { return float64(e.cost() * p[uint8(e)]) }

// at returns a finite cost less all that is granted at a scale, which must be over 0.
func (e entry) at(scale float64) float64 { return e.cost() - granted(e.cost()-e.by(&atLeast), scale) }

func granted(doubt, scale float64) float64 {
	if doubt >= scale {
		return doubt
	}
	return float64(doubt*doubt) / scale
}
