package collider

import (
	"math"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/lattice"
	"github.com/gridless/gridless/internal/geometry/mesh"
)

// maxContacts is how often one slide may leave a wall and meet another.
const maxContacts = 64

// Slide moves an agent under direct control: straight by a displacement and,
// where a wall is in the way, along the wall by what is left of it. The result
// is walkable and never beyond a wall. A blocked agent is first moved to the
// nearest walkable point. Among decks, use [Space.Move].
func (s *Space) Slide(from, by geom.Vec) geom.Vec {
	to, _ := s.Move(from, by)
	return to
}

// Move is [Space.Slide], and also returns the deck that the agent is then on.
//
//	hero, deck = space.On(deck).Move(hero, stick.Scale(speed*dt))
func (s *Space) Move(from, by geom.Vec) (geom.Vec, ID) {
	start, ok := s.Nearest(from)
	if !ok {
		return from, s.Deck()
	}
	var room footing
	at := s.footing(&room, start)
	if len(at) == 0 || !by.IsFinite() {
		return start, s.Deck()
	}
	line := s.ray(start, by)
	// The push keeps its direction, and shrinks as it is used up.
	push := line.B.Sub(line.A)
	for contact := range maxContacts {
		end, wall := s.site.Cast(at, line)
		if wall == mesh.None && contact == 0 && end.At == lattice.Round(line.B) {
			return start.Add(by), s.deckAt(end)
		}
		if at = append(at[:0], end); wall == mesh.None || push.Len() < 1 {
			break
		}
		push = push.Scale(max(0, 1-line.A.Dist(end.At.Vec())/push.Len()))
		if at[0], push = s.followWalls(s.site.Facing(wall, push), end.At.Vec(), push); push == (geom.Vec{}) {
			break
		}
		line = geom.Segment{A: at[0].At.Vec(), B: at[0].At.Vec().Add(push)}
	}
	return s.position(at[0]), s.deckAt(at[0])
}

// followWalls goes along the outline for as long as a push presses against it. It
// returns where that ends, and what is left of the push if it is free again there.
func (s *Space) followWalls(wall int32, at, push geom.Vec) (mesh.Spot, geom.Vec) {
	m := s.site.Mesh
	side := m.Segment(wall)
	forward := push.Dot(side.B.Sub(side.A)) >= 0
	ahead := func(wall int32) geom.Segment {
		side := m.Segment(wall)
		if !forward {
			side.A, side.B = side.B, side.A
		}
		return side
	}
	at = side.Nearest(at)
	for range m.Size() {
		side = ahead(wall)
		along := side.B.Sub(side.A).Unit()
		step, left := math.Abs(push.Dot(along)), at.Dist(side.B)
		if step <= left {
			at = at.Add(along.Scale(step))
			break
		}
		push, wall = push.Scale(1-left/step), m.WallPast(wall, forward)
		side = ahead(wall)
		at, along = side.A, side.B.Sub(side.A)
		if pressure := push.Cross(along); pressure == 0 || (pressure > 0) != forward {
			return m.Settle(mesh.Foot{Edge: wall, At: at}), push
		}
		if push.Dot(along) <= 0 {
			break // A corner holds the agent.
		}
	}
	return m.Settle(mesh.Foot{Edge: wall, At: at}), geom.Vec{}
}
