package game

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/geom"
)

// A Side is whom a unit belongs to.
type Side string

// The sides.
const (
	Blue     Side = "blue"
	Red      Side = "red"
	Villager Side = "villager"
	Guard    Side = "guard"
	Boat     Side = "boat"
)

// A Unit is what the game knows of an agent of the crowd.
type Unit struct {
	Side    Side
	Captain bool `json:",omitempty"`
	// Formation is the one that it was last told to take.
	Formation crowd.Shape `json:",omitempty"`
	// Look picks a villager's clothes.
	Look uint8 `json:",omitempty"`
}

// movers say what is solid to each side. This is all that there is to a gate:
// one side passes its kind of collider.
var movers = map[Side]*collider.Mover{
	Blue:     {Radius: 0.24, KeepsOff: []collider.Kind{Water}, Passes: []collider.Kind{BlueGate}},
	Red:      {Radius: 0.24, KeepsOff: []collider.Kind{Water}, Passes: []collider.Kind{RedGate}},
	Villager: {Radius: 0.17, KeepsOff: []collider.Kind{Water}},
	Guard:    {Radius: 0.24, KeepsOff: []collider.Kind{Water}},
	Boat:     {Radius: 0.9, KeepsTo: []collider.Kind{Water, Ford}},
}

// muster adds a squad, of whom the first is its captain. Villagers make way for it.
func (g *Game) muster(side Side, at geom.Vec, count int) ([]crowd.ID, error) {
	soldier := crowd.Agent{At: at, Mover: movers[side], Speed: 2.2, SpeedByTerrain: true, Priority: 1}
	squad, err := g.Crowd.AddGroup(soldier, count)
	if err != nil {
		return nil, err
	}
	for i, id := range squad {
		g.Units[id] = Unit{Side: side, Captain: i == 0}
	}
	return squad, g.Crowd.March(crowd.Goal{To: at}, crowd.Formation{Spacing: rankSpacing}, squad...)
}

// GateKeeper returns the side that the gate lets through.
func (g *Game) GateKeeper() Side {
	if kind, _ := g.World().Kind(g.Gate); kind == RedGate {
		return Red
	}
	return Blue
}

// HandGateTo makes the gate let another side through.
func (g *Game) HandGateTo(side Side) error {
	kind := BlueGate
	if side == Red {
		kind = RedGate
	}
	if err := g.world.SetKind(g.Gate, kind); err != nil {
		return err
	}
	return g.sync()
}

// GateIsOpen reports whether one of its keepers is at the gate. That is only for the eye.
func (g *Game) GateIsOpen() bool {
	middle, _ := g.World().Centroid(g.Gate)
	for _, id := range g.Crowd.AppendInCircle(nil, middle, 1.6) {
		if g.Units[id].Side == g.GateKeeper() {
			return true
		}
	}
	return false
}
