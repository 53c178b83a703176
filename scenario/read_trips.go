package scenario

import (
	"cmp"

	"github.com/gridless/gridless/collider"
	"github.com/gridless/gridless/scenario/internal/keys"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

func readTrip(v tree.Value, points *nameBook, kinds kindBook) Trip {
	o := v.Strict(keys.Trip...)
	trip := Trip{
		Name: o.Get("name").Text(), From: points.point(o.Get("from")),
		Rules: readRules(o, kinds), GridLength: o.Get("gridLength").NonNegative(),
	}
	trip.To, trip.Target = points.goal(o.Get("to"))
	trip.FromDeck, trip.ToDeck = points.decks(o)
	if o.Has("expect") {
		expect := o.Get("expect").Strict(keys.Expect...)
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

// A kindBook holds kinds by their own names and their folded ones.
type kindBook map[string]collider.Kind

func newKindBook(all []collider.Kind) kindBook {
	book := kindBook{}
	for _, kind := range all {
		book[source.Fold(string(kind))] = kind
	}
	for _, kind := range all {
		book[string(kind)] = kind
	}
	return book
}

// find returns the kind as its owner spells it or, with false, the name itself.
func (b kindBook) find(name string) (collider.Kind, bool) {
	known := cmp.Or(b[name], b[source.Fold(name)])
	return cmp.Or(known, collider.Kind(name)), known != ""
}

// kinds returns every kind of collider in the scenario, and every kind of ground and link.
func (l *loader) kinds() (solid, ground kindBook) {
	ofSolids, ofGround := []collider.Kind{}, []collider.Kind{collider.Ground}
	for _, c := range l.Colliders {
		ofSolids = append(ofSolids, c.Kind)
	}
	for _, region := range l.Regions {
		ofGround = append(ofGround, region.Kind)
	}
	for _, link := range l.Links {
		ofGround = append(ofGround, link.Kind)
	}
	for _, event := range l.Events {
		switch {
		case event.Add != nil:
			ofSolids = append(ofSolids, event.Add.Kind)
		case event.AddRegion != nil:
			ofGround = append(ofGround, event.AddRegion.Kind)
		case event.AddLink != nil:
			ofGround = append(ofGround, event.AddLink.Kind)
		}
	}
	return newKindBook(ofSolids), newKindBook(ofGround)
}

func readRules(trip tree.Object, kinds kindBook) *collider.Rules {
	kind := func(name string) collider.Kind {
		kind, ok := kinds.find(name)
		if !ok {
			trip.Job().Warn(`a trip's rule has no effect: no region or link has the "kind" %s`, source.Quote(name))
		}
		return kind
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
