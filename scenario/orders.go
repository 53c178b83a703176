package scenario

import (
	"math"
	"slices"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/keys"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// Orders is what a group does beyond walking to its goal.
type Orders struct {
	// Via holds points to pass through first. With Patrol the group goes round them, its goal and its start for ever.
	Via    []geom.Vec
	Patrol bool
	// Chase names an earlier group, whose first agent is the goal. To is then where that group appears.
	Chase string
	// Range is the distance at which the group stops, and Surround spreads it all round a collider or a quarry.
	Range    float64
	Surround bool
	// Facing is the way to look at the goal, or zero.
	Facing geom.Vec
	// Layer is the group's, and Ignores has the bit 1<<n for each layer n that it passes through.
	Layer   int
	Ignores uint16
	Effects []Effect
}

// An Effect befalls a group for some seconds: it is pushed by a vector, rooted, or both.
type Effect struct {
	At, Seconds float64
	Push        geom.Vec
	Rooted      bool
}

const layers = 16

// readGoal reads where a group goes, and how.
func (l *loader) readGoal(group tree.Object, g *Group, points *nameBook) {
	if !group.Has("orders") {
		g.To, g.Target = points.goal(group.Get("to"))
		return
	}
	o := group.Get("orders").Strict(keys.Order...)
	if !o.Has("chase") {
		g.To, g.Target = points.goal(group.Get("to"))
	}
	g.Orders = &Orders{
		Patrol: o.Get("patrol").Bool(), Range: o.Get("range").PositiveOr(0), Surround: o.Get("surround").Bool(),
		Facing: readFacing(o.Get("facing")), Ignores: readIgnores(o.Get("ignores")),
	}
	if o.Has("layer") {
		g.Orders.Layer = readLayer(o.Get("layer"))
	}
	for v := range o.Get("via").Items() {
		g.Orders.Via = append(g.Orders.Via, points.point(v))
	}
	for v := range objects(o.Get("effects")) {
		g.Orders.Effects = append(g.Orders.Effects, readEffect(v, g.At))
	}
	if o.Has("chase") {
		l.readChase(o.Get("chase"), g)
	}
	switch {
	case o.Has("chase") && group.Has("to"):
		o.Get("chase").Fail(`the group has both "to" and "chase"; keep one`)
	case g.Orders.Patrol && g.Leave:
		o.Get("patrol").Fail(`a group on "patrol" can't "leave"`)
	case g.Orders.Surround && (group.Has("formation") || !o.Has("chase") && (g.Target == "" || o.Has("range"))):
		o.Get("surround").Fail(`"surround" needs "chase", or a collider in "to" and no "range"; and no "formation"`)
	}
}

func (l *loader) readChase(v tree.Value, g *Group) {
	name := v.Text()
	i := slices.IndexFunc(l.Groups, func(other Group) bool { return other.Name != "" && source.Fold(other.Name) == source.Fold(name) })
	switch {
	case i < 0:
		v.Fail("no group before this one is named %s", source.Quote(name))
	case l.Groups[i].At > g.At:
		v.Fail("the group %s appears at %g s, after its chasers", source.Quote(name), l.Groups[i].At)
	default:
		g.Orders.Chase, g.To = l.Groups[i].Name, l.Groups[i].From
	}
}

func readFacing(v tree.Value) geom.Vec {
	if !v.Given() {
		return geom.Vec{}
	}
	if v.Kind != tree.List && v.Kind != tree.Map {
		return geom.V(1, 0).Turn(v.Float())
	}
	facing := v.Point()
	if facing == (geom.Vec{}) {
		v.Fail(`"facing" needs a direction, which [0, 0] is not`)
	}
	return facing
}

func readLayer(v tree.Value) int {
	layer := v.Int()
	if layer < 0 || layer >= layers {
		v.Want("a layer from 0 to 15")
		return 0
	}
	return layer
}

func readIgnores(v tree.Value) (set uint16) {
	if v.Kind == tree.String && source.Fold(v.Raw) == "all" {
		return math.MaxUint16
	}
	for layer := range v.OneOrMore() {
		set |= 1 << readLayer(layer)
	}
	return set
}

func readEffect(v tree.Value, appears float64) Effect {
	o := v.Strict(keys.Effect...)
	e := Effect{At: o.Get("at").NonNegative(), Seconds: o.Get("seconds").NonNegative(), Rooted: o.Get("rooted").Bool()}
	if o.Has("push") {
		e.Push = o.Get("push").Point()
	} else if !e.Rooted || e.Seconds == 0 {
		v.Fail(`an effect needs "push", or "rooted" and "seconds"`)
	}
	if e.At < appears {
		v.Fail("the effect at %g s comes before its group, which appears at %g s", e.At, appears)
	}
	return e
}

type ordersJSON struct {
	Via      [][2]float64 `json:"via,omitempty"`
	Patrol   bool         `json:"patrol,omitempty"`
	Chase    string       `json:"chase,omitempty"`
	Range    float64      `json:"range,omitempty"`
	Surround bool         `json:"surround,omitempty"`
	Facing   pointJSON    `json:"facing,omitzero"`
	Layer    int          `json:"layer,omitempty"`
	Ignores  []int        `json:"ignores,omitempty"`
	Effects  []effectJSON `json:"effects,omitempty"`
}

type effectJSON struct {
	At      float64    `json:"at"`
	Seconds float64    `json:"seconds,omitempty"`
	Push    *pointJSON `json:"push,omitempty"`
	Rooted  bool       `json:"rooted,omitempty"`
}

func (out *groupJSON) addOrders(o *Orders) {
	if o == nil {
		return
	}
	if o.Chase != "" {
		out.To = nil
	}
	out.Orders = &ordersJSON{
		Via: pointsJSON(o.Via), Patrol: o.Patrol, Chase: o.Chase, Range: o.Range, Surround: o.Surround, Facing: pointJSON(o.Facing), Layer: o.Layer,
	}
	for layer := range layers {
		if o.Ignores>>layer&1 != 0 {
			out.Orders.Ignores = append(out.Orders.Ignores, layer)
		}
	}
	for _, e := range o.Effects {
		effect := effectJSON{At: e.At, Seconds: e.Seconds, Rooted: e.Rooted}
		if e.Push != (geom.Vec{}) || !e.Rooted || e.Seconds == 0 {
			effect.Push = new(pointJSON(e.Push))
		}
		out.Orders.Effects = append(out.Orders.Effects, effect)
	}
}
