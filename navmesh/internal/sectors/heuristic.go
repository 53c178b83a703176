package sectors

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/queue"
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

func (s *Search) aim(goals *search.Goals) {
	b := &s.bounds
	*b = bounds{circle: goals.Hull()}
	if s.ix.hasLandmarks() {
		s.aimLandmarks()
	}
	rate := s.ground.Least
	if goals.CentrePrice > 0 {
		rate = min(rate, goals.CentrePrice)
	}
	for _, kind := range s.ix.links.Kinds() {
		rate = min(rate, s.ground.LeastRate(&kind))
	}
	for i := range s.sources.list {
		for _, id := range s.ix.sectorOf(s.sources.list[i].cell).nodes {
			if b.byDistance(s.ix.nodes.At(id), rate) >= weakRate*s.estimate(id) {
				b.rate = rate
				return
			}
		}
	}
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
				if height := float64(s.ix.potentials.At(id)[landmark] * b.scale); t.costs[port] < infinity {
					low, high = min(low, height+t.costs[port]), max(high, height-t.costs[port])
				}
			}
		}
		if b.middle[landmark], b.reach[landmark] = (high+low)/2, (high-low)/2; !(math.Abs(high+low) < infinity) {
			b.middle[landmark], b.reach[landmark] = 0, infinity
		}
	}
}

func (b *bounds) byDistance(n *node, rate float64) float64 {
	return float64(rate * (n.at.Dist(b.circle.At) - b.circle.Radius))
}

// estimate returns what the rest of a trip from a node costs at least.
func (s *Search) estimate(id int32) float64 {
	b := &s.bounds
	if s.backward {
		return 0
	}
	if s.tree != nil {
		// What the tree knows beyond the horizon depends on the starts that came before.
		if s.tree.settled(id) == none || s.tree.costs[id] > s.horizon*(1-queue.Rounding) {
			return infinity
		}
		return s.tree.costs[id]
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
// way between two points of even ground is. It guesses low: 0 if it knows nothing.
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
