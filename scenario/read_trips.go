package scenario

import (
	"cmp"
	"slices"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

var (
	tripKeys   = []string{"name", "from", "to", "costs", "forbid", "only", "expect", "gridLength"}
	expectKeys = []string{"status", "maxTravel", "maxCost", "maxExcess", "planners"}
	groupKeys  = []string{"name", "count", "from", "to", "speed", "radius", "at", "leave"}
	editKeys   = []string{"add", "addRegion", "addLink", "remove", "move"}
	eventKeys  = slices.Concat([]string{"at", "by"}, editKeys)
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

// readEvents sorts the events by time, and plays through their names so that
// a run can't fail halfway.
func (l *loader) readEvents(list tree.Value, points *nameBook) {
	type placed struct {
		Event
		edit tree.Value
	}
	var events []placed
	for v := range objects(list) {
		o := v.Strict(eventKeys...)
		edit := o.OneOf("an event", editKeys...)
		events = append(events, placed{readEvent(o, edit, points), edit})
	}
	if len(events) == 0 {
		return
	}
	slices.SortStableFunc(events, func(a, b placed) int { return cmp.Compare(a.At, b.At) })
	standing := l.standing()
	for _, e := range events {
		switch {
		case l.job.Failed():
			return
		case e.Add != nil:
			standing.add(e.Add.Name)
		case e.AddRegion != nil:
			standing.add(e.AddRegion.Name)
		case e.AddLink != nil:
			standing.add(e.AddLink.Name)
		case e.edit.Key == "move":
			e.Move = standing.find(e.edit, e.Move, e.At)
		default:
			e.Remove = standing.find(e.edit, e.Remove, e.At)
			standing.remove(e.Remove)
		}
		if l.Duration > 0 && e.At > l.Duration {
			l.job.Warn("the event at %g s comes after the duration of %g s", e.At, l.Duration)
		}
		l.Events = append(l.Events, e.Event)
	}
}

func readEvent(o tree.Object, edit tree.Value, points *nameBook) Event {
	event := Event{At: o.Get("at").NonNegative()}
	switch edit.Key {
	case "add":
		event.Add = new(readCollider(edit))
	case "addRegion":
		event.AddRegion = new(readRegion(edit))
	case "addLink":
		event.AddLink = new(readLink(edit, points))
	case "move":
		event.Move, event.By = points.editable(edit), o.Get("by").Point()
	case "remove":
		event.Remove = points.editable(edit)
	}
	if o.Has("by") && edit.Key != "move" {
		o.Get("by").Fail(`"by" goes only with "move"`)
	}
	return event
}
