package workload

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// AddBridge lays a footbridge over a block of a town, from one street to the next. Blocks are counted row by row.
func (c *City) AddBridge(block int) collider.ID {
	corner := c.cornerOf(block)
	return c.addSpan(geom.R(corner.X, corner.Y+10, corner.X+pitch, corner.Y+12), 3, collider.ID{}, collider.ID{})
}

// AddHall builds two storeys over a block, each with some pillars, and the stairs to them.
func (c *City) AddHall(block int) {
	corner, below := c.cornerOf(block), collider.ID{}
	for storey := range 2 {
		at, height := corner.Add(geom.V(0, float64(4+12*storey))), float64(3+3*storey)
		floor := c.made(c.AddDeck(collider.Deck{Floor: collider.Box(geom.R(corner.X+4, corner.Y+2, corner.X+20, corner.Y+20)), Height: collider.Flat(height)}))
		for i := range 4 {
			pillar := corner.Add(geom.V(float64(12+i%2*5), float64(8+i/2*5)))
			c.made(c.AddOn(floor, collider.Box(geom.BoundsOf(pillar).Grow(0.4)), ""))
		}
		from := at.X + float64(5*storey)
		c.addSpan(geom.R(from, at.Y, from+4, at.Y+2), height, below, floor)
		below = floor
	}
}

func (c *City) cornerOf(block int) geom.Vec {
	blocks := int(c.Side / pitch)
	return geom.V(float64(block%blocks*pitch), float64(block/blocks*pitch))
}

// addSpan adds a deck with a seam at its west end and one at its east end.
func (c *City) addSpan(r geom.Rect, height float64, west, east collider.ID) collider.ID {
	return c.made(c.AddDeck(collider.Deck{Floor: collider.Box(r), Height: collider.Flat(height), Seams: []collider.Seam{
		{From: r.Min, To: geom.V(r.Min.X, r.Max.Y), Onto: west},
		{From: geom.V(r.Max.X, r.Min.Y), To: r.Max, Onto: east},
	}}))
}
