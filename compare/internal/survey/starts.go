package survey

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario"
)

// A Rule says where the starts came from.
type Rule string

// The rules, in the order in which they are tried.
const (
	Asked   Rule = "from"
	Trips   Rule = "trips"
	Spawns  Rule = "spawn"
	Largest Rule = "largest"
	// Arrivals is for a sheet that one only comes to from another.
	Arrivals Rule = "ways"
)

// A Start is where the review sets out.
type Start struct {
	// Name is empty for a mere point.
	Name string
	// Given is where the start was put, and At the nearest point at which the mover can stand.
	Given, At geom.Vec
	// Solid is set for a start beside a collider that was named.
	Solid bool
	// Place is the one that the start stands for, or nil.
	Place *Place
	// By is the way that leads here from another sheet, or nil.
	By *Way
}

// A Spot is what a name or a point on the command line stands for.
type Spot struct {
	Name string
	At   geom.Vec
	// Collider is an index among the scenario's, or −1.
	Collider int
	Deck     string
}

// Find reads "x,y" or a name. A name or a class that several places share stands for them all.
func Find(level *scenario.Scenario, text string) ([]Spot, error) {
	if x, y, ok := strings.Cut(strings.Trim(text, "()[] "), ","); ok {
		px, errX := strconv.ParseFloat(strings.TrimSpace(x), 64)
		py, errY := strconv.ParseFloat(strings.TrimSpace(y), 64)
		if at, bounds := geom.V(px, py), level.Bounds; errX == nil && errY == nil {
			if !at.IsFinite() || !bounds.Contains(at) {
				return nil, fmt.Errorf("%v lies outside the level, which spans %v; a point is in the ground's units, such as tiles, and not in pixels", at, bounds)
			}
			return []Spot{{At: at, Collider: -1}}, nil
		}
	}
	at, index, err := level.Find(text)
	if err == nil {
		spot := Spot{Name: text, At: at, Collider: index}
		if index >= 0 {
			spot.Deck = level.Colliders[index].Deck
		} else if i := slices.IndexFunc(level.Places, func(p scenario.Place) bool {
			return p.At == at && (strings.EqualFold(p.Name, text) || strings.EqualFold(p.Object.Class, text) || "#"+p.Object.ID == text)
		}); i >= 0 {
			spot.Deck = level.Places[i].Deck
		}
		if i := slices.IndexFunc(level.Places, func(p scenario.Place) bool { return p.At == at && strings.EqualFold(labelOf(p), text) }); i >= 0 {
			spot.Name = labelOf(level.Places[i])
		}
		return []Spot{spot}, nil
	}
	var spots []Spot
	for _, place := range level.Places {
		if text != "" && (strings.EqualFold(place.Name, text) || strings.EqualFold(place.Object.Class, text)) {
			spots = append(spots, Spot{labelOf(place), place.At, -1, place.Deck})
		}
	}
	if len(spots) == 0 {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "scenario: "))
	}
	return spots, nil
}

// ownStarts are those that the file gives, not yet put on walkable ground.
func (s *Survey) ownStarts() (starts []Start, rule Rule) {
	for _, trip := range s.Level.Trips {
		if trip.FromDeck == s.Deck {
			starts = append(starts, Start{Given: trip.From})
		}
	}
	// A boat is no start for those on foot, unless there is no other.
	var foreign []Start
	for _, group := range s.Level.Groups {
		if group.FromDeck != s.Deck {
			continue
		}
		if start := (Start{Given: group.From}); s.onItsOwnGround(group) {
			foreign = append(foreign, start)
		} else {
			starts = append(starts, start)
		}
	}
	if len(starts) == 0 {
		starts = foreign
	}
	if len(starts) > 0 {
		return starts, Trips
	}
	for _, place := range s.Places {
		if place.Spawn {
			starts = append(starts, s.startAt(place))
		}
	}
	return starts, Spawns
}

// onItsOwnGround reports whether a group appears where it can stand, and the scenario's mover can't.
func (s *Survey) onItsOwnGround(group scenario.Group) bool {
	if group.Mover == nil || s.Bare.Walkable(group.From) {
		return false
	}
	own, err := s.World.Snapshot().SpaceFor(*group.Mover)
	return err == nil && own.Walkable(group.From)
}

