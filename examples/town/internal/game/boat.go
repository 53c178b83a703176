package game

import (
	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A Boat follows a path by itself. It is no part of the crowd, in which it would
// bump into those who cross a bridge over its head.
type Boat struct {
	At, Heading, Goal geom.Vec
	// Rest is the ticks for which it has lain still.
	Rest int

	path gridless.Path
}

const (
	// BoatSpeed is in tiles a second.
	BoatSpeed = 1.8
	// mooringTicks is how long the boat lies still before it sets off by itself.
	mooringTicks = 5 / Tick
)

var boatMover = collider.Mover{Radius: 0.9, KeepsTo: []collider.Kind{Water, Bridge}, Passes: []collider.Kind{Rail}}

// Ahead returns the points that the boat has yet to pass.
func (b *Boat) Ahead() []geom.Vec { return b.path.Ahead() }

// Sail sends the boat to a point, or as near as it can float.
func (g *Game) Sail(to geom.Vec) error {
	planner, err := g.Crowd.Planner(boatMover) // The crowd keeps it in sync.
	if err != nil {
		return err
	}
	g.Boat.Goal = to
	// A bridge is quick for those on it, not for those under it.
	afloat := &collider.Rules{Costs: map[collider.Kind]float64{Bridge: 1}}
	return planner.FindPath(&g.Boat.path, gridless.Query{From: g.Boat.At, To: to, Rules: afloat})
}

// row moves the boat on. Left alone, it plies between the ends of the river.
func (g *Game) row() error {
	b := &g.Boat
	next, arrived := b.path.Advance(b.At, BoatSpeed*Tick)
	if way := next.Sub(b.At).Unit(); way != (geom.Vec{}) {
		b.Heading = b.Heading.Lerp(way, 0.2) // It swings round over a few ticks.
	}
	b.At = next
	if !arrived {
		b.Rest = 0
		return nil
	}
	if b.Rest++; b.Rest < mooringTicks {
		return nil
	}
	end, other := g.Place("upstream"), g.Place("downstream")
	if b.At.Dist(other) > b.At.Dist(end) {
		end = other
	}
	return g.Sail(end)
}
