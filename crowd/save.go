package crowd

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/internal/wire"
)

// The order of the calls from saver.all on is the layout of a save. To change it,
// raise the version, and go on reading the old layout.
var format = wire.Format{Magic: "GRIDLScr", Name: "crowd", Version: 1}

// Save writes the agents, their orders and their routes, and the crowd's navmeshes.
// It holds neither the crowd's world nor the Config. Crowds that have had the same calls write the same bytes.
func (c *Crowd) Save(dst io.Writer) error {
	if dst == nil {
		return errors.New("crowd: the writer is nil")
	}
	var w wire.Writer
	w.Uint64(c.world.Checksum())
	var err error
	if (saver{codec{w: &w}, c, &err}).all(); err == nil {
		err = format.Write(dst, &w)
	}
	if err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	return nil
}

// Restore replaces the crowd's agents with those of a save, under their old IDs.
// The crowd must be in the world that the save was made in, or in one loaded from
// a save of that. With the same Config it then goes on bit for bit as the saved one
// did. Restore reads no more than the save's own bytes. On error nothing changes.
func (c *Crowd) Restore(src io.Reader) error {
	if src == nil {
		return errors.New("crowd: the reader is nil")
	}
	r, err := format.Read(src)
	if err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	if sum := r.Uint64(); r.Err() == nil && sum != c.world.Checksum() {
		return fmt.Errorf("crowd: the save is of another world, or another version of it (checksum %016x, not %016x); make or Sync the crowd with that one first", sum, c.world.Checksum())
	}
	d := &Crowd{config: c.config, world: c.world, planners: slices.Clone(c.planners)}
	s := saver{codec: codec{r: r}, crowd: d}
	if s.all(); !s.failed() {
		s.relink()
	}
	if err := r.Close(); err != nil {
		return fmt.Errorf("crowd: %w", err)
	}
	for i := range c.searches {
		if s := &c.searches[i]; s.run != nil {
			c.endSearch(s)
		}
	}
	c.planners, c.state, c.index.stale = d.planners, d.state, true
	return nil
}

// A saver walks a crowd's state.
type saver struct {
	codec
	crowd *Crowd
	err   *error // of writing
}

func (s saver) all() {
	c, t := s.crowd, &s.crowd.tally
	s.sizes(&t.now, &t.topSpeed)
	counter(s.codec, &t.tick, &t.version, &t.published, &t.openings, &t.bypassedAt, &t.debt, &t.arrears, &t.stats.Work)
	counter(s.codec, &t.stats.Plans, &t.stats.Replans, &t.stats.Searches)
	counter(s.codec, &t.serial)
	s.int32s(&t.reported)

	s.planners()
	s.classes()
	list(s.codec, &c.sights, func(p **collider.Mover) { s.mover(filled(p)) })
	list(s.codec, &c.corridors.all, func(p **corridor) { s.corridor(filled(p)) })
	list(s.codec, &c.groups.all, func(p **group) { s.group(filled(p)) })
	list(s.codec, &c.agents, s.agent)
	for _, slots := range [...]*[]int32{&c.vacant, &c.groups.free, &c.corridors.free} {
		list(s.codec, slots, func(slot *int32) { s.int32s(slot) })
	}
	list(s.codec, &c.shared, func(p **corridor) { s.corridorRef(p, false) })
	for i := range c.searches {
		s.search(&c.searches[i])
	}
	list(s.codec, &c.passages, s.passage)
	list(s.codec, &c.exits, func(e *exit) {
		s.vecs(&e.at)
		s.sizes(&e.radius, &e.waited)
		s.handle(&e.link)
		s.priority(&e.priority)
	})
	list(s.codec, &c.events, func(e *Event) {
		enum(s.codec, &e.Kind, LeftLink)
		enum(s.codec, &e.Reason, Refused)
		s.id(&e.Agent)
		s.handle(&e.Link)
	})
}

// filled returns what a pointer points to, which is new if it was nil.
func filled[T any](p **T) *T {
	if *p == nil {
		*p = new(T)
	}
	return *p
}

func (s saver) classRef(p **class, optional bool) {
	member(s.codec, p, s.crowd.classes, func(k *class) int32 { return k.index }, optional)
}

func (s saver) corridorRef(p **corridor, optional bool) {
	member(s.codec, p, s.crowd.corridors.all, func(k *corridor) int32 { return k.index }, optional)
	s.require(*p == nil || len((*p).stops) > 0, "a corridor that is in use is empty")
}

func (s saver) sightRef(p **collider.Mover) {
	member(s.codec, p, s.crowd.sights, func(m *collider.Mover) int32 { return int32(slices.Index(s.crowd.sights, m)) }, true)
}

// places codes points of the world. With a margin of its own size, no sum of their distances overflows.
func (s saver) places(points ...*geom.Vec) {
	bounds := s.crowd.world.Bounds()
	for _, p := range points {
		s.vecs(p)
		s.require(bounds.Grow(bounds.Diagonal()).Contains(*p), "a point lies far outside the world")
	}
}
