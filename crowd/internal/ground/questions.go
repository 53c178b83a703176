package ground

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
)

// A crowd asks nothing of a Space but through a Ground, which it takes from the agent concerned.

// Space returns the space, for what must be handed one.
func (g *Ground) Space() *collider.Space { return g.space }

// Radius returns the mover's.
func (g *Ground) Radius() float64 { return g.space.Radius() }

// Tolerance returns the length that the space may err by.
func (g *Ground) Tolerance() float64 { return g.space.Tolerance() }

// IsEven reports whether nothing beats a straight walk.
func (g *Ground) IsEven() bool { return !g.Uneven && !g.space.Snapshot().HasLinks() }

// Clear reports whether a straight walk meets no wall.
func (g *Ground) Clear(from, to geom.Vec) bool { return g.space.Clear(from, to) }

// Nearest returns the nearest point that is in no wall.
func (g *Ground) Nearest(p geom.Vec) (geom.Vec, bool) { return g.space.Nearest(p) }

// Connected reports whether only forbidden ground can keep one from walking between two points.
func (g *Ground) Connected(a, b geom.Vec) bool { return g.space.Connected(a, b) }

// Reachable is Connected with links, and to any sheet.
func (g *Ground) Reachable(from geom.Vec, to Spot) bool {
	return g.space.Locate(from).Reaches(g.On(to.Sheet).space.Locate(to.At))
}

// Gap returns how far a body at p is from touching a collider.
func (g *Ground) Gap(p geom.Vec, target collider.ID) float64 { return g.space.Gap(p, target) }

// AppendApproaches appends the lines on which a body touches a collider.
func (g *Ground) AppendApproaches(lines []geom.Segment, target collider.ID) []geom.Segment {
	return access.AppendApproaches(lines, g.space, target)
}

// MayWalk reports whether a straight walk can be made over no ground that is
// dearer than a ceiling or than that at its ends.
func (g *Ground) MayWalk(from, to geom.Vec, ceiling float64) bool {
	return g.CanWalk(from, to) && g.Affords(from, to, ceiling)
}

// Affords is MayWalk for a walk that is known to be possible.
func (g *Ground) Affords(from, to geom.Vec, ceiling float64) bool {
	dearest := g.Ceiling(from, to)
	return dearest <= max(ceiling, g.Dear) || dearest <= max(g.Price(from), g.After(from, to).Price(to))
}

// HasPrice reports whether a straight walk that meets no wall is all at one price, to a thousandth.
func (g *Ground) HasPrice(from, to geom.Vec, price float64) bool {
	even := float64(price * from.Dist(to))
	return !g.Uneven || math.Abs(g.Toll(from, to)-even) <= even/1000
}

// Fare returns the cost of the ride on a link between two spots, or +Inf if there is no such ride.
func (g *Ground) Fare(id collider.ID, from, to Spot) float64 {
	link, ok := g.space.Snapshot().Link(id)
	first, second := Spot{link.From, g.SheetOf(link.FromDeck)}, Spot{link.To, g.SheetOf(link.ToDeck)}
	// A link's end may be moved by the tolerance, and a grid's stop once more.
	isAt := func(s, end Spot) bool { return s.At.Dist(end.At) <= 2*g.Tolerance() && g.Holds(Spot{s.At, end.Sheet}) }
	if !ok || !(isAt(from, first) && isAt(to, second)) && (link.OneWay || !(isAt(from, second) && isAt(to, first))) {
		return math.Inf(1)
	}
	return access.Price(g.Rules, link.Kind, link.Price())
}

// Survey returns the Toll and the Ceiling of a straight walk.
func (g *Ground) Survey(from, to geom.Vec) (toll, ceiling float64) {
	toll = g.Toll(from, to)
	// A walk that is all at the least price crosses no dear ground.
	if toll <= 1.000001*g.Least*from.Dist(to) {
		return toll, g.Dear
	}
	return toll, g.Ceiling(from, to)
}

// EvenFor returns how far, to within 1%, a straight walk is all at one price.
func (g *Ground) EvenFor(from, to geom.Vec, price float64) float64 {
	if g.HasPrice(from, to, price) {
		return from.Dist(to)
	}
	share := 0.0
	for step := 0.5; step >= 1.0/128; step /= 2 {
		if g.HasPrice(from, from.Lerp(to, share+step), price) {
			share += step
		}
	}
	return float64(share * from.Dist(to))
}

// Toward returns the unit vector from a body to a collider, if no other wall is nearer.
func (g *Ground) Toward(p geom.Vec, target collider.ID) (geom.Vec, bool) {
	wall, ok := g.space.NearestWall(p)
	return wall.Normal.Scale(-1), ok && wall.Collider == target
}
