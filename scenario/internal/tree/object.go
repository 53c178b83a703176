package tree

import (
	"iter"
	"slices"
	"strings"

	"github.com/gridless/gridless/geom"
	"github.com/gridless/gridless/scenario/internal/source"
)

// An Object is a map whose members have been split.
type Object struct {
	source.Spot
	Members []Value
}

// Members yields the members of a map, as they stand. An absent value has none.
func (v Value) Members() iter.Seq[Value] {
	if v.Kind != Map && v.Given() {
		v.Want("an object in { }")
	}
	return v.children()
}

// Object returns the members of a map. A key may be repeated only with the same value.
func (v Value) Object() Object {
	object := Object{Spot: v.Spot}
	seen := map[string]string{}
	for member := range v.Members() {
		switch earlier, repeated := seen[member.Key]; {
		case repeated && (earlier != member.Raw || member.Children != nil):
			member.failTwice()
		case len(object.Members) == maxMembers:
			member.Fail("this passes the limit of %d keys in one object", maxMembers)
		case !repeated:
			seen[member.Key], object.Members = member.Raw, append(object.Members, member)
		}
	}
	return object
}

const maxMembers = 10_000

func (v Value) failTwice() { v.Fail("the key %s is given twice; keep one", source.Quote(v.Key)) }

// Strict returns the members of a map that may have only the given keys.
func (v Value) Strict(keys ...string) Object {
	if !v.Given() {
		v.Want("an object in { }")
	}
	object := v.Object()
	for i := range object.Members {
		member := &object.Members[i]
		known := slices.Index(keys, member.Key)
		if known < 0 {
			known = slices.IndexFunc(keys, func(key string) bool { return source.Squash(key) == source.Squash(member.Key) })
		}
		if known < 0 {
			member.Fail("unknown key %s; %s", source.Quote(member.Key), source.Suggest(member.Key, keys))
			break
		}
		member.Key = keys[known]
		if slices.ContainsFunc(object.Members[:i], func(other Value) bool { return other.Key == member.Key }) {
			member.failTwice()
			break
		}
	}
	return object
}

// Get returns the member with a key, in any letter case. If there is none, the
// value is absent and stands at the object's own place.
func (o Object) Get(key string) Value {
	found := Value{Spot: o.Spot, Key: key}
	for _, member := range o.Members {
		if member.Key == key {
			return member
		} else if strings.EqualFold(member.Key, key) {
			found = member
		}
	}
	return found
}

// Has reports whether a key is given.
func (o Object) Has(key string) bool { return o.Get(key).Given() }

// Vec returns two members as a vector; an absent one is 0.
func (o Object) Vec(x, y string) geom.Vec { return geom.V(o.Get(x).FloatOr(0), o.Get(y).FloatOr(0)) }

// OneOf returns the one member that is given among the keys, and fails unless there is just one.
func (o Object) OneOf(what string, keys ...string) Value {
	found := Value{Spot: o.Spot}
	for _, key := range keys {
		if member := o.Get(key); member.Given() && found.Given() {
			member.Fail("%s has both %q and %q; keep one, or make it two", what, found.Key, key)
		} else if member.Given() {
			found = member
		}
	}
	if !found.Given() {
		o.Fail("%s needs one of %s", what, source.List(keys))
	}
	return found
}
