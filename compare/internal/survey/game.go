package survey

import (
	"cmp"
	"iter"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
	"github.com/gridless/gridless/scenario"
)

// A Game is some levels, each of one or more sheets, and the ways between those. A lone level is a game too.
type Game struct {
	Levels []*Level
	Ways   []*Way
	// First is the level in which the game starts, or nil if no warp joins two of them.
	First *Level
}

// A Level is one scenario.
type Level struct {
	*scenario.Scenario
	Game *Game
	// Whole is its world with all decks. Every world of a level has the same handles.
	Whole *scenario.World
	// Sheets has the ground first, and then the decks.
	Sheets []*Survey
	// Orphan is set if the game's start does not lead here, so that the level has been given a start of its own.
	// Behind then holds the other levels that only this one leads to, and Shut a warp to it that is out of reach, or nil.
	Orphan bool
	Behind []*Level
	Shut   *Way
	// Nowhere holds the warps that have no other end.
	Nowhere []LostWarp

	// warpNames has an entry for each place that is a warp.
	warpNames map[int]string
}

// A LostWarp leads nowhere.
type LostWarp struct {
	design.Warp
	Sheet *Survey
	Place *Place
}

// A Way leads from one sheet to another: a warp, a link or a seam.
type Way struct {
	From, To *Survey
	// Place is the warp; it is nil for a way within a level.
	Place *Place
	// Name is that of the entry, or of the link.
	Name string
	// Stands are the points from which it can be taken, and Arrival is where it leads.
	Stands  []geom.Vec
	Arrival geom.Vec
	// Taken is set if a start leads to it.
	Taken bool
}

// On returns the sheet of a deck.
func (l *Level) On(deck string) *Survey {
	return l.Sheets[slices.IndexFunc(l.Sheets, func(s *Survey) bool { return s.Deck == deck })]
}

// Begun reports whether any sheet has a start.
func (l *Level) Begun() bool {
	return slices.ContainsFunc(l.Sheets, func(s *Survey) bool { return len(s.Starts) > 0 })
}

// Title is the sheet's name for a reader, or "" if the level has no other.
func (s *Survey) Title() string {
	if len(s.Level.Sheets) == 1 {
		return ""
	}
	return cmp.Or(s.Deck, design.Of(s.Level.Scenario).Ground, "ground")
}

// IsStorey reports whether a sheet is worth a picture of its own, which a bare bridge that is in use is not.
func (s *Survey) IsStorey() bool {
	return s.Deck == "" || len(s.Places) > 0 || len(s.Pieces) != 1 || !s.Pieces[0].Reached || len(s.Pieces[0].Rings) > 1 ||
		slices.ContainsFunc(s.Level.Colliders, func(c scenario.Collider) bool { return c.Deck == s.Deck })
}

