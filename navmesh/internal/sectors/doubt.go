package sectors

import (
	"math"

	"github.com/gridless/gridless/geom"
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
// All crossings are never at their worst at once. A route is granted the typicalShare of each
// arc's doubt, and of the rest d as much as d²/(d+scale), for a scale that goes by the trip: all of a
// doubt that is large against the trip, and little of many small ones, which average out.
// What no arc is granted is under that scale, and the trip is allowed reserve times that once.
// The doubt is derived; these shares are measured, by TestSlackHoldsInEveryKindOfWorld.
var (
	typicalShare = 0.25
	// scaleShare is the scale over what the slack allows the trip.
	scaleShare = 0.3
	reserve    = 0.5
	// The true way may pass on the other side of something, and bend nearer to the border than the route.
	// unseenShare of a portal point's leeway stands for that.
	unseenShare = 0.15
)

// An end is one of a leg. The true one may be off by up to a vector either way, and by a radius.
type end struct {
	at, leeway geom.Vec
	radius     float64
}

// legDoubt returns the doubt of a leg of a length, at a price of 1.
func legDoubt(a, b *end, length float64) float64 {
	way := b.at.Sub(a.at).Scale(1 / length)
	aside := math.Abs(way.Cross(a.leeway)) + math.Abs(way.Cross(b.leeway)) + a.radius + b.radius
	if aside < length*1e-6 {
		return 0
	}
	ahead := length - math.Abs(way.Dot(a.leeway)) - math.Abs(way.Dot(b.leeway))
	if ahead <= 0 {
		return length
	}
	return float64(length * (1 - ahead/math.Sqrt(float64(ahead*ahead)+float64(aside*aside))))
}

// doubtOf returns that of the way from a point of the graph back to where a search began. If
// that was off the graph, origin says how it goes on from the last point.
func (t *table) doubtOf(ways []uint8, from int32, origin func(last int32) (end, float64)) float64 {
	g, a, doubt := t.graph, t.graph.endAt(from), 0.0
	price, unseen := 0.0, a.leeway.X+a.leeway.Y
	// A leg runs from a to the point in hand. Its doubt waits for the price beyond that.
	length := 0.0
	for {
		var (
			next      arc
			last      end
			nextPrice float64
		)
		isLast := ways[from] == seeded
		if !isLast {
			next = g.arcs[g.starts[from]+int32(ways[from])]
			nextPrice = t.prices[next.terrain]
		} else if origin != nil {
			last, nextPrice = origin(from)
		}
		if length == 0 {
			doubt = float64(unseenShare * unseen * nextPrice)
		} else {
			b := end{at: g.points[from]}
			if isLast && origin == nil {
				b = g.endAt(from)
				doubt += float64(unseenShare * (b.leeway.X + b.leeway.Y) * price)
			} else if nextPrice != price {
				b.radius = g.radiusAt(from)
			}
			if unseen+a.radius+b.radius+b.leeway.X+b.leeway.Y > 0 {
				doubt += float64(price * legDoubt(&a, &b, length))
			}
			a, unseen = b, 0
		}
		if isLast {
			if length = a.at.Dist(last.at); origin != nil && length > 0 {
				doubt += float64(nextPrice * legDoubt(&a, &last, length))
			}
			return doubt
		}
		from, price, length = int32(next.to), nextPrice, float64(next.length)
	}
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

// least returns the cost less all doubt.
func (e entry) least() float64 { return float64(e.cost() * keptShares[uint8(e)]) }

var keptShares = func() (shares [256]float64) {
	for i := range shares {
		shares[i] = 1 - float64(i)/256
	}
	return shares
}()

// at returns a finite cost less all that is granted at a scale, which must be over 0.
func (e entry) at(scale float64) float64 { return e.cost() - granted(e.cost()-e.least(), scale) }

func granted(doubt, scale float64) float64 { return float64(doubt*doubt) / (doubt + scale) }
