package grid

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/access"
)

// A Pricer gives the costs of a grid under one set of rules. What is forbidden
// costs +Inf.
type Pricer struct {
	*Grid
	Rules *collider.Rules
	// Least is the lowest cost of a unit of length anywhere.
	Least float64
	// Even is set if all ground costs Least, and none is forbidden.
	Even bool
	// Forbids is set if some ground may be forbidden.
	Forbids bool

	ground float64 // the cost of open ground
}

// Priced returns the grid's costs under rules, which may be nil.
func (g *Grid) Priced(rules *collider.Rules) Pricer {
	if rules != nil && len(rules.Costs) == 0 && !access.Forbids(rules) {
		rules = nil
	}
	p := Pricer{Grid: g, Rules: rules, ground: access.Price(rules, collider.Ground, 1)}
	p.Least = p.ground
	p.Even = !g.Space.Snapshot().HasRegions() && !math.IsInf(p.Least, 1)
	if !p.Even {
		p.Least, p.Forbids = access.LeastCost(g.Space, rules), access.Forbids(rules)
	}
	return p
}

// Prices are what a node's steps cost.
type Prices struct {
	// Unit is the cost of a unit of length along the steps that are not Mixed.
	Unit float64
	// Mixed has a bit for each step that runs over other ground.
	Mixed      uint8
	nodeGround *nodeGround
}

// PricesAt returns the prices at a walkable node.
func (p *Pricer) PricesAt(x, y int) Prices {
	nodeGround := p.Tile(x, y).terrain.at(x, y)
	if nodeGround == &openGround {
		return Prices{Unit: p.ground}
	}
	return Prices{access.Price(p.Rules, nodeGround.kind, nodeGround.cost), nodeGround.mixed, nodeGround}
}

// OnCheapest reports that all steps of a tile's node run over open ground, and
// that no ground is cheaper.
func (p *Pricer) OnCheapest(t *Tile, x, y int) bool {
	return p.ground == p.Least && (t.terrain == nil || t.terrain.index[y&TileMask][x&TileMask] == 0)
}

// Mean returns the cost of a unit of length along a step that a node has.
func (p *Pricer) Mean(prices Prices, x, y, direction int) float64 {
	if prices.Mixed>>(direction&7)&1 == 0 {
		return prices.Unit
	}
	return p.mixedMean(prices.nodeGround, x, y, direction)
}

func (p *Pricer) mixedMean(nodeGround *nodeGround, x, y, direction int) float64 {
	if p.Rules == nil {
		return float64(nodeGround.means[direction])
	}
	return p.meanCost(p.At(x, y), p.At(x+DX[direction], y+DY[direction]), p.Rules)
}

// Walk returns the cost of a straight walk that is clear.
func (p *Pricer) Walk(a, b geom.Vec) float64 {
	if p.Even {
		return float64(a.Dist(b) * p.Least)
	}
	return p.Space.Cost(a, b, p.Rules)
}

// Passes reports whether a straight walk is clear and allowed.
func (p *Pricer) Passes(a, b geom.Vec) bool {
	return p.Space.Clear(a, b) && !(p.Forbids && math.IsInf(p.Walk(a, b), 1))
}

// Allows reports whether a walkable node lies on ground that is not forbidden.
func (p *Pricer) Allows(n Node) bool {
	if !p.Forbids {
		return true
	}
	prices := p.PricesAt(p.XY(n))
	if prices.Mixed != 0 {
		prices.Unit = p.Space.CostAt(p.Position(n), p.Rules)
	}
	return !math.IsInf(prices.Unit, 1)
}

// CostRounding is the share by which a line's cost may differ from the sum of its
// steps' by rounding alone: 2⁻⁵³ for each of some ten thousand steps.
const CostRounding = 1e-12

// Smooth drops, in place, the points of a walk that a straight line can skip at
// no greater cost.
func (p *Pricer) Smooth(points []geom.Vec) []geom.Vec {
	// A second pass drops the bends that only looked needed from the point before.
	for range 2 {
		if len(points) < 3 {
			break
		}
		kept, spent := points[:1], p.Walk(points[0], points[1])
		for i := 2; i < len(points); i++ {
			anchor, step := kept[len(kept)-1], p.Walk(points[i-1], points[i])
			if p.Space.Clear(anchor, points[i]) {
				if direct := p.Walk(anchor, points[i]); p.Even || direct <= (spent+step)*(1+CostRounding) && !math.IsInf(direct, 1) {
					spent = direct
					continue
				}
			}
			kept, spent = append(kept, points[i-1]), step
		}
		points = append(kept, points[len(points)-1])
	}
	return points
}
