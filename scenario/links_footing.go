package scenario

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/source"
)

// settleLinks moves the ends of a level's links to where the mover can stand. A warp is
// set off by a touch, so it is often drawn against a wall, or on a door in one.
func (l *loader) settleLinks(at source.Spot) {
	ends := map[string][]*geom.Vec{}
	for _, i := range l.levelLinks {
		link := &l.Links[i]
		ends[link.FromDeck] = append(ends[link.FromDeck], &link.From)
		ends[link.ToDeck] = append(ends[link.ToDeck], &link.To)
	}
	moved := 0
	for _, deck := range slices.Sorted(maps.Keys(ends)) {
		world, err := l.Sheet(deck).World()
		if err != nil {
			at.Fail("%w", err)
			return
		}
		mover := l.Mover()
		body, errBody := world.Snapshot().SpaceFor(mover)
		mover.Radius = 0
		bare, errBare := world.Snapshot().SpaceFor(mover)
		if errBody != nil || errBare != nil {
			return // Whoever plans for this mover hears why it has no space.
		}
		for _, end := range ends[deck] {
			if stand, ok := footing(body, bare, *end); ok && stand != *end {
				*end = stand
				moved++
			}
		}
	}
	if moved > 0 {
		l.Notes = append(l.Notes, fmt.Sprintf("links: moved %s to where the agent can stand", source.Count(moved, "end")))
	}
}

// footing returns the nearest point to p at which the body can stand, within a tile and its radius. It is
// false if that is behind a wall, or if p is in a wall that has other ground as near on another side.
func footing(body, bare *collider.Space, p geom.Vec) (geom.Vec, bool) {
	reach := 1 + body.Radius()
	stand, ok := body.Nearest(p)
	if !ok || stand.Dist(p) > reach {
		return p, false
	} else if bare.Walkable(p) {
		return stand, bare.Clear(p, stand)
	}
	for _, step := range []geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		// A quarter of a tile nearer is no accident.
		if other, _ := body.Nearest(p.Add(step.Scale(reach))); !body.Connected(stand, other) {
			if other, _ = body.NearestConnected(other, p); other.Dist(p) < stand.Dist(p)+0.25 {
				return p, false
			}
		}
	}
	return stand, true
}