// Chart surveys the maps of a game, and follows every way from its start. The texts in from, each a name or a point of the first map, replace that.
func Chart(maps []*scenario.Scenario, from []string, progress func(done int)) (*Game, error) {
	g := &Game{}
	for i, m := range maps {
		progress(i)
		level, err := newLevel(g, m, maps)
		if err != nil {
			return nil, err
		}
		g.Levels = append(g.Levels, level)
	}
	for _, level := range g.Levels {
		g.addWays(level)
	}
	for s := range g.sheets {
		var entries []geom.Vec
		for _, way := range g.Ways {
			if way.To == s {
				entries = append(entries, way.Arrival)
			}
		}
		if err := s.markVoid(entries); err != nil {
			return nil, err
		}
	}
	g.joinPieces()
	if err := g.begin(from); err != nil {
		return nil, err
	}
	for s := range g.sheets {
		if err := s.conclude(); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func newLevel(g *Game, m *scenario.Scenario, maps []*scenario.Scenario) (level *Level, err error) {
	level = &Level{Scenario: m, Game: g, warpNames: map[int]string{}}
	for _, warp := range design.Of(m).Warps {
		if level.warpNames[warp.Place] = ""; warp.Problem == "" {
			level.warpNames[warp.Place] = "warp to " + maps[warp.Map].Name
		}
	}
	if len(m.Decks) > 0 {
		if level.Whole, err = m.World(); err != nil {
			return nil, err
		}
	}
	for _, deck := range append([]scenario.Deck{{}}, m.Decks...) {
		s, err := newSurvey(level, deck.Name)
		if err != nil {
			return nil, err
		}
		level.Sheets = append(level.Sheets, s)
	}
	level.Whole = cmp.Or(level.Whole, level.Sheets[0].World)
	return level, nil
}

// WholeSpace returns the mover's ground with all decks.
func (l *Level) WholeSpace() (*collider.Space, error) { return l.Whole.Snapshot().SpaceFor(l.Mover()) }

// joins reports whether the world with its decks has a way between two pieces. A flat sheet does not know what stands beyond its seams.
func (l *Level) joins(a, b *Piece) bool {
	space, err := l.WholeSpace()
	if a == nil || b == nil || err != nil {
		return false
	}
	var places [2]collider.Place
	for i, piece := range []*Piece{a, b} {
		deck, _ := l.Whole.Deck(piece.Sheet.Deck)
		at, _ := space.On(deck).Nearest(piece.Inside)
		places[i] = space.On(deck).Locate(at)
	}
	return places[0].Reaches(places[1]) && places[1].Reaches(places[0])
}

func (g *Game) sheets(yield func(*Survey) bool) {
	for _, level := range g.Levels {
		for _, s := range level.Sheets {
			if !yield(s) {
				return
			}
		}
	}
}

func (g *Game) addWays(level *Level) {
	for _, warp := range design.Of(level.Scenario).Warps {
		s := level.On(level.Places[warp.Place].Deck)
		place := s.placeOf[warp.Place]
		if warp.Problem != "" {
			level.Nowhere = append(level.Nowhere, LostWarp{warp, s, place})
			continue
		}
		place.LeadsTo = g.Levels[warp.Map]
		g.Ways = append(g.Ways, &Way{From: s, To: place.LeadsTo.On(warp.To.Deck), Place: place, Name: warp.Entry, Stands: place.stands, Arrival: warp.To.At})
	}
	type pair struct{ a, b *Piece }
	joined := map[pair]bool{}
	join := func(name string, from, to *Survey, a, b geom.Vec) {
		if ends := (pair{from.PieceAt(a), to.PieceAt(b)}); ends.a != nil && ends.b != nil && !joined[ends] {
			joined[ends], g.Ways = true, append(g.Ways, &Way{From: from, To: to, Name: name, Stands: []geom.Vec{a}, Arrival: b})
		}
	}
	for _, link := range level.Links {
		if from, to := level.On(link.FromDeck), level.On(link.ToDeck); from != to {
			if join(link.Name, from, to, link.From, link.To); !link.OneWay {
				join(link.Name, to, from, link.To, link.From)
			}
		}
	}
	for _, deck := range level.Decks {
		own := level.On(deck.Name)
		for _, seam := range deck.Seams {
			onto := level.On(seam.Onto)
			for a, on := range own.besideSeam(seam) {
				for b, off := range onto.besideSeam(seam) {
					if level.joins(a, b) {
						join(deck.Name, own, onto, on, off)
						join(deck.Name, onto, own, off, on)
					}
				}
			}
		}
	}
}

// besideSeam yields the pieces that come near a seam, each with its nearest point to the seam's middle.
func (s *Survey) besideSeam(seam scenario.Seam) iter.Seq2[*Piece, geom.Vec] {
	return func(yield func(*Piece, geom.Vec) bool) {
		middle, reach := seam.From.Lerp(seam.To, 0.5), seam.From.Dist(seam.To)/2+4*s.Space.Radius()+10*s.Space.Tolerance()
		for _, piece := range s.Pieces {
			if !piece.Bounds.Grow(reach).Contains(middle) {
				continue
			}
			if at, ok := s.Space.NearestConnected(piece.Inside, middle); ok && at.Dist(middle) <= reach && !yield(piece, at) {
				return
			}
		}
	}
}

// joinPieces fills in where each piece leads.
func (g *Game) joinPieces() {
	join := func(from, to *Piece) {
		if from != nil && to != nil && !slices.Contains(from.Onward, to) {
			from.Onward = append(from.Onward, to)
		}
	}
	for _, way := range g.Ways {
		for _, stand := range way.Stands {
			join(way.From.PieceAt(stand), way.Landing())
		}
	}
	for s := range g.sheets {
		for _, link := range s.Scenario.Links {
			if join(s.PieceAt(link.From), s.PieceAt(link.To)); !link.OneWay {
				join(s.PieceAt(link.To), s.PieceAt(link.From))
			}
		}
	}
}

// Landing is the piece on which a way ends, or nil.
func (w *Way) Landing() *Piece {
	if len(w.To.Pieces) == 0 {
		return nil
	}
	return w.To.PieceAt(w.To.foothold(w.Arrival))
}

// Beyond returns all the pieces of the game to which one leads, itself first.
func (p *Piece) Beyond() []*Piece {
	if p == nil {
		return nil
	}
	found, seen := []*Piece{p}, map[*Piece]bool{p: true}
	for i := 0; i < len(found); i++ {
		for _, next := range found[i].Onward {
			if !seen[next] {
				seen[next], found = true, append(found, next)
			}
		}
	}
	return found
}

// Joined returns the decks that have a seam onto the sheet.
func (s *Survey) Joined() []scenario.Deck {
	return slices.DeleteFunc(slices.Clone(s.Level.Decks), func(deck scenario.Deck) bool {
		return !slices.ContainsFunc(deck.Seams, func(seam scenario.Seam) bool { return seam.Onto == s.Deck })
	})
}
