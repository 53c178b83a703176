package simulate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridless/gridless/crowd"
	"github.com/gridless/gridless/scenario"
)

// ordersOf returns a group's orders, which are empty if it has none.
func ordersOf(g *scenario.Group) *scenario.Orders { return cmp.Or(g.Orders, &noOrders) }

var noOrders scenario.Orders

func (t *crowdTrial) spawn(group int) error {
	g := &t.groups[group]
	orders := ordersOf(g)
	deck := t.deckOf(g.FromDeck)
	ids, err := t.crowd.AddGroup(crowd.Agent{
		At: g.From, Deck: deck, Radius: g.Radius, Speed: g.Speed, Mover: g.Mover, Priority: g.Priority, Layer: orders.Layer, Ignores: crowd.Layers(orders.Ignores),
	}, g.Count)
	if err != nil {
		return err
	}
	t.members[group] = ids
	for _, id := range ids {
		t.walkers = append(t.walkers, walker{id: id, track: t.beginTrack(group)})
	}
	goals, err := t.goalsOf(g)
	if err != nil {
		return err
	}
	if f := g.Formation; f != nil {
		shape := map[string]crowd.Shape{"line": crowd.Line, "column": crowd.Column}[f.Shape]
		err = t.crowd.March(goals[0], crowd.Formation{Shape: shape, Slots: f.Slots, Spacing: f.Spacing, Facing: f.Facing}, ids...)
	}
	if err == nil && orders.Patrol {
		return t.crowd.Patrol(append(goals, crowd.Goal{To: g.From, Deck: deck}), ids...)
	}
	for _, goal := range goals {
		err = cmp.Or(err, t.crowd.Queue(goal, ids...))
	}
	return err
}

// goalsOf returns the points that a group passes through, and then its goal.
func (t *crowdTrial) goalsOf(g *scenario.Group) (goals []crowd.Goal, err error) {
	orders := ordersOf(g)
	for _, point := range orders.Via {
		goals = append(goals, crowd.Goal{To: point})
	}
	goal := crowd.Goal{To: g.To, Leave: g.Leave, Range: orders.Range, Surround: orders.Surround, Facing: orders.Facing}
	goal.Deck = t.deckOf(g.ToDeck)
	if !g.Leave {
		goal.Spread = g.Radius * (2 + 2*math.Sqrt(float64(g.Count)))
	} else if goal.Range == 0 {
		goal.Within = g.Radius
	}
	if g.Target != "" {
		var stands bool
		if goal.Target, stands = t.world.ID(g.Target); !stands {
			return nil, fmt.Errorf("its goal, %q, does not stand when it appears", g.Target)
		}
	}
	if orders.Chase != "" {
		quarry := t.present(slices.IndexFunc(t.groups, func(other scenario.Group) bool { return other.Name == orders.Chase }))
		if len(quarry) == 0 {
			return nil, fmt.Errorf("the group that it chases, %q, is not there when it appears", orders.Chase)
		}
		goal.Chase = quarry[0]
	}
	return append(goals, goal), nil
}

// present returns those of a group who are in the crowd.
func (t *crowdTrial) present(group int) []crowd.ID {
	return slices.DeleteFunc(slices.Clone(t.members[group]), func(id crowd.ID) bool {
		_, in := t.crowd.Body(id)
		return !in
	})
}

// affect carries out the effects of this tick, and reports whether any group has more to come, or is on a patrol with a set end.
func (t *crowdTrial) affect() (more bool, err error) {
	for i := range t.groups {
		orders, speed := ordersOf(&t.groups[i]), t.groups[i].Speed
		more = more || orders.Patrol && t.duration != defaultDuration
		if len(orders.Effects) == 0 {
			continue
		}
		ids := t.present(i)
		for _, e := range orders.Effects {
			more = more || !t.isDue(e.At+e.Seconds+t.tick)
			if t.isDue(e.At) && !t.isDue(e.At+t.tick) {
				err = cmp.Or(err, t.crowd.Push(e.Push, e.Seconds, ids...))
			}
			if e.Rooted && t.isDue(e.At) && !t.isDue(e.At+e.Seconds) {
				speed = 0
			}
		}
		for _, id := range ids {
			settings, _ := t.crowd.Agent(id)
			settings.Speed = speed
			err = cmp.Or(err, t.crowd.Set(id, settings))
		}
	}
	return more, err
}

// countPasses notes who has passed a goal in the last step.
func (t *crowdTrial) countPasses() {
	for _, e := range t.crowd.Events() {
		if e.Kind == crowd.Passed {
			t.passes[e.Agent]++
		}
	}
}
