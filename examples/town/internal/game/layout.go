package game

import (
	"math"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// The lie of the land, which no click changes.
var (
	Bounds = geom.R(0, 0, 28, 28)
	Roads  = []geom.Rect{
		geom.R(0, 7.2, 28, 8.8), geom.R(7.2, 20.2, 25.8, 21.8), geom.R(7.2, 0, 8.8, 28), geom.R(24.2, 7.2, 25.8, 21.8),
		geom.R(5.5, 12, 10.5, 17),
	}
	// Bridges are the gaps in the river.
	Bridges = []geom.Rect{geom.R(17.2, 7, 21.4, 9), geom.R(16.4, 20, 20.6, 22)}
)

// haunts are where villagers go.
var haunts = []geom.Vec{{X: 6.3, Y: 13}, {X: 9.8, Y: 16.2}, {X: 8, Y: 2}, {X: 2, Y: 8}, {X: 26.5, Y: 8}, {X: 25, Y: 19}, {X: 8, Y: 26}, {X: 14, Y: 23}, {X: 23, Y: 23.5}}

// River returns the outline of the water between two values of y.
func River(from, to float64) []geom.Vec {
	var west, east []geom.Vec
	steps := math.Ceil(to - from)
	for i := 0.0; i <= steps; i++ {
		y := from + (to-from)*i/steps
		x, half := 19+1.1*math.Sin(y/2.9), 1.25+0.2*math.Cos(y/1.7)
		west, east = append(west, geom.V(x-half, y)), append(east, geom.V(x+half, y))
	}
	slices.Reverse(east)
	return append(west, east...)
}

// A Kind is a sort of thing.
type Kind int

// The kinds.
const (
	House Kind = iota
	Tree
	Fountain
)

// A Thing stands in the way, and can be taken away.
type Thing struct {
	ID   collider.ID
	Kind Kind
	At   geom.Vec
	// Degrees is how far a house is turned.
	Degrees float64
}

// The sizes of the things' feet.
const (
	TrunkRadius    = 0.3
	FountainRadius = 0.9
)

// Corners returns a house's corners. The first two are the ends of a long wall.
func (t Thing) Corners() [4]geom.Vec {
	corners := geom.R(-1.15, -0.9, 1.15, 0.9).Corners()
	for i, corner := range corners {
		corners[i] = t.At.Add(corner.Turn(t.Degrees))
	}
	return corners
}

func (t Thing) shape() collider.Shape {
	switch t.Kind {
	case Tree:
		return collider.Circle(t.At, TrunkRadius)
	case Fountain:
		return collider.Circle(t.At, FountainRadius)
	}
	corners := t.Corners()
	return collider.Polygon(corners[:])
}

func (g *Game) add(thing Thing) (err error) {
	if thing.ID, err = g.world.Add(thing.shape()); err == nil {
		g.Things = append(g.Things, thing)
	}
	return err
}

func (g *Game) layOut() error {
	for _, road := range Roads {
		if _, err := g.world.AddRegion(collider.Region{Shape: collider.Box(road), Cost: 0.6, Kind: "road"}); err != nil {
			return err
		}
	}
	banks := []float64{Bounds.Min.Y, Bridges[0].Min.Y, Bridges[0].Max.Y, Bridges[1].Min.Y, Bridges[1].Max.Y, Bounds.Max.Y}
	for reach := range slices.Chunk(banks, 2) {
		if _, err := g.world.Add(collider.Polygon(River(reach[0], reach[1]))); err != nil {
			return err
		}
	}
	things := []Thing{{Kind: Fountain, At: geom.V(8, 14.5)}}
	for _, h := range [][3]float64{
		{5.4, 5.5, 0}, {2.3, 5.5, 0}, {10.6, 5.4, 0}, {13.9, 5.2, 0}, {10.5, 2.2, 90}, {3.6, 11.2, 0}, {3.7, 14.8, 90}, {5.4, 19, 90},
		{5.3, 23, 90}, {11.2, 18.6, 0}, {11.2, 25.4, 20}, {23.6, 5.2, 0}, {22.9, 11.4, 90}, {25.6, 24.8, 60},
	} {
		things = append(things, Thing{Kind: House, At: geom.V(h[0], h[1]), Degrees: h[2]})
	}
	for _, at := range [][2]float64{
		{1.2, 1.4}, {3, 2.2}, {5, 1.2}, {14, 1.5}, {16.4, 2.6}, {23, 1.4}, {26.4, 2}, {26.8, 4.8}, {1, 17.5}, {2.2, 20.6}, {1.2, 23.6},
		{2.6, 26.4}, {5.2, 26.8}, {15.2, 26.4}, {22.4, 26.8}, {27, 12}, {27, 17.2}, {22.6, 18.4}, {10.2, 10.2}, {16, 10.6},
	} {
		things = append(things, Thing{Kind: Tree, At: geom.V(at[0], at[1])})
	}
	for _, thing := range things {
		if err := g.add(thing); err != nil {
			return err
		}
	}
	return nil
}
