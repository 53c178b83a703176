package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// A Heuristic gives a cost that no way from a point to a goal undercuts. It
// knows of no wall: any way runs straight, at the least price, to a goal or to a
// link that beats walking.
type Heuristic struct {
	// Price is what a unit of length costs at least.
	Price float64
	// Anchors are in order of Rest. With none, the estimate is 0.
	Anchors []Anchor
	// Ceiling is what the ways by links that have no anchor cost at least.
	Ceiling float64
	// Toward is a point among the goals.
	Toward geom.Vec
	hops   []hop
}

// An Anchor is a point from which the rest costs at least so much. That is
// negative at the centre of a goal with a radius.
type Anchor struct {
	At   geom.Vec
	Rest float64
}

// A hop is a link, with the estimates at its entrance for taking it and for walking on.
type hop struct {
	links.Hop
	taking, walking float64
}

const (
	// maxAnchors is how many goals, and how many links, are tried one by one.
	maxAnchors = 64
	// maxHopTrials bounds the pairs of links that setting up looks at: some 0.2 ms.
	maxHopTrials = 1 << 16
)

// Clear makes every estimate 0.
func (h *Heuristic) Clear(price float64) { h.Price, h.Anchors, h.Ceiling = price, h.Anchors[:0], 0 }

// Aim sets the heuristic up for some goals, on ground where a unit of length costs at least a price.
func (h *Heuristic) Aim(g *Ground, goals *Goals, price float64) {
	if h.Clear(price); goals.CentrePrice > 0 {
		h.Price = min(price, goals.CentrePrice)
	}
	h.Toward = goals.Anchors[0].At
	if len(goals.Anchors) > maxAnchors {
		h.spread(g, []Circle{goals.Hull()}, false)
	} else {
		h.spread(g, goals.Anchors, false)
	}
}

// Hull returns a circle that holds the circles round all goals.
func (g *Goals) Hull() (hull Circle) {
	box := geom.BoundsOf(g.Anchors[0].At)
	for _, c := range g.Anchors {
		box = box.Union(geom.BoundsOf(c.At))
	}
	hull.At = box.Center()
	for _, c := range g.Anchors {
		hull.Radius = max(hull.Radius, c.At.Dist(hull.At)+c.Radius)
	}
	return hull
}

// AimFrom sets the heuristic up the other way round: it gives what no way from a start to a point undercuts.
func (h *Heuristic) AimFrom(g *Ground, start geom.Vec) {
	h.Clear(g.Least)
	h.spread(g, []Circle{{At: start}}, true)
}

// spread is Dijkstra's search over the links, with straight walks between them.
func (h *Heuristic) spread(g *Ground, circles []Circle, forward bool) {
	h.Ceiling = math.Inf(1)
	for _, c := range circles {
		h.Anchors = append(h.Anchors, Anchor{c.At, -float64(c.Radius * h.Price)})
	}
	if len(h.Anchors) > 1 {
		slices.SortStableFunc(h.Anchors, func(a, b Anchor) int { return cmp.Compare(a.Rest, b.Rest) })
	}
	if !g.HasLinks {
		return
	}
	h.listShortcuts(g, forward)
	for left := min(maxAnchors, 1+maxHopTrials/(1+len(h.hops))); ; left-- {
		next := Anchor{Rest: math.Inf(1)}
		for i := range h.hops {
			if hop := &h.hops[i]; hop.taking < hop.walking && hop.taking < next.Rest {
				next = Anchor{hop.From, hop.taking}
			}
		}
		if left == 0 || math.IsInf(next.Rest, 1) {
			h.Ceiling = next.Rest
			return
		}
		h.Anchors = append(h.Anchors, next)
		for i := range h.hops {
			hop := &h.hops[i]
			hop.taking = min(hop.taking, hop.Price+float64(hop.To.Dist(next.At)*h.Price)+next.Rest)
			hop.walking = min(hop.walking, float64(hop.From.Dist(next.At)*h.Price)+next.Rest)
		}
	}
}

// listShortcuts finds the links that cost less than walking the same distance.
func (h *Heuristic) listShortcuts(g *Ground, reversed bool) {
	h.hops = h.hops[:0]
	for _, kind := range g.Links.Kinds() {
		if g.LeastRate(&kind) >= h.Price {
			continue
		}
		fixed, repriced := g.fixedPrice(&kind)
		for _, link := range kind.Hops {
			if repriced {
				link.Price = fixed
			}
			if reversed {
				link.From, link.To = link.To, link.From
			}
			if link.Price < link.Length*h.Price {
				h.hops = append(h.hops, hop{link, link.Price + h.At(link.To), h.At(link.From)})
			}
		}
	}
}

// fixedPrice returns what every link of a kind costs, if the rules say.
func (g *Ground) fixedPrice(kind *links.Kind) (float64, bool) {
	price := access.Price(g.Rules, kind.Name, 0)
	return price / g.Frame.Step, price > 0
}

// LeastRate returns the least price for a unit of the distance that a link of a kind covers.
func (g *Ground) LeastRate(kind *links.Kind) float64 {
	if fixed, repriced := g.fixedPrice(kind); repriced {
		return fixed / kind.Longest
	}
	return kind.LeastRate
}

// At returns the estimate for a point.
func (h *Heuristic) At(p geom.Vec) float64 {
	least := h.Ceiling
	for _, a := range h.Anchors {
		if a.Rest >= least {
			break
		}
		least = min(least, float64(p.Dist(a.At)*h.Price)+a.Rest)
	}
	return max(0, least)
}

// Through returns the least, over the points of an interval, of the estimate plus
// the walk there from an origin at the heuristic's price. The interval is so far from the origin.
func (h *Heuristic) Through(origin geom.Vec, interval geom.Segment, distance float64) float64 {
	walk := float64(distance * h.Price)
	least := walk + h.Ceiling
	if len(h.Anchors) == 0 {
		return least
	}
	// The anchor that is best for the middle most likely wins, and lets the others be passed over.
	likely, middle, half := 0, interval.A.Lerp(interval.B, 0.5), 0.0
	if len(h.Anchors) > 2 {
		best := math.Inf(1)
		for i, a := range h.Anchors {
			if a.Rest >= best {
				break
			}
			if rest := float64(middle.Dist(a.At)*h.Price) + a.Rest; rest < best {
				likely, best = i, rest
			}
		}
		half = interval.Len() / 2
	}
	by := func(a Anchor) float64 {
		via := Via(interval, origin, a.At)
		return float64((origin.Dist(via)+via.Dist(a.At))*h.Price) + a.Rest
	}
	least = min(least, by(h.Anchors[likely]))
	for i, a := range h.Anchors {
		reach := (least - walk - a.Rest) / h.Price
		if reach <= 0 {
			break
		}
		if way := a.At.Sub(middle); i != likely && (half == 0 || way.Dot(way) < (reach+half)*(reach+half)) {
			least = min(least, by(a))
		}
	}
	return max(walk, least)
}
