// Package survey works out what a level is like for one mover, whatever trips
// are made in it: where it starts, which ground belongs to it, what can be
// reached, and where it is narrow. Nothing here depends on a seed.
package survey

import (
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
	"github.com/gridless/gridless/scenario"
)

// A Survey is of one sheet of a level, before its first event. It serves one goroutine.
type Survey struct {
	Level *Level
	// Deck is the sheet's name, and Scenario the sheet as a flat scenario.
	Deck     string
	Scenario *scenario.Scenario
	World    *scenario.World
	// Space is the ground for the scenario's mover, and Bare for that mover without a body.
	Space, Bare *collider.Space
	// Pieces are the islands of Space, the largest first.
	Pieces []*Piece
	// Starts is empty if no ground is walkable, or nothing leads to the sheet.
	Starts []Start
	Rule   Rule
	// Places are the level's spawns and destinations.
	Places []*Place

	islands islands
	// colliders finds the scenario's collider that has a handle.
	colliders map[collider.ID]*scenario.Collider
	// placeOf finds the place that stands for one of the level's, and oddities holds what Oddity has found.
	placeOf  map[int]*Place
	oddities map[*scenario.Collider]float64
	// footholds has a start for each piece in which any stands.
	footholds []geom.Vec

	// These are made when first asked for.
	clearances map[*collider.Space]*Clearance
	planners   map[*collider.Space]*navmesh.Planner
	walks      []Walk
	bands      []Band
	bandsErr   error
	severance  *Severance
}

// A Piece is ground within which the mover can walk anywhere.
type Piece struct {
	*island
	// Area is that of the ground which the body can cover, and so more than that of Rings.
	Area float64
	// Void is set for what lies outside the level, and Sliver for what is too small to speak of.
	Void, Sliver bool
	// Reached is set if a start leads here, and Opens if one does only after some event.
	Reached, Opens bool
	// Places are those on it that matter.
	Places []*Place
	// Sheet is the one that it is part of, and Onward the pieces to which a link, a seam or a warp leads from it.
	Sheet  *Survey
	Onward []*Piece
}

// InLevel reports whether the piece counts as ground of the level.
func (p *Piece) InLevel() bool { return p.Reached || !p.Void && !p.Sliver }

// CutOff reports whether the piece is of the level, and no start ever leads there.
func (p *Piece) CutOff() bool { return p.InLevel() && !p.Reached && !p.Opens }

// newSurvey finds the pieces and the places of a sheet. It has no starts yet.
func newSurvey(level *Level, deck string) (*Survey, error) {
	s := &Survey{
		Level: level, Deck: deck, Scenario: level.Sheet(deck), colliders: map[collider.ID]*scenario.Collider{},
		clearances: map[*collider.Space]*Clearance{}, planners: map[*collider.Space]*navmesh.Planner{},
	}
	var err error
	if s.World, err = s.Scenario.World(); err != nil {
		return nil, err
	}
	snapshot := s.World.Snapshot()
	if s.Space, err = snapshot.SpaceFor(level.Mover()); err != nil {
		return nil, err
	}
	if s.Bare, err = WithoutBody(s.Space); err != nil {
		return nil, err
	}
	for id := range snapshot.Colliders() {
		s.colliders[id] = &s.Scenario.Colliders[len(s.colliders)]
	}
	s.listPieces()
	s.listPlaces()
	return s, nil
}

// WithRadius surveys the same sheet, from the same starts, for another body.
func (s *Survey) WithRadius(radius float64) (*Survey, error) {
	level := *s.Scenario
	level.Radius = radius
	other := &Survey{
		Level: s.Level, Deck: s.Deck, Scenario: &level, World: s.World, Bare: s.Bare, Rule: s.Rule,
		colliders: s.colliders, clearances: s.clearances, planners: s.planners,
	}
	var err error
	if other.Space, err = s.World.Snapshot().SpaceFor(level.Mover()); err != nil {
		return nil, err
	}
	other.listPieces()
	other.listPlaces()
	for _, piece := range other.Pieces {
		was := s.PieceAt(piece.Inside)
		piece.Void = was != nil && was.Void
	}
	for _, start := range s.Starts {
		if i := slices.Index(s.Places, start.Place); i >= 0 {
			start.Place = other.Places[i]
		}
		other.begin(start)
	}
	return other, other.conclude()
}

func reachPiece(p *Piece)                 { p.Reached, p.Void = true, false }
func reachPlace(p *Place, stand geom.Vec) { p.Reached, p.approach = true, stand }

// conclude marks what is reached by other means than walking from the starts.
func (s *Survey) conclude() error {
	for _, g := range s.Scenario.Groups {
		// A group with a mover of its own may hold the key to a gate.
		if g.Mover == nil || s.Rule != Trips {
			continue
		}
		own, err := s.World.Snapshot().SpaceFor(*g.Mover)
		if err != nil {
			return err
		}
		from, _ := own.Nearest(g.From)
		s.markReached(own, []geom.Vec{from}, reachPiece, reachPlace)
		// A boat gets to what lies on the water.
		for _, p := range s.Places {
			p.Reached = p.Reached || p.Buried && own.Reachable(from, p.At)
		}
	}
	err := s.markOpened()
	s.markParked()
	return err
}

