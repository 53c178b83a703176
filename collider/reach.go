package collider

import (
	"fmt"
	"slices"

	"github.com/gridless/gridless/geom"
)

// A Place is a point that has been found in one [Space], so that questions of
// reach take constant time, unless one-way links both part and join again. The zero Place is blocked.
type Place struct {
	space *Space
	// islands has one entry for each side on which ground touches the point.
	islands [len(footing{})]int32
	sides   int
}

// Locate finds a point in the space.
func (s *Space) Locate(p geom.Vec) Place {
	var room footing
	place := Place{space: s.On(ID{})}
	for _, spot := range s.footing(&room, p) {
		if island := s.site.Island(spot.Face); place.sides < len(room) && !slices.Contains(place.islands[:place.sides], island) {
			place.islands[place.sides] = island
			place.sides++
		}
	}
	return place
}

// Reaches reports whether some way, on foot or by links, leads to another place.
// It is false if either is blocked, or if they were found in different spaces; the decks of one are one space.
func (p Place) Reaches(other Place) bool { return p.leadsTo(other, true) }

func (p Place) leadsTo(other Place, byLinks bool) bool {
	if p.space != other.space {
		return false
	}
	for _, from := range p.islands[:p.sides] {
		for _, to := range other.islands[:other.sides] {
			if from == to || byLinks && p.space.site.Reaches(from, to) {
				return true
			}
		}
	}
	return false
}

// Reachable reports whether some way, on foot or by links, leads from a to b.
// It is false if either is blocked. It searches no ground, and knows no [Rules].
func (s *Space) Reachable(a, b geom.Vec) bool { return s.Locate(a).Reaches(s.Locate(b)) }

// Connected is [Space.Reachable] on foot alone.
func (s *Space) Connected(a, b geom.Vec) bool { return s.Locate(a).leadsTo(s.Locate(b), false) }

// WouldCut reports whether b is reachable from a now, and would not be with one
// more collider, of no kind. Covering either point cuts it off. The world is not changed.
func (s *Space) WouldCut(shape Shape, a, b geom.Vec) (bool, error) {
	if !a.IsFinite() || !b.IsFinite() {
		return false, fmt.Errorf("collider: the way from %v to %v: coordinates must be finite", a, b)
	}
	trial := s.snapshot.Edit()
	if _, err := trial.AddOn(s.Deck(), shape, ""); err != nil || !s.Reachable(a, b) {
		return false, err
	}
	after, err := newGround(nil, &trial.contents, s.ground.mover, s.ground)
	return err == nil && !newSpace(trial.Snapshot(), after).On(s.Deck()).Reachable(a, b), err
}
