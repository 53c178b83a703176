package game

import (
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
)

// A blast reaches so many tiles, and throws for so many seconds.
const BlastRadius, BlastSeconds = 3, 0.35

// A Blast is where one went off, and when.
type Blast struct {
	At   geom.Vec
	Deck collider.ID
	Tick int
}

// Detonate throws back all who can see a point from nearby, the nearest farthest. They keep their orders.
func (g *Game) Detonate(at geom.Vec, deck collider.ID) error {
	air, err := g.World().Space(0)
	if err != nil {
		return err
	}
	at, _ = air.On(deck).Nearest(at)
	g.Blast = Blast{at, deck, g.Ticks + 1}
	for id, body := range g.Crowd.Bodies() {
		away := body.At.Sub(at)
		if away.Len() >= BlastRadius {
			continue
		}
		// A wall shields them, and so does a bridge over their heads.
		if hit, stopped := air.On(deck).Raycast(at, body.At); stopped || hit.Deck != body.Deck {
			continue
		}
		if err := g.Crowd.Push(away.Unit().Scale(BlastRadius-away.Len()), BlastSeconds, id); err != nil {
			return err
		}
	}
	return nil
}
