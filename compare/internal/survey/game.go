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
		level := &Level{Scenario: m, Game: g, warpNames: map[int]string{}}
		for _, warp := range design.Of(m).Warps {
			if level.warpNames[warp.Place] = ""; warp.Problem == "" {
				level.warpNames[warp.Place] = "warp to " + maps[warp.Map].Name
			}
		}
		for _, deck := range append([]scenario.Deck{{}}, m.Decks...) {
			s, err := newSurvey(level, deck.Name)
			if err != nil {
				return nil, err
			}
			level.Sheets = append(level.Sheets, s)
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
			for on, off := range own.crossings(deck, seam) {
				join(deck.Name, own, onto, on, off)
				join(deck.Name, onto, own, off, on)
			}
		}
	}
}

// crossings yields points of a seam, each with the point at which a body that steps off the deck there stands clear of it.
func (s *Survey) crossings(deck scenario.Deck, seam scenario.Seam) iter.Seq2[geom.Vec, geom.Vec] {
	return func(yield func(on, off geom.Vec) bool) {
		const count = 129
		hair := 10 * s.Space.Tolerance()
		out := seam.To.Sub(seam.From).Perp().Unit()
		if design.Covers(collider.Union(deck.Floor...), seam.From.Lerp(seam.To, 0.5).Add(out.Scale(hair))) {
			out = out.Scale(-1)
		}
		// The middle comes first, and stands for the rest where all lead alike.
		for i := range count {
			on := seam.From.Lerp(seam.To, 0.5+float64((i+1)/2*(i%2*2-1))/count)
			if !yield(on, on.Add(out.Scale(s.Space.Radius()+hair))) {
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

// begin starts the game. A level that this does not lead to is started by itself, so that its own faults show too.
func (g *Game) begin(from []string) error {
	if g.First = g.hub(); g.First == nil {
		for _, level := range g.Levels {
			if err := level.beginAlone(from); err != nil {
				return err
			}
			from = nil
		}
		g.follow(nil)
		return nil
	}
	if len(from) > 0 {
		g.First = g.Levels[0]
	}
	if len(from) > 0 || !g.First.beginAtEntry() {
		if err := g.First.beginAlone(from); err != nil {
			return err
		}
	}
	g.follow(nil)
	for level := range g.orphansInTurn() {
		level.Orphan = true
		var judged []*Level
		if level.Shut = g.wayInto(level, true); level.Shut != nil {
			// Its way back must not hide what shuts the way to it.
			judged = slices.DeleteFunc(slices.Clone(g.Levels), func(l *Level) bool { return !l.Begun() })
			level.Shut.arrive()
		} else if !level.beginAtFirstSpawn() {
			if err := level.beginAlone(nil); err != nil {
				return err
			}
		}
		level.Behind = g.follow(judged)
	}
	return nil
}

// hub is the level that the file names, or else the one that leads to the most others.
func (g *Game) hub() (best *Level) {
	onward := map[*Level]map[*Level]bool{}
	for _, way := range g.Ways {
		if from := way.From.Level; way.Place != nil {
			if onward[from] == nil {
				onward[from] = map[*Level]bool{}
			}
			if onward[from][way.To.Level] = true; len(onward[from]) > len(onward[best]) {
				best = from
			}
		}
	}
	if told := design.Of(g.Levels[0].Scenario).Game; told != nil && told.Started && (best != nil || told.Start != nil && len(g.Levels) == 1) {
		return g.Levels[0]
	}
	return best
}

// beginAtEntry starts at the entry that the file names, or else at the first spawn.
func (l *Level) beginAtEntry() bool {
	entry := design.Of(l.Scenario).Game.Start
	if entry == nil {
		return l.beginAtFirstSpawn()
	}
	s := l.On(entry.Deck)
	s.Rule = Spawns
	s.begin(s.startAtSpot(Spot{Name: "start", At: entry.At, Collider: -1}))
	return true
}

func (l *Level) beginAtFirstSpawn() bool {
	for _, s := range l.Sheets {
		if starts, _ := s.ownStarts(); len(starts) > 0 {
			s.Rule = Spawns
			s.begin(starts[0])
			return true
		}
	}
	return false
}

// orphansInTurn yields the levels without a start, each time the one that best explains the rest:
// one whose warp is merely out of reach, or else one that no warp leads to.
func (g *Game) orphansInTurn() iter.Seq[*Level] {
	return func(yield func(*Level) bool) {
		left := slices.Clone(g.Levels)
		for {
			if left = slices.DeleteFunc(left, (*Level).Begun); len(left) == 0 {
				return
			}
			next := slices.IndexFunc(left, func(l *Level) bool { return g.wayInto(l, true) != nil })
			if next < 0 {
				next = max(slices.IndexFunc(left, func(l *Level) bool { return g.wayInto(l, false) == nil }), 0)
			}
			if !yield(left[next]) {
				return
			}
			left = slices.Delete(left, next, next+1)
		}
	}
}

// wayInto returns a warp to a level, or nil. If asked, it must be in a level that has a start.
func (g *Game) wayInto(level *Level, fromBegun bool) *Way {
	for _, way := range g.Ways {
		if way.Place != nil && way.To.Level == level && (!fromBegun || way.From.Level.Begun()) {
			return way
		}
	}
	return nil
}

// follow takes every way that can be reached, and returns the levels that it is the first to come to. It adds no start to those that are judged.
func (g *Game) follow(judged []*Level) (entered []*Level) {
	for again := true; again; {
		again = false
		for _, way := range g.Ways {
			if way.Taken || !slices.ContainsFunc(way.Stands, way.From.Reaches) {
				continue
			}
			known := way.To.Level.Begun()
			way.Taken, again = true, true
			if slices.Contains(judged, way.To.Level) {
				continue
			}
			if way.arrive(); !known && way.To.Level.Begun() {
				entered = append(entered, way.To.Level)
			}
		}
	}
	return entered
}

// arrive makes a start of a warp's end, and of any other way's if it leads to new ground.
func (w *Way) arrive() {
	if w.Place == nil && w.To.Reaches(w.Arrival) {
		return
	}
	start := w.To.startAtSpot(Spot{Name: w.Name, At: w.Arrival, Collider: -1})
	if start.By = w; w.Place != nil {
		start.Name = "from " + w.From.Level.Name
	}
	w.To.begin(start)
}

// Reaches reports whether a start leads to a point.
func (s *Survey) Reaches(p geom.Vec) bool {
	piece := s.PieceAt(p)
	return piece != nil && piece.Reached
}

// Joined returns the decks that have a seam onto the sheet.
func (s *Survey) Joined() []scenario.Deck {
	return slices.DeleteFunc(slices.Clone(s.Level.Decks), func(deck scenario.Deck) bool {
		return !slices.ContainsFunc(deck.Seams, func(seam scenario.Seam) bool { return seam.Onto == s.Deck })
	})
}
