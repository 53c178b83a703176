package collider

import (
	"cmp"
	"math"
	"sync"
	"weak"

	"github.com/gridless/gridless/internal/work"
)

// A spaceEntry is where all who ask a snapshot for one mover find its space.
type spaceEntry struct {
	mover *Mover
	// early is set for a snapshot's first movers, whose spaces it keeps. Others live while they are used.
	early bool
	mutex sync.Mutex
	space weak.Pointer[Space]
	kept  *Space
	err   error
}

// Space is [Snapshot.SpaceFor] a plain mover, to whom every collider is solid and no ground is.
func (s *Snapshot) Space(radius float64) (*Space, error) { return s.SpaceFor(Mover{Radius: radius}) }

// SpaceFor returns the free ground of a mover. It is built once, and shared by all who ask
// with an equal mover. If another snapshot of the world was asked for that mover, only what
// differs is done again. The space is the same to the bit either way, so asking leaves no trace.
func (s *Snapshot) SpaceFor(mover Mover) (*Space, error) {
	e, err := s.entryFor(mover)
	if err != nil {
		return nil, err
	}
	return e.get(s, func() (*ground, error) {
		return newGround(work.Unlimited(), &s.contents, e.mover, s.cache.groundOf(e.mover))
	})
}

func (s *Snapshot) entryFor(mover Mover) (*spaceEntry, error) {
	if err := cmp.Or(s.usable(), mover.validate()); err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, e := range s.spaces[mover.Radius] {
		if e.mover.Equal(mover) {
			return e, nil
		}
	}
	if s.spaces == nil {
		s.spaces = map[float64][]*spaceEntry{}
	}
	e := &spaceEntry{mover: new(mover.canonical()), early: s.asked < keptMovers}
	s.spaces[mover.Radius] = append(s.spaces[mover.Radius], e)
	s.asked++
	return e, nil
}

// get returns the entry's space, making it first if there is none.
func (e *spaceEntry) get(s *Snapshot, derive func() (*ground, error)) (*Space, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if space := e.known(); space != nil || e.err != nil {
		return space, e.err
	}
	g, err := derive()
	if e.err = err; err != nil {
		return nil, err
	}
	s.cache.keep(g)
	space := newSpace(s, g)
	if e.early {
		e.kept = space
	} else {
		e.space = weak.Make(space)
	}
	return space, nil
}

func (e *spaceEntry) known() *Space {
	if e.kept != nil {
		return e.kept
	}
	return e.space.Value()
}

// A Preparation makes a [Space] a slice at a time. It is for one goroutine at a time, and can simply be forgotten.
type Preparation struct {
	job    *work.Job
	result *prepared
}

// prepared is apart from its Preparation, which the job must not keep alive.
type prepared struct {
	space *Space
	err   error
}

// Prepare starts on what [Snapshot.SpaceFor] does, for it to be spread over frames. Since is the
// mover's space in an earlier snapshot, to be patched; with nil, the ground is built whole.
//
// The work that is counted depends on the two snapshots and the mover alone, and never on
// what has been asked before. So peers in lockstep are done in the same frame.
func (s *Snapshot) Prepare(mover Mover, since *Space) *Preparation {
	result := &prepared{}
	e, err := s.entryFor(mover)
	return &Preparation{work.Start(func(meter *work.Meter) {
		if result.err = err; err == nil {
			result.space, result.err = e.prepare(meter, s, since)
		}
	}), result}
}

func (e *spaceEntry) prepare(meter *work.Meter, s *Snapshot, since *Space) (*Space, error) {
	var earlier *ground
	if since != nil && since.ground != nil && since.ground.mover.compare(e.mover) == 0 {
		earlier = since.ground
	}
	e.mutex.Lock()
	space := e.known()
	e.mutex.Unlock()
	if space != nil && space.ground.cameFrom(earlier) {
		meter.Spend(space.ground.work)
		return space, nil
	}
	g, err := newGround(meter, &s.contents, e.mover, earlier)
	return e.get(s, func() (*ground, error) { return g, err })
}

// Resume goes on for about so much work, and returns how much it used. A unit takes
// about a fifth of a microsecond, as an expansion of a search does.
func (p *Preparation) Resume(work int) (spent int, done bool) { return p.job.Resume(work) }

// Space does what is left to do, and returns the very space that SpaceFor gives.
func (p *Preparation) Space() (*Space, error) {
	p.job.Resume(math.MaxInt)
	return p.result.space, p.result.err
}
