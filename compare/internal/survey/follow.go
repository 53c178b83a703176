package survey

import (
	"iter"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/design"
)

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
