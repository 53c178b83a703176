package search

import (
	"math"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/internal/access"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/navmesh/internal/links"
)

// Ground is a mesh with its links, priced by a query's rules.
type Ground struct {
	*mesh.Mesh
	Site  *links.Site
	Links *links.Table
	// Uneven is set if the world has terrain.
	HasLinks, Uneven bool
	Rules            *collider.Rules
	// Least is what a unit of length costs at least.
	Least float64
	// prices has that of each region that has been asked about, and 0 for the others.
	prices []float64
	asked  []int32
}

// Set turns to some ground.
func (g *Ground) Set(space *collider.Space, site *links.Site, table *links.Table, rules *collider.Rules) {
	g.Uneven = space.Snapshot().HasRegions()
	g.Mesh, g.Site, g.Links, g.HasLinks, g.Rules = site.Mesh, site, table, table.Len() > 0, rules
	for _, region := range g.asked {
		g.prices[region] = 0
	}
	g.asked, g.Least = g.asked[:0], math.Inf(1)
	for _, kind := range site.RegionKinds() {
		g.Least = min(g.Least, access.Price(rules, collider.Kind(kind.Kind), kind.Cost))
	}
}

// Forget lets go of the world, and keeps the memory.
func (g *Ground) Forget() { g.Mesh, g.Site, g.Links, g.Rules = nil, nil, nil, nil }

// Price returns the cost of a unit of length in a face: +Inf if it is forbidden.
func (g *Ground) Price(face int32) float64 {
	if !g.Uneven {
		return g.Least
	}
	region := g.Region(face)
	if int(region) < len(g.prices) && g.prices[region] != 0 {
		return g.prices[region]
	}
	return g.ask(region)
}

func (g *Ground) ask(region int32) float64 {
	if missing := int(region) + 1 - len(g.prices); missing > 0 {
		g.prices = append(g.prices, make([]float64, missing)...)
	}
	terrain := g.Site.Terrain(region)
	g.prices[region], g.asked = access.Price(g.Rules, collider.Kind(terrain.Kind), terrain.Cost), append(g.asked, region)
	return g.prices[region]
}

// Allows reports whether a face may be entered.
func (g *Ground) Allows(face int32) bool { return g.Rules == nil || !math.IsInf(g.Price(face), 1) }

// LinkCost returns what it costs to take a link: +Inf if it, or the ground at an end, is forbidden.
func (g *Ground) LinkCost(link *links.Link) float64 {
	if !g.Allows(link.Entry.Face) || !g.Allows(link.Exit.Face) {
		return math.Inf(1)
	}
	return access.Price(g.Rules, collider.Kind(link.Kind), link.Price) / g.Frame.Step
}
