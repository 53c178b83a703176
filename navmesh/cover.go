package navmesh

import (
	"math"
	"slices"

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

// isPassedBy reports whether a trip is likely to be cheaper than any way that touches a region.
// It may then be probed as on even ground, at a price; a result under the floor is the best.
func (c *regionCover) isPassedBy(u *query) (price, floor float64, likely bool) {
	price = access.Price(u.Rules, collider.Ground, 1)
	if math.IsInf(price, 1) || u.Region(u.Starts[0].Face) != 0 {
		return 0, 0, false
	}
	start := u.Starts[0].At.Vec()
	u.Heuristic.Aim(&u.Ground, &u.Goals, price)
	rate := price
	for _, kind := range u.links.Kinds() {
		rate = min(rate, u.LeastRate(&kind))
	}
	floor = c.costByRegions(u, start, rate)
	guess := float64(likelyDetour * u.Heuristic.At(start))
	return price, floor, floor > guess && (!u.overlay.Usable() || floor > guess*u.overlay.Detour(start, u.Heuristic.Toward))
}

// costByRegions returns a cost that no way to the goals undercuts if it touches a region, given
// the least price for getting anywhere outside them. It takes the boxes as free to cross, and is Dijkstra's search among them.
func (c *regionCover) costByRegions(u *query, start geom.Vec, price float64) float64 {
	c.boxes, c.walks = u.site.AppendRegionCover(c.boxes[:0]), c.walks[:0]
	for i, box := range c.boxes {
		// Curves act up to 2% larger.
		box = geom.BoundsOf(u.Frame.In(box.Min), u.Frame.In(box.Max))
		c.boxes[i] = box.Grow(float64(0.02*box.Diagonal()) + 16*lattice.Tolerance)
		c.walks = append(c.walks, c.boxes[i].Nearest(start).Dist(start))
	}
	if slices.Contains(c.walks, 0) {
		return 0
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
		least = min(least, float64(price*walk)+u.Heuristic.Ceiling)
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
