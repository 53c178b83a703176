package crowd

import (
	"github.com/gridless/gridless"
	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/virtualgrid/flowfield"
)

// A sharedField is the flow field of a party's members of one radius and one set
// of rules. They read their routes off it, with no search.
type sharedField struct {
	*flowfield.Field
	build *build
	rules *collider.Rules
	world *collider.Snapshot // that it was last fitted to
}

// findPath answers an agent's query in c.path.
func (c *Crowd) findPath(a *agent, q gridless.Query) error {
	if a.placed {
		return a.build.planner.FindPath(&c.path, q)
	}
	field, err := c.fieldFor(a)
	if err != nil {
		return err
	}
	// A field has nothing to say to one who is cut off from its goal.
	if field != nil {
		if err := field.FindPath(&c.path, q.From); err != nil || c.path.Status != gridless.Failed {
			return err
		}
	}
	return a.build.planner.FindPath(&c.path, q)
}

// fieldFor returns an agent's field, up to date; or nil if it has no use for one.
func (c *Crowd) fieldFor(a *agent) (*sharedField, error) {
	for _, f := range a.party.fields {
		if f.build != a.build || f.rules != a.rules {
			continue
		}
		if f.world != c.world {
			f.Repair()
			f.world = c.world
		}
		return f, nil
	}
	planner, ok := a.build.planner.(*flowfield.Planner)
	if !ok || a.party.members == 1 {
		return nil, nil
	}
	goals := flowfield.Goals{Points: []geom.Vec{a.party.goal.To}, Rules: a.rules}
	if target := a.party.goal.Target; target != (collider.ID{}) {
		goals.Points, goals.Targets = nil, []collider.ID{target}
	}
	field, err := planner.NewField(goals)
	if err != nil {
		return nil, err
	}
	f := &sharedField{field, a.build, a.rules, c.world}
	a.party.fields = append(a.party.fields, f)
	return f, nil
}
