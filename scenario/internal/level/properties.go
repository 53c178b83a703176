package level

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// A Property is a custom property of any type, in any format.
type Property struct {
	// Values holds a plain value as text, or the items of a list or of a set of flags.
	// A class has none: its members are properties of their own.
	Values []string
	// IsClass marks a class that holds members.
	IsClass bool
	// IsReference marks values that are the IDs of objects.
	IsReference bool
}

// IsTrue reports whether the property is a class, or has a value other than false and 0. An empty list has none.
func (p Property) IsTrue() bool {
	return p.IsClass || slices.ContainsFunc(p.Values, func(value string) bool {
		number, err := strconv.ParseFloat(value, 64)
		return source.Fold(value) != "false" && (err != nil || number != 0)
	})
}

// Properties are the custom properties of one owner. A nil pointer has none.
type Properties struct {
	names []string
	// byPath holds each by its folded path with dots, and byName the nested ones by their own names.
	byPath, byName map[string]*Property
}

// Get returns the property with a folded name or path.
func (p *Properties) Get(folded string) (Property, bool) {
	if p == nil {
		return Property{}, false
	}
	for _, among := range [...]map[string]*Property{p.byPath, p.byName} {
		if found := among[folded]; found != nil {
			return *found, true
		}
	}
	return Property{}, false
}

// Text returns the first value of the property with a folded name, or "".
func (p *Properties) Text(folded string) string {
	if found, _ := p.Get(folded); len(found.Values) > 0 {
		return found.Values[0]
	}
	return ""
}

// Names returns the paths as the file has them.
func (p *Properties) Names() []string {
	if p == nil {
		return nil
	}
	return p.names
}

// At returns the property at a path, which it adds if need be.
func (p *Properties) At(at source.Spot, path []string) *Property {
	name := strings.Join(path, ".")
	if len(name) > source.MaxName {
		at.Fail("the name of this property passes the limit of %d bytes", source.MaxName)
	}
	if len(path) == 0 || at.Job().Failed() {
		return &Property{}
	}
	folded := source.Fold(name)
	if known := p.byPath[folded]; known != nil {
		return known
	}
	if p.byPath == nil {
		p.byPath = map[string]*Property{}
	}
	added := &Property{}
	p.names, p.byPath[folded] = append(p.names, name), added
	if own := source.Fold(path[len(path)-1]); len(path) > 1 && p.byName[own] == nil {
		if p.byName == nil {
			p.byName = map[string]*Property{}
		}
		p.byName[own] = added
	}
	return added
}

// Close makes a class of the property at a path, once its members have been added.
// One that has a switch among them, and is switched off, is plain false.
func (p *Properties) Close(at source.Spot, path []string) {
	class := p.At(at, path)
	class.IsClass = true
	for _, name := range [...]string{".enabled", ".active"} {
		if member := p.byPath[source.Fold(strings.Join(path, ".")+name)]; member != nil && !member.IsTrue() {
			class.IsClass, class.Values = false, []string{"false"}
		}
	}
}

// Has reports whether there is a property at just this path.
func (p *Properties) Has(path []string) bool {
	return p.byPath[source.Fold(strings.Join(path, "."))] != nil
}

// Without returns a copy that lacks the properties with some folded names.
func (p *Properties) Without(folded ...string) *Properties {
	rest := &Properties{byPath: maps.Clone(p.byPath), byName: p.byName}
	rest.names = slices.DeleteFunc(slices.Clone(p.names), func(name string) bool { return slices.Contains(folded, source.Fold(name)) })
	for _, name := range folded {
		delete(rest.byPath, name)
	}
	return rest
}

// Add adds a value, cut to the length of the longest selector.
func (p *Property) Add(value string) { p.Values = append(p.Values, source.Shorten(value)) }

// Read adds plain JSON: an object is a class, and an array a list. A null is no property.
func (p *Properties) Read(value tree.Value, path ...string) {
	switch value.Kind {
	case tree.Absent:
	case tree.List:
		p.At(value.Spot, path)
		for item := range value.Items() {
			p.Read(item, path...)
		}
	case tree.Map:
		for member := range value.Members() {
			p.Read(member, append(slices.Clip(path), member.Key)...)
		}
		p.Close(value.Spot, path)
	default:
		p.At(value.Spot, path).Add(value.Raw)
	}
}
