package level

import (
	"slices"
	"strings"

	"github.com/gridless/gridless/scenario/internal/source"
	"github.com/gridless/gridless/scenario/internal/tree"
)

// Properties are the custom properties of one owner, as text. A nil pointer has none.
type Properties struct {
	names  []string
	values map[string]string
}

// Get returns the value of the property with a folded name.
func (p *Properties) Get(folded string) (string, bool) {
	if p == nil {
		return "", false
	}
	value, ok := p.values[folded]
	return value, ok
}

// Names returns the names as the file has them.
func (p *Properties) Names() []string {
	if p == nil {
		return nil
	}
	return p.names
}

// Read adds a property, and those nested in it. A nested one can be found by
// its path with dots, or by its own name. A null is no property.
func (p *Properties) Read(value tree.Value, path ...string) {
	text := ""
	switch value.Kind {
	case tree.Absent:
		return
	case tree.List:
	case tree.Map:
		for member := range value.Members() {
			p.Read(member, append(slices.Clip(path), member.Key)...)
		}
	default:
		text = source.Shorten(value.Raw) // No selector or name is longer.
	}
	if len(path) == 0 {
		return
	}
	if p.values == nil {
		p.values = map[string]string{}
	}
	name, own := strings.Join(path, "."), source.Fold(path[len(path)-1])
	if len(name) > source.MaxName {
		value.Fail("the name of this property passes the limit of %d bytes", source.MaxName)
		return
	}
	p.names, p.values[source.Fold(name)] = append(p.names, name), text
	if _, taken := p.values[own]; !taken {
		p.values[own] = text
	}
}
