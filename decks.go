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
		if site.ItemsOf(space).SheetOf(end.deck) < 0 {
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

// keepsToSheet reports whether a leg can be walked on its one sheet, and ends on the next.
func keepsToSheet(space *collider.Space, a, b geom.Vec, deck, next collider.ID) bool {
	var room [4]mesh.Spot
	m, items := site.Of(space), site.ItemsOf(space)
	line := geom.Segment{A: m.Frame.In(a), B: m.Frame.In(b)}
	return m.KeepsToSheet(m.FootingOn(room[:0], items.SheetOf(deck), line.A), line, items.SheetOf(next))
}

// isOn reports whether one of the points is on a deck. On a seam, it is on both.
func (p *Path) isOn(space *collider.Space, point int, deck collider.ID) bool {
	return p.deck(point) == deck || keepsToSheet(space, p.Points[point], p.Points[point], p.deck(point), deck)
}
