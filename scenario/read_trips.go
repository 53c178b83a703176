package scenario

import (
	"cmp"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

var (
	tripKeys   = []string{"name", "from", "to", "costs", "forbid", "only", "expect", "gridLength"}
	expectKeys = []string{"status", "maxTravel", "maxCost", "maxExcess", "planners"}
	groupKeys  = []string{"name", "count", "from", "to", "speed", "radius", "at", "leave"}
)

func readTrip(v tree.Value, points *nameBook, kinds map[string]collider.Kind) Trip {
	o := v.Strict(tripKeys...)
	trip := Trip{
		Name: o.Get("name").Text(), From: points.point(o.Get("from")),
		Rules: readRules(o, kinds), GridLength: o.Get("gridLength").NonNegative(),
	}
	trip.To, trip.Target = points.goal(o.Get("to"))
	if o.Has("expect") {
		expect := o.Get("expect").Strict(expectKeys...)
		trip.Expect = Expectation{
			Status:    expect.Get("status").Choice("reached", "nearest", "failed"),
			MaxTravel: optionalNumber(expect.Get("maxTravel")),
			MaxCost:   optionalNumber(expect.Get("maxCost")),
			MaxExcess: optionalNumber(expect.Get("maxExcess")),
			Planners:  expect.Get("planners").Texts(),
		}
	}
	return trip
}

func optionalNumber(v tree.Value) *float64 {
	if !v.Given() {
		return nil
	}
	return new(v.NonNegative())
}

// kinds returns every kind of ground and link in the scenario, by its own name and its folded one.
func (l *loader) kinds() map[string]collider.Kind {
	kinds := map[string]collider.Kind{}
	all := []collider.Kind{collider.Ground}
	for _, region := range l.Regions {
		all = append(all, region.Kind)
	}
	for _, link := range l.Links {
		all = append(all, link.Kind)
	}
	for _, event := range l.Events {
		if event.AddRegion != nil {
			all = append(all, event.AddRegion.Kind)
		} else if event.AddLink != nil {
			all = append(all, event.AddLink.Kind)
		}
	}
	for _, kind := range all {
		kinds[source.Fold(string(kind))] = kind
	}
	for _, kind := range all {
		kinds[string(kind)] = kind
	}
	return kinds
}

func readRules(trip tree.Object, kinds map[string]collider.Kind) *collider.Rules {
	kind := func(name string) collider.Kind {
		known := cmp.Or(kinds[name], kinds[source.Fold(name)])
		if known == "" {
			trip.Job().Warn(`a trip's rule has no effect: no region or link has the "kind" %s`, source.Quote(name))
		}
		return cmp.Or(known, collider.Kind(name))
	}
	var rules collider.Rules
	for _, cost := range trip.Get("costs").Object().Members {
		if rules.Costs == nil {
			rules.Costs = map[collider.Kind]float64{}
		}
		rules.Costs[kind(source.Clean(cost.Key))] = cost.Positive()
	}
	for _, name := range trip.Get("forbid").Texts() {
		rules.Forbid = append(rules.Forbid, kind(name))
	}
	for _, name := range trip.Get("only").Texts() {
		rules.Only = append(rules.Only, kind(name))
	}
	if len(rules.Costs)+len(rules.Forbid)+len(rules.Only) == 0 {
		return nil
	}
	if err := rules.Validate(); err != nil {
		trip.Fail("%w", err)
	}
	return &rules
}

func (l *loader) readGroup(v tree.Value, points *nameBook) Group {
	o := v.Strict(groupKeys...)
	group := Group{
		Name: o.Get("name").Text(), Count: o.Get("count").IntOr(1), From: points.point(o.Get("from")),
		Speed: o.Get("speed").PositiveOr(1), Radius: o.Get("radius").PositiveOr(l.Radius),
		At: o.Get("at").NonNegative(), Leave: o.Get("leave").Bool(),
	}
	var target string
	if group.To, target = points.goal(o.Get("to")); target != "" {
		o.Get("to").Fail("a group walks to a point or a place, and %q is a collider; give a point before its door", target)
	}
	if group.Count < 1 {
		o.Get("count").Want("a whole number over 0")
	}
	o.Get("count").Spend(source.Agents, group.Count)
	return group
}

// fillGroupRadii gives a body to agents that neither group nor scenario gave one.
func (l *loader) fillGroupRadii() {
	for i := range l.Groups {
		l.Groups[i].Radius = cmp.Or(l.Groups[i].Radius, l.Bounds.Diagonal()/200)
	}
}
