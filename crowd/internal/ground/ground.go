// Package ground answers a crowd's questions about walls and terrain, for one
// mover under one set of rules.
package ground

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

// A Ground is a space as some rules price it. It never changes.
type Ground struct {
	Rules *collider.Rules
	// Uneven is set if a straight walk may cost other than its length.
	Uneven bool
	// Least is a price that no ground undercuts, and Usual that of open ground. Ground priced over Dear is dear.
	Least, Usual, Dear float64

	// Cheapest is a cost for a unit of straight distance that no way undercuts, even by a link.
	Cheapest float64

	space   *collider.Space
	site    *site.Site
	items   site.Items[collider.ID]
	forbids bool
	isCheap bool    // no ground is dear, so Ceiling need not look
	sheets  []sheet // by number; nil if the mover has no decks
}

// dearRatio is how many times the price of open ground makes ground dear. Below
// it, the time lost by keeping a throng off such ground outweighs what is saved.
const dearRatio = 1.5

// mostLabels is how many terrains are worth a look after each edit.
const mostLabels = 512

// New prices a space.
func New(space *collider.Space, rules *collider.Rules) *Ground {
	g := &Ground{space: space, Rules: rules, Least: access.LeastCost(space, rules), site: site.Of(space), items: site.ItemsOf(space)}
	usual := access.Price(rules, collider.Ground, 1)
	g.Uneven = usual != 1 || space.Snapshot().HasRegions()
	if math.IsInf(usual, 1) {
		usual = min(g.Least, math.MaxFloat32)
	}
	g.Usual, g.Dear = usual, dearRatio*usual
	g.forbids = math.IsInf(access.Price(rules, collider.Ground, 1), 1)
	if access.Forbids(rules) {
		for _, terrain := range g.site.RegionKinds() {
			g.forbids = g.forbids || math.IsInf(access.Price(rules, collider.Kind(terrain.Kind), 1), 1)
		}
	}
	labels := g.site.Labels.Book.Len()
	g.isCheap = labels <= mostLabels
	for label := 0; g.isCheap && label < labels; label++ {
		terrain := g.site.Labels.Get(int32(label))
		g.isCheap = access.Price(rules, collider.Kind(terrain.Kind), terrain.Cost) <= g.Dear
	}
	g.Cheapest = g.Least
	for _, link := range space.Snapshot().Links() {
		if length := link.From.Dist(link.To); length > 0 {
			g.Cheapest = min(g.Cheapest, access.Price(rules, link.Kind, link.Price())/length)
		}
	}
	g.listSheets()
	return g
}

// Forbids reports whether any of the ground may be forbidden.
func (g *Ground) Forbids() bool { return g.forbids }

func (g *Ground) priceOfRegion(region int32) float64 {
	terrain := g.site.Terrain(region)
	return access.Price(g.Rules, collider.Kind(terrain.Kind), terrain.Cost)
}

// Toll returns the cost of a straight walk that is known to meet no wall.
func (g *Ground) Toll(from, to geom.Vec) float64 {
	if !g.Uneven {
		return from.Dist(to)
	}
	return g.space.Cost(from, to, g.Rules)
}

// CanWalk reports whether a straight walk meets no wall and no forbidden ground.
func (g *Ground) CanWalk(from, to geom.Vec) bool {
	return g.space.Clear(from, to) && !(g.Forbids() && math.IsInf(g.space.Cost(from, to, g.Rules), 1))
}

// Price returns the cost of a unit of length at p: +Inf if one may not stand there.
func (g *Ground) Price(p geom.Vec) float64 { return g.space.CostAt(p, g.Rules) }

// Allows reports whether one may stand at p.
func (g *Ground) Allows(p geom.Vec) bool {
	if g.Forbids() {
		return !math.IsInf(g.Price(p), 1)
	}
	return g.space.Walkable(p)
}

