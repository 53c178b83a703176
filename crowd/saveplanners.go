package crowd

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/navmesh"
)

// planners codes the navmeshes, whose paths depend on the edits that they have seen. Other planners are made anew.
func (s saver) planners() {
	type entry struct {
		mover     collider.Mover
		held, due bool
		file      string
	}
	var entries []entry
	for _, p := range s.crowd.planners {
		if nav, ok := p.Planner.(*navmesh.Planner); ok && s.r == nil {
			var file strings.Builder
			if p.due {
				nav = nav.Clone()
				*s.err = cmp.Or(*s.err, nav.Sync(s.crowd.world))
			}
			*s.err = cmp.Or(*s.err, nav.Save(&file))
			entries = append(entries, entry{p.mover, p.held, p.due, file.String()})
		}
	}
	list(s.codec, &entries, func(e *entry) {
		s.mover(&e.mover)
		s.bools(&e.held, &e.due)
		if s.text(&e.file); s.r != nil && !s.failed() {
			if err := s.crowd.restorePlanner(&planner{mover: e.mover, held: e.held, due: e.due}, e.file); err != nil {
				s.r.Fail(err)
			}
		}
	})
}

// restorePlanner puts a saved navmesh in the place of the crowd's, unless the Config makes planners of another kind.
func (c *Crowd) restorePlanner(p *planner, file string) error {
	mover := p.mover
	if c.config.Planner != nil || c.config.PlannerFor != nil {
		made, err := c.plannerFor(mover)
		if err != nil {
			return err
		}
		if _, ok := made.Planner.(*navmesh.Planner); !ok {
			return nil
		}
		if c.config.Planner != nil {
			p.held, p.original = true, cmp.Or(made.original, made.engine)
		}
	}
	nav, err := navmesh.Load(strings.NewReader(file), c.world)
	if err != nil {
		return err
	}
	if !nav.Space().Mover().Equal(mover) {
		return errors.New("a planner is for another mover than it says")
	}
	p.engine = &engine{Planner: nav, world: c.world}
	c.planners = append(slices.DeleteFunc(c.planners, func(old *planner) bool { return old.mover.Equal(mover) }), p)
	return nil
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
		s.require(r.mover.Radius > 0, "an agent's radius is 0")
		if s.r != nil && !s.failed() {
			if _, err := s.crowd.addClass(r.mover, r.rules); err != nil {
				s.r.Fail(err)
			}
		}
	})
}