// startAt takes a free part of a place that has an area, if its middle is blocked.
func (s *Survey) startAt(place *Place) Start {
	start := Start{Name: place.Name, Given: place.At, Solid: place.Solid, Place: place}
	if place.Piece != nil && !place.Buried && !s.Bare.Walkable(place.At) {
		start.Given = place.approach
	}
	return start
}

// IsStart reports whether a start stands for the place.
func (s *Survey) IsStart(place *Place) bool {
	return slices.ContainsFunc(s.Starts, func(start Start) bool { return start.Place == place })
}

// startAtSpot takes the place that is there, if any is.
func (s *Survey) startAtSpot(spot Spot) Start {
	if i := slices.IndexFunc(s.Places, func(p *Place) bool { return spot.Name != "" && p.At == spot.At }); i >= 0 {
		return s.startAt(s.Places[i])
	}
	return Start{Name: spot.Name, Given: spot.At, Solid: spot.Collider >= 0}
}

// beginAlone starts a level from the texts in from, each a name or a point; or else as if it were the only one.
func (l *Level) beginAlone(from []string) error {
	for _, text := range from {
		spots, err := Find(l.Scenario, text)
		if err != nil {
			return fmt.Errorf("--from: %w", err)
		}
		for _, spot := range spots {
			s := l.On(spot.Deck)
			s.Rule = Asked
			s.begin(s.startAtSpot(spot))
		}
	}
	for _, wanted := range []Rule{Trips, Spawns} {
		if l.Begun() {
			return nil
		}
		for _, s := range l.Sheets {
			if starts, rule := s.ownStarts(); rule == wanted && len(starts) > 0 {
				s.Rule = rule
				s.begin(starts...)
			}
		}
	}
	if ground := l.Sheets[0]; !l.Begun() && len(ground.Pieces) > 0 {
		ground.Rule = Largest
		ground.begin(Start{Given: ground.largest().Inside})
	}
	return nil
}

// begin adds starts, and marks what they reach on this sheet.
func (s *Survey) begin(starts ...Start) {
	if len(s.Pieces) == 0 {
		return
	}
	s.Rule = cmp.Or(s.Rule, Arrivals)
	seen, known := map[geom.Vec]bool{}, len(s.footholds)
	for _, start := range s.Starts {
		seen[start.Given] = true
	}
	for _, start := range starts {
		if seen[start.Given] {
			continue
		}
		start.At, seen[start.Given] = s.foothold(start.Given), true
		s.Starts = append(s.Starts, start)
		if piece := s.PieceAt(start.At); !slices.ContainsFunc(s.footholds, func(p geom.Vec) bool { return s.PieceAt(p) == piece }) {
			s.footholds = append(s.footholds, start.At)
		}
	}
	s.markReached(s.Space, s.footholds[known:], reachPiece, reachPlace)
}

// foothold is the nearest walkable point. A trip sets out from there, come what may.
// Any other start that is blocked stays on its side of the walls, and out of the void.
func (s *Survey) foothold(p geom.Vec) geom.Vec {
	nearest, _ := s.Space.Nearest(p)
	grounded := s.Bare.Walkable(p)
	if nearest == p || s.Rule == Trips || s.PieceAt(nearest).InLevel() && (!grounded || s.Bare.Clear(p, nearest)) {
		return nearest
	}
	for _, sameSide := range []bool{grounded, false} {
		least := math.Inf(1)
		for _, piece := range s.Pieces {
			if !piece.InLevel() || piece.Bounds.Nearest(p).Dist(p) >= least || sameSide && !s.Bare.Connected(p, piece.Inside) {
				continue
			}
			if at, ok := s.Space.NearestConnected(piece.Inside, p); ok && at.Dist(p) < least {
				nearest, least = at, at.Dist(p)
			}
		}
		if !math.IsInf(least, 1) {
			break
		}
	}
	return nearest
}

// Footholds returns one start for each piece in which any stands.
func (s *Survey) Footholds() []geom.Vec { return s.footholds }
