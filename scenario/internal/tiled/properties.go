package tiled

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/scenario/internal/level"
	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A value is a property, a member of a class or an item of a list, alike for XML and JSON.
type value struct {
	at   source.Spot
	name string
	// kind is Tiled's own type, such as "bool" or "class", and custom the name of a class or an enum.
	kind, custom string
	// plain is absent for a class or a list.
	plain tree.Value
	// inner holds the members or items.
	inner []value
}

// readValues takes Tiled's list of named values, and the plain object in which
// JSON has the members of a class and, before version 1.2, all properties.
func readValues(list tree.Value, key string) (values []value) {
	if list.Kind == tree.Map {
		for member := range list.Members() {
			values = append(values, value{at: member.Spot, name: source.Clean(member.Key)}.holding(member))
		}
		return values
	}
	for item := range list.Items() {
		if item.Kind != tree.Map {
			values = append(values, value{at: item.Spot}.holding(item))
			continue
		}
		o := item.Object()
		v := value{at: item.Spot, name: o.Get("name").Text(), kind: source.Fold(o.Get("type").Text()), custom: o.Get("propertytype").Text()}
		if o.Has("properties") { // As XML has a class.
			v.kind, v.inner = "class", readValues(o.Get("properties"), key)
		} else if o.Has("items") {
			v.kind, v.inner = "list", readValues(o.Get("items"), key)
		} else {
			v = v.holding(o.Get(key))
		}
		values = append(values, v)
	}
	return values
}

func (v value) holding(content tree.Value) value {
	switch {
	case content.Kind == tree.Map:
		v.kind, v.inner = "class", readValues(content, "value")
	case content.Kind == tree.List:
		v.kind, v.inner = "list", readValues(content, "value")
	case v.kind != "class" && v.kind != "list":
		v.plain = content
	}
	return v
}

// properties reads those of one owner, or returns nil if it has none. Of several lists, the first to have a name counts.
func (t *types) properties(lists ...tree.Value) *level.Properties {
	if !slices.ContainsFunc(lists, tree.Value.Given) {
		return nil
	}
	to := &level.Properties{}
	for _, list := range lists {
		t.addMissing(to, readValues(list, "value"))
	}
	return to
}

// resolved returns an owner's properties, with the defaults of its class.
func (t *types) resolved(owner tree.Object, use string) *level.Properties {
	to := t.properties(owner.Get("properties"))
	if class := t.find(owner.Get("class").Text(), use); class != nil && owner.Spend(source.Properties, len(class.members)) {
		to = cmp.Or(to, &level.Properties{})
		t.addMissing(to, class.members)
	}
	return to
}

// defaults returns the members of a class, or nil.
func (t *types) defaults(name string, uses ...string) *level.Properties {
	class := t.find(name, uses...)
	if class == nil {
		return nil
	} else if class.defaults == nil {
		class.defaults = &level.Properties{}
		t.addMissing(class.defaults, class.members)
	}
	return class.defaults
}

func (t *types) addMissing(to *level.Properties, values []value) {
	for _, v := range values {
		if path := []string{v.name}; !to.Has(path) {
			t.addValue(to, v, path, 1)
		}
	}
}

func (t *types) addValue(to *level.Properties, v value, path []string, depth int) {
	if depth > source.MaxDepth {
		v.at.Fail("this passes the limit of %d levels of nesting; does a class hold itself?", source.MaxDepth)
	}
	switch custom := t.find(v.custom, "property"); {
	case v.at.Job().Failed():
	case v.kind == "class":
		for _, member := range members(v, custom) {
			t.addValue(to, member, append(slices.Clip(path), member.name), depth+1)
		}
		to.Close(v.at, path)
	case v.kind == "list":
		to.At(v.at, path)
		for _, item := range v.inner {
			t.addValue(to, item, path, depth+1)
		}
	case v.plain.Given():
		addPlain(to.At(v.at, path), v, custom, len(path) > 1)
	}
}

// members returns those that a value of a class sets, then the defaults. JSON does not
// give the type of a member, so in both formats that is taken only from the class.
func members(v value, class *customType) []value {
	all, index := slices.Clone(v.inner), map[string]int{}
	for i := range all {
		if index[all[i].name], all[i].custom = i, ""; all[i].plain.Given() {
			all[i].kind = ""
		}
	}
	if class == nil || !v.at.Spend(source.Properties, len(class.members)) {
		return all
	}
	for _, member := range class.members {
		i, isSet := index[member.name]
		if !isSet {
			all = append(all, member)
		} else if all[i].custom = member.custom; all[i].plain.Given() && member.plain.Given() {
			all[i].kind = member.kind
		}
	}
	return all
}

func addPlain(to *level.Property, v value, enum *customType, isMember bool) {
	text := strings.TrimSpace(v.plain.Raw)
	if v.plain.Kind == tree.Number {
		text = v.plain.ID()
	}
	number, err := strconv.ParseUint(text, 10, 64)
	switch {
	case v.kind == "object":
		if to.IsReference = true; text != "0" {
			to.Add(text)
		}
	case enum != nil && enum.isEnum && enum.isNumbered && err == nil:
		if number != 0 || !enum.isFlags {
			to.Add(text)
		}
		for i, name := range enum.values {
			if enum.isFlags && number>>i&1 == 1 || !enum.isFlags && number == uint64(i) {
				to.Add(name)
			}
		}
	case v.custom != "" || isMember && v.kind == "": // It may be a set of flags, which also matches as a whole.
		if strings.Contains(text, ",") {
			to.Add(text)
		}
		for flag := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
			to.Add(flag)
		}
	default:
		to.Add(text)
	}
}
