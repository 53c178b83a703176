package sectors

import (
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/navmesh/internal/search"
)

// bounds turn potentials into a heuristic: a way from a node costs at least what its potential,
// scaled, is further than reach from middle; and at least its distance from a circle at a rate.
type bounds struct {
	// Only so many landmarks are active: those that say most of the start.
	active                 [landmarkCount]activeLandmark
	count                  int
	scale, rate, leastRate float64
	circle                 search.Circle
	// prefetched sums what is read only to bring it into the cache, as Go has no instruction for that.
	prefetched height
}

type activeLandmark struct {
	middle, reach float64
	number        uint8
}

// So many landmarks guide a short trip about as well as all. A longer one gets another for each few sectors.
const leastActive = 4
const sectorsPerActive = 3

// weakRate is the share of the landmarks' estimate under which that by distance isn't worth reading a node for.
const weakRate = 0.9

// aim sets the heuristic up for the targets as they are now priced.
func (s *Search) aim() {
	b := &s.bounds
	b.rate, b.scale = b.leastRate, 0
	if s.ix.hasLandmarks() {
		s.aimLandmarks()
	}
}

// setGoals readies what the heuristic knows without landmarks.
func (b *bounds) setGoals(p *search.Problem) {
	b.circle, b.leastRate, b.count = p.Goals.Hull(), p.Least, landmarkCount
	for i := range b.active {
		b.active[i].number = uint8(i)
	}
	if p.Goals.CentrePrice > 0 {
		b.leastRate = min(b.leastRate, p.Goals.CentrePrice)
	}
	for _, kind := range p.Links.Kinds() {
		b.leastRate = min(b.leastRate, p.LeastRate(&kind))
	}
}

// hiddenOn returns the most by which the landmarks may overrate what is left of a route of some cost.
// They have only the typical share of doubt taken off, and an arc that lies ahead may be granted more.
// After edits they are also too far apart by up to their slackness.
func (s *Search) hiddenOn(cost float64) float64 {
	ends := geom.Segment{A: s.sources.list[0].samples[0].at, B: s.bounds.circle.At}
	coarseness := s.ix.coarsest(0, ends, cost/s.ground.Least+s.bounds.circle.Radius, 0)
	return granted(float64((1-typicalShare)*coarseness*s.ix.markupFor(s.ground)), s.scale) + float64(slackness*cost)
}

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
	var low, high [landmarkCount]float64
	active := b.active[:b.count]
	for i := range active {
		low[i], high[i] = infinity, -infinity
	}
	for i := range s.targets.list {
		t := &s.targets.list[i]
		for port, id := range s.ix.sectorOf(t.cell).nodes {
			p, rest := s.ix.potentials.At(id), t.ports[port]
			for k := 0; k < len(active) && rest < infinity; k++ {
				height := float64(p[active[k].number%landmarkCount].cost() * b.scale)
				if height+rest < low[k] {
					low[k] = height + rest
				}
				if height-rest > high[k] {
					high[k] = height - rest
				}
			}
		}
	}
	for i := range active {
		a := &active[i]
		a.middle, a.reach = (high[i]+low[i])/2, float64((high[i]-low[i])/2)+float64(2*heightRounding*low[i])
		if !(math.Abs(a.middle) < infinity) {
			a.middle, a.reach = 0, infinity
		}
	}
	b.rate = 0
	for i, id := range s.ix.sectorOf(s.sources.list[0].cell).nodes {
		if i%4 == 0 && b.byDistance(s.ix.nodes.At(id).at, b.leastRate) >= weakRate*s.estimate(id) {
			b.rate = b.leastRate
			return
		}
	}
}

// by returns what a landmark says of a node. It is NaN if the node's potential and the targets' are both unknown.
func (b *bounds) by(a *activeLandmark, p *potential) float64 {
	return math.Abs(float64(p[a.number%landmarkCount].cost()*b.scale)-a.middle) - a.reach
}

// choose makes those landmarks active that set a trip's ends furthest apart.
func (s *Search) choose() {
	b, source := &s.bounds, &s.sources.list[0]
	sectors := source.samples[0].at.Dist(b.circle.At) / s.Side()
	from, to := s.potentialBy(source), s.potentialBy(&s.targets.list[0])
	if from == nil || to == nil {
		return
	}
	var apart [landmarkCount]uint64
	for i := range apart {
		apart[i] = math.Float64bits(math.Abs(from[i].cost()-to[i].cost()))&^(landmarkCount-1) | uint64(i)
	}
	slices.Sort(apart[:])
	b.count = int(min(leastActive+sectors/sectorsPerActive, landmarkCount))
	for i := range b.count {
		b.active[i].number = uint8(apart[landmarkCount-1-i] % landmarkCount)
	}
}

// potentialBy returns that of the node nearest to a terminal's end of the trip, or nil.
func (s *Search) potentialBy(t *terminal) *potential {
	nearest, least := none, infinity
	for port, cost := range t.ports {
		if cost < least {
			nearest, least = port, cost
		}
	}
	if nearest == none {
		return nil
	}
	return s.ix.potentials.At(s.ix.sectorOf(t.cell).nodes[nearest])
}

func (b *bounds) byDistance(from geom.Vec, rate float64) float64 {
	return float64(rate * (from.Dist(b.circle.At) - b.circle.Radius))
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
		most = b.byDistance(s.ix.nodes.At(id).at, b.rate)
	}
	if b.scale > 0 {
		p := s.ix.potentials.At(id)
		// Floats that aren't negative are in the order of their bits as signed numbers, and others below them.
		bits := int64(math.Float64bits(most))
		for i := range b.count {
			if by := b.by(&b.active[i], p); !math.IsNaN(by) {
				bits = max(bits, int64(math.Float64bits(by)))
			}
		}
		most = math.Float64frombits(uint64(bits))
	}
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
		if ratio := math.Abs(height.cost()-ix.potentials.At(b)[landmark].cost()) / length; ratio > times {
			times = ratio
		}
	}
	return times
}

// nodeNear returns the nearest node of a point's sector that is on the ground, or none. One upstairs may be a long way round.
func (ix *Index) nodeNear(p geom.Vec) int32 {
	nearest, least := int32(none), infinity
	for _, id := range ix.sectorOf(ix.cellAt(p)).nodes {
		if n := ix.nodes.At(id); n.sheet == 0 && n.at.Dist(p) < least {
			nearest, least = id, n.at.Dist(p)
		}
	}
	return nearest
}
