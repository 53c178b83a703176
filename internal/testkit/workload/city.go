package workload

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A Growth says how much a city has. Each has all that those before it do.
type Growth int

const (
	// Open has blocks of houses, and parks.
	Open Growth = iota
	// Walled has a river with four bridges, and a ring wall with six gates.
	Walled
	// Roads has marshes, and a connected network of lanes and roads.
	Roads
	// Metro has lines of links, at a tenth of the cost of walking.
	Metro
)

func (g Growth) String() string { return [...]string{"open", "walled", "roads", "metro"}[g] }

// CityRadius is that of a city's people.
const CityRadius = 0.3

const (
	lot, lotsPerBlock = 4, 5
	// pitch is from one street to the next.
	pitch = lot*lotsPerBlock + 2
)

// A City is a city builder's map, which is edited as a player would.
type City struct {
	*collider.World
	b   testing.TB
	rng *rand.Rand
	// Side is the length of the city. Houses, works and roads are what edits take away.
	Side                 float64
	Houses, works, roads []collider.ID
	edits                int
}

// NewCity returns a city of about so many houses.
func NewCity(b testing.TB, growth Growth, houses int) *City { return newCity(b, growth, houses, 1) }

func newCity(b testing.TB, growth Growth, houses int, seed uint64) *City {
	blocks := int(math.Round(math.Sqrt(float64(houses)) / lotsPerBlock))
	c := &City{b: b, rng: rand.New(rand.NewPCG(seed, 1)), Side: float64(blocks * pitch)}
	c.World = collider.NewWorld(geom.R(0, 0, c.Side, c.Side))
	for block := range blocks * blocks {
		corner, isPark := geom.V(float64(block%blocks*pitch+1), float64(block/blocks*pitch+1)), c.rng.IntN(12) == 0
		for i := range lotsPerBlock * lotsPerBlock {
			if at := corner.Add(geom.V(float64(i%lotsPerBlock)+0.5, float64(i/lotsPerBlock)+0.5).Scale(lot)); isPark {
				c.made(c.Add(collider.Polygon(ring(at.Add(geom.V(c.between(-1.5, 1.5), c.between(-1.5, 1.5))), c.between(0.3, 0.7), 8))))
			} else {
				c.addHouse(at)
			}
		}
	}
	if growth >= Walled {
		c.addWorks()
	}
	if growth >= Roads {
		c.addRoads(blocks)
	}
	for line := 3; line < blocks && growth >= Metro; line += 7 {
		for i := 1; i+3 < blocks; i += 3 {
			from, to := geom.V(float64(i*pitch), float64(line*pitch)), geom.V(float64((i+3)*pitch), float64(line*pitch))
			c.made(c.AddLink(collider.Link{From: from, To: to, Cost: 0.3 * pitch, Kind: "metro"}))
			c.made(c.AddLink(collider.Link{From: geom.V(from.Y, from.X), To: geom.V(to.Y, to.X), Cost: 0.3 * pitch, Kind: "metro"}))
		}
	}
	return c
}

func (c *City) made(id collider.ID, err error) collider.ID {
	require.NoError(c.b, err)
	return id
}

func (c *City) between(low, high float64) float64 { return low + c.rng.Float64()*(high-low) }

func (c *City) anyPoint() geom.Vec { return geom.V(c.between(0, c.Side), c.between(0, c.Side)) }

func ring(middle geom.Vec, radius float64, sides int) (points []geom.Vec) {
	for i := range sides {
		points = append(points, middle.Add(geom.V(radius, 0).Turn(360*float64(i)/float64(sides))))
	}
	return points
}

// strip runs from one point to another, and so much further at both ends.
func strip(from, to geom.Vec, width, beyond float64) collider.Shape {
	along := to.Sub(from).Unit()
	from, to, side := from.Sub(along.Scale(beyond)), to.Add(along.Scale(beyond)), along.Perp().Scale(width/2)
	return collider.Polygon([]geom.Vec{from.Sub(side), to.Sub(side), to.Add(side), from.Add(side)})
}

