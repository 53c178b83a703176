package collider

import (
	"cmp"
	"slices"
	"sync"
	"weak"
)

// A spaceEntry is where all who ask for one mover find its space.
type spaceEntry struct {
	mover *Mover
	// early is set for the first movers, whose spaces are always kept.
	early bool
	mutex sync.Mutex
	space weak.Pointer[Space]
	// kept holds the space unless it can be built again to the bit.
	kept *Space
	err  error
}

// Space is [Snapshot.SpaceFor] a plain mover, to whom every collider is solid and no ground is.
func (s *Snapshot) Space(radius float64) (*Space, error) { return s.SpaceFor(Mover{Radius: radius}) }

// SpaceFor returns the free ground of a mover. It is built once, and shared by
// all who ask with an equal mover. If an earlier snapshot of the world was asked
// for that mover, only what has changed since is done again. Any number
// of movers may come and go: the world lets go of those that have long been idle.
func (s *Snapshot) SpaceFor(mover Mover) (*Space, error) {
	if err := cmp.Or(s.usable(), mover.validate()); err != nil {
		return nil, err
	}
	s.mutex.Lock()
	alike := s.spaces[mover.Radius]
	i := slices.IndexFunc(alike, func(e *spaceEntry) bool { return e.mover.Equal(mover) })
	if i < 0 {
		if s.spaces == nil {
			s.spaces = map[float64][]*spaceEntry{}
		}
		i, alike = len(alike), append(alike, &spaceEntry{mover: new(mover.canonical()), early: s.asked < keptMovers})
		s.spaces[mover.Radius], s.asked = alike, s.asked+1
	}
	e := alike[i]
	s.mutex.Unlock()

	e.mutex.Lock()
	defer e.mutex.Unlock()
	space := e.kept
	if space == nil {
		space = e.space.Value()
	}
	if space == nil && e.err == nil {
		if space, e.err = s.derive(e.mover); e.err != nil || e.early || !space.ground.isOriginal() {
			e.kept = space
		} else {
			e.space = weak.Make(space)
		}
	}
	return space, e.err
}

func (s *Snapshot) derive(mover *Mover) (*Space, error) {
	h := s.heritage()
	g := h.groundOf(mover)
	if g == nil || !g.isOriginal() || g.edits != s.edits {
		var err error
		if g, err = newGround(&s.contents, mover, g); err != nil {
			return nil, err
		}
	}
	s.bequeath(h, g)
	return newSpace(s, g), nil
}
