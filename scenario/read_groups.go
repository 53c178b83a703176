package scenario

import (
	"cmp"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/scenario/internal/keys"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// readMover replaces those of a mover's lists that an object gives.
func readMover(o tree.Object, mover collider.Mover, solid, ground kindBook) collider.Mover {
	read := func(key string, list *[]collider.Kind, known kindBook, owner string) {
		if !o.Has(key) {
			return
		}
		*list = nil
		for _, name := range o.Get(key).Texts() {
			kind, ok := known.find(name)
			if !ok {
				o.Job().Warn(`%q names the "kind" %s, which no %s has`, key, source.Quote(name), owner)
			}
			*list = append(*list, kind)
		}
	}
	read("passes", &mover.Passes, solid, "collider")
	read("keepsOff", &mover.KeepsOff, ground, "region")
	read("keepsTo", &mover.KeepsTo, ground, "region")
	return mover
}

func (l *loader) readGroup(v tree.Value, points *nameBook, solid, ground kindBook) Group {
	o := v.Strict(keys.Group...)
	group := Group{
		Name: o.Get("name").Text(), Count: o.Get("count").IntOr(1), From: points.point(o.Get("from")),
		Speed: o.Get("speed").PositiveOr(1), Radius: o.Get("radius").PositiveOr(l.Radius),
		At: o.Get("at").NonNegative(), Leave: o.Get("leave").Bool(), Priority: o.Get("priority").IntOr(0),
	}
	l.readGoal(o, &group, points)
	group.FromDeck, group.ToDeck = points.decks(o)
	if group.Count < 1 {
		o.Get("count").Want("a whole number over 0")
	}
	o.Get("count").Spend(source.Agents, group.Count)
	if mover := readMover(o, l.Mover(), solid, ground); len(mover.Passes)+len(mover.KeepsOff)+len(mover.KeepsTo) > 0 {
		group.Mover = &mover
	}
	if o.Has("formation") {
		group.Formation = readFormation(o.Get("formation"), group.Count)
	}
	return group
}

func readFormation(v tree.Value, count int) *Formation {
	o := longForm(v, "shape").Strict(keys.Formation...)
	o.OneOf("a formation", "shape", "slots")
	formation := &Formation{
		Shape: o.Get("shape").Choice("line", "box", "column"), Slots: o.Get("slots").Points(), Spacing: o.Get("spacing").PositiveOr(0),
	}
	if o.Has("slots") && len(formation.Slots) < count {
		o.Get("slots").Fail("the formation has %s for %s; give each a slot", source.Count(len(formation.Slots), "slot"), source.Count(count, "agent"))
	} else if o.Has("slots") && o.Has("spacing") {
		o.Get("spacing").Fail(`"spacing" goes only with "shape", not with "slots"`)
	}
	formation.Facing = readFacing(o.Get("facing"))
	return formation
}

// fillGroupRadii gives a body to agents that neither group nor scenario gave one.
func (l *loader) fillGroupRadii() {
	for i := range l.Groups {
		group := &l.Groups[i]
		if group.Radius = cmp.Or(group.Radius, l.Bounds.Diagonal()/200); group.Mover != nil {
			group.Mover.Radius = group.Radius
		}
	}
}