func (c *City) addHouse(near geom.Vec) {
	middle, along := near.Add(geom.V(c.between(-0.4, 0.4), c.between(-0.4, 0.4))), geom.V(c.between(0.6, 1.2), 0).Turn(c.between(0, 90))
	c.Houses = append(c.Houses, c.made(c.Add(strip(middle.Sub(along), middle.Add(along), c.between(1.2, 2.4), 0))))
}

func (c *City) addWorks() {
	const reaches = 60
	bank := func(i int) geom.Vec {
		return geom.V(float64(i)/reaches, 0.5+0.18*math.Sin(1+7*float64(i)/reaches)).Scale(c.Side)
	}
	for i := range reaches {
		if i%15 != 7 {
			c.works = append(c.works, c.made(c.Add(strip(bank(i), bank(i+1), 3, bank(i).Dist(bank(i+1))/10))))
		}
	}
	wall := ring(geom.V(0.5, 0.5).Scale(c.Side), 0.36*c.Side, 96)
	for i, from := range wall {
		if i%16 != 3 {
			c.works = append(c.works, c.made(c.Add(strip(from, wall[(i+1)%len(wall)], 0.8, c.Side/850))))
		}
	}
}

func (c *City) addRoad(from, to geom.Vec, cost float64, kind collider.Kind) {
	c.roads = append(c.roads, c.made(c.AddRegion(collider.Region{Shape: strip(from, to, 1.4, 0.7), Cost: cost, Kind: kind})))
}

func (c *City) addRoads(blocks int) {
	for range blocks * blocks / 20 {
		c.made(c.AddRegion(collider.Region{Shape: collider.Polygon(ring(c.anyPoint(), c.between(6, 22), 9)), Cost: c.between(2, 4), Kind: "marsh"}))
	}
	for line := 1; line < blocks; line++ {
		cost, kind := 0.7, collider.Kind("lane")
		if line%4 == 2 {
			cost, kind = 0.4, "road"
		}
		for i := range blocks {
			from, to, across := float64(i*pitch), float64((i+1)*pitch), float64(line*pitch)
			for _, street := range [2]geom.Segment{{A: geom.V(from, across), B: geom.V(to, across)}, {A: geom.V(across, from), B: geom.V(across, to)}} {
				if c.rng.IntN(8) > 0 {
					c.addRoad(street.A, street.B, cost, kind)
				}
			}
		}
	}
}

// Edit builds or razes a house; or, three times in ten, lays or lifts a road or breaches the works.
func (c *City) Edit() {
	take := func(ids *[]collider.ID) {
		i := c.rng.IntN(len(*ids))
		require.NoError(c.b, c.Remove((*ids)[i]))
		(*ids)[i], *ids = (*ids)[len(*ids)-1], (*ids)[:len(*ids)-1]
	}
	switch turn, at := c.edits%10, c.anyPoint(); {
	case turn == 7 && len(c.works) > 100:
		take(&c.works)
	case turn == 3 && len(c.roads) > 0:
		take(&c.roads)
	case turn == 5 && len(c.roads) > 0:
		c.addRoad(at, at.Add(geom.V(20, 0).Turn(c.between(0, 360))), 0.4, "road")
	case turn%2 == 0 || len(c.Houses) == 0:
		c.addHouse(at)
	default:
		take(&c.Houses)
	}
	c.edits++
}

// Trip draws two points from anywhere, with a way between them.
func (c *City) Trip(space *collider.Space) gridless.Query { return c.TripOf(space, 0) }

// TripOf is Trip for points that are so far apart, unless that is 0.
func (c *City) TripOf(space *collider.Space, distance float64) gridless.Query {
	for {
		from, to := c.anyPoint(), c.anyPoint()
		if distance > 0 {
			to = from.Add(geom.V(distance, 0).Turn(c.between(0, 360)))
		}
		if space.Walkable(from) && space.Walkable(to) && space.Reachable(from, to) {
			return gridless.Query{From: from, To: to}
		}
	}
}