// WithoutBody returns the space of the same mover with no radius.
func WithoutBody(space *collider.Space) (*collider.Space, error) {
	mover := space.Mover()
	mover.Radius = 0
	return space.Snapshot().SpaceFor(mover)
}

// Stride is the length by which a level's things are near or small: a tile, or
// where there are no tiles, a thousandth of the world.
func (s *Survey) Stride() float64 {
	format := s.Scenario.Format
	if s.Scenario.Editor != nil {
		format = s.Scenario.Editor.Format
	}
	if format == scenario.Tiled || format == scenario.LDtk || format == scenario.MovingAI {
		return 1
	}
	return s.Scenario.Bounds.Diagonal() / 1000
}

func (s *Survey) listPieces() {
	s.islands = islandsOf(s.Space)
	for _, island := range s.islands.all {
		area := island.grownArea(s.Space.Radius())
		s.Pieces = append(s.Pieces, &Piece{Sheet: s, island: island, Area: area, Sliver: area < s.Stride()*s.Stride()/2})
	}
}

// PieceAt returns the piece in which the mover can stand at p, or nil.
func (s *Survey) PieceAt(p geom.Vec) *Piece {
	if i := s.islands.at(p); i >= 0 {
		return s.Pieces[i]
	}
	return nil
}

// Areas returns that of the level's ground, and of the part that the starts reach.
func (s *Survey) Areas() (level, reached float64) {
	for _, piece := range s.Pieces {
		if piece.InLevel() {
			level += piece.Area
		}
		if piece.Reached {
			reached += piece.Area
		}
	}
	return level, reached
}

// LevelOutline returns the corners of the outer outlines of the level's pieces.
func (s *Survey) LevelOutline() (corners []geom.Vec) {
	for _, piece := range s.Pieces {
		if piece.InLevel() {
			corners = append(corners, piece.Rings[0]...)
		}
	}
	return corners
}

// markReached calls back for each piece and place that some points lead to, in any space of any version of the world.
func (s *Survey) markReached(space *collider.Space, from []geom.Vec, piece func(*Piece), place func(p *Place, stand geom.Vec)) {
	var starts []collider.Place
	for _, p := range from {
		starts = append(starts, space.Locate(p))
	}
	reaches := func(p geom.Vec) bool {
		goal := space.Locate(p)
		return slices.ContainsFunc(starts, func(start collider.Place) bool { return start.Reaches(goal) })
	}
	for _, p := range s.Pieces {
		if !p.Reached && reaches(p.Inside) {
			piece(p)
		}
	}
	for _, p := range s.Places {
		if i := slices.IndexFunc(p.stands, reaches); i >= 0 && !p.Reached {
			place(p, p.stands[i])
		}
	}
}

// markOpened plays the events, as a gate may yet open.
func (s *Survey) markOpened() error {
	if len(s.Scenario.Events) == 0 || !slices.ContainsFunc(s.Pieces, (*Piece).CutOff) && !slices.ContainsFunc(s.Places, func(p *Place) bool { return !p.Reached }) {
		return nil
	}
	world, err := s.Scenario.World()
	if err != nil {
		return err
	}
	for _, event := range s.Scenario.Events {
		if err := world.Apply(event); err != nil {
			return err
		}
		if event.Add != nil {
			continue
		}
		space, err := world.Snapshot().SpaceFor(s.Scenario.Mover())
		if err != nil {
			return err
		}
		s.markReached(space, s.footholds, func(p *Piece) { p.Opens = true }, func(p *Place, _ geom.Vec) { p.Opens = true })
	}
	return nil
}

// Planner returns an exact planner for any space of the world.
func (s *Survey) Planner(space *collider.Space) (_ *navmesh.Planner, err error) {
	if s.planners[space] == nil {
		s.planners[space], err = navmesh.New(space.Snapshot(), navmesh.Config{Mover: new(space.Mover())})
	}
	return s.planners[space], err
}

// ColliderNear returns a collider that is solid to the mover and touches p, the oddest if there are several; or nil.
func (s *Survey) ColliderNear(p geom.Vec) (found *scenario.Collider) {
	near := 100 * s.Bare.Tolerance()
	for id, shape := range s.World.Snapshot().CollidersNear(geom.BoundsOf(p).Grow(near + (RadiusSlack-1)*s.Stride())) {
		c := s.colliders[id]
		// A curve's outline lies a little outside it.
		reach := near + (RadiusSlack-1)*shape.Parts()[0].Radius
		if !slices.Contains(s.Scenario.Passes, c.Kind) && (found == nil || s.Oddity(c) > s.Oddity(found)) && s.Bare.Gap(p, id) <= reach {
			found = c
		}
	}
	return found
}

// ColliderOf returns the scenario's collider that has a handle, or nil.
func (s *Survey) ColliderOf(id collider.ID) *scenario.Collider { return s.colliders[id] }
