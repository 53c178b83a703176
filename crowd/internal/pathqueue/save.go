package pathqueue

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/crowd/internal/codec"
	"github.com/gridless/gridless/crowd/internal/corridor"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/navmesh"
)

// Worlds codes the versions of a world that a crowd holds. Each is written where it is
// first met. The map begins with the one that the game itself saves.
type Worlds map[int64]*collider.Snapshot

// Code codes a version, and its world.
func (w Worlds) Code(s codec.Codec, world **collider.Snapshot, version *int64) {
	codec.Counter(s, version)
	if _, known := w[*version]; !known {
		w[*version] = *world
		s.File((*world).SaveShapes, func(src io.Reader) error {
			loaded, err := collider.Load(src)
			if err == nil {
				w[*version] = loaded.Snapshot()
			}
			return err
		})
	}
	if s.Reads() {
		*world = w[*version]
	}
}

// Code saves or restores the queue, but for its requests, for a crowd in a world of some version.
// A navmesh is saved, since its paths depend on the edits that it has seen. Others are made anew.
// It reports whether the planners are of the kinds that were saved.
func (q *Queue) Code(s *corridor.Archive, worlds Worlds, world *collider.Snapshot, version int64) (same bool) {
	same = true
	s.Floats(&q.credit, &q.arrears)
	codec.Counter(s.Codec, &q.Work)
	codec.Counter(s.Codec, &q.Launched)
	codec.List(s.Codec, &q.Planners, func(entry **Planner) {
		p := codec.Filled(entry)
		s.Mover(&p.Mover)
		s.Bools(&p.Kept)
		isMesh := !s.Reads() && p.mesh() != nil
		s.Bools(&isMesh)
		kind := p.kind()
		s.Text(&kind)
		if isMesh {
			p.codeMesh(s.Codec, worlds, version)
		}
		if s.Reads() && !s.Failed() {
			s.Check(q.fit(p, world, version))
			same = same && kind == p.kind()
		}
	})
	for i := range q.Searches {
		q.Searches[i].code(s)
	}
	return same
}

func (p *Planner) kind() string {
	if p.engine == nil {
		return ""
	}
	return fmt.Sprintf("%T", p.Planner)
}

func (p *Planner) codeMesh(s codec.Codec, worlds Worlds, version int64) {
	e, syncing := codec.Filled(&p.engine), p.target != nil
	worlds.Code(s, &e.world, &p.Version)
	s.Sizes(&p.lag)
	codec.Enum(s, &p.awaited, Order)
	if s.Bools(&syncing); syncing {
		worlds.Code(s, &p.target, &p.targetVersion)
		codec.Counter(s, &p.granted)
	}
	s.Require(max(p.Version, p.targetVersion) <= version, "a planner is ahead of its crowd")
	s.File(func(dst io.Writer) error { return e.mesh().Save(dst) }, func(src io.Reader) error {
		nav, err := navmesh.Load(src, e.world)
		if err != nil {
			return err
		}
		if e.Planner = nav; !nav.Space().Mover().Equal(p.Mover) {
			return errors.New("a planner is for another mover than it says")
		}
		return nil
	})
}

// fit makes a restored planner one of the kind that the queue uses.
func (q *Queue) fit(p *Planner, world *collider.Snapshot, version int64) error {
	if q.Make == nil && p.engine != nil {
		return nil
	}
	made, err := q.New(p.Mover, world, version)
	if err != nil {
		return err
	}
	if p.engine == nil || made.mesh() == nil {
		p.engine = made.engine
	}
	return p.BringTo(world, version)
}

// code codes a search as finished, with the work that it took.
func (q *Search) code(s *corridor.Archive) {
	active := q.IsActive()
	if s.Bools(&active); !active {
		return
	}
	r := codec.Filled(&q.run)
	r.advance(math.MaxInt64)
	s.Int32s(&q.Slot)
	codec.Enum(s.Codec, &q.Purpose, math.MaxUint8)
	s.Points(&q.Corner)
	s.Destination(&q.Destination)
	codec.Counter(s.Codec, &q.Ticket, &q.Version, &q.granted, &r.spent)
	s.Require(q.granted <= r.spent, "a search has had more work than it takes")

	refusal := ""
	if r.err != nil {
		refusal = r.err.Error()
	}
	if s.Text(&refusal); refusal != "" {
		if s.Reads() {
			r.err = errors.New(refusal)
		}
		return
	}
	path := &r.path
	codec.Enum(s.Codec, &path.Status, gridless.OutOfBudget)
	s.Limits(&path.Cost)
	codec.List(s.Codec, &path.Points, func(p *geom.Vec) { s.Points(p) })
	codec.List(s.Codec, &path.Decks, s.Handle)
	s.Require(len(path.Decks) == 0 || len(path.Decks) == len(path.Points), "a path has %d decks for %d points", len(path.Decks), len(path.Points))
	codec.List(s.Codec, &path.Jumps, func(j *gridless.Jump) {
		codec.Counter(s.Codec, &j.Index)
		s.Handle(&j.Link)
		s.Require(j.Index >= 0 && j.Index < len(path.Points)-1, "a link leaves point %d of %d", j.Index, len(path.Points))
	})
}
