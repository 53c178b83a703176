package crowd

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/navmesh"
)

// planners codes the navmeshes, whose paths depend on the edits that they have seen, and the
// older worlds of those that lag. Other planners are made anew.
func (s saver) planners() {
	c := s.crowd
	var meshes []*planner
	var older []*collider.Snapshot
	for _, p := range c.planners {
		if p.isMesh() && s.r == nil {
			if meshes = append(meshes, p); p.lag > 0 && !slices.Contains(older, p.world) {
				older = append(older, p.world)
			}
		}
	}
	list(s.codec, &older, func(world **collider.Snapshot) {
		s.file((*world).Save, func(src io.Reader) error {
			loaded, err := collider.Load(src)
			if err == nil {
				*world = loaded.Snapshot()
			}
			return err
		})
	})
	list(s.codec, &meshes, func(entry **planner) {
		p, world := filled(entry), c.world
		s.mover(&p.mover)
		s.bools(new(bool))
		s.int32s(&p.lag)
		s.require(p.lag == 0 || p.lag > 0 && p.lag <= math.MaxInt16, "a planner lags by %d steps", int(p.lag))
		if p.lag != 0 {
			s.backlog(&p.unseen)
			counter(s.codec, &p.granted)
			if s.r == nil {
				world = p.world
			}
			member(s.codec, &world, older, func(w *collider.Snapshot) int32 { return int32(slices.Index(older, w)) }, false)
		}
		s.file(
			func(dst io.Writer) error { return p.Planner.(*navmesh.Planner).Save(dst) },
			func(src io.Reader) error { return c.restorePlanner(p, src, world) })
	})
	if s.r != nil {
		c.dropLaterPlanners(meshes)
	}
}

func (s saver) backlog(b *backlog) {
	counter(s.codec, &b.since)
	s.vecs(&b.area.Min, &b.area.Max)
	s.bools(&b.isSet, &b.opens)
	s.limits(&b.least)
}

// file codes another package's save.
func (s saver) file(save func(io.Writer) error, load func(io.Reader) error) {
	var file strings.Builder
	if s.r == nil {
		*s.err = cmp.Or(*s.err, save(&file))
	}
	text := file.String()
	if s.text(&text); s.r != nil && !s.failed() {
		if err := load(strings.NewReader(text)); err != nil {
			s.r.Fail(err)
		}
	}
}

// restorePlanner puts a saved navmesh in the place of the crowd's, unless the Config makes planners of another kind.
func (c *Crowd) restorePlanner(p *planner, src io.Reader, world *collider.Snapshot) error {
	if !c.ownsPlanners() {
		made, err := c.plannerFor(p.mover)
		if err != nil || !made.isMesh() {
			return err
		}
	}
	nav, err := navmesh.Load(src, world)
	if err != nil {
		return err
	}
	if !nav.Space().Mover().Equal(p.mover) {
		return errors.New("a planner is for another mover than it says")
	}
	p.engine = &engine{Planner: nav, world: world}
	c.planners = append(slices.DeleteFunc(c.planners, func(old *planner) bool { return old.mover.Equal(p.mover) }), p)
	return nil
}

// dropLaterPlanners lets go of the navmeshes that the crowd had before a Restore, and the
// save had not. They have seen edits that are now undone, so they might pick other paths.
func (c *Crowd) dropLaterPlanners(restored []*planner) {
	c.planners = slices.DeleteFunc(c.planners, func(p *planner) bool {
		return p.isMesh() && !slices.Contains(restored, p)
	})
}

func (s saver) classes() {
	type recipe struct {
		mover collider.Mover
		rules *collider.Rules
	}
	var recipes []recipe
	for _, k := range s.crowd.classes {
		recipes = append(recipes, recipe{k.planner.mover, k.ground.Rules})
	}
	list(s.codec, &recipes, func(r *recipe) {
		s.mover(&r.mover)
		s.rules(&r.rules)
		s.require(r.mover.Radius >= s.crowd.leastRadius(), "an agent's radius is too small")
		if s.r != nil && !s.failed() {
			if _, err := s.crowd.addClass(r.mover, r.rules); err != nil {
				s.r.Fail(err)
			}
		}
	})
}
