package game

import (
	"embed"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

//go:embed town.tmx
var assets embed.FS

// The kinds of ground.
const (
	Field collider.Kind = "field"
	Road  collider.Kind = "road"
	Water collider.Kind = "water"
	Ford  collider.Kind = "ford"
)

// The kinds of collider.
const (
	House    collider.Kind = "house"
	Hall     collider.Kind = "hall"
	Tent     collider.Kind = "tent"
	Tree     collider.Kind = "tree"
	Fountain collider.Kind = "fountain"
	Wall     collider.Kind = "wall"
	Tower    collider.Kind = "tower"
	Pier     collider.Kind = "pier" // what a deck rests on
	BlueGate collider.Kind = "blue gate"
	RedGate  collider.Kind = "red gate"
)

// What a unit of length costs, where grass costs 1. Speeds are divided by it.
const roadCost, fieldCost, fordCost = 0.6, 1.5, 3

// loadLevel reads the map, in which the class of each object names its kind.
func loadLevel() (*scenario.Scenario, error) {
	options := scenario.Options{
		Solid: []scenario.Selector{{Class: []string{"gate"}, Kind: BlueGate}},
		// Later regions lie on top.
		Regions: []scenario.RegionSelector{
			{Selector: ofClass(Field), Kind: Field, Cost: fieldCost},
			{Selector: ofClass(Road), Kind: Road, Cost: roadCost},
			{Selector: ofClass(Water), Kind: Water},
			{Selector: ofClass(Ford), Kind: Ford, Cost: fordCost},
		},
		Decks: []scenario.Selector{{Class: []string{"deck"}}},
		Seams: []scenario.Selector{{Class: []string{"seam"}}},
	}
	for _, kind := range []collider.Kind{House, Hall, Tent, Tree, Fountain, Wall, Tower, Pier} {
		options.Solid = append(options.Solid, ofClass(kind))
	}
	return scenario.Load(assets, "town.tmx", options)
}

func ofClass(kind collider.Kind) scenario.Selector {
	return scenario.Selector{Class: []string{string(kind)}, Kind: kind}
}

// Place returns where a point of the map is. The game's tests see to it that
// the map has each one that is asked for.
func (g *Game) Place(name string) geom.Vec {
	at, _ := g.Level.Place(name)
	return at
}

// KindAt returns the kind of the ground at a point.
func (g *Game) KindAt(p geom.Vec) collider.Kind {
	if id, ok := g.World().RegionAt(p); ok {
		kind, _ := g.World().Kind(id)
		return kind
	}
	return collider.Ground
}
