package navmesh

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/lattice"
)

// A regionCover is a few boxes, outside which all ground is open.
type regionCover struct {
	boxes []geom.Rect
	// walks is how far one must go on open ground, at least, to get to each.
	walks []float64
}

// likelyDetour is how many times the straight distance a trip among buildings is taken to be.
const likelyDetour = 1.05

// passesTerrainBy reports whether a trip is likely to be cheaper than any way that touches a region.
// It may then be probed as on even ground, at a price, and the plan's floor proves the result.
func (u *query) passesTerrainBy() (price float64, likely bool) {
	price = access.Price(u.Rules, collider.Ground, 1)
	if u.HasLinks || math.IsInf(price, 1) || u.plan.destination.serves(u) {
		return u.Least, false
	}
	start := u.Starts[0].At.Vec()
	u.Heuristic.Aim(&u.Ground, &u.Goals, price)
	floor, guess := u.costByRegions(start, price), float64(likelyDetour*u.Heuristic.At(start))
	if floor <= guess || u.overlay.Usable() && floor <= guess*u.overlay.Detour(start, u.Heuristic.Toward) {
		return u.Least, false
	}
	u.plan.floor = floor
	return price, true
}

// costByRegions returns a cost that no way to the goals undercuts if it touches a region.
// It takes the boxes as free to cross, and is Dijkstra's search among them.
func (u *query) costByRegions(start geom.Vec, price float64) float64 {
	c := &u.cover
	c.boxes, c.walks = u.site.AppendRegionCover(c.boxes[:0]), c.walks[:0]
	for i, box := range c.boxes {
		// Curves act up to 2% larger.
		box = geom.BoundsOf(u.Frame.In(box.Min), u.Frame.In(box.Max))
		c.boxes[i] = box.Grow(float64(0.02*box.Diagonal()) + 16*lattice.Tolerance)
		c.walks = append(c.walks, c.boxes[i].Nearest(start).Dist(start))
	}
	least := math.Inf(1)
	for left := len(c.boxes) - 1; left >= 0; left-- {
		next := 0
		for i, walk := range c.walks[:left+1] {
			if walk < c.walks[next] {
				next = i
			}
		}
		box, walk := c.boxes[next], c.walks[next]
		c.boxes[next], c.walks[next] = c.boxes[left], c.walks[left]
		for _, goal := range u.Heuristic.Anchors {
			rest := float64(box.Nearest(goal.At).Dist(goal.At)*u.Heuristic.Price) + goal.Rest
			least = min(least, float64(price*walk)+max(0, rest))
		}
		for i, other := range c.boxes[:left] {
			near := other.Nearest(box.Center())
			c.walks[i] = min(c.walks[i], walk+box.Nearest(near).Dist(near))
		}
	}
	return least
}
