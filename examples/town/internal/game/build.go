package game

import (
	"errors"
	"time"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

const roadWidth = 1.4

// A mover need not be anybody. These two only ask where there is room.
var (
	mason   = collider.Mover{KeepsOff: []collider.Kind{Water, Ford, collider.Decks}}
	roadman = collider.Mover{
		Radius: roadWidth / 2, KeepsOff: []collider.Kind{Water, Ford, collider.Decks},
		Passes: []collider.Kind{House, Tent, Tree, BlueGate, RedGate},
	}
)

// HouseAt returns the footprint of a house, turned by so many degrees.
func HouseAt(at geom.Vec, degrees float64) collider.Shape {
	return collider.TurnedBox(geom.R(-1.15, -0.9, 1.15, 0.9), degrees).Moved(at)
}

// Fits reports whether a house would stand on dry land, clear of all else that is built or grows.
func (g *Game) Fits(house collider.Shape) bool {
	space, err := g.World().SpaceFor(mason)
	if err != nil {
		return false
	}
	fits, _ := space.Fits(house) // A bad shape doesn't.
	return fits
}

// Build places a house. Whoever stands there steps aside.
func (g *Game) Build(house collider.Shape) error {
	if !g.Fits(house) {
		return errors.New("there is no room for a house there")
	}
	if _, err := g.world.AddKind(house, House); err != nil {
		return err
	}
	return g.sync()
}

// Survey returns a straight road from one point toward another. It begins where there
// is room, as at the foot of a bridge, and ends at the first water or wall after that.
// It is false if that leaves too little.
func (g *Game) Survey(from, to geom.Vec) (collider.Shape, bool) {
	space, err := g.World().SpaceFor(roadman)
	if err != nil {
		return collider.Shape{}, false
	}
	for !space.Walkable(from) && from.Dist(to) > roadWidth/2 {
		from = from.Add(to.Sub(from).Unit().Scale(0.05))
	}
	if hit, stopped := space.Raycast(from, to); stopped {
		to = hit.Point
	}
	return collider.Wall([]geom.Vec{from, to}, roadWidth), from.Dist(to) > roadWidth/2
}

// Pave lays the road that Survey returns. Those under way take it if it helps them.
func (g *Game) Pave(from, to geom.Vec) error {
	road, ok := g.Survey(from, to)
	if !ok {
		return errors.New("drag over dry land to lay a road")
	}
	if _, err := g.world.AddRegion(collider.Region{Shape: road, Cost: roadCost, Kind: Road}); err != nil {
		return err
	}
	return g.sync()
}

// CanRemove reports whether a collider or a region is the player's to take away.
func (g *Game) CanRemove(id collider.ID) bool {
	kind, _ := g.World().Kind(id)
	return kind == House || kind == Tent || kind == Tree || kind == Road
}

// Remove takes a house, a tent, a tree or a road away.
func (g *Game) Remove(id collider.ID) error {
	if !g.CanRemove(id) {
		return errors.New("only houses, tents, trees and roads can be removed")
	}
	if err := g.world.Remove(id); err != nil {
		return err
	}
	return g.sync()
}

// sync follows every edit. The crowd brings its planners up to date, and mends the routes.
func (g *Game) sync() error {
	began := time.Now()
	err := g.Crowd.Sync(g.World())
	g.EditTime = time.Since(began)
	g.listErrands()
	return err
}
