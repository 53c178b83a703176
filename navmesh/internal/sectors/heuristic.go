package sectors

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// bounds turn potentials into a heuristic: a way from a node costs at least what its potential,
// scaled, is further than reach from middle; and at least its distance from a circle at a rate.
type bounds struct {
	middle, reach potential
	scale, rate   float64
	circle        search.Circle
	// prefetched sums what is read only to bring it into the cache, as Go has no instruction for that.
	prefetched float64
}

// weakRate is the share of the landmarks' estimate under which that by distance isn't worth reading a node for.
const weakRate = 0.9

// A trip is guided by landmarks unless what they may hide of a route's doubt is over this share of its cost.
const mostHidden = 0.08

// aim sets the scale of doubt, and then the heuristic but for the landmarks, from a guess at the trip's cost.
func (s *Search) aim(p *search.Problem, slack float64) (byLandmarks bool) {
	b, start := &s.bounds, p.Starts[0]
	*b = bounds{circle: p.Goals.Hull(), rate: s.ground.Least}
	if p.Goals.CentrePrice > 0 {
		b.rate = min(b.rate, p.Goals.CentrePrice)
	}
	for _, kind := range s.ix.links.Kinds() {
		b.rate = min(b.rate, s.ground.LeastRate(&kind))
	}
	distance := max(start.At.Vec().Dist(b.circle.At)-b.circle.Radius, 1)
	guess := float64(distance * min(s.ground.Price(start.Face), 2*s.ground.Least))
	if s.ix.hasLandmarks() {
		guess = max(guess, float64(distance*s.ix.Detour(start.At.Vec(), b.circle.At)*s.ix.scaleFor(s.ground)))
	}
	s.scale, s.hidden = scaleFor(slack, guess), 0
	if !s.ix.hasLandmarks() {
		return false
	}
	// Potentials have only the typical share of doubt taken off. An arc that lies ahead may be granted more.
	doubt := float64(s.ix.coarsest(0, geom.Segment{A: start.At.Vec(), B: b.circle.At}, guess/s.ground.Least+b.circle.Radius, 0) * s.ix.markupFor(s.ground))
	if hidden := granted(float64((1-typicalShare)*doubt), s.scale); hidden <= mostHidden*guess {
		s.hidden = hidden
		return true
	}
	return false
}

// scaleFor returns the scale of doubt for a trip that costs about so much.
func scaleFor(slack, cost float64) float64 { return max(float64(scaleShare*slack*cost), 1e-300) }

// coarsest returns the greatest coarseness under a cell that a walk of some length between two points can come to, if that is over known.
func (ix *Index) coarsest(index int32, ends geom.Segment, length, known float64) float64 {
	c := ix.cells.At(index)
	if c.coarseness <= known {
		return known
	}
	if r := c.rect(); r.Nearest(ends.A).Dist(ends.A)+r.Nearest(ends.B).Dist(ends.B) > length {
		return known
	}
	if c.children == 0 {
		return c.coarseness
	}
	first, second := c.children, c.children+1
	if ix.cells.At(first).coarseness < ix.cells.At(second).coarseness {
		first, second = second, first
	}
	return ix.coarsest(second, ends, length, ix.coarsest(first, ends, length, known))
}

// markupFor returns the most, as a factor, by which some rules raise the dearest price of any kind of ground that they allow.
func (ix *Index) markupFor(g *search.Ground) float64 {
	markup := 1.0
	if g.Rules == nil || len(g.Rules.Costs) == 0 {
		return markup
	}
	for _, kind := range ix.site.RegionKinds() {
		if price := access.Price(g.Rules, collider.Kind(kind.Kind), kind.Cost); price < infinity {
			markup = max(markup, price/kind.Cost)
		}
	}
	return markup
}

func (s *Search) aimLandmarks() {
	b := &s.bounds
	if b.scale = s.ix.scaleFor(s.ground); b.scale == 0 {
		return
	}
	for landmark := range landmarkCount {
		low, high := infinity, -infinity
		for i := range s.targets.list {
			t := &s.targets.list[i]
			for port, id := range s.ix.sectorOf(t.cell).nodes {
				if height := float64(s.ix.potentials.At(id)[landmark] * b.scale); t.ports[port] < infinity {
					low, high = min(low, height+t.ports[port]), max(high, height-t.ports[port])
				}
			}
		}
		if b.middle[landmark], b.reach[landmark] = (high+low)/2, (high-low)/2; !(math.Abs(high+low) < infinity) {
			b.middle[landmark], b.reach[landmark] = 0, infinity
		}
	}
	rate := b.rate
	b.rate = 0
	for _, id := range s.ix.sectorOf(s.sources.list[0].cell).nodes {
		if b.byDistance(s.ix.nodes.At(id), rate) >= weakRate*s.estimate(id) {
			b.rate = rate
			return
		}
	}
}

func (b *bounds) byDistance(n *node, rate float64) float64 {
	return float64(rate * (n.at.Dist(b.circle.At) - b.circle.Radius))
}

// estimate returns what the rest of a trip from a node costs at least.
func (s *Search) estimate(id int32) float64 {
	b := &s.bounds
	if s.forward != nil {
		if s.forward.settled(id) == none {
			return infinity
		}
		return s.forward.costs[id]
	}
	most := 0.0
	if b.rate > 0 {
		most = b.byDistance(s.ix.nodes.At(id), b.rate)
	}
	if b.scale > 0 {
		p := s.ix.potentials.At(id)
		by := func(landmark int) float64 {
			return math.Abs(float64(p[landmark]*b.scale)-b.middle[landmark]) - b.reach[landmark]
		}
		for i := 0; i < landmarkCount; i += 4 {
			most = max(most, max(max(by(i), by(i+1)), max(by(i+2), by(i+3))))
		}
	}
	// If the node's potential and the targets' are both unknown, it is NaN and says nothing.
	if most > 0 {
		return most
	}
	return 0
}

// Detour guesses, from the landmarks alone, how many times longer than a straight line the
// way between two points is, in cost. It guesses low: 0 if it knows nothing.
func (ix *Index) Detour(from, to geom.Vec) (times float64) {
	a, b := ix.nodeNear(from), ix.nodeNear(to)
	if !ix.hasLandmarks() || a == none || b == none {
		return 0
	}
	length := ix.nodes.At(a).at.Dist(ix.nodes.At(b).at)
	for landmark, height := range ix.potentials.At(a) {
		if ratio := math.Abs(height-ix.potentials.At(b)[landmark]) / length; ratio > times {
			times = ratio
		}
	}
	return times
}

// nodeNear returns the nearest node of a point's sector, or none.
func (ix *Index) nodeNear(p geom.Vec) int32 {
	nearest, least := int32(none), infinity
	for _, id := range ix.sectorOf(ix.cellAt(p)).nodes {
		if distance := ix.nodes.At(id).at.Dist(p); distance < least {
			nearest, least = id, distance
		}
	}
	return nearest
}
