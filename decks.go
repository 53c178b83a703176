package gridless

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
)

// Where returns the deck that a follower is on, zero for the ground, and its height there.
// Once it has halted at a link, that is the exit's.
func (p *Path) Where() (deck collider.ID, height float64) {
	if p.passed >= min(len(p.Decks), len(p.Heights)) {
		return deck, 0
	}
	return p.Decks[p.passed], p.Heights[p.passed].At(p.position())
}

// deck returns the sheet of the leg that leaves a point.
func (p *Path) deck(point int) collider.ID {
	if point < len(p.Decks) {
		return p.Decks[point]
	}
	return collider.ID{}
}

// checkDecks refuses a query whose ends are on decks that the space lacks.
func checkDecks(space *collider.Space, q Query) error {
	world := space.Snapshot()
	for _, end := range [3]struct {
		field string
		deck  collider.ID
	}{{"FromDeck", q.FromDeck}, {"ToDeck", q.ToDeck}, {"Target", world.DeckOf(q.Target)}} {
		if end.deck == (collider.ID{}) {
			continue
		}
		if site.Of(space).SheetOf(end.deck) < 0 {
			return fmt.Errorf("gridless: %w: the query's %s, %v, is no deck of the planner's snapshot; if it is new, call Sync", collider.ErrStale, end.field, end.deck)
		}
		if slices.Contains(space.Mover().KeepsOff, collider.Decks) {
			deck, _ := world.Deck(end.deck)
			return fmt.Errorf("gridless: the query's %s is on the deck %q, and this planner keeps to the ground; plan it with the navmesh", end.field, cmp.Or(deck.Name, end.deck.String()))
		}
	}
	return nil
}

// listHeights gives each point a deck, the ground unless the planner said, and that deck's height.
func (p *Path) listHeights(world *collider.Snapshot) {
	p.Heights = p.Heights[:0]
	for i := 0; i < len(p.Points) && world.HasDecks(); i++ {
		if i == len(p.Decks) {
			p.Decks = append(p.Decks, collider.ID{})
		}
		p.Heights = append(p.Heights, world.On(p.Decks[i]).Height())
	}
}

// seamsOf lists where a leg crosses seams, and reports whether it can be walked from its one sheet to the other.
func seamsOf(dst []mesh.Crossing, space *collider.Space, a, b geom.Vec, from, to collider.ID) ([]mesh.Crossing, bool) {
	var room [4]mesh.Spot
	m := site.Of(space)
	line := geom.Segment{A: m.Frame.In(a), B: m.Frame.In(b)}
	return m.AppendSeams(dst, m.FootingOn(room[:0], m.SheetOf(from), line.A), line, m.SheetOf(to))
}

// checkSheets returns nil if the leg that leaves a point keeps to its sheet, from where the follower is on it, and ends on the next leg's.
func (p *Path) checkSheets(space *collider.Space, at geom.Vec, point int) error {
	var room [4]mesh.Crossing
	m := site.Of(space)
	next, near := p.Points[point+1], 2*space.Tolerance()
	onTheWay := func(seam mesh.Crossing) bool {
		on := m.Frame.Out(seam.At)
		return on.Dist(next) > near && on.Dist(at) > near
	}
	if seams, ok := seamsOf(room[:0], space, at, next, p.deck(point), p.deck(point+1)); !ok || slices.ContainsFunc(seams, onTheWay) {
		return fmt.Errorf("gridless: the path is %w: the decks between %v and %v are not as they were", collider.ErrBlocked, at, next)
	}
	return nil
}

// isOn reports whether one of the points is on a deck. On a seam, it is on both.
func (p *Path) isOn(space *collider.Space, point int, deck collider.ID) bool {
	if p.deck(point) == deck {
		return true
	}
	var room [4]mesh.Crossing
	_, ok := seamsOf(room[:0], space, p.Points[point], p.Points[point], p.deck(point), deck)
	return ok
}