// Ceiling returns a price, at least Dear, that no permitted ground on a straight walk is over.
func (g *Ground) Ceiling(from, to geom.Vec) float64 {
	ceiling := g.Dear
	if !g.Uneven || g.isCheap || from == to {
		return ceiling
	}
	// A walk along a border is on its cheaper side, and a graze doesn't count.
	frame := g.site.Frame
	line, blur := geom.Segment{A: frame.In(from), B: frame.In(to)}, max(lattice.Tolerance, g.space.Radius()/frame.Step/256)
	for {
		next := math.Inf(1)
		over := g.site.CostOn(g.site.On, line, blur, func(region int32) float64 {
			price := g.priceOfRegion(region)
			if price <= ceiling || math.IsInf(price, 1) {
				return 0
			}
			next = min(next, price)
			return 1
		})
		if over <= blur {
			return ceiling
		}
		ceiling = next
	}
}

// Cast goes straight from one point toward another, and returns where it stops
// and the wall there. From a blocked point it stops at once, at no wall.
func (g *Ground) Cast(from, to geom.Vec) (end geom.Vec, wall geom.Segment, stopped bool) {
	var room [4]mesh.Spot
	return g.cast(g.footing(&room, from), from, to)
}

func (g *Ground) cast(start []mesh.Spot, from, to geom.Vec) (end geom.Vec, wall geom.Segment, stopped bool) {
	frame := g.site.Frame
	if len(start) == 0 {
		return from, wall, true
	}
	// The lattice holds lines that end no farther off than this.
	by, aim := to.Sub(from), to
	if far, most := max(math.Abs(by.X), math.Abs(by.Y)), 2*lattice.Limit*frame.Step; far > most {
		aim = from.Add(by.Scale(most / far))
	}
	spot, edge := g.site.Cast(start, geom.Segment{A: frame.In(from), B: frame.In(aim)})
	if edge == mesh.None {
		return to, wall, false
	}
	return frame.Out(spot.At.Vec()), g.side(edge), true
}

// side returns a half-edge in world units. Its face lies toward the Perp of B − A.
func (g *Ground) side(edge int32) geom.Segment {
	s := g.site.Segment(edge)
	return geom.Segment{A: g.site.Frame.Out(s.A), B: g.site.Frame.Out(s.B)}
}

func (g *Ground) box(p geom.Vec, reach float64) lattice.Box {
	return lattice.Around(g.site.Frame.RectIn(geom.Rect{Min: p, Max: p}.Grow(reach)))
}

func (g *Ground) priceOf(face int32) float64 { return g.priceOfRegion(g.site.Region(face)) }

// Border returns a line that parts a step's start from the ground priced over a
// ceiling that the step enters: its unit normal, away from that ground, and how
// far off it is. It is false if rounding hides that ground.
func (g *Ground) Border(from, to geom.Vec, ceiling float64) (normal geom.Vec, dist float64, ok bool) {
	first, beyond := math.Inf(1), g.After(from, to).Sheet()
	for face := range g.site.FacesNear(g.box(from, from.Dist(to)+g.space.Tolerance())) {
		if sheet := g.site.Sheet(face); g.priceOf(face) <= ceiling || sheet != g.site.On && sheet != beyond {
			continue
		}
		// Clip the step to the face, which is convex. It enters by the last side that it crosses inward.
		enter, leave, outward, outside := math.Inf(-1), 1.0, geom.Vec{}, 0.0
		for i := range g.site.Sides(face) {
			s := g.side(face + int32(i))
			n := s.A.Sub(s.B).Perp().Unit()
			switch d0, d1 := from.Sub(s.A).Dot(n), to.Sub(s.A).Dot(n); {
			case d0 > d1:
				if t := d0 / (d0 - d1); t > enter {
					enter, outward, outside = t, n, d0
				}
			case d0 > 0:
				leave = math.Inf(-1)
			case d1 > 0:
				leave = min(leave, d0/(d0-d1))
			}
		}
		if enter < leave && leave > 0 && max(enter, 0) < first {
			first, normal, dist, ok = max(enter, 0), outward, outside, true
		}
	}
	return normal, dist, ok
}
