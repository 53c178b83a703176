package gridless

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/geometry/mesh"
	"github.com/gridless/gridless/internal/geometry/site"
	"github.com/gridless/gridless/internal/pool"
)

// Where returns the deck that a follower is on, zero for the ground, and its height there.
// Once it has halted at a link, that is the exit's.
func (p *Path) Where() (deck collider.ID, height float64) {
	if p.passed >= min(len(p.Decks), len(p.heights)) {
		return deck, 0
	}
	return p.Decks[p.passed], p.heights[p.passed].At(p.position())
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

// A splitter is the scratch for putting a point wherever a path crosses a seam.
type splitter struct {
	points []geom.Vec
	decks  []collider.ID
	seams  []mesh.Crossing
}

var splitters pool.Of[splitter]

// findSeams lists where a leg crosses seams, and reports whether it can be walked from its one sheet to the other.
func (s *splitter) findSeams(space *collider.Space, a, b geom.Vec, from, to collider.ID) (ok bool) {
	var room [4]mesh.Spot
	m := site.Of(space)
	line := geom.Segment{A: m.Frame.In(a), B: m.Frame.In(b)}
	s.seams, ok = m.AppendSeams(s.seams[:0], m.FootingOn(room[:0], m.SheetOf(from), line.A), line, m.SheetOf(to))
	return ok
}

// splitAtSeams gives the path a point on each seam that it crosses, and each leg its sheet.
func (p *Path) splitAtSeams(space *collider.Space) {
	s, m := splitters.Get(), site.Of(space)
	defer splitters.Put(s)
	s.points, s.decks = s.points[:0], s.decks[:0]
	jumps, near := p.Jumps, 2*space.Tolerance()
	for i, at := range p.Points {
		s.points, s.decks = append(s.points, at), append(s.decks, p.deck(i))
		if len(jumps) > 0 && jumps[0].Index == i {
			jumps[0].Index, jumps = len(s.points)-1, jumps[1:]
			continue
		}
		if i+1 == len(p.Points) || !s.findSeams(space, at, p.Points[i+1], p.deck(i), p.deck(i+1)) {
			continue
		}
		for _, seam := range s.seams {
			switch on, last := m.Frame.Out(seam.At), len(s.points)-1; {
			case on.Dist(p.Points[i+1]) <= near:
			case on.Dist(s.points[last]) <= near:
				s.decks[last] = m.DeckOf(seam.Sheet)
			default:
				s.points, s.decks = append(s.points, on), append(s.decks, m.DeckOf(seam.Sheet))
			}
		}
	}
	p.Points, p.Decks = append(p.Points[:0], s.points...), append(p.Decks[:0], s.decks...)
	p.heights = p.heights[:0]
	for _, deck := range p.Decks {
		p.heights = append(p.heights, space.Snapshot().On(deck).Height())
	}
}

// checkSheets returns nil if the leg that leaves a point keeps to its sheet, from where the follower is on it, and ends on the next leg's.
func (p *Path) checkSheets(space *collider.Space, at geom.Vec, point int) error {
	s, m := splitters.Get(), site.Of(space)
	defer splitters.Put(s)
	next, near := p.Points[point+1], 2*space.Tolerance()
	onTheWay := func(seam mesh.Crossing) bool {
		on := m.Frame.Out(seam.At)
		return on.Dist(next) > near && on.Dist(at) > near
	}
	if !s.findSeams(space, at, next, p.deck(point), p.deck(point+1)) || slices.ContainsFunc(s.seams, onTheWay) {
		return fmt.Errorf("gridless: the path is %w: the decks between %v and %v are not as they were", collider.ErrBlocked, at, next)
	}
	return nil
}

// isOn reports whether one of the points is on a deck. On a seam, it is on both.
func (p *Path) isOn(space *collider.Space, point int, deck collider.ID) bool {
	if p.deck(point) == deck {
		return true
	}
	s := splitters.Get()
	defer splitters.Put(s)
	return s.findSeams(space, p.Points[point], p.Points[point], p.deck(point), deck)
}
